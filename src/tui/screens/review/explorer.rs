//! The games of open files, as they bear on the position on the board.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use crate::{
    game::archive::{Archive, Reached},
    text::count,
    tui::{Env, Job, games::Playable},
};

/// Files of games. They are read when a board first needs them, once for all clones.
#[derive(Clone)]
pub struct Files<G: Playable> {
    paths: Vec<PathBuf>,
    archive: Arc<OnceLock<Archive<G>>>,
}

impl<G: Playable> Files<G> {
    /// The files, or folders of them, at `paths`.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            archive: Arc::default(),
        }
    }

    /// Files that have been read already.
    pub fn of(archive: Archive<G>) -> Self {
        Self {
            paths: Vec::new(),
            archive: Arc::new(archive.into()),
        }
    }
}

/// Reads files, and keeps their answer for one position.
pub struct Explorer<G: Playable> {
    files: Files<G>,
    reading: Option<Job<()>>,
    answer: Option<(G, Reached<G::Move>)>,
}

impl<G: Playable> Explorer<G> {
    /// An explorer of `files`.
    pub fn new(files: Files<G>) -> Self {
        Self {
            files,
            reading: None,
            answer: None,
        }
    }

    /// Its files, for another board.
    pub fn files(&self) -> Files<G> {
        self.files.clone()
    }

    /// The games, and what they say about the position, once they are read.
    pub fn found(&self) -> Option<(&Archive<G>, &Reached<G::Move>)> {
        Some((self.files.archive.get()?, &self.answer.as_ref()?.1))
    }

    /// Turns to `position`, and says whether there are games, or may yet be.
    pub fn update(&mut self, position: &G, env: &mut Env) -> bool {
        let Some(archive) = self.files.archive.get() else {
            if self.reading.is_none() {
                self.reading = Some(self.read(position, env));
            }
            return true;
        };
        if self.reading.take().is_some() {
            let games = count(archive.games(), "game");
            match (archive.faults.first(), archive.notes.first()) {
                (Some(fault), _) if archive.games() == 0 => env.warn(fault),
                (Some(fault), _) => env.warn(format!(
                    "Read {games}, with {}: {fault}",
                    count(archive.faults.len(), "fault")
                )),
                (None, Some(note)) => env.tell(format!("Read {games}. Note: {note}")),
                (None, None) => {}
            }
        }
        if self
            .answer
            .as_ref()
            .is_none_or(|(known, _)| known != position)
        {
            self.answer = Some((position.clone(), archive.look_up(position)));
        }
        archive.games() > 0
    }

    /// Stops reading, until the next update.
    pub fn rest(&mut self) {
        self.reading = None;
    }

    fn read(&self, position: &G, env: &Env) -> Job<()> {
        let (files, start) = (
            self.files(),
            G::start(position.size()).unwrap_or(position.clone()),
        );
        env.spawn(move |link| {
            let archive = Archive::load(&files.paths, &start, link.stop());
            if !link.stop().is_requested() {
                files.archive.get_or_init(|| archive);
                link.send(());
            }
        })
    }
}

//! Keeping up with a file that a runner may still be writing.

use std::{
    fs::File,
    io::{Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::lines::{Content, FOREIGN, Lines, Place};
use crate::{
    game::{Offence, Side},
    text::FileError,
    tournament::{Played, Tally, Verdict},
};

/// What a list shows of a game. [`game_at`] reads the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// Where its line is.
    pub place: Place,
    /// Its place in the schedule.
    pub id: u64,
    /// The first player and the second.
    pub names: [Arc<str>; 2],
    /// The board.
    pub size: Arc<str>,
    /// Who won.
    pub result: Verdict,
    /// The loser's offence, after a forfeit.
    pub offence: Option<Offence>,
}

/// Reads what has been added to a file since the last time.
pub struct Follower {
    path: PathBuf,
    next: Place,
    texts: std::collections::HashSet<Arc<str>>,
    /// The games so far.
    pub tally: Tally,
    /// The first line that could not be read.
    pub damage: Option<FileError>,
}

impl Follower {
    /// Stands at the start of `path`.
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            next: Place::default(),
            texts: Default::default(),
            tally: Tally::default(),
            damage: None,
        }
    }

    /// Whether the file is shorter than what has been read, and so is another one.
    pub fn is_replaced(&self) -> bool {
        self.path
            .metadata()
            .is_ok_and(|file| file.len() < self.next.offset)
    }

    /// Counts and lists the new games, but no more than `most`.
    pub fn advance(&mut self, most: usize) -> Result<Vec<Listed>, FileError> {
        let path = self.path.clone();
        let mut lines = lines_from(&path, self.next)?;
        let mut listed = Vec::new();
        while listed.len() < most
            && let Some(line) = lines.read()?
        {
            let blame = |cause: String| line.error(&path, cause);
            match &line.content {
                Content::Torn => break,
                Content::Plan(plan) => self.tally.add_plan(plan).map_err(blame)?,
                Content::Unusable(cause) => return Err(blame(cause.clone())),
                _ if self.tally.plan().is_none() => return Err(FileError::new(&path, FOREIGN)),
                Content::Game(game) if self.tally.add_game(game).map_err(blame)? => {
                    listed.push(Listed {
                        place: line.place,
                        id: game.id,
                        names: Side::BOTH.map(|side| self.shared(game.name(side))),
                        size: self.shared(&game.size),
                        result: game.result,
                        offence: game.offence(),
                    });
                }
                Content::Damaged(cause) if self.damage.is_none() => {
                    self.damage = Some(blame(cause.clone()));
                }
                _ => {}
            }
            self.next = lines.place();
        }
        Ok(listed)
    }

    fn shared(&mut self, text: &str) -> Arc<str> {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let text = Arc::<str>::from(text);
            self.texts.insert(text.clone());
            text
        })
    }
}

/// The whole of a game that was listed.
pub fn game_at(path: &Path, listed: &Listed) -> Result<Played, FileError> {
    match lines_from(path, listed.place)?
        .read()?
        .map(|line| line.content)
    {
        Some(Content::Game(game)) if game.id == listed.id => Ok(*game),
        _ => Err(FileError::new(path, "it has changed since it was read")),
    }
}

fn lines_from(path: &Path, place: Place) -> Result<Lines<'_, File>, FileError> {
    let unreadable = |error| FileError::io(path, &error);
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(FileError::new(path, FOREIGN));
    }
    let mut file = File::open(path).map_err(unreadable)?;
    file.seek(SeekFrom::Start(place.offset))
        .map_err(unreadable)?;
    Ok(Lines::new(path, file, place))
}

//! Keeping a game in the history as it is played.

use crate::{
    store::{Entry, SavedGame},
    text::FileError,
    tui::{Env, Job},
};

/// One game's place in the history, and how writing it goes.
#[derive(Default)]
pub struct Autosave {
    entry: Entry,
    last: Option<SavedGame>,
    writing: Option<Job<Result<(), FileError>>>,
    has_failed: bool,
}

impl Autosave {
    /// Goes on writing where `game` was read.
    pub fn continuing(game: SavedGame) -> Self {
        Self {
            entry: Entry::of(&game),
            last: Some(game),
            ..Self::default()
        }
    }

    /// Whether the game is in the history.
    pub fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// Whether the last try to write it failed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Writes the game, off the loop.
    pub fn save(&mut self, game: SavedGame, env: &Env) {
        // A result stands: what is played after undoing it is another game.
        if let Some(finished) = self.last.as_ref().filter(|last| last.ending.is_some()) {
            if finished.moves.starts_with(&game.moves) || game.moves == "start" {
                return;
            }
            self.entry = Entry::default();
        }
        self.last = Some(game.clone());
        self.writing = Some(env.write(env.history.save(&self.entry, game)));
    }

    /// Takes in the result of writing, and warns the first time that it fails.
    pub fn update(&mut self, env: &mut Env) {
        let Some(written) = self.writing.as_ref().and_then(|job| job.news().pop()) else {
            return;
        };
        if let Some(fault) = written.as_ref().err().filter(|_| !self.has_failed) {
            env.warn(format!("This game is not being saved: {fault}"));
        }
        self.has_failed = written.is_err();
    }
}

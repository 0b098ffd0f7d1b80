//! Files of games.

use std::path::Path;

use super::Reversi;
use crate::{game::Record, input::FileError};

/// Each game of a file in any format, with the line that it begins on, or why it cannot be read.
pub type Games = Vec<Result<(usize, Record<Reversi>), FileError>>;

/// Reads the games in a file, or on standard input for `-`.
#[allow(dead_code)]
pub fn read_games(path: &Path) -> Result<Games, FileError> {
    Err(FileError::new(path, "game files cannot be read"))
}

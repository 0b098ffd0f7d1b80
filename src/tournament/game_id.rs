//! Which game, chosen at run time.

use std::str::FromStr;

use crate::input::quoted;

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameId {
    /// Reversi.
    Reversi,
    /// Connect Four.
    Connect4,
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "reversi" => Ok(Self::Reversi),
            "connect4" => Ok(Self::Connect4),
            _ => Err(format!(
                "{} is not a game: use reversi or connect4",
                quoted(text)
            )),
        }
    }
}

//! Which game, chosen at run time.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{connect4::Connect4, game::Game, input::quoted, reversi::Reversi};

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameId {
    /// Reversi.
    Reversi,
    /// Connect Four.
    Connect4,
}

impl GameId {
    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Reversi => Reversi::ID,
            Self::Connect4 => Connect4::ID,
        }
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Reversi => Reversi::TITLE,
            Self::Connect4 => Connect4::TITLE,
        }
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Self::Reversi, Self::Connect4]
            .into_iter()
            .find(|game| text.trim().eq_ignore_ascii_case(game.word()))
            .ok_or_else(|| format!("{} is not a game: use reversi or connect4", quoted(text)))
    }
}

//! The list of games, and the one place where a game's id becomes its type.
//!
//! To add a game, add it to everything in this file. The compiler then lists what is missing.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    connect4::Connect4,
    game::{Coach, Game, HasEngine, HasFiles, HasOpenings},
    reversi::Reversi,
    text::quoted,
};

/// A game that is chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameId {
    /// Reversi.
    Reversi,
    /// Connect Four.
    Connect4,
}

/// Evaluates an expression with a name bound to the type of a [`GameId`]:
/// `with_game!(id, G => G::TITLE)`.
macro_rules! with_game {
    ($id:expr, $game:ident => $body:expr) => {
        match $id {
            $crate::catalog::GameId::Reversi => {
                type $game = $crate::reversi::Reversi;
                $body
            }
            $crate::catalog::GameId::Connect4 => {
                type $game = $crate::connect4::Connect4;
                $body
            }
        }
    };
}
pub(crate) use with_game;

/// A game that is in the catalog, which leads from its type back to its id.
pub trait Listed: HasEngine + Coach + HasFiles + HasOpenings {
    /// Its id.
    const GAME: GameId;
}

impl Listed for Reversi {
    const GAME: GameId = GameId::Reversi;
}

impl Listed for Connect4 {
    const GAME: GameId = GameId::Connect4;
}

impl GameId {
    /// Every game, in the order of the menu.
    pub const ALL: [GameId; 2] = [GameId::Reversi, GameId::Connect4];

    /// Its name on the command line and in files.
    pub fn word(self) -> &'static str {
        with_game!(self, G => G::ID)
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
    }
}

/// A word that names no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a game: use {}", quoted(.0), GameId::ALL.map(GameId::word).join(" or "))]
pub struct UnknownGame(String);

impl FromStr for GameId {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        Self::ALL
            .into_iter()
            .find(|game| text.trim().eq_ignore_ascii_case(game.word()))
            .ok_or_else(|| UnknownGame(text.into()))
    }
}

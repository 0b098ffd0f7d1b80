//! What the protocol needs to know of each game.

use crate::{connect4::Connect4, game::HasEngine, reversi::Reversi};

/// A game that the server can show and score.
pub trait Served: HasEngine {
    /// The names by which controllers know the game. The first is the one that is listed.
    const GTP_NAMES: &'static [&'static str];

    /// The board as lines of text.
    fn picture(&self) -> String;

    /// By how much the game was won, where a game counts that.
    fn margin(&self) -> Option<u32>;
}

impl Served for Connect4 {
    const GTP_NAMES: &'static [&'static str] = &["Connect Four"];

    fn picture(&self) -> String {
        self.to_string()
    }

    fn margin(&self) -> Option<u32> {
        None
    }
}

impl Served for Reversi {
    const GTP_NAMES: &'static [&'static str] = &["Othello", "Reversi"];

    fn picture(&self) -> String {
        self.board().to_string()
    }

    fn margin(&self) -> Option<u32> {
        Some(self.final_score().unsigned_abs())
    }
}

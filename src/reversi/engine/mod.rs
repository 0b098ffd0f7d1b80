//! The Reversi engine: search, exact solver, evaluation and its training.
//!
//! `search` is generic over the board. `standard` gives it the 8×8 game and `general` every other
//! size, and `tree` hides that choice from `analysis`, `solver` and `players`.

mod analysis;
pub mod bench;
mod book;
mod book_maker;
mod general;
mod perft;
mod players;
mod search;
mod solver;
mod standard;
#[cfg(test)]
mod tests;
pub mod train;
mod tree;

pub use book::Book;
pub use book_maker::BookMaker;
pub use perft::perft;
pub use solver::{Goal, Progress, Solution, Solver};
pub use standard::{board::Board as Bitboard, kernel::Kernel};
pub use tree::standard_board;

use super::Reversi;
use crate::game::{Engine, HasEngine, Player, Resources, TooLarge};
use crate::size::Size;

impl HasEngine for Reversi {
    fn engine(resources: Resources) -> Box<dyn Engine<Self>> {
        Box::new(analysis::ReversiEngine::new(resources))
    }

    fn level(level: u8, seed: u64, resources: Resources) -> Box<dyn Player<Self>> {
        Box::new(players::Level::new(level, seed, resources))
    }

    /// Every size has an ending that can be solved, so none is refused.
    fn perfect(_: Size, resources: Resources) -> Result<Box<dyn Player<Self>>, TooLarge> {
        Ok(Box::new(players::Perfect::new(resources)))
    }
}

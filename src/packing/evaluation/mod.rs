//! Scores the shape of a board's empty space by learned weights, or more closely by a network once
//! it is small. The `best` strategy uses both, and the solver uses the weights for its first packing
//! of a large board.

pub mod frontier;
pub mod network;
pub mod space;
pub mod weights;

use super::pose::Spot;
use super::{Board, Piece};
use frontier::Frontier;
use weights::LEARNED;

/// Lays each piece where it leaves the best-shaped space, with no search.
pub struct Greedy(Frontier);

impl Greedy {
    /// Starts from this board.
    pub fn new(board: &Board) -> Self {
        Self(Frontier::new(board))
    }

    /// Lays a piece, or returns `None` if it fits nowhere.
    pub fn place(&mut self, piece: Piece) -> Option<Spot> {
        let (spot, _) = self.0.tidiest(piece, &LEARNED)?;
        self.0.put(spot);
        Some(spot)
    }
}

//! Packing tetrominoes into a board: the operations of the course exercise.
//!
//! Pieces go anywhere they fit, with no gravity. They may be turned but not mirrored.
//!
//! | in the course | here |
//! |---|---|
//! | `make_board` | [`Board::new`] |
//! | `get_shape` | [`Piece::shape`] |
//! | `get_board_slice` | [`Board::slice`] |
//! | `place_shape` | [`Board::place`] |
//! | `try_fit` | [`try_fit`] |
//! | `find_best_place_for_rotation` | [`Board::best_place_for_rotation`] |
//! | `find_best_place` | [`Board::best_place`] |
//!
//! The strategy named `classic` is this loop:
//!
//! ```
//! use plyground::packing::{Board, Piece};
//!
//! let mut board = Board::new(10, 10)?;
//! for piece in "TIJLOSZ".repeat(4).chars().filter_map(Piece::from_letter) {
//!     let Some(place) = board.best_place(&piece.shape()) else { break };
//!     board.place(&piece.shape().turned(place.turns), place.row, place.col)?;
//! }
//! assert_eq!(board.filled(), 21 * 4);
//! # Ok::<(), plyground::packing::Error>(())
//! ```

pub(crate) mod best;
pub(crate) mod board;
mod classic;
pub(crate) mod deal;
mod error;
mod evaluation;
pub(crate) mod explain;
pub(crate) mod export;
mod fit;
pub(crate) mod level;
pub(crate) mod outside;
mod piece;
pub(crate) mod pose;
pub(crate) mod puzzle;
pub(crate) mod read;
pub(crate) mod run;
pub(crate) mod sequence;
mod shape;
pub(crate) mod solver;
#[cfg(test)]
mod tests;

pub use board::{Board, Cell};
pub use error::Error;
pub use fit::{Fit, Place, Slice, try_fit};
pub use piece::Piece;
pub use shape::Shape;

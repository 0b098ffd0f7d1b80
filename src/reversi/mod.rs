//! Reversi: placing disks, and the greedy player.
//!
//! ```
//! use plyground::reversi::{Board, Color, pick_new_position, place_new_disk};
//!
//! let board = Board::standard(8)?;
//! let (row, col) = pick_new_position(&board, Color::Black);
//! let (board, reversed) = place_new_disk(&board, row, col, Color::Black);
//! assert_eq!((row, col, reversed), (3, 4, 1));
//! assert_eq!(board.count(Color::Black), 4);
//! # Ok::<(), plyground::reversi::BoardError>(())
//! ```

mod bits;
mod board;
mod coach;
mod course;
pub(crate) mod engine;
mod evaluation;
mod files;
pub(crate) mod matrix_text;
pub(crate) mod notation;
mod openings;
mod position;
pub(crate) mod records;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError, Color};
pub(crate) use board::{DIRECTIONS, Square};
pub use course::{count_reversed, pick_new_position, place_new_disk, simulate};
pub(crate) use position::{Move, Reversi};

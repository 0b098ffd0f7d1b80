//! Connect Four: the exercise's program, with minimax and alpha-beta pruning.
//!
//! ```
//! use plyground::connect4::Program;
//!
//! let mut program = Program::new(6, 7)?;
//! program.set_computer_o();
//! for col in [1, 2, 3] {
//!     program.move_x(col)?;
//! }
//! assert_eq!(program.computer_move()?.col, 4);
//! # Ok::<(), plyground::connect4::Error>(())
//! ```

mod coach;
pub(crate) mod engine;
mod evaluation;
mod files;
mod lines;
mod notation;
mod openings;
mod position;
mod program;
pub(crate) mod read;
mod setup;
#[cfg(test)]
mod tests;

pub(crate) use position::{Column, Connect4};
pub use program::{ComputerMove, Error, Program};

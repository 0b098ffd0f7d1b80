//! The few operations that the search spends its time in, once for each instruction set.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::board::Board;
use super::network::{Head, Rows};
use super::patterns::Indices;
use crate::search::cpu::Cpu;

/// Those operations in one instruction set.
pub trait Kernel: Cpu {
    /// The legal squares of the side to move.
    fn moves(self, board: Board) -> u64;

    /// The disks that a disk on the empty `square` would reverse.
    fn flips(self, board: Board, square: usize) -> u64;

    /// What each pattern sees.
    fn indices(self, board: Board) -> Indices;

    /// The network's output for the rows that the patterns and the four corners' mobility select.
    fn forward(self, rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32;
}

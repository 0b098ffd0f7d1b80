//! The few operations that the search spends its time in, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod eight;
#[cfg(target_arch = "x86_64")]
mod four;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::board::Board;
use super::last;
use super::network::{Head, Rows};
use super::patterns::Indices;
use super::ranking::{self, Key, Ranking};
use crate::search::cpu::Cpu;

/// Those operations in one instruction set.
pub trait Kernel: Cpu {
    /// The legal squares of the side to move.
    fn moves(self, board: Board) -> u64;

    /// The disks that a disk on the empty `square` would reverse.
    fn flips(self, board: Board, square: usize) -> u64;

    /// Fills `out` with `moves`, of which there are 1 to 16, and returns the least key.
    #[inline(always)]
    fn rank(self, board: Board, moves: u64, out: &mut Ranking) -> Key {
        ranking::rank(self, board, moves, out)
    }

    /// With four empty squares, whether the side to move can score at least `goal`, which is even.
    /// There is no answer if it has no move.
    #[inline(always)]
    fn four(self, board: Board, goal: i32) -> Option<bool> {
        last::four(self, board, goal)
    }

    /// What each pattern sees.
    fn indices(self, board: Board) -> Indices;

    /// The network's output for the rows that the patterns and the four corners' mobility select.
    fn forward(self, rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32;
}

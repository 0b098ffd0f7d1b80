//! The kernel for any processor, and the reference that the vector kernels are tested against.

use super::super::board::{Board, RAYS};
use super::super::network::{self, Head, Rows};
use super::super::patterns::{self, Indices};
use super::Kernel;
use crate::search::cpu::Portable;

impl Kernel for Portable {
    #[inline]
    fn moves(self, board: Board) -> u64 {
        // A run that is not vertical never includes the side columns, so shifts cannot wrap.
        let inner = board.theirs & 0x7e7e_7e7e_7e7e_7e7e;
        let ends = run_ends(board.mine, inner, 1)
            | run_ends(board.mine, board.theirs, 8)
            | run_ends(board.mine, inner, 9)
            | run_ends(board.mine, inner, 7);
        ends & board.empty()
    }

    #[inline]
    fn flips(self, board: Board, square: usize) -> u64 {
        let rays = &RAYS[square & 63];
        let mut flips = 0;
        for line in 0..4 {
            let stops = rays.up[line] & !board.theirs;
            let closer = stops & stops.wrapping_neg() & board.mine;
            flips |= closer.saturating_sub(1) & rays.up[line];

            let stops = rays.down[line] & !board.theirs;
            let closer = (1 << (stops | 1).ilog2()) & stops & board.mine;
            flips |= (closer.wrapping_neg() << 1) & rays.down[line];
        }
        flips
    }

    #[inline]
    fn indices(self, board: Board) -> Indices {
        patterns::indices(board)
    }

    #[inline]
    fn forward(self, rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32 {
        network::forward(rows, head, indices, mobility)
    }
}

/// The squares just past a run of `theirs` that starts beside `mine`, both ways along one line.
#[inline(always)]
fn run_ends(mine: u64, theirs: u64, step: u32) -> u64 {
    let (mut up, mut down) = (theirs & (mine << step), theirs & (mine >> step));
    up |= theirs & (up << step);
    down |= theirs & (down >> step);
    let pairs = theirs & (theirs << step);
    for _ in 0..2 {
        up |= pairs & (up << (2 * step));
        down |= (pairs >> step) & (down >> (2 * step));
    }
    up << step | down >> step
}

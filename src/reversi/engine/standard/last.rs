//! The last three empty squares, where nearly half of a solve's nodes lie.
//!
//! Like all of the leaf solver, these answer whether the score is above `alpha`: a result above
//! it is a lower bound, and any other an upper bound.

use super::board::{Board, RAYS};
use super::kernel::Kernel;

/// Twice the disks reversed in a full line of eight, by the place played and the mover's disks.
static LINE_GAIN: [[u8; 256]; 8] = {
    let mut gain = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let (place, mine) = (i / 256, i % 256);
        let (above, below) = (mine >> (place + 1), mine & ((1usize << place) - 1));
        let up = if above == 0 {
            0
        } else {
            above.trailing_zeros()
        };
        let down = if below == 0 {
            0
        } else {
            place as u32 - 1 - below.ilog2()
        };
        gain[place][mine] = 2 * (up + down) as u8;
        i += 1;
    }
    gain
};

/// Twice the disks that `mine` reverses on the only empty square.
#[inline(always)]
fn last_gain(mine: u64, square: usize) -> i32 {
    const COLUMN: u64 = 0x0101_0101_0101_0101;
    let (row, column) = (square >> 3 & 7, square & 7);
    let rays = &RAYS[square & 63];
    // Multiplying gathers one bit of each row into the top byte.
    let diagonal =
        |line: usize| (mine & (rays.up[line] | rays.down[line])).wrapping_mul(COLUMN) >> 56;
    let vertical = (mine >> column & COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let by_column = &LINE_GAIN[column];
    i32::from(
        by_column[(mine >> (8 * row)) as usize & 255]
            + by_column[diagonal(2) as usize]
            + by_column[diagonal(3) as usize]
            + LINE_GAIN[row][vertical as usize],
    )
}

/// One empty square, with `mine` to move and every other square the opponent's.
#[inline(always)]
pub fn one(mine: u64, alpha: i32, square: usize) -> i32 {
    let with_square = 2 * mine.count_ones() as i32 - 62;
    let gain = last_gain(mine, square);
    if gain != 0 || with_square <= alpha {
        return with_square + gain;
    }
    match last_gain(!mine, square) {
        0 if with_square > 0 => with_square,
        loss => with_square - 2 - loss,
    }
}

/// The best of the mover's moves on two squares, or `None` if neither is legal.
#[inline(always)]
fn try_two<K: Kernel>(
    kernel: K,
    board: Board,
    alpha: i32,
    [a, b]: [usize; 2],
    nodes: &mut u64,
) -> Option<i32> {
    let (first, second) = (kernel.flips(board, a), kernel.flips(board, b));
    let mut best = None;
    if first != 0 {
        *nodes += 1;
        let score = -one(board.theirs ^ first, !alpha, b);
        if score > alpha {
            return Some(score);
        }
        best = Some(score);
    }
    if second != 0 {
        *nodes += 1;
        best = best.max(Some(-one(board.theirs ^ second, !alpha, a)));
    }
    best
}

/// Two empty squares.
#[inline(always)]
pub fn two<K: Kernel>(
    kernel: K,
    board: Board,
    alpha: i32,
    squares: [usize; 2],
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    if let Some(score) = try_two(kernel, board, alpha, squares, nodes) {
        return score;
    }
    match try_two(kernel, board.passed(), !alpha, squares, nodes) {
        Some(score) => -score,
        None => board.final_score(),
    }
}

/// Three empty squares, tried in the order given.
#[inline(always)]
pub fn three<K: Kernel>(
    kernel: K,
    mut board: Board,
    mut alpha: i32,
    [a, b, c]: [usize; 3],
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    for sign in [1, -1] {
        let mut best = i32::MIN;
        for (square, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            let flips = kernel.flips(board, square);
            if flips != 0 {
                best = best.max(-two(
                    kernel,
                    board.after(square, flips),
                    !alpha,
                    rest,
                    nodes,
                ));
                if best > alpha {
                    break;
                }
            }
        }
        if best != i32::MIN {
            return sign * best;
        }
        (board, alpha) = (board.passed(), !alpha);
    }
    board.final_score()
}

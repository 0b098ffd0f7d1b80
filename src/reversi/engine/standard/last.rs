//! The last three empty squares, where nearly half of a solve's nodes lie.

use std::hint::select_unpredictable;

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

/// Multiplying by this gathers one bit of each row into the top byte.
const COLUMN: u64 = 0x0101_0101_0101_0101;

/// One of the two diagonals through a square.
#[derive(Clone, Copy)]
struct Diagonal {
    squares: u64,
    /// The columns that it crosses.
    columns: u8,
}

static DIAGONALS: [[Diagonal; 2]; 64] = {
    let mut diagonals = [[Diagonal {
        squares: 0,
        columns: 0,
    }; 2]; 64];
    let mut i = 0;
    while i < 128 {
        let squares = RAYS[i / 2].up[2 + i % 2] | RAYS[i / 2].down[2 + i % 2];
        diagonals[i / 2][i % 2] = Diagonal {
            squares,
            columns: (squares.wrapping_mul(COLUMN) >> 56) as u8,
        };
        i += 1;
    }
    diagonals
};

/// The exact score with one empty square, `mine` to move and every other square the opponent's.
///
/// It always works out both sides' moves, which costs less than a mispredicted branch to skip one.
#[inline(always)]
pub fn one(mine: u64, square: usize) -> i32 {
    let (row, column) = (square >> 3 & 7, square & 7);
    let (mut gain, mut loss) = (0, 0);
    let mut count = |place: usize, disks: u64, line: u8| {
        gain += LINE_GAIN[place][usize::from(disks as u8)];
        loss += LINE_GAIN[place][usize::from(disks as u8 ^ line)];
    };
    count(column, mine >> (8 * row), 0xff);
    count(
        row,
        (mine >> column & COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56,
        0xff,
    );
    for diagonal in &DIAGONALS[square & 63] {
        count(
            column,
            (mine & diagonal.squares).wrapping_mul(COLUMN) >> 56,
            diagonal.columns,
        );
    }
    let with_square = 2 * mine.count_ones() as i32 - 62;
    let lost = 2 * i32::from((loss != 0) | (with_square <= 0)) + i32::from(loss);
    with_square + select_unpredictable(gain != 0, i32::from(gain), -lost)
}

/// The exact score with two empty squares.
#[inline(always)]
pub fn two<K: Kernel>(kernel: K, mut board: Board, [a, b]: [usize; 2], nodes: &mut u64) -> i32 {
    *nodes += 1;
    let mut sign = -1;
    loop {
        let (first, second) = (kernel.flips(board, a), kernel.flips(board, b));
        if first | second != 0 {
            *nodes += u64::from(first != 0) + u64::from(second != 0);
            let reply = |flips: u64, last| {
                select_unpredictable(flips != 0, one(board.theirs ^ flips, last), 64)
            };
            return sign * reply(first, b).min(reply(second, a));
        }
        board = board.passed();
        if sign == 1 {
            return board.final_score();
        }
        sign = 1;
    }
}

/// Three empty squares, tried in the order given. A result above `alpha` is a lower bound, and
/// any other is an upper bound.
#[inline(always)]
pub fn three<K: Kernel>(
    kernel: K,
    mut board: Board,
    mut alpha: i32,
    [a, b, c]: [usize; 3],
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    let mut sign = 1;
    loop {
        let flips = [
            kernel.flips(board, a),
            kernel.flips(board, b),
            kernel.flips(board, c),
            0,
        ];
        let mut legal = u32::from(flips[0] != 0)
            | u32::from(flips[1] != 0) << 1
            | u32::from(flips[2] != 0) << 2;
        if legal != 0 {
            let mut best = -64;
            loop {
                let nth = legal.trailing_zeros();
                legal &= legal - 1;
                // The three squares are listed twice, a byte each, so the two bytes after any one of them are
                // the other two.
                let squares = ((a | b << 8 | c << 16) as u64 * 0x100_0001) >> (8 * nth);
                let [square, rest @ ..] = [0, 8, 16].map(|shift| (squares >> shift) as usize & 63);
                best = best.max(-two(
                    kernel,
                    board.after(square, flips[nth as usize & 3]),
                    rest,
                    nodes,
                ));
                if select_unpredictable(best > alpha, 0, legal) == 0 {
                    return sign * best;
                }
            }
        }
        (board, alpha) = (board.passed(), !alpha);
        if sign == -1 {
            return board.final_score();
        }
        sign = -1;
    }
}

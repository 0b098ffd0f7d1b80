//! The last four empty squares, one position at a time.
//!
//! A function with a `goal`, which is even, says whether the side to move can score at least that.

use std::hint::select_unpredictable;

use super::board::{Board, RAYS, Squares};
use super::kernel::Kernel;
use super::ranking::{isolated, take_likely};

/// Multiplying by this gathers one bit of each row into the top byte.
const COLUMN: u64 = 0x0101_0101_0101_0101;

/// Where the swings of a move on `place` in a line of `length` squares begin.
const fn first_swing(length: usize, place: usize) -> usize {
    (8 + place) << length
}

/// The disks that `mine` reverses from `place` in a full line.
const fn reversed(place: usize, mine: usize) -> u16 {
    let (above, below) = (mine >> (place + 1), mine & ((1 << place) - 1));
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
    (up + down) as u16
}

/// By the mover's disks in a full line: what it would reverse there in the low byte, and what the
/// opponent would in the high byte.
static SWINGS: [u16; 4096] = {
    let (mut swings, mut i) = ([0; 4096], first_swing(1, 0));
    while i < swings.len() {
        let length = i.ilog2() as usize - 3;
        let (place, line) = ((i >> length) - 8, (1 << length) - 1);
        swings[i] = reversed(place, i & line) | reversed(place, !i & line) << 8;
        i += 1;
    }
    swings
};

/// One of the two diagonals through a square.
#[derive(Clone, Copy)]
struct Diagonal {
    squares: u64,
    /// Brings its gathered disks down to the lowest bits.
    shift: u32,
    first_swing: u32,
}

static DIAGONALS: [[Diagonal; 2]; 64] = {
    let none = Diagonal {
        squares: 0,
        shift: 0,
        first_swing: 0,
    };
    let (mut diagonals, mut i) = ([[none; 2]; 64], 0);
    while i < 128 {
        let (square, line) = (i / 2, 2 + i % 2);
        let squares = RAYS[square].up[line] | RAYS[square].down[line] | 1 << square;
        let first_column = (squares.wrapping_mul(COLUMN) >> 56).trailing_zeros();
        let place = square % 8 - first_column as usize;
        diagonals[square][i % 2] = Diagonal {
            squares,
            shift: 56 + first_column,
            first_swing: first_swing(squares.count_ones() as usize, place) as u32,
        };
        i += 1;
    }
    diagonals
};

/// The exact score with one empty square, `mine` to move and every other square the opponent's.
///
/// It always works out both sides' moves, which costs less than a mispredicted branch to skip one.
#[inline(always)]
fn one(mine: u64, square: usize) -> i32 {
    let (row, column) = (square >> 3 & 7, square & 7);
    let look =
        |first: usize, disks: u64| i32::from(SWINGS[(first + disks as usize) % SWINGS.len()]);
    let down = (mine >> column & COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut swing =
        look(first_swing(8, column), mine >> (8 * row) & 0xff) + look(first_swing(8, row), down);
    for diagonal in &DIAGONALS[square & 63] {
        let disks = (mine & diagonal.squares).wrapping_mul(COLUMN) >> diagonal.shift;
        swing += look(diagonal.first_swing as usize, disks);
    }
    let (gain, loss, lead) = (swing & 0xff, swing >> 8, mine.count_ones() as i32 - 31);
    let lost = loss + i32::from((loss != 0) | (lead <= 0));
    2 * (lead + select_unpredictable(gain != 0, gain, -lost))
}

/// Two empty squares, tried in the order given.
#[inline(always)]
fn two<K: Kernel>(kernel: K, mut board: Board, mut goal: i32, [a, b]: [usize; 2]) -> bool {
    for passed in [false, true] {
        let first = kernel.flips(board, a);
        if (first != 0) & (-one(board.theirs ^ first, b) >= goal) {
            return !passed;
        }
        let second = kernel.flips(board, b);
        if first | second != 0 {
            return ((second != 0) & (-one(board.theirs ^ second, a) >= goal)) != passed;
        }
        (board, goal) = (board.passed(), 2 - goal);
    }
    board.final_score() >= goal
}

/// Whether a disk on `square` reaches `goal`, if it is legal. The `rest` are empty too.
#[inline(always)]
fn third_last<K: Kernel>(
    kernel: K,
    board: Board,
    goal: i32,
    square: usize,
    rest: [usize; 2],
) -> Option<bool> {
    match kernel.flips(board, square) {
        0 => None,
        flips => Some(!two(kernel, board.after(square, flips), 2 - goal, rest)),
    }
}

/// Three empty squares, tried in the order given. Each has its own code, and so its own branches
/// for the processor to learn.
#[inline(always)]
fn three<K: Kernel>(kernel: K, mut board: Board, mut goal: i32, [a, b, c]: [usize; 3]) -> bool {
    for passed in [false, true] {
        let mut best = third_last(kernel, board, goal, a, [b, c]);
        if best != Some(true) {
            best = third_last(kernel, board, goal, b, [a, c]).or(best);
        }
        if best != Some(true) {
            best = third_last(kernel, board, goal, c, [a, b]).or(best);
        }
        if let Some(reached) = best {
            return reached != passed;
        }
        (board, goal) = (board.passed(), 2 - goal);
    }
    board.final_score() >= goal
}

/// [`Kernel::four`], by alpha-beta.
#[inline(always)]
pub fn four<K: Kernel>(kernel: K, board: Board, goal: i32) -> Option<bool> {
    let mut moves = kernel.moves(board);
    if moves == 0 {
        return None;
    }
    let (empty, lone) = (board.empty(), isolated(board.empty()));
    loop {
        let square = take_likely(&mut moves, lone);
        let mut left = empty ^ 1 << square;
        let lone = isolated(left);
        let first = take_likely(&mut left, lone);
        let squares = [
            first,
            left.trailing_zeros() as usize,
            (left | 1).ilog2() as usize,
        ];
        let child = board.after(square, kernel.flips(board, square));
        let reached = !three(kernel, child, 2 - goal, squares);
        if select_unpredictable(reached, 0, moves) == 0 {
            return Some(reached);
        }
    }
}

/// The exact score by plain minimax, for a search that begins with fewer than four empty squares.
#[inline(never)]
pub fn few<K: Kernel>(kernel: K, board: Board) -> i32 {
    let best = |board: Board| {
        let after = |square| -few(kernel, board.after(square, kernel.flips(board, square)));
        Squares(kernel.moves(board)).map(after).max()
    };
    let after_a_pass = || best(board.passed()).map_or(board.final_score(), |score| -score);
    best(board).unwrap_or_else(after_a_pass)
}

//! The exact solver for the bottom of the tree, where a node must cost as little as possible.
//!
//! Every function answers whether the score in disks is above `alpha`: a result above it is a
//! lower bound, and any other an upper bound. The opponent's `alpha` is `!alpha`, or `-alpha - 1`.

use std::hint::select_unpredictable;

use super::board::{Board, CORNERS, QUADRANTS, Squares};
use super::cache::{Cache, Known};
use super::kernel::Kernel;
use super::{last, stability};

/// The most empty squares that this solver takes.
pub const MOST_EMPTIES: usize = 11;

// A move is tried later for each reply that it leaves, and if its quadrant has an even number of
// empty squares.
const REPLY_COST: i32 = 16;
const EVEN_COST: i32 = 6;

// Stable disks are counted only if the opponent could lose this much and still hold `alpha`.
const SPARE_DISKS: i32 = 14;
const SPARE_PER_EMPTY: i32 = 1;

/// A move: the position after it, the replies there, and its square.
type Child = (Board, u64, usize);

/// What one thread keeps for this solver.
#[derive(Default)]
pub struct Workspace {
    cache: Cache,
    /// By empty squares, the moves of the node in progress.
    children: [[Child; 16]; 16],
}

/// The quadrant of each square.
static QUADRANT_OF: [u64; 64] = {
    let mut quadrants = [0; 64];
    let mut square = 0;
    while square < 64 {
        quadrants[square] = QUADRANTS[[0, 1, 3, 2][square / 32 * 2 + square % 8 / 4]];
        square += 1;
    }
    quadrants
};

/// The quadrants with an odd number of empty squares. Moving there tends to keep the last move.
#[inline(always)]
fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((empty & quadrant).count_ones() & 1);
    }
    odd
}

/// Removes and returns a square, one of `preferred` if there is any.
#[inline(always)]
fn take(squares: &mut u64, preferred: u64) -> usize {
    let liked = *squares & preferred;
    let square = select_unpredictable(liked != 0, liked, *squares).trailing_zeros() as usize & 63;
    *squares ^= 1 << square;
    square
}

/// An upper bound of at most `alpha`, if the opponent's stable disks give one.
#[inline(always)]
pub fn stable_ceiling(board: Board, alpha: i32, empties: usize) -> Option<i32> {
    if alpha
        < 64 - 2 * board.theirs.count_ones() as i32 + SPARE_DISKS + SPARE_PER_EMPTY * empties as i32
    {
        return None;
    }
    let ceiling = 64 - 2 * stability::stable(board.theirs, board.empty()).count_ones() as i32;
    (ceiling <= alpha).then_some(ceiling)
}

/// One run of the solver.
pub struct Leaves<'a, K> {
    /// The instruction set.
    pub kernel: K,
    /// The thread's memory.
    pub space: &'a mut Workspace,
    /// Positions entered.
    pub nodes: u64,
}

impl<K: Kernel> Leaves<'_, K> {
    /// Solves a position with at most [`MOST_EMPTIES`] empty squares.
    #[inline(always)]
    pub fn solve(&mut self, board: Board, alpha: i32) -> i32 {
        let empty = board.empty();
        let (odd, moves) = (odd_quadrants(empty), self.kernel.moves(board));
        match empty.count_ones() as usize {
            0..=3 => self.tiny(board, alpha),
            4 => self.by_parity::<4>(board, alpha, odd, moves),
            5 => self.by_parity::<5>(board, alpha, odd, moves),
            empties => self.sorted(board, alpha, odd, moves, empties),
        }
    }

    /// Up to three empty squares, as the root of a search.
    #[inline(never)]
    fn tiny(&mut self, board: Board, alpha: i32) -> i32 {
        let (kernel, nodes) = (self.kernel, &mut self.nodes);
        match Squares(board.empty()).collect::<Vec<_>>()[..] {
            [a] => last::one(board.mine, a),
            [a, b] => last::two(kernel, board, [a, b], nodes),
            [a, b, c] => last::three(kernel, board, alpha, [a, b, c], nodes),
            _ => board.final_score(),
        }
    }

    /// Four or five empty squares: odd quadrants first, and nothing remembered.
    #[inline(always)]
    fn by_parity<const EMPTIES: usize>(
        &mut self,
        board: Board,
        alpha: i32,
        odd: u64,
        mut moves: u64,
    ) -> i32 {
        let kernel = self.kernel;
        kernel.vectorize(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(board.passed()) {
                        0 => board.final_score(),
                        moves => -self.by_parity::<EMPTIES>(board.passed(), !alpha, odd, moves),
                    };
                }
                if let Some(ceiling) = stable_ceiling(board, alpha, EMPTIES) {
                    return ceiling;
                }
                let mut best = -64;
                loop {
                    let square = take(&mut moves, odd);
                    let child = board.after(square, kernel.flips(board, square));
                    let odd = odd ^ QUADRANT_OF[square];
                    let score = if EMPTIES == 4 {
                        let mut empty = child.empty();
                        let first = take(&mut empty, odd);
                        let squares = [
                            first,
                            empty.trailing_zeros() as usize,
                            (empty | 1).ilog2() as usize,
                        ];
                        -last::three(kernel, child, !alpha, squares, &mut self.nodes)
                    } else {
                        -self.by_parity::<4>(child, !alpha, odd, kernel.moves(child))
                    };
                    best = best.max(score);
                    if select_unpredictable(best > alpha, 0, moves) == 0 {
                        return best;
                    }
                }
            },
        )
    }

    /// Six or more empty squares: the moves that leave the fewest replies first.
    #[inline(always)]
    fn sorted(&mut self, board: Board, alpha: i32, odd: u64, moves: u64, empties: usize) -> i32 {
        let kernel = self.kernel;
        kernel.vectorize(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(board.passed()) {
                        0 => board.final_score(),
                        moves => -self.sorted(board.passed(), !alpha, odd, moves, empties),
                    };
                }
                let known = self.space.cache.get(board);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                } else if let Some(ceiling) = stable_ceiling(board, alpha, empties) {
                    return ceiling;
                }

                // A key holds a move's cost in its high bits, and its index among the children in its low bits.
                let (mut keys, mut key, mut best) = ([u16::MAX; 16], u16::MAX, -64);
                for (place, square) in Squares(moves).enumerate() {
                    let child = board.after(square, kernel.flips(board, square));
                    self.space.cache.prefetch(child);
                    let replies = kernel.moves(child);
                    let mobility = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
                    let parity = if odd >> square & 1 == 1 { 0 } else { EVEN_COST };
                    let cost = 1 + REPLY_COST * mobility + parity + i32::from(SQUARE_COST[square]);
                    let cost = select_unpredictable(square == usize::from(known.best), 0, cost);
                    keys[place & 15] = (cost << 4) as u16 | place as u16;
                    key = key.min(keys[place & 15]);
                    self.space.children[empties & 15][place & 15] = (child, replies, square);
                }
                for _ in 0..moves.count_ones() {
                    let (child, replies, square) =
                        self.space.children[empties & 15][usize::from(key & 15)];
                    let odd = odd ^ QUADRANT_OF[square & 63];
                    best = best.max(if empties == 6 {
                        -self.by_parity::<5>(child, !alpha, odd, replies)
                    } else {
                        -self.sorted(child, !alpha, odd, replies, empties - 1)
                    });
                    if best > alpha {
                        self.space.cache.put(Known {
                            lower: best as i8,
                            best: square as u8,
                            ..known
                        });
                        return best;
                    }
                    key = next_above(&keys, key);
                }
                self.space.cache.put(Known {
                    upper: best as i8,
                    ..known
                });
                best
            },
        )
    }
}

/// The least of `keys` above `key`. The subtraction wraps, so smaller keys become the largest, and
/// no branch is needed to leave them out.
#[inline(always)]
fn next_above(keys: &[u16; 16], key: u16) -> u16 {
    let from = key.wrapping_add(1);
    keys.iter()
        .fold(u16::MAX, |least, other| least.min(other.wrapping_sub(from)))
        .wrapping_add(from)
}

/// How much later a square is tried: corners first, and the squares beside them last.
#[rustfmt::skip]
static SQUARE_COST: [i8; 64] = [
    0, 7, 3, 4, 4, 3, 7, 0,
    7, 9, 6, 5, 5, 6, 9, 7,
    3, 6, 4, 4, 4, 4, 6, 3,
    4, 5, 4, 4, 4, 4, 5, 4,
    4, 5, 4, 4, 4, 4, 5, 4,
    3, 6, 4, 4, 4, 4, 6, 3,
    7, 9, 6, 5, 5, 6, 9, 7,
    0, 7, 3, 4, 4, 3, 7, 0,
];

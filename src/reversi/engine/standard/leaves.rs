//! The exact solver for the bottom of the tree, where a node must cost as little as possible.
//!
//! Every function answers whether the score in disks is above `alpha`: a result above it is a
//! lower bound, and any other an upper bound. The opponent's `alpha` is `!alpha`, or `-alpha - 1`.

use super::super::search::DISK;
use super::board::{Board, CORNERS, QUADRANTS, Squares};
use super::kernel::Kernel;
use super::network::Network;
use super::{last, stability};

/// The most empty squares that this solver takes.
pub const MOST_EMPTIES: usize = 11;

/// Slots in the cache, which should stay within the processor's own.
const CACHE_BITS: u32 = 13;

/// From this many empty squares, the evaluation helps to order moves.
const JUDGED_FROM: usize = 11;

/// A move that wins by more disks than this is no more attractive for it.
const ENOUGH: i32 = 40;

// What puts a move later: each reply that it leaves, each disk of the evaluation, an even quadrant.
const REPLY_COST: i32 = 16;
const DISK_COST: i32 = 4;
const ODD_BONUS: i32 = 6;

// Stable disks are counted only if the opponent could lose this much and still hold `alpha`.
const SPARE_DISKS: i32 = 8;
const SPARE_PER_EMPTY: i32 = 1;

const NO_SQUARE: u8 = 64;

#[derive(Clone, Copy, Default)]
struct Slot {
    board: Board,
    lower: i8,
    upper: i8,
    best: u8,
}

/// What one thread remembers of small positions.
pub struct Cache {
    slots: Box<[Slot; 1 << CACHE_BITS]>,
    /// By empty squares, the node in progress's moves: the position, its replies, the square.
    children: [[(Board, u64, usize); 16]; 16],
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            slots: Box::new([Slot::default(); 1 << CACHE_BITS]),
            children: Default::default(),
        }
    }
}

#[inline(always)]
fn slot_of(board: Board) -> usize {
    let mixed = board
        .mine
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .wrapping_add(board.theirs.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    (mixed >> (64 - CACHE_BITS)) as usize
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
    let square =
        std::hint::select_unpredictable(liked != 0, liked, *squares).trailing_zeros() as usize & 63;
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
    /// Orders the moves of the larger positions.
    pub network: &'a Network<'a>,
    /// The thread's cache.
    pub cache: &'a mut Cache,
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
            [a] => last::one(board.mine, alpha, a),
            [a, b] => last::two(kernel, board, alpha, [a, b], nodes),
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
        kernel.tuned(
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
                    if best > alpha || moves == 0 {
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
        kernel.tuned(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(board.passed()) {
                        0 => board.final_score(),
                        moves => -self.sorted(board.passed(), !alpha, odd, moves, empties),
                    };
                }
                let slot = slot_of(board);
                let mut known = self.cache.slots[slot];
                if known.board != board {
                    known = Slot {
                        board,
                        lower: -64,
                        upper: 64,
                        best: NO_SQUARE,
                    };
                } else if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = stable_ceiling(board, alpha, empties) {
                    return ceiling;
                }

                // A key is a move's cost above its place in `children`, so the least key names the next.
                let mut keys = [i32::MAX; 16];
                let judge = empties >= JUDGED_FROM && moves & (moves - 1) != 0;
                let mut count = 0;
                for square in Squares(moves) {
                    let child = board.after(square, kernel.flips(board, square));
                    let replies = kernel.moves(child);
                    let mut cost = REPLY_COST
                        * (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
                    if judge {
                        cost += (self.judge(child, replies) + alpha * DISK).max(-ENOUGH * DISK)
                            * DISK_COST
                            / DISK;
                    } else {
                        cost +=
                            i32::from(SQUARE_COST[square]) - ODD_BONUS * (odd >> square & 1) as i32;
                    }
                    cost -= 1024 * i32::from(square == usize::from(known.best));
                    keys[count & 15] = cost << 4 | count as i32;
                    self.cache.children[empties & 15][count & 15] = (child, replies, square);
                    count += 1;
                }
                let mut best = -64;
                for _ in 0..count {
                    let next = keys[..count.min(16)]
                        .iter()
                        .fold(i32::MAX, |least, &key| least.min(key))
                        as usize
                        & 15;
                    keys[next] = i32::MAX;
                    let (child, replies, square) = self.cache.children[empties & 15][next];
                    let odd = odd ^ QUADRANT_OF[square & 63];
                    let score = if empties == 6 {
                        -self.by_parity::<5>(child, !alpha, odd, replies)
                    } else {
                        -self.sorted(child, !alpha, odd, replies, empties - 1)
                    };
                    best = best.max(score);
                    if best > alpha {
                        self.cache.slots[slot] = Slot {
                            lower: best as i8,
                            best: square as u8,
                            ..known
                        };
                        return best;
                    }
                }
                self.cache.slots[slot] = Slot {
                    upper: best as i8,
                    ..known
                };
                best
            },
        )
    }

    #[inline(always)]
    fn judge(&self, board: Board, moves: u64) -> i32 {
        super::evaluate(self.kernel, self.network, board, moves)
    }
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

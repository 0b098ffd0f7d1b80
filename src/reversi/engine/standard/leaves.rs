//! The exact solver for the bottom of the tree, where a node must cost as little as possible.
//!
//! Every function says whether the side to move can score at least `goal` disks, which is even.
//! It can unless the opponent can score `2 - goal`.

use std::hint::select_unpredictable;

use super::board::Board;
use super::cache::Cache;
use super::kernel::Kernel;
use super::ranking::{Ranking, isolated, take_likely};
use super::{last, stability};

/// The most empty squares that this solver takes.
pub const MOST_EMPTIES: usize = 11;

/// From this many empty squares it pays to look for every move's position in the cache first.
const PEEKING_EMPTIES: usize = 9;

/// Stable disks are counted only if the opponent could lose this much and still hold `alpha`.
const SPARE_DISKS: i32 = 30;

/// What one thread keeps for this solver.
#[derive(Default)]
pub struct Workspace {
    cache: Cache,
    /// By empty squares, the moves of the node in progress.
    rankings: [Ranking; 16],
}

/// An upper bound below `goal`, if the opponent's stable disks give one.
#[inline(always)]
pub fn stable_ceiling(board: Board, goal: i32) -> Option<i32> {
    if goal <= 64 - 2 * board.theirs.count_ones() as i32 + SPARE_DISKS {
        return None;
    }
    let ceiling = 64 - 2 * stability::stable(board.theirs, board.empty()).count_ones() as i32;
    (ceiling < goal).then_some(ceiling)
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
    pub fn reaches(&mut self, board: Board, goal: i32) -> bool {
        let moves = self.kernel.moves(board);
        match board.empty().count_ones() as usize {
            0..=3 => {
                self.nodes += 1;
                last::few(self.kernel, board) >= goal
            }
            4 => self.four(board, goal),
            5 => self.five(board, goal, moves),
            6 => self.sorted::<false>(board, goal, moves, 6),
            empties => self.sorted::<true>(board, goal, moves, empties),
        }
    }

    /// Four empty squares. Kernels differ in what they visit below here, so it counts as one node.
    #[inline(always)]
    fn four(&mut self, mut board: Board, mut goal: i32) -> bool {
        self.nodes += 1;
        let kernel = self.kernel;
        kernel.vectorize(
            #[inline(always)]
            move || {
                if stable_ceiling(board, goal).is_some() {
                    return false;
                }
                for passed in [false, true] {
                    if let Some(reached) = kernel.four(board, goal) {
                        return reached != passed;
                    }
                    (board, goal) = (board.passed(), 2 - goal);
                }
                board.final_score() >= goal
            },
        )
    }

    /// Five empty squares: the likely moves first, and nothing remembered.
    #[inline(always)]
    fn five(&mut self, board: Board, goal: i32, mut moves: u64) -> bool {
        let kernel = self.kernel;
        kernel.vectorize(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(board.passed()) {
                        0 => board.final_score() >= goal,
                        moves => !self.five(board.passed(), 2 - goal, moves),
                    };
                }
                if stable_ceiling(board, goal).is_some() {
                    return false;
                }
                let lone = isolated(board.empty());
                loop {
                    let square = take_likely(&mut moves, lone);
                    let child = board.after(square, kernel.flips(board, square));
                    let reached = !self.four(child, 2 - goal);
                    if select_unpredictable(reached, 0, moves) == 0 {
                        return reached;
                    }
                }
            },
        )
    }

    /// Six empty squares, or more if `DEEP`: the moves that leave the fewest replies first.
    #[inline(always)]
    fn sorted<const DEEP: bool>(
        &mut self,
        board: Board,
        goal: i32,
        moves: u64,
        empties: usize,
    ) -> bool {
        let kernel = self.kernel;
        kernel.vectorize(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(board.passed()) {
                        0 => board.final_score() >= goal,
                        moves => !self.sorted::<DEEP>(board.passed(), 2 - goal, moves, empties),
                    };
                }
                if let Some(reached) = self.space.cache.get(board, goal) {
                    return reached;
                } else if stable_ceiling(board, goal).is_some() {
                    return false;
                }

                let level = if DEEP { empties & 15 } else { 6 };
                let ranking = &mut self.space.rankings[level];
                let mut key = kernel.rank(board, moves, ranking);
                let count = moves.count_ones() as usize;
                if DEEP && empties >= PEEKING_EMPTIES {
                    let refutes =
                        |place| self.space.cache.get(ranking.board(place), 2 - goal) == Some(false);
                    if (0..count).fold(false, |any, place| any | refutes(place)) {
                        return true;
                    }
                }
                let mut left = count;
                let reached = loop {
                    let (child, replies) = self.space.rankings[level].child(key);
                    key = self.space.rankings[level].after(key);
                    let reached = !if !DEEP {
                        self.five(child, 2 - goal, replies)
                    } else if empties == 7 {
                        self.sorted::<false>(child, 2 - goal, replies, 6)
                    } else {
                        self.sorted::<true>(child, 2 - goal, replies, empties - 1)
                    };
                    left -= 1;
                    if reached || left == 0 {
                        break reached;
                    }
                };
                self.space.cache.put(board, goal, reached);
                reached
            },
        )
    }
}

//! The 8×8 board: bitboards, vector kernels, the trained evaluation and the leaf solver.

pub mod board;
mod cache;
pub mod kernel;
pub mod last;
mod leaves;
pub mod network;
pub mod patterns;
pub mod ranking;
pub mod stability;
pub mod weights;

use super::search::{DISK, Rules};
use board::{Board, CORNERS, Squares};
use kernel::Kernel;
use leaves::{Leaves, Workspace};
use network::Network;

/// The rules and knowledge of the 8×8 game, for the search.
#[derive(Clone, Copy)]
pub struct Standard<'a, K> {
    /// The instruction set.
    pub kernel: K,
    /// The evaluation.
    pub network: &'a Network,
}

/// The network's score, or the final one if the game is over. `moves` are the mover's.
#[inline(always)]
fn evaluate<K: Kernel>(kernel: K, network: &Network, mut board: Board, mut moves: u64) -> i32 {
    kernel.vectorize(
        #[inline(always)]
        move || {
            let mut sign = 1;
            if moves == 0 {
                moves = kernel.moves(board.passed());
                if moves == 0 {
                    return board.final_score() * DISK;
                }
                (board, sign) = (board.passed(), -1);
            }
            sign * network.evaluate(kernel, board, moves)
        },
    )
}

impl<K: Kernel> Rules for Standard<'_, K> {
    type Board = Board;
    type Moves = Squares;
    type Cache = Workspace;

    const NODES_PER_POLL: u64 = 1024;

    #[inline(always)]
    fn leaf_empties(&self) -> usize {
        leaves::MOST_EMPTIES
    }

    #[inline(always)]
    fn squares(&self) -> usize {
        64
    }

    #[inline(always)]
    fn vectorize<T>(&self, work: impl FnOnce() -> T) -> T {
        self.kernel.vectorize(work)
    }

    #[inline(always)]
    fn moves(&self, board: &Board) -> Squares {
        Squares(self.kernel.moves(*board))
    }

    #[inline(always)]
    fn play(&self, board: &Board, square: usize) -> Board {
        board.after(square, self.kernel.flips(*board, square))
    }

    #[inline(always)]
    fn pass(&self, board: &Board) -> Board {
        board.passed()
    }

    #[inline(always)]
    fn key(&self, board: &Board) -> [u64; 2] {
        [board.mine, board.theirs]
    }

    #[inline(always)]
    fn effect(&self, board: &Board, child: &Board) -> u64 {
        board.mine ^ child.theirs
    }

    #[inline(always)]
    fn empties(&self, board: &Board) -> usize {
        board.empty().count_ones() as usize
    }

    #[inline(always)]
    fn final_score(&self, board: &Board) -> i32 {
        board.final_score()
    }

    #[inline(always)]
    fn evaluate(&self, board: &Board) -> i32 {
        evaluate(self.kernel, self.network, *board, self.kernel.moves(*board))
    }

    #[inline(always)]
    fn mobility(&self, board: &Board) -> i32 {
        let moves = self.kernel.moves(*board);
        (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
    }

    #[inline(always)]
    fn ceiling(&self, board: &Board, alpha: i32) -> Option<i32> {
        leaves::stable_ceiling(*board, alpha + 2)
    }

    #[inline(always)]
    fn error(&self, empties: usize, depth: usize, shallow: usize) -> i32 {
        // Fitted to self-play positions: a shallow search errs more late in the game, when it is
        // very shallow, and when the other is much deeper.
        let (gap, shallow) = ((depth - shallow) as f32, shallow as f32);
        let phase = (4.5 - 0.06 * empties as f32).max(2.2);
        let disks = phase * 1.7 * gap * (0.42 * shallow + 3.5) / ((gap + 1.7) * (shallow + 3.5));
        (disks * DISK as f32) as i32
    }

    #[inline(always)]
    fn solve_leaf(&self, space: &mut Workspace, board: &Board, alpha: i32, nodes: &mut u64) -> i32 {
        let mut leaves = Leaves {
            kernel: self.kernel,
            space,
            nodes: 0,
        };
        let reached = leaves.reaches(*board, alpha + 2);
        *nodes += leaves.nodes;
        alpha + 2 * i32::from(reached)
    }
}

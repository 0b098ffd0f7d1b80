//! Counting positions on bitboards.

use super::standard::board::{Board, Squares};
use super::standard::kernel::Kernel;
use super::tree::standard_board;
use crate::reversi::Reversi;
use crate::search::cpu::{AnyCpu, with_cpu};

/// The same as [`Reversi::perft`], and much faster on 8×8.
pub fn perft(position: &Reversi, depth: u32) -> u64 {
    if position.board().size() != 8 || depth == 0 {
        return position.perft(depth);
    }
    with_cpu!(AnyCpu::best(), kernel => count(kernel, standard_board(position), depth))
}

fn count<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    kernel.vectorize(
        #[inline(always)]
        move || {
            let moves = kernel.moves(board);
            if depth == 1 {
                return moves.count_ones().max(1).into();
            }
            if moves == 0 {
                let over = kernel.moves(board.passed()) == 0;
                return if over {
                    1
                } else {
                    count(kernel, board.passed(), depth - 1)
                };
            }
            let mut total = 0;
            for square in Squares(moves) {
                total += count(
                    kernel,
                    board.after(square, kernel.flips(board, square)),
                    depth - 1,
                );
            }
            total
        },
    )
}

//! Textbook minimax's evaluation: mobility, corners and edges, on any size.

use super::{Board, Reversi, Square};
use crate::game::minimax::WIN;

const LEGAL_SQUARE: i32 = 8;
const CORNER: i32 = 100;
const DIAGONAL_TO_EMPTY_CORNER: i32 = -40;
const BESIDE_EMPTY_CORNER: i32 = -15;
const EDGE: i32 = 6;

/// The value of `position` for the side to move.
pub fn evaluate(position: &Reversi) -> i32 {
    let (board, mover) = (position.board(), position.mover());
    let [own, opposing] = [mover, !mover].map(|color| board.legal_squares(color).count() as i32);
    if own + opposing == 0 {
        let lead = position.final_score();
        return lead + lead.signum() * WIN;
    }
    let signed = |square| {
        board.at(square).map_or(0, |disk| {
            weight(board, square) * if disk == mover { 1 } else { -1 }
        })
    };
    LEGAL_SQUARE * (own - opposing) + board.squares().map(signed).sum::<i32>()
}

fn weight(board: &Board, square: Square) -> i32 {
    let last = board.size() - 1;
    let nearer_edge = |line: usize| if 2 * line <= last { 0 } else { last };
    let corner = Square::new(nearer_edge(square.row()), nearer_edge(square.col()));
    let corner_is_empty = board.at(corner).is_none();
    match (
        square.row().abs_diff(corner.row()),
        square.col().abs_diff(corner.col()),
    ) {
        (0, 0) => CORNER,
        (1, 1) if corner_is_empty => DIAGONAL_TO_EMPTY_CORNER,
        (0, 1) | (1, 0) if corner_is_empty => BESIDE_EMPTY_CORNER,
        (0, _) | (_, 0) => EDGE,
        _ => 0,
    }
}

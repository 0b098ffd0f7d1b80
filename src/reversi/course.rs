//! The exercise's operations, with rows and columns counted from 1.

use super::{Board, Color, DIRECTIONS, Move, Reversi};
use crate::game::Game;

/// The opposing disks in an unbroken line from (`row`, `col`) that ends at one of `color`'s disks.
///
/// `dr` and `dc` are each -1, 0 or 1. The answer is 0 if the line is not closed, if the square is off
/// the board, or if the step is not one of the eight directions.
///
/// ```
/// use plyground::reversi::{Board, Color, count_reversed};
///
/// let board = Board::standard(8)?;
/// assert_eq!(count_reversed(&board, 3, 4, Color::Black, 1, 0), 1); // down from d3
/// assert_eq!(count_reversed(&board, 3, 4, Color::Black, 1, 1), 0);
/// # Ok::<(), plyground::reversi::BoardError>(())
/// ```
pub fn count_reversed(
    board: &Board,
    row: usize,
    col: usize,
    color: Color,
    dr: isize,
    dc: isize,
) -> usize {
    match board.square_at(row, col) {
        Some(square) if DIRECTIONS.contains(&(dr, dc)) => {
            board.closed_line(square, color, (dr, dc))
        }
        _ => 0,
    }
}

/// The board after `color` plays at (`row`, `col`), and the number of disks reversed.
///
/// An illegal square gives the same board, and 0.
///
/// ```
/// use plyground::reversi::{Board, Color, place_new_disk};
///
/// let board = Board::from_matrix(&[[-1, 1, 0], [-1, 1, -1], [-1, -1, 0]])?;
/// let (after, reversed) = place_new_disk(&board, 1, 1, Color::Black);
/// assert_eq!(after.to_matrix(), [[0, 0, 0], [-1, 0, -1], [-1, -1, 0]]);
/// assert_eq!(reversed, 2);
/// assert_eq!(place_new_disk(&board, 3, 1, Color::White), (board, 0));
/// # Ok::<(), plyground::reversi::BoardError>(())
/// ```
pub fn place_new_disk(board: &Board, row: usize, col: usize, color: Color) -> (Board, usize) {
    let mut after = board.clone();
    let reversed = board
        .square_at(row, col)
        .map_or(0, |square| after.place(square, color));
    (after, reversed)
}

/// The greedy player: the row and column of the legal square that reverses most.
///
/// A tie goes to the first in a sweep row by row from the top left. With no legal square it is (0, 0).
///
/// ```
/// use plyground::reversi::{Board, Color, pick_new_position};
///
/// assert_eq!(pick_new_position(&Board::standard(8)?, Color::Black), (3, 4));
/// assert_eq!(pick_new_position(&Board::from_matrix(&[[0, -1], [-1, 0]])?, Color::White), (0, 0));
/// # Ok::<(), plyground::reversi::BoardError>(())
/// ```
pub fn pick_new_position(board: &Board, color: Color) -> (usize, usize) {
    board
        .greediest(color)
        .map_or((0, 0), |(square, _)| (square.row() + 1, square.col() + 1))
}

/// Plays greedy against greedy to the end, `first` beginning. Gives the last board, and the colour, row
/// and column of each disk placed.
///
/// ```
/// use plyground::reversi::{Board, Color, simulate};
///
/// let (end, disks) = simulate(&Board::standard(8)?, Color::Black);
/// assert_eq!((end.count(Color::Black), end.count(Color::White)), (19, 45));
/// assert_eq!(disks[0], (Color::Black, 3, 4));
/// # Ok::<(), plyground::reversi::BoardError>(())
/// ```
pub fn simulate(board: &Board, first: Color) -> (Board, Vec<(Color, usize, usize)>) {
    let mut position = Reversi::new(board.clone(), first);
    let mut disks = Vec::new();
    while let Some(choice) = position.greedy() {
        if let Move::Place(square) = choice.mv {
            disks.push((position.mover(), square.row() + 1, square.col() + 1));
        }
        position.play(choice.mv);
    }
    (position.board().clone(), disks)
}

//! Saving a board as text or as a picture.

use std::fmt::Write;
use std::path::Path;

use super::run::Run;
use super::{Board, Cell, Piece, pose::Spot};

/// The side of a cell in the picture's own units. Pieces stand one unit back from its edges.
const SIDE: usize = 20;

/// The board of a run as a file of this name: SVG if it ends in `.svg`, else text that reads back.
pub fn content(run: &Run, name: &Path) -> String {
    let is_picture = name
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    if is_picture {
        svg(run)
    } else {
        format!("{}\n", run.board)
    }
}

/// Which cells belong together. Those that were filled at the start go by their letter alone.
#[derive(Clone)]
pub struct Owners {
    cols: usize,
    numbers: Vec<u32>,
}

impl Owners {
    /// The numbers below this stand for an empty cell, a blocked one and the seven letters.
    const FIRST_PIECE: u32 = 9;

    /// The cells of a board, before any piece is known.
    pub fn new(board: &Board) -> Self {
        let number = |(row, col)| match board.at(row, col) {
            Cell::Empty => 0,
            Cell::Blocked => 1,
            Cell::Piece(piece) => 2 + piece as u32,
        };
        Self {
            cols: board.cols(),
            numbers: board.positions().map(number).collect(),
        }
    }

    /// Gives a spot's cells to the piece with this index.
    pub fn put(&mut self, spot: Spot, index: usize) {
        self.set(spot, Self::FIRST_PIECE + index as u32);
    }

    /// Empties a spot's cells.
    pub fn lift(&mut self, spot: Spot) {
        self.set(spot, 0);
    }

    /// The index of the piece that covers a cell.
    pub fn piece_at(&self, row: usize, col: usize) -> Option<usize> {
        Some(self.numbers[row * self.cols + col].checked_sub(Self::FIRST_PIECE)? as usize)
    }

    /// Whether a cell belongs with the one some way from it.
    pub fn joined(&self, row: usize, col: usize, down: isize, right: isize) -> bool {
        let other = row
            .checked_add_signed(down)
            .zip(col.checked_add_signed(right).filter(|&col| col < self.cols));
        other.and_then(|(row, col)| self.numbers.get(row * self.cols + col))
            == Some(&self.numbers[row * self.cols + col])
    }

    fn set(&mut self, spot: Spot, number: u32) {
        for (row, col) in spot.cells() {
            self.numbers[row * self.cols + col] = number;
        }
    }
}

fn svg(run: &Run) -> String {
    let (board, mut owners) = (&run.board, Owners::new(&run.board));
    run.steps
        .iter()
        .enumerate()
        .for_each(|(index, step)| owners.put(step.spot, index));
    let (rows, cols) = (board.rows(), board.cols());
    let (width, height) = (cols * SIDE + 2, rows * SIDE + 2);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{rows}x{cols} board, {} of {} cells filled</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#14171f\"/>\n",
        board.filled(),
        run.cells(),
    );
    let colours = Piece::ALL.map(|piece| (Cell::Piece(piece), piece.rgb()));
    for (cell, [red, green, blue]) in colours
        .into_iter()
        .chain([(Cell::Blocked, [0x5a, 0x60, 0x6e])])
    {
        let mut path = String::new();
        let mut rectangle = |x: usize, y: usize, width: usize, height: usize| {
            let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
        };
        for (row, col) in board
            .positions()
            .filter(|&(row, col)| board.at(row, col) == cell)
        {
            let joined = |down, right| owners.joined(row, col, down, right);
            let (x, y, inner) = (col * SIDE + 2, row * SIDE + 2, SIDE - 2);
            rectangle(x, y, if joined(0, 1) { SIDE } else { inner }, inner);
            if joined(1, 0) {
                rectangle(
                    x,
                    y + inner,
                    if joined(0, 1) && joined(1, 1) {
                        SIDE
                    } else {
                        inner
                    },
                    2,
                );
            }
        }
        if !path.is_empty() {
            let _ = writeln!(
                text,
                "<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{path}\"/>"
            );
        }
    }
    text + "</svg>\n"
}

//! Saving a board as text or as a picture.

use std::fmt::Write;
use std::path::Path;

use super::run::Run;
use super::{Cell, Piece};
use crate::input::FileError;

/// The side of a cell in the picture's own units. Pieces stand one unit back from its edges.
const SIDE: usize = 20;

/// Writes the board of a run: as SVG if the name ends in `.svg`, else as text that reads back.
pub fn save(run: &Run, path: &Path) -> Result<(), FileError> {
    let picture = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    let content = if picture {
        svg(run)
    } else {
        format!("{}\n", run.board)
    };
    std::fs::write(path, content).map_err(|error| FileError::io(path, &error))
}

/// For each cell, row by row, a number that it shares only with the other cells of its piece.
/// Cells that were filled at the start are told apart by their letter alone.
pub fn owners(run: &Run) -> Vec<u32> {
    let board = &run.board;
    let by_letter = |(row, col)| match board.at(row, col) {
        Cell::Empty => 0,
        Cell::Blocked => 1,
        Cell::Piece(piece) => 2 + piece as u32,
    };
    let mut owners: Vec<u32> = board.positions().map(by_letter).collect();
    for (number, step) in (9..).zip(&run.steps) {
        for (row, col) in step.spot.cells() {
            owners[row * board.cols() + col] = number;
        }
    }
    owners
}

fn svg(run: &Run) -> String {
    let (board, owners) = (&run.board, owners(run));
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
            let joined = |down: usize, right: usize| {
                row + down < rows
                    && col + right < cols
                    && owners[(row + down) * cols + col + right] == owners[row * cols + col]
            };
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

//! What can be wrong with a board, a shape or a list of pieces.

use super::board::MAX_SIDE;
use super::sequence::MAX_PIECES;

/// Why a board, a shape or a list of pieces was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0 or above 1000.
    #[error("a packing board cannot be {rows}x{cols}: sizes go from 1x1 to {MAX_SIDE}x{MAX_SIDE}")]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// Part of a shape's matrix would lie off the board.
    #[error("with its corner at row {row}, column {col}, the shape is not wholly on the board")]
    OffBoard {
        /// The corner's row.
        row: usize,
        /// The corner's column.
        col: usize,
    },
    /// A line of a board or a shape cannot be read.
    #[error("line {line}: {cause}")]
    Line {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there, and what is allowed.
        cause: String,
    },
    /// The text holds no row, or a shape covers no cell.
    #[error("it has no cells: write a row a line, with . for empty, # for blocked, or IJLOSTZ")]
    NoCells,
    /// The text does not have the size that was stated.
    #[error("it is {}x{}, not {}x{}", found.0, found.1, stated.0, stated.1)]
    OtherSize {
        /// The text's rows and columns.
        found: (usize, usize),
        /// The stated rows and columns.
        stated: (usize, usize),
    },
    /// A character in a list of pieces is neither a piece nor its count.
    #[error(
        "{0:?} is not a piece: use the letters IJLOSTZ, each with a count after it if you like, as in O2T2L"
    )]
    Letter(char),
    /// A list of pieces is empty or too long.
    #[error("give 1 to {MAX_PIECES} pieces, as the letters IJLOSTZ")]
    PieceCount,
}

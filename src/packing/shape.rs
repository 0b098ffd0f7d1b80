//! The matrix of a piece, or of anything else that a student wants to place.

use std::fmt;

use super::{Board, Cell, Error};

/// A matrix to place on a board. Its empty cells are its spaces.
///
/// [`Piece::shape`](super::Piece::shape) gives the standard ones, and any other is parsed from text.
///
/// ```
/// use plyground::packing::Shape;
///
/// let shape: Shape = "LL\n.L\n.L".parse()?;
/// assert_eq!((shape.rows(), shape.cols()), (3, 2));
/// # Ok::<(), plyground::packing::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Board);

impl Shape {
    /// How many rows its matrix has.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// How many columns its matrix has.
    pub fn cols(&self) -> usize {
        self.0.cols()
    }

    /// The shape after some clockwise quarter turns.
    ///
    /// ```
    /// use plyground::packing::Piece;
    ///
    /// assert_eq!(Piece::L.shape().turned(1).to_string(), "LL\n.L\n.L");
    /// ```
    #[must_use]
    pub fn turned(&self, turns: usize) -> Self {
        (0..turns % 4).fold(self.clone(), |shape, _| {
            let last_row = shape.rows() - 1;
            Self::from_fn(shape.cols(), shape.rows(), |row, col| {
                shape.0.at(last_row - col, row)
            })
        })
    }

    /// A shape with the given cell at each row and column, counted from 0.
    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        cell: impl FnMut(usize, usize) -> Cell,
    ) -> Self {
        Self(Board::from_fn(rows, cols, cell))
    }

    /// The shape that a matrix draws, if it covers any cell.
    pub(crate) fn from_matrix(matrix: Board) -> Result<Self, Error> {
        let covers = matrix.gaps() < matrix.rows() * matrix.cols();
        covers.then_some(Self(matrix)).ok_or(Error::NoCells)
    }

    /// Its matrix.
    pub(crate) fn matrix(&self) -> &Board {
        &self.0
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

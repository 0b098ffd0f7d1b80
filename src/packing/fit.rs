//! The course's operations, written plainly and for any shape.

use super::{Board, Cell, Error, Shape};

/// The part of a board that lies under a shape's matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// Those cells, as a matrix of the shape's size.
    pub cells: Board,
    /// The board's row under the shape's last row.
    pub end_row: usize,
    /// The board's column under the shape's last column.
    pub end_col: usize,
}

/// How a shape lies on a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// Whether every cell that the shape covers is empty.
    pub fits: bool,
    /// The fill score: how many of the shape's spaces lie over filled cells.
    pub score: usize,
}

/// A place where a shape fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The row of the upper left corner of the turned shape's matrix.
    pub row: usize,
    /// The column of that corner.
    pub col: usize,
    /// The clockwise quarter turns, 0 to 3.
    pub turns: usize,
    /// The fill score there.
    pub score: usize,
}

impl Place {
    /// Greater for the better place: the score, then the lowest, the rightmost, the fewest turns.
    pub(crate) fn rank(self) -> impl Ord {
        (
            self.score,
            self.row,
            self.col,
            std::cmp::Reverse(self.turns),
        )
    }
}

impl Board {
    /// The part of the board under a shape's matrix with its upper left corner at a row and column,
    /// or `None` if any of it is off the board: the course's `get_board_slice`.
    ///
    /// ```
    /// use plyground::packing::{Board, Shape};
    ///
    /// let board: Board = "I...\nI...\nIOO.\nIOO.".parse()?;
    /// let shape: Shape = "LL\n.L\n.L".parse()?;
    /// let slice = board.slice(&shape, 2, 3).unwrap();
    /// assert_eq!(slice.cells.to_string(), "..\nO.\nO.");
    /// assert_eq!((slice.end_row, slice.end_col), (4, 4));
    /// assert_eq!(board.slice(&shape, 2, 4), None);
    /// # Ok::<(), plyground::packing::Error>(())
    /// ```
    pub fn slice(&self, shape: &Shape, row: usize, col: usize) -> Option<Slice> {
        self.get(row, col)?;
        let (end_row, end_col) = (row + shape.rows() - 1, col + shape.cols() - 1);
        self.get(end_row, end_col)?;
        let cells = Self::from_fn(shape.rows(), shape.cols(), |r, c| {
            self.at(row - 1 + r, col - 1 + c)
        });
        Some(Slice {
            cells,
            end_row,
            end_col,
        })
    }

    /// Writes a shape's letters with its upper left corner at a row and column: the course's
    /// `place_shape`. Its spaces overwrite nothing. Whether it fits is for [`try_fit`] to say.
    ///
    /// ```
    /// use plyground::packing::{Board, Shape};
    ///
    /// let mut board: Board = "I...\nI...\nIOO.\nIOO.".parse()?;
    /// let shape: Shape = "LL\n.L\n.L".parse()?;
    /// board.place(&shape, 2, 3)?;
    /// assert_eq!(board.to_string(), "I...\nI.LL\nIOOL\nIOOL");
    /// assert!(board.place(&shape, 2, 4).is_err());
    /// # Ok::<(), plyground::packing::Error>(())
    /// ```
    pub fn place(&mut self, shape: &Shape, row: usize, col: usize) -> Result<(), Error> {
        self.slice(shape, row, col)
            .ok_or(Error::OffBoard { row, col })?;
        let matrix = shape.matrix();
        for (r, c) in matrix.positions().filter(|&(r, c)| !matrix.is_empty(r, c)) {
            self.set(row - 1 + r, col - 1 + c, matrix.at(r, c));
        }
        Ok(())
    }

    /// The place with the highest fill score for a shape as it is, or `None` if it fits nowhere:
    /// the course's `find_best_place_for_rotation`. Ties go to the lowest, then the rightmost corner.
    ///
    /// ```
    /// use plyground::packing::{Board, Piece};
    ///
    /// let place = Board::new(4, 4)?.best_place_for_rotation(&Piece::T.shape()).unwrap();
    /// assert_eq!((place.row, place.col, place.score), (3, 2, 0));
    /// # Ok::<(), plyground::packing::Error>(())
    /// ```
    pub fn best_place_for_rotation(&self, shape: &Shape) -> Option<Place> {
        self.places(shape, 0).max_by_key(|place| place.rank())
    }

    /// The same over 0 to 3 clockwise quarter turns: the course's `find_best_place`.
    /// Ties go to the lowest corner, then the rightmost, then the fewest turns.
    ///
    /// ```
    /// use plyground::packing::{Board, Piece};
    ///
    /// let board: Board = "I...\nI...\nIOO.\nIOO.".parse()?;
    /// let place = board.best_place(&Piece::L.shape()).unwrap();
    /// assert_eq!((place.row, place.col, place.turns, place.score), (2, 3, 1, 2));
    /// # Ok::<(), plyground::packing::Error>(())
    /// ```
    pub fn best_place(&self, shape: &Shape) -> Option<Place> {
        (0..4)
            .flat_map(|turns| self.places(shape, turns))
            .max_by_key(|place| place.rank())
    }

    /// Every place where a shape fits after some turns.
    pub(crate) fn places(
        &self,
        shape: &Shape,
        turns: usize,
    ) -> impl Iterator<Item = Place> + use<'_> {
        let shape = shape.turned(turns);
        self.positions().filter_map(move |(row, col)| {
            let (row, col) = (row + 1, col + 1);
            let fit = try_fit(&self.slice(&shape, row, col)?.cells, &shape);
            fit.fits.then_some(Place {
                row,
                col,
                turns,
                score: fit.score,
            })
        })
    }
}

/// Whether a shape fits on the cells of a [`Slice`], and its fill score: the course's `try_fit`.
/// A slice of another size than the shape does not fit, and scores 0.
///
/// ```
/// use plyground::packing::try_fit;
///
/// let fit = try_fit(&"..\nO.\nO.".parse()?, &"LL\n.L\n.L".parse()?);
/// assert!(fit.fits);
/// assert_eq!(fit.score, 2);
/// # Ok::<(), plyground::packing::Error>(())
/// ```
pub fn try_fit(slice: &Board, shape: &Shape) -> Fit {
    if (slice.rows(), slice.cols()) != (shape.rows(), shape.cols()) {
        return Fit {
            fits: false,
            score: 0,
        };
    }
    let mut fit = Fit {
        fits: true,
        score: 0,
    };
    for (row, col) in slice
        .positions()
        .filter(|&(row, col)| !slice.is_empty(row, col))
    {
        match shape.matrix().at(row, col) {
            Cell::Empty => fit.score += 1,
            _ => fit.fits = false,
        }
    }
    fit
}

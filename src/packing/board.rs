//! The board: a matrix of cells.

use std::fmt;

use super::pose::{Pose, Spot};
use super::{Error, Piece};
use crate::size::Size;

/// The most rows or columns that a board can have.
pub const MAX_SIDE: usize = 1000;

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing: a space in the course's matrices, and `.` in our files.
    Empty,
    /// No part of the board, written `#`. It counts as filled in a fill score.
    Blocked,
    /// Part of a piece.
    Piece(Piece),
}

impl Cell {
    /// Its character, with the given one for an empty cell.
    pub(crate) fn letter(self, empty: char) -> char {
        match self {
            Self::Empty => empty,
            Self::Blocked => '#',
            Self::Piece(piece) => piece.letter(),
        }
    }
}

/// A matrix of cells. Rows and columns count from 1, and row 1 is the top row.
///
/// It prints, and parses from, a row a line with `.` for an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
}

impl Board {
    /// An empty board, from 1×1 to 1000×1000: the course's `make_board`.
    ///
    /// ```
    /// use plyground::packing::Board;
    ///
    /// assert_eq!(Board::new(2, 3)?.to_string(), "...\n...");
    /// assert!(Board::new(0, 3).is_err());
    /// # Ok::<(), plyground::packing::Error>(())
    /// ```
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if [rows, cols]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
        {
            Ok(Self::from_fn(rows, cols, |_, _| Cell::Empty))
        } else {
            Err(Error::Size { rows, cols })
        }
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns it has.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at a row and column, or `None` off the board.
    pub fn get(&self, row: usize, col: usize) -> Option<Cell> {
        let inside = (1..=self.rows).contains(&row) && (1..=self.cols).contains(&col);
        inside.then(|| self.at(row - 1, col - 1))
    }

    /// How many cells hold part of a piece.
    pub fn filled(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| matches!(cell, Cell::Piece(_)))
            .count()
    }

    /// How many cells are empty.
    pub fn gaps(&self) -> usize {
        self.cells
            .iter()
            .filter(|&&cell| cell == Cell::Empty)
            .count()
    }
}

/// Inside the crate, rows and columns count from 0.
impl Board {
    /// Its rows and columns.
    pub(crate) fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    /// A board with the given cell at each row and column.
    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Self {
        let cells = (0..rows * cols)
            .map(|index| cell(index / cols, index % cols))
            .collect();
        Self { rows, cols, cells }
    }

    /// The cell at a row and column.
    #[inline]
    pub(crate) fn at(&self, row: usize, col: usize) -> Cell {
        self.cells[row * self.cols + col]
    }

    /// Changes one cell.
    #[inline]
    pub(crate) fn set(&mut self, row: usize, col: usize, cell: Cell) {
        self.cells[row * self.cols + col] = cell;
    }

    /// Whether a cell is on the board and empty.
    #[inline]
    pub(crate) fn is_empty(&self, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && self.at(row, col) == Cell::Empty
    }

    /// Every row and column, row by row.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// Whether a piece can lie there.
    #[inline]
    pub(crate) fn has_room(&self, spot: Spot) -> bool {
        spot.cells()
            .iter()
            .all(|&(row, col)| self.is_empty(row, col))
    }

    /// Every spot where a piece has room.
    pub(crate) fn spots(&self, piece: Piece) -> impl Iterator<Item = Spot> + use<'_> {
        let spots = move |(row, col)| Pose::of(piece).map(move |pose| Spot { pose, row, col });
        self.positions()
            .flat_map(spots)
            .filter(|&spot| self.has_room(spot))
    }

    /// The fill score of a spot on the board.
    pub(crate) fn fill_score(&self, spot: Spot) -> usize {
        let spaces = spot.pose.outline().spaces.iter();
        spaces
            .filter(|(row, col)| !self.is_empty(spot.row + row, spot.col + col))
            .count()
    }

    /// Lays a piece down.
    pub(crate) fn put(&mut self, spot: Spot) {
        for (row, col) in spot.cells() {
            self.set(row, col, Cell::Piece(spot.piece()));
        }
    }

    /// Takes a piece back.
    pub(crate) fn lift(&mut self, spot: Spot) {
        for (row, col) in spot.cells() {
            self.set(row, col, Cell::Empty);
        }
    }

    /// Each row as text, with the given character for an empty cell.
    pub(crate) fn lines(&self, empty: char) -> Vec<String> {
        let line = |row: &[Cell]| row.iter().map(|cell| cell.letter(empty)).collect();
        self.cells.chunks(self.cols).map(line).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines('.').join("\n"))
    }
}

//! The board and the plain rule for reversing disks, on any size.

use std::{fmt, ops::Not};

use crate::game::Side;

/// The eight directions as (row, column) steps, row by row from the upper left.
pub(crate) const DIRECTIONS: [(isize, isize); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

/// The colour of a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// 0 in a matrix. Black moves first.
    Black,
    /// 1 in a matrix.
    White,
}

impl Color {
    pub(crate) const fn side(self) -> Side {
        Side::BOTH[self as usize]
    }

    pub(crate) const fn of(side: Side) -> Self {
        [Color::Black, Color::White][side.index()]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["black", "white"][self as usize]
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        Color::of(!self.side())
    }
}

/// A square, counted from 0 at the upper left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Square {
    row: u8,
    col: u8,
}

impl Square {
    pub(crate) const fn new(row: usize, col: usize) -> Self {
        Self {
            row: row as u8,
            col: col as u8,
        }
    }

    pub(crate) const fn row(self) -> usize {
        self.row as usize
    }

    pub(crate) const fn col(self) -> usize {
        self.col as usize
    }

    /// The square some steps away. Past the top or left edge it wraps to far beyond the others.
    const fn stepped(self, (down, right): (isize, isize), steps: usize) -> Self {
        Self::new(
            self.row().wrapping_add_signed(down * steps as isize),
            self.col().wrapping_add_signed(right * steps as isize),
        )
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.col), self.row + 1))
    }
}

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The standard start needs an even size from 4 to 26.
    #[error("a standard board has an even size from 4 to 26, not {0}")]
    NoStandardStart(usize),
    /// A matrix has from 1 to 26 rows.
    #[error("a board has 1 to 26 rows, not {0}")]
    Rows(usize),
    /// A row is not as long as the matrix is high.
    #[error("row {row} has a length of {length}, but a square board with these rows needs {rows}")]
    NotSquare {
        /// The row, counted from 1.
        row: usize,
        /// Its length.
        length: usize,
        /// The number of rows.
        rows: usize,
    },
    /// A matrix holds something other than -1, 0 and 1.
    #[error("row {row} holds {value}: write -1 for empty, 0 for black and 1 for white")]
    Value {
        /// The row, counted from 1.
        row: usize,
        /// What stands there.
        value: i8,
    },
}

/// A square board of up to 26 rows. It prints with `X` for black and `O` for white.
///
/// ```
/// let board = plyground::reversi::Board::standard(4)?;
/// assert_eq!(board.to_string(), concat!(
///     "   a b c d\n",
///     " 1 . . . .\n",
///     " 2 . O X .\n",
///     " 3 . X O .\n",
///     " 4 . . . .",
/// ));
/// assert_eq!(board.to_matrix()[1], [-1, 1, 0, -1]);
/// # Ok::<(), plyground::reversi::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    cells: Vec<Option<Color>>,
}

impl Board {
    /// Columns are named by letters.
    pub(crate) const MAX_SIZE: usize = 26;

    /// The standard start on an even `size` from 4 to 26.
    pub fn standard(size: usize) -> Result<Self, BoardError> {
        if !(4..=Self::MAX_SIZE).contains(&size) || size % 2 == 1 {
            return Err(BoardError::NoStandardStart(size));
        }
        let mut board = Self::empty(size);
        let middle = size / 2;
        for (row, col) in [
            (middle - 1, middle - 1),
            (middle - 1, middle),
            (middle, middle - 1),
            (middle, middle),
        ] {
            board.set(
                Square::new(row, col),
                Some(if row == col {
                    Color::White
                } else {
                    Color::Black
                }),
            );
        }
        Ok(board)
    }

    /// The board of an n-by-n matrix: -1 empty, 0 black, 1 white.
    pub fn from_matrix<Row: AsRef<[i8]>>(matrix: &[Row]) -> Result<Self, BoardError> {
        let rows = matrix.len();
        if !(1..=Self::MAX_SIZE).contains(&rows) {
            return Err(BoardError::Rows(rows));
        }
        let mut cells = Vec::new();
        for (row, values) in (1..).zip(matrix.iter().map(Row::as_ref)) {
            if values.len() != rows {
                return Err(BoardError::NotSquare {
                    row,
                    length: values.len(),
                    rows,
                });
            }
            for &value in values {
                cells.push(match value {
                    -1 => None,
                    0 => Some(Color::Black),
                    1 => Some(Color::White),
                    _ => return Err(BoardError::Value { row, value }),
                });
            }
        }
        Ok(Self { size: rows, cells })
    }

    /// The board as a matrix: -1 empty, 0 black, 1 white.
    pub fn to_matrix(&self) -> Vec<Vec<i8>> {
        let number = |cell: &Option<Color>| cell.map_or(-1, |color| color as i8);
        self.cells
            .chunks(self.size)
            .map(|row| row.iter().map(number).collect())
            .collect()
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of disks of one colour.
    pub fn count(&self, color: Color) -> usize {
        self.cells
            .iter()
            .filter(|&&cell| cell == Some(color))
            .count()
    }

    pub(crate) fn empty(size: usize) -> Self {
        Self {
            size,
            cells: vec![None; size * size],
        }
    }

    pub(crate) fn at(&self, square: Square) -> Option<Color> {
        self.cells[square.row() * self.size + square.col()]
    }

    pub(crate) fn set(&mut self, square: Square, disk: Option<Color>) {
        self.cells[square.row() * self.size + square.col()] = disk;
    }

    /// Every square, row by row from the upper left.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |col| Square::new(row, col)))
    }

    /// The square at a row and column counted from 1, if it is on the board.
    pub(crate) fn square_at(&self, row: usize, col: usize) -> Option<Square> {
        let on_board = 1..=self.size;
        (on_board.contains(&row) && on_board.contains(&col)).then(|| Square::new(row - 1, col - 1))
    }

    /// The opposing disks in an unbroken line from `from` that one of `color`'s closes.
    #[inline]
    pub(crate) fn closed_line(
        &self,
        from: Square,
        color: Color,
        direction: (isize, isize),
    ) -> usize {
        let mut length = 0;
        loop {
            let square = from.stepped(direction, length + 1);
            if square.row() >= self.size || square.col() >= self.size {
                return 0;
            }
            match self.at(square) {
                None => return 0,
                Some(disk) if disk == color => return length,
                Some(_) => length += 1,
            }
        }
    }

    /// The disks that `color` would reverse from `square`; none if the square is taken.
    pub(crate) fn reversed_by(&self, square: Square, color: Color) -> Vec<Square> {
        if self.at(square).is_some() {
            return Vec::new();
        }
        let line = |direction| {
            (1..=self.closed_line(square, color, direction))
                .map(move |steps| square.stepped(direction, steps))
        };
        DIRECTIONS.into_iter().flat_map(line).collect()
    }

    pub(crate) fn is_legal(&self, square: Square, color: Color) -> bool {
        self.at(square).is_none()
            && DIRECTIONS
                .into_iter()
                .any(|direction| self.closed_line(square, color, direction) > 0)
    }

    pub(crate) fn legal_squares(&self, color: Color) -> impl Iterator<Item = Square> {
        self.squares()
            .filter(move |&square| self.is_legal(square, color))
    }

    /// Places a disk if that is legal, and gives the number reversed.
    pub(crate) fn place(&mut self, square: Square, color: Color) -> usize {
        let reversed = self.reversed_by(square, color);
        if !reversed.is_empty() {
            self.set(square, Some(color));
        }
        reversed
            .iter()
            .for_each(|&disk| self.set(disk, Some(color)));
        reversed.len()
    }

    /// The first of the squares that reverse most, and how many it reverses.
    pub(crate) fn greediest(&self, color: Color) -> Option<(Square, usize)> {
        let counted = self
            .legal_squares(color)
            .map(|square| (square, self.reversed_by(square, color).len()));
        counted.min_by_key(|&(_, reversed)| std::cmp::Reverse(reversed))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  ")?;
        for letter in ('a'..='z').take(self.size) {
            write!(f, " {letter}")?;
        }
        for (number, row) in (1..).zip(self.cells.chunks(self.size)) {
            write!(f, "\n{number:>2}")?;
            for cell in row {
                write!(
                    f,
                    " {}",
                    cell.map_or('.', |color| ['X', 'O'][color as usize])
                )?;
            }
        }
        Ok(())
    }
}

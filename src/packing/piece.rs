//! The seven tetrominoes.

use std::fmt;

use super::{Cell, Shape};

/// One of the seven tetrominoes, named by the letter that it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    /// Four in a row.
    I,
    /// Three in a row, with one below the right end.
    J,
    /// Three in a row, with one below the left end.
    L,
    /// The square.
    O,
    /// Two pairs, the upper one further right.
    S,
    /// Three in a row, with one below the middle.
    T,
    /// Two pairs, the upper one further left.
    Z,
}

impl Piece {
    /// Every piece, in the order `IJLOSTZ`.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::J,
        Self::L,
        Self::O,
        Self::S,
        Self::T,
        Self::Z,
    ];

    /// The piece with this letter, in either case.
    ///
    /// ```
    /// use plyground::packing::Piece;
    ///
    /// assert_eq!(Piece::from_letter('t'), Some(Piece::T));
    /// assert_eq!(Piece::from_letter('X'), None);
    /// ```
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        b"IJLOSTZ"[self as usize].into()
    }

    /// Its smallest matrix, not yet turned: the course's `get_shape`.
    ///
    /// ```
    /// use plyground::packing::Piece;
    ///
    /// assert_eq!(Piece::J.shape().to_string(), "JJJ\n..J");
    /// ```
    pub fn shape(self) -> Shape {
        let rows: &[&[u8]] = match self {
            Self::I => &[b"xxxx"],
            Self::J => &[b"xxx", b"..x"],
            Self::L => &[b"xxx", b"x.."],
            Self::O => &[b"xx", b"xx"],
            Self::S => &[b".xx", b"xx."],
            Self::T => &[b"xxx", b".x."],
            Self::Z => &[b"xx.", b".xx"],
        };
        Shape::from_fn(rows.len(), rows[0].len(), |row, col| match rows[row][col] {
            b'x' => Cell::Piece(self),
            _ => Cell::Empty,
        })
    }

    /// Its standard colour, as red, green and blue.
    pub(crate) fn rgb(self) -> [u8; 3] {
        match self {
            Self::I => [0x2b, 0xc8, 0xe0],
            Self::J => [0x3d, 0x6b, 0xe8],
            Self::L => [0xf2, 0x8c, 0x28],
            Self::O => [0xf2, 0xd0, 0x30],
            Self::S => [0x4c, 0xc2, 0x55],
            Self::T => [0xa6, 0x54, 0xdb],
            Self::Z => [0xe5, 0x45, 0x4b],
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

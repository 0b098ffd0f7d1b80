//! The size of a board.

use std::{fmt, str::FromStr};

use crate::text::quoted;

/// A number of rows and of columns. Each topic sets its own limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

/// A size that cannot be read, or that a topic does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not a size at all.
    #[error("{0} is not a size: write ROWSxCOLS, such as 6x7, or one number for a square")]
    Unreadable(String),
    /// The size is outside a topic's limits.
    #[error("size {size} is not allowed: {allowed}")]
    NotAllowed {
        /// What was asked for.
        size: Size,
        /// The limits, as a clause.
        allowed: &'static str,
    },
}

impl Size {
    /// A size of `rows` by `cols`.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// A size of `side` by `side`.
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.cols))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Ok(Self::new(rows, cols)),
            _ => Err(SizeError::Unreadable(quoted(text))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rectangles_and_squares() {
        assert_eq!("6x7".parse(), Ok(Size::new(6, 7)));
        assert_eq!(" 6 × 7".parse(), Ok(Size::new(6, 7)));
        assert_eq!("8".parse(), Ok(Size::square(8)));
        for wrong in ["", "x", "6x", "-1", "6x7x8", "1.5"] {
            assert!(wrong.parse::<Size>().is_err(), "{wrong}");
        }
    }
}

//! A MATLAB matrix, as it travels to and from Octave and as a student would type it.

use std::fmt::{self, Write};

use crate::{
    packing::{self, Cell, Piece},
    reversi,
    text::printable,
};

/// The most elements that are written out in full.
const MAX_SHOWN: usize = 200;

/// What a matrix holds. The order is that of the driver's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Real numbers of any type.
    Number,
    /// True and false.
    Logical,
    /// Characters.
    Text,
    /// Anything else. The elements are then the characters of a description: `a 1x1 cell`.
    Other,
}

/// A matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// What it holds.
    pub class: Class,
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub cols: usize,
    /// Its elements, row by row.
    pub cells: Vec<f64>,
}

impl Value {
    /// A matrix of `cols` columns.
    pub fn new(class: Class, cols: usize, cells: impl IntoIterator<Item = f64>) -> Self {
        let cells: Vec<f64> = cells.into_iter().collect();
        Self {
            class,
            rows: cells.len() / cols.max(1),
            cols,
            cells,
        }
    }

    /// One number.
    pub fn number(number: f64) -> Self {
        Self::new(Class::Number, 1, [number])
    }

    /// A row of characters.
    pub fn text(text: &str) -> Self {
        Self::new(Class::Text, text.len(), text.bytes().map(f64::from))
    }

    /// The number that it is, if it is one.
    pub fn scalar(&self) -> Option<f64> {
        match (self.class, &self.cells[..]) {
            (Class::Number | Class::Logical, &[number]) => Some(number),
            _ => None,
        }
    }

    /// The whole number from 0 that it is, if it is one.
    pub fn whole(&self) -> Option<usize> {
        let number = self.scalar()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
    }

    /// Its elements read as text.
    pub fn to_text(&self) -> String {
        text_of(&self.cells)
    }

    /// Whether a caller could use it in place of `other`. Any two empty matrices are alike.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |value: &Self| (value.class == Class::Text, value.class == Class::Other);
        self.cells == other.cells
            && (self.cells.is_empty() || (self.cols == other.cols && kind(self) == kind(other)))
    }

    /// The packing board that it is, in which any unknown character is a blocked cell.
    pub fn to_board(&self) -> packing::Board {
        packing::Board::from_fn(self.rows, self.cols, |row, col| {
            match char::from(self.cells[row * self.cols + col] as u8) {
                ' ' => Cell::Empty,
                letter => Piece::from_letter(letter).map_or(Cell::Blocked, Cell::Piece),
            }
        })
    }

    /// Appends it to a line for the driver.
    pub(super) fn encode(&self, line: &mut String) {
        let _ = write!(line, " {} {} {}", self.class as u8, self.rows, self.cols);
        for cell in &self.cells {
            let _ = write!(line, " {cell:e}");
        }
    }

    /// The matrices of a line from the driver.
    pub(super) fn decode(line: &str) -> Option<Vec<Self>> {
        // Octave's NA is a NaN with a name of its own.
        let number = |word: &str| word.parse().unwrap_or(f64::NAN);
        let mut numbers = line.split_ascii_whitespace().map(number);
        let mut values = Vec::new();
        while let Some(kind) = numbers.next() {
            let classes = [Class::Number, Class::Logical, Class::Text, Class::Other];
            let (rows, cols) = (numbers.next()? as usize, numbers.next()? as usize);
            let length = rows.checked_mul(cols)?;
            let cells: Vec<f64> = numbers.by_ref().take(length).collect();
            values.push(Self {
                class: *classes
                    .get(kind as usize)
                    .filter(|_| cells.len() == length)?,
                rows,
                cols,
                cells,
            });
        }
        Some(values)
    }
}

fn text_of(cells: &[f64]) -> String {
    let bytes: Vec<u8> = cells.iter().map(|&cell| cell as u8).collect();
    String::from_utf8_lossy(&bytes).into()
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::number(number as f64)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::new(Class::Logical, 1, [u8::from(truth).into()])
    }
}

impl From<&reversi::Board> for Value {
    fn from(board: &reversi::Board) -> Self {
        let cells = board.to_matrix().into_iter().flatten().map(f64::from);
        Self::new(Class::Number, board.size(), cells)
    }
}

impl From<&packing::Board> for Value {
    fn from(board: &packing::Board) -> Self {
        let letters = board.lines(' ').concat();
        Self::new(Class::Text, board.cols(), letters.bytes().map(f64::from))
    }
}

/// As MATLAB code, on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = |&cell: &f64| match self.class {
            Class::Logical => (cell != 0.0).to_string(),
            _ if cell.is_infinite() => if cell < 0.0 { "-Inf" } else { "Inf" }.into(),
            _ if cell != 0.0 && !(1e-4..1e15).contains(&cell.abs()) => format!("{cell:e}"),
            _ => cell.to_string(),
        };
        let row = |cells: &[f64]| match self.class {
            Class::Text => format!("'{}'", printable(&text_of(cells)).replace('\'', "''")),
            _ => cells.iter().map(element).collect::<Vec<_>>().join(" "),
        };
        match self.class {
            Class::Other => f.write_str(&printable(&self.to_text())),
            _ if self.cells.is_empty() => f.write_str("[]"),
            _ if self.cells.len() > MAX_SHOWN => write!(f, "a {}x{} matrix", self.rows, self.cols),
            Class::Text if self.rows == 1 => f.write_str(&row(&self.cells)),
            _ if self.cells.len() == 1 => f.write_str(&row(&self.cells)),
            _ => {
                let rows: Vec<_> = self.cells.chunks(self.cols).map(row).collect();
                write!(f, "[{}]", rows.join("; "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matrices_are_written_as_matlab_code_and_survive_the_wire() {
        let values = [
            Value::new(Class::Number, 2, [-1.0, 0.5, 1e-9, f64::INFINITY]),
            Value::from(&"T.\n.T".parse::<packing::Board>().unwrap()),
            Value::text("it's\x1b"),
            true.into(),
            Value::new(Class::Number, 0, []),
        ];
        let code = [
            "[-1 0.5; 1e-9 Inf]",
            "['T '; ' T']",
            "'it''s?'",
            "true",
            "[]",
        ];
        assert_eq!(values.each_ref().map(Value::to_string), code);
        let mut line = String::new();
        values.iter().for_each(|value| value.encode(&mut line));
        assert_eq!(Value::decode(&line).unwrap(), values);
        assert_eq!(Value::decode("0 2 2 1"), None);
    }
}

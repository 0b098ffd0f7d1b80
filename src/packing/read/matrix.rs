//! Boards written as matrices: of strings, of characters or of numbers.

use super::{Row, Rows, cell, cells, not_a_cell, too_large};
use crate::packing::board::MAX_SIDE;
use crate::packing::{Cell, Error};
use crate::text::matrix::{Entry, Matrix};

/// The rows of a matrix. In a board that is known to have `one_column`, each string is a row.
pub fn rows(matrix: &Matrix, one_column: bool) -> Result<Rows, Error> {
    // `['I', '.']` is one row, but `['I.', 'I.']` is two.
    let is_one_cell = |entry: &Entry| !entry.is_string || entry.text.chars().count() <= 1;
    let is_our_json = matrix.is_field && matrix.is_flat_list;
    let entries_are_rows = !matrix.marks_rows
        && (one_column || is_our_json || !matrix.rows.iter().flatten().all(is_one_cell));
    let written = (matrix.rows.iter())
        .flat_map(|row| row.chunks(if entries_are_rows { 1 } else { row.len() }));
    let mut rows = Vec::new();
    for entries in written {
        let (line, mut row) = (entries[0].line, Vec::new());
        for entry in entries {
            match entry.text {
                _ if !entry.is_string => row.push(numbered_cell(entry)?),
                "" => row.push(Cell::Empty),
                text => row.extend(cells(text, entry.line)?),
            }
            if row.len().max(rows.len()) > MAX_SIDE {
                return Err(too_large(line));
            }
        }
        rows.push(Row { line, cells: row });
    }
    Ok(Rows { rows, loose: false })
}

/// A cell with no quotes: 0 or 1, a truth value, the character code that MATLAB's `double` gives, or
/// the character itself.
fn numbered_cell(entry: &Entry) -> Result<Cell, Error> {
    let &Entry { text, line, .. } = entry;
    // `0000` or `0001` is a row with no separators, and must not pass for one number.
    let is_padded = text.len() > 1 && text.starts_with('0') && !text.contains(['.', ',', 'e', 'E']);
    let found = match entry.number().filter(|_| !is_padded) {
        Some(0.0) => Some(Cell::Empty),
        Some(1.0) => Some(Cell::Blocked),
        Some(code) if code == f64::from(code as u8) => cell((code as u8).into(), line).ok(),
        _ if text.eq_ignore_ascii_case("false") => Some(Cell::Empty),
        _ if text.eq_ignore_ascii_case("true") => Some(Cell::Blocked),
        _ => text.parse().ok().and_then(|letter| cell(letter, line).ok()),
    };
    found.ok_or_else(|| not_a_cell(line, text))
}

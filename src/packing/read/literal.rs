//! Boards written in brackets: MATLAB and Python literals, and our own JSON.

use super::{Row, Rows, cells, fault, not_a_cell, numbered_cell, too_large};
use crate::packing::board::MAX_SIDE;
use crate::packing::{Cell, Error};

const MAX_NESTING: usize = 8;

/// Collects strings and numbers, and the breaks between them.
#[derive(Default)]
struct Matrix {
    /// A row for each stretch between two breaks, with the length of each of its items.
    groups: Vec<(Row, Vec<u16>)>,
    open: bool,
    /// Whether a semicolon stands between two items, so that it is the breaks that make the rows.
    semicolons: bool,
    semicolon_seen: bool,
    cells: usize,
}

impl Matrix {
    fn push(&mut self, cells: Vec<Cell>, line: usize) -> Result<(), Error> {
        self.semicolons |= self.semicolon_seen;
        self.cells += cells.len().max(1);
        if !std::mem::replace(&mut self.open, true) {
            self.groups.push((
                Row {
                    line,
                    cells: Vec::new(),
                },
                Vec::new(),
            ));
        }
        if self.cells > MAX_SIDE * MAX_SIDE || self.groups.len() > MAX_SIDE {
            return Err(too_large(line));
        }
        if let Some((row, lengths)) = self.groups.last_mut() {
            lengths.push(cells.len() as u16);
            row.cells.extend(cells);
        }
        Ok(())
    }

    /// `['I', '.']` is one row, but `['I.', 'I.']` is two.
    fn into_rows(self, one_column: bool) -> Vec<Row> {
        let single = self
            .groups
            .iter()
            .flat_map(|(_, lengths)| lengths)
            .all(|&length| length == 1);
        if self.semicolons || single && !one_column {
            return self.groups.into_iter().map(|(row, _)| row).collect();
        }
        let mut rows = Vec::new();
        for (Row { line, cells }, lengths) in self.groups {
            let mut cells = cells.into_iter();
            let row = |length: u16| Row {
                line,
                cells: cells.by_ref().take(length.into()).collect(),
            };
            rows.extend(lengths.into_iter().take(MAX_SIDE + 1).map(row));
        }
        rows
    }
}

/// The rows of a literal whose first line has this number.
pub fn rows(text: &str, mut line: usize, one_column: bool) -> Result<Rows, Error> {
    let field = text.split_once("\"board\"");
    let mut rest = match field {
        Some((before, after)) => {
            line += before.matches('\n').count();
            after
                .split_inclusive("]")
                .next()
                .filter(|list| list.matches('[').count() == 1)
                .unwrap_or(after)
        }
        None => text,
    };
    let (mut matrix, mut depth) = (Matrix::default(), 0);
    while let Some(first) = rest.chars().next() {
        let line_end = |text: &str| text.find('\n').unwrap_or(text.len());
        let mut length = first.len_utf8();
        match first {
            '[' | '{' if depth == MAX_NESTING => {
                return Err(fault(
                    line,
                    format!("brackets nest more than {MAX_NESTING} deep"),
                ));
            }
            '[' | '{' => depth += 1,
            ']' | '}' if depth == 0 && field.is_some() => break,
            ']' | '}' => {
                depth = depth
                    .checked_sub(1)
                    .ok_or_else(|| fault(line, "this bracket closes nothing"))?;
                matrix.open = false;
            }
            ';' => (matrix.open, matrix.semicolon_seen) = (false, !matrix.groups.is_empty()),
            '\n' => {
                line += 1;
                // Python's inner lists may be wrapped; MATLAB's rows end with the line.
                matrix.open &= depth > 1;
            }
            '%' | '#' => length = line_end(rest),
            '.' if rest.starts_with("...") => {
                length = rest.len().min(line_end(rest) + 1);
                line += 1;
            }
            '\'' | '"' if depth == 0 => {
                return Err(fault(
                    line,
                    "a quote outside the brackets is not understood",
                ));
            }
            '\'' | '"' => {
                let end = rest[1..]
                    .find([first, '\n'])
                    .filter(|&end| rest[1 + end..].starts_with(first));
                let end = end.ok_or_else(|| fault(line, "a quote is not closed"))?;
                matrix.push(
                    cells(if end == 0 { " " } else { &rest[1..=end] }, line)?,
                    line,
                )?;
                length = end + 2;
            }
            _ if first.is_whitespace() || ",:=()".contains(first) => {}
            _ => {
                length = rest
                    .find(|c: char| c.is_whitespace() || ",;:=()[]{}'\"".contains(c))
                    .unwrap_or(rest.len());
                let (word, after) = rest.split_at(length);
                if depth > 0 {
                    matrix.push(vec![numbered_cell(word, line)?], line)?;
                } else if !after.trim_start_matches(' ').starts_with(['=', '(']) {
                    return Err(not_a_cell(line, word));
                }
            }
        }
        rest = &rest[length..];
    }
    if depth > 0 {
        return Err(fault(line, "a bracket is not closed"));
    }
    let strings_are_rows = one_column || field.is_some_and(|(_, after)| !after.contains("[["));
    Ok(Rows {
        rows: matrix.into_rows(strings_are_rows),
        loose: false,
    })
}

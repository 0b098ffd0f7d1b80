//! Boards written a row a line: plain, quoted, or with something between the cells.

use super::{Row, Rows, cell, cells, not_a_cell, too_large};
use crate::packing::board::MAX_SIDE;
use crate::packing::{Cell, Error};

type Cells = Result<Vec<Cell>, Error>;

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
pub const DOTS: [char; 3] = ['.', '_', '·'];

/// The rows of a text whose first line has this number. A blank line gives a row with no cells.
pub fn rows(text: &str, first_line: usize) -> Result<Rows, Error> {
    let lines: Vec<&str> = text.lines().take(3 * MAX_SIDE).collect();
    if lines.len() == 3 * MAX_SIDE {
        return Err(too_large(first_line + MAX_SIDE));
    }
    let written = || {
        lines
            .iter()
            .map(|line| line.trim())
            .filter(|line| !line.is_empty())
    };
    let dotted = text.contains(DOTS);
    let each = |read: &dyn Fn(&str, usize) -> Cells, loose| {
        let row = |(line, text): (usize, &&str)| {
            Ok(Row {
                line,
                cells: read(text, line)?,
            })
        };
        Ok(Rows {
            rows: (first_line..)
                .zip(&lines)
                .map(row)
                .collect::<Result<_, Error>>()?,
            loose,
        })
    };
    if written().next().is_some() && written().all(|line| enclosed(line).is_some()) {
        each(
            &|text, line| cells(enclosed(text).unwrap_or(""), line),
            false,
        )
    } else if let Some(separator) = separator(&lines, dotted) {
        let mut table = each(&|text, line| fields(text, separator, dotted, line), false)?;
        // In a table with every field written out, an empty row would have its separators too.
        let mut widths = table
            .rows
            .iter()
            .map(|row| row.cells.len())
            .filter(|&width| width > 0);
        let first = widths.next();
        table.loose = !dotted && widths.any(|width| Some(width) != first);
        Ok(table)
    } else if dotted {
        let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let indent = lines
            .iter()
            .filter(|line| !line.trim().is_empty())
            .map(indent)
            .min()
            .unwrap_or(0);
        let spaced = written().all(|line| {
            line.split_whitespace()
                .all(|word| word.chars().count() == 1)
        });
        let read = |text: &str, line| match spaced {
            true => cells(&text.replace([' ', '\t'], ""), line),
            false => cells(text.get(indent..).unwrap_or("").trim_end(), line),
        };
        each(&read, false)
    } else {
        // A line of spaces is surely a row only if it is as long as any.
        let widest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        let blank = |text: &str| text.trim().is_empty() && text.len() < widest;
        each(
            &|text, line| cells(if blank(text) { "" } else { text }, line),
            true,
        )
    }
}

/// What stands between a pair of quotes or bars that span a line, as in MATLAB's display.
fn enclosed(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches([',', ';']);
    ['\'', '"', '|'].into_iter().find_map(|mark| {
        line.strip_prefix(mark)?
            .strip_suffix(mark)
            .filter(|inside| !inside.contains(mark))
    })
}

/// The mark between cells. Among dots, one at the end of a line is only litter.
fn separator(lines: &[&str], dotted: bool) -> Option<char> {
    let has = |line: &str, mark| {
        if dotted {
            line.trim().contains(mark)
        } else {
            line.contains(mark)
        }
    };
    SEPARATORS
        .into_iter()
        .find(|&mark| lines.iter().any(|line| has(line, mark)))
}

fn fields(text: &str, separator: char, dotted: bool, line: usize) -> Cells {
    // Where empty cells are dots, an empty field at either end is no cell.
    let text = text.trim_matches(|c: char| dotted && (c == separator || c.is_whitespace()));
    if text.trim_matches(' ').is_empty() {
        return Ok(Vec::new());
    }
    let field = |(index, field): (usize, &str)| {
        let mut letters = field.trim().trim_matches(['\'', '"']).chars();
        match (letters.next(), letters.next()) {
            _ if index > MAX_SIDE => Err(too_large(line)),
            // A sheet may have 1 in its blocked cells, and nothing in the others.
            (Some('1'), None) => Ok(Cell::Blocked),
            (letter, None) => cell(letter.unwrap_or(' '), line),
            _ => Err(not_a_cell(line, field)),
        }
    };
    text.split(separator).enumerate().map(field).collect()
}

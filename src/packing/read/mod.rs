//! Reading boards and shapes as people, MATLAB, Python and spreadsheets write them.

mod lines;
mod literal;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::str::FromStr;

use super::board::MAX_SIDE;
use super::{Board, Cell, Error, Piece, Shape};
use crate::size::Size;
use crate::text::{self, FileError, quoted};

/// One row as it was written.
struct Row {
    line: usize,
    cells: Vec<Cell>,
}

/// The rows of a text.
struct Rows {
    rows: Vec<Row>,
    /// Whether empty cells are plain spaces, which may have been lost from the ends of lines.
    loose: bool,
}

/// Reads the board in a file. A size settles what lost spaces and blank lines have left open.
pub fn read_board(path: &Path, size: Option<Size>) -> Result<Board, FileError> {
    read(path, |text| parse_board(text, size))
}

/// Reads the shape in a file.
pub fn read_shape(path: &Path) -> Result<Shape, FileError> {
    read(path, str::parse)
}

fn read<T>(path: &Path, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T, FileError> {
    parse(&text::read_text(path, text::MAX_FILE_BYTES)?).map_err(|error| match error {
        Error::Line { line, cause } => FileError::at(path, line, cause),
        error => FileError::new(path, error),
    })
}

/// Reads a row a line, with `.` or a space for an empty cell and `#` for a blocked one, or a MATLAB
/// or Python literal. A blank line among rows written with spaces is refused, as it may be a row.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_board(text, None)
    }
}

/// Reads the same forms as a [`Board`]. Blank lines are passed over.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rows = split(text, None)?;
        rows.rows.retain(|row| !row.cells.is_empty());
        Self::from_matrix(assemble(rows, None)?)
    }
}

fn parse_board(text: &str, size: Option<Size>) -> Result<Board, Error> {
    if let Some(size) = size {
        Board::new(size.rows, size.cols)?;
    }
    let mut rows = split(text, size)?;
    settle_blank_lines(&mut rows, size)?;
    assemble(rows, size)
}

fn split(text: &str, size: Option<Size>) -> Result<Rows, Error> {
    let (titles, body) = skip_titles(text.trim_start_matches('\u{feff}'));
    if body.contains(['[', '{']) {
        let one_column = size.is_some_and(|size| size.cols == 1);
        literal::rows(body, titles + 1, one_column)
    } else {
        lines::rows(body, titles + 1)
    }
}

/// How many lines at the top are titles, and the text after them.
fn skip_titles(text: &str) -> (usize, &str) {
    let (mut skipped, mut offset, mut after_name) = ((0, text), 0, false);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        offset += line.len();
        // MATLAB puts an empty line after `board =`.
        if is_title(line) || after_name && line.trim_end_matches(['\r', '\n']).is_empty() {
            skipped = (index + 1, &text[offset..]);
        } else if line.contains(|c: char| !c.is_whitespace() && !",;".contains(c)) {
            break;
        }
        after_name = line.trim_end().ends_with('=');
    }
    skipped
}

/// Words, as opposed to a row with a slip in it.
fn is_title(line: &str) -> bool {
    let line = line.trim();
    let mut foreign = line
        .chars()
        .filter(|&c| c.is_alphabetic() && Piece::from_letter(c).is_none());
    let words = foreign
        .next()
        .is_some_and(|first| foreign.any(|other| other != first));
    let before_bracket = line
        .split_once(['[', '{'])
        .map(|(before, _)| before.trim_end());
    let opens_literal =
        before_bracket.is_some_and(|before| before.is_empty() || before.ends_with(['=', '(']));
    let dots_needed = if line.contains(char::is_lowercase) {
        2
    } else {
        1
    };
    let like_a_row = !line.contains(' ') && line.matches('.').count() >= dots_needed;
    line.starts_with('%') || line.ends_with('=') || words && !opens_literal && !like_a_row
}

/// Drops the blank lines that are not rows.
fn settle_blank_lines(Rows { rows, loose }: &mut Rows, size: Option<Size>) -> Result<(), Error> {
    let written = rows.iter().filter(|row| !row.cells.is_empty()).count();
    match size {
        Some(size) if written < size.rows && (*loose || rows.len() >= size.rows) => {
            while rows.len() > size.rows && rows.pop_if(|row| row.cells.is_empty()).is_some() {}
            rows.resize_with(rows.len().max(size.rows), || Row {
                line: 0,
                cells: Vec::new(),
            });
        }
        None if *loose && written > 0 && written < rows.len() => {
            let line = rows
                .iter()
                .find(|row| row.cells.is_empty())
                .map_or(0, |row| row.line);
            let cause = "a blank line may or may not be an empty row: give --size ROWSxCOLS, or write . for empty cells";
            return Err(fault(line, cause));
        }
        _ => rows.retain(|row| !row.cells.is_empty()),
    }
    Ok(())
}

fn assemble(Rows { rows, loose }: Rows, size: Option<Size>) -> Result<Board, Error> {
    let widest = rows
        .iter()
        .map(|row| row.cells.len())
        .max()
        .ok_or(Error::NoCells)?;
    let mut written = rows.iter().filter(|row| !loose && !row.cells.is_empty());
    if let Some(first) = written.next()
        && let Some(odd) = written.find(|row| row.cells.len() != first.cells.len())
    {
        let (found, expected) = (text::count(odd.cells.len(), "cell"), first.cells.len());
        return Err(fault(
            odd.line,
            format!("this row has {found}, but the first has {expected}"),
        ));
    }
    let spare =
        |row: &Row, cols: usize| row.cells.iter().skip(cols).all(|&cell| cell == Cell::Empty);
    let cols = match size {
        Some(size) if loose && rows.iter().all(|row| spare(row, size.cols)) => size.cols,
        _ => widest,
    };
    if let Some(size) = size.filter(|&size| size != Size::new(rows.len(), cols)) {
        return Err(Error::OtherSize {
            found: (rows.len(), cols),
            stated: (size.rows, size.cols),
        });
    }
    let mut board = Board::new(rows.len(), cols)?;
    for (row, col) in board.positions() {
        board.set(
            row,
            col,
            rows[row].cells.get(col).copied().unwrap_or(Cell::Empty),
        );
    }
    Ok(board)
}

fn fault(line: usize, cause: impl Into<String>) -> Error {
    Error::Line {
        line,
        cause: cause.into(),
    }
}

fn too_large(line: usize) -> Error {
    fault(
        line,
        format!("the board goes past the limit of {MAX_SIDE}x{MAX_SIDE}"),
    )
}

fn not_a_cell(line: usize, text: &str) -> Error {
    let allowed = "use . or a space for empty, # for blocked, or one of IJLOSTZ";
    fault(line, format!("{} is not a cell: {allowed}", quoted(text)))
}

fn cell(letter: char, line: usize) -> Result<Cell, Error> {
    match letter {
        ' ' | '.' | '_' | '·' => Ok(Cell::Empty),
        '#' => Ok(Cell::Blocked),
        _ => Piece::from_letter(letter)
            .map(Cell::Piece)
            .ok_or_else(|| not_a_cell(line, &letter.to_string())),
    }
}

/// The cells of a text with a character for each.
fn cells(text: &str, line: usize) -> Result<Vec<Cell>, Error> {
    let cells: Vec<_> = text
        .chars()
        .take(2 * MAX_SIDE)
        .map(|letter| cell(letter, line))
        .collect::<Result<_, _>>()?;
    if cells.len() == 2 * MAX_SIDE {
        Err(too_large(line))
    } else {
        Ok(cells)
    }
}

/// A cell written as a number: 0 or 1, or the character code that MATLAB's `double` gives.
fn numbered_cell(word: &str, line: usize) -> Result<Cell, Error> {
    match word.parse::<f64>() {
        Ok(0.0) => Ok(Cell::Empty),
        Ok(1.0) => Ok(Cell::Blocked),
        Ok(code) if code == f64::from(code as u8) => {
            cell((code as u8).into(), line).map_err(|_| not_a_cell(line, word))
        }
        _ => Err(not_a_cell(line, word)),
    }
}

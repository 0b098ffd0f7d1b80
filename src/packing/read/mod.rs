//! Reading boards and shapes as people, MATLAB, Python and spreadsheets write them.

mod lines;
mod matrix;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::str::FromStr;

use super::board::MAX_SIDE;
use super::{Board, Cell, Error, Piece, Shape};
use crate::size::Size;
use crate::text::matrix::{Body, is_small_number, number};
use crate::text::{self, FileError, Note, Noted, PASTE, UNDECODED, quoted};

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
pub fn read_board(path: &Path, size: Option<Size>) -> Result<Noted<Board>, FileError> {
    let text = text::read_text(path, text::MAX_FILE_BYTES)?;
    parse_board(&text, size).map_err(|error| in_file(path, error))
}

/// Reads a pasted board exactly as [`read_board`] reads a file.
pub fn pasted(text: &str, size: Option<Size>) -> Result<Noted<Board>, FileError> {
    parse_board(&text::pasted_text(text)?, size).map_err(|error| in_file(Path::new(PASTE), error))
}

/// Reads the shape in a file.
pub fn read_shape(path: &Path) -> Result<Noted<Shape>, FileError> {
    let text = text::read_text(path, text::MAX_FILE_BYTES)?;
    parse_shape(&text).map_err(|error| in_file(path, error))
}

fn in_file(path: &Path, error: Error) -> FileError {
    match error {
        Error::Line { line, cause } => FileError::at(path, line, cause),
        error => FileError::new(path, error),
    }
}

/// Reads a row a line, with `.` or a space for an empty cell and `#` for a blocked one, or a MATLAB
/// or Python literal. A blank line among rows written with spaces is refused, as it may be a row.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_board(text, None).map(|board| board.value)
    }
}

/// Reads the same forms as a [`Board`]. Blank lines are passed over.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_shape(text).map(|shape| shape.value)
    }
}

fn parse_shape(text: &str) -> Result<Noted<Shape>, Error> {
    let Noted {
        value: mut rows,
        notes,
    } = split(text, None)?;
    rows.rows.retain(|row| !row.cells.is_empty());
    let value = Shape::from_matrix(assemble(rows, None)?)?;
    Ok(Noted { value, notes })
}

fn parse_board(text: &str, size: Option<Size>) -> Result<Noted<Board>, Error> {
    if let Some(size) = size {
        Board::new(size.rows, size.cols)?;
    }
    let Noted {
        value: mut rows,
        notes,
    } = split(text, size)?;
    settle_blank_lines(&mut rows, size)?;
    let value = assemble(rows, size)?;
    Ok(Noted { value, notes })
}

fn split(text: &str, size: Option<Size>) -> Result<Noted<Rows>, Error> {
    let undecoded = Note::undecoded(text);
    // In Windows-1252 both a no-break space and a middle dot are empty cells.
    let text = text.trim_start_matches('\u{feff}').replace(UNDECODED, " ");
    let body = Body::of(&text, is_meant_as_cells);
    let (value, mut notes) = if body.is_literal() || is_in_numbers(body.text) {
        let read = body.matrix(MAX_SIDE);
        let Noted { value, notes } = read.map_err(|error| fault(error.line, error.cause))?;
        let one_column = size.is_some_and(|size| size.cols == 1);
        (matrix::rows(&value, one_column)?, notes)
    } else {
        let mut rows = lines::rows(without_ending(&body), body.first_line)?;
        if !body.notes.is_empty() {
            settle_gap_under_title(&mut rows, body.text, size)?;
        }
        (rows, body.notes)
    };
    notes.extend(undecoded);
    Ok(Noted { value, notes })
}

/// Whether a part of a line is cells, perhaps with a slip among them, rather than a word.
fn is_meant_as_cells(part: &str) -> bool {
    let is_foreign = |&c: &char| c.is_alphabetic() && Piece::from_letter(c).is_none();
    let mut foreign = part.chars().filter(is_foreign);
    let is_lower_case = part.contains(char::is_lowercase);
    match foreign.next() {
        _ if is_small_number(part) || is_code(part) => true,
        _ if part.matches(lines::DOTS).count() > usize::from(is_lower_case) => true,
        // A title may have only the letters of pieces, as `List` has.
        None if is_capitalised(part) => false,
        None => part.contains(|c| cell(c, 0).is_ok()),
        // R calls its columns V1, V2 and so on.
        Some(_) if part.ends_with(|c: char| c.is_ascii_digit()) => false,
        Some(slip) => part.len() > 1 && !is_lower_case && foreign.all(|other| other == slip),
    }
}

fn is_capitalised(word: &str) -> bool {
    let rest = word.strip_prefix(char::is_uppercase);
    rest.is_some_and(|rest| rest.len() > 1 && rest.chars().all(char::is_lowercase))
}

/// The character code of a cell.
fn is_code(part: &str) -> bool {
    number(part).is_some_and(|code| cell((code as u8).into(), 0).is_ok())
}

/// Whether the empty cells of a table are numbers, rather than dots or nothing at all.
fn is_in_numbers(text: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == '"' || lines::SEPARATORS.contains(&c);
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    let is_number = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || ["true", "false"]
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it))
    };
    let has_only_ones =
        text.contains(lines::SEPARATORS) && !words().any(|it| is_number(it) && it != "1");
    let is_filled = |line: &str| {
        let mut fields = line.split(lines::SEPARATORS);
        line.contains(lines::SEPARATORS) && fields.all(|field| !field.trim().is_empty())
    };
    let has_zeros_for_dots = words().any(|word| word == "0")
        && !text.contains(lines::DOTS)
        && text.trim().lines().all(is_filled);
    // Elsewhere one digit among letters is a slip, and is refused as one.
    let numbers = words().filter(|word| is_number(word)).count();
    has_zeros_for_dots || !has_only_ones && 2 * numbers >= words().count().max(1)
}

/// The rows of a display, without the empty lines and the prompt that follow them. Its empty rows
/// have their spaces, unless an editor has trimmed those, and then nothing is taken off.
fn without_ending<'a>(body: &Body<'a>) -> &'a str {
    let mut text = body.text;
    if let Some((before, last)) = text.trim_end().rsplit_once('\n')
        && (last.ends_with('>') || last.starts_with("```"))
    {
        text = &text[..=before.len()];
    }
    let rows = text.trim_end_matches(['\r', '\n']);
    let mut widths = rows.lines().map(str::len);
    let first = widths.next();
    if body.is_display && widths.all(|width| Some(width) == first) {
        rows
    } else {
        text
    }
}

/// In a sheet whose empty cells are empty fields, an empty row under the title may be only a gap.
fn settle_gap_under_title(rows: &mut Rows, text: &str, size: Option<Size>) -> Result<(), Error> {
    let rows = &mut rows.rows;
    let is_written = |row: &Row| !row.cells.is_empty();
    let is_empty = |row: &Row| row.cells.iter().all(|&cell| cell == Cell::Empty);
    if text.contains(lines::DOTS) || !text.contains([',', ';', '\t']) {
        return Ok(());
    }
    while let Some(top) = rows
        .iter()
        .position(is_written)
        .filter(|&top| is_empty(&rows[top]))
    {
        match size {
            Some(size) if rows.iter().filter(|row| is_written(row)).count() > size.rows => {
                rows.remove(top);
            }
            Some(_) => break,
            None => {
                let cause = "an empty row under a title may or may not be part of the board: give --size ROWSxCOLS, or write . for empty cells";
                return Err(fault(rows[top].line, cause));
            }
        }
    }
    Ok(())
}

/// Drops the blank lines that are not rows.
fn settle_blank_lines(Rows { rows, loose }: &mut Rows, size: Option<Size>) -> Result<(), Error> {
    let written = rows.iter().filter(|row| !row.cells.is_empty()).count();
    match size {
        Some(size) if written < size.rows && (*loose || rows.len() >= size.rows) => {
            while rows.len() > size.rows && rows.pop_if(|row| row.cells.is_empty()).is_some() {}
            // What is still too much at the top is the gap under a title.
            while rows.len() > size.rows && rows[0].cells.is_empty() && rows[0].line > 1 {
                rows.remove(0);
            }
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

//! Positions in brackets that may run over many lines: matrices, and objects such as Kaggle's.

use super::board::Written;
use crate::{
    connect4::{Connect4, position::MAX_SIDE},
    game::{Game, Side},
    size::Size,
    text::{
        Line, LineError, Listing, MAX_LINE_BYTES,
        matrix::{Body, Entry, Matrix},
    },
};

/// The deepest that brackets nest in a position.
const MAX_DEPTH: usize = 8;

/// What the brackets hold.
pub enum Found {
    /// A board.
    Board(Written),
    /// A list of moves.
    Moves(String),
}

/// Reads the literal that begins on `first`, if one does.
pub fn read(
    first: &Line,
    listing: &mut Listing,
    start: &Connect4,
) -> Result<Option<Found>, LineError> {
    if !first.text.contains(['[', '{']) {
        return Ok(None);
    }
    let text = gather(first, listing)?;
    let object = serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default();
    if object.get("board").is_none()
        && let Some(moves) = object.get("moves")
    {
        let moves = moves.as_str().map_or(moves.to_string(), String::from);
        return Ok(Some(Found::Moves(moves)));
    }
    let body = Body {
        text: &text,
        first_line: first.number,
        is_display: false,
        notes: Vec::new(),
    };
    let read = body.matrix(MAX_SIDE * MAX_SIDE)?;
    read.notes.into_iter().for_each(|note| listing.note(note));
    if is_move_list(&read.value) {
        return Ok(Some(Found::Moves(text)));
    }
    let fault = |cause| LineError::new(first.number, cause);
    if let Some(length) = number_named("inarow", &text).filter(|&length| length != 4) {
        return Err(fault(format!(
            "this game is won by {length} in a line, not by four"
        )));
    }
    let stated = number_named("rows", &text).zip(number_named("columns", &text));
    let size = stated.map_or(start.size(), |(rows, cols)| Size::new(rows, cols));
    Connect4::start(size).map_err(|error| fault(error.to_string()))?;
    Ok(Some(Found::Board(Written {
        mover: number_named("mark", &text)
            .and_then(|mark| Side::BOTH.get(mark.checked_sub(1)?).copied()),
        ..board_of(&read.value, size).map_err(fault)?
    })))
}

/// The text up to the line that closes every bracket. If none does, no line is taken.
fn gather(first: &Line, listing: &mut Listing) -> Result<String, LineError> {
    let (mut text, mut taken, mut depth) = (String::new(), Vec::<Line>::new(), 0);
    let mut next = Some(first.clone());
    while let Some(line) = next {
        // The empty lines are put back in, so that faults name the right line.
        let gap = line.number - taken.last().unwrap_or(first).number;
        text += &("\n".repeat(gap.min(MAX_LINE_BYTES)) + &line.text);
        depth += line.text.matches(['[', '{']).count();
        depth = depth.saturating_sub(line.text.matches([']', '}']).count());
        if depth == 0 {
            return Ok(text);
        }
        taken.push(line);
        let may_go_on = depth <= MAX_DEPTH && text.len() < MAX_LINE_BYTES;
        next = may_go_on.then(|| listing.next_line_if(|_| true)).flatten();
    }
    (taken.into_iter().skip(1).rev()).for_each(|line| listing.give_back(line));
    Err(LineError::new(first.number, "a bracket is not closed"))
}

/// Whether a matrix is one list with a number that no cell has, or with column letters.
fn is_move_list(matrix: &Matrix) -> bool {
    let is_move = |entry: &Entry| match entry.number() {
        Some(number) => number > 2.0 && !entry.is_string,
        None => ["a", "c", "d", "e", "f", "g"].contains(&entry.text),
    };
    matrix.is_flat_list && !matrix.is_field && matrix.rows.iter().flatten().any(is_move)
}

fn board_of(matrix: &Matrix, size: Size) -> Result<Written, String> {
    let is_a_row = |entry: &Entry| entry.is_string && entry.text.chars().count() > 2;
    let words = |entry: &Entry| match is_a_row(entry) {
        true => entry.text.chars().map(String::from).collect(),
        false => vec![entry.text.to_owned()],
    };
    let has_row_strings = !matrix.marks_rows && matrix.rows.iter().flatten().any(is_a_row);
    let written: Vec<&[Entry]> = (matrix.rows.iter())
        .flat_map(|row| row.chunks(if has_row_strings { 1 } else { row.len() }))
        .collect();
    let rows: Vec<Vec<String>> = (written
        .iter()
        .map(|row| row.iter().flat_map(words).collect()))
    .collect();
    let cells = rows.concat();
    let is_one_list = matrix.is_flat_list && !has_row_strings && cells.len() == size.cells();
    if rows.len() == 1 || is_one_list {
        return Written::of_list(&cells, size, false);
    }
    Ok(Written {
        rows,
        lines: written.iter().map(|row| row[0].line).collect(),
        mover: None,
    })
}

/// The whole number under a name in JSON or in a Python dictionary.
fn number_named(name: &str, text: &str) -> Option<usize> {
    let after = |quote: char| Some(text.split_once(&format!("{quote}{name}{quote}"))?.1);
    let value = after('"').or_else(|| after('\''))?.trim_start();
    let digits = value.strip_prefix(':')?.trim_start();
    digits
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

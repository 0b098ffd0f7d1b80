//! Moves and one-line positions as text.

use super::{Board, Color, Move, Reversi, Square};
use crate::{
    game::MoveError,
    text::{is_space, quoted},
};

const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];

/// Reads a square of a board with `size` rows, or a pass, in either case.
pub fn parse_move(word: &str, size: usize) -> Result<Move, MoveError> {
    if PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass)) {
        return Ok(Move::Pass);
    }
    let square = || {
        let (letter, digits) = word.as_bytes().split_first()?;
        let col = usize::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
        let digits = str::from_utf8(digits)
            .ok()
            .filter(|digits| !digits.starts_with('+'))?;
        let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
        (row < size && col < size).then(|| Square::new(row, col))
    };
    square()
        .map(Move::Place)
        .ok_or_else(|| MoveError::Unreadable {
            word: quoted(word),
            allowed: format!("squares run from a1 to {}", Square::new(size - 1, size - 1)),
        })
}

/// Cuts a list into moves, with or without spaces, commas, dashes and move numbers between them.
/// Any other number is given as a move, since it may be one with a slip in it.
pub fn split_moves(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let (mut rest, mut last_number) = (text, None);
    while let Some(first) = rest.chars().next() {
        let run = |from: usize, keep: fn(char) -> bool| {
            rest[from..]
                .find(|c| !keep(c))
                .map_or(rest.len(), |end| from + end)
        };
        let starts_with = |pass: &&str| {
            rest.get(..pass.len())
                .is_some_and(|head| head.eq_ignore_ascii_case(pass))
        };
        let (length, is_move) = if let Some(pass) = PASSES.into_iter().find(starts_with) {
            (pass.len(), true)
        } else if is_space(first) || ",;.:-)[]\"'".contains(first) {
            (first.len_utf8(), false)
        } else if first.is_ascii_digit() {
            let end = run(0, |c| c.is_ascii_digit());
            // A number that a letter follows at once is a square written backwards, not a move number.
            let letters = run(end, char::is_alphabetic);
            let (number, after) = (rest[..end].parse::<u32>().ok(), &rest[end..]);
            let step = number
                .zip(last_number)
                .map(|(now, last)| now.wrapping_sub(last));
            let counts_on = matches!(step, Some(1 | 2)) && after.contains(char::is_alphabetic);
            if letters > end {
                (letters, true)
            } else if is_closing_score(after) {
                (rest.len(), false)
            } else {
                last_number = number;
                (
                    end,
                    !(words.is_empty() || counts_on || after.starts_with(['.', ')', ':'])),
                )
            }
        } else {
            let letters = run(first.len_utf8(), char::is_alphabetic);
            (run(letters, |c| c.is_ascii_digit()), true)
        };
        let (word, after) = rest.split_at(length);
        if is_move {
            words.push(word);
        }
        rest = after;
    }
    words
}

/// Whether `after` is the rest of a result such as `34-30`.
fn is_closing_score(after: &str) -> bool {
    (after.strip_prefix('-')).is_some_and(|white| white.trim_end().parse::<u16>().is_ok())
}

/// Why an OBF line cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObfError {
    /// A character that is no disk.
    #[error("{0} is not a square: write X for black, O for white and - for empty")]
    Character(String),
    /// The wrong number of characters.
    #[error(
        "found {0} characters: a position has one for each square (64 on 8x8), then X or O to move"
    )]
    Length(usize),
    /// The side to move stands apart, after the wrong number of squares.
    #[error("found {0} squares before the side to move: a position has 64 on 8x8")]
    Squares(usize),
    /// No side to move.
    #[error("the side to move is missing: write X or O after the squares")]
    NoMover,
}

fn obf_cell(c: char) -> Option<Option<Color>> {
    match c.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Some(Color::Black)),
        'O' | 'W' | '0' => Some(Some(Color::White)),
        '-' | '.' | '_' => Some(None),
        _ => None,
    }
}

fn obf_body(line: &str) -> impl Iterator<Item = char> {
    line.chars()
        .take_while(|&c| c != ';' && c != '%')
        .filter(|&c| !is_space(c) && c != ',' && c != '"')
}

/// Whether a line is meant as a position rather than as a move list.
pub fn looks_like_obf(line: &str) -> bool {
    let is_cell = |c: char| obf_cell(c).is_some();
    let mut words = line.split([' ', '\t', ';']).filter(|word| !word.is_empty());
    let is_tiny = words
        .next()
        .is_some_and(|squares| [1, 4, 9].contains(&squares.len()) && squares.chars().all(is_cell))
        && words
            .next()
            .is_some_and(|mover| ["x", "o", "X", "O"].contains(&mover));
    is_tiny || obf_body(line).take(16).filter(|&c| is_cell(c)).count() >= 14
}

/// Reads a position: the squares row by row, the side to move, and after `;` anything.
pub fn parse_obf(line: &str) -> Result<Reversi, ObfError> {
    let cell = |c| obf_cell(c).ok_or_else(|| ObfError::Character(quoted(&c.to_string())));
    let cells = obf_body(line).map(cell).collect::<Result<Vec<_>, _>>()?;
    let size = cells.len().isqrt();
    if !(1..=Board::MAX_SIZE).contains(&size) || cells.len() > size * size + 1 {
        return Err(ObfError::Length(cells.len()));
    }
    let body = line.split([';', '%']).next().unwrap_or(line);
    if let [squares, mover] = body.split_whitespace().collect::<Vec<_>>()[..]
        && mover.len() == 1
        && squares.len() + 1 == size * size
    {
        return Err(ObfError::Squares(squares.len()));
    }
    let mover = cells
        .get(size * size)
        .copied()
        .flatten()
        .ok_or(ObfError::NoMover)?;
    let mut board = Board::empty(size);
    board
        .squares()
        .zip(cells)
        .for_each(|(square, cell)| board.set(square, cell));
    Ok(Reversi::new(board, mover))
}

/// Writes a position as [`parse_obf`] reads it, without the `;`.
pub fn write_obf(position: &Reversi) -> String {
    let letter = |cell: Option<Color>| cell.map_or('-', |color| ['X', 'O'][color as usize]);
    let board = position.board();
    let squares: String = board
        .squares()
        .map(|square| letter(board.at(square)))
        .collect();
    format!("{squares} {}", letter(Some(position.mover())))
}

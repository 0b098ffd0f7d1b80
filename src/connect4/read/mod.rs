//! Reading positions as people and programs write them: lists of moves, and boards.

mod board;
mod drawing;
mod list;
mod literal;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::Connect4;
pub use super::setup::{Impossible, game_of};
use crate::{
    game::{Game, Record},
    size::{Size, SizeError},
    text::{self, FileError, Line, LineError, Listing, Note, Noted},
};

/// The board that positions are on.
#[derive(Clone, Debug)]
pub struct Sizing {
    /// The start of move lists, which is also the size of boards that are written as one list.
    start: Connect4,
    /// Whether a board of any other size is refused.
    is_stated: bool,
}

impl Sizing {
    /// The size that was stated, or else 6x7 for what does not show its own.
    pub fn new(stated: Option<Size>) -> Result<Self, SizeError> {
        Ok(Self {
            start: Connect4::start(stated.unwrap_or(Connect4::DEFAULT_SIZE))?,
            is_stated: stated.is_some(),
        })
    }

    /// `usual` for what does not show its own size.
    pub fn usually(usual: Size, path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            start: Connect4::start(usual).map_err(|error| FileError::new(path, error))?,
            is_stated: false,
        })
    }

    /// The empty board of that size.
    pub fn start(&self) -> &Connect4 {
        &self.start
    }
}

/// One position of a file.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The line that it begins on, counted from 1.
    pub line: usize,
    /// The moves. For a board they are one order that reaches it, of the many there may be.
    pub record: Record<Connect4>,
    /// The integer after the moves.
    pub score: Option<i64>,
    /// Whether it was written as a board.
    pub is_board: bool,
}

impl Listed {
    /// The moves from the empty board, unless the game starts from a board.
    pub fn moves(&self) -> Option<String> {
        let start = self.record.start();
        (start.empty_cells() == start.size().cells()).then(|| self.record.text())
    }
}

/// The positions of a listing, each as soon as it has arrived.
pub fn positions(
    mut listing: Listing<'_>,
    sizing: Sizing,
) -> impl Iterator<Item = Result<Listed, FileError>> {
    std::iter::from_fn(move || {
        let read = |line: &Line, listing: &mut Listing| read(line, listing, &sizing).map(Some);
        let item = listing.next_item(read, |text| is_title(text, &sizing.start))?;
        Some(item.map(|(_, listed)| listed))
    })
}

/// The first position of `text`, which messages call `path`.
pub fn first(text: &str, path: &Path, sizing: Sizing) -> Result<Noted<Listed>, FileError> {
    let mut notes = Vec::new();
    let listing = Listing::of_text(text, path, |note| notes.push(note));
    let mut all = positions(listing, sizing);
    let none = || Err(FileError::new(path, "there is no position in it"));
    let (value, next) = (all.next().unwrap_or_else(none)?, all.next());
    drop(all);
    if let Some(score) = value.score {
        let message = format!("took the {score} after the moves for a score");
        notes.push(Note::at(value.line, message));
    }
    if let Some(next) = next {
        notes.push(Note {
            line: next.map_or_else(|error| error.line, |listed| Some(listed.line)),
            message: "only the first position is read".into(),
        });
    }
    Ok(Noted { value, notes })
}

/// Reads the position that begins on `line`.
fn read(line: &Line, listing: &mut Listing, sizing: &Sizing) -> Result<Listed, LineError> {
    let (size, moves) = (sizing.start.size(), list::parse(&line.text, &sizing.start));
    // The labels above a drawing would do as moves too. Only the next line tells, and a script that
    // asks about 1234567 must not be kept waiting for it.
    let may_be_labels = drawing::count_labels(&line.text).is_some()
        && (!listing.is_live() || line.text.contains([' ', '|']));
    let board = if moves.is_ok() && !may_be_labels {
        None
    } else if let Some(cells) = drawing::on_one_line(&line.text, size) {
        Some(cells.map_err(|cause| LineError::new(line.number, cause))?)
    } else if let Some(rows) = drawing::gather(line, listing, &sizing.start) {
        listing.expect_titles();
        Some(rows)
    } else {
        match literal::read(line, listing, &sizing.start)? {
            Some(literal::Found::Board(rows)) => Some(rows),
            Some(literal::Found::Moves(text)) => {
                return with_score(list::parse(&text, &sizing.start), line, listing);
            }
            None => None,
        }
    };
    let Some(board) = board else {
        if moves.is_err() && drawing::is_drawn_row(&line.text, size.cols) {
            let cause =
                format!("this is like a row, but the rest of a {size} board does not follow");
            return Err(LineError::new(line.number, cause));
        }
        return with_score(moves, line, listing);
    };
    let Noted { value, notes } = board.game(line.number, sizing)?;
    notes.into_iter().for_each(|note| listing.note(note));
    Ok(Listed {
        line: line.number,
        record: value,
        score: None,
        is_board: true,
    })
}

fn with_score(moves: list::Read, line: &Line, listing: &mut Listing) -> Result<Listed, LineError> {
    let (record, score) = moves.map_err(|cause| LineError::new(line.number, cause))?;
    // No win comes before the seventh coin, nor before the next one.
    let (position, cells) = (record.position(), record.start().size().cells());
    let most = (position.empty_cells() + 2).min(cells.saturating_sub(5)) / 2;
    if let Some(score) = score.filter(|score| score.unsigned_abs() > most as u64) {
        let message = format!(
            "passed over {score}, which is no score here; if it is more moves, leave out the gap before it"
        );
        listing.note(Note::at(line.number, message));
    }
    Ok(Listed {
        line: line.number,
        record,
        score,
        is_board: false,
    })
}

/// Words, unless they hold a list of moves.
fn is_title(line: &str, start: &Connect4) -> bool {
    let is_meant_as_moves = |part: &str| {
        let share =
            |is_move: fn(&u8) -> bool| part.bytes().filter(is_move).count() * 100 / part.len();
        share(u8::is_ascii_digit) >= 50
            || part.len() > 4 && share(|byte| matches!(byte.to_ascii_lowercase(), b'a'..=b'g')) > 80
    };
    let holds_moves = |word: &str| word.len() > 2 && Record::parse(start.clone(), word).is_ok();
    // The names of a data set's columns, such as `a1,a2,…`, have as many digits as letters.
    let is_name =
        |field: &str| field.len() > 1 && field.trim_matches('"').starts_with(char::is_alphabetic);
    let is_header = line.split(',').count() >= start.size().cells() && line.split(',').all(is_name);
    let has_only_numbers = line
        .chars()
        .all(|c| c.is_ascii_digit() || " ,;\t".contains(c));
    is_header
        || text::is_title(line, is_meant_as_moves)
            && !has_only_numbers
            && !line.split([' ', '\t', ';']).any(holds_moves)
}

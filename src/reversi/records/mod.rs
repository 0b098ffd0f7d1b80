//! Files of games: move lists, OBF, GGF, SGF, PGN and WTHOR, told apart by their content.

mod details;
mod fen;
pub mod lists;
mod pgn;
mod replay;
#[cfg(test)]
mod tests;
mod tree;
mod tree_game;
mod write;
mod wthor;

use std::path::{Path, PathBuf};

pub use details::{Details, Verdict};
pub use write::Format;

use super::{Board, Color, Reversi};
use crate::{
    game::{Game, Record},
    text::{self, FileError, MAX_FILE_BYTES, grouped},
};

/// The most games in a file. The whole WTHOR database has about half as many.
const MAX_GAMES: usize = 250_000;
/// The deepest that variations may nest. A game nested at every move needs under 1,400.
const MAX_NESTING: usize = 10_000;
/// How many lines that are not blank may stand before the first game.
const MAX_HEADING_LINES: usize = 40;

/// The standard start on 8x8, which needs no mention in any format.
pub fn usual_start() -> Reversi {
    standard_start(Reversi::DEFAULT_SIZE.rows).expect("the default size has a standard start")
}

/// One game of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct FileGame {
    /// Its place among the file's games, counted from 1.
    pub number: usize,
    /// The line that it begins on; in a WTHOR file, its number.
    pub line: usize,
    /// Its start and its moves.
    pub record: Record<Reversi>,
    /// What the file says about it.
    pub details: Details,
}

/// A file that has been read and recognised. Its games are replayed as they are asked for.
pub struct GameFile {
    path: PathBuf,
    content: Content,
}

enum Content {
    Lists(String),
    Trees(String),
    Pgn(String),
    Wthor(wthor::Database),
}

/// A game, or what is wrong with it.
type Read = Result<(Record<Reversi>, Details), String>;

/// What the reader of a format finds: a game or a fault, and its line if the format has lines.
struct Found {
    line: Option<usize>,
    game: Read,
}

impl GameFile {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(path, text::read_bytes(path, MAX_FILE_BYTES)?)
    }

    fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let content = if wthor::is_wthor(&bytes) {
            wthor::Database::new(path, bytes).map(Content::Wthor)
        } else {
            text::decode(&bytes)
                .map_err(|_| unknown_format())
                .and_then(recognise)
        };
        let content = content.map_err(|cause| FileError::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            content,
        })
    }

    /// The lines before a move list's first game that are taken for its title, with their numbers.
    pub fn title_lines(&self) -> Vec<(usize, &str)> {
        match &self.content {
            Content::Lists(text) => lists::title_lines(text),
            _ => Vec::new(),
        }
    }

    /// Each game, or why it cannot be read. A move list that names no start begins at `start`.
    pub fn games(&self, start: Reversi) -> impl Iterator<Item = Result<FileGame, FileError>> {
        let found: Box<dyn Iterator<Item = Found>> = match &self.content {
            Content::Lists(text) => Box::new(lists::games(text, start)),
            Content::Trees(text) => Box::new(tree_game::games(text)),
            Content::Pgn(text) => Box::new(pgn::games(text, start)),
            Content::Wthor(database) => Box::new(database.games()),
        };
        (1..=MAX_GAMES + 1)
            .zip(found)
            .map(|(number, Found { line, game })| {
                let fault = |cause: String| FileError {
                    line,
                    ..FileError::new(&self.path, cause)
                };
                match game {
                    _ if number > MAX_GAMES => Err(fault(format!(
                        "more than the limit of {} games; the rest are not read",
                        grouped(MAX_GAMES as u64)
                    ))),
                    Ok((record, details)) => Ok(FileGame {
                        number,
                        line: line.unwrap_or(number),
                        record,
                        details,
                    }),
                    Err(cause) => Err(fault(format!("game {number}: {cause}"))),
                }
            })
    }
}

/// The first line that looks like the start of a game settles the format.
fn recognise(text: String) -> Result<Content, String> {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !lists::is_blank(line));
    let mut kinds = lines
        .take(MAX_HEADING_LINES + 1)
        .map(|line| -> Option<fn(String) -> Content> {
            if tree::opens_game(line) {
                Some(Content::Trees)
            } else if pgn::opens_game(line) {
                Some(Content::Pgn)
            } else {
                lists::opens_game(line).then_some(Content::Lists)
            }
        })
        .peekable();
    if kinds.peek().is_none() {
        return Err("there are no games in it".into());
    }
    let kind = kinds.flatten().next().ok_or_else(unknown_format)?;
    Ok(kind(text))
}

fn unknown_format() -> String {
    "not a file of Reversi games: the formats are move lists like f5d6c3, OBF, GGF, SGF, PGN and WTHOR".into()
}

fn standard_start(size: usize) -> Result<Reversi, String> {
    let board = Board::standard(size).map_err(|error| error.to_string())?;
    Ok(Reversi::new(board, Color::Black))
}

fn too_deep() -> String {
    format!(
        "variations nest deeper than the limit of {}; the rest is not read",
        grouped(MAX_NESTING as u64)
    )
}

/// A place in a text that knows its line.
struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
        }
    }

    /// Moves on by `bytes`, and gives what was passed.
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()))
    }

    /// Moves past white space, and shows the next character.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest.chars().next()
    }
}

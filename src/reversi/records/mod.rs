//! Files of games: move lists, OBF, GGF, SGF, PGN and WTHOR, told apart by their content.

mod details;
mod fen;
mod fields;
mod line;
mod lists;
mod paste;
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
pub use paste::read_pasted;
pub use write::Format;

use super::{Board, Color, Reversi, notation};
use crate::{
    game::{Game, Record},
    text::{
        self, FileError, Line, LineError, Listing, MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_TITLE_LINES,
        Note, Noted, PASTE, UNDECODED, grouped, is_space,
    },
};

/// The most games in a file. The whole WTHOR database has about half as many.
const MAX_GAMES: usize = 250_000;
/// The deepest that variations may nest. A game nested at every move needs under 1,400.
const MAX_NESTING: usize = 10_000;

/// The note on a game that has variations.
const VARIATIONS: &str = "only the main line is read, not its variations";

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
    /// What was passed over in it, or is in doubt.
    pub notes: Vec<Note>,
}

/// A file that has been read and recognised. Its games are replayed as they are asked for.
pub struct GameFile {
    path: PathBuf,
    content: Content,
    /// The line that the first game begins on.
    first_line: usize,
    notes: Vec<Note>,
}

enum Content {
    Lists(String),
    Trees(String),
    Pgn(String),
    Wthor(wthor::Database),
}

/// A game, or what is wrong with it.
type Read = Result<Noted<(Record<Reversi>, Details)>, String>;

/// What the reader of a format finds: a game or a fault, and its line if the format has lines.
struct Found {
    line: Option<usize>,
    game: Read,
}

/// Why a file's next game cannot be read.
pub(crate) struct Unread {
    /// The game's number, if the fault is its own.
    pub number: Option<usize>,
    /// The fault, which does not name that number.
    pub error: FileError,
}

impl From<Unread> for FileError {
    fn from(Unread { number, mut error }: Unread) -> Self {
        if let Some(number) = number {
            error.cause = format!("game {number}: {}", error.cause);
        }
        error
    }
}

impl GameFile {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(path, text::read_bytes(path, MAX_FILE_BYTES)?)
    }

    /// Reads pasted text exactly as a file is read.
    pub fn from_text(text: &str) -> Result<Self, FileError> {
        Self::recognise(Path::new(PASTE), text::pasted_text(text)?)
    }

    fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        if !wthor::is_wthor(&bytes) {
            let text = text::decode_as(&bytes, tree::declared_encoding(&bytes));
            return Self::recognise(path, text.map_err(|error| FileError::new(path, error))?);
        }
        let database = wthor::Database::new(path, bytes);
        let Noted { value, notes } = database.map_err(|cause| FileError::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            content: Content::Wthor(value),
            first_line: 1,
            notes,
        })
    }

    /// The first line that looks like the start of a game settles the format.
    fn recognise(path: &Path, mut text: String) -> Result<Self, FileError> {
        let undecoded = Note::undecoded(&text);
        if is_position_in_rows(&text) {
            text = text.replace('\n', " ");
        }
        let lines = (1..).zip(text.lines().map(|line| line.replace(UNDECODED, " ")));
        let lines = lines.filter(|(_, line)| !lists::is_blank(line));
        let mut heading: Vec<(usize, String)> = Vec::new();
        for (number, line) in lines.take(MAX_TITLE_LINES + 1) {
            let (mut first_line, mut comment) = (number, None);
            let content = if tree::opens_game(line.trim()) {
                Content::Trees(text.clone())
            } else if pgn::opens_game(line.trim()) {
                Content::Pgn(text.clone())
            } else if lists::opens_game(fields::without_label(&line)) && !fields::is_field(&line) {
                let titles = count_titles(&heading);
                first_line = heading.get(titles).map_or(number, |(number, _)| *number);
                heading.truncate(titles);
                let mut lines = (1..).zip(text.lines());
                comment = lines.find_map(|(number, line)| Note::doubtful_comment(number, line));
                Content::Lists(text.replace(UNDECODED, " "))
            } else {
                heading.push((number, line));
                continue;
            };
            let titles = heading
                .iter()
                .map(|(number, line)| Note::title(*number, line));
            return Ok(Self {
                path: path.to_owned(),
                content,
                first_line,
                notes: titles.chain(comment).chain(undecoded).collect(),
            });
        }
        let cause = match heading[..] {
            [] => "there are no games in it",
            _ => {
                "not a file of Reversi games: the formats are move lists like f5d6c3, OBF, GGF, SGF, PGN and WTHOR"
            }
        };
        Err(FileError::new(path, cause))
    }

    /// What was passed over in the file as a whole, such as its title. Each game has its own notes.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Each game, or why it cannot be read. A move list that names no start begins at `start`.
    pub fn games(&self, start: Reversi) -> impl Iterator<Item = Result<FileGame, FileError>> {
        self.listed(start).map(|game| Ok(game?))
    }

    /// As [`GameFile::games`], for a list that numbers the games itself.
    pub(crate) fn listed(&self, start: Reversi) -> impl Iterator<Item = Result<FileGame, Unread>> {
        let found: Box<dyn Iterator<Item = Found>> = match &self.content {
            Content::Lists(text) => Box::new(lists::games(text, self.first_line, start)),
            Content::Trees(text) => Box::new(tree_game::games(text)),
            Content::Pgn(text) => Box::new(pgn::games(text, self.first_line, start)),
            Content::Wthor(database) => Box::new(database.games()),
        };
        (1..=MAX_GAMES + 1)
            .zip(found)
            .map(|(number, Found { line, game })| {
                let fault = |number, cause: String| Unread {
                    number,
                    error: FileError {
                        line,
                        ..FileError::new(&self.path, cause)
                    },
                };
                match game {
                    _ if number > MAX_GAMES => Err(fault(
                        None,
                        format!(
                            "more than the limit of {} games; the rest are not read",
                            grouped(MAX_GAMES as u64)
                        ),
                    )),
                    Ok(Noted {
                        value: (record, details),
                        mut notes,
                    }) => {
                        let doubt = details.contradiction(record.position());
                        let message = doubt.map(|doubt| format!("game {number}: {doubt}"));
                        notes.extend(message.map(|message| Note { line, message }));
                        Ok(FileGame {
                            number,
                            line: line.unwrap_or(number),
                            record,
                            details,
                            notes,
                        })
                    }
                    Err(cause) => Err(fault(Some(number), cause)),
                }
            })
    }
}

/// The game on each line of a listing, as soon as that line has arrived, and the line's number.
pub fn stream_games(
    mut listing: Listing<'_>,
    start: Reversi,
) -> impl Iterator<Item = Result<(usize, Record<Reversi>), FileError>> {
    let read = move |Line { number, text }: &Line, listing: &mut Listing| {
        if fields::is_field(text) {
            listing.note(Note::passed_over(*number, text));
            return Ok(None);
        }
        let game = line::read_line(*number, text, &start);
        let Noted { value, notes } = game.map_err(|cause| LineError::new(*number, cause))?;
        notes.into_iter().for_each(|note| listing.note(note));
        Ok(Some(value.0))
    };
    std::iter::from_fn(move || listing.next_item(&read, lists::is_title))
}

/// How many of the lines above the first move list are its title. The others are a game with a slip
/// in it, or the fields of a game.
fn count_titles(heading: &[(usize, String)]) -> usize {
    let lines = || heading.iter().map(|(_, line)| line);
    let fields = || lines().rev().take_while(|line| fields::is_field(line));
    let has_names = fields().any(|line| fields::names_a_player(line));
    let above = heading.len() - if has_names { fields().count() } else { 0 };
    let is_title = |line: &&String| lists::is_title(line) || fields::is_field(line);
    lines().take(above).take_while(is_title).count()
}

/// Whether a text is one position with a row on each line.
fn is_position_in_rows(text: &str) -> bool {
    let is_position = |text| notation::parse_obf(text).is_ok();
    text.len() <= MAX_LINE_BYTES
        && !text.contains([';', '%'])
        && is_position(text)
        && !text.lines().any(is_position)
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
        self.take_while(is_space);
        self.rest.chars().next()
    }
}

//! The binary game files of the Fédération Française d'Othello.
//!
//! After a 16-byte header, each game has three 16-bit numbers (tournament, black, white), black's
//! official score, a theoretical score, and a byte for each move, with passes left out.

use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::{Details, Found, Read, Verdict, details::field, replay::Replay, standard_start};
use crate::{
    game::MoveError,
    reversi::Move,
    text::{self, Note, Noted, count, name_of},
};

const HEADER: usize = 16;
/// The bytes of a game before its moves.
const GAME_HEAD: usize = 8;
/// The largest file of names: 65,536 of the longer kind.
const MAX_NAMES_BYTES: usize = 2 << 20;

/// A file of games, with the names from the files beside it.
pub struct Database {
    bytes: Vec<u8>,
    size: usize,
    players: Vec<String>,
    tournaments: Vec<String>,
}

/// Whether `bytes` open with a date, or else have just the length that their header promises.
pub fn is_wthor(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER
        && matches!(bytes[12], 0 | 8 | 10)
        && (matches!(bytes, [19..=21, 0..=99, 0..=12, 0..=31, ..])
            || (promised_games(bytes) > 0
                && Some(bytes.len() - HEADER) == promised_games(bytes).checked_mul(game_bytes(8))))
}

fn promised_games(bytes: &[u8]) -> usize {
    u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize
}

fn number_at(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn game_bytes(size: usize) -> usize {
    GAME_HEAD + size * size - 4
}

impl Database {
    /// Takes the bytes of the file at `path`, for which [`is_wthor`] holds.
    pub fn new(path: &Path, bytes: Vec<u8>) -> Result<Noted<Self>, String> {
        let mut notes = Vec::new();
        match (promised_games(&bytes), number_at(&bytes, 8), bytes[13]) {
            (_, _, 1) => Err("this WTHOR file holds puzzles, not games; open a .wtb file".into()),
            (0, 1.., _) => Err("this WTHOR file holds names, not games; open a .wtb file".into()),
            (0, ..) if bytes.len() == HEADER => Err("there are no games in it".into()),
            _ => {
                let value = Self {
                    size: if bytes[12] == 10 { 10 } else { 8 },
                    players: read_names(path, "jou", 20, &mut notes),
                    tournaments: read_names(path, "trn", 26, &mut notes),
                    bytes,
                };
                Ok(Noted { value, notes })
            }
        }
    }

    /// Each whole game, and then a fault if the file is not as long as its header says.
    pub fn games(&self) -> impl Iterator<Item = Found> {
        let whole = self.bytes[HEADER..].chunks_exact(game_bytes(self.size));
        let promised = promised_games(&self.bytes);
        let fault = if whole.len() < promised {
            Some(format!(
                "the file is cut off: its header promises {}",
                count(promised, "game")
            ))
        } else {
            let extra = self.bytes.len() - HEADER - promised * game_bytes(self.size);
            (extra > 0).then(|| {
                format!(
                    "the header promises {}, but {} follow them",
                    count(promised, "game"),
                    count(extra, "more byte")
                )
            })
        };
        let games = whole.take(promised).map(|bytes| self.game(bytes));
        games
            .chain(fault.map(Err))
            .map(|game| Found { line: None, game })
    }

    fn game(&self, bytes: &[u8]) -> Read {
        let start = standard_start(self.size)?;
        let mut replay = Replay::new(start.clone());
        // A move is its row times this, plus its column.
        let stride = self.size + 2;
        for code in bytes[GAME_HEAD..]
            .iter()
            .map(|&code| usize::from(code))
            .filter(|&code| code != 0)
        {
            let square = start.board().square_at(code / stride, code % stride);
            let unreadable = || MoveError::Unreadable {
                word: format!("the byte {code}"),
                allowed: format!("a square is its row times {stride} plus its column"),
            };
            replay.play(square.map(Move::Place).ok_or_else(unreadable), None)?;
        }
        let name = |names: &[String], kind: &str, at: usize| {
            let number = number_at(bytes, at);
            names
                .get(number)
                .cloned()
                .unwrap_or_else(|| format!("{kind} {number}"))
        };
        let (black, cells) = (u32::from(bytes[6]), (self.size * self.size) as u32);
        let details = Details {
            event: name(&self.tournaments, "tournament", 0),
            black: name(&self.players, "player", 2),
            white: name(&self.players, "player", 4),
            date: number_at(&self.bytes, 10).to_string(),
            verdict: cells
                .checked_sub(black)
                .map(|white| Verdict::Score(black, white)),
            forfeit: None,
        };
        Ok(Noted {
            value: (replay.finish(), details),
            notes: Vec::new(),
        })
    }
}

/// The files beside `games` that have `extension` in either case: one of its own name first, then
/// the federation's, and then the others.
fn files_beside(games: &Path, extension: &str) -> Vec<PathBuf> {
    let folder = games
        .is_file()
        .then(|| games.with_file_name(".").read_dir().ok());
    let entries = folder.flatten().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|entry| games.with_file_name(entry.file_name()))
        .filter(|path| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(extension))
        })
        .filter(|path| path.is_file())
        .collect();
    files.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default();
        let is_own = games
            .file_stem()
            .is_some_and(|it| it.eq_ignore_ascii_case(stem));
        (!is_own, !stem.eq_ignore_ascii_case("wthor"), path.clone())
    });
    files
}

/// The names in the file with `extension` beside `games`, each `width` bytes; none if there is no
/// such file.
fn read_names(games: &Path, extension: &str, width: usize, notes: &mut Vec<Note>) -> Vec<String> {
    let files = files_beside(games, extension);
    let mut note = |message| {
        notes.push(Note {
            line: None,
            message,
        })
    };
    if let [first, _, ..] = &files[..] {
        note(format!(
            "of several .{extension} files, took the names in {}",
            name_of(first)
        ));
    }
    let read = files
        .first()
        .map(|path| text::read_bytes(path, MAX_NAMES_BYTES));
    let bytes = read.unwrap_or(Ok(Vec::new())).unwrap_or_else(|error| {
        note(format!("the names are not read: {error}"));
        Vec::new()
    });
    let name = |bytes: &[u8]| {
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        field(&WINDOWS_1252.decode_without_bom_handling(text).0)
    };
    bytes
        .get(HEADER..)
        .unwrap_or_default()
        .chunks_exact(width)
        .map(name)
        .collect()
}

//! Reading the lines of a tournament's file, which may be growing or have been cut short.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

use serde_json::Value;

use super::played::{make_printable, printable_lines};
use crate::{
    text::{FileError, decode},
    tournament::{Plan, Played, plan::VERSION},
};

/// Far above the plan of the largest tournament.
const MAX_LINE_BYTES: u64 = 8 << 20;
/// The field that marks a plan.
pub const PLAN_MARK: &str = "plyground_tournament";
/// What is said of a file that holds something else.
pub const FOREIGN: &str = "not a tournament file, such as tournament run writes";

/// What a line holds.
pub enum Content {
    /// A tournament's settings.
    Plan(Box<Plan>),
    /// A finished game.
    Game(Box<Played>),
    /// Nothing that counts.
    Nothing,
    /// A plan that this release cannot use, and why.
    Unusable(String),
    /// Something unreadable, and why.
    Damaged(String),
    /// The start of a line whose writing was interrupted.
    Torn,
}

/// A place in a file, at the start of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The bytes before it.
    pub offset: u64,
    /// The lines before it.
    pub lines: usize,
}

/// One line.
pub struct Line {
    /// Where it begins.
    pub place: Place,
    /// What it holds.
    pub content: Content,
}

impl Line {
    /// Blames this line of `path`.
    pub fn error(&self, path: &Path, cause: impl ToString) -> FileError {
        FileError::at(path, self.place.lines + 1, cause)
    }
}

/// Gives a file's lines one by one.
pub struct Lines<'a, R> {
    path: &'a Path,
    reader: BufReader<R>,
    bytes: Vec<u8>,
    next: Place,
}

impl<'a, R: Read> Lines<'a, R> {
    /// Reads `source`, which stands at `place` in the file `path`.
    pub fn new(path: &'a Path, source: R, place: Place) -> Self {
        Self {
            path,
            reader: BufReader::with_capacity(64 << 10, source),
            bytes: Vec::new(),
            next: place,
        }
    }

    /// Where the next line begins.
    pub fn place(&self) -> Place {
        self.next
    }

    /// Whether the last line given lacks its newline.
    pub fn is_unended(&self) -> bool {
        self.bytes.last().is_some_and(|&byte| byte != b'\n')
    }

    /// The next line, if there is one.
    pub fn read(&mut self) -> Result<Option<Line>, FileError> {
        let unreadable = |error| FileError::io(self.path, &error);
        if self.reader.fill_buf().map_err(unreadable)?.is_empty() {
            return Ok(None);
        }
        self.bytes.clear();
        let mut limited = (&mut self.reader).take(MAX_LINE_BYTES);
        let length = limited
            .read_until(b'\n', &mut self.bytes)
            .map_err(unreadable)? as u64;
        let place = self.next;
        if length == MAX_LINE_BYTES {
            let cause = "longer than the limit of 8 MB a line";
            return Err(FileError::at(self.path, place.lines + 1, cause));
        }
        self.next = Place {
            offset: place.offset + length,
            lines: place.lines + 1,
        };
        let content = match parse(&self.bytes) {
            Content::Damaged(_) if self.is_unended() && self.could_be_ours(place) => Content::Torn,
            content => content,
        };
        Ok(Some(Line { place, content }))
    }

    /// A first line must begin as a plan does, or the file is somebody else's.
    fn could_be_ours(&self, place: Place) -> bool {
        let opening = format!("{{\"{PLAN_MARK}\"");
        place.lines > 0 || self.bytes.iter().zip(opening.bytes()).all(|(&a, b)| a == b)
    }
}

/// Reads one line.
pub fn parse(bytes: &[u8]) -> Content {
    let game = |mut game: Played| {
        game.make_harmless();
        if game.first == game.second {
            return Content::Damaged("a player cannot meet itself".into());
        }
        Content::Game(game.into())
    };
    if let Ok(played) = serde_json::from_slice(bytes) {
        return game(played);
    }
    // The line is a plan, is wrong, or has been through an editor.
    let text = decode(bytes).unwrap_or_else(|_| "\0".into());
    if text.trim().is_empty() {
        return Content::Nothing;
    }
    let Ok(value @ Value::Object(_)) = serde_json::from_str(text.trim()) else {
        return Content::Damaged("not a whole JSON object".into());
    };
    match value.get(PLAN_MARK) {
        Some(version) if version.as_u64() > Some(VERSION.into()) => Content::Unusable(format!(
            "written in a format later than version {VERSION}: it needs a newer plyground"
        )),
        Some(_) => match serde_json::from_value::<Plan>(value) {
            Ok(plan) if plan.is_sound() => Content::Plan(harmless(plan).into()),
            Ok(_) => {
                Content::Unusable("the tournament's settings are damaged: it has shrunk".into())
            }
            Err(error) => {
                Content::Unusable(format!("the tournament's settings are damaged: {error}"))
            }
        },
        None if value.get("moves").is_none() && value.get("result").is_none() => Content::Nothing,
        None => serde_json::from_value(value).map_or_else(
            |error| Content::Damaged(format!("not a finished game: {error}")),
            game,
        ),
    }
}

fn harmless(mut plan: Plan) -> Plan {
    plan.sizes.iter_mut().for_each(make_printable);
    for player in &mut plan.players {
        [&mut player.name, &mut player.spec]
            .into_iter()
            .chain(&mut player.submitter)
            .for_each(make_printable);
    }
    for entry in &mut plan.left_out {
        [&mut entry.name, &mut entry.cause]
            .into_iter()
            .chain(&mut entry.submitter)
            .for_each(make_printable);
        entry.message = printable_lines(&entry.message);
    }
    plan
}

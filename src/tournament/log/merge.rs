//! Counting the games of one or more files.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lines::{Content, FOREIGN, Lines, Place};
use crate::{
    text::{FileError, MAX_FILE_BYTES, Note, decode},
    tournament::{Played, Tally},
};

/// A file with this many bad lines is given up on.
const MAX_BAD_LINES: usize = 100;
/// How much of a file is looked at to learn how its lines end.
const HEAD_BYTES: u64 = 64 << 10;

/// What some files hold.
#[derive(Default)]
pub struct Merged {
    /// Their games.
    pub tally: Tally,
    /// The lines that could not be read.
    pub damaged: Vec<FileError>,
    /// The last lines whose writing was interrupted, and names that could not be decoded.
    pub notes: Vec<FileError>,
    /// The games that stood in more than one place, and count once.
    pub repeats: u64,
}

/// Reads `paths`, where `-` is standard input, and shows `see` each game once.
pub fn merge(paths: &[PathBuf], see: &mut dyn FnMut(&Played)) -> Result<Merged, FileError> {
    let mut merged = Merged::default();
    for path in paths {
        merged.add_file(path, open(path)?, see)?;
    }
    Ok(merged)
}

impl Merged {
    /// Counts the games of `source`, which is named `path`.
    pub fn add_file(
        &mut self,
        path: &Path,
        source: impl Read,
        see: &mut dyn FnMut(&Played),
    ) -> Result<(), FileError> {
        self.tally.begin_file();
        let mut lines = Lines::new(path, source, Place::default());
        let (mut is_ours, mut damaged) = (false, Vec::new());
        let mut undecoded = None;
        while damaged.len() < MAX_BAD_LINES
            && let Some(line) = lines.read()?
        {
            let blame = |cause: String| line.error(path, cause);
            match &line.content {
                Content::Plan(plan) => self.tally.add_plan(plan).map_err(blame)?,
                Content::Game(game) if self.tally.add_game(game).map_err(blame)? => see(game),
                Content::Game(_) => self.repeats += 1,
                Content::Unusable(cause) => return Err(blame(cause.clone())),
                Content::Damaged(cause) => damaged.push(blame(cause.clone())),
                Content::Torn => self.notes.push(blame("cut short, and not counted".into())),
                Content::Nothing => {}
            }
            is_ours |= matches!(line.content, Content::Plan(_) | Content::Game(_));
            if let (None, Content::Game(game)) = (&undecoded, &line.content) {
                let note = Note::undecoded(&game.first).or_else(|| Note::undecoded(&game.second));
                undecoded = note.map(|note| blame(note.message));
            }
        }
        self.notes.extend(undecoded);
        match damaged.first() {
            Some(first) if !is_ours => Err(FileError {
                cause: format!("{}, so this is {FOREIGN}", first.cause),
                ..first.clone()
            }),
            None if !is_ours => Err(FileError::new(
                path,
                format!("it holds no games: {FOREIGN}"),
            )),
            Some(first) if damaged.len() == MAX_BAD_LINES => Err(FileError {
                cause: format!("{}; and {MAX_BAD_LINES} or more lines are bad", first.cause),
                ..first.clone()
            }),
            _ => {
                self.damaged.append(&mut damaged);
                Ok(())
            }
        }
    }
}

/// The file's text as UTF-8 with newlines. One whose lines end in a bare carriage return is read whole.
fn open(path: &Path) -> Result<Box<dyn Read>, FileError> {
    let unreadable = |error| FileError::io(path, &error);
    let source: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut source = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source);
    let mut head = Vec::new();
    (&mut source)
        .take(HEAD_BYTES)
        .read_to_end(&mut head)
        .map_err(unreadable)?;
    if head.starts_with(&[0, 0]) {
        return Err(FileError::new(path, FOREIGN));
    }
    let has_newlines = head.contains(&b'\n') || !head.contains(&b'\r');
    let reader = Cursor::new(head).chain(source);
    if has_newlines {
        return Ok(Box::new(reader));
    }
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES as u64)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() == MAX_FILE_BYTES {
        return Err(FileError::new(
            path,
            "a file of 32 MB or more must end its lines with newlines",
        ));
    }
    let text = decode(&bytes).map_err(|error| FileError::new(path, error))?;
    Ok(Box::new(Cursor::new(text)))
}

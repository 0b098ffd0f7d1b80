//! What a reader tells of a text beside its result.

use std::{fmt, path::Path};

use super::{FileError, UNDECODED, quoted};

/// Something that was passed over or is in doubt, though the text could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line, counted from 1, if the note is about one.
    pub line: Option<usize>,
    /// What there is to say.
    pub message: String,
}

impl Note {
    /// A note about one line.
    pub fn at(line: usize, message: impl ToString) -> Self {
        Self {
            line: Some(line),
            message: message.to_string(),
        }
    }

    /// The note for a line that was taken for a title.
    pub fn title(line: usize, text: &str) -> Self {
        Self::at(line, format!("took {} for a title", quoted(text.trim())))
    }

    /// The note for any other text that was not read.
    pub fn passed_over(line: usize, text: &str) -> Self {
        Self::at(line, format!("passed over {}", quoted(text.trim())))
    }

    /// A comment needs no note, unless its mark may be a slip in a move, as in `#5d6` or `#453`.
    pub fn doubtful_comment(line: usize, comment: &str) -> Option<Self> {
        let rest = comment.trim_start().strip_prefix(['#', '%', ';'])?;
        (rest.starts_with(|c: char| c.is_ascii_digit())).then(|| Self::comment(line, comment))
    }

    /// The note for a comment that looks like data.
    pub fn comment(line: usize, text: &str) -> Self {
        Self::at(line, format!("took {} for a comment", quoted(text.trim())))
    }

    /// The note for the first character of `text` that could not be decoded, if there is one.
    pub fn undecoded(text: &str) -> Option<Self> {
        let before = &text[..text.find(UNDECODED)?];
        Some(Self::at(
            before.matches('\n').count() + 1,
            "a character could not be decoded; save the file as UTF-8",
        ))
    }

    /// The note with the name of its file before it.
    pub fn in_file(&self, path: &Path) -> String {
        let placed = FileError {
            line: self.line,
            ..FileError::new(path, &self.message)
        };
        placed.to_string()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What was read from a text, and the notes about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noted<T> {
    /// What was read.
    pub value: T,
    /// What the user should be told.
    pub notes: Vec<Note>,
}

impl<T> Noted<T> {
    /// The first notes on one line, for a screen; nothing if there are none.
    pub fn summary(&self) -> Option<String> {
        const SHOWN: usize = 2;
        let mut parts: Vec<_> = self.notes.iter().take(SHOWN).map(Note::to_string).collect();
        if self.notes.len() > SHOWN {
            parts.push(format!("and {} more", self.notes.len() - SHOWN));
        }
        (!parts.is_empty()).then(|| format!("Note: {}.", parts.join("; ")))
    }
}

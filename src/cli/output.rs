//! Answers on standard output, messages and progress on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::{Done, Failure, failure::say};
use crate::text::{Note, Noted};

/// The most notes that are printed about one file.
const MAX_NOTES: usize = 100;

/// Writes a command's answers as text or as JSON, and remembers whether any input was bad.
pub struct Output {
    json: bool,
    saw_bad_input: bool,
}

impl Output {
    /// Output in JSON if `json` is set.
    pub fn new(json: bool) -> Self {
        Self {
            json,
            saw_bad_input: false,
        }
    }

    /// Whether `--json` was given.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Prints one answer: `fields` as a line of JSON, or else `text`.
    pub fn answer<T: Display>(&mut self, fields: impl Serialize, text: impl FnOnce() -> T) -> Done {
        if self.json {
            self.line(serde_json::to_string(&fields)?)
        } else {
            self.line(text())
        }
    }

    /// Prints text that JSON has no use for, such as a heading.
    pub fn text(&mut self, text: impl Display) -> Done {
        if self.json { Ok(()) } else { self.line(text) }
    }

    /// Prints a line in either mode. A closed pipe ends the command quietly.
    pub fn line(&mut self, text: impl Display) -> Done {
        let mut stdout = io::stdout().lock();
        match stdout
            .write_all(format!("{text}\n").as_bytes())
            .and_then(|()| stdout.flush())
        {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::Silent(0)),
            Err(error) => Err(Failure::input(format!("standard output: {error}"))),
        }
    }

    /// Tells the user something that is not an answer, in one line.
    pub fn note(&self, message: impl Display) {
        say(&message.to_string());
    }

    /// Reports one bad item among many. The command goes on, and ends with status 1.
    pub fn bad_input(&mut self, error: impl Display) {
        self.saw_bad_input = true;
        say(&format!("error: {error}"));
    }

    /// A progress bar of `steps`, or a spinner if their number is unknown. It shows only on a
    /// terminal, and clears itself when dropped.
    pub fn progress(&self, steps: Option<u64>) -> ProgressBar {
        progress_bar(steps, "{wide_msg}")
    }

    /// Ends the command, with status 1 if any input was bad.
    pub fn finish(&self) -> Done {
        if self.saw_bad_input {
            Err(Failure::Silent(1))
        } else {
            Ok(())
        }
    }
}

/// As [`Output::progress`], for a bar that is made while answers are being written. `ending`
/// is the last part of its template.
pub fn progress_bar(steps: Option<u64>, ending: &str) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => (
            ProgressBar::new(steps),
            "[{bar:30}] {pos}/{len} {elapsed}, {eta} left",
        ),
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed}"),
    };
    if let Ok(style) = ProgressStyle::with_template(&format!("{template} {ending}")) {
        bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
    }
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

/// Prints each note about the file at `path` that it is given, until there have been too many.
pub fn notes_about(path: &Path) -> impl FnMut(Note) {
    let mut told = 0;
    move |note| {
        told += 1;
        if told <= MAX_NOTES {
            say(&format!("note: {}", note.in_file(path)));
        } else if told == MAX_NOTES + 1 {
            say(&format!(
                "note: no more than {MAX_NOTES} notes about a file are shown"
            ));
        }
    }
}

/// Prints the notes about what was read from `path`, and gives the value.
pub fn telling<T>(path: &Path, read: Noted<T>) -> T {
    read.notes.into_iter().for_each(notes_about(path));
    read.value
}

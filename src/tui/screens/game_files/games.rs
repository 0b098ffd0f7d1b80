//! The games of one file, to choose one from.

use std::{convert::Infallible, path::PathBuf};

use ratatui::prelude::*;

use super::listing::{self, Entry};
use crate::{
    reversi::records::{FileGame, GameFile, usual_start},
    text::{FileError, count, grouped, printable, quoted},
    tui::{
        Env, Flow, Input, Job, Key, Link, OldCommand, Screen,
        screens::review,
        widgets::{ListCursor, Prompt},
    },
};

/// Games reach the list this many at a time, so that a large file shows its first ones at once.
const BATCH: usize = 500;

enum News {
    Games(Vec<Entry>),
    End(Result<(), FileError>),
}

/// The screen that lists a file's games.
pub struct Games {
    name: String,
    reading: Option<Job<News>>,
    entries: Vec<Entry>,
    faults: usize,
    /// The words that a game must have, in lower case.
    wanted: String,
    /// The entries that have them.
    shown: Vec<usize>,
    cursor: ListCursor,
    prompt: Option<Prompt>,
}

impl Games {
    /// Begins to read the file at `path`.
    pub fn new(path: PathBuf, env: &Env) -> Self {
        Self {
            name: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            reading: Some(env.spawn(move |link| {
                link.send(News::End(
                    GameFile::open(&path).map(|file| send_games(&file, link)),
                ));
            })),
            entries: Vec::new(),
            faults: 0,
            wanted: String::new(),
            shown: Vec::new(),
            cursor: ListCursor::default(),
            prompt: None,
        }
    }

    fn chosen(&self) -> Option<&Entry> {
        self.shown
            .get(self.cursor.index())
            .map(|&index| &self.entries[index])
    }

    /// Lists the matching entries from `first` on, after those that are listed already.
    fn show_from(&mut self, first: usize) {
        let matching =
            (first..self.entries.len()).filter(|&index| self.entries[index].matches(&self.wanted));
        self.shown.extend(matching);
    }

    fn find(&mut self, words: &str) {
        self.wanted = words.to_lowercase();
        self.shown.clear();
        self.show_from(0);
        self.cursor.select(0);
    }

    fn review(&self, env: &mut Env) -> Option<Box<dyn Screen>> {
        let game = self.chosen()?.game.as_ref();
        let FileGame {
            record, details, ..
        } = game.inspect_err(|error| env.warn(&error.cause)).ok()?;
        let named = |name: &str, side: &str| if name.is_empty() { side } else { name }.to_owned();
        let names = [
            named(&details.black, "Black"),
            named(&details.white, "White"),
        ];
        Some(review::open(record.clone(), names))
    }
}

fn send_games(file: &GameFile, link: &Link<News>) {
    let mut entries = file.games(usual_start()).map(Entry::new).peekable();
    while entries.peek().is_some() && !link.stop().is_requested() {
        link.send(News::Games(entries.by_ref().take(BATCH).collect()));
    }
}

impl crate::tui::Controls for Games {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Games {
    fn title(&self) -> String {
        self.name.clone()
    }

    fn status(&self) -> String {
        let mut parts = vec![count(self.entries.len(), "game")];
        parts.extend(
            (self.faults > 0).then(|| format!("{} unreadable", grouped(self.faults as u64))),
        );
        parts.extend(self.reading.is_some().then(|| "reading".to_owned()));
        parts.join(" · ")
    }

    fn about(&self) -> &'static str {
        "The games of the file, beside the last position of the chosen one. \
         An official score gives the empty squares to the winner."
    }

    fn old_commands(&self, _: &Env) -> Vec<OldCommand> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        vec![
            OldCommand::new("Enter", "review", "Review the chosen game"),
            OldCommand::new(
                "↑↓",
                "choose",
                "Choose a game; PgUp, PgDn, Home and End go further",
            ),
            OldCommand::new(
                "/",
                "find",
                "List only the games with a name, a year, a number or an opening",
            ),
            OldCommand::new("c", "copy", "Copy the chosen game's moves"),
        ]
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            self.prompt = prompt.answer(&input, |words| {
                self.find(words);
                Ok::<(), Infallible>(())
            });
            return Flow::Stay;
        }
        match input {
            Input::Key(Key::Enter) => return self.review(env).map_or(Flow::Stay, Flow::Open),
            Input::Key(Key::Esc) if !self.wanted.is_empty() => self.find(""),
            Input::Key(Key::Char('/')) => {
                let hint =
                    "Players, an event, a year, an opening like f5d6c3, or a game like #120.";
                self.prompt = Some(Prompt::new("Find", hint, &self.wanted));
            }
            Input::Key(Key::Char('c')) => {
                if let Some(Ok(game)) = self.chosen().map(|entry| &entry.game) {
                    review::copy_moves(&game.record, env);
                }
            }
            Input::Key(key) if self.cursor.handle(key, self.shown.len()) => {}
            Input::Click(at) => {
                match self
                    .cursor
                    .row_at(at, self.shown.len(), listing::rows_area(env.area))
                {
                    Some(index) if index == self.cursor.index() => {
                        return self.review(env).map_or(Flow::Stay, Flow::Open);
                    }
                    Some(index) => self.cursor.select(index),
                    None => {}
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        for news in self.reading.as_ref().map(Job::news).unwrap_or_default() {
            match news {
                News::Games(entries) => {
                    let first = self.entries.len();
                    self.faults += entries.iter().filter(|entry| entry.game.is_err()).count();
                    self.entries.extend(entries);
                    self.show_from(first);
                }
                News::End(Err(error)) => {
                    env.warn(FileError {
                        file: self.name.clone(),
                        ..error
                    });
                    return Flow::Back;
                }
                // With one game there is nothing to choose.
                News::End(Ok(())) if (self.entries.len(), self.faults) == (1, 0) => {
                    self.reading = None;
                    return self.review(env).map_or(Flow::Stay, Flow::Replace);
                }
                News::End(Ok(())) => self.reading = None,
            }
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let title = match self.wanted.as_str() {
            "" => "Games".to_owned(),
            words => format!(
                "{} with {} · Esc lists all",
                count(self.shown.len(), "game"),
                quoted(words)
            ),
        };
        let rows = self.cursor.rows(self.shown.len(), listing::rows_area(area));
        let rows = rows.map(|(index, row)| {
            (
                self.shown[index] + 1,
                &self.entries[self.shown[index]],
                index == self.cursor.index(),
                row,
            )
        });
        listing::draw_list(&title, rows, self.entries.len(), area, buf, &env.theme);
        listing::draw_preview(self.chosen(), area, buf, env);
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}

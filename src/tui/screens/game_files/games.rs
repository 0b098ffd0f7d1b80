//! The games of one file, to choose one from.

use std::{convert::Infallible, path::PathBuf, sync::Arc};

use ratatui::prelude::*;

use super::listing::{self, Entry};
use crate::{
    reversi::{
        Reversi,
        records::{GameFile, usual_start},
    },
    text::{FileError, Note, Noted, count, grouped, printable, quoted},
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Link, Screen,
        screens::review,
        widgets::{ListAction, ListCursor, Prompt, panel},
    },
};

/// Games reach the list this many at a time, so that a large file shows its first ones at once.
const BATCH: usize = 500;

enum News {
    Games(Vec<Entry>),
    /// The notes on the file as a whole, or why it cannot be read.
    End(Result<Vec<Note>, FileError>),
}

/// Where the games are.
#[derive(Clone)]
pub enum Source {
    /// In a file.
    File(PathBuf),
    /// In pasted text.
    Paste(Arc<str>),
}

/// What a key asks of [`Games`].
pub enum Action {
    Review,
    Choose(ListAction),
    Find,
    CopyMoves,
    ListAll,
}

/// The screen that lists a file's games.
pub struct Games {
    name: String,
    source: Source,
    /// The same games, for the analysis board to compare with.
    files: Option<review::Files<Reversi>>,
    reading: Option<Job<News>>,
    is_read: bool,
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
    /// The screen for `source`, which is read while it is shown.
    pub fn new(source: Source) -> Self {
        let name = match &source {
            Source::File(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            Source::Paste(_) => "The paste".into(),
        };
        Self {
            name: printable(&name),
            files: match &source {
                Source::File(path) => Some(review::Files::new(vec![path.clone()])),
                Source::Paste(_) => None,
            },
            source,
            reading: None,
            is_read: false,
            entries: Vec::new(),
            faults: 0,
            wanted: String::new(),
            shown: Vec::new(),
            cursor: ListCursor::default(),
            prompt: None,
        }
    }

    /// Reads the games that are not listed yet.
    fn read_on(&self, env: &Env) -> Job<News> {
        let (source, known) = (self.source.clone(), self.entries.len());
        env.spawn(move |link| {
            let file = match source {
                Source::File(path) => GameFile::open(&path),
                Source::Paste(text) => GameFile::from_text(&text),
            };
            let sent = file.map(|file| send_games(&file, known, link));
            link.send(News::End(sent));
        })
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

    /// Opens the chosen game, and tells its notes after `notes`.
    fn review(&self, mut notes: Vec<Note>, env: &mut Env) -> Option<Box<dyn Screen>> {
        let game = self.chosen()?.game.as_ref();
        let game = game.inspect_err(|error| env.warn(&error.cause)).ok()?;
        notes.extend(game.notes.iter().cloned());
        env.tell_notes(&Noted { value: (), notes });
        let names = [&game.details.black, &game.details.white].map(String::clone);
        let files = self.files.clone().filter(|_| self.entries.len() > 1);
        Some(
            review::Subject {
                names,
                files,
                ..review::Subject::new(game.record.clone())
            }
            .review(),
        )
    }
}

/// Sends the games after the `known` ones, and gives the notes on the file.
fn send_games(file: &GameFile, known: usize, link: &Link<News>) -> Vec<Note> {
    let games = file
        .listed(usual_start())
        .take_while(|_| !link.stop().is_requested());
    let entries = games
        .skip(known)
        .map(|game| Entry::new(game.map_err(|unread| unread.error)));
    let mut entries = entries.peekable();
    while entries.peek().is_some() {
        link.send(News::Games(entries.by_ref().take(BATCH).collect()));
    }
    file.notes().to_vec()
}

impl Controls for Games {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        use Action::*;
        Keys::new()
            .key(Key::Enter, Review, "review", "Review the chosen game")
            .with(ListCursor::keys("Choose a game"), Choose)
            .key(
                '/',
                Find,
                "find",
                "List only the games with a name, a year, a number or an opening",
            )
            .key('y', CopyMoves, "copy", "Copy the chosen game's moves")
            .when(!self.wanted.is_empty(), |keys| {
                keys.key(Key::Esc, ListAll, "", "List all the games again")
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Review => return self.review(Vec::new(), env).map_or(Flow::Stay, Flow::Open),
            Action::Choose(step) => self.cursor.act(step, self.shown.len()),
            Action::Find => {
                let hint = "Players, an event, a year, an opening like Tiger or f5d6c3, or a game like #120.";
                self.prompt = Some(Prompt::new("Find", hint, &self.wanted));
            }
            Action::CopyMoves => {
                if let Some(Ok(game)) = self.chosen().map(|entry| &entry.game) {
                    review::copy_moves(&game.record, env);
                }
            }
            Action::ListAll => self.find(""),
        }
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
        let at = match input {
            Input::Click(at) => at,
            Input::Paste(text) => {
                return Flow::Open(Box::new(Self::new(Source::Paste(text.into()))));
            }
            Input::Key(_) => return Flow::Ignored,
        };
        match self
            .cursor
            .row_at(at, self.shown.len(), listing::rows_area(env.area))
        {
            Some(index) if index == self.cursor.index() => return self.act(Action::Review, env),
            Some(index) => self.cursor.select(index),
            None => {}
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.reading = None;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if self.reading.is_none() && !self.is_read {
            self.reading = Some(self.read_on(env));
        }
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
                News::End(Ok(notes)) => {
                    (self.reading, self.is_read) = (None, true);
                    // With one game there is nothing to choose.
                    if (self.entries.len(), self.faults) == (1, 0) {
                        return self.review(notes, env).map_or(Flow::Stay, Flow::Replace);
                    }
                    env.tell_notes(&Noted { value: (), notes });
                }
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
        let theme = &env.theme;
        panel(&title, listing::panels(area)[0], buf, theme);
        let line = |place: usize, width| {
            let index = self.shown[place];
            listing::row(
                &self.entries[index],
                (index + 1, self.entries.len()),
                width,
                theme,
            )
        };
        self.cursor
            .draw(self.shown.len(), listing::rows_area(area), buf, theme, line);
        listing::draw_preview(self.chosen(), area, buf, env);
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}

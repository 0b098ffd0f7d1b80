//! The files of a folder, to choose one from.

use std::path::{Path, PathBuf};

use ratatui::prelude::*;

use super::{games::Games, typed_path};
use crate::{
    text::{FileError, grouped, printable},
    tui::{
        Env, Flow, Input, Job, Key, OldCommand, Screen,
        widgets::{ListCursor, Prompt, PromptEvent, panel, text},
    },
};

/// The endings of files that are listed first. Any other file can be opened too.
const GAME_ENDINGS: [&str; 6] = ["wtb", "ggf", "sgf", "pgn", "obf", "txt"];
/// The most entries of a folder that are listed.
const MAX_ENTRIES: usize = 20_000;

/// What an entry is, in the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Parent,
    Games,
    Folder,
    Other,
}

struct Entry {
    kind: Kind,
    name: String,
    path: PathBuf,
    bytes: u64,
}

/// The screen that asks for a file.
pub struct Browser {
    folder: PathBuf,
    entries: Vec<Entry>,
    listing: Option<Job<Result<Vec<Entry>, FileError>>>,
    /// The folder that was just left, which the cursor starts on.
    came_from: Option<PathBuf>,
    cursor: ListCursor,
    prompt: Option<Prompt>,
}

impl Browser {
    /// Lists `folder`.
    pub fn new(folder: PathBuf, env: &Env) -> Self {
        let path = folder.clone();
        Self {
            entries: Vec::new(),
            listing: Some(env.spawn(move |link| link.send(list(&path)))),
            folder,
            came_from: None,
            cursor: ListCursor::default(),
            prompt: None,
        }
    }

    fn enter(&mut self, path: &Path, env: &Env) -> Result<Flow, FileError> {
        let fault = |error| FileError::io(path, &error);
        let path = self.folder.join(path).canonicalize().map_err(fault)?;
        if path.is_dir() {
            *self = Self {
                came_from: Some(self.folder.clone()),
                ..Self::new(path, env)
            };
            Ok(Flow::Stay)
        } else if path.is_file() {
            Ok(Flow::Open(Box::new(Games::new(path, env))))
        } else {
            // A terminal or a pipe would take the user's keys, or never end.
            Err(FileError::new(&path, "not an ordinary file"))
        }
    }

    fn enter_or_warn(&mut self, path: Option<PathBuf>, env: &mut Env) -> Flow {
        let entered = path.map_or(Ok(Flow::Stay), |path| self.enter(&path, env));
        entered.unwrap_or_else(|error| {
            env.warn(error);
            Flow::Stay
        })
    }

    fn type_path(&mut self, mut prompt: Prompt, input: &Input, env: &Env) -> Flow {
        match prompt.handle(input) {
            PromptEvent::Cancelled => return Flow::Stay,
            PromptEvent::Typing => {}
            PromptEvent::Entered(text) => match self.enter(&typed_path(&text), env) {
                Ok(flow) => return flow,
                Err(error) => prompt.refuse(error),
            },
        }
        self.prompt = Some(prompt);
        Flow::Stay
    }
}

fn list(folder: &Path) -> Result<Vec<Entry>, FileError> {
    let found = std::fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))?;
    let describe = |entry: std::fs::DirEntry| {
        let (path, name) = (
            entry.path(),
            printable(&entry.file_name().to_string_lossy()),
        );
        let facts = path.metadata().ok().filter(|_| !name.starts_with('.'))?;
        let ending = path.extension().unwrap_or_default();
        let kind = match () {
            () if facts.is_dir() => Kind::Folder,
            () if GAME_ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known)) =>
            {
                Kind::Games
            }
            () => Kind::Other,
        };
        Some(Entry {
            kind,
            name,
            path,
            bytes: facts.len(),
        })
    };
    let mut entries: Vec<Entry> = found
        .flatten()
        .take(MAX_ENTRIES)
        .filter_map(describe)
        .collect();
    entries.extend(folder.parent().map(|path| Entry {
        kind: Kind::Parent,
        name: "..".into(),
        path: path.into(),
        bytes: 0,
    }));
    entries.sort_by_cached_key(|entry| (entry.kind, entry.name.to_lowercase()));
    Ok(entries)
}

fn list_area(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

impl crate::tui::Controls for Browser {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Browser {
    fn title(&self) -> String {
        "Open Reversi games".into()
    }

    fn status(&self) -> String {
        "move lists, OBF, GGF, SGF, PGN, WTHOR".into()
    }

    fn about(&self) -> &'static str {
        "Choose a file of Reversi games. Its format is told from its content, whatever its name."
    }

    fn old_commands(&self, _: &Env) -> Vec<OldCommand> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        vec![
            OldCommand::new("Enter", "open", "Open the chosen file or folder"),
            OldCommand::new("↑↓", "choose", "Choose an entry"),
            OldCommand::new("←", "up", "Go to the folder above"),
            OldCommand::new(
                "e",
                "type a path",
                "Type or paste the path of a file or a folder",
            ),
        ]
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            return self.type_path(prompt, &input, env);
        }
        let prompt = || {
            Prompt::new(
                "Path",
                "A file or a folder, like games.ggf or ~/othello.",
                "",
            )
        };
        let chosen = self
            .entries
            .get(self.cursor.index())
            .map(|entry| entry.path.clone());
        match input {
            Input::Key(Key::Enter | Key::Right) => return self.enter_or_warn(chosen, env),
            Input::Key(Key::Left | Key::Backspace) => {
                return self.enter_or_warn(Some("..".into()), env);
            }
            Input::Key(Key::Char('e')) => self.prompt = Some(prompt()),
            Input::Key(Key::Char('/' | '~' | '.')) | Input::Paste(_) => {
                return self.type_path(prompt(), &input, env);
            }
            Input::Key(key) if self.cursor.handle(key, self.entries.len()) => {}
            Input::Key(_) => return Flow::Ignored,
            Input::Click(at) => {
                match self
                    .cursor
                    .row_at(at, self.entries.len(), list_area(env.area))
                {
                    Some(index) if index == self.cursor.index() => {
                        return self.enter_or_warn(chosen, env);
                    }
                    Some(index) => self.cursor.select(index),
                    None => {}
                }
            }
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(listed) = self.listing.as_ref().and_then(|job| job.news().pop()) {
            self.listing = None;
            self.entries = listed
                .inspect_err(|error| env.warn(error))
                .unwrap_or_default();
            let left = self.entries.iter().position(|entry| {
                entry.kind == Kind::Folder && Some(&entry.path) == self.came_from.as_ref()
            });
            self.cursor.select(
                left.or(self
                    .entries
                    .iter()
                    .position(|entry| entry.kind != Kind::Parent))
                    .unwrap_or(0),
            );
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let folder = printable(&self.folder.to_string_lossy());
        // The end of a long path says more than its start.
        let cut = folder.ceil_char_boundary(
            folder
                .len()
                .saturating_sub(usize::from(area.width).saturating_sub(8)),
        );
        panel(
            &format!("{}{}", if cut > 0 { "…" } else { "" }, &folder[cut..]),
            area,
            buf,
            theme,
        );
        for (index, row) in self.cursor.rows(self.entries.len(), list_area(area)) {
            let Entry {
                kind, name, bytes, ..
            } = &self.entries[index];
            let size = format!("{} kB", grouped(bytes.div_ceil(1024)));
            let (name, size, color) = match kind {
                Kind::Parent | Kind::Folder => (format!("{name}/"), "", theme.accent),
                Kind::Games => (name.clone(), size.as_str(), theme.text),
                Kind::Other => (name.clone(), size.as_str(), theme.dim),
            };
            let style = if index == self.cursor.index() {
                theme.selected()
            } else {
                color.into()
            };
            Line::from(size)
                .right_aligned()
                .style(style)
                .render(row, buf);
            Span::from(text::fit(
                &name,
                usize::from(row.width).saturating_sub(size.len() + 2),
            ))
            .render(row, buf);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, theme);
        }
    }
}

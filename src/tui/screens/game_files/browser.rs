//! The files of a folder, to choose one from.

use std::path::{Path, PathBuf};

use ratatui::prelude::*;

use super::{
    folder::{Entry, Kind, list},
    games::Games,
};
use crate::{
    text::{FileError, grouped, printable},
    tui::{
        Access, Controls, Env, Flow, Input, Job, Key, Keys, Screen,
        widgets::{ListAction, ListCursor, Prompt, PromptEvent, panel, text},
    },
};

/// What a key asks of a [`Browser`].
pub enum Action {
    Open,
    Choose(ListAction),
    GoUp,
    /// Ask for a path that begins with this text.
    TypePath(&'static str),
}

/// The screen that asks for a file.
pub struct Browser {
    access: Access,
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
    pub fn new(access: Access, folder: PathBuf, env: &Env) -> Self {
        let path = folder.clone();
        Self {
            access,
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
        if !self.access.reaches(&path) {
            Err(FileError::new(&path, "outside the folder that may be used"))
        } else if path.is_dir() {
            *self = Self {
                came_from: Some(self.folder.clone()),
                ..Self::new(self.access, path, env)
            };
            Ok(Flow::Stay)
        } else if path.is_file() {
            Ok(Flow::Open(Box::new(Games::new(path))))
        } else {
            // A terminal or a pipe would take the user's keys, or never end.
            Err(FileError::new(&path, "not an ordinary file"))
        }
    }

    fn enter_or_warn(&mut self, path: &Path, env: &mut Env) -> Flow {
        self.enter(path, env).unwrap_or_else(|error| {
            env.warn(error);
            Flow::Stay
        })
    }

    fn open_chosen(&mut self, env: &mut Env) -> Flow {
        match self.entries.get(self.cursor.index()) {
            Some(entry) => self.enter_or_warn(&entry.path.clone(), env),
            None => Flow::Stay,
        }
    }

    /// Opens the prompt, and types `first` into it.
    fn ask_for_path(&mut self, first: &Input, env: &Env) -> Flow {
        let hint = "A file or a folder, like games.ggf or ~/othello.";
        self.type_path(Prompt::new("Path", hint, ""), first, env)
    }

    fn type_path(&mut self, mut prompt: Prompt, input: &Input, env: &Env) -> Flow {
        match prompt.handle(input) {
            PromptEvent::Cancelled => return Flow::Stay,
            PromptEvent::Typing => {}
            PromptEvent::Entered(text) => match self.enter(&self.access.path(&text), env) {
                Ok(flow) => return flow,
                Err(error) => prompt.refuse(error),
            },
        }
        self.prompt = Some(prompt);
        Flow::Stay
    }
}

fn list_area(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

impl Controls for Browser {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        use Action::*;
        Keys::new()
            .key(Key::Enter, Open, "open", "Open the chosen file or folder")
            .alias(Key::Right, Open)
            .with(ListCursor::keys("Choose an entry"), Choose)
            .key(Key::Left, GoUp, "up", "Go to the folder above")
            .alias(Key::Backspace, GoUp)
            .key(
                'e',
                TypePath(""),
                "type a path",
                "Type or paste the path of a file or a folder",
            )
            .alias('/', TypePath("/"))
            .alias('~', TypePath("~"))
            .alias('.', TypePath("."))
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Open => return self.open_chosen(env),
            Action::Choose(step) => self.cursor.act(step, self.entries.len()),
            Action::GoUp => return self.enter_or_warn(Path::new(".."), env),
            Action::TypePath(start) => return self.ask_for_path(&Input::Paste(start.into()), env),
        }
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

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            return self.type_path(prompt, &input, env);
        }
        match input {
            Input::Paste(_) => return self.ask_for_path(&input, env),
            Input::Key(_) => return Flow::Ignored,
            Input::Click(at) => {
                match self
                    .cursor
                    .row_at(at, self.entries.len(), list_area(env.area))
                {
                    Some(index) if index == self.cursor.index() => {
                        return self.open_chosen(env);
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

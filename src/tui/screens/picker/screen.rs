//! The picker's keys, clicks and pastes, and the news of its jobs.

use std::path::Path;

use ratatui::prelude::*;

use super::{
    Glimpse, Kind, Picker,
    folder::{self, Sort},
    view,
};
use crate::tui::{
    Controls, Env, Flow, Input, Job, Key, Keys, Screen,
    widgets::{ListAction, ListCursor},
};

/// What a key asks of a [`Picker`].
pub enum Action {
    /// Open what is chosen.
    Open,
    /// Choose another row.
    Choose(ListAction),
    /// Go to the folder above.
    GoUp,
    /// List every file, or only the wanted ones.
    SwitchOthers,
    /// Ask for a path that begins with this text.
    TypePath(&'static str),
    /// Complete the path that is being typed.
    Complete,
}

impl Controls for Picker {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        use Action::*;
        let has_others = self.entries.iter().any(|entry| entry.sort == Sort::Other);
        let typing = "Type or paste a path; Tab completes its names";
        Keys::new()
            .key(Key::Enter, Open, "open", "Open the chosen file or folder")
            .alias(Key::Right, Open)
            .with(ListCursor::keys("Choose an entry"), Choose)
            .key(Key::Left, GoUp, "up", "Go to the folder above")
            .alias(Key::Backspace, GoUp)
            .key('e', TypePath(""), "type a path", typing)
            .alias(Key::Tab, Complete)
            .alias('/', TypePath("/"))
            .alias('~', TypePath("~"))
            .alias('.', TypePath("."))
            .when(has_others && self.wanted.kind != Kind::Folder, |keys| {
                let help = "List every file, or only those with the usual endings";
                keys.key('a', SwitchOthers, "all", help)
            })
    }

    fn keys_while_typing(&self) -> Keys<Action> {
        Keys::new().key(Key::Tab, Action::Complete, "complete", "Complete the name")
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Open => return self.open_chosen(env),
            Action::Choose(step) => self.cursor.act(step, self.shown().len()),
            Action::GoUp => return self.enter_or_warn(Path::new(".."), env),
            Action::SwitchOthers => {
                self.shows_all = !self.shows_all;
                self.cursor.act(ListAction::Move(0), self.shown().len());
            }
            Action::TypePath(start) => return self.ask_for_path(&Input::Paste(start.into()), env),
            Action::Complete => {
                if self.prompt.is_none() {
                    self.act(Action::TypePath(""), env);
                }
                if let Some(mut prompt) = self.prompt.take() {
                    if let Err(fault) = self.complete(&mut prompt) {
                        prompt.refuse(fault);
                    }
                    self.prompt = Some(prompt);
                }
            }
        }
        Flow::Stay
    }
}

impl Screen for Picker {
    fn title(&self) -> String {
        self.wanted.title.into()
    }

    fn status(&self) -> String {
        let endings = self.endings().iter().map(|ending| format!(".{ending}"));
        endings.collect::<Vec<_>>().join(" ")
    }

    fn about(&self) -> &'static str {
        self.wanted.about
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            return self.type_path(prompt, &input, env);
        }
        match &input {
            Input::Paste(text) => {
                let is_path = self.resolve(&self.access.path(text.trim())).is_ok();
                return match self.paste.filter(|_| !is_path) {
                    Some(paste) => Flow::open_or_warn(paste(text, env), env),
                    None => self.ask_for_path(&input, env),
                };
            }
            Input::Key(_) => return Flow::Ignored,
            Input::Click(at) => {
                let [rows, _] = view::list_areas(env.area);
                match self.cursor.row_at(*at, self.shown().len(), rows) {
                    Some(index) if index == self.cursor.index() => return self.open_chosen(env),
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
            self.take_in(
                listed
                    .inspect_err(|error| env.warn(error))
                    .unwrap_or_default(),
            );
        }
        if let Some(entry) = self.chosen().filter(|entry| entry.path != self.glimpse.of) {
            let (path, access) = (entry.path.clone(), self.access);
            self.glimpse = Glimpse {
                of: path.clone(),
                lines: Vec::new(),
                reading: Some(env.spawn(move |link| {
                    if path.canonicalize().is_ok_and(|path| access.reaches(&path)) {
                        link.send(folder::glimpse(&path));
                    }
                })),
            };
        }
        let read = self.glimpse.reading.iter().flat_map(Job::news);
        self.glimpse.lines.extend(read.flatten());
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, &env.theme);
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}

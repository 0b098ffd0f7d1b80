//! The list of what one can do in a topic.

use ratatui::prelude::*;

use super::{
    entry::{Entries, Entry, offered},
    page::{self, Action, Page},
};
use crate::tui::{
    Controls, Env, Flow, Input, Keys, Opened, Screen,
    widgets::{ListCursor, text},
};

struct Topic {
    name: &'static str,
    about: String,
    make_entries: Entries,
    entries: Vec<Entry>,
    /// Whether another screen has been on top, and so may have changed what the entries say.
    is_stale: bool,
    cursor: ListCursor,
}

/// Opens the list of `entries`, under a `name` and a sentence.
pub fn open_topic(name: &'static str, about: &str, entries: Entries, env: &Env) -> Opened {
    Ok(Box::new(Topic {
        name,
        about: about.into(),
        make_entries: entries,
        entries: offered(entries, env),
        is_stale: false,
        cursor: ListCursor::default(),
    }))
}

impl Topic {
    fn chosen(&self) -> Option<&Entry> {
        self.entries.get(self.cursor.index())
    }

    /// Gives a paste to the chosen entry, or else to the first that takes one.
    fn paste(&self, text: &str, env: &mut Env) -> Flow {
        let mut entries = self.chosen().into_iter().chain(&self.entries);
        match entries.find_map(|entry| entry.paste) {
            Some(paste) => Flow::open_or_warn(paste(text, env), env),
            None => Flow::Ignored,
        }
    }
}

impl Controls for Topic {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        page::keys()
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match (action, self.chosen()) {
            (Action::Choose(step), _) => self.cursor.act(step, self.entries.len()),
            (Action::Open, Some(entry)) => return Flow::open_or_warn(entry.open(env), env),
            (Action::Open, None) => {}
        }
        Flow::Stay
    }
}

impl Screen for Topic {
    fn title(&self) -> String {
        self.name.into()
    }

    fn about(&self) -> &'static str {
        "What one can do here. The sentence and the picture belong to the chosen entry."
    }

    fn min_size(&self) -> Size {
        Size::new(30, 10)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let page = Page::new(self.entries.len(), env.area);
        match input {
            Input::Click(at) if let Some(index) = page.entry_at(at, self.cursor) => {
                self.cursor.select(index);
                self.act(Action::Open, env)
            }
            Input::Paste(text) => self.paste(&text, env),
            _ => Flow::Ignored,
        }
    }

    fn leave(&mut self, _: &mut Env) {
        self.is_stale = true;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if std::mem::take(&mut self.is_stale) {
            self.entries = offered(self.make_entries, env);
            let last = self.entries.len().saturating_sub(1);
            self.cursor.select(self.cursor.index().min(last));
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (page, theme) = (Page::new(self.entries.len(), area), &env.theme);
        let heading = page.heading.inner(Margin::new(1, 0));
        let mut lines = vec![Line::from(self.name).fg(theme.accent).bold()];
        let about = text::wrap(&self.about, heading.width.into());
        lines.extend(about.into_iter().map(|line| line.fg(theme.dim).into()));
        let spare = heading.height.saturating_sub(lines.len() as u16);
        let lines = (0..spare).map(|_| Line::default()).chain(lines);
        text::draw_lines(lines, heading, buf);
        let entries = self.entries.iter().map(|entry| (entry.name, &*entry.about));
        page.draw(&entries.collect::<Vec<_>>(), self.cursor, buf, theme);
        if let Some(entry) = self.chosen().filter(|_| !page.picture.is_empty()) {
            (entry.picture)(page.picture, buf, env);
        }
    }
}

//! The main menu.

use ratatui::prelude::*;

use super::{packing, series, tournament};
use crate::tui::{Command, Env, Flow, Input, Key, Opened, Screen, widgets::ListCursor};

type Entry = (
    &'static str,
    fn(&mut Env) -> Opened,
    fn(Rect, &mut Buffer, &Env),
);

const ENTRIES: [Entry; 3] = [
    ("Packing", packing::open, packing::picture),
    ("Series", series::open, series::picture),
    ("Tournament", tournament::open, tournament::picture),
];

/// The list of topics.
pub struct Menu(ListCursor);

impl Menu {
    /// The menu with its first entry chosen.
    pub fn new() -> Self {
        Self(ListCursor::default())
    }
}

impl Screen for Menu {
    fn title(&self) -> String {
        "Menu".into()
    }

    fn about(&self) -> &'static str {
        "Choose a topic."
    }

    fn commands(&self, _: &Env) -> Vec<Command> {
        vec![Command::new("Enter", "open", "Open the chosen entry")]
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            Input::Key(Key::Enter) => {
                (ENTRIES[self.0.index()].1)(env).map_or(Flow::Stay, Flow::Open)
            }
            Input::Key(key) if self.0.handle_wrapping(key, ENTRIES.len()) => Flow::Stay,
            _ => Flow::Ignored,
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let [list, picture] = Layout::horizontal([Constraint::Length(32), Constraint::Fill(1)])
            .areas(area.inner(Margin::new(1, 3)));
        for (index, row) in self.0.rows(ENTRIES.len(), list) {
            Span::styled(
                ENTRIES[index].0,
                if index == self.0.index() {
                    env.theme.selected()
                } else {
                    Style::new()
                },
            )
            .render(row, buf);
        }
        (ENTRIES[self.0.index()].2)(picture, buf, env);
    }
}

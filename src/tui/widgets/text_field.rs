//! One line of text that is being typed.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthChar;

use crate::{
    text::{MAX_LINE_BYTES, printable},
    tui::{Input, Key, Theme},
};

/// The text, and the cursor in it.
#[derive(Clone, Debug, Default)]
pub struct TextField {
    chars: Vec<char>,
    cursor: usize,
    /// Until the first key, typing replaces the text that the field opened with.
    is_selected: bool,
}

impl TextField {
    /// A field that holds `text`, all of it selected.
    pub fn new(text: &str) -> Self {
        let chars: Vec<_> = printable(text).chars().collect();
        Self {
            cursor: chars.len(),
            is_selected: true,
            chars,
        }
    }

    /// What it holds.
    pub fn text(&self) -> String {
        self.chars.iter().collect()
    }

    /// Applies an editing key or a paste, and says whether it was one.
    pub fn handle(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(c)) => self.insert(&c.to_string()),
            Input::Paste(text) => self.insert(text.trim()),
            Input::Key(Key::Backspace) => {
                drop(self.chars.drain(self.cursor.saturating_sub(1)..self.cursor))
            }
            Input::Key(Key::Delete) => drop(
                self.chars
                    .drain(self.cursor..self.chars.len().min(self.cursor + 1)),
            ),
            Input::Key(Key::Left) => {}
            Input::Key(Key::Right) => self.cursor = self.chars.len().min(self.cursor + 1),
            Input::Key(Key::Home) => self.cursor = 0,
            Input::Key(Key::End) => self.cursor = self.chars.len(),
            _ => return false,
        }
        if matches!(input, Input::Key(Key::Backspace | Key::Left)) {
            self.cursor = self.cursor.saturating_sub(1);
        }
        self.is_selected = false;
        true
    }

    fn insert(&mut self, text: &str) {
        if self.is_selected {
            *self = Self::default();
        }
        let added: Vec<_> = printable(text).chars().collect();
        if self.chars.len() + added.len() <= MAX_LINE_BYTES {
            self.chars
                .splice(self.cursor..self.cursor, added.iter().copied());
            self.cursor += added.len();
        }
    }

    /// Draws the part around the cursor on the first row of `area`.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut used = 2;
        let fits = |c: &&char| {
            used += c.width().unwrap_or(0);
            used <= usize::from(area.width)
        };
        let from = self.cursor
            - self.chars[..self.cursor]
                .iter()
                .rev()
                .take_while(fits)
                .count();
        let before = Span::from(self.chars[from..self.cursor].iter().collect::<String>());
        let under = self
            .chars
            .get(self.cursor)
            .copied()
            .unwrap_or(' ')
            .to_string();
        let after: String = self
            .chars
            .iter()
            .skip(self.cursor + 1)
            .take(area.width.into())
            .collect();
        let before = if self.is_selected {
            before.underlined()
        } else {
            before
        };
        let line = Line::from(vec![
            before,
            Span::styled(under, theme.selected()),
            after.into(),
        ]);
        line.fg(theme.text).render(area, buf);
    }
}

//! One line of text that is being typed.

use ratatui::prelude::*;
use tui_input::InputRequest;

use crate::{
    text::{MAX_LINE_BYTES, printable},
    tui::{Input, Key, Theme},
};

/// The text, and the cursor in it.
#[derive(Clone, Debug, Default)]
pub struct TextField {
    input: tui_input::Input,
    /// Until the first key, typing replaces the text that the field opened with.
    is_selected: bool,
}

impl TextField {
    /// A field that holds `text`, all of it selected.
    pub fn new(text: &str) -> Self {
        Self {
            input: printable(text).into(),
            is_selected: true,
        }
    }

    /// A field that holds `text`, to which typing adds.
    pub fn continuing(text: &str) -> Self {
        Self {
            is_selected: false,
            ..Self::new(text)
        }
    }

    /// What it holds.
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Applies an editing key or a paste, and ignores anything else.
    pub fn handle(&mut self, input: &Input) {
        let request = match input {
            Input::Key(Key::Char(c)) => return self.insert(&c.to_string()),
            Input::Paste(text) => return self.insert(text.trim()),
            Input::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Input::Key(Key::Delete) => InputRequest::DeleteNextChar,
            Input::Key(Key::Left) => InputRequest::GoToPrevChar,
            Input::Key(Key::Right) => InputRequest::GoToNextChar,
            Input::Key(Key::Home) => InputRequest::GoToStart,
            Input::Key(Key::End) => InputRequest::GoToEnd,
            _ => return,
        };
        self.input.handle(request);
        self.is_selected = false;
    }

    /// Inserts all of `text` at once, since a long paste would take quadratic time by characters.
    fn insert(&mut self, text: &str) {
        if self.is_selected {
            *self = Self::default();
        }
        let ((before, after), added) = (self.split_at_cursor(), printable(text));
        if self.text().len() + added.len() <= MAX_LINE_BYTES {
            let cursor = self.input.cursor() + added.chars().count();
            self.input =
                tui_input::Input::new([before, &added, after].concat()).with_cursor(cursor);
        }
    }

    fn split_at_cursor(&self) -> (&str, &str) {
        let text = self.text();
        let cursor = text.char_indices().nth(self.input.cursor());
        text.split_at(cursor.map_or(text.len(), |(byte, _)| byte))
    }

    /// Draws the part around the cursor on the first row of `area`.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (before, rest) = self.split_at_cursor();
        let mut after = rest.chars();
        let under = Span::styled(after.next().unwrap_or(' ').to_string(), theme.selected());
        // Two cells stay free for the cursor, which may stand on a wide character.
        let width = self
            .input
            .visual_cursor()
            .min(area.width.saturating_sub(2).into());
        let [left, right] =
            Layout::horizontal([Constraint::Length(width as u16), Constraint::Fill(1)]).areas(area);
        let before = if self.is_selected {
            before.underlined()
        } else {
            before.into()
        };
        // A line that is aligned right loses its start when it is too long, which scrolls it.
        Line::from(before)
            .fg(theme.text)
            .right_aligned()
            .render(left, buf);
        Line::from(vec![under, after.as_str().into()])
            .fg(theme.text)
            .render(right, buf);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_replaces_the_first_text_and_a_paste_goes_in_at_the_cursor() {
        let mut field = TextField::new("old");
        for key in [
            '棋'.into(),
            'é'.into(),
            'x'.into(),
            Key::Backspace,
            Key::Left,
        ] {
            field.handle(&Input::Key(key));
        }
        field.handle(&Input::Paste(" ab\n".into()));
        field.handle(&Input::Key('c'.into()));
        assert_eq!(field.text(), "棋abcé");
        field.handle(&Input::Paste("y".repeat(MAX_LINE_BYTES)));
        assert_eq!(field.text(), "棋abcé");
    }
}

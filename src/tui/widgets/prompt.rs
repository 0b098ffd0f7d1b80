//! A pop-up that asks for one line of text.

use ratatui::prelude::*;

use super::{TextField, centered, popup, text};
use crate::{
    text::printable,
    tui::{Input, Key, Theme},
};

/// What the user did with a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PromptEvent {
    /// Is still typing.
    Typing,
    /// Pressed Esc.
    Cancelled,
    /// Pressed Enter on this text, which is trimmed.
    Entered(String),
}

/// A question, the answer so far, and a line of advice or of complaint.
pub struct Prompt {
    title: String,
    hint: String,
    field: TextField,
    /// What stands in the hint's place until the next key, and whether it is a complaint.
    remark: Option<(String, bool)>,
}

impl Prompt {
    /// A prompt that opens with `text` in its field.
    pub fn new(title: impl Into<String>, hint: impl Into<String>, text: &str) -> Self {
        Self {
            title: title.into(),
            hint: hint.into(),
            field: TextField::new(text),
            remark: None,
        }
    }

    /// Applies any input.
    pub fn handle(&mut self, input: &Input) -> PromptEvent {
        self.remark = None;
        match input {
            Input::Key(Key::Esc) => PromptEvent::Cancelled,
            Input::Key(Key::Enter) => PromptEvent::Entered(self.field.text().trim().into()),
            _ => {
                self.field.handle(input);
                PromptEvent::Typing
            }
        }
    }

    /// Applies any input, and gives what is entered to `accept`. Gives itself back while it stays open.
    pub fn answer<E: ToString>(
        mut self,
        input: &Input,
        accept: impl FnOnce(&str) -> Result<(), E>,
    ) -> Option<Self> {
        match self.handle(input) {
            PromptEvent::Typing => {}
            PromptEvent::Cancelled => return None,
            PromptEvent::Entered(text) => self.refuse(accept(&text).err()?),
        }
        Some(self)
    }

    /// Says why the text was refused, until the next key.
    pub fn refuse(&mut self, fault: impl ToString) {
        self.remark = Some((printable(&fault.to_string()), true));
    }

    /// Shows `advice` until the next key.
    pub fn advise(&mut self, advice: String) {
        self.remark = Some((printable(&advice), false));
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Replaces what has been typed.
    pub fn set_text(&mut self, text: &str) {
        (self.field, self.remark) = (TextField::continuing(text), None);
    }

    /// Draws the prompt at the bottom of `area`.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let width = area.width.min(64);
        let (note, color) = match &self.remark {
            Some((fault, true)) => (fault, theme.bad),
            Some((advice, false)) => (advice, theme.text),
            None => (&self.hint, theme.dim),
        };
        let note_rows = text::wrap(note, usize::from(width).saturating_sub(4))
            .len()
            .min(5) as u16;
        let [_, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(note_rows + 3)]).areas(area);
        let inner = popup(
            &self.title,
            centered(bottom, width, bottom.height),
            buf,
            theme,
        );
        let [field, below] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
        self.field.draw(field, buf, theme);
        text::draw_wrapped(note, color, below, buf);
    }
}

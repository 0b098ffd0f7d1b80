//! The chosen row of a list that may be longer than its area.

use ratatui::layout::{Position, Rect};

use crate::tui::Key;

const PAGE: usize = 10;

/// An index into a list whose length the caller passes in. The view keeps it near the middle.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListCursor(usize);

impl ListCursor {
    /// The chosen row.
    pub fn index(self) -> usize {
        self.0
    }

    /// Chooses a row.
    pub fn select(&mut self, index: usize) {
        self.0 = index;
    }

    /// Applies a key that moves in a list of `length`, and says whether it was one.
    pub fn handle(&mut self, key: Key, length: usize) -> bool {
        let wanted = match key {
            Key::Up => self.0.saturating_sub(1),
            Key::Down => self.0 + 1,
            Key::PageUp => self.0.saturating_sub(PAGE),
            Key::PageDown => self.0 + PAGE,
            Key::Home => 0,
            Key::End => length,
            _ => return false,
        };
        self.0 = wanted.min(length.saturating_sub(1));
        true
    }

    /// As [`ListCursor::handle`] for a short list: it wraps round, and Tab moves too.
    pub fn handle_wrapping(&mut self, key: Key, length: usize) -> bool {
        match key {
            Key::Up | Key::BackTab if length > 0 => self.0 = (self.0 + length - 1) % length,
            Key::Down | Key::Tab if length > 0 => self.0 = (self.0 + 1) % length,
            _ => return self.handle(key, length),
        }
        true
    }

    /// The rows that show in `area`, each with its line.
    pub fn rows(self, length: usize, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let height = usize::from(area.height);
        let first = self
            .0
            .saturating_sub(height / 2)
            .min(length.saturating_sub(height));
        (first..length).zip(area.rows())
    }

    /// The row that shows at `at`.
    pub fn row_at(self, at: Position, length: usize, area: Rect) -> Option<usize> {
        self.rows(length, area)
            .find(|(_, line)| line.contains(at))
            .map(|(index, _)| index)
    }
}

//! The chosen row of a list that may be longer than its area.

use ratatui::{
    prelude::*,
    widgets::{HighlightSpacing, List, ListState},
};

use crate::tui::{Key, Keys, Theme};

const PAGE: isize = 10;
const MARK: &str = "▸ ";
const MARK_WIDTH: u16 = 2;

/// What a key asks of a [`ListCursor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListAction {
    /// Move by so many rows, as far as the list goes.
    Move(isize),
    /// Move by so many rows, and come round at the ends.
    Cycle(isize),
}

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

    /// The keys of a long list. `help` says what is chosen: "Choose a game".
    pub fn keys(help: &'static str) -> Keys<ListAction> {
        use ListAction::Move;
        let pages = [(Key::PageUp, Move(-PAGE)), (Key::PageDown, Move(PAGE))];
        let ends = [(Key::Home, Move(isize::MIN)), (Key::End, Move(isize::MAX))];
        Keys::new()
            .keys([(Key::Up, Move(-1)), (Key::Down, Move(1))], "choose", help)
            .keys(pages, "", "Go ten rows up or down")
            .keys(ends, "", "Go to the first or the last row")
    }

    /// The keys of a short list, which comes round at its ends, and where Tab moves too.
    pub fn cycling_keys(help: &'static str) -> Keys<ListAction> {
        use ListAction::{Cycle, Move};
        Keys::new()
            .keys(
                [(Key::Up, Cycle(-1)), (Key::Down, Cycle(1))],
                "choose",
                help,
            )
            .alias(Key::BackTab, Cycle(-1))
            .alias(Key::Tab, Cycle(1))
            .alias(Key::Home, Move(isize::MIN))
            .alias(Key::End, Move(isize::MAX))
    }

    /// Moves in a list of `length`.
    pub fn act(&mut self, action: ListAction, length: usize) {
        let length = length.max(1);
        self.0 = match action {
            ListAction::Move(rows) => self.0.saturating_add_signed(rows).min(length - 1),
            ListAction::Cycle(rows) => {
                (self.0 as isize + rows).rem_euclid(length as isize) as usize
            }
        };
    }

    /// The rows that show in `area`, each with its line.
    pub fn rows(self, length: usize, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        (self.first_shown(length, area.height)..length).zip(area.rows())
    }

    /// The first row that shows in `height` lines.
    pub fn first_shown(self, length: usize, height: u16) -> usize {
        let height = usize::from(height);
        let first = self.0.saturating_sub(height / 2);
        first.min(length.saturating_sub(height))
    }

    /// Draws the rows that show, with the chosen one marked. `line` makes a row of a given width.
    pub fn draw<'a>(
        self,
        length: usize,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
        mut line: impl FnMut(usize, u16) -> Line<'a>,
    ) {
        let width = area.width.saturating_sub(MARK_WIDTH);
        // The widget is given only the rows in view, since a list may have a million.
        let lines = self.rows(length, area).map(|(index, _)| line(index, width));
        let chosen = self.0 - self.first_shown(length, area.height);
        let list = List::new(lines)
            .highlight_symbol(MARK)
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(theme.selected());
        let mut state = ListState::default().with_selected(Some(chosen));
        StatefulWidget::render(list, area, buf, &mut state);
    }

    /// The row that shows at `at`.
    pub fn row_at(self, at: Position, length: usize, area: Rect) -> Option<usize> {
        self.rows(length, area)
            .find(|(_, line)| line.contains(at))
            .map(|(index, _)| index)
    }
}

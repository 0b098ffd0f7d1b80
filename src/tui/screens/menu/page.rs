//! The look of every menu: a heading, a list, and the chosen entry's sentence and picture.

use ratatui::{
    prelude::*,
    widgets::{HighlightSpacing, List, ListItem, ListState},
};

use super::logo;
use crate::tui::{
    Key, Keys, Theme,
    widgets::{self, ListAction, ListCursor, text},
};

/// The narrowest window in which the picture stands beside the list.
const WIDE: u16 = 66;
/// The narrowest list in which every entry's sentence fits two lines.
const DESCRIBED: u16 = 56;
const SENTENCE_ROWS: u16 = 3;
const MIN_PICTURE_ROWS: u16 = 6;
const MARK: &str = " ▸ ";
const MARK_WIDTH: u16 = 3;

/// What a key asks of a menu.
#[derive(Clone, Copy)]
pub enum Action {
    /// Choose another entry.
    Choose(ListAction),
    /// Open the chosen one.
    Open,
}

/// The keys of every menu.
pub fn keys() -> Keys<Action> {
    let choosing = ListCursor::cycling_keys("Choose an entry; so do j and k");
    Keys::new()
        .key(Key::Enter, Action::Open, "open", "Open it; so does a click")
        .alias(' ', Action::Open)
        .with(choosing, Action::Choose)
}

/// Where the parts of a menu lie.
pub struct Page {
    /// The logo, or the topic's name.
    pub heading: Rect,
    /// The chosen entry's picture; empty where there is no room.
    pub picture: Rect,
    list: Rect,
    /// The chosen entry's sentence; empty where the list has them all.
    sentence: Rect,
    /// The lines that each entry takes.
    pitch: u16,
    count: usize,
}

impl Page {
    /// Shares `area` among `count` entries and the rest.
    pub fn new(count: usize, area: Rect) -> Self {
        let scale = 1 + u16::from(area.width >= 150 && area.height >= 36);
        let is_wide = area.width >= WIDE;
        let mut area = area.inner(Margin::new(scale * scale, scale - 1));
        if is_wide {
            // At 80 columns a board needs the margin at the right.
            area.width += 1;
        } else if area.height > 24 {
            (area.y, area.height) = (area.y + 1, area.height - 1);
        }
        let width = if is_wide {
            (logo::WIDTH * scale).max((area.width * 2 / 5).min(60))
        } else {
            area.width
        };
        let [left, beside] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)])
            .spacing(scale * scale)
            .areas(area);

        let entries = count as u16;
        let heading = Some(3 * scale + 2)
            .filter(|heading| heading + entries + SENTENCE_ROWS <= area.height)
            .unwrap_or(0);
        let room = area.height - heading;
        let pitch = match room / entries.max(1) {
            pitch @ 3.. if width >= DESCRIBED && is_wide => pitch.min(4),
            _ => 1,
        };
        let list = (entries * pitch).min(room);
        let sentence = if pitch > 1 { 0 } else { SENTENCE_ROWS + 1 }.min(room - list);
        let used = heading + list + sentence;
        let is_stacked = !is_wide && area.height - used >= MIN_PICTURE_ROWS;
        let left = widgets::centered(left, width, if is_stacked { left.height } else { used });
        let rows = [heading, list, sentence].map(Constraint::Length);
        let [heading, list, sentence, below] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])).areas(left);
        let gap = sentence.height.saturating_sub(SENTENCE_ROWS);
        Self {
            heading: Rect {
                height: heading.height.saturating_sub(1),
                ..heading
            },
            picture: if is_wide { beside } else { below },
            list: Rect {
                width: list.width.saturating_sub(u16::from(is_wide) * 2),
                ..list
            },
            sentence: Rect {
                y: sentence.y + gap,
                height: sentence.height - gap,
                ..sentence.inner(Margin::new(1, 0))
            },
            pitch,
            count,
        }
    }

    /// The entry under a click.
    pub fn entry_at(&self, at: Position, cursor: ListCursor) -> Option<usize> {
        if self.pitch == 1 {
            return cursor.row_at(at, self.count, self.list);
        }
        let is_inside = self.list.contains(at);
        is_inside.then(|| usize::from((at.y - self.list.y) / self.pitch))
    }

    /// Draws the entries, each a name and a sentence.
    pub fn draw(
        &self,
        entries: &[(&str, &str)],
        cursor: ListCursor,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let width = usize::from(self.list.width.saturating_sub(MARK_WIDTH));
        let items = entries.iter().enumerate().map(|(index, (name, about))| {
            let is_chosen = index == cursor.index();
            let mut lines = vec![if self.pitch > 1 {
                Line::from(*name).bold()
            } else {
                Line::from(*name)
            }];
            let color = if is_chosen { theme.text } else { theme.dim };
            let sentence = text::wrap(about, width).into_iter();
            lines.extend(sentence.map(|line| line.fg(color).into()));
            lines.resize(self.pitch.into(), Line::default());
            ListItem::new(lines)
        });
        let first = match self.pitch {
            1 => cursor.first_shown(self.count, self.list.height),
            _ => 0,
        };
        let mut state = ListState::default()
            .with_offset(first)
            .with_selected(Some(cursor.index()));
        let list = List::new(items)
            .highlight_symbol(MARK)
            .highlight_spacing(HighlightSpacing::Always);
        StatefulWidget::render(list, self.list, buf, &mut state);
        // The bar covers the name alone, so that the sentence below it stays easy to read.
        let chosen = (cursor.index() - first) * usize::from(self.pitch);
        if let Some(row) = self.list.rows().nth(chosen) {
            buf.set_style(row, theme.selected());
        }
        if let Some((_, about)) = entries.get(cursor.index()) {
            text::draw_wrapped(about, theme.dim, self.sentence, buf);
        }
    }
}

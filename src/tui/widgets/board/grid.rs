//! Where the cells of a board lie on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::{
    size::Size,
    tui::{Theme, widgets::centered},
};

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// In half blocks, this many pixels from one cell to the next.
    Pixels(u16),
    /// In characters, between ruled lines, this many lines from one cell to the next.
    Ruled(u16),
    /// Two characters on one line.
    Compact,
}

impl Scale {
    /// The distance between cells, in characters across or in half lines down.
    pub fn pitch(self) -> u16 {
        match self {
            Scale::Pixels(pitch) => pitch,
            Scale::Ruled(lines) => 2 * lines,
            Scale::Compact => 2,
        }
    }

    /// What the board's closing edge adds across, and in half lines down.
    fn edge(self) -> (u16, u16) {
        match self {
            Scale::Pixels(2..) => (1, 1),
            Scale::Pixels(_) => (0, 0),
            Scale::Ruled(_) => (1, 2),
            Scale::Compact => (1, 0),
        }
    }

    fn extent(self, size: Size) -> (u16, u16) {
        let (across, down) = self.edge();
        (
            size.cols as u16 * self.pitch() + across,
            (size.rows as u16 * self.pitch() + down).div_ceil(2),
        )
    }
}

/// The room kept beside a board for its labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gutters {
    /// Columns at the left.
    pub left: u16,
    /// Lines above.
    pub top: u16,
}

/// A board placed in an area: whole if it can be, else the part around a cell.
#[derive(Clone, Debug)]
pub struct Grid {
    /// How large a cell is.
    pub scale: Scale,
    /// The cells.
    pub area: Rect,
    /// The cells and their gutters.
    pub outer: Rect,
    size: Size,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Grid {
    /// The largest board of `size` in the middle of `area`, with the (row, column) `focus` in view.
    /// Without gutters it is a mere picture, which may shrink to a pixel a cell.
    pub fn fit(
        size: Size,
        gutters: Gutters,
        focus: (usize, usize),
        area: Rect,
        theme: &Theme,
    ) -> Self {
        let room = (
            area.width.saturating_sub(gutters.left),
            area.height.saturating_sub(gutters.top),
        );
        let large = if theme.has_pixels() {
            [14, 12, 11, 10, 9, 8, 7, 6, 5, 4]
                .map(Scale::Pixels)
                .to_vec()
        } else {
            [4, 3, 2].map(Scale::Ruled).to_vec()
        };
        let tiny =
            (theme.has_pixels() && gutters == Gutters::default()).then_some(Scale::Pixels(1));
        let fits = |scale: &Scale| scale.extent(size).0 <= room.0 && scale.extent(size).1 <= room.1;
        let whole = large
            .into_iter()
            .chain([Scale::Compact])
            .chain(tiny)
            .find(fits);
        let scale = whole.unwrap_or(Scale::Compact);
        let around = |focus: usize, length: usize, room: u16| {
            let shown = if whole.is_some() {
                length
            } else {
                length.min(room.into())
            };
            let first = focus.saturating_sub(shown / 2).min(length - shown);
            first..first + shown
        };
        let (rows, cols) = (
            around(focus.0, size.rows, room.1),
            around(focus.1, size.cols, room.0.saturating_sub(1) / 2),
        );
        let (width, height) = scale.extent(Size::new(rows.len(), cols.len()));
        let outer = centered(area, width + gutters.left, height + gutters.top);
        let cells = Rect::new(outer.x + gutters.left, outer.y + gutters.top, width, height)
            .intersection(outer);
        Self {
            scale,
            area: cells,
            outer,
            size,
            rows,
            cols,
        }
    }

    /// Whether every cell is in view.
    pub fn is_whole(&self) -> bool {
        self.rows.len() * self.cols.len() == self.size.cells()
    }

    /// The rows in view, from the top.
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// The columns in view.
    pub fn cols(&self) -> Range<usize> {
        self.cols.clone()
    }

    /// Arrows toward the parts of the board that are out of view.
    pub fn hidden_sides(&self) -> String {
        let sides = [
            (self.cols.start > 0, '◂'),
            (self.rows.start > 0, '▴'),
            (self.rows.end < self.size.rows, '▾'),
            (self.cols.end < self.size.cols, '▸'),
        ];
        sides
            .into_iter()
            .filter_map(|(is_hidden, arrow)| is_hidden.then_some(arrow))
            .collect()
    }

    /// The corner of a cell in view, with its share of the lines: characters across, half lines down.
    pub(super) fn corner(&self, row: usize, col: usize) -> (u16, u16) {
        (
            (col - self.cols.start) as u16 * self.scale.pitch(),
            (row - self.rows.start) as u16 * self.scale.pitch(),
        )
    }

    /// The most characters that a cell can hold.
    pub fn label_width(&self) -> u16 {
        if self.scale == Scale::Compact {
            2
        } else {
            self.scale.pitch() - self.scale.edge().0
        }
    }

    /// The line through the middle of a cell in view.
    pub fn label_area(&self, row: usize, col: usize) -> Rect {
        let (x, y) = self.corner(row, col);
        let (across, down) = self.scale.edge();
        let middle = (y + (self.scale.pitch() + down - 1) / 2) / 2;
        Rect::new(
            self.area.x + x + across,
            self.area.y + middle,
            self.label_width(),
            1,
        )
        .intersection(self.area)
    }

    /// The column under `at`, on the board or in the gutter above it.
    pub fn col_at(&self, at: Position) -> Option<usize> {
        let offset =
            at.x.checked_sub(self.area.x)
                .filter(|_| self.outer.contains(at))?;
        self.cols().nth(
            (offset.saturating_sub(u16::from(self.scale == Scale::Compact)) / self.scale.pitch())
                .into(),
        )
    }

    /// The row and column under `at`.
    pub fn cell_at(&self, at: Position) -> Option<(usize, usize)> {
        let offset = at.y.checked_sub(self.area.y)?;
        Some((
            self.rows().nth((2 * offset / self.scale.pitch()).into())?,
            self.col_at(at)?,
        ))
    }
}

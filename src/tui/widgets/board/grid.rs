//! Where the cells of a board lie on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::stencil::Point;
use crate::{
    size::Size,
    tui::{Theme, widgets::centered},
};

/// The widest cell, in columns.
pub(super) const MAX_PITCH: u16 = 20;

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// In block characters, this many columns from one cell to the next.
    Blocks(u16),
    /// In characters, between ruled lines, this many lines from one cell to the next.
    Ruled(u16),
    /// Two characters on one line.
    Compact,
    /// Half a character.
    Specks,
}

impl Scale {
    /// The distance between cells, in characters across or in half lines down.
    pub fn pitch(self) -> u16 {
        match self {
            Scale::Blocks(pitch) => pitch,
            Scale::Ruled(lines) => 2 * lines,
            Scale::Compact => 2,
            Scale::Specks => 1,
        }
    }

    /// How far the first cell lies from the board's corner.
    fn shift(self, theme: &Theme) -> Point {
        let (x, y) = match self {
            Scale::Blocks(_) if theme.has_only_halves() => (1, 1),
            // A mark must be a character here, so the middle of a cell must be the middle of one.
            Scale::Blocks(6) => (1, 0),
            // Each piece is then centred on a line or between two, and both come out alike.
            Scale::Blocks(pitch) => (0, pitch % 2),
            Scale::Ruled(_) => (1, 2),
            Scale::Compact => (2, 0),
            Scale::Specks => (0, 0),
        };
        Point { x, y }
    }

    fn extent(self, size: Size, theme: &Theme) -> (u16, u16) {
        let (shift, span) = (self.shift(theme), 2 * self.pitch());
        (
            (size.cols as u16 * span + shift.x).div_ceil(2),
            (size.rows as u16 * span + shift.y).div_ceil(4),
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
    pub(super) shift: Point,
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
        let large: Vec<_> = if theme.has_pixels() {
            (4..=MAX_PITCH).rev().map(Scale::Blocks).collect()
        } else {
            (2..=MAX_PITCH / 2).rev().map(Scale::Ruled).collect()
        };
        let tiny = (theme.has_pixels() && gutters == Gutters::default()).then_some(Scale::Specks);
        let fits = |scale: &Scale| {
            let (width, height) = scale.extent(size, theme);
            width <= room.0 && height <= room.1
        };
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
        let (width, height) = scale.extent(Size::new(rows.len(), cols.len()), theme);
        let outer = centered(area, width + gutters.left, height + gutters.top);
        let cells = Rect::new(outer.x + gutters.left, outer.y + gutters.top, width, height)
            .intersection(outer);
        Self {
            scale,
            area: cells,
            outer,
            shift: scale.shift(theme),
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

    /// The middle of a cell in view.
    pub(super) fn centre(&self, row: usize, col: usize) -> Point {
        let ((x, y), pitch) = (self.corner(row, col), self.scale.pitch());
        Point {
            x: 2 * (self.area.x + x) + pitch + self.shift.x,
            y: 4 * self.area.y + 2 * y + pitch + self.shift.y,
        }
    }

    /// The most characters that a cell can hold.
    pub fn label_width(&self) -> u16 {
        match self.scale {
            Scale::Compact | Scale::Specks => self.scale.pitch(),
            _ => self.scale.pitch() - 1,
        }
    }

    /// The line through the middle of a cell in view.
    pub fn label_area(&self, row: usize, col: usize) -> Rect {
        let centre = self.centre(row, col);
        let width = self.scale.pitch() - self.shift.x % 2;
        Rect::new((centre.x - width) / 2, (centre.y - 1) / 4, width, 1).intersection(self.area)
    }

    /// The column under `at`, on the board or in the gutter above it.
    pub fn col_at(&self, at: Position) -> Option<usize> {
        let offset =
            at.x.checked_sub(self.area.x)
                .filter(|_| self.outer.contains(at))?;
        let offset = (2 * offset + 1).saturating_sub(self.shift.x);
        self.cols().nth((offset / (2 * self.scale.pitch())).into())
    }

    /// The row and column under `at`.
    pub fn cell_at(&self, at: Position) -> Option<(usize, usize)> {
        let offset = (4 * at.y.checked_sub(self.area.y)? + 2).saturating_sub(self.shift.y);
        let row = self
            .rows()
            .nth((offset / (2 * self.scale.pitch())).into())?;
        Some((row, self.col_at(at)?))
    }
}

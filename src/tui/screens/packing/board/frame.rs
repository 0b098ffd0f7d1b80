//! Where a board lies in the window, and how large its cells are.

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType},
};

use crate::{
    packing::Board,
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// The sides that a cell may have, in pixels: half blocks, so a column wide and half a row high.
const SIDES: [usize; 10] = [16, 14, 12, 10, 8, 6, 5, 4, 3, 2];

/// What to do with a board that is too large for whole cells.
#[derive(Clone, Copy)]
pub enum Zoom {
    /// Shrink it to fit.
    Out,
    /// Show the part that holds this row and column.
    At(usize, usize),
    /// The same, with cells that are whole rows of text, so that they can be written in.
    Text(usize, usize),
}

/// The place and scale of a board.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The cells of the window that the board takes, inside its border.
    pub inner: Rect,
    /// This many pixels show this many cells.
    scale: (usize, usize),
    /// The first row and column shown, and how many of each.
    first: (usize, usize),
    shown: (usize, usize),
    whole: (usize, usize),
}

impl Frame {
    /// The largest view of a board that fits in the middle of `room`.
    pub fn new(board: &Board, room: Rect, zoom: Zoom, theme: &Theme) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let room = room.inner(Margin::new(1, 1));
        let (width, height) = (usize::from(room.width), 2 * usize::from(room.height));
        let odd_allowed = super::has_shades(theme) && !matches!(zoom, Zoom::Text(..));
        let fits = |side: &usize| {
            cols * side <= width && rows * side <= height && (odd_allowed || side.is_multiple_of(2))
        };
        let (scale, first, shown) = match (SIDES.into_iter().find(fits), zoom) {
            (Some(side), _) => ((side, 1), (0, 0), (rows, cols)),
            (None, Zoom::At(row, col) | Zoom::Text(row, col)) => {
                let shown = (rows.min(height / 2), cols.min(width / 2));
                (
                    (2, 1),
                    (page(row, shown.0, rows), page(col, shown.1, cols)),
                    shown,
                )
            }
            (None, Zoom::Out) if cols <= width && rows <= height => ((1, 1), (0, 0), (rows, cols)),
            (None, Zoom::Out) if width * rows < height * cols => {
                ((width, cols), (0, 0), (rows, cols))
            }
            (None, Zoom::Out) => ((height, rows), (0, 0), (rows, cols)),
        };
        let pixels = |cells: usize| (cells * scale.0).div_ceil(scale.1) as u16;
        let inner = widgets::centered(room, pixels(shown.1), pixels(shown.0).div_ceil(2));
        Self {
            inner,
            scale,
            first,
            shown,
            whole: (rows, cols),
        }
    }

    /// The cells that the board takes with its border.
    pub fn outer(&self) -> Rect {
        if self.inner.is_empty() {
            self.inner
        } else {
            self.inner.outer(Margin::new(1, 1))
        }
    }

    /// The same view with its border starting in column `x`.
    pub fn moved_to(self, x: u16) -> Self {
        Self {
            inner: Rect {
                x: x + 1,
                ..self.inner
            },
            ..self
        }
    }

    /// The same view with its border starting in row `y`.
    pub fn raised_to(mut self, y: u16) -> Self {
        self.inner.y = y + 1;
        self
    }

    /// The side of a cell in pixels, or 0 if several share a pixel.
    pub fn cell_side(&self) -> usize {
        self.scale.0 / self.scale.1
    }

    /// Whether the board is shrunk or cut to fit.
    pub fn is_cramped(&self) -> bool {
        self.cell_side() < 2 || self.shown != self.whole
    }

    /// The row and column under a click.
    pub fn cell_at(&self, at: Position) -> Option<(usize, usize)> {
        self.inner.contains(at).then_some(())?;
        self.cell_of_pixel(
            (at.x - self.inner.x).into(),
            2 * usize::from(at.y - self.inner.y),
        )
    }

    /// The row and column that a pixel shows.
    pub(super) fn cell_of_pixel(&self, x: usize, y: usize) -> Option<(usize, usize)> {
        let cell = |pixel: usize| (pixel * self.scale.1).checked_div(self.scale.0);
        let (row, col) = (cell(y)?, cell(x)?);
        (row < self.shown.0 && col < self.shown.1)
            .then_some((self.first.0 + row, self.first.1 + col))
    }

    /// The part of the window that shows a cell, where cells are whole rows of text.
    pub fn area_of(&self, row: usize, col: usize) -> Option<Rect> {
        let (row, col) = (
            row.checked_sub(self.first.0)?,
            col.checked_sub(self.first.1)?,
        );
        let side = self.cell_side() as u16;
        let area = || {
            Rect::new(
                self.inner.x + col as u16 * side,
                self.inner.y + row as u16 * side / 2,
                side,
                side / 2,
            )
        };
        (row < self.shown.0 && col < self.shown.1).then(area)
    }

    pub(super) fn draw_border(&self, title: &str, buf: &mut Buffer, theme: &Theme) {
        let label = |words: &str| {
            let words = text::fit(words, usize::from(self.inner.width).saturating_sub(2));
            Line::from(if words.is_empty() {
                words
            } else {
                format!(" {words} ")
            })
            .centered()
        };
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme.faint);
        block = block.title(label(title).fg(theme.accent).bold());
        if self.shown != self.whole {
            let (row, col) = self.first;
            let part = format!(
                "rows {}-{}, cols {}-{}",
                row + 1,
                row + self.shown.0,
                col + 1,
                col + self.shown.1
            );
            block = block.title_bottom(label(&part).fg(theme.dim));
        }
        block.render(self.outer(), buf);
    }
}

/// The first of `shown` lines that hold `focus` and a piece that starts there. It moves in jumps,
/// since each move repaints the whole board.
fn page(focus: usize, shown: usize, whole: usize) -> usize {
    let jump = (shown / 3).max(1);
    (focus / jump * jump)
        .saturating_sub(shown.saturating_sub(4) / 3)
        .min(whole - shown)
}

//! A board with its pieces, at any size and on any terminal.

mod blocks;
mod frame;
mod landing;
mod letters;
mod tiling;

use ratatui::prelude::*;

pub use frame::{Frame, Zoom};
pub use landing::Landing;
pub use tiling::Tiling;

use crate::{
    packing::{Cell, pose::Spot},
    tui::{ColorDepth, Theme},
};

/// What stands out in a cell, by its shape as well as its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// Part of the piece that landed last.
    Newest,
    /// Part of the piece that is landing, at this stage.
    Landing(u8),
    /// Part of the piece in hand, over an empty cell.
    Held,
    /// Part of the piece in hand, over a filled cell.
    Clash,
    /// Left empty at the end.
    Gap,
}

/// A board, and what is marked on it.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    /// The pieces.
    pub tiling: &'a Tiling,
    /// The piece that landed last.
    pub newest: Option<Spot>,
    /// The stage that the last piece has reached, while it lands.
    pub landing: Option<u8>,
    /// The piece that a player is about to place.
    pub held: Option<Spot>,
    /// Whether the empty cells are marked as gaps.
    pub shows_gaps: bool,
    /// Whether the pieces are faded, so that something can be drawn over them.
    pub is_faded: bool,
}

impl<'a> BoardView<'a> {
    /// A board with nothing marked.
    pub fn new(tiling: &'a Tiling) -> Self {
        Self {
            tiling,
            newest: None,
            landing: None,
            held: None,
            shows_gaps: false,
            is_faded: false,
        }
    }

    /// A board that is being packed: it marks the newest piece or, at the end, the gaps.
    pub fn in_progress(tiling: &'a Tiling, is_over: bool) -> Self {
        let newest = tiling.spots().last().copied().filter(|_| !is_over);
        Self {
            newest,
            shows_gaps: is_over,
            ..Self::new(tiling)
        }
    }

    /// Draws the board, and a border with a title.
    pub fn draw(&self, title: &str, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
        frame.draw_border(title, buf, theme);
        if has_shades(theme) || theme.has_pixels() && frame.cell_side() < 2 {
            blocks::draw(self, frame, buf, theme);
        } else {
            letters::draw(self, frame, buf, theme);
        }
    }

    fn mark(&self, row: usize, col: usize) -> Mark {
        let covers =
            |spot: Option<Spot>| spot.is_some_and(|spot| spot.cells().contains(&(row, col)));
        if let Some(stage) = self.landing
            && covers(self.tiling.spots().last().copied())
        {
            return Mark::Landing(stage);
        }
        match (self.tiling.board().is_empty(row, col), covers(self.held)) {
            (true, true) => Mark::Held,
            (false, true) => Mark::Clash,
            (true, false) if self.shows_gaps => Mark::Gap,
            (false, false) if covers(self.newest) => Mark::Newest,
            _ => Mark::None,
        }
    }

    /// The colour of what fills a cell, or is held over it. Small pieces differ in shade, having no edges.
    fn color(&self, row: usize, col: usize, side: usize, theme: &Theme) -> Option<Color> {
        if let Some(held) = self.held.filter(|_| self.mark(row, col) == Mark::Held) {
            return Some(theme.pieces[held.piece() as usize]);
        }
        let color = match self.tiling.board().at(row, col) {
            Cell::Empty => return None,
            Cell::Blocked if self.is_faded => return Some(theme.faint),
            Cell::Blocked => return Some(theme.background),
            Cell::Piece(piece) => theme.pieces[piece as usize],
        };
        Some(match self.tiling.shade(row, col) {
            _ if self.is_faded => theme.faint,
            _ if side > 2 => color,
            // Lighter shades keep their hue in 256 colours, where darker ones turn muddy.
            shade => theme.blend(color, WHITE, [0.0, 0.38, 0.65, 0.2][usize::from(shade)]),
        })
    }
}

/// Whether pieces can be drawn in pixels, with lighter and darker shades of their colours.
fn has_shades(theme: &Theme) -> bool {
    theme.has_pixels() && matches!(theme.depth(), ColorDepth::True | ColorDepth::Indexed)
}

const BLACK: Color = Color::Rgb(0, 0, 0);
const WHITE: Color = Color::Rgb(255, 255, 255);

//! A grid of round pieces, as large as its area allows: the board of either game.

mod grid;
mod in_pixels;
mod in_text;

use ratatui::prelude::*;

use crate::{game::Side, tui::Theme};
pub use grid::{Grid, Gutters, Scale};

/// What a board is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skin {
    /// Black and white disks on ruled felt.
    Felt,
    /// X and O coins in the holes of a rack.
    Rack,
}

impl Skin {
    /// The colour of one side's pieces.
    pub fn color(self, side: Side, theme: &Theme) -> Color {
        (if self == Skin::Felt {
            theme.disks
        } else {
            theme.coins
        })[side.index()]
    }

    /// The colours of the two sides on a chart, where a black disk's would not show.
    pub fn chart_colors(self, theme: &Theme) -> [Color; 2] {
        if self == Skin::Felt {
            [theme.dim, theme.text]
        } else {
            theme.coins
        }
    }

    /// The colour of lines between its cells.
    pub fn rule_color(self, theme: &Theme) -> Color {
        if self == Skin::Felt {
            theme.felt_line
        } else {
            theme.rack
        }
    }

    /// One side's piece as a character.
    pub fn glyph(self, side: Side, theme: &Theme) -> &'static str {
        (if self == Skin::Felt && !theme.is_ascii() {
            ["●", "○"]
        } else {
            ["X", "O"]
        })[side.index()]
    }

    /// One side's piece on a patch of its board, three cells wide, for a legend.
    pub fn chip(self, side: Side, theme: &Theme) -> Span<'static> {
        let (glyph, color) = (self.glyph(side, theme), self.color(side, theme));
        match self {
            Skin::Felt => format!(" {} ", if theme.has_pixels() { "●" } else { glyph })
                .fg(color)
                .bg(theme.felt),
            Skin::Rack => format!(" {glyph} ").fg(theme.disks[0]).bg(color).bold(),
        }
    }
}

/// What is pointed out about a cell. Each has a shape of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    #[default]
    None,
    /// An empty cell that may be played.
    Legal,
    /// The empty cell where this side's piece would come to rest.
    Landing(Side),
    /// The empty cell that the engine advises.
    Hint,
    /// An empty cell that would complete four, for each side.
    Threat([bool; 2]),
    /// The piece that was played last.
    Newest,
    /// A piece that the cursor's move would reverse.
    WouldFlip,
    /// A piece of the winning line.
    Winning,
}

/// What one cell shows.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    /// Whose piece lies there.
    pub piece: Option<Side>,
    /// How far the piece is turned on its edge, from 0 to 1.
    pub tilt: f32,
    /// How brightly the piece glows, from 0 to 1.
    pub glow: f32,
    /// What is pointed out.
    pub mark: Mark,
    /// Whether the cursor is here.
    pub has_cursor: bool,
    /// Text for an empty cell, no longer than [`Grid::label_width`].
    pub label: Option<Span<'static>>,
}

/// Draws the visible cells of `grid`, asking `spot` for each row and column.
pub fn draw(
    grid: &Grid,
    skin: Skin,
    spot: impl Fn(usize, usize) -> Spot,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let spots: Vec<_> = grid
        .rows()
        .flat_map(|row| grid.cols().map(move |col| (row, col)))
        .map(|(row, col)| (row, col, spot(row, col)))
        .collect();
    match grid.scale {
        Scale::Pixels(pitch) => in_pixels::draw(grid, pitch.into(), skin, &spots, buf, theme),
        Scale::Ruled(_) | Scale::Compact => in_text::draw(grid, skin, &spots, buf, theme),
    }
    for (row, col, spot) in spots {
        if let Some(label) = spot.label {
            Line::from(label)
                .centered()
                .render(grid.label_area(row, col), buf);
        }
    }
}

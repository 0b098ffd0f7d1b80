//! A grid of round pieces, as large as its area allows: the board of either game.

mod grid;
mod in_blocks;
mod in_text;
mod stencil;
#[cfg(test)]
mod tests;

use ratatui::prelude::*;

use super::Pixels;
use crate::{game::Side, tui::Theme};
pub use grid::{Grid, Gutters, Scale};
pub use stencil::RISING;

/// What a board is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skin {
    /// Black and white disks on felt.
    Felt,
    /// Red and yellow coins in the holes of a rack.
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

    /// The colour of a piece that matters less just now, or is only imagined.
    fn faded(self, side: Side, theme: &Theme) -> Color {
        (if self == Skin::Felt {
            theme.faded_disks
        } else {
            theme.faded_coins
        })[side.index()]
    }

    /// The colour that its pieces lie on.
    pub fn ground(self, theme: &Theme) -> Color {
        if self == Skin::Felt {
            theme.felt
        } else {
            theme.hole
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
        match self {
            Skin::Felt if theme.has_pixels() => "●",
            // A solid disk has the colour of the text, which is white on a dark terminal.
            Skin::Felt if !theme.is_ascii() && (side == Side::First) == theme.is_light() => "●",
            Skin::Felt if !theme.is_ascii() => "○",
            Skin::Rack if theme.has_pixels() && !theme.letters_coins() => "●",
            _ => ["X", "O"][side.index()],
        }
    }

    /// One side's piece on a patch of its board, three cells wide, for a legend.
    pub fn chip(self, side: Side, theme: &Theme) -> Span<'static> {
        let (glyph, color) = (self.glyph(side, theme), self.color(side, theme));
        let chip = format!(" {glyph} ");
        match self {
            Skin::Felt if glyph == "●" || !theme.has_color() => chip.fg(color).bg(theme.felt),
            Skin::Felt => chip.fg(self.color(!side, theme)).bg(color),
            Skin::Rack if glyph == "●" => chip.fg(color).bg(theme.rack),
            Skin::Rack => chip.fg(theme.disks[0]).bg(color),
        }
    }
}

/// What is pointed out about a cell.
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
    /// A cell that stands out, as one of the winning four does.
    Lit,
}

impl Mark {
    /// The letter for a cell that would complete four for these sides.
    fn threat_letter(sides: [bool; 2]) -> &'static str {
        match sides {
            [true, true] => "&",
            [true, false] => "x",
            _ => "o",
        }
    }
}

/// How strongly a piece is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shade {
    /// In its own colour.
    #[default]
    Plain,
    /// Faded, so that others stand out, or because it is only imagined.
    Faded,
    /// Tinted, because the cursor's move would reverse it.
    WouldFlip,
}

/// What one cell shows.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    /// Whose piece lies there.
    pub piece: Option<Side>,
    /// How far the piece is turned on its edge, from 0 to 1.
    pub tilt: f32,
    /// How strongly the piece is drawn.
    pub shade: Shade,
    /// What is pointed out.
    pub mark: Mark,
    /// Whether the cursor is here.
    pub has_cursor: bool,
    /// Text for its middle, no longer than [`Grid::label_width`].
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
        Scale::Blocks(_) => in_blocks::draw(grid, skin, &spots, buf, theme),
        Scale::Specks => return draw_specks(grid, skin, &spots, buf, theme),
        Scale::Ruled(_) | Scale::Compact => in_text::draw(grid, skin, &spots, buf, theme),
    }
    for (row, col, spot) in spots {
        let Some(mut label) = spot.label else {
            continue;
        };
        if let Some(side) = spot.piece {
            let is_dark = skin == Skin::Rack || side == Side::First;
            label = label
                .fg(theme.disks[usize::from(is_dark)])
                .bg(skin.faded(side, theme));
        }
        Line::from(label)
            .centered()
            .render(grid.label_area(row, col), buf);
    }
}

/// Draws the coin that waits above a column, on the two lines from `top`.
pub fn draw_waiting(
    grid: &Grid,
    col: usize,
    top: u16,
    side: Side,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let color = Skin::Rack.color(side, theme);
    if let Scale::Blocks(_) = grid.scale {
        return in_blocks::draw_waiting(grid, col, top, color, buf, theme);
    }
    let line = Rect {
        y: top + 1,
        ..grid.label_area(grid.rows().start, col)
    };
    let coin = Skin::Rack.glyph(side, theme).fg(color).bold();
    Line::from(coin).centered().render(line, buf);
}

fn draw_specks(
    grid: &Grid,
    skin: Skin,
    spots: &[(usize, usize, Spot)],
    buf: &mut Buffer,
    theme: &Theme,
) {
    let empty = if skin == Skin::Felt {
        theme.felt
    } else {
        theme.rack
    };
    let mut pixels = Pixels::covering(grid.area);
    for (row, col, spot) in spots {
        pixels.set(
            *col,
            *row,
            spot.piece.map_or(empty, |side| skin.color(side, theme)),
        );
    }
    pixels.draw(grid.area, buf);
}

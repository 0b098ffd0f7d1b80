//! A board in coloured block characters.

use ratatui::prelude::*;

use super::{
    Grid, Mark, Shade, Skin, Spot,
    stencil::{Block, Brush, Point, Shape},
};
use crate::{
    game::Side,
    tui::{ColorDepth, Theme},
};

/// The radius of a piece, in columns. The small ones are those that blocks follow most closely.
pub fn radius(pitch: u16, theme: &Theme) -> f32 {
    match pitch {
        _ if theme.has_only_halves() => f32::from(pitch - 1) / 2.0 - 0.08,
        ..=4 => 1.56,
        5 => 2.02,
        6 => 2.55,
        _ => 0.425 * f32::from(pitch),
    }
}

/// Draws `spots`, which are the cells in view row by row, each with its row and column.
pub fn draw(
    grid: &Grid,
    skin: Skin,
    spots: &[(usize, usize, Spot)],
    buf: &mut Buffer,
    theme: &Theme,
) {
    let mut painter = Painter {
        brush: Brush {
            buf,
            area: grid.area,
            only_halves: theme.has_only_halves(),
        },
        pitch: grid.scale.pitch(),
        skin,
        theme,
    };
    let grounds: Vec<_> = spots
        .iter()
        .map(|(row, col, spot)| painter.ground(row + col, spot))
        .collect();
    painter.lay_ground(grid, spots, &grounds);
    for (&(row, col, ref spot), ground) in spots.iter().zip(grounds) {
        painter.paint_spot(grid.centre(row, col), spot, ground);
    }
}

/// Draws one coin about the middle of two lines, as it waits above a board of `grid`.
pub fn draw_waiting(
    grid: &Grid,
    col: usize,
    top: u16,
    color: Color,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let x = grid.centre(grid.rows().start, col).x;
    let pitch = if theme.has_only_halves() {
        5 + x % 2
    } else {
        4 + x % 2
    };
    let radius = radius(pitch.min(grid.scale.pitch()), theme).min(2.3);
    let mut brush = Brush {
        buf,
        area: Rect {
            y: top,
            height: 2,
            ..grid.area
        },
        only_halves: theme.has_only_halves(),
    };
    let centre = Point { x, y: 4 * top + 4 };
    brush.stamp(
        Shape::Ellipse(radius, radius),
        centre,
        color,
        theme.background,
    );
}

struct Painter<'a> {
    brush: Brush<'a>,
    pitch: u16,
    skin: Skin,
    theme: &'a Theme,
}

impl Painter<'_> {
    /// The colour around a piece on the `diagonal`th diagonal.
    fn ground(&self, diagonal: usize, spot: &Spot) -> Color {
        let theme = self.theme;
        match self.skin {
            _ if spot.has_cursor && !self.has_inset_cursor(spot) => theme.cursor,
            // The smallest pieces have no room for a dot.
            Skin::Rack if spot.mark == Mark::Newest && self.pitch < 5 => theme.pointer,
            Skin::Rack => theme.rack,
            Skin::Felt if spot.mark == Mark::Lit => theme.pointer,
            Skin::Felt if spot.mark == Mark::Newest && self.pitch < 5 => theme.legal,
            Skin::Felt if diagonal % 2 == 1 => theme.dark_felt,
            Skin::Felt => theme.felt,
        }
    }

    /// Whether the cursor keeps clear of the edges of its square, which it shares with other disks' cells.
    fn has_inset_cursor(&self, spot: &Spot) -> bool {
        spot.has_cursor && spot.piece.is_none() && self.skin == Skin::Felt && self.pitch % 2 == 1
    }

    /// Fills the board with the `grounds` of its cells, which may meet within a character.
    fn lay_ground(&mut self, grid: &Grid, spots: &[(usize, usize, Spot)], grounds: &[Color]) {
        let (theme, (rows, cols)) = (self.theme, (grid.rows().len(), grid.cols().len()));
        let (shift, span) = (grid.shift, 2 * self.pitch);
        let index = |offset: u16, shift: u16| usize::from(offset.saturating_sub(shift) / span);
        let has_one_green = self.skin == Skin::Felt && theme.felt == theme.dark_felt;
        for at in grid.area.positions() {
            let (x, y) = (2 * (at.x - grid.area.x), 4 * (at.y - grid.area.y));
            let [left, right] = [x, x + 1].map(|x| index(x, shift.x).min(cols - 1));
            let [mut upper, mut lower] = [y, y + 3].map(|y| index(y, shift.y));
            let ground = |row: usize, col: usize| grounds[row.min(rows - 1) * cols + col];
            // The eighths of this line that belong to the row below.
            let below = usize::from((y + 4 - shift.y) % span * 2);
            let owner = if below > 4 {
                lower.min(rows - 1)
            } else {
                upper
            };
            let (row, col, spot) = &spots[owner.min(rows - 1) * cols + right];
            let is_edge = lower == rows && below > 4;
            // A piece reaches into a line that its square shares, and a character has two colours alone.
            // So the square takes all of that line, or its colour would show as a notch in the next.
            if spot.piece.is_some() && below != 4 {
                (upper, lower) = (owner, owner);
            }
            let Some(cell) = self.brush.cell(at) else {
                continue;
            };
            let color = ground(upper, left);
            let is_bare = spot.piece.is_none() && !spot.has_cursor;
            let is_on_felt = [ground(lower, right), color] == [theme.felt; 2];
            if is_edge {
                if theme.has_only_halves() {
                    cell.set_char('▀').set_fg(color);
                } else {
                    Block::rising(below)
                        .inverse()
                        .paint(cell, color, theme.background);
                }
            } else if has_one_green && (row + col) % 2 == 1 && is_bare && is_on_felt {
                // Shading makes a second, darker green.
                cell.set_char('░').set_fg(theme.felt_line).set_bg(color);
            } else if ground(lower, left) != color {
                Block::rising(below).paint(cell, ground(lower, left), color);
            } else if ground(upper, right) != color {
                Block::LEFT.paint(cell, color, ground(upper, right));
            } else {
                Block::FULL.paint(cell, color, color);
            }
        }
    }

    fn paint_spot(&mut self, centre: Point, spot: &Spot, ground: Color) {
        let (theme, skin) = (self.theme, self.skin);
        let radius = radius(self.pitch, theme);
        let face = match spot.piece {
            Some(side) if spot.shade == Shade::Plain => Some(skin.color(side, theme)),
            Some(side) => Some(skin.faded(side, theme)),
            None if skin == Skin::Felt => None,
            None if matches!(spot.mark, Mark::Lit | Mark::Hint) => Some(theme.pointer),
            None => Some(theme.hole),
        };
        if let Some(face) = face {
            let shape = Shape::Ellipse(radius * (1.0 - spot.tilt), radius);
            self.brush.stamp(shape, centre, face, ground);
        }
        let mut beneath = face.unwrap_or(ground);
        if self.has_inset_cursor(spot) {
            beneath = theme.cursor;
            let square = Shape::Square(f32::from(self.pitch / 2));
            self.brush.stamp(square, centre, beneath, ground);
        }
        let is_small = self.pitch < 5 && face.is_some();
        if spot.label.is_some() || spot.tilt > 0.0 {
            return;
        }
        match (spot.mark, spot.piece) {
            (Mark::Legal, _) => self.dot(centre, theme.legal, beneath),
            (Mark::Landing(side), _) if is_small => {
                let shape = Shape::Ellipse(radius, radius);
                self.brush
                    .stamp(shape, centre, skin.faded(side, theme), ground);
            }
            (Mark::Landing(side), _) => self.dot(centre, skin.color(side, theme), beneath),
            (Mark::Hint, _) if skin == Skin::Felt => self.dot(centre, theme.pointer, beneath),
            (Mark::Threat(sides), _) => self.threat(centre, sides, ground),
            (Mark::Newest, _) if is_small => {}
            (Mark::Newest, _) if skin == Skin::Felt => self.dot(centre, theme.newest, beneath),
            (Mark::Newest, _) => self.dot(centre, theme.disks[0], beneath),
            // Among 16 colours the faded coins look too much like the others.
            (Mark::Lit, Some(_))
                if skin == Skin::Rack
                    && theme.depth() == ColorDepth::Basic
                    && !theme.letters_coins() =>
            {
                self.dot(centre, theme.disks[0], beneath)
            }
            (_, Some(side)) if skin == Skin::Rack && theme.letters_coins() => {
                self.letter(centre, skin.glyph(side, theme), theme.disks[0], beneath)
            }
            _ => {}
        }
    }

    /// A mark that grows with the board.
    fn dot(&mut self, mut centre: Point, color: Color, beneath: Color) {
        let shape = match self.pitch {
            14.. => Shape::Ellipse(1.56, 1.56),
            8.. => Shape::Square(1.0),
            _ if self.brush.only_halves && centre.x.is_multiple_of(2) => Shape::Square(1.0),
            // No block lies in the middle of its cell.
            _ if centre.middle_of().is_some() => return self.letter(centre, "■", color, beneath),
            // Where four cells meet, the smallest square is two of their quadrants.
            _ if centre.x.is_multiple_of(2) && centre.y.is_multiple_of(4) => {
                centre.y -= 1;
                Shape::Square(0.5)
            }
            _ => Shape::Square(0.5),
        };
        self.brush.stamp(shape, centre, color, beneath);
    }

    /// A hole that would complete four, in the faded colour of whoever it would do so for.
    fn threat(&mut self, centre: Point, sides: [bool; 2], ground: Color) {
        let theme = self.theme;
        let side = Side::BOTH[usize::from(sides[1])];
        let (color, tint) = match sides {
            // Among 16 colours a faded coin looks too much like a real one.
            _ if theme.depth() == ColorDepth::Basic => (self.skin.color(side, theme), theme.hole),
            [true, true] => (theme.text, theme.pointer),
            _ => (theme.text, self.skin.faded(side, theme)),
        };
        let radius = radius(self.pitch, theme);
        self.brush
            .stamp(Shape::Ellipse(radius, radius), centre, tint, ground);
        let is_lettered = theme.letters_coins() || sides == [true; 2];
        let sign = if is_lettered {
            Mark::threat_letter(sides)
        } else {
            "!"
        };
        self.letter(centre, sign, color, tint);
    }

    fn letter(&mut self, centre: Point, letter: &str, color: Color, beneath: Color) {
        if let Some(cell) = self
            .brush
            .cell(Position::new(centre.x / 2, (centre.y - 1) / 4))
        {
            cell.set_symbol(letter).set_fg(color).set_bg(beneath);
            cell.modifier = Modifier::empty();
        }
    }
}

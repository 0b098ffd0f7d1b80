//! A board in half blocks.

use ratatui::prelude::*;

use super::{Grid, Mark, Skin, Spot};
use crate::{
    game::Side,
    tui::{ColorDepth, Theme, widgets::Pixels},
};

const WHITE: Color = Color::Rgb(255, 255, 255);

/// Paints shapes on one cell. They are tests of an offset from its centre, in pixels.
struct Brush<'a> {
    pixels: &'a mut Pixels,
    theme: &'a Theme,
    left: usize,
    top: usize,
    /// The side of the cell's square, within its lines.
    side: usize,
}

impl Brush<'_> {
    fn offsets(&self) -> impl Iterator<Item = (usize, usize, f32, f32)> + use<> {
        let (left, top, side) = (self.left, self.top, self.side);
        let from_centre = move |pixel: usize| pixel as f32 - (side as f32 - 1.0) / 2.0;
        (0..side * side)
            .map(move |index| (index % side, index / side))
            .map(move |(x, y)| (left + x, top + y, from_centre(x), from_centre(y)))
    }

    fn stamp(&mut self, color: Color, covers: impl Fn(f32, f32) -> bool) {
        for (x, y, ..) in self.offsets().filter(|&(.., dx, dy)| covers(dx, dy)) {
            self.pixels.set(x, y, color);
        }
    }

    /// An ellipse `width` times as wide as it is high, with a soft edge where colours allow.
    fn disk(&mut self, color: Color, radius: f32, width: f32) {
        let beyond_edge = |dx: f32, dy: f32| (dx / width).hypot(dy) - radius;
        if self.theme.depth() != ColorDepth::True || self.side == 1 {
            return self.stamp(color, |dx, dy| beyond_edge(dx, dy) <= 0.0);
        }
        for (x, y, dx, dy) in self.offsets() {
            // Few shades make few bytes.
            let cover = match beyond_edge(dx, dy) {
                ..-0.2 => 1.0,
                ..0.05 if self.side == 3 => 0.5,
                ..0.05 => 0.7,
                ..0.36 => 0.35,
                _ => 0.0,
            };
            let beneath = self.pixels.get(x, y).unwrap_or(color);
            self.pixels
                .set(x, y, self.theme.blend(beneath, color, cover));
        }
    }

    fn ring(&mut self, color: Color, radius: f32) {
        self.stamp(color, |dx, dy| (dx.hypot(dy) - radius).abs() < 0.47);
    }

    fn cross(&mut self, color: Color, reach: f32) {
        self.stamp(color, |dx, dy| {
            dx.abs() == dy.abs() && dx.hypot(dy) < reach.max(1.5)
        });
    }

    fn dot(&mut self, color: Color) {
        let radius = if self.side > 8 { 1.2 } else { 0.8 };
        self.stamp(color, |dx, dy| dx.hypot(dy) < radius);
    }

    fn diamond(&mut self, color: Color, reach: f32) {
        self.stamp(color, |dx, dy| dx.abs() + dy.abs() <= reach.max(1.0));
    }
}

/// Draws `spots`, each with its row and column, `pitch` pixels apart.
pub fn draw(
    grid: &Grid,
    pitch: usize,
    skin: Skin,
    spots: &[(usize, usize, Spot)],
    buf: &mut Buffer,
    theme: &Theme,
) {
    let mut pixels = Pixels::covering(grid.area);
    let line = usize::from(pitch > 1);
    let ground = if skin == Skin::Felt {
        theme.felt_line
    } else {
        theme.rack
    };
    pixels.fill(
        0,
        0,
        grid.cols().len() * pitch + line,
        grid.rows().len() * pitch + line,
        ground,
    );
    for &(row, col, ref spot) in spots {
        let (x, y) = grid.corner(row, col);
        let (x, y, side) = (usize::from(x), usize::from(y), pitch - line);
        let frame = if spot.has_cursor {
            Some(theme.cursor)
        } else {
            (spot.mark == Mark::Winning).then_some(theme.disks[1])
        };
        if let Some(frame) = frame {
            pixels.fill(x, y, pitch + line, pitch + line, frame);
        }
        let square = if skin == Skin::Felt {
            theme.felt
        } else {
            frame.unwrap_or(theme.rack)
        };
        pixels.fill(x + line, y + line, side, side, square);
        paint_spot(
            &mut Brush {
                pixels: &mut pixels,
                theme,
                left: x + line,
                top: y + line,
                side,
            },
            skin,
            spot,
        );
    }
    pixels.draw(grid.area, buf);
}

fn paint_spot(brush: &mut Brush, skin: Skin, spot: &Spot) {
    let theme = brush.theme;
    let radius = brush.side as f32 / 2.0 - if brush.side >= 9 { 0.95 } else { 0.0 };
    match spot.piece {
        Some(side) => paint_piece(brush, skin, side, radius, spot),
        None if skin == Skin::Rack => brush.disk(theme.hole, radius, 1.0),
        None => {}
    }
    if spot.label.is_some() || brush.side == 1 {
        return;
    }
    match spot.mark {
        Mark::None | Mark::Winning => {}
        Mark::Legal if theme.depth() == ColorDepth::Basic => brush.dot(theme.felt_line),
        Mark::Legal => brush.dot(theme.blend(theme.felt, WHITE, 0.3)),
        Mark::Landing(side) => brush.dot(skin.color(side, theme)),
        Mark::Hint => brush.diamond(theme.curves[0], radius * 0.85),
        Mark::Threat([for_x, for_o]) => {
            if for_o {
                brush.ring(theme.coins[1], radius * 0.55);
            }
            if for_x {
                brush.cross(theme.coins[0], radius * 0.7);
            }
        }
        Mark::Newest if skin == Skin::Felt => brush.dot(theme.newest),
        Mark::Newest if brush.side < 7 => brush.dot(theme.disks[0]),
        Mark::Newest => brush.diamond(theme.disks[0], radius * 0.2),
        Mark::WouldFlip => {
            let other = skin.color(spot.piece.map_or(Side::First, |side| !side), theme);
            brush.stamp(other, |dx, dy| dx > 0.0 && dx.hypot(dy) <= radius);
        }
    }
}

fn paint_piece(brush: &mut Brush, skin: Skin, side: Side, radius: f32, spot: &Spot) {
    let theme = brush.theme;
    let color = theme.blend(skin.color(side, theme), WHITE, spot.glow * 0.5);
    brush.disk(color, radius, (1.0 - spot.tilt).max(0.3));
    if spot.tilt > 0.0 || brush.side == 1 {
        return;
    }
    // The sides differ in their relief as well as their colour.
    match (skin, side) {
        (Skin::Felt, Side::First) => {}
        (Skin::Felt, Side::Second) => brush.ring(theme.shaded(color, 0.07), radius * 0.55),
        (Skin::Rack, Side::First) if brush.side != 4 => {
            brush.cross(theme.shaded(color, 0.16), radius * 0.7)
        }
        (Skin::Rack, Side::First) => {}
        (Skin::Rack, Side::Second) => brush.ring(theme.shaded(color, 0.13), radius * 0.55),
    }
}

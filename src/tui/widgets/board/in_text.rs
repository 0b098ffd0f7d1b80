//! A board in characters: without colour, in ASCII, or where cells are too small for pixels.

use ratatui::prelude::*;

use super::{Grid, Mark, Scale, Skin, Spot};
use crate::{game::Side, tui::Theme};

/// Draws `spots`, each with its row and column.
pub fn draw(
    grid: &Grid,
    skin: Skin,
    spots: &[(usize, usize, Spot)],
    buf: &mut Buffer,
    theme: &Theme,
) {
    let (ground, rule) = match skin {
        Skin::Felt => (theme.felt, theme.felt_line),
        Skin::Rack if grid.scale == Scale::Compact => (theme.surface, theme.dim),
        Skin::Rack => (theme.hole, theme.rack),
    };
    buf.set_style(grid.area, Style::new().fg(rule).bg(ground));
    if let Scale::Ruled(_) = grid.scale {
        draw_rules(grid, buf);
    }
    let mut put = |x: u16, y: u16, text: &str, style: Style| {
        let at = Position::new(grid.area.x + x, grid.area.y + y);
        if grid.area.contains(at) {
            buf.set_stringn(at.x, at.y, text, (grid.area.right() - at.x).into(), style);
        }
    };
    let pitch = grid.scale.pitch();
    for &(row, col, ref spot) in spots {
        let (x, y) = grid.corner(row, col);
        let is_ruled = grid.scale != Scale::Compact;
        let (top, lines) = if is_ruled {
            (y / 2 + 1, pitch / 2 - 1)
        } else {
            (y / 2, 1)
        };
        let (glyph, style) = face(skin, spot, theme);
        let glyph = if glyph == " " && !is_ruled {
            "·"
        } else {
            glyph
        };
        match spot.piece.filter(|_| lines > 1 && spot.tilt < 0.5) {
            Some(side) => (top..)
                .zip(sprite(skin, side, lines, theme))
                .for_each(|(y, line)| put(x + 2, y, line, style)),
            None => put(x + pitch / 2, top + (lines - 1) / 2, glyph, style),
        }
        if let Some(([left, right], color)) = brackets(spot, theme) {
            let inset = u16::from(is_ruled);
            for y in top..top + lines {
                put(x + inset, y, left, Style::new().fg(color).bold());
                put(x + pitch - inset, y, right, Style::new().fg(color).bold());
            }
        }
    }
}

fn draw_rules(grid: &Grid, buf: &mut Buffer) {
    let (area, pitch) = (grid.area, grid.scale.pitch());
    let place =
        |offset: u16, length: u16| usize::from(offset > 0) + usize::from(offset + 1 == length);
    for at in area.positions() {
        let (x, y) = (at.x - area.x, at.y - area.y);
        buf[at].set_char(
            match (x.is_multiple_of(pitch), y.is_multiple_of(pitch / 2)) {
                (true, true) => [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']]
                    [place(y, area.height)][place(x, area.width)],
                (true, false) => '│',
                (false, true) => '─',
                (false, false) => ' ',
            },
        );
    }
}

/// The one character that stands for a cell.
fn face(skin: Skin, spot: &Spot, theme: &Theme) -> (&'static str, Style) {
    let style = |color| Style::new().fg(color);
    if let Some(side) = spot.piece {
        let glyph = if spot.tilt >= 0.5 {
            "│"
        } else {
            skin.glyph(side, theme)
        };
        let style = style(skin.color(side, theme)).bold();
        return (
            glyph,
            if spot.mark == Mark::Winning {
                style.reversed()
            } else {
                style
            },
        );
    }
    match spot.mark {
        Mark::Legal => ("+", style(theme.cursor)),
        Mark::Landing(side) => (theme.glyph("▾", "v"), style(skin.color(side, theme))),
        Mark::Hint => ("◆", style(theme.curves[0]).bold()),
        Mark::Threat([true, true]) => ("&", style(theme.caution)),
        Mark::Threat([true, false]) => ("x", style(theme.coins[0])),
        Mark::Threat(_) => ("o", style(theme.coins[1])),
        _ => (" ", Style::new()),
    }
}

/// A piece of two or three `lines`.
fn sprite(skin: Skin, side: Side, lines: u16, theme: &Theme) -> &'static [&'static str] {
    match (skin, side, theme.is_ascii(), lines) {
        (Skin::Felt, Side::First, false, 2) => &["▟█▙", "▜█▛"],
        (Skin::Felt, Side::First, false, _) => &["▄███▄", "█████", "▀███▀"],
        (_, Side::First, _, 2) => &["\\ /", "/ \\"],
        (_, Side::First, ..) => &[" \\ / ", "  X  ", " / \\ "],
        (_, Side::Second, false, 2) => &["╭─╮", "╰─╯"],
        (_, Side::Second, false, _) => &["╭───╮", "│   │", "╰───╯"],
        (_, Side::Second, true, 2) => &[".-.", "'-'"],
        (_, Side::Second, true, _) => &[" .-. ", "(   )", " '-' "],
    }
}

fn brackets(spot: &Spot, theme: &Theme) -> Option<([&'static str; 2], Color)> {
    match spot.mark {
        _ if spot.has_cursor => Some((["[", "]"], theme.cursor)),
        Mark::Newest => Some((["(", ")"], theme.newest)),
        Mark::WouldFlip => Some((["~", "~"], theme.cursor)),
        Mark::Winning => Some((["*", "*"], theme.good)),
        _ => None,
    }
}

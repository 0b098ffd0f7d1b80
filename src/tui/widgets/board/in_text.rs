//! A board in characters: without colour, in ASCII, or where cells are too small for blocks.

use ratatui::prelude::*;

use super::{Grid, Mark, Scale, Shade, Skin, Spot};
use crate::{game::Side, tui::Theme};

/// Draws `spots`, each with its row and column.
pub fn draw(
    grid: &Grid,
    skin: Skin,
    spots: &[(usize, usize, Spot)],
    buf: &mut Buffer,
    theme: &Theme,
) {
    let is_ruled = grid.scale != Scale::Compact;
    let is_solid_rack = skin == Skin::Rack && theme.has_color() && (is_ruled || theme.has_pixels());
    let ground = if is_solid_rack {
        theme.rack
    } else {
        skin.ground(theme)
    };
    buf.set_style(
        grid.area,
        Style::new().fg(skin.rule_color(theme)).bg(ground),
    );
    if is_ruled && !is_solid_rack {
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
        let (top, lines) = if is_ruled {
            (y / 2 + 1, pitch / 2 - 1)
        } else {
            (y / 2, 1)
        };
        let middle = top + (lines - 1) / 2;
        let (glyph, style) = face(skin, spot, theme);
        let piece = spot.piece.filter(|_| spot.tilt < 0.5);
        if is_ruled && theme.has_color() {
            let hole = (skin == Skin::Rack).then_some(theme.hole);
            if let Some(color) = piece.and(style.fg).or(hole) {
                for (y, line) in (top..).zip(disk(" ", pitch - 1, lines)) {
                    put(
                        x + (pitch + 1 - line.len() as u16) / 2,
                        y,
                        &line,
                        Style::new().bg(color),
                    );
                }
            }
            match piece {
                Some(_) if skin == Skin::Felt || !theme.letters_coins() => {}
                Some(_) => put(x + pitch / 2, middle, glyph, theme.disks[0].into()),
                None => put(x + pitch / 2, middle, glyph, style),
            }
        } else if let Some(side) = piece.filter(|_| lines > 1) {
            for (y, line) in (top..).zip(sprite(skin.glyph(side, theme), lines, theme)) {
                put(
                    x + (pitch + 1 - line.chars().count() as u16) / 2,
                    y,
                    &line,
                    style,
                );
            }
        } else {
            match glyph {
                " " if is_solid_rack => put(x + 1, top, "●", theme.hole.into()),
                " " if !is_ruled && skin == Skin::Felt => {
                    put(x + 1, top, "·", theme.disks[0].into())
                }
                " " if !is_ruled => put(x + 1, top, "·", Style::new()),
                _ => put(x + pitch / 2, middle, glyph, style),
            }
        }
        if let Some(([left, right], color)) = brackets(spot, is_ruled, theme) {
            let inset = u16::from(is_ruled);
            for y in if lines > 2 {
                middle..middle + 1
            } else {
                top..top + lines
            } {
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
        let glyph = match skin.glyph(side, theme) {
            _ if spot.tilt >= 0.5 => "│",
            "●" if matches!(spot.mark, Mark::Newest | Mark::Lit) && theme.has_pixels() => "◉",
            glyph => glyph,
        };
        return match spot.shade {
            // In reverse video a disk would look like the other side's.
            Shade::Plain if spot.mark == Mark::Lit && skin == Skin::Rack && !theme.has_color() => {
                (glyph, Style::new().bold().reversed())
            }
            Shade::Plain => (glyph, style(skin.color(side, theme)).bold()),
            Shade::Faded | Shade::WouldFlip => (glyph, style(skin.faded(side, theme))),
        };
    }
    match spot.mark {
        Mark::Legal => (
            if theme.has_pixels() { "•" } else { "+" },
            style(theme.legal),
        ),
        Mark::Landing(side) => (theme.glyph("▾", "v"), style(skin.color(side, theme))),
        Mark::Hint | Mark::Lit => ("◆", style(theme.pointer).bold()),
        Mark::Threat(sides) => (
            Mark::threat_letter(sides),
            style(theme.coins[usize::from(sides[1])]),
        ),
        Mark::None | Mark::Newest => (" ", Style::new()),
    }
}

/// The lines of a round piece made of `fill`, which is up to an odd `width`.
fn disk(fill: &str, width: u16, lines: u16) -> Vec<String> {
    let line = |line: u16| {
        let height = f32::from(2 * line + 1) / f32::from(lines) - 1.0;
        let reach = f32::from(width) / 2.0 * (1.0 - height * height).sqrt();
        fill.repeat(2 * reach as usize + 1)
    };
    (0..lines).map(line).collect()
}

/// The lines of a large O. It is hollow, since a disk full of O looks much like one full of X.
fn ring(lines: u16) -> Vec<String> {
    let mut ring = disk("O", 2 * lines - 1, lines);
    for line in &mut ring[1..usize::from(lines) - 1] {
        *line = format!("OO{:1$}OO", "", line.len() - 4);
    }
    ring
}

/// The piece whose character is `glyph`, on two or more `lines`, without colour.
fn sprite(glyph: &str, lines: u16, theme: &Theme) -> Vec<String> {
    let drawn: &[&str] = match (glyph, theme.is_ascii(), lines) {
        ("●", _, 4..) => return disk("█", 2 * lines - 1, lines),
        ("○", _, 4..) => return disk("░", 2 * lines - 1, lines),
        ("O", _, 4..) => return ring(lines),
        (.., 4..) => return disk(glyph, 2 * lines - 1, lines),
        ("●", _, 2) => &["▟█▙", "▜█▛"],
        ("●", ..) => &["▄███▄", "█████", "▀███▀"],
        ("X", _, 2) => &["\\ /", "/ \\"],
        ("X", ..) => &[" \\ / ", "  X  ", " / \\ "],
        (_, false, 2) => &["╭─╮", "╰─╯"],
        (_, false, _) => &["╭───╮", "│   │", "╰───╯"],
        (_, true, 2) => &[".-.", "'-'"],
        (_, true, _) => &[" .-. ", "(   )", " '-' "],
    };
    drawn.iter().map(|&line| line.into()).collect()
}

/// What stands on both sides of a cell, where neither colour nor its own character can say it.
fn brackets(spot: &Spot, is_ruled: bool, theme: &Theme) -> Option<([&'static str; 2], Color)> {
    let is_filled = is_ruled && theme.has_color();
    let would_flip = spot.shade == Shade::WouldFlip && !theme.has_color();
    match spot.mark {
        _ if spot.has_cursor => Some((["[", "]"], theme.cursor)),
        _ if theme.has_pixels() && !theme.letters_coins() => None,
        Mark::Newest if would_flip => Some((["(", "~"], theme.newest)),
        Mark::Newest if is_filled && spot.piece == Some(Side::Second) => {
            Some((["(", ")"], theme.disks[0]))
        }
        Mark::Newest => Some((["(", ")"], theme.disks[1])),
        Mark::Lit => Some((["*", "*"], theme.pointer)),
        _ => would_flip.then_some((["~", "~"], theme.cursor)),
    }
}

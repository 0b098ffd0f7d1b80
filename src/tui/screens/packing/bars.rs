//! Two strategies' numbers as bars, back to back.

use ratatui::prelude::*;

use super::parts::take_rows;
use crate::tui::{Theme, widgets::text};

/// The columns between the two sides.
const AXIS_WIDTH: u16 = 8;

/// A label for the axis, and each side's number there if it has one.
pub type Pair = (String, [Option<u64>; 2]);

fn half(width: u16) -> usize {
    (width.saturating_sub(AXIS_WIDTH) / 2).into()
}

/// A line with a text for each side, in its colour, and one between them.
pub fn row(sides: [String; 2], middle: &str, width: u16, theme: &Theme) -> Line<'static> {
    let half = half(width);
    let [left, right] = sides.map(|side| text::fit(&side, half));
    Line::from(vec![
        format!("{left:>half$}").fg(theme.curves[1]),
        format!("{middle:^width$}", width = AXIS_WIDTH.into()).fg(theme.dim),
        right.fg(theme.curves[0]),
    ])
}

/// Draws `pairs` from the top of `area`. A bar of `tallest` is as long as there is room for.
pub fn draw(pairs: &[Pair], tallest: u64, mut area: Rect, buf: &mut Buffer, theme: &Theme) {
    let (width, digits) = (area.width, text::short_count(tallest).len().max(3));
    let room = half(width).saturating_sub(digits + 1) as u64;
    let thickness = (area.height / (pairs.len() as u16).max(8)).max(1);
    for (label, values) in pairs {
        let [left, right] =
            values.map(|value| (value.unwrap_or(0) * 2 * room).div_ceil(tallest) as usize);
        let bars = [
            "▐".repeat(left % 2) + &"█".repeat(left / 2),
            "█".repeat(right / 2) + &"▌".repeat(right % 2),
        ];
        let [left, right] = values.map(|value| value.map(text::short_count).unwrap_or_default());
        let numbered = [
            format!("{left} {}", bars[0]),
            format!("{} {right}", bars[1]),
        ];
        let first = row(
            numbered.map(|side| side.trim().to_owned()),
            label,
            width,
            theme,
        );
        let more = std::iter::repeat(row(bars, "", width, theme));
        text::draw_lines(
            [first].into_iter().chain(more),
            take_rows(&mut area, thickness),
            buf,
        );
    }
}

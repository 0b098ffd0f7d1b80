//! Small bar charts of a sequence.

use std::ops::RangeInclusive;

use ratatui::prelude::*;

use crate::tui::Theme;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// One value for each of at most `width` columns, evenly sampled, with the last always among them.
fn sampled(values: &[f64], width: u16) -> impl Iterator<Item = f64> {
    let columns = values.len().min(width.into());
    (1..=columns).map(move |column| values[column * values.len() / columns - 1])
}

/// Draws all of `values` as bars as tall as `area`, over `range`. The lowest still shows; NaN does not.
pub fn sparkline(
    values: &[f64],
    range: RangeInclusive<f64>,
    color: Color,
    area: Rect,
    buf: &mut Buffer,
) {
    let steps = f64::from(area.height) * 8.0;
    let span = (range.end() - range.start()).max(f64::MIN_POSITIVE);
    for (value, column) in sampled(values, area.width)
        .zip(area.columns())
        .filter(|(value, _)| !value.is_nan())
    {
        let eighths =
            1 + (((value - range.start()) / span).clamp(0.0, 1.0) * (steps - 1.0)).round() as usize;
        for (level, at) in column.rows().rev().enumerate() {
            buf[at.as_position()]
                .set_symbol(EIGHTHS[eighths.saturating_sub(8 * level).min(8)])
                .set_fg(color);
        }
    }
}

/// Draws a lead that changes sides: bars rise from the middle of `area` in the first of `colors`, and
/// hang from it in the second. `scale` is the lead that reaches the edge. The area's height is even.
pub fn lead_sparkline(
    values: &[f64],
    scale: f64,
    colors: [Color; 2],
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let half = area.height / 2;
    if half == 0 {
        return;
    }
    let middle = area.y + half;
    for x in area.left()..area.right() {
        buf[(x, middle - 1)].set_symbol("▁").set_fg(theme.faint);
    }
    // Bars can hang by eighths only as the gap that a rising bar leaves, which takes a known background.
    let can_invert = theme.has_pixels() && theme.background != Color::Reset;
    for (value, x) in sampled(values, area.width).zip(area.left()..) {
        let eighths = ((value.abs() / scale).min(1.0) * f64::from(half) * 8.0).ceil() as usize;
        for level in 0..half {
            let part = eighths.saturating_sub(8 * usize::from(level)).min(8);
            match part {
                0 => continue,
                _ if value > 0.0 => buf[(x, middle - 1 - level)]
                    .set_symbol(EIGHTHS[part])
                    .set_fg(colors[0]),
                _ if can_invert => buf[(x, middle + level)]
                    .set_symbol(EIGHTHS[8 - part])
                    .set_fg(theme.background)
                    .set_bg(colors[1]),
                1..=5 => buf[(x, middle + level)]
                    .set_symbol(theme.glyph("▀", "\""))
                    .set_fg(colors[1]),
                _ => buf[(x, middle + level)].set_symbol("█").set_fg(colors[1]),
            };
        }
    }
}

//! Small bar charts of a sequence.

use std::ops::RangeInclusive;

use ratatui::prelude::*;

use super::board::RISING;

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
                .set_char(RISING[eighths.saturating_sub(8 * level).min(8)])
                .set_fg(color);
        }
    }
}

//! A share of a whole, as a bar.

use ratatui::{prelude::*, widgets::LineGauge};

use crate::tui::Theme;

/// Draws a bar across `row`, filled to `share`, from 0 to 1.
pub fn draw_progress(share: f64, color: Color, row: Rect, buf: &mut Buffer, theme: &Theme) {
    let track = if theme.has_pixels() { "━" } else { "─" };
    // The widget refuses what is not a number, and 0 of 0 is such.
    let share = if share.is_nan() { 0.0 } else { share };
    // It leaves a cell free after its label, even an empty one, and does not touch that cell.
    let margin = row.x.min(1);
    let row = Rect {
        x: row.x - margin,
        width: row.width + margin,
        ..row
    };
    LineGauge::default()
        .ratio(share.clamp(0.0, 1.0))
        .label("")
        .filled_symbol(if theme.is_ascii() { "#" } else { "━" })
        .filled_style(color)
        .unfilled_symbol(track)
        .unfilled_style(theme.faint)
        .render(row, buf);
}

//! A share of a whole, as a bar.

use ratatui::prelude::*;

use crate::tui::Theme;

/// A bar of `width` cells that is filled to `share`, from 0 to 1.
pub fn gauge(share: f64, width: u16, color: Color, theme: &Theme) -> Line<'static> {
    let filled = (share.clamp(0.0, 1.0) * f64::from(width)).round() as usize;
    let track = if theme.has_pixels() {
        "━"
    } else {
        theme.glyph("─", "-")
    };
    Line::from(vec![
        theme.glyph("━", "#").repeat(filled).fg(color),
        track.repeat(usize::from(width) - filled).fg(theme.faint),
    ])
}

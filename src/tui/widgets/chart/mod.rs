//! Line charts: points in, cells out.
//!
//! Fill in a [`Chart`] from `Chart::default()`, and draw it. Parts give way as the area shrinks:
//! first the words around the plot, then its axes.

mod frame;
mod plot;
#[cfg(test)]
mod tests;

use ratatui::prelude::*;

use crate::tui::Theme;
use frame::Frame;

/// What the second coordinate of a point is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// A value, on a linear axis.
    #[default]
    Linear,
    /// The `log10` of a value, on a log axis. So a chart can span more than an `f64` does.
    Log10,
}

/// One line of a chart.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// Its entry in the legend; empty for none.
    pub label: String,
    /// Its points, from left to right. One that is not finite leaves a gap.
    pub points: Vec<(f64, f64)>,
    /// Which colour and marker it has. `None` is a faint line with no marker.
    pub look: Option<usize>,
}

impl Curve {
    /// A curve in the colour and with the marker numbered `look`.
    pub fn new(label: impl Into<String>, look: usize, points: Vec<(f64, f64)>) -> Self {
        Self {
            label: label.into(),
            points,
            look: Some(look),
        }
    }
}

/// A chart. Any text may be empty, and then takes no room.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// What the horizontal axis measures.
    pub x_label: String,
    /// What the vertical axis measures.
    pub y_label: String,
    /// Its lines. Later ones are drawn on top.
    pub curves: Vec<Curve>,
    /// What the points' second coordinates are.
    pub scale: Scale,
    /// Whether horizontal ticks fall on whole numbers only.
    pub whole_x: bool,
    /// The horizontal range; by default that of the points.
    pub x_range: Option<(f64, f64)>,
    /// The least vertical range; by default that of the points. It is widened to put ticks on rows.
    pub y_range: Option<(f64, f64)>,
    /// A dashed line across the chart: its entry in the legend, and its height.
    pub level: Option<(String, f64)>,
    /// An upright line: its label on the horizontal axis, and where it stands.
    pub cursor: Option<(String, f64)>,
}

impl Chart {
    /// Draws the chart.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let frame = Frame::new(self, area.intersection(buf.area));
        frame.draw(self, buf, theme);
        plot::draw(self, &frame, buf, theme);
    }

    /// The horizontal value under a click, if it is on the plot of the chart as drawn in `area`.
    pub fn x_at(&self, click: Position, area: Rect) -> Option<f64> {
        let Frame { plot, x_axis, .. } = Frame::new(self, area);
        let share = f64::from(click.x.saturating_sub(plot.x)) / f64::from(plot.width.max(2) - 1);
        plot.contains(click)
            .then_some(x_axis.low + share * (x_axis.high - x_axis.low))
    }
}

/// The marker of the curves with that `look`, in their colour.
pub fn marker(look: usize, theme: &Theme) -> Span<'static> {
    const MARKERS: [(&str, &str); 8] = [
        ("●", "o"),
        ("■", "#"),
        ("▲", "A"),
        ("◆", "*"),
        ("▼", "v"),
        ("×", "x"),
        ("○", "@"),
        ("□", "%"),
    ];
    let (unicode, ascii) = MARKERS[look % MARKERS.len()];
    theme.glyph(unicode, ascii).fg(color(look, theme))
}

/// The colour of the curves with that `look`.
pub fn color(look: usize, theme: &Theme) -> Color {
    theme.curves[look % theme.curves.len()]
}

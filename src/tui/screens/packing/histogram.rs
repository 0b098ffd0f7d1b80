//! The fills of two strategies over many runs, back to back.

use std::collections::BTreeMap;

use ratatui::prelude::*;

use super::parts::{self, take_rows};
use crate::{
    packing::run::Tally,
    text::count,
    tui::{Theme, widgets::text},
};

/// The columns of the fills between the bars.
const AXIS_WIDTH: u16 = 8;

/// How often each strategy has left each number of gaps.
pub struct Histogram {
    cells: usize,
    runs: BTreeMap<usize, [u64; 2]>,
    fills: [Tally; 2],
}

impl Histogram {
    /// No runs yet, on a board of this many cells.
    pub fn new(cells: usize) -> Self {
        Self {
            cells: cells.max(1),
            runs: BTreeMap::new(),
            fills: Default::default(),
        }
    }

    /// Takes in the gaps of one race.
    pub fn add(&mut self, gaps: [usize; 2]) {
        for (side, gaps) in gaps.into_iter().enumerate() {
            self.runs.entry(gaps).or_default()[side] += 1;
            self.fills[side].add(self.fill(gaps));
        }
    }

    fn fill(&self, gaps: usize) -> f64 {
        100.0 * (1.0 - gaps as f64 / self.cells as f64)
    }

    /// At most `most` buckets, fullest first: the highest fill in each, and its runs.
    fn buckets(&self, most: usize) -> Vec<(f64, [u64; 2])> {
        let (Some(&fewest), Some(&widest)) = (self.runs.keys().next(), self.runs.keys().last())
        else {
            return Vec::new();
        };
        // Gaps come in fours, and the axis starts from the fullest that a board can be.
        let first = if widest / 4 < most {
            fewest % 4
        } else {
            fewest
        };
        let span = 4 * ((widest - first) / 4 + 1).div_ceil(most);
        let mut buckets: Vec<_> = (first..=widest)
            .step_by(span)
            .map(|gaps| (self.fill(gaps), [0; 2]))
            .collect();
        for (gaps, runs) in &self.runs {
            let bucket = &mut buckets[(gaps - first) / span].1;
            *bucket = [0, 1].map(|side| bucket[side] + runs[side]);
        }
        buckets
    }

    /// Draws a panel with the first strategy's bars to the left and the second's to the right.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut inner = parts::panel(
            &format!("Fills in {}", count(self.fills[0].count, "race")),
            area,
            buf,
            theme,
        );
        let colors = [theme.curves[1], theme.curves[0]];
        let half = usize::from(inner.width.saturating_sub(AXIS_WIDTH) / 2);
        let row = |[left, right]: [String; 2], middle: String| {
            Line::from(vec![
                format!("{:>half$}", text::fit(&left, half)).fg(colors[0]),
                format!("{middle:^width$}", width = AXIS_WIDTH.into()).fg(theme.dim),
                right.fg(colors[1]),
            ])
        };
        row(["classic".into(), "best".into()], String::new())
            .bold()
            .render(take_rows(&mut inner, 1), buf);
        if self.runs.is_empty() {
            take_rows(&mut inner, 1);
            let promise = "Each race that ends is counted here. m adds many at once.";
            return text::draw_wrapped(promise, theme.dim, inner, buf);
        }
        if inner.height < 3 {
            return;
        }
        let means = self.fills.map(|fill| format!("{:.2}%", fill.mean));
        let errors = self.fills.map(|fill| {
            fill.error()
                .map_or(String::new(), |error| format!("±{error:.2}"))
        });
        text::draw_lines(
            [
                row(means, "mean".into()).bold(),
                row(errors, "error".into()),
            ],
            take_rows(&mut inner, 2),
            buf,
        );
        let buckets = self.buckets(inner.height.into());
        let tallest = buckets
            .iter()
            .flat_map(|bucket| bucket.1)
            .max()
            .unwrap_or(1)
            .max(5);
        let thickness = (usize::from(inner.height) / buckets.len().max(12)).max(1);
        for (fill, runs) in buckets {
            let [left, right] =
                runs.map(|runs| (runs * 2 * half as u64).div_ceil(tallest) as usize);
            let bars = [
                "▐".repeat(left % 2) + &"█".repeat(left / 2),
                "█".repeat(right / 2) + &"▌".repeat(right % 2),
            ];
            let labels =
                std::iter::once(format!("{fill:.1}%")).chain(std::iter::repeat(String::new()));
            text::draw_lines(
                labels.map(|label| row(bars.clone(), label)),
                take_rows(&mut inner, thickness as u16),
                buf,
            );
        }
    }
}

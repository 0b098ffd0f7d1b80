//! The fills of two strategies over many runs, back to back.

use std::collections::BTreeMap;

use ratatui::prelude::*;

use super::{
    bars,
    parts::{self, take_rows},
};
use crate::{
    packing::run::Tally,
    text::{count, grouped},
    tui::{Theme, widgets::text},
};

/// How often each strategy has left each number of gaps.
pub struct Histogram {
    cells: usize,
    runs: BTreeMap<usize, [u64; 2]>,
    fills: [Tally; 2],
    wins: [u64; 2],
}

impl Histogram {
    /// No runs yet, on a board of this many cells.
    pub fn new(cells: usize) -> Self {
        Self {
            cells: cells.max(1),
            runs: BTreeMap::new(),
            fills: Default::default(),
            wins: [0; 2],
        }
    }

    /// Takes in the gaps of one race.
    pub fn add(&mut self, gaps: [usize; 2]) {
        if gaps[0] != gaps[1] {
            self.wins[usize::from(gaps[1] < gaps[0])] += 1;
        }
        for (side, gaps) in gaps.into_iter().enumerate() {
            self.runs.entry(gaps).or_default()[side] += 1;
            self.fills[side].add(self.fill(gaps));
        }
    }

    /// How many races there have been.
    pub fn races(&self) -> u64 {
        self.fills[0].count
    }

    /// How many each side has won.
    pub fn wins(&self) -> [u64; 2] {
        self.wins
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
    pub fn draw(&self, names: [&str; 2], area: Rect, buf: &mut Buffer, theme: &Theme) {
        let title = format!("Fills in {}", count(self.races(), "race"));
        let mut inner = parts::panel(&title, area, buf, theme);
        let width = inner.width;
        let row = |sides, middle| bars::row(sides, middle, width, theme);
        let mut lines = vec![
            row(names.map(String::from), "").bold(),
            row(self.wins.map(grouped), "won").bold(),
            row(self.fills.map(|fill| format!("{:.2}%", fill.mean)), "mean").bold(),
        ];
        if let [Some(left), Some(right)] = self.fills.map(|fill| fill.error()) {
            lines.push(row(
                [left, right].map(|error| format!("±{error:.2}")),
                "error",
            ));
        }
        let top = take_rows(&mut inner, lines.len() as u16);
        text::draw_lines(lines, top, buf);
        if inner.is_empty() {
            return;
        }
        let rows: Vec<bars::Pair> = (self.buckets(inner.height.into()).into_iter())
            .map(|(fill, runs)| {
                (
                    format!("{fill:.1}%"),
                    runs.map(|runs| (runs > 0).then_some(runs)),
                )
            })
            .collect();
        let tallest = rows.iter().flat_map(|row| row.1).flatten().max();
        bars::draw(&rows, tallest.unwrap_or(0).max(5), inner, buf, theme);
    }
}

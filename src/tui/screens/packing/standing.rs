//! The panels of a race: how this one stands, and how the earlier ones ended.

use ratatui::prelude::*;

use super::{
    bars,
    histogram::Histogram,
    parts::{self, take_rows},
    replay::Replay,
};
use crate::{
    text::{count, grouped},
    tui::{Theme, widgets::text},
};

/// The least rows in which a chart is drawn.
const CHART_HEIGHT: u16 = 8;

/// What there is to say about a race.
pub struct Standing<'a> {
    /// The strategies, the left one first.
    pub names: [&'a str; 2],
    /// Their runs, once those are made.
    pub replays: Option<&'a [Replay; 2]>,
    /// The races that have ended.
    pub histogram: &'a Histogram,
    /// How many of the pieces to come are in plain sight.
    pub seen: usize,
    /// The most pieces that the board has room for.
    pub most_pieces: usize,
}

impl Standing<'_> {
    /// Draws as many panels as `area` has room for.
    pub fn draw(&self, mut area: Rect, buf: &mut Buffer, theme: &Theme) {
        if area.height < 4 + CHART_HEIGHT {
            return self.draw_gaps(area, buf, theme);
        }
        let top = take_rows(&mut area, 4);
        let going = self
            .replays
            .into_iter()
            .flatten()
            .filter(|replay| !replay.is_over());
        match going.max_by_key(|replay| replay.shown()) {
            Some(ahead) => parts::draw_coming("Coming", ahead.coming(), self.seen, top, buf, theme),
            None => self.draw_gaps(top, buf, theme),
        }
        let walled_in = match self.histogram.races() {
            0 => area.height,
            _ if area.height >= 36 => area.height / 2,
            _ => 0,
        };
        self.draw_walled_in(take_rows(&mut area, walled_in), buf, theme);
        self.histogram.draw(self.names, area, buf, theme);
    }

    fn draw_gaps(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let is_over = self
            .replays
            .is_some_and(|replays| replays.iter().all(Replay::is_over));
        let inner = parts::panel(if is_over { "Result" } else { "So far" }, area, buf, theme);
        let side = |side: usize| {
            let words = match self.replays.map(|replays| &replays[side]) {
                None => "choosing places…".into(),
                Some(replay) if !replay.is_over() => {
                    format!("{} walled in", count(replay.lost(), "cell"))
                }
                Some(replay) => {
                    let stuck = replay.run.stuck.map(|piece| format!(", stuck at {piece}"));
                    count(replay.lost(), "gap")
                        + &stuck
                            .or(replay.run.fault.as_ref().map(|_| ", then it failed".into()))
                            .unwrap_or_default()
                }
            };
            text::labelled(self.names[side], words, inner.width, theme)
        };
        let [left, right] = self.histogram.wins().map(grouped);
        let tally = (self.histogram.races() > 0).then(|| {
            let label = format!("Won, of {}", count(self.histogram.races(), "race"));
            text::labelled(
                &label,
                format!("{left} to {right}").bold(),
                inner.width,
                theme,
            )
        });
        let placed = self.replays.map(|replays| {
            let [left, right] = replays
                .each_ref()
                .map(|replay| grouped(replay.shown() as u64));
            text::labelled(
                "Pieces placed",
                format!("{left} and {right}"),
                inner.width,
                theme,
            )
        });
        text::draw_lines(
            [side(0), side(1)].into_iter().chain(placed).chain(tally),
            inner,
            buf,
        );
    }

    /// Draws the cells that each side has lost for good, as its pieces land.
    fn draw_walled_in(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut inner = parts::panel("Cells walled in", area, buf, theme);
        let heading = bars::row(self.names.map(String::from), "pieces", inner.width, theme);
        text::draw_lines([heading.bold()], take_rows(&mut inner, 1), buf);
        let rows = usize::from(inner.height).min(self.most_pieces);
        let pieces_at = |row: usize| (row * self.most_pieces).div_ceil(rows);
        let pair = |row: usize| {
            let lost = |side: usize| {
                let so_far = self.replays?[side].walled_in().0;
                let reached = so_far.get(pieces_at(row)..so_far.len().min(pieces_at(row + 1)))?;
                reached.last().map(|&cells| cells as u64)
            };
            (grouped(pieces_at(row + 1) as u64), [0, 1].map(lost))
        };
        let pairs: Vec<bars::Pair> = (0..rows).map(pair).collect();
        let ends = self
            .replays
            .into_iter()
            .flatten()
            .map(|replay| replay.walled_in().1 as u64);
        bars::draw(&pairs, ends.max().unwrap_or(0).max(8), inner, buf, theme);
    }
}

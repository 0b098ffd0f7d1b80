//! The panels below the players: the charts, the computer's figures, the moves, and help for a newcomer.

use ratatui::prelude::*;

use super::GameScreen;
use crate::{
    players::Kind,
    tui::{
        Env, Theme,
        games::{Guide, Playable, ValueChart, panels},
        widgets::{self, text},
    },
};

/// A chart's width stands for a multiple of so many moves, so that it seldom has to be drawn afresh.
const CHART_SPAN: usize = 20;

impl<G: Playable> GameScreen<G> {
    pub(super) fn draw_details(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let shown = self.timeline.shown().len() - 1;
        // Moves that were undone stay listed, but those not yet shown are not given away.
        let is_ahead = self.playback.is_some() || !self.timeline.is_caught_up();
        let listed = self
            .timeline
            .record()
            .prefix(if is_ahead { shown } else { usize::MAX });
        let thoughts = self.thoughts(area.width.saturating_sub(4), theme);
        let thoughts_height = thoughts
            .as_ref()
            .map_or(0, |(_, lines)| lines.len() as u16 + 2);
        let mut charts = self.charts();
        charts.truncate(if area.height >= 28 { 2 } else { 1 });
        let spare = area.height.saturating_sub(thoughts_height + 3);
        let chart_height =
            match spare.min((area.height / 4).max(if thoughts.is_some() { 6 } else { 8 })) {
                height @ 4.. => height.min(12),
                _ => 0,
            };
        let [first, second] = [0, 1].map(|index| {
            if index < charts.len() {
                chart_height
            } else {
                0
            }
        });
        let ([first, second, figures], rest) =
            panels::stack(area, [first, second, thoughts_height]);
        for ((title, values), area) in charts.iter().zip([first, second]) {
            let chart = ValueChart {
                values,
                mistakes: &[],
                cursor: None,
            };
            chart.draw::<G>(widgets::panel(title, area, buf, theme), buf, theme);
        }
        if let Some((title, lines)) = thoughts {
            text::draw_lines(lines, widgets::panel(&title, figures, buf, theme), buf);
        }

        let guide = Guide {
            record: &listed,
            shown,
            keeps_rules: self.ending().is_none() && self.playback.is_none(),
            screen: self,
        };
        guide.draw(rest, buf, env);
    }

    /// Whether scores, nodes and depths are wanted. Whoever chose minimax is studying just those.
    fn shows_figures(&self) -> bool {
        self.shows_analysis
            || self.playback.is_some()
            || self.seats.has(|kind| matches!(kind, Kind::Minimax(_)))
    }

    /// The title and values of each chart, the more wanted first.
    fn charts(&self) -> Vec<(&'static str, Vec<Option<f64>>)> {
        let shown = self.timeline.shown();
        let mut charts = Vec::new();
        if self.shows_figures() && shown.iter().any(|moment| moment.evaluation.is_some()) {
            let carried = shown.iter().scan(None, |last, moment| {
                *last = moment.evaluation.or(*last);
                Some(*last)
            });
            charts.push(("Who is ahead", carried.collect::<Vec<_>>()));
        }
        if shown.len() > 1 && self.timeline.on_screen().tally().is_some() {
            let lead = |[first, second]: [usize; 2]| first as f64 - second as f64;
            let leads = shown.iter().map(|moment| moment.position.tally().map(lead));
            charts.push(("Lead in disks", leads.collect()));
        }
        if self.ending().is_none() {
            for (_, values) in &mut charts {
                values.resize(shown.len().next_multiple_of(CHART_SPAN), None);
            }
        }
        charts
    }

    /// The analysis, or else what a computer is thinking, or else what one last thought.
    pub(super) fn thoughts(
        &self,
        width: u16,
        theme: &Theme,
    ) -> Option<(String, Vec<Line<'static>>)> {
        if !self.shows_figures() {
            return None;
        }
        let position = self.timeline.on_screen();
        let is_current = self.timeline.is_caught_up();
        if let Some((analysis, time)) = self.analyst.findings().filter(|_| is_current) {
            let title = if analysis.is_exact() {
                "Best move, proved"
            } else {
                "Best move, estimated"
            };
            let best = analysis.choice()?;
            return Some((
                title.into(),
                panels::thought_lines(position, &best, *time, width, theme),
            ));
        }
        let is_awaited = is_current && self.playback.is_none();
        if let Some((choice, time)) = self
            .seats
            .so_far()
            .filter(|(_, time)| is_awaited && time.as_millis() > 200)
        {
            return Some((
                "Thinking".into(),
                panels::thought_lines(position, choice, *time, width, theme),
            ));
        }
        let mut earlier = self.timeline.shown().iter().rev().skip(1);
        let (from, (choice, time)) =
            earlier.find_map(|moment| Some((&moment.position, moment.thought.as_ref()?)))?;
        Some((
            format!("{} played", self.name_of(from.to_move())),
            panels::thought_lines(from, choice, *time, width, theme),
        ))
    }
}

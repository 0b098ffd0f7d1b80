//! How far a tournament has come.

use std::time::Duration;

use ratatui::prelude::*;

use super::{dashboard::Dashboard, run::Stage, wording};
use crate::{
    text::{duration, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// A time to go, rounded so that it does not flicker.
fn time_text(seconds: u64) -> String {
    let step = if seconds <= 90 { 5 } else { 60 };
    duration(Duration::from_secs(
        seconds.clamp(1, u32::MAX.into()).next_multiple_of(step),
    ))
}

impl Dashboard {
    /// Draws how far the players are from ready, or why they never will be.
    pub(super) fn draw_waiting(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        if let Some(failure) = self.failure() {
            let inner = widgets::popup("The tournament cannot begin", area, buf, theme);
            return text::draw_wrapped(&failure, theme.bad, inner, buf);
        }
        let (said, share) = match self.run.as_ref().map(|run| &run.stage) {
            Some(&Stage::Preparing(done, total @ 1..)) => (
                format!("{done} of {total} players are ready"),
                done as f64 / total as f64,
            ),
            _ => ("Getting the players ready".into(), 0.0),
        };
        let [words, _, bar] =
            Layout::vertical([1; 3]).areas(widgets::centered(area, area.width, 3));
        Line::from(said).centered().render(words, buf);
        let bar = widgets::centered(bar, area.width / 2, 1);
        widgets::draw_progress(share, theme.accent, bar, buf, theme);
    }

    /// Where the tournament stands, in a few words and a colour.
    fn state(&self, theme: &Theme) -> (String, Color) {
        let standings = &self.standings;
        let winners: Vec<_> = standings
            .rows
            .iter()
            .filter(|row| row.rank == 1)
            .map(|row| wording::name(&row.name))
            .collect();
        match (
            self.running.as_ref().map(|running| running.seconds_left),
            &*winners,
        ) {
            _ if let Some(accepted) = standings.evidence.and_then(|evidence| evidence.accepted) => {
                (format!("{accepted} accepted"), theme.caution)
            }
            _ if standings.is_complete()
                && standings
                    .plan
                    .as_ref()
                    .is_some_and(|plan| plan.own_games() < plan.all_games()) =>
            {
                ("this shard is done".into(), theme.accent)
            }
            (_, [winner]) if standings.is_complete() => (format!("★ {winner} wins"), theme.caution),
            _ if standings.is_complete() => (
                format!("★ {} share first place", winners.len()),
                theme.caution,
            ),
            (Some(Some(seconds)), _) => (format!("{} left", time_text(seconds)), theme.accent),
            (None, _) if self.run_at_work().is_none() => ("not running".into(), theme.dim),
            _ => ("playing".into(), theme.accent),
        }
    }

    /// Draws the share of the games that are played, and the state.
    pub(super) fn draw_progress(&self, row: Rect, buf: &mut Buffer, theme: &Theme) {
        let standings = &self.standings;
        if let Some(failure) = self.failure() {
            return text::fit(&failure, row.width.into())
                .fg(theme.bad)
                .render(row, buf);
        }
        let (state, color) = self.state(theme);
        let total = standings.plan.as_ref().map_or(0, |plan| plan.own_games());
        let mut counts = format!(
            "  {} of {} games  ",
            grouped(standings.games),
            grouped(total)
        );
        if let Some(evidence) = standings.evidence {
            counts += &format!(
                "LLR {:.2} ({:.2}, {:.2})  ",
                evidence.llr, evidence.lower, evidence.upper
            );
        }
        let state = text::fit(
            &state,
            usize::from(row.width).saturating_sub(counts.len()).max(12),
        )
        .fg(color)
        .bold();
        let room = usize::from(row.width).saturating_sub(counts.len() + state.width());
        let [bar, words] =
            Layout::horizontal([Constraint::Length(room as u16), Constraint::Fill(1)]).areas(row);
        let share = standings.games as f64 / total.max(1) as f64;
        widgets::draw_progress(share, color, bar, buf, theme);
        Line::from(vec![counts.into(), state]).render(words, buf);
    }
}

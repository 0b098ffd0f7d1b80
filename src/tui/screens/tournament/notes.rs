//! A tournament's notes: its faults, its file, and its players.

use std::time::Duration;

use ratatui::prelude::*;

use super::{
    dashboard::Dashboard,
    layout::{areas, inside},
};
use crate::{
    text::{duration, name_of},
    tui::{Env, widgets::text},
};

impl Dashboard {
    /// How many lines of the notes are out of view.
    pub(super) fn notes_overflow(&self, env: &Env) -> usize {
        let inner = inside(areas(env.area)[1]);
        self.notes(inner.width, env)
            .len()
            .saturating_sub(inner.height.into())
    }

    /// The notes, wrapped to `width`.
    pub(super) fn notes(&self, width: u16, env: &Env) -> Vec<Line<'static>> {
        let (theme, mut lines) = (&env.theme, Vec::new());
        let mut say = |text: &str, color: Color| {
            lines.extend(
                text::wrap(text, width.into())
                    .into_iter()
                    .map(|line| Line::from(line).fg(color)),
            );
            lines.extend(text.is_empty().then(Line::default));
        };
        self.failure()
            .iter()
            .for_each(|failure| say(failure, theme.bad));
        self.standings
            .test_summary()
            .iter()
            .for_each(|summary| say(summary, theme.caution));
        if env.access().is_some() {
            say(
                &format!("The games are kept in {}", name_of(&self.file)),
                theme.text,
            );
        }
        let Some(plan) = &self.standings.plan else {
            return lines;
        };
        say(
            &format!(
                "A move may take {}.",
                duration(Duration::from_millis(plan.move_time_ms))
            ),
            theme.text,
        );
        for entry in &plan.left_out {
            say("", theme.text);
            say(
                &format!("{} is left out: {}", entry.name, entry.cause),
                theme.bad,
            );
            entry
                .message
                .lines()
                .filter(|line| line.trim() != "^")
                .for_each(|line| say(line, theme.dim));
        }
        say("", theme.text);
        self.run
            .iter()
            .flat_map(|run| &run.notes)
            .for_each(|note| say(note, theme.caution));
        for player in plan
            .players
            .iter()
            .filter(|player| player.name != player.spec)
        {
            let counting = player
                .base
                .map(|base| format!(", counting columns from {base}"));
            say(
                &format!(
                    "{}: {}{}",
                    player.name,
                    player.spec,
                    counting.unwrap_or_default()
                ),
                theme.dim,
            );
        }
        lines
    }
}

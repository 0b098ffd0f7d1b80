//! Drawing a game: the board, and beside it the players, the lead, the computer's thoughts and the moves.

use ratatui::prelude::*;

use super::GameScreen;
use crate::{
    game::{Ending, Outcome, Side},
    players::Kind,
    tui::{
        Env, Theme,
        games::{BoardView, Playable, panels},
        widgets::{self, text},
    },
};

impl<G: Playable> GameScreen<G> {
    pub(super) fn view(&self, env: &Env) -> BoardView<'_, G> {
        let is_current = self.timeline.is_caught_up();
        let view = self.timeline.view(env.now);
        BoardView {
            cursor: (self.playback.is_none() && self.ending().is_none())
                .then_some(self.chooser.cursor),
            shows_choices: is_current && view.animation.is_none() && self.is_humans_turn(),
            hint: self.analyst.hint().filter(|_| is_current),
            analysis: self.analyst.analysis().filter(|_| is_current),
            shows_threats: self.shows_threats,
            ..view
        }
    }

    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let view = self.view(env);
        let (board, panel) = view.beside_panel(area, &env.theme);
        view.draw(board, buf, env);
        if panel.height == 1 {
            self.summary_line(panel.width, env).render(panel, buf);
        } else {
            self.draw_panels(panel, buf, env);
        }
        self.chooser.draw(
            if panel.height == 1 { area } else { panel },
            buf,
            &env.theme,
        );
    }

    fn draw_panels(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let mut rest = area;
        let mut take = |height: u16| {
            // The move list keeps a row whatever else goes.
            let [taken, left] =
                Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(rest);
            (left.height >= 3 || taken.y == area.y).then(|| {
                rest = left;
                taken
            })
        };
        if let Some(area) = take(7) {
            self.draw_players(area, buf, env);
        }
        let is_tall = area.height >= 34;
        let charts = self.charts();
        for (title, values, scale) in charts.iter().take(if is_tall { 2 } else { 1 }) {
            if let Some(area) = take(if is_tall { 6 } else { 4 }) {
                panels::lead_panel::<G>(title, values, *scale, area, buf, theme);
            }
        }
        if let Some((title, lines)) = self.thoughts(area.width - 4, theme)
            && let Some(area) = take(5)
        {
            text::draw_lines(lines, widgets::panel(&title, area, buf, theme), buf);
        }
        let shown = self.timeline.shown().len() - 1;
        // Moves that were undone stay listed, but those not yet shown are not given away.
        let is_ahead = self.playback.is_some() || !self.timeline.is_caught_up();
        let listed = self
            .timeline
            .record()
            .prefix(if is_ahead { shown } else { usize::MAX });
        panels::move_list(&listed, shown, |_| Span::default(), rest, buf, theme);
    }

    fn draw_players(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let inner = widgets::panel("Players", area, buf, theme);
        let position = self.timeline.on_screen();
        let line = |(side, name): (Side, String)| {
            let is_to_move = self.ending().is_none() && position.to_move() == side;
            let tally = position
                .tally()
                .map(|tally| tally[side.index()].to_string())
                .unwrap_or_default();
            let clock = self.clock(side, env);
            let width = inner.width.saturating_sub(clock.width() as u16 + 1);
            let mut line = match clock.width() {
                0 => {
                    return panels::player_line::<G>(
                        side,
                        &name,
                        is_to_move,
                        tally,
                        inner.width,
                        theme,
                    );
                }
                _ => panels::player_line::<G>(side, &name, is_to_move, tally, width, theme),
            };
            line.extend([" ".into(), clock]);
            line
        };
        let players = Side::BOTH.into_iter().zip(self.seats.names()).map(line);
        let detail = text::fit(&self.detail(), inner.width.into());
        text::draw_lines(
            players.chain([
                Line::default(),
                Line::from(self.headline(theme)).centered(),
                Line::from(detail).fg(theme.dim).centered(),
            ]),
            inner,
            buf,
        );
    }

    /// How the game ended, once the screen shows its last position.
    fn ending(&self) -> Option<Ending> {
        let shows_last = self.timeline.shown().len() > self.game.record().moves().len();
        self.game.ending().filter(|_| shows_last)
    }

    /// The face of a side's clock; empty in a game without clocks.
    fn clock(&self, side: Side, env: &Env) -> Span<'static> {
        let face = |clocks| panels::clock(clocks, side, env.now, &env.theme);
        self.game.clocks().map(face).unwrap_or_default()
    }

    /// The state of the game in a few words.
    fn headline(&self, theme: &Theme) -> Span<'static> {
        let position = self.timeline.on_screen();
        let side = position.to_move();
        match self.ending() {
            Some(Ending { outcome, .. }) => {
                let color = match outcome {
                    Outcome::Draw => theme.caution,
                    Outcome::Win(side) if self.seats.is_duel() && !self.seats.is_human(side) => {
                        theme.bad
                    }
                    Outcome::Win(_) => theme.good,
                };
                Span::styled(
                    format!(" {} ", self.seats.verdict(outcome)),
                    theme.selected().bg(color),
                )
            }
            None if self.fault.is_some() && self.timeline.present() == self.timeline.end() => {
                format!("{} has stopped", self.name_of(side))
                    .fg(theme.bad)
                    .bold()
            }
            None if self.playback.is_none() && !self.seats.is_human(side) => {
                format!("{} is thinking…", self.name_of(side)).fg(theme.caution)
            }
            None if self.seats.is_duel() => format!("Your move, as {}", self.name_of(side))
                .fg(theme.accent)
                .bold(),
            None => format!("{} to move", self.name_of(side))
                .fg(theme.accent)
                .bold(),
        }
    }

    /// What else is worth knowing just now.
    fn detail(&self) -> String {
        let shown = self.timeline.shown();
        let position = self.timeline.on_screen();
        let passer = shown
            .iter()
            .rev()
            .take(3)
            .find(|moment| moment.position.forced_pass().is_some());
        match (self.ending(), position.tally()) {
            (Some(ending), tally) => {
                let score = tally.map(|[first, second]| format!("{first} to {second}"));
                let score = ending.reason.phrase().map(String::from).or(score);
                let offer = self.playback.is_none().then(|| "r rematch".into());
                score
                    .into_iter()
                    .chain(offer)
                    .collect::<Vec<_>>()
                    .join(" · ")
            }
            _ if self.analyst.is_hinting() => "Looking for a hint…".into(),
            _ if let Some(hint) = self.analyst.hint() => format!("Hint: {}", G::move_name(hint)),
            _ if let Some(passer) = passer => format!(
                "{} had no move: pass",
                self.name_of(passer.position.to_move())
            ),
            _ => String::new(),
        }
    }

    /// The title, values and scale of each sparkline, the more wanted first.
    fn charts(&self) -> Vec<(&'static str, Vec<f64>, f64)> {
        let shown = self.timeline.shown();
        let leads: Vec<_> = shown
            .iter()
            .filter_map(|moment| moment.position.tally())
            .map(|[first, second]| first as f64 - second as f64)
            .collect();
        let widest = leads
            .iter()
            .fold(8.0, |widest: f64, lead| widest.max(lead.abs()));
        let carry = |last: &mut f64, evaluation: Option<f64>| {
            *last = evaluation.unwrap_or(*last);
            Some(*last)
        };
        let has_engine = self.shows_analysis
            || self
                .seats
                .has(|kind| matches!(kind, Kind::Level(_) | Kind::Engine(_) | Kind::Perfect));
        let evaluations = has_engine.then(|| {
            (
                "Evaluation",
                shown
                    .iter()
                    .map(|moment| moment.evaluation)
                    .scan(0.0, carry)
                    .collect(),
                G::SCORE_SCALE,
            )
        });
        let mut charts: Vec<_> = (!leads.is_empty())
            .then_some(("Lead in disks", leads, widest))
            .into_iter()
            .chain(evaluations)
            .collect();
        if self.shows_analysis {
            charts.reverse();
        }
        charts
    }

    /// The analysis, or else what a computer is thinking, or else what one last thought.
    fn thoughts(&self, width: u16, theme: &Theme) -> Option<(String, Vec<Line<'static>>)> {
        let position = self.timeline.on_screen();
        let is_current = self.timeline.is_caught_up();
        if let Some((analysis, time)) = self.analyst.findings().filter(|_| is_current) {
            let title = if analysis.is_exact() {
                "Analysis: exact"
            } else {
                "Analysis"
            };
            return Some((
                title.into(),
                panels::thought_lines(position, &panels::best_of(analysis)?, *time, width, theme),
            ));
        }
        if let Some((choice, time)) = self
            .seats
            .so_far()
            .filter(|(_, time)| is_current && time.as_millis() > 200 && self.playback.is_none())
        {
            return Some((
                "Thinking".into(),
                panels::thought_lines(position, choice, *time, width, theme),
            ));
        }
        let last = self
            .timeline
            .shown()
            .iter()
            .rev()
            .skip(1)
            .find_map(|moment| Some((&moment.position, moment.thought.as_ref()?)));
        match last {
            Some((from, (choice, time))) => Some((
                format!("{} played", self.name_of(from.to_move())),
                panels::thought_lines(from, choice, *time, width, theme),
            )),
            None if self.seats.has(|kind| *kind != Kind::Human) => Some((
                "Computer".into(),
                vec!["Its score and nodes show here".fg(theme.dim).into()],
            )),
            None => None,
        }
    }

    /// All that matters on one line, for when the panels are folded away.
    fn summary_line(&self, width: u16, env: &Env) -> Line<'static> {
        let theme = &env.theme;
        let mut line = Line::default();
        let tally = self.timeline.on_screen().tally();
        for side in Side::BOTH
            .into_iter()
            .filter(|_| tally.is_some() || self.game.clocks().is_some())
        {
            let disks = tally.map(|tally| format!(" {} ", tally[side.index()]));
            line.extend([
                G::SKIN.chip(side, theme),
                disks.unwrap_or_default().bold(),
                self.clock(side, env),
            ]);
        }
        line.push_span(self.headline(theme));
        let thoughts = self
            .thoughts(0, theme)
            .into_iter()
            .flat_map(|(_, lines)| lines)
            .take(2)
            .filter(|_| self.timeline.present() > 1);
        for extra in [Line::from(self.detail())].into_iter().chain(thoughts) {
            if extra.width() > 0 && line.width() + 3 + extra.width() <= width.into() {
                line.extend([" · ".fg(theme.faint)].into_iter().chain(extra));
            }
        }
        line.centered()
    }
}

//! The live screen's layout: tabs, progress and the chosen view. Clicks are placed by the same layout.

use ratatui::prelude::*;

use super::{
    boards::{self, Tile},
    games::{self, Games},
    grids::Grid,
    hall::{Hall, Tab},
    host::Stage,
    ladder::{self, Ladder},
};
use crate::{
    text::{grouped, name_of, printable},
    tui::{
        Env, Flow, Theme,
        widgets::{self, text},
    },
};

/// What lies inside a panel.
fn inside(panel: Rect) -> Rect {
    panel.inner(Margin::new(2, 1))
}

/// The row of tabs, the body, and the row of progress.
fn areas(area: Rect) -> [Rect; 3] {
    Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area)
}

/// A time to go, rounded so that it does not flicker.
fn time_text(seconds: u64) -> String {
    match seconds {
        0..=90 => format!("{} s", seconds.next_multiple_of(5).max(5)),
        91..=5400 => format!("{} min", seconds.div_ceil(60)),
        _ => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

impl Hall {
    /// The tabs that fit in `row`, with the chosen one always among them.
    fn tabs(&self, row: Rect) -> impl Iterator<Item = (Tab, &'static str, Rect)> + use<> {
        let all: usize = Tab::ALL.iter().map(|(_, name)| name.len() + 2).sum();
        let chosen = Tab::ALL
            .iter()
            .position(|&(tab, _)| tab == self.tab)
            .unwrap_or(0);
        let hidden = if all < row.width.into() {
            0
        } else {
            chosen.saturating_sub(2)
        };
        Tab::ALL
            .into_iter()
            .skip(hidden)
            .scan(row.x + 1, move |x, (tab, name)| {
                let place = Rect {
                    x: *x,
                    width: name.len() as u16 + 2,
                    ..row
                };
                *x = place.right();
                (place.right() <= row.right()).then_some((tab, name, place))
            })
    }

    /// The live view's standings, latest results and boards.
    fn live_areas(&self, body: Rect) -> [Rect; 3] {
        let boards = if body.width >= 64 {
            body.width - (body.width * 9 / 20).clamp(42, 76)
        } else {
            0
        };
        let [left, boards] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(boards)]).areas(body);
        let count = self.standings.rows.len() as u16;
        let height = [2 * count + 4, count + 3]
            .into_iter()
            .find(|height| height + 6 <= left.height);
        let [ladder, latest] = Layout::vertical([
            Constraint::Length(height.unwrap_or(left.height)),
            Constraint::Fill(1),
        ])
        .areas(left);
        [ladder, latest, boards.inner(Margin::new(1, 0))]
    }

    /// The games in progress, and then the last finished ones, each of which keeps its place.
    fn tiles(&self, area: Rect, theme: &Theme) -> Vec<(&Tile, Rect)> {
        let Some(plan) = self.standings.plan.as_ref().filter(|_| !area.is_empty()) else {
            return Vec::new();
        };
        let live = self
            .running
            .as_ref()
            .map_or(&[][..], |running| &running.tiles);
        let slots = boards::slots(plan, live.len(), area, theme);
        let spare = &slots[live.len().min(slots.len())..];
        let recent = self.recent.iter().rev().take(spare.len());
        let recent = recent.map(|(place, tile)| (tile, spare[place % spare.len()]));
        live.iter()
            .zip(slots.iter().copied())
            .chain(recent)
            .collect()
    }

    /// Chooses or opens whatever is drawn at `at`.
    pub(super) fn click(&mut self, at: Position, env: &mut Env) -> Flow {
        let [tabs, body, _] = areas(env.area);
        if let Some((tab, ..)) = self.tabs(tabs).find(|(.., place)| place.contains(at)) {
            self.show(tab);
            return Flow::Stay;
        }
        let (players, tile) = match self.tab {
            Tab::Live => {
                let [ladder, _, boards] = self.live_areas(body);
                let tile = self
                    .tiles(boards, &env.theme)
                    .into_iter()
                    .find(|(_, slot)| slot.contains(at));
                (inside(ladder), tile.map(|(tile, _)| tile))
            }
            Tab::Standings => (inside(body), None),
            Tab::Grid(_) => (Grid::areas(inside(body))[0], None),
            Tab::Games => {
                let [_, rows, side] = Games::areas(body);
                if let Some(row) = self.games.cursor.row_at(at, self.games.count(), rows) {
                    self.games.cursor.select(row);
                }
                (
                    Rect::ZERO,
                    self.games.chosen().filter(|_| side.contains(at)),
                )
            }
            Tab::Notes => (Rect::ZERO, None),
        };
        if let Some(tile) = tile {
            return Flow::open_or_warn(tile.review(), env);
        }
        let mut lines = ladder::lines(self.cursor, self.standings.rows.len(), players).into_iter();
        if let Some((row, _)) = lines.find(|(_, line)| line.contains(at)) {
            self.cursor.select(row);
        }
        Flow::Stay
    }

    /// What has ended the run or the reading of its file.
    fn failure(&self) -> Option<String> {
        match self.host.as_ref().map(|host| &host.stage) {
            Some(Stage::Ended(Err(error))) => Some(printable(&error.to_string())),
            _ => self
                .fault
                .as_ref()
                .map(|fault| printable(&fault.to_string())),
        }
    }

    /// Draws all but a prompt.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([tabs, body, progress], theme) = (areas(area), &env.theme);
        if !self.has_begun() {
            return self.draw_waiting(widgets::centered(area, 64, 9), buf, theme);
        }
        for (tab, name, place) in self.tabs(tabs) {
            let style = if tab == self.tab {
                theme.selected()
            } else {
                theme.dim.into()
            };
            Span::styled(format!(" {name} "), style).render(place, buf);
        }
        let (standings, cursor) = (&self.standings, self.cursor);
        let ladder = Ladder {
            standings,
            has_risen: &self.has_risen,
            cursor,
        };
        match self.tab {
            Tab::Live => {
                let [table, latest, boards] = self.live_areas(body);
                ladder.draw(widgets::panel("Standings", table, buf, theme), buf, theme);
                let latest = widgets::panel("Latest results", latest, buf, theme);
                let lines = self
                    .games
                    .all()
                    .iter()
                    .rev()
                    .map(|game| games::line(game, latest.width, theme));
                text::draw_lines(lines, latest, buf);
                self.tiles(boards, theme)
                    .into_iter()
                    .for_each(|(tile, slot)| tile.draw(slot, buf, env));
            }
            Tab::Standings => ladder.draw(widgets::panel("", body, buf, theme), buf, theme),
            Tab::Grid(across) => {
                let grid = Grid {
                    standings,
                    across,
                    cursor,
                    column: self.column,
                };
                grid.draw(widgets::panel("", body, buf, theme), buf, theme);
            }
            Tab::Games => self.games.draw(body, buf, env),
            Tab::Notes => {
                let inner = widgets::panel("", body, buf, theme);
                text::draw_lines(
                    self.notes(inner.width, env).into_iter().skip(self.scroll),
                    inner,
                    buf,
                );
            }
        }
        self.draw_progress(progress.inner(Margin::new(1, 0)), buf, theme);
    }

    fn draw_waiting(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        if let Some(failure) = self.failure() {
            let inner = widgets::popup("The tournament cannot begin", area, buf, theme);
            return text::draw_wrapped(&failure, theme.bad, inner, buf);
        }
        let (said, share) = match self.host.as_ref().map(|host| &host.stage) {
            Some(&Stage::Preparing(done, total @ 1..)) => (
                format!("{done} of {total} players are ready"),
                done as f64 / total as f64,
            ),
            _ => ("Getting the players ready".into(), 0.0),
        };
        let lines = [
            Line::from(said),
            Line::default(),
            widgets::gauge(share, area.width / 2, theme.accent, theme),
        ];
        text::draw_lines(
            lines.map(Line::centered),
            widgets::centered(area, area.width, 3),
            buf,
        );
    }

    fn draw_progress(&self, row: Rect, buf: &mut Buffer, theme: &Theme) {
        let standings = &self.standings;
        if let Some(failure) = self.failure() {
            return text::fit(&failure, row.width.into())
                .fg(theme.bad)
                .render(row, buf);
        }
        let winners: Vec<_> = standings
            .rows
            .iter()
            .filter(|row| row.rank == 1)
            .map(|row| &*row.name)
            .collect();
        let is_ours = self.host.as_ref().is_some_and(|host| host.is_at_work());
        let (state, color) = match (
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
                ("this shard is done".into(), theme.good)
            }
            (_, [winner]) if standings.is_complete() => (format!("★ {winner} wins"), theme.caution),
            _ if standings.is_complete() => (
                format!("★ {} share first place", winners.len()),
                theme.caution,
            ),
            (Some(Some(seconds)), _) => (format!("{} left", time_text(seconds)), theme.accent),
            (None, _) if !is_ours => ("not running".into(), theme.dim),
            _ => ("playing".into(), theme.accent),
        };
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
        let mut line = widgets::gauge(
            standings.games as f64 / total.max(1) as f64,
            room as u16,
            color,
            theme,
        );
        line.extend([counts.into(), state]);
        line.render(row, buf);
    }

    /// How many lines of the notes are out of view.
    pub(super) fn notes_overflow(&self, env: &Env) -> usize {
        let inner = inside(areas(env.area)[1]);
        self.notes(inner.width, env)
            .len()
            .saturating_sub(inner.height.into())
    }

    fn notes(&self, width: u16, env: &Env) -> Vec<Line<'static>> {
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
        if !env.is_guest() {
            say(
                &format!("The games are kept in {}", name_of(&self.file)),
                theme.text,
            );
        }
        let Some(plan) = &self.standings.plan else {
            return lines;
        };
        say(
            &format!("A move may take {} ms.", plan.move_time_ms),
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
        self.host
            .iter()
            .flat_map(|host| &host.notes)
            .filter(|note| !note.contains(" counts columns from "))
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

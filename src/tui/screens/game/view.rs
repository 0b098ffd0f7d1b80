//! Drawing a game: the board, and the players and their result beside or below it.

use ratatui::prelude::*;

use super::GameScreen;
use crate::{
    game::{Ending, Outcome, Side},
    tui::{
        Env, Theme,
        games::{BoardView, Playable, ResultCard, panels},
        widgets::{self, text},
    },
};

/// The lines of the players' panel with its border: the two names alone, and with the state of play.
const PLAYERS_HEIGHTS: (u16, u16) = (4, 7);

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
        let (view, theme) = (self.view(env), &env.theme);
        let (board, panel) = view.layout(area, theme);
        view.draw(board, buf, env);
        if panel.height == 1 {
            self.summary_line(panel.width, env).render(panel, buf);
            return self.chooser.draw(area, buf, theme);
        }
        let ([result, players], rest) = self.top_panels(panel);
        if let Some(card) = self.result_card() {
            card.draw(result, buf, theme);
        }
        self.draw_players(players, buf, env);
        self.draw_details(rest, buf, env);
        self.chooser.draw(panel, buf, theme);
    }

    /// The places of the result card and of the players, and what is left.
    fn top_panels(&self, area: Rect) -> ([Rect; 2], Rect) {
        let heights = match self.result_card() {
            Some(card) => [card.height(area.width), PLAYERS_HEIGHTS.0],
            None => [0, PLAYERS_HEIGHTS.1],
        };
        panels::stack(area, heights.map(|height| height.min(area.height)))
    }

    /// The key of the result card's button under a click.
    pub(super) fn button_at(&self, click: Position, env: &Env) -> Option<char> {
        let (_, panel) = self.view(env).layout(env.area, &env.theme);
        self.result_card()?
            .button_at(click, self.top_panels(panel).0[0])
    }

    fn result_card(&self) -> Option<ResultCard> {
        let ending = self.ending()?;
        let person = self.seats.person();
        let mut card = ResultCard::new(ending, self.game.position(), &self.seats.names(), person);
        // These are the course's own words.
        card.message = match (ending.outcome, person) {
            (_, None) => "",
            (Outcome::Draw, _) => "Tie",
            (Outcome::Win(side), Some(person)) if side == person => "Humanity prevails",
            (Outcome::Win(_), _) => "Silicon prevails",
        }
        .into();
        if self.playback.is_none() {
            card.buttons = vec![('v', "Review"), ('r', "Rematch"), ('R', "Swap sides")];
        }
        Some(card)
    }

    fn draw_players(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let shown = self
            .timeline
            .record()
            .prefix(self.timeline.shown().len() - 1);
        let title = shown.opening_name().unwrap_or("Players");
        let inner = widgets::panel(title, area, buf, theme);
        let position = self.timeline.on_screen();
        let line = |(side, name): (Side, String)| {
            let is_to_move = self.ending().is_none() && position.to_move() == side;
            let tally = position
                .tally()
                .map(|tally| tally[side.index()].to_string());
            let clock = self.clock(side, env);
            let taken = clock.as_ref().map_or(0, |clock| clock.width() as u16 + 1);
            let width = inner.width.saturating_sub(taken);
            let mut line = panels::player_line::<G>(
                side,
                &name,
                is_to_move,
                tally.unwrap_or_default(),
                width,
                theme,
            );
            line.extend(clock.into_iter().flat_map(|clock| [" ".into(), clock]));
            line
        };
        let mut lines: Vec<_> = Side::BOTH
            .into_iter()
            .zip(self.seats.names())
            .map(line)
            .collect();
        if self.ending().is_none() {
            lines.extend((inner.height > 4).then(Line::default));
            let detail = text::fit(&self.detail(), inner.width.into());
            lines.extend(
                [self.headline(theme), detail.fg(theme.dim)]
                    .map(|span| Line::from(span).centered()),
            );
        }
        text::draw_lines(lines, inner, buf);
    }

    /// How the game ended, once the screen shows its last position.
    pub(super) fn ending(&self) -> Option<Ending> {
        let shows_last = self.timeline.shown().len() > self.game.record().moves().len();
        self.game.ending().filter(|_| shows_last)
    }

    /// The face of a side's clock, in a game with clocks.
    fn clock(&self, side: Side, env: &Env) -> Option<Span<'static>> {
        Some(panels::clock(
            self.game.clocks()?,
            side,
            env.now,
            &env.theme,
        ))
    }

    /// The state of the game in a few words.
    fn headline(&self, theme: &Theme) -> Span<'static> {
        let side = self.timeline.on_screen().to_move();
        let name = self.name_of(side);
        match self.result_card() {
            Some(card) => card.banner(theme),
            None if self.fault.is_some() && self.timeline.present() == self.timeline.end() => {
                format!("{name} has stopped").fg(theme.bad).bold()
            }
            None if self.playback.is_none() && !self.seats.is_human(side) => {
                format!("{name} is thinking…").fg(theme.caution)
            }
            None if self.seats.is_duel() => format!("Your move, as {name}").fg(theme.accent).bold(),
            None => format!("{name} to move").fg(theme.accent).bold(),
        }
    }

    /// What else is worth knowing just now.
    fn detail(&self) -> String {
        let shown = self.timeline.shown();
        let mut latest = shown.iter().rev().take(3).map(|moment| &moment.position);
        let passer = latest.find(|position| position.forced_pass().is_some());
        let last = self.timeline.record().moves()[..shown.len() - 1].last();
        match self.result_card() {
            Some(card) => card.message,
            _ if self.analyst.is_hinting() => "Looking for a hint…".into(),
            _ if let Some(hint) = self.analyst.hint() => format!("Hint: {}", G::spoken(hint)),
            _ if let Some(passer) = passer => {
                format!("{} had no move: pass", self.name_of(passer.to_move()))
            }
            _ if let Some(&last) = last => {
                let mover = !self.timeline.on_screen().to_move();
                let name = if self.seats.person() == Some(mover) {
                    "You"
                } else {
                    self.name_of(mover)
                };
                format!("{name} played {}", G::spoken(last))
            }
            _ => String::new(),
        }
    }

    /// All that matters on one line, for when the panels are folded away.
    fn summary_line(&self, width: u16, env: &Env) -> Line<'static> {
        let theme = &env.theme;
        let mut line = Line::default();
        let tally = self.timeline.on_screen().tally();
        for side in Side::BOTH {
            let disks = tally.map(|tally| format!(" {} ", tally[side.index()]).bold());
            let parts: Vec<_> = disks.into_iter().chain(self.clock(side, env)).collect();
            line.extend((!parts.is_empty()).then(|| G::SKIN.chip(side, theme)));
            line.extend(parts);
        }
        line.push_span(self.headline(theme));
        let thoughts = self
            .thoughts(0, theme)
            .into_iter()
            .flat_map(|(_, lines)| lines)
            .take(2);
        for extra in thoughts.chain([Line::from(self.detail())]) {
            if extra.width() > 0 && line.width() + 3 + extra.width() <= width.into() {
                line.extend([" · ".fg(theme.faint)].into_iter().chain(extra));
            }
        }
        line.centered()
    }
}

//! Drawing a room: the board, and beside it the players, the state of the game and the moves.

use ratatui::prelude::*;

use super::RoomScreen;
use crate::{
    club::protocol::PHRASES,
    game::{Offer, Side},
    tui::{
        Env, Theme,
        games::{BoardView, Guide, Playable, ResultCard, ValueChart, panels},
        widgets::{self, ListCursor, text},
    },
};

/// The most of a name that fits on the one line of a small window.
const SHORT_NAME: usize = 6;

impl<G: Playable> RoomScreen<G> {
    pub(super) fn board(&self, env: &Env) -> BoardView<'_, G> {
        let view = self.timeline.view(env.now);
        let is_current = !self.is_looking_back() && self.timeline.is_caught_up();
        BoardView {
            cursor: self.playing().map(|_| self.chooser.cursor),
            shows_choices: is_current && view.animation.is_none() && self.is_my_turn(),
            ..view
        }
    }

    /// The card that ends the game, once it has ended.
    pub(super) fn result_card(&self) -> Option<ResultCard> {
        let (ending, names) = (self.game.ending()?, &self.room.game.players);
        let mut card = ResultCard::new(ending, self.game.position(), names, self.side);
        let [has_asked, is_asked] = self.rematch_wishes();
        if let Some(side) = self.side {
            let (me, opponent) = (
                self.room.seats.get(side.index())?,
                self.room.seats.get((!side).index())?,
            );
            card.message = match me.gain {
                _ if is_asked => format!("{} wants a rematch", opponent.name),
                _ if has_asked => format!("You asked {} for a rematch", opponent.name),
                _ if !opponent.is_present => format!("{} has left", opponent.name),
                Some(0) => format!("Rating {}, as before", me.rating),
                Some(gain) => format!("Rating {} ({gain:+})", me.rating).replace('-', "−"),
                None => "Too short to be rated".into(),
            };
            card.buttons
                .extend((opponent.is_present && !has_asked).then_some(('r', "Rematch")));
        }
        card.buttons.extend((!has_asked).then_some(('v', "Review")));
        Some(card)
    }

    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (view, theme) = (self.board(env), &env.theme);
        let (board, panel) = view.layout(area, theme);
        view.draw(board, buf, env);
        let popups = if panel.height > 1 {
            self.draw_panels(panel, buf, env);
            panel
        } else {
            self.summary_line(env).render(panel, buf);
            area
        };
        self.chooser.draw(popups, buf, theme);
        if let Some(cursor) = self.phrases {
            draw_phrases(
                cursor,
                Rect {
                    x: popups.x,
                    width: popups.width,
                    ..area
                },
                buf,
                theme,
            );
        }
    }

    fn draw_panels(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let card = self.result_card();
        let card_height = card.as_ref().map_or(0, |card| card.height(area.width));
        let tallies = self
            .timeline
            .shown()
            .iter()
            .filter_map(|moment| moment.position.tally());
        let leads: Vec<_> = tallies
            .map(|[first, second]| Some(first as f64 - second as f64))
            .collect();
        let chart_height = if leads.len() < 2 { 0 } else { area.height / 4 };
        let invitation = self.invitation(area.width);
        let heights = [
            card_height.min(area.height),
            area.height.min(7),
            chart_height,
            invitation
                .as_ref()
                .map_or(0, |lines| lines.len() as u16 + 2),
        ];
        let ([card_area, players, chart, invite], rest) = panels::stack(area, heights);
        if let Some(card) = card {
            card.draw(card_area, buf, theme);
        }
        self.draw_players(players, buf, env);
        if chart.height >= 4 {
            let values = ValueChart {
                values: &leads,
                mistakes: &[],
                cursor: None,
            };
            values.draw::<G>(
                widgets::panel("Lead in disks", chart, buf, theme),
                buf,
                theme,
            );
        }
        if let Some(lines) = invitation {
            let inner = widgets::panel("Bring a friend", invite, buf, theme);
            text::draw_lines(lines.into_iter().map(Line::from), inner, buf);
        }
        // The phrases take this place, and would leave a stump of it.
        if self.phrases.is_none() {
            let guide = Guide {
                record: self.timeline.record(),
                shown: self.timeline.shown().len() - 1,
                keeps_rules: self.game.ending().is_none(),
                screen: self,
            };
            guide.draw(rest, buf, env);
        }
    }

    /// How a friend gets here, while the second seat is free for anybody.
    fn invitation(&self, width: u16) -> Option<Vec<String>> {
        (self.room.is_waiting() && self.room.invited.is_none()).then(|| {
            let name = &self.room.name;
            let words = format!("They type “room {name}” after their ssh command.");
            text::wrap(&words, width.saturating_sub(4).into())
        })
    }

    fn draw_players(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let title = match self.room.watchers {
            0 => "Players".into(),
            watchers => format!("Players · {watchers} watching"),
        };
        let inner = widgets::panel(&title, area, buf, theme);
        let player = |side: Side| {
            let seat = self.room.seats.get(side.index());
            let name = seat.map_or("free seat".into(), |seat| {
                format!("{} ({})", seat.name, seat.rating)
            });
            let is_to_move = !self.room.is_waiting() && self.game.turn() == Some(side);
            let clock = self.clock(side, env);
            let width = inner.width.saturating_sub(clock.width() as u16);
            panels::player_line::<G>(side, &name, is_to_move, self.tally(side), width, theme)
                + clock
        };
        let (headline, detail) = self.state(env);
        let fitted = |span: Span<'static>| {
            let words = text::fit(&span.content, inner.width.into());
            Line::from(span.content(words)).centered()
        };
        let (phrase, detail) = (self.phrase(theme), detail.fg(theme.dim));
        let remark = if phrase.width() > 0 { &phrase } else { &detail }.clone();
        let words = match inner.height {
            5.. => [phrase, headline, detail].map(fitted).to_vec(),
            4 => [headline, remark].map(fitted).to_vec(),
            _ => {
                let mut line = fitted(headline);
                if line.width() + 2 + remark.width() <= inner.width.into() {
                    line.extend(["  ".into(), remark]);
                }
                vec![line]
            }
        };
        text::draw_lines(Side::BOTH.map(player).into_iter().chain(words), inner, buf);
    }

    /// All that matters on one line, for when the panels are folded away.
    fn summary_line(&self, env: &Env) -> Line<'static> {
        let theme = &env.theme;
        let mut line = Line::default();
        for side in Side::BOTH {
            let figures = [self.tally(side).bold(), self.clock(side, env)];
            line.push_span(G::SKIN.chip(side, theme));
            if figures.iter().all(|figure| figure.content.is_empty()) {
                line.push_span(format!(" {}", text::fit(self.name(side), SHORT_NAME)));
            }
            line.extend(figures.into_iter().chain([" ".into()]));
        }
        let banner = self.result_card().map(|card| card.banner(theme));
        line.extend([
            banner.unwrap_or(self.state(env).0),
            " ".into(),
            self.phrase(theme),
        ]);
        line.centered()
    }

    fn tally(&self, side: Side) -> String {
        let tally = self.timeline.on_screen().tally();
        tally
            .map(|tally| format!(" {} ", tally[side.index()]))
            .unwrap_or_default()
    }

    fn clock(&self, side: Side, env: &Env) -> Span<'static> {
        let face = |clocks| panels::clock(clocks, side, env.now, &env.theme);
        self.game.clocks().map(face).unwrap_or_default()
    }

    fn name(&self, side: Side) -> &str {
        &self.room.game.players[side.index()]
    }

    fn phrase(&self, theme: &Theme) -> Span<'static> {
        let said = (self.room.said).and_then(|(side, phrase)| Some((side, PHRASES.get(phrase)?)));
        let said = said.map(|(side, phrase)| format!("{}: {phrase}", self.name(side)));
        said.unwrap_or_default().fg(theme.curves[1])
    }

    /// The number of the move before a `place` in the timeline. As in the list, a pass has none.
    fn number_at(&self, place: usize) -> usize {
        self.timeline.position(0).empty_cells() - self.timeline.position(place).empty_cells()
    }

    /// The state of the game in a few words, and a line of detail.
    fn state(&self, env: &Env) -> (Span<'static>, String) {
        let (theme, moves) = (&env.theme, self.number_at(self.timeline.end()));
        let warning = |words: String| words.fg(theme.caution).bold();
        if self.room.is_waiting() {
            let whom = self
                .room
                .invited
                .as_ref()
                .map_or("an opponent", |name| name.as_str());
            return (
                warning(format!("Waiting for {whom}")),
                "The lobby shows this room".into(),
            );
        }
        if let Some((side, seconds)) = self.hold(env.now) {
            let detail = format!("Seat held for {}:{:02}", seconds / 60, seconds % 60);
            return (warning(format!("{} is away", self.name(side))), detail);
        }
        if let Some((side, offer)) = self.room.offer {
            let (name, is_mine) = (self.name(side), self.side == Some(side));
            let (words, key) = match offer {
                Offer::Draw if is_mine => ("You offer a draw".into(), '='),
                Offer::Draw => (format!("{name} offers a draw"), '='),
                Offer::TakeBack if is_mine => ("You ask to take back".into(), 'u'),
                Offer::TakeBack => (format!("{name} asks to take back"), 'u'),
            };
            let answers = self
                .offer_to_me()
                .map(|_| format!("{key} accept · n decline"));
            return (warning(words), answers.unwrap_or_default());
        }
        if self.is_looking_back() {
            let place = format!(
                "After move {} of {moves}",
                self.number_at(self.timeline.present())
            );
            return (warning(place), "End returns to the game".into());
        }
        let Some(turn) = self.game.turn() else {
            return (
                format!("Ended after move {moves}").fg(theme.dim),
                String::new(),
            );
        };
        let headline = if self.is_my_turn() {
            format!("Your move, as {}", G::COLOR_NAMES[turn.index()])
                .fg(theme.accent)
                .bold()
        } else {
            format!("{} to move", self.name(turn)).into()
        };
        let has_passed = G::PASS.is_some() && self.game.record().moves().last().copied() == G::PASS;
        let detail = match () {
            () if self.room.seats.iter().all(|seat| !seat.is_present) => {
                "Both players are away".into()
            }
            () if has_passed => format!("{} had to pass", self.name(!turn)),
            () => format!("Move {}", moves + 1),
        };
        (headline, detail)
    }
}

fn draw_phrases(cursor: ListCursor, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let height = Constraint::Length(PHRASES.len() as u16 + 2);
    let [_, bottom] = Layout::vertical([Constraint::Fill(1), height]).areas(area);
    let inner = widgets::popup(
        "Say",
        widgets::centered(bottom, 48, bottom.height),
        buf,
        theme,
    );
    for (index, row) in cursor.rows(PHRASES.len(), inner) {
        let is_chosen = index == cursor.index();
        let style = if is_chosen {
            theme.selected()
        } else {
            Style::new()
        };
        Line::styled(format!(" {} {}", index + 1, PHRASES[index]), style).render(row, buf);
    }
}

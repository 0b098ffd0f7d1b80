//! Drawing the lobby: a card with a small live board for each room, and the list of people.

use ratatui::prelude::*;

use super::LobbyScreen;
use crate::{
    catalog::{GameId, with_game},
    club::protocol::{Activity, RoomView},
    game::{Game, Outcome, Side},
    tui::{
        Env, Theme,
        games::{BoardView, Playable},
        screens::club::terms,
        widgets::{self, text},
    },
};

/// The smallest card that shows a standard board whole.
const SMALLEST_CARD: Size = Size::new(19, 11);
const PEOPLE_WIDTHS: (u16, u16) = (23, 32);
/// The card for a new room is this high below the people, and this wide beside them.
const BUTTON: Size = Size::new(16, 3);
const MOST_PEOPLE_ROWS: usize = 4;

/// Where the lobby's parts lie.
pub struct Areas {
    /// The cards that show, each with its number. The one for a new room is the last.
    pub cards: Vec<(usize, Rect)>,
    /// The cards in a row.
    pub columns: usize,
    people: Rect,
}

impl Areas {
    /// Shares out `area`. Cards are as large as they can be, and come in pages when they are many.
    pub fn new(screen: &LobbyScreen, area: Rect) -> Self {
        let count = screen.lobby.rooms.len();
        // With no rooms to show, the card for a new one has the whole wall.
        let button = |length| Constraint::Length(if count == 0 { 0 } else { length });
        let [wall, button, people] = if area.width >= 2 * SMALLEST_CARD.width + PEOPLE_WIDTHS.0 {
            let width = (area.width / 5).clamp(PEOPLE_WIDTHS.0, PEOPLE_WIDTHS.1);
            let [wall, side] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
            let [people, button] =
                Layout::vertical([Constraint::Fill(1), button(BUTTON.height)]).areas(side);
            [wall, button, people]
        } else {
            let height = screen.lobby.people.len().min(MOST_PEOPLE_ROWS) as u16 + 2;
            let height = height.min(area.height / 3);
            let [wall, foot] =
                Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
            let [people, button] =
                Layout::horizontal([Constraint::Fill(1), button(BUTTON.width)]).areas(foot);
            [wall, button, people]
        };
        let most_columns = (wall.width / SMALLEST_CARD.width).max(1);
        let most_rows = (wall.height / SMALLEST_CARD.height).max(1);
        let shown = count.clamp(1, usize::from(most_columns) * usize::from(most_rows));
        let grids =
            (1..=most_columns).map(|columns| (columns, shown.div_ceil(columns.into()) as u16));
        // A board is about twice as wide as it is high, in cells.
        let board_width = |&(columns, rows): &(u16, u16)| {
            (wall.width / columns).min(2 * (wall.height / rows).saturating_sub(1))
        };
        let grids = grids.filter(|&(_, rows)| rows <= most_rows);
        let (columns, rows) = grids.rev().max_by_key(board_width).unwrap_or((1, 1));
        let split = |direction, parts: u16, area| {
            Layout::new(direction, (0..parts).map(|_| Constraint::Fill(1))).split(area)
        };
        let page = usize::from(columns) * usize::from(rows);
        let rows = split(Direction::Vertical, rows, wall);
        let places =
            (rows.iter()).flat_map(|&row| split(Direction::Horizontal, columns, row).to_vec());
        // The last page begins early enough to have no empty row.
        let last_page = count.next_multiple_of(columns.into()).saturating_sub(page);
        let first = (screen.card / page * page).min(last_page);
        let mut cards: Vec<(usize, Rect)> = (first..count).zip(places).collect();
        cards.push((count, if count == 0 { wall } else { button }));
        Self {
            cards,
            columns: columns.into(),
            people,
        }
    }

    /// The inside of the people's panel.
    pub fn names(&self) -> Rect {
        self.people.inner(Margin::new(1, 1))
    }
}

impl LobbyScreen {
    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (areas, theme) = (Areas::new(self, area), &env.theme);
        for &(card, area) in &areas.cards {
            let room = self.lobby.rooms.get(card);
            let title = room.map_or("New room", |room| room.name.as_str());
            widgets::panel(title, area, buf, theme);
            if card == self.card && !self.is_on_people {
                mark_as_chosen(title, area, buf, theme);
            }
            let inner = area.inner(Margin::new(1, 1));
            let Some(room) = room else {
                self.draw_advice(inner, buf, env);
                continue;
            };
            with_game!(room.game.game, G => draw_room::<G>(room, inner, buf, env));
            let caption = self.caption(room, area.width, theme);
            let words = text::fit(&caption.content, usize::from(area.width).saturating_sub(4));
            let foot = area.rows().next_back().unwrap_or_default();
            Line::from(caption.content(format!(" {words} ")))
                .centered()
                .render(foot, buf);
        }
        let hidden = self.lobby.rooms.len() + 1 - areas.cards.len();
        if let [.., (_, area), _] = areas.cards[..]
            && hidden > 0
        {
            let more = format!(" +{hidden} ");
            let top = area.rows().next().unwrap_or_default();
            let more = Line::from(more.fg(theme.caution)).right_aligned();
            more.render(top.inner(Margin::new(1, 0)), buf);
        }
        self.draw_people(&areas, buf, env);
    }

    /// What matters most about a room, in a few words.
    fn caption(&self, room: &RoomView, width: u16, theme: &Theme) -> Span<'static> {
        let calls = |words: &'static str| words.fg(theme.caution).bold();
        // The board shows the game and its size, but only words can show the clock.
        let terms = match (terms(room), room.game.time_control()) {
            (terms, Some(clock)) if terms.len() + 4 > width.into() => format!("clock {clock}"),
            (terms, _) => terms,
        };
        match room.game.ending.map(|ending| ending.outcome) {
            Some(Outcome::Draw) => "draw".fg(theme.dim),
            Some(Outcome::Win(side)) => {
                let room_for_name = usize::from(width).saturating_sub(8);
                let name = text::fit(&room.game.players[side.index()], room_for_name);
                format!("{name} won").fg(theme.dim)
            }
            None if self.challenges_me(room) => calls("challenges you"),
            None if self.is_mine(room) => calls("your game"),
            None if room.is_waiting() => terms.fg(theme.accent),
            None if room.watchers > 0 => format!("{} watching", room.watchers).fg(theme.dim),
            None => terms.fg(theme.dim),
        }
    }

    fn draw_advice(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let advice = if !self.lobby.rooms.is_empty() {
            "Play anybody"
        } else if self.lobby.people.len() > 1 {
            "Nobody is playing yet. Open a room, or press Tab and challenge somebody."
        } else {
            "You are the first here. Open a room, and whoever comes can take the other seat."
        };
        let area = area.inner(Margin::new(1, 0));
        let lines = text::wrap(advice, area.width.into());
        let rows = [Constraint::Fill(1), Constraint::Length(lines.len() as u16)];
        let [board, words] = Layout::vertical(rows).areas(area);
        let words = if self.lobby.rooms.is_empty() {
            // Pieces in play would pass for somebody's game.
            with_game!(GameId::ALL[0], G => {
                if let Ok(position) = G::start(G::DEFAULT_SIZE) {
                    BoardView::still(&position).draw_if_whole(board, buf, env);
                }
            });
            words
        } else {
            widgets::centered(area, area.width, words.height)
        };
        text::draw_lines(
            lines.into_iter().map(|line| Line::from(line).centered()),
            words,
            buf,
        );
    }

    fn draw_people(&self, areas: &Areas, buf: &mut Buffer, env: &Env) {
        let (people, theme) = (&self.lobby.people, &env.theme);
        widgets::panel("People", areas.people, buf, theme);
        for (index, row) in self.person.rows(people.len(), areas.names()) {
            let (name, activity) = &people[index];
            let (word, color) = match activity {
                _ if self.me.as_ref() == Some(name) => match env.club() {
                    Some(me) if !me.is_member => ("you, no key", theme.accent),
                    _ => ("you", theme.accent),
                },
                Activity::Elsewhere => ("around", theme.dim),
                Activity::Free => ("free", theme.text),
                Activity::Watching => ("watching", theme.dim),
                Activity::Waiting => ("waiting", theme.caution),
                Activity::Playing => ("playing", theme.dim),
            };
            let width = usize::from(row.width).saturating_sub(word.len() + 3);
            let name = format!(" {:width$} ", text::fit(name.as_str(), width));
            if self.is_on_people && index == self.person.index() {
                Line::styled(name + word, theme.selected()).render(row, buf);
            } else {
                Line::from(vec![name.into(), word.fg(color)]).render(row, buf);
            }
        }
    }
}

/// Lights a card's border, and marks its title for terminals without colour.
fn mark_as_chosen(title: &str, area: Rect, buf: &mut Buffer, theme: &Theme) {
    buf.set_style(area, Style::new().fg(theme.accent));
    buf.set_style(area.inner(Margin::new(1, 1)), Style::new().fg(theme.text));
    let top = area.rows().next().unwrap_or_default();
    let title = text::fit(title, usize::from(area.width).saturating_sub(6));
    Span::styled(format!("▸ {title} "), theme.selected()).render(top.inner(Margin::new(1, 0)), buf);
}

/// Draws the players' names, and their board just below.
fn draw_room<G: Playable>(room: &RoomView, area: Rect, buf: &mut Buffer, env: &Env) {
    let theme = &env.theme;
    let Ok(record) = room.game.record::<G>() else {
        return;
    };
    let mut moves = record.moves().iter().copied();
    let view = BoardView {
        last: moves.rfind(|&mv| Some(mv) != G::PASS),
        ..BoardView::still(record.position())
    };
    let [top, board] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    view.draw(board, buf, env);
    let gap = if area.width > SMALLEST_CARD.width {
        " "
    } else {
        ""
    };
    let width = usize::from(area.width).saturating_sub(7 + 3 * gap.len()) / 2;
    let player = |side: Side| {
        let (name, color) = match (room.seats.get(side.index()), &room.invited) {
            (Some(seat), _) => (seat.name.as_str(), theme.text),
            (None, Some(invited)) => (invited.as_str(), theme.dim),
            (None, None) => ("free", theme.caution),
        };
        let name = format!("{gap}{}", text::fit(name, width));
        [G::SKIN.chip(side, theme), name.fg(color)]
    };
    let [first, second] = Side::BOTH.map(player);
    let between = [format!(" {gap}").into()];
    let line: Line = first.into_iter().chain(between).chain(second).collect();
    let above = G::grid(&view, board, theme).outer.y.saturating_sub(2);
    let y = above.max(top.y);
    line.centered().render(Rect { y, ..top }, buf);
}

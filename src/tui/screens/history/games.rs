//! The page that lists the saved games, beside the board of the chosen one.

use ratatui::prelude::*;

use super::short_date;
use crate::{
    catalog::{GameId, with_game},
    game::Outcome,
    players::PlayerSpec,
    store::{Entry, SavedGame},
    text::printable,
    training::scorecard,
    tui::{
        Access, Env, Flow, Key, Keys, Opened, Theme,
        games::{BoardView, Playable},
        screens::{export, game, review},
        widgets::{self, ListAction, ListCursor, text},
    },
};

#[derive(Clone, Copy)]
pub enum Action {
    Continue,
    Review,
    Copy,
    Save(Access),
    Delete,
    Choose(ListAction),
}

/// The saved games, newest first, one of them chosen.
#[derive(Default)]
pub struct GameList {
    games: Vec<SavedGame>,
    cursor: ListCursor,
}

/// Draws a few small boards, as a shelf of games.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    fn after<G: Playable>(moves: usize, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(record) = G::sample() {
            BoardView::still(record.prefix(moves).position()).draw(area, buf, env);
        }
    }
    let halves = [Constraint::Fill(1); 2];
    let [top, bottom] =
        Layout::vertical(halves).areas(widgets::centered(area, area.width, area.width / 2 + 2));
    let ([first, second], [third, fourth]) = (
        Layout::horizontal(halves).areas(top),
        Layout::horizontal(halves).areas(bottom),
    );
    let shelves = [(first, 18), (second, 8), (fourth, 9), (third, 13)];
    for (game, (area, moves)) in GameId::ALL.into_iter().cycle().zip(shelves) {
        with_game!(game, G => after::<G>(moves, area, buf, env));
    }
}

/// Draws the last position of a saved game.
pub fn draw_board(game: &SavedGame, area: Rect, buf: &mut Buffer, env: &Env) {
    fn draw<G: Playable>(game: &SavedGame, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Ok(record) = game.record::<G>() {
            BoardView::still(record.position()).draw(area, buf, env);
        }
    }
    with_game!(game.game, G => draw::<G>(game, area, buf, env));
}

fn names(game: &SavedGame) -> [String; 2] {
    game.players.each_ref().map(|spec| {
        spec.parse()
            .map_or_else(|_| printable(spec), |spec: PlayerSpec| spec.title())
    })
}

/// Who played whom.
pub fn pairing(game: &SavedGame) -> String {
    names(game).join(" v ")
}

fn review_of(game: &SavedGame) -> Opened {
    Ok(with_game!(game.game, G => {
        let subject = review::Subject {
            names: names(game),
            opening: game.opening,
            viewer: scorecard::duel(game).map(|(person, _)| person),
            ..review::Subject::new(game.record::<G>()?)
        };
        subject.review()
    }))
}

/// What the list has no room to say of a game: how it ended, its clock, and whether it counts.
fn caption(game: &SavedGame) -> String {
    let ending = game.ending.and_then(|ending| {
        let verb = if ending.outcome == Outcome::Draw {
            "drawn"
        } else {
            "decided"
        };
        Some(format!("{verb} {}", ending.reason.phrase()?))
    });
    let clock = game
        .time_control()
        .map(|control| format!("clock {}", printable(control)));
    let assisted = game.assisted.then(|| "* assisted".into());
    let parts: Vec<_> = [Some(game.size.clone()), ending, clock, assisted]
        .into_iter()
        .flatten()
        .collect();
    printable(&parts.join(" · "))
}

fn result(game: &SavedGame, theme: &Theme) -> Span<'static> {
    match (
        game.ending.map(|ending| ending.outcome),
        scorecard::duel(game),
    ) {
        (None, _) => "open".fg(theme.accent),
        (Some(Outcome::Draw), _) => "draw".fg(theme.caution),
        (Some(Outcome::Win(winner)), Some((human, _))) if winner == human => "won".fg(theme.good),
        (Some(Outcome::Win(_)), Some(_)) => "lost".fg(theme.bad),
        (Some(Outcome::Win(winner)), None) => ["1-0", "0-1"][winner.index()].into(),
    }
}

/// The opponent, or both players where the person was not one of just two.
fn opponent(game: &SavedGame) -> String {
    scorecard::duel(game).map_or_else(|| pairing(game), |(_, opponent)| opponent.title())
}

/// The list and the board: side by side, or on a narrow window one above the other.
pub fn areas(area: Rect) -> [Rect; 2] {
    if area.width >= 76 {
        let list = (area.width / 2).clamp(51, 84);
        let columns = [Constraint::Length(list), Constraint::Fill(1)];
        Layout::horizontal(columns).spacing(1).areas(area)
    } else {
        let board = if area.height >= 20 {
            area.height / 2
        } else {
            0
        };
        Layout::vertical([Constraint::Fill(1), Constraint::Length(board)]).areas(area)
    }
}

/// What Enter, or a second click, does with `game`.
fn main_action(game: &SavedGame) -> Action {
    if game.ending.is_some() {
        Action::Review
    } else {
        Action::Continue
    }
}

impl GameList {
    pub fn games(&self) -> &[SavedGame] {
        &self.games
    }

    /// Takes the games as they now are, and stays on the chosen one.
    pub fn show(&mut self, games: Vec<SavedGame>) {
        let chosen = self
            .chosen()
            .and_then(|chosen| games.iter().position(|game| game.id == chosen.id));
        self.cursor.select(chosen.unwrap_or(0));
        self.games = games;
    }

    fn chosen(&self) -> Option<&SavedGame> {
        self.games.get(self.cursor.index())
    }

    pub fn keys(&self, env: &Env) -> Keys<Action> {
        let Some(game) = self.chosen() else {
            return Keys::new();
        };
        let keys = match main_action(game) {
            Action::Continue => Keys::new()
                .key(
                    Key::Enter,
                    Action::Continue,
                    "continue",
                    "Carry on with the chosen game",
                )
                .key(
                    'v',
                    Action::Review,
                    "review",
                    "Review it, which makes it assisted",
                ),
            _ => Keys::new()
                .key(
                    Key::Enter,
                    Action::Review,
                    "review",
                    "Review the chosen game",
                )
                .alias('v', Action::Review),
        };
        keys.key('d', Action::Delete, "delete", "Delete it for good")
            .alias(Key::Delete, Action::Delete)
            .confirmed(format!(
                "Delete {} of {} for good?",
                pairing(game),
                game.date()
            ))
            .key('y', Action::Copy, "copy", "Copy its moves")
            .alias('c', Action::Copy)
            .given(env.access(), |keys, access| {
                keys.key('s', Action::Save(access), "save", "Save it to a file")
            })
            .with(ListCursor::keys("Choose a game"), Action::Choose)
    }

    pub fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let Some(mut game) = self.chosen().cloned() else {
            return Flow::Ignored;
        };
        match action {
            Action::Continue => return Flow::open_or_warn(game::resume(game, env), env),
            Action::Review => {
                // The engine's answers would help with the rest of an unfinished game.
                if game.ending.is_none() && !game.assisted {
                    let entry = Entry::of(&game);
                    game.assisted = true;
                    self.games[self.cursor.index()] = game.clone();
                    env.write_or_warn(
                        "The game is not saved",
                        env.history.save(&entry, game.clone()),
                    );
                }
                return Flow::open_or_warn(review_of(&game), env);
            }
            Action::Copy => review::copy_text(game.one_line(), env),
            Action::Save(access) => with_game!(game.game, G => match game.record::<G>() {
                Ok(record) => return export::save_game(access, record, names(&game)),
                Err(fault) => env.warn(fault),
            }),
            Action::Delete => {
                env.write_or_warn("The game is not deleted", env.history.delete(&game));
                self.games.remove(self.cursor.index());
                self.cursor.act(ListAction::Move(0), self.games.len());
            }
            Action::Choose(action) => self.cursor.act(action, self.games.len()),
        }
        Flow::Stay
    }

    /// Takes a click on the page as it is drawn in `area`.
    pub fn click(&mut self, at: Position, area: Rect, env: &mut Env) -> Flow {
        let list = areas(area)[0].inner(Margin::new(1, 1));
        match self.cursor.row_at(at, self.games.len(), list) {
            Some(row) if row == self.cursor.index() => {
                return self.act(main_action(&self.games[row]), env);
            }
            Some(row) => self.cursor.select(row),
            None => {}
        }
        Flow::Stay
    }

    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([list, board], theme) = (areas(area), &env.theme);
        let inner = widgets::panel("", list, buf, theme);
        self.cursor
            .draw(self.games.len(), inner, buf, theme, |index, width| {
                let game = &self.games[index];
                let date = short_date(&game.date(), width);
                let width = usize::from(width).saturating_sub(date.len() + 20);
                let opponent = text::fit(&opponent(game), width);
                Line::from(vec![
                    format!("{date} ").fg(theme.dim),
                    format!("{:13}{opponent:width$} ", game.game.title()).into(),
                    result(game, theme),
                    if game.assisted { "*" } else { "" }.fg(theme.dim),
                ])
            });
        if let Some(chosen) = self.chosen() {
            let caption = text::fit(&format!(" {} ", caption(chosen)), inner.width.into());
            let foot = Rect {
                y: list.bottom() - 1,
                height: 1,
                ..inner
            };
            caption.fg(theme.dim).render(foot, buf);
            draw_board(chosen, board, buf, env);
        }
    }
}

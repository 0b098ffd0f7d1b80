//! Past games, and the record against each opponent.

use ratatui::prelude::*;

use super::{export, game, review};
use crate::{
    catalog::{GameId, with_game},
    game::Outcome,
    players::PlayerSpec,
    scorecard,
    store::{Entry, SavedGame},
    text::{FileError, count, printable},
    tui::{
        Access, Controls, Env, Flow, Input, Job, Key, Keys, Opened, Screen, Theme,
        games::{BoardView, Playable},
        widgets::{self, ListAction, ListCursor, text},
    },
};

#[derive(Clone, Copy)]
enum Action {
    Continue,
    Review,
    Copy,
    Save(Access),
    Delete,
    Choose(ListAction),
}

#[derive(Default)]
struct History {
    games: Option<Vec<SavedGame>>,
    loading: Option<Job<(Vec<SavedGame>, Vec<FileError>)>>,
    records: Vec<scorecard::Row>,
    cursor: ListCursor,
}

/// Opens the history.
pub fn open(_: &mut Env) -> Opened {
    Ok(Box::<History>::default())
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
            .map_or_else(|_| printable(spec), |spec: PlayerSpec| spec.label())
    })
}

/// Who played whom.
pub fn pairing(game: &SavedGame) -> String {
    names(game).join(" v ")
}

fn review_of(game: &SavedGame) -> Opened {
    Ok(with_game!(game.game, G => review::open(game.record::<G>()?, names(game))))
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
        (Some(Outcome::Draw), _) => "tie".fg(theme.caution),
        (Some(Outcome::Win(winner)), Some((human, _))) if winner == human => "won".fg(theme.good),
        (Some(Outcome::Win(_)), Some(_)) => "lost".fg(theme.bad),
        (Some(Outcome::Win(winner)), None) => ["1-0", "0-1"][winner.index()].into(),
    }
}

impl History {
    fn games(&self) -> &[SavedGame] {
        self.games.as_deref().unwrap_or_default()
    }

    /// The list, the record and the board.
    fn areas(&self, area: Rect) -> [Rect; 3] {
        let area = widgets::centered(area, 140, 44);
        let record = if self.records.is_empty() {
            0
        } else {
            (self.records.len() as u16 + 3).min(area.height / 2)
        };
        let board = if area.width >= 76 {
            (area.width - 58).min(area.width * 2 / 5)
        } else {
            0
        };
        let [left, board] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(board)]).areas(area);
        let [list, record] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(record)]).areas(left);
        [list, record, board.inner(Margin::new(1, 0))]
    }

    fn show(&mut self, games: Vec<SavedGame>) {
        self.cursor.act(ListAction::Move(0), games.len());
        (self.records, self.games, self.loading) = (scorecard::of(&games), Some(games), None);
    }

    fn chosen(&self) -> Option<&SavedGame> {
        self.games().get(self.cursor.index())
    }

    /// What Enter, or a second click, does with `game`.
    fn main_action(game: &SavedGame) -> Action {
        if game.ending.is_some() {
            Action::Review
        } else {
            Action::Continue
        }
    }

    fn review(&mut self, game: SavedGame, env: &mut Env) -> Flow {
        let review = review_of(&game);
        // The engine's answers would help with the rest of an unfinished game.
        if game.ending.is_none() && !game.assisted {
            let (entry, mut game) = (Entry::of(&game), game);
            game.assisted = true;
            env.write_or_warn("The game is not saved", env.history.save(&entry, game));
            self.games = None;
        }
        Flow::open_or_warn(review, env)
    }

    fn draw_records(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let inner = widgets::panel("Your record", area, buf, theme);
        let width = usize::from(inner.width).saturating_sub(18);
        let row = |name: &str, [won, tied, lost]: [String; 3]| {
            format!(
                "{:width$}{won:>6}{tied:>6}{lost:>6}",
                text::fit(name, width)
            )
        };
        let heading =
            Line::from(row("against", ["won", "tied", "lost"].map(String::from))).fg(theme.dim);
        // Rows that do not fit scroll into view with the chosen game.
        let chosen = self
            .chosen()
            .and_then(|game| self.records.iter().position(|record| record.covers(game)));
        let hidden = chosen.map_or(0, |chosen| (chosen + 2).saturating_sub(inner.height.into()));
        let rows = self.records.iter().skip(hidden).map(|record| {
            row(
                &format!("{}, {}", record.title, record.opponent),
                record.counts.map(|count| count.to_string()),
            )
            .into()
        });
        text::draw_lines([heading].into_iter().chain(rows), inner, buf);
    }
}

impl Controls for History {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let Some(game) = self.chosen() else {
            return Keys::new();
        };
        let keys = match Self::main_action(game) {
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
        keys.key('y', Action::Copy, "copy", "Copy its moves")
            .alias('c', Action::Copy)
            .given(env.access(), |keys, access| {
                keys.key('s', Action::Save(access), "save", "Save it to a file")
            })
            .key('d', Action::Delete, "delete", "Delete it for good")
            .alias(Key::Delete, Action::Delete)
            .confirmed(format!(
                "Delete {} of {} for good?",
                pairing(game),
                game.date()
            ))
            .with(ListCursor::keys("Choose a game"), Action::Choose)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let Some(game) = self.chosen().cloned() else {
            return Flow::Ignored;
        };
        match action {
            Action::Continue => {
                self.games = None;
                self.cursor.select(0);
                return Flow::open_or_warn(game::resume(game, env), env);
            }
            Action::Review => return self.review(game, env),
            Action::Copy => review::copy_text(game.one_line(), env),
            Action::Save(access) => with_game!(game.game, G => match game.record::<G>() {
                Ok(record) => return export::save_game(access, record, names(&game)),
                Err(fault) => env.warn(fault),
            }),
            Action::Delete => {
                env.write_or_warn("The game is not deleted", env.history.delete(&game));
                let mut games = self.games.take().unwrap_or_default();
                games.remove(self.cursor.index());
                self.show(games);
            }
            Action::Choose(action) => self.cursor.act(action, self.games().len()),
        }
        Flow::Stay
    }
}

impl Screen for History {
    fn title(&self) -> String {
        "History".into()
    }

    fn status(&self) -> String {
        count(self.games().len(), "game")
    }

    fn about(&self) -> &'static str {
        "Every game with a person in it is saved after each move. The newest comes first. A game with a hint, \
         analysis, an undo, a pasted start or a changed level is assisted (*), and stays out of your record."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let list = self.areas(env.area)[0].inner(Margin::new(1, 1));
        match self.cursor.row_at(at, self.games().len(), list) {
            Some(row) if row == self.cursor.index() => {
                return self.act(Self::main_action(&self.games()[row]), env);
            }
            Some(row) => self.cursor.select(row),
            None => {}
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if self.games.is_none() {
            let job = self.loading.get_or_insert_with(|| {
                let history = env.history.clone();
                env.spawn(move |link| link.send(history.all()))
            });
            if let Some((games, faults)) = job.news().pop() {
                if let Some(fault) = faults.first() {
                    env.warn(format!(
                        "{fault}. {} cannot be read, and left as found.",
                        count(faults.len(), "file")
                    ));
                }
                self.show(games);
            }
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([list, record, board], theme) = (self.areas(area), &env.theme);
        let Some(chosen) = self.chosen() else {
            let words = if self.games.is_some() {
                "No games yet. Play one, and it is kept here."
            } else {
                "Reading…"
            };
            return Line::from(words)
                .fg(theme.dim)
                .centered()
                .render(widgets::centered(area, area.width, 1), buf);
        };
        let inner = widgets::panel("Games", list, buf, theme);
        for (index, row) in self.cursor.rows(self.games().len(), inner) {
            let game = &self.games()[index];
            let width = usize::from(row.width).saturating_sub(36);
            let line = Line::from(vec![
                format!("{} ", game.date()).fg(theme.dim),
                format!(
                    "{:13}{:width$} ",
                    game.game.title(),
                    text::fit(&pairing(game), width)
                )
                .into(),
                result(game, theme),
                if game.assisted { "*" } else { "" }.fg(theme.dim),
            ]);
            line.render(row, buf);
            if index == self.cursor.index() {
                buf.set_style(row, theme.selected());
            }
        }
        self.draw_records(record, buf, theme);
        let caption = format!(" {} ", caption(chosen));
        Line::from(text::fit(&caption, inner.width.into()))
            .fg(theme.dim)
            .render(
                Rect {
                    y: list.bottom() - 1,
                    height: 1,
                    ..inner
                },
                buf,
            );
        draw_board(chosen, board, buf, env);
    }
}

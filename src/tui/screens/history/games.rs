//! Games of Reversi and Connect Four in History's list.

use ratatui::prelude::*;

use super::list::Listed;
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
        widgets::{self, text},
    },
};

#[derive(Clone, Copy)]
pub enum Action {
    Continue,
    Review,
    Copy,
    Save(Access),
}

/// Draws a few small boards, as a shelf of games.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    fn after<G: Playable>(moves: usize, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(record) = G::sample() {
            BoardView::still(record.prefix(moves).position()).draw_if_whole(area, buf, env);
        }
    }
    let halves = [Constraint::Fill(1); 2];
    let shelves = [1, u16::from(area.height >= 16)].map(Constraint::Fill);
    let [top, bottom] =
        Layout::vertical(shelves).areas(widgets::centered(area, area.width, area.width / 2 + 2));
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
            BoardView::after(&record).draw(area, buf, env);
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
    let ending = ending.or(game.ending.is_none().then(|| "unfinished".into()));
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
    match scorecard::duel(game) {
        Some((_, opponent)) => opponent.title(),
        None if game.players == ["human"; 2] => "Two people".into(),
        None => pairing(game),
    }
}

impl Listed for SavedGame {
    type Action = Action;

    fn name(&self) -> String {
        pairing(self)
    }

    fn saved_on(&self) -> String {
        self.date()
    }

    fn row(&self, width: usize, theme: &Theme) -> Vec<Span<'static>> {
        let opponent = text::padded(&opponent(self), width.saturating_sub(20));
        vec![
            format!("{:14}{opponent} ", self.game.title()).into(),
            result(self, theme),
            if self.assisted { "*" } else { "" }.fg(theme.dim),
        ]
    }

    fn caption(&self) -> String {
        caption(self)
    }

    fn draw_board(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        draw_board(self, area, buf, env);
    }

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let keys = match self.ending {
            None => Keys::new()
                .key(
                    Key::Enter,
                    Continue,
                    "continue",
                    "Carry on with the chosen game",
                )
                .key('v', Review, "review", "Review it, which makes it assisted"),
            Some(_) => Keys::new()
                .key(Key::Enter, Review, "review", "Review the chosen game")
                .alias('v', Review),
        };
        keys.key('y', Copy, "", "Copy its moves")
            .alias('c', Copy)
            .given(env.access(), |keys, access| {
                keys.key('s', Save(access), "save", "Save it to a file")
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Continue => return Flow::open_or_warn(game::resume(self.clone(), env), env),
            Action::Review => {
                // The engine's answers would help with the rest of an unfinished game.
                if self.ending.is_none() && !self.assisted {
                    let entry = Entry::of(self);
                    self.assisted = true;
                    let write = env.history.save(&entry, self.clone());
                    env.write_or_warn("The game is not saved", write);
                }
                return Flow::open_or_warn(review_of(self), env);
            }
            Action::Copy => review::copy_text(self.one_line(), env),
            Action::Save(access) => with_game!(self.game, G => match self.record::<G>() {
                Ok(record) => return export::save_game(access, record, names(self)),
                Err(fault) => env.warn(fault),
            }),
        }
        Flow::Stay
    }

    fn delete(&self, env: &mut Env) {
        env.write_or_warn("The game is not deleted", env.history.delete(self));
    }
}

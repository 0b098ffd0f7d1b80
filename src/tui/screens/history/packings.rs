//! The page that lists the packing games, beside the board of the chosen one.

use ratatui::prelude::*;

use super::{games::areas, short_date};
use crate::{
    store::SavedPacking,
    tui::{
        Env, Flow, Key, Keys,
        screens::packing,
        widgets::{self, ListAction, ListCursor, text},
    },
};

#[derive(Clone, Copy)]
pub enum Action {
    Open,
    Delete,
    Choose(ListAction),
}

/// The packing games, newest first, one of them chosen.
#[derive(Default)]
pub struct PackingList {
    games: Vec<SavedPacking>,
    cursor: ListCursor,
}

impl PackingList {
    pub fn games(&self) -> &[SavedPacking] {
        &self.games
    }

    /// Takes the games as they now are.
    pub fn show(&mut self, games: Vec<SavedPacking>) {
        self.cursor.act(ListAction::Move(0), games.len());
        self.games = games;
    }

    fn chosen(&self) -> Option<&SavedPacking> {
        self.games.get(self.cursor.index())
    }

    pub fn keys(&self) -> Keys<Action> {
        Keys::new().given(self.chosen(), |keys, game| {
            let label = if game.is_finished() {
                "show"
            } else {
                "continue"
            };
            keys.key(Key::Enter, Action::Open, label, "Open the chosen game")
                .key('d', Action::Delete, "delete", "Delete it for good")
                .alias(Key::Delete, Action::Delete)
                .confirmed(format!(
                    "Delete {} of {} for good?",
                    game.title(),
                    game.date()
                ))
                .with(ListCursor::keys("Choose a game"), Action::Choose)
        })
    }

    pub fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match (action, self.chosen()) {
            (_, None) => {}
            (Action::Open, Some(game)) => {
                return Flow::open_or_warn(packing::resume(game, env), env);
            }
            (Action::Delete, Some(game)) => {
                env.write_or_warn("The game is not deleted", env.packings.delete(game));
                self.games.remove(self.cursor.index());
                self.cursor.act(ListAction::Move(0), self.games.len());
            }
            (Action::Choose(action), _) => self.cursor.act(action, self.games.len()),
        }
        Flow::Stay
    }

    /// Takes a click on the page as it is drawn in `area`.
    pub fn click(&mut self, at: Position, area: Rect, env: &mut Env) -> Flow {
        let list = areas(area)[0].inner(Margin::new(1, 1));
        match self.cursor.row_at(at, self.games.len(), list) {
            Some(row) if row == self.cursor.index() => return self.act(Action::Open, env),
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
                let words = format!("{}: {}", game.title(), game.result());
                let words = text::fit(&words, usize::from(width).saturating_sub(date.len() + 1));
                Line::from(vec![format!("{date} ").fg(theme.dim), words.into()])
            });
        if let Some(chosen) = self.chosen() {
            packing::draw_saved(chosen, board, buf, env);
        }
    }
}

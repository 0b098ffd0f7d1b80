//! A page that lists saved games of one kind, beside the board of the chosen one.

use ratatui::prelude::*;

use crate::{
    store::Saved,
    tui::{
        Env, Flow, Key, Keys, Theme,
        widgets::{self, ListAction, ListCursor, text},
    },
};

/// A kind of saved game that History lists.
pub trait Listed: Saved {
    /// What can be done with one, beside deleting it.
    type Action: Copy;

    /// What a question calls it.
    fn name(&self) -> String;

    /// When it was last saved.
    fn saved_on(&self) -> String;

    /// Its row after the date, in `width` cells.
    fn row(&self, width: usize, theme: &Theme) -> Vec<Span<'static>>;

    /// What its row has no room to say.
    fn caption(&self) -> String;

    /// Draws its last position.
    fn draw_board(&self, area: Rect, buf: &mut Buffer, env: &Env);

    /// Its keys. A second click does what Enter does.
    fn keys(&self, env: &Env) -> Keys<Self::Action>;

    /// Does what a key asked for.
    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow;

    /// Deletes its file.
    fn delete(&self, env: &mut Env);
}

/// What a key asks of a list.
#[derive(Clone, Copy)]
pub enum Action<Own> {
    Own(Own),
    Delete,
    Choose(ListAction),
}

/// Saved games, newest first, one of them chosen.
pub struct List<T> {
    games: Vec<T>,
    cursor: ListCursor,
}

/// The list and the board: side by side, or on a narrow window one above the other.
fn areas(area: Rect) -> [Rect; 2] {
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

impl<T: Listed> List<T> {
    pub fn new() -> Self {
        Self {
            games: Vec::new(),
            cursor: ListCursor::default(),
        }
    }

    pub fn games(&self) -> &[T] {
        &self.games
    }

    /// Takes the games as they now are, and stays on the chosen one.
    pub fn show(&mut self, games: Vec<T>) {
        let chosen = self
            .chosen()
            .and_then(|chosen| games.iter().position(|game| game.id() == chosen.id()));
        self.cursor.select(chosen.unwrap_or(0));
        self.games = games;
    }

    fn chosen(&self) -> Option<&T> {
        self.games.get(self.cursor.index())
    }

    pub fn keys(&self, env: &Env) -> Keys<Action<T::Action>> {
        Keys::new().given(self.chosen(), |keys, game| {
            let (name, date) = (game.name(), game.saved_on());
            keys.with(game.keys(env), Action::Own)
                .key('d', Action::Delete, "delete", "Delete it for good")
                .alias(Key::Delete, Action::Delete)
                .confirmed(format!("Delete {name} of {date} for good?"))
                .with(ListCursor::keys("Choose a game"), Action::Choose)
        })
    }

    pub fn act(&mut self, action: Action<T::Action>, env: &mut Env) -> Flow {
        let Some(game) = self.games.get_mut(self.cursor.index()) else {
            return Flow::Ignored;
        };
        match action {
            Action::Own(action) => return game.act(action, env),
            Action::Delete => {
                self.games.remove(self.cursor.index()).delete(env);
                self.cursor.act(ListAction::Move(0), self.games.len());
            }
            Action::Choose(action) => self.cursor.act(action, self.games.len()),
        }
        Flow::Stay
    }

    /// Takes a click on the page as it is drawn in `area`.
    pub fn click(&mut self, at: Position, area: Rect, env: &mut Env) -> Flow {
        let list = areas(area)[0].inner(Margin::new(1, 1));
        let Some(row) = self.cursor.row_at(at, self.games.len(), list) else {
            return Flow::Stay;
        };
        let was_chosen = row == self.cursor.index();
        self.cursor.select(row);
        match self.keys(env).action(Key::Enter) {
            Some(action) if was_chosen => self.act(action, env),
            _ => Flow::Stay,
        }
    }

    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([list, board], theme) = (areas(area), &env.theme);
        let inner = widgets::panel("", list, buf, theme);
        self.cursor
            .draw(self.games.len(), inner, buf, theme, |index, width| {
                let (game, width) = (&self.games[index], usize::from(width));
                let date = game.saved_on();
                // A narrow list has the month and the day alone.
                let date = date.get(5..10).filter(|_| width < 60).unwrap_or(&date);
                let mut line = Line::from(format!("{date} ").fg(theme.dim));
                line.extend(game.row(width.saturating_sub(line.width()), theme));
                line
            });
        if let Some(chosen) = self.chosen() {
            let caption = text::fit(&format!(" {} ", chosen.caption()), inner.width.into());
            let foot = Rect {
                y: list.bottom() - 1,
                height: 1,
                ..inner
            };
            caption.fg(theme.dim).render(foot, buf);
            chosen.draw_board(board, buf, env);
        }
    }
}

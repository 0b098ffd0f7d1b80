//! Past games, and the record against each opponent.

use ratatui::prelude::*;

use super::{export::Export, game, review};
use crate::{
    connect4::Connect4,
    game::{Game, Outcome},
    players::PlayerSpec,
    reversi::Reversi,
    scorecard,
    store::SavedGame,
    text::{FileError, count, printable},
    tui::{
        Env, Flow, Input, Job, Key, OldCommand, Opened, Screen, Theme,
        games::{BoardView, Playable},
        widgets::{self, ListCursor, text},
    },
};

#[derive(Default)]
struct History {
    games: Option<Vec<SavedGame>>,
    loading: Option<Job<(Vec<SavedGame>, Vec<FileError>)>>,
    records: Vec<scorecard::Row>,
    cursor: ListCursor,
    export: Option<Export>,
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
    after::<Reversi>(18, first, buf, env);
    after::<Connect4>(8, second, buf, env);
    after::<Connect4>(13, third, buf, env);
    after::<Reversi>(9, fourth, buf, env);
}

/// Draws the last position of a saved game.
pub fn draw_board(game: &SavedGame, area: Rect, buf: &mut Buffer, env: &Env) {
    fn draw<G: Playable>(game: &SavedGame, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Ok(record) = game.record::<G>() {
            BoardView::still(record.position()).draw(area, buf, env);
        }
    }
    if game.game == Reversi::ID {
        draw::<Reversi>(game, area, buf, env)
    } else {
        draw::<Connect4>(game, area, buf, env)
    }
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
    Ok(if game.game == Reversi::ID {
        review::open(game.record::<Reversi>()?, names(game))
    } else {
        review::open(game.record::<Connect4>()?, names(game))
    })
}

fn result(game: &SavedGame, theme: &Theme) -> Span<'static> {
    match (game.outcome, scorecard::duel(game)) {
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

    fn act(&mut self, key: Key, env: &mut Env) -> Flow {
        let Some(game) = self.games().get(self.cursor.index()).cloned() else {
            return Flow::Ignored;
        };
        match key {
            Key::Enter if game.outcome.is_none() => {
                self.games = None;
                self.cursor.select(0);
                return Flow::open_or_warn(game::resume(game, env), env);
            }
            Key::Enter | Key::Char('v') => return Flow::open_or_warn(review_of(&game), env),
            Key::Char('c') => review::copy_text(game.one_line(), env),
            Key::Char('s') if !env.is_guest() => self.export = Some(Export::new(game)),
            _ => return Flow::Ignored,
        }
        Flow::Stay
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
            .games()
            .get(self.cursor.index())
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

impl crate::tui::Controls for History {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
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
        "Every game with a person in it is saved after each move. The newest comes first."
    }

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        let Some(game) = self.games().get(self.cursor.index()) else {
            return Vec::new();
        };
        if self.export.is_some() {
            return widgets::Prompt::COMMANDS.into();
        }
        let mut commands = match game.outcome {
            Some(_) => vec![OldCommand::new("Enter", "review", "Review the chosen game")],
            None => vec![
                OldCommand::new("Enter", "continue", "Carry on with the chosen game"),
                OldCommand::new("v", "review", "Review it"),
            ],
        };
        commands.push(OldCommand::new("c", "copy", "Copy its moves"));
        commands.extend((!env.is_guest()).then_some(Export::COMMAND));
        commands.push(OldCommand::new(
            "↑↓",
            "choose",
            "Choose a game; Page Up, Page Down, Home and End go further",
        ));
        commands
    }

    fn is_typing(&self) -> bool {
        self.export.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(export) = self.export.take() {
            self.export = export.handle(&input, env);
            return Flow::Stay;
        }
        let length = self.games().len();
        match input {
            Input::Key(key) if self.cursor.handle(key, length) => {}
            Input::Key(key) => return self.act(key, env),
            Input::Click(at) => match self.cursor.row_at(
                at,
                length,
                self.areas(env.area)[0].inner(Margin::new(1, 1)),
            ) {
                Some(row) if row == self.cursor.index() => return self.act(Key::Enter, env),
                Some(row) => self.cursor.select(row),
                None => {}
            },
            Input::Paste(_) => {}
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
                (self.records, self.games, self.loading) =
                    (scorecard::of(&games), Some(games), None);
            }
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([list, record, board], theme) = (self.areas(area), &env.theme);
        let Some(chosen) = self.games().get(self.cursor.index()) else {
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
            let width = usize::from(row.width).saturating_sub(35);
            let line = Line::from(vec![
                format!("{} ", game.date()).fg(theme.dim),
                format!(
                    "{:13}{:width$} ",
                    game.title(),
                    text::fit(&pairing(game), width)
                )
                .into(),
                result(game, theme),
            ]);
            line.render(row, buf);
            if index == self.cursor.index() {
                buf.set_style(row, theme.selected());
            }
        }
        self.draw_records(record, buf, theme);
        draw_board(chosen, board, buf, env);
        if let Some(export) = &self.export {
            export.draw(area, buf, theme);
        }
    }
}

//! How the editor looks: the board, with what greedy and the engine make of it.

use ratatui::prelude::*;

use super::{Editable, Editor};
use crate::{
    game::{Outcome, Side},
    tui::{
        Env, Theme,
        games::{BoardView, panels, score_color, score_words},
        widgets::{self, text},
    },
};

impl<G: Editable> Editor<G> {
    /// Draws the board and its panels.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (view, theme) = (self.view(), &env.theme);
        let (board, side) = view.layout(area, theme);
        view.draw(board, buf, env);
        match &self.game {
            Ok(game) if side.height > 1 => self.draw_panels(game.position(), side, buf, env),
            Ok(game) => Line::from(greedy_line(game.position()))
                .centered()
                .render(side, buf),
            Err(reason) if side.height > 1 => {
                let inner = widgets::panel("No game reaches this board", side, buf, theme);
                let reason = text::wrap(reason, inner.width.into()).into_iter();
                let reason = reason.map(|line| Line::from(line).fg(theme.bad));
                text::draw_lines(reason.chain(advice::<G>(inner.width, theme)), inner, buf);
            }
            Err(reason) => text::fit(reason, side.width.into())
                .fg(theme.bad)
                .render(side, buf),
        }
    }

    /// The board, with the cursor and the scores.
    pub(super) fn view(&self) -> BoardView<'_, G> {
        BoardView {
            cursor: Some(self.chooser.cursor),
            shows_choices: true,
            analysis: self.analyst.analysis(),
            ..BoardView::labelled(&self.board)
        }
    }

    fn draw_panels(&self, position: &G, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if area.height < 16 {
            let title = format!("{} to move", G::COLOR_NAMES[position.to_move().index()]);
            let inner = widgets::panel(&title, area, buf, theme);
            let greedy = text::wrap(
                &format!("Greedy: {}", position.greedy_words()),
                inner.width.into(),
            );
            let engine = self.engine_lines(position, inner.width, theme);
            return text::draw_lines(greedy.into_iter().map(Line::from).chain(engine), inner, buf);
        }
        let ([sides, greedy], engine) = panels::stack(area, [4, 4]);
        let inner = widgets::panel("To move", sides, buf, theme);
        let line = |side: Side| {
            let pieces = position
                .tally()
                .map(|tally| tally[side.index()].to_string());
            let (name, is_to_move) = (G::COLOR_NAMES[side.index()], side == position.to_move());
            let pieces = pieces.unwrap_or_default();
            panels::player_line::<G>(side, name, is_to_move, pieces, inner.width, theme)
        };
        text::draw_lines(Side::BOTH.map(line), inner, buf);
        let inner = widgets::panel("Greedy", greedy, buf, theme);
        text::draw_wrapped(&position.greedy_words(), theme.text, inner, buf);
        let inner = widgets::panel("Engine", engine, buf, theme);
        let advice = advice::<G>(inner.width, theme);
        let [found, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(advice.len() as u16)])
                .areas(inner);
        let lines = self.engine_lines(position, inner.width, theme);
        let [scores, rest] =
            Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)])
                .spacing(1)
                .areas(found);
        text::draw_lines(lines, scores, buf);
        self.draw_best_line(position, rest, buf, env);
        text::draw_lines(advice, below, buf);
    }

    /// Draws the moves that the engine expects, on a board of their own, if there is room for one.
    fn draw_best_line(&self, position: &G, area: Rect, buf: &mut Buffer, env: &Env) {
        let Some(analysis) = self.analyst.analysis().filter(|_| area.height >= 14) else {
            return;
        };
        let line = match &analysis.line[..analysis.line.len().min(8)] {
            [] => analysis.best().into_iter().map(|(mv, _)| mv).collect(),
            line => line.to_vec(),
        };
        let [words, board] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        let names: Vec<_> = line.iter().map(|&mv| G::move_name(mv)).collect();
        Line::from(vec![
            "It expects ".fg(env.theme.dim),
            names.join(" ").into(),
        ])
        .render(words, buf);
        let view = BoardView {
            ghosts: &line,
            ..BoardView::still(position)
        };
        view.draw(board, buf, env);
    }

    /// The engine's moves, the best first; or why it has none.
    fn engine_lines(&self, position: &G, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let state = match (position.outcome(), self.analyst.analysis()) {
            (Some(Outcome::Draw), _) => "The game is over: a draw".into(),
            (Some(Outcome::Win(side)), _) => format!("{} has won", G::COLOR_NAMES[side.index()]),
            (None, None) => "Thinking…".to_owned(),
            (None, Some(analysis)) => {
                let line = |&(mv, score)| {
                    let words = score_words(position, score).fg(score_color(score, theme));
                    text::labelled(&G::move_name(mv), words.bold(), width.min(28), theme)
                };
                return analysis.scores.iter().map(line).collect();
            }
        };
        vec![state.fg(theme.dim).into()]
    }
}

fn greedy_line<G: Editable>(position: &G) -> String {
    let side = G::COLOR_NAMES[position.to_move().index()];
    format!("Greedy for {side}: {}", position.greedy_words())
}

/// A blank line, and then how to go about it.
fn advice<G: Editable>(width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let lines = [String::new()]
        .into_iter()
        .chain(text::wrap(G::ADVICE, width.into()));
    lines.map(|line| Line::from(line).fg(theme.dim)).collect()
}

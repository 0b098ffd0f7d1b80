//! How the editor looks: the board, beside what greedy and the engine make of it.

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Rect, Stylize, Widget};

use super::Editor;
use crate::{
    game::{Game, Side},
    reversi::{Color, Reversi},
    text::count,
    tui::{
        Env, Theme,
        games::{BoardView, panels},
        widgets::{self, text},
    },
};

impl Editor {
    /// Draws all but a prompt.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let view = self.view();
        let (board, panel) = view.beside_panel(area, &env.theme);
        view.draw(board, buf, env);
        if panel.height == 1 {
            Line::from(format!(
                "Greedy for {}: {}",
                self.position.mover().name(),
                self.greedy_words()
            ))
            .centered()
            .render(panel, buf);
        } else {
            self.draw_panels(panel, buf, &env.theme);
        }
    }

    /// The board, with the cursor and the scores.
    pub(super) fn view(&self) -> BoardView<'_, Reversi> {
        BoardView {
            cursor: Some(self.cursor),
            shows_choices: true,
            analysis: self.analyst.analysis(),
            ..BoardView::labelled(&self.position)
        }
    }

    fn greedy_words(&self) -> String {
        match self.position.board().greediest(self.position.mover()) {
            Some((square, reversed)) => format!(
                "{square}, which is ({}, {}), reverses {}",
                square.row() + 1,
                square.col() + 1,
                count(reversed, "disk")
            ),
            None => "No legal square: (0, 0)".into(),
        }
    }

    fn draw_panels(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let [sides, greedy, engine, help] = Layout::vertical([
            Constraint::Length(4),
            Constraint::Length(4),
            Constraint::Length(5),
            Constraint::Fill(1),
        ])
        .areas(area);
        let inner = widgets::panel("To move", sides, buf, theme);
        let line = |side: Side| {
            let disks = self.position.board().count(Color::of(side)).to_string();
            panels::player_line::<Reversi>(
                side,
                Reversi::SIDE_NAMES[side.index()],
                side == self.position.to_move(),
                disks,
                inner.width,
                theme,
            )
        };
        text::draw_lines(Side::BOTH.map(line), inner, buf);
        text::draw_wrapped(
            &self.greedy_words(),
            theme.text,
            widgets::panel("Greedy", greedy, buf, theme),
            buf,
        );
        let inner = widgets::panel("Engine", engine, buf, theme);
        match self
            .analyst
            .findings()
            .and_then(|(analysis, time)| Some((panels::best_of(analysis)?, *time)))
        {
            Some((best, time)) => text::draw_lines(
                panels::thought_lines(&self.position, &best, time, inner.width, theme),
                inner,
                buf,
            ),
            None if self.position.outcome().is_some() => {
                "Neither side can move".fg(theme.dim).render(inner, buf)
            }
            None => {}
        }
        let advice =
            "Space changes a square. You can also paste a matrix, an OBF line or a move list.";
        text::draw_wrapped(
            advice,
            theme.dim,
            help.inner(ratatui::layout::Margin::new(2, 1)),
            buf,
        );
    }
}

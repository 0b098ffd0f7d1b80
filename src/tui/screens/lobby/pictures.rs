//! The pictures of a game's entries and forms.

use ratatui::prelude::*;

use crate::tui::{
    Env,
    games::{BoardView, Playable},
    widgets::text,
};

/// Draws a game in progress.
pub fn sample<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(record) = G::sample() {
        BoardView::still(record.position()).draw(area, buf, env);
    }
}

/// Draws the board before the first move.
pub fn start<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Ok(position) = G::start(G::DEFAULT_SIZE) {
        let view = BoardView {
            shows_choices: true,
            ..BoardView::still(&position)
        };
        view.draw(area, buf, env);
    }
}

/// Draws a game that has been played to its end.
pub fn finished<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    let Some(mut position) = G::sample().map(|record| record.position().clone()) else {
        return;
    };
    for turn in 0.. {
        let moves = position.legal_moves();
        if moves.is_empty() {
            break;
        }
        position = position.after(moves[turn * 3 % moves.len()]);
    }
    BoardView::still(&position).draw(area, buf, env);
}

/// Draws a game above its move list.
pub fn with_moves<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    captioned::<G>(G::SAMPLE, area, buf, env);
}

/// Draws a game above the kinds of file that hold games.
pub fn with_formats<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    captioned::<G>(".wtb  .pgn  .ggf  .sgf  .obf  .txt", area, buf, env);
}

/// Draws a position that is being set up.
pub fn with_cursor<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(record) = G::sample().map(|record| record.prefix(record.moves().len() / 2)) {
        let view = BoardView {
            cursor: Some(record.position().first_cursor()),
            ..BoardView::labelled(record.position())
        };
        view.draw(area, buf, env);
    }
}

fn captioned<G: Playable>(caption: &str, area: Rect, buf: &mut Buffer, env: &Env) {
    let Some(record) = G::sample() else { return };
    let [board, below] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    BoardView::after(&record).draw(board, buf, env);
    let caption = text::fit(caption, below.width.into());
    let caption = Line::from(caption).fg(env.theme.accent);
    caption.centered().render(below, buf);
}

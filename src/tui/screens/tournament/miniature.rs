//! The small board of a tile.

use ratatui::prelude::*;

use crate::tui::{
    Env, Theme,
    games::{BoardView, Playable},
};

/// How a board is drawn in some room.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The cells of the screen that it takes.
    pub size: Size,
    /// The columns from one cell to the next; 0 if the board is not whole.
    pub pitch: u16,
}

/// The largest drawing of `position` in `room`.
pub fn fit<G: Playable>(position: &G, room: Rect, theme: &Theme) -> Fit {
    let grid = G::grid(&BoardView::still(position), room, theme);
    Fit {
        size: grid.outer.as_size(),
        pitch: if grid.is_whole() {
            grid.scale.pitch()
        } else {
            0
        },
    }
}

/// Draws `position` with its `last` move marked.
pub fn draw<G: Playable>(
    position: &G,
    last: Option<G::Move>,
    area: Rect,
    buf: &mut Buffer,
    env: &Env,
) {
    BoardView {
        last,
        ..BoardView::still(position)
    }
    .draw(area, buf, env);
}

//! Boards too small for round pieces, drawn crisply instead: in squares, or in beads of one character.

use ratatui::prelude::*;

use crate::tui::{
    Env, Theme,
    games::{BoardView, Miniature},
    widgets::Pixels,
};

/// From this many pixels a cell, the game's own board looks better.
const ROUND: u16 = 5;
/// At this many pixels a cell, each piece is one character.
const BEADS: u16 = 2;

/// How a board is drawn in some room.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The cells of the screen that it takes.
    pub size: Size,
    /// The pixels from one cell to the next; 0 if the board is not whole.
    pub pitch: u16,
    is_miniature: bool,
}

/// The largest drawing of `position` in `room`.
pub fn fit<G: Miniature>(position: &G, room: Rect, theme: &Theme) -> Fit {
    let (grid, board) = (
        G::grid(&BoardView::still(position), room, theme),
        position.size(),
    );
    let is_whole = grid.rows().len() * grid.cols().len() == board.cells();
    let usual = Fit {
        size: grid.outer.as_size(),
        pitch: if is_whole { grid.scale.pitch() } else { 0 },
        is_miniature: false,
    };
    if usual.pitch >= ROUND || !theme.has_pixels() {
        return usual;
    }
    let at = |pitch: u16| {
        let height = (board.rows as u16 * pitch + u16::from(pitch > BEADS)).div_ceil(2);
        Fit {
            size: Size::new(board.cols as u16 * pitch + 1, height),
            pitch,
            is_miniature: true,
        }
    };
    let fits = |fit: &Fit| fit.size.width <= room.width && fit.size.height <= room.height;
    (BEADS..ROUND).rev().map(at).find(fits).unwrap_or(usual)
}

/// Draws `position` as `fit` says, in an `area` of that size.
pub fn draw<G: Miniature>(
    position: &G,
    last: Option<G::Move>,
    fit: Fit,
    area: Rect,
    buf: &mut Buffer,
    env: &Env,
) {
    if !fit.is_miniature {
        return BoardView {
            last,
            ..BoardView::still(position)
        }
        .draw(area, buf, env);
    }
    let (theme, board, pitch) = (&env.theme, position.size(), usize::from(fit.pitch));
    let style = G::style(fit.pitch == BEADS, theme);
    let (frame, empty) = (style.frame, style.empty);
    let mut pixels = Pixels::covering(area);
    if fit.pitch == BEADS {
        buf.set_style(area, Style::new().bg(frame));
    } else {
        pixels.fill(0, 0, board.cols * pitch + 1, board.rows * pitch + 1, frame);
    }
    for (row, col) in (0..board.rows).flat_map(|row| (0..board.cols).map(move |col| (row, col))) {
        let piece = position.piece(row, col);
        let color = piece.map_or(empty, |side| G::SKIN.color(side, theme));
        let stands_out =
            piece.is_some() && last.is_some_and(|last| position.stands_out(last, row, col));
        let (x, y) = (col * pitch + 1, row * pitch + 1);
        if fit.pitch > BEADS {
            pixels.fill(x, y, pitch - 1, pitch - 1, color);
            if stands_out {
                pixels.set(x + pitch / 2 - 1, y + pitch / 2 - 1, style.mark);
            }
        } else if let Some(cell) = buf.cell_mut((area.x + x as u16, area.y + row as u16)) {
            let glyph = match piece {
                None => style.empty_bead,
                _ if stands_out => '◆',
                _ => '●',
            };
            cell.set_char(glyph).set_fg(color);
        }
    }
    pixels.draw(area, buf);
}

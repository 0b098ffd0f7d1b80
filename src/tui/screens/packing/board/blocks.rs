//! A board as a picture of half blocks.

use ratatui::prelude::*;

use super::{BLACK, BoardView, Frame, Mark, WHITE};
use crate::{
    packing::Cell,
    tui::{Theme, widgets::Pixels},
};

/// Draws the cells of a board.
pub fn draw(view: &BoardView, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    let (area, side) = (frame.inner, frame.cell_side());
    let mut pixels = Pixels::covering(area);
    for y in 0..2 * usize::from(area.height) {
        for x in 0..area.width.into() {
            if let Some(cell) = frame.cell_of_pixel(x, y) {
                pixels.set(
                    x,
                    y,
                    pixel(view, cell, (x % side.max(1), y % side.max(1)), side, theme),
                );
            }
        }
    }
    pixels.draw(area, buf);
    if side == 2 {
        for at in area.positions() {
            let x = usize::from(at.x - area.x);
            if let Some((row, col)) = frame.cell_of_pixel(x, 2 * usize::from(at.y - area.y)) {
                detail(view, row, col, x % 2, &mut buf[at], theme);
            }
        }
    }
}

/// The colour at some way into a cell.
fn pixel(
    view: &BoardView,
    (row, col): (usize, usize),
    (x, y): (usize, usize),
    side: usize,
    theme: &Theme,
) -> Color {
    let mark = view.mark(row, col);
    let rim = side * 2 / 5;
    let in_middle = side > 2 && [x, y].iter().all(|at| (rim..side - rim).contains(at));
    let is_light = side < 2 || (row + col).is_multiple_of(2);
    let floor = match (view.is_faded, is_light) {
        (true, _) => theme.background,
        (false, true) => theme.blend(theme.surface, theme.faint, 0.4),
        (false, false) => theme.surface,
    };
    let Some(color) = view.color(row, col, side, theme) else {
        return if mark == Mark::Gap && in_middle {
            theme.dim
        } else {
            floor
        };
    };
    let is_edge = |at: usize, end: usize, down, right| {
        at == end && !view.tiling.joined(row, col, down, right)
    };
    let last = side.saturating_sub(1);
    let in_seam =
        is_edge(x, last, 0, 1) || is_edge(y, last, 1, 0) || x == last && is_edge(y, last, 1, 1);
    let is_on_rim = |width: usize| {
        let sides = [(x, 0, -1), (y, -1, 0), (last - x, 0, 1), (last - y, 1, 0)];
        sides
            .into_iter()
            .any(|(depth, down, right)| depth < width && !view.tiling.joined(row, col, down, right))
    };
    match mark {
        Mark::Landing(0) if is_on_rim(side / 4) => floor,
        Mark::Landing(stage) => theme.blend(color, WHITE, if stage == 0 { 0.8 } else { 0.45 }),
        Mark::Held if side > 2 && !in_middle => theme.blend(color, WHITE, 0.55),
        Mark::Held => color,
        Mark::Clash if side <= 2 || in_middle => theme.bad,
        Mark::Clash => theme.blend(color, BLACK, 0.65),
        _ if view.tiling.board().at(row, col) == Cell::Blocked => color,
        _ if side > 2 && in_seam => theme.background,
        Mark::Newest if side < 2 || in_middle => theme.blend(color, WHITE, 0.8),
        _ => color,
    }
}

/// A cell of two characters has no pixels to spare, so its marks and lower edge are glyphs.
fn detail(
    view: &BoardView,
    row: usize,
    col: usize,
    half: usize,
    cell: &mut ratatui::buffer::Cell,
    theme: &Theme,
) {
    let is_piece = matches!(view.tiling.board().at(row, col), Cell::Piece(_));
    let (glyphs, color) = match view.mark(row, col) {
        Mark::Newest => (['╺', '╸'], WHITE),
        Mark::Held => (['[', ']'], BLACK),
        Mark::Clash => (['>', '<'], WHITE),
        Mark::Gap => (['>', '<'], theme.blend(theme.dim, theme.surface, 0.3)),
        Mark::None if is_piece && !view.tiling.joined(row, col, 1, 0) => {
            (['▁'; 2], theme.blend(cell.bg, BLACK, 0.5))
        }
        Mark::None | Mark::Landing(_) => return,
    };
    cell.set_char(glyphs[half]).set_fg(color);
}

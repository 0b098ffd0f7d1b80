//! Still pictures for menus, forms and History. Each is quick to draw, in an area of any size.

use std::cmp::Reverse;

use ratatui::prelude::*;

use super::board::{BoardView, Frame, Tiling, Zoom};
use crate::{
    packing::{
        Board,
        level::Level,
        puzzle,
        run::{Setup, Strategy},
    },
    size::Size,
    stop::Stop,
    store::SavedPacking,
    text::count,
    tui::{Env, Theme, widgets},
};

const SEED: u64 = 1;

/// An empty board that fills `area` with cells of a pleasant size, with at most so many of them.
fn filling(area: Rect, most: Size) -> Option<Board> {
    let inner = area.inner(Margin::new(1, 1));
    let side = (inner.height / 10).min(inner.width / 24).clamp(1, 4) * 2;
    let fitting = |pixels: u16, most: usize| usize::from(pixels / side).min(most) / 2 * 2;
    Board::new(
        fitting(2 * inner.height, most.rows),
        fitting(inner.width, most.cols),
    )
    .ok()
}

/// Draws a board with the lowest `fifths` of a full packing. Unless that is all, a piece is about to land.
fn draw_begun(
    board: &Board,
    fifths: usize,
    title: &str,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let mut spots = puzzle::generate(board, SEED, &Stop::new());
    spots.sort_by_key(|spot| Reverse(3 * (spot.row + spot.pose.outline().rows) + spot.col));
    spots.truncate(spots.len() * fifths / 5);
    let held = spots.pop_if(|_| fifths < 5);
    let tiling = Tiling::with(board, spots);
    let frame = Frame::new(board, area, Zoom::Out, theme);
    BoardView {
        held,
        ..BoardView::new(&tiling)
    }
    .draw(title, &frame, buf, theme);
}

/// A board that is nearly packed.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(board) = filling(area, Size::new(12, 16)) {
        draw_begun(&board, 4, "", area, buf, &env.theme);
    }
}

/// A game by hand that is under way.
pub fn play(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(board) = filling(area, Size::square(10)) {
        draw_begun(&board, 3, "", area, buf, &env.theme);
    }
}

/// A board with no gap.
pub fn solved(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(board) = filling(area, Size::square(8)) {
        draw_begun(&board, 5, "", area, buf, &env.theme);
    }
}

/// A small rectangle that is half filled.
pub fn rectangle(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(board) = filling(area, Size::square(6)) {
        draw_begun(&board, 3, "", area, buf, &env.theme);
    }
}

/// A shape that is filled.
pub fn trophy(area: Rect, buf: &mut Buffer, env: &Env) {
    draw_begun(&Level::ALL[3].board(0), 5, "", area, buf, &env.theme);
}

/// One of a level's shapes, partly filled.
pub fn draw_level(level: Level, area: Rect, buf: &mut Buffer, env: &Env) {
    draw_begun(&level.board(SEED), 4, "", area, buf, &env.theme);
}

/// A board with gaps beside a full one.
pub fn race(area: Rect, buf: &mut Buffer, env: &Env) {
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let Some(board) = filling(left, Size::new(16, 10)) else {
        return;
    };
    draw_begun(&board, 5, "", right, buf, &env.theme);
    let run = Setup::new(board.clone(), Strategy::Classic).run(SEED);
    let tiling = Tiling::with(&board, run.steps.iter().map(|step| step.spot));
    let frame = Frame::new(&board, left, Zoom::Out, &env.theme);
    BoardView::in_progress(&tiling, true).draw("", &frame, buf, &env.theme);
}

/// A board of some size that `classic` has begun to pack.
pub fn draw_size(size: Size, area: Rect, buf: &mut Buffer, env: &Env) {
    if Board::new(size.rows, size.cols).is_err() {
        return;
    }
    // A larger board would look the same at this scale.
    let shrink = size.rows.max(size.cols).div_ceil(80);
    let Ok(board) = Board::new(size.rows.div_ceil(shrink), size.cols.div_ceil(shrink)) else {
        return;
    };
    let steps = Setup::new(board.clone(), Strategy::Classic).run(5).steps;
    let begun = steps.iter().take((steps.len() * 3).div_ceil(4));
    let tiling = Tiling::with(&board, begun.map(|step| step.spot));
    let frame = Frame::new(&board, area, Zoom::Out, &env.theme);
    BoardView::new(&tiling).draw(&size.to_string(), &frame, buf, &env.theme);
}

/// A saved game as it was left.
pub fn draw_saved(saved: &SavedPacking, area: Rect, buf: &mut Buffer, env: &Env) {
    let tiling = Tiling::with(&saved.deal.board, saved.spots.iter().copied());
    let frame = Frame::new(tiling.board(), area, Zoom::Out, &env.theme);
    let view = BoardView {
        shows_gaps: saved.is_finished(),
        ..BoardView::new(&tiling)
    };
    view.draw("", &frame, buf, &env.theme);
}

/// A finished board, with the number of its gaps at its foot.
pub fn draw_ended(tiling: &Tiling, title: &str, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    BoardView::in_progress(tiling, true).draw(title, frame, buf, theme);
    let foot = frame.outer().rows().next_back().unwrap_or_default();
    let gaps = format!(" {} ", count(tiling.gaps(), "gap"));
    let area = widgets::centered(foot, gaps.len() as u16, 1);
    widgets::text::draw_lines([Line::from(gaps.fg(theme.text))], area, buf);
}

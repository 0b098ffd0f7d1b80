//! What the packing screens' panels have in common.

use ratatui::prelude::*;

use super::board::Tiling;
use crate::{
    packing::{Board, Piece, pose::Pose, run::percent},
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// The columns of the longest piece at the smallest scale.
pub const PIECE_WIDTH: u16 = 8;

/// A panel narrower than this has a piece's words below its picture.
const STACKED_BELOW: u16 = 32;

/// Cuts `height` rows, or as many as there are, from the top of an area.
pub fn take_rows(area: &mut Rect, height: u16) -> Rect {
    let top = Rect {
        height: height.min(area.height),
        ..*area
    };
    (area.y, area.height) = (top.bottom(), area.height - top.height);
    top
}

/// A titled panel, or nothing where there is no room inside one.
pub fn panel(title: &str, area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    if area.height < 3 {
        Rect::default()
    } else {
        widgets::panel(title, area, buf, theme)
    }
}

/// Draws wrapped text at the top of an area, and cuts its rows from it.
pub fn take_text(words: &str, style: impl Into<Style>, area: &mut Rect, buf: &mut Buffer) {
    let height = text::wrap(words, area.width.into()).len() as u16;
    text::draw_wrapped(words, style, take_rows(area, height), buf);
}

/// The rows that `words` take inside a panel as wide as `area`.
pub fn text_height(words: &str, area: Rect) -> u16 {
    text::wrap(words, area.width.saturating_sub(4).into()).len() as u16
}

/// How many times their smallest size the pictures in a stack of panels are.
pub fn scale(stack: Rect) -> u16 {
    (stack.height / 16).min(stack.width / 26).clamp(1, 3)
}

/// The part of `area` for a cell of a pose's matrix. The matrix lies in the middle, as large as
/// the area's width allows for any piece.
pub fn matrix_cell(pose: Pose, (row, col): (usize, usize), area: Rect) -> Rect {
    let (outline, scale) = (pose.outline(), (area.width / PIECE_WIDTH).max(1));
    let own = widgets::centered(
        area,
        2 * scale * outline.cols as u16,
        scale * outline.rows as u16,
    );
    Rect::new(
        own.x + 2 * scale * col as u16,
        own.y + scale * row as u16,
        2 * scale,
        scale,
    )
    .intersection(own)
}

/// Draws a piece in the middle of `area`. A faded one is hatched.
pub fn draw_piece(pose: Pose, is_faded: bool, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let (color, letter) = (theme.pieces[pose.piece() as usize], pose.piece().letter());
    let (glyph, style) = match (theme.is_ascii(), is_faded) {
        (_, false) if theme.has_color() => (' ', Style::new().bg(color)),
        (true, true) => (letter.to_ascii_lowercase(), color.into()),
        (true, false) => (letter, color.into()),
        (false, true) => ('▒', color.into()),
        (false, false) => ('█', color.into()),
    };
    for cell in pose.outline().cells {
        for at in matrix_cell(pose, cell, area).positions() {
            buf[at].set_char(glyph).set_style(style);
        }
    }
}

/// Draws a panel of the next pieces, of which the first `seen` are in plain sight. Its height sets their size.
pub fn draw_coming(
    title: &str,
    pieces: &[Piece],
    seen: usize,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let inner = panel(title, area, buf, theme);
    let width = PIECE_WIDTH * (inner.height / 2).min(inner.width / PIECE_WIDTH).max(1);
    // Every step repaints them all, so few are shown that cannot be seen anyway.
    let most = seen
        .saturating_add(if width > PIECE_WIDTH { 2 } else { 4 })
        .min(pieces.len());
    let shown = usize::from((inner.width + 2) / (width + 2)).min(most);
    let row = widgets::centered(
        inner,
        (shown as u16 * (width + 2)).saturating_sub(2),
        inner.height,
    );
    for (index, &piece) in pieces[..shown].iter().enumerate() {
        let slot = Rect {
            x: row.x + index as u16 * (width + 2),
            width,
            ..row
        };
        draw_piece(Pose::new(piece, 0), index >= seen, slot, buf, theme);
    }
}

/// The rows that [`piece_panel`] wants in a stack, for a picture at this scale.
pub fn piece_height(stack: Rect, scale: u16) -> u16 {
    if stack.width < STACKED_BELOW {
        10
    } else {
        2 + 4 * scale
    }
}

/// Draws a panel, and gives its areas for the picture of a piece and for four lines of words.
pub fn piece_panel(title: &str, area: Rect, buf: &mut Buffer, theme: &Theme) -> (Rect, Rect) {
    let mut inner = panel(title, area, buf, theme);
    if area.width < STACKED_BELOW {
        let height = inner.height.saturating_sub(4);
        let picture = widgets::centered(take_rows(&mut inner, height), PIECE_WIDTH, height);
        return (picture, inner);
    }
    let scale = (inner.height / 4)
        .min(inner.width.saturating_sub(22) / PIECE_WIDTH)
        .max(1);
    let [picture, words] =
        Layout::horizontal([Constraint::Length(PIECE_WIDTH * scale), Constraint::Fill(1)])
            .spacing(2)
            .areas(inner);
    (picture, widgets::centered(words, 46, 4))
}

/// Draws the fill in words and as a gauge at the top of `area`, and cuts their two rows from it.
pub fn draw_fill(tiling: &Tiling, area: &mut Rect, buf: &mut Buffer, theme: &Theme) {
    let width = area.width;
    let filled = grouped((tiling.cells() - tiling.gaps()) as u64);
    let cells = if width < 26 {
        format!("{filled} of {}", grouped(tiling.cells() as u64))
    } else {
        format!("{filled} of {}", count(tiling.cells(), "cell"))
    };
    let words = text::labelled(&cells, percent(tiling.fill()).bold(), width, theme);
    text::draw_lines([words], take_rows(area, 1), buf);
    widgets::draw_progress(tiling.fill(), theme.accent, take_rows(area, 1), buf, theme);
}

/// How many pieces to show at each tick, so that a large board too is done in about a minute.
pub fn stride(board: &Board) -> usize {
    (board.rows() * board.cols()).div_ceil(1200)
}

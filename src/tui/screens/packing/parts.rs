//! What the packing screens have in common: their layout, and small pictures of pieces.

use ratatui::prelude::*;

use super::board::{Frame, Tiling, Zoom};
use crate::{
    packing::{Board, Piece, pose::Pose, run::percent, sequence::Counts},
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// The narrowest and the widest that the panels beside a board get.
const SIDE_WIDTHS: (u16, u16) = (34, 52);

/// The rows that the panels want.
const SIDE_HEIGHT: u16 = 22;

/// The columns that each piece has in a row of pieces.
const SLOT_WIDTH: u16 = 10;

/// The rows that [`draw_fill`] and [`draw_coming`] take.
pub const STRIP_HEIGHT: u16 = 4;

/// A board, and the area for panels beside it. The panels fold away before the board shrinks.
pub fn board_and_side(board: &Board, area: Rect, zoom: Zoom, theme: &Theme) -> (Frame, Rect) {
    let alone = Frame::new(board, area, zoom, theme);
    let room = Rect {
        width: area.width.saturating_sub(SIDE_WIDTHS.0 + 2),
        ..area
    };
    let frame = Frame::new(board, room, zoom, theme);
    if room.width < 14 || frame.is_cramped() && !alone.is_cramped() {
        return (alone, Rect::default());
    }
    let outer = frame.outer();
    let width = (area.width - outer.width - 2).min(SIDE_WIDTHS.1);
    let both = widgets::centered(area, outer.width + 1 + width, outer.height.max(SIDE_HEIGHT));
    (
        frame.moved_to(both.x),
        Rect {
            x: both.right() - width,
            width,
            ..both
        },
    )
}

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

/// Draws a piece in the middle of `area`, two columns to a cell. A faded one is hatched.
pub fn draw_piece(pose: Pose, is_faded: bool, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let outline = pose.outline();
    let own = widgets::centered(area, 2 * outline.cols as u16, outline.rows as u16);
    let color = theme.pieces[outline.piece as usize];
    let letter = outline.piece.letter();
    let glyph = match (theme.is_ascii(), is_faded) {
        (true, true) => letter.to_ascii_lowercase(),
        (true, false) => letter,
        (false, true) => '▒',
        (false, false) => '█',
    };
    for (row, col) in outline.cells {
        let cell = Rect::new(own.x + 2 * col as u16, own.y + row as u16, 2, 1);
        for at in cell.intersection(own).positions() {
            buf[at].set_char(glyph).set_fg(color);
        }
    }
}

/// Draws a panel of the next pieces, of which the first `seen` are in plain sight.
pub fn draw_coming(
    title: &str,
    pieces: &[Piece],
    seen: usize,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let inner = panel(title, area, buf, theme);
    for (index, &piece) in pieces
        .iter()
        .take(((inner.width + 2) / SLOT_WIDTH).into())
        .enumerate()
    {
        let slot = Rect {
            x: inner.x + index as u16 * SLOT_WIDTH,
            width: 8,
            ..inner
        };
        draw_piece(Pose::new(piece, 0), index >= seen, slot, buf, theme);
    }
}

/// Draws a panel with a piece at the left, and gives the area that is left for words.
pub fn piece_panel(
    title: &str,
    pose: Option<Pose>,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) -> Rect {
    let inner = panel(title, area, buf, theme);
    let Some(pose) = pose else { return inner };
    let [picture, words] = Layout::horizontal([Constraint::Length(8), Constraint::Fill(1)])
        .spacing(2)
        .areas(inner);
    draw_piece(pose, false, picture, buf, theme);
    words
}

/// Draws a panel with the fill as a gauge.
pub fn draw_fill(tiling: &Tiling, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let inner = panel("Fill", area, buf, theme);
    let cells = format!(
        "{} of {}",
        grouped((tiling.cells() - tiling.gaps()) as u64),
        count(tiling.cells(), "cell")
    );
    let lines = [
        text::labelled(&cells, percent(tiling.fill()).bold(), inner.width, theme),
        widgets::gauge(tiling.fill(), inner.width, theme.good, theme),
    ];
    text::draw_lines(lines, inner, buf);
}

/// The place of each kind of piece in a tray that takes `area`, and the rows that the tray needs.
pub fn tray_slots(given: &Counts, area: Rect) -> (Vec<(Piece, Rect)>, u16) {
    let inner = area.inner(Margin::new(2, 1));
    let across = ((inner.width + 2) / SLOT_WIDTH).clamp(1, 4);
    let step = (inner.width + 2) / across;
    let kinds = Piece::ALL
        .into_iter()
        .filter(|&piece| given[piece as usize] > 0);
    let slot = |(index, piece): (u16, Piece)| {
        let slot = Rect::new(
            inner.x + index % across * step,
            inner.y + index / across * 3,
            step.saturating_sub(2),
            3,
        );
        (piece, slot.intersection(inner))
    };
    let slots: Vec<_> = (0..).zip(kinds).map(slot).collect();
    let height = 2 + 3 * (slots.len() as u16).div_ceil(across).max(1);
    (slots, height)
}

/// Draws the pieces that are still to be laid, at the top of `side`, and cuts their rows from it.
pub fn draw_tray(
    given: &Counts,
    left: &Counts,
    chosen: Option<Piece>,
    side: &mut Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let (slots, height) = tray_slots(given, *side);
    panel("Pieces left", take_rows(side, height), buf, theme);
    for (piece, mut slot) in slots.into_iter().filter(|(_, slot)| !slot.is_empty()) {
        let left = left[piece as usize];
        draw_piece(
            Pose::new(piece, 0),
            left == 0,
            take_rows(&mut slot, 2),
            buf,
            theme,
        );
        let style = if chosen == Some(piece) {
            theme.selected()
        } else {
            theme.dim.into()
        };
        Line::from(Span::styled(format!(" {piece} ×{left} "), style))
            .centered()
            .render(slot, buf);
    }
}

/// How many pieces to show at each tick, so that a large board too is done in about a minute.
pub fn stride(board: &Board) -> usize {
    (board.rows() * board.cols()).div_ceil(1200)
}

//! How a board and its panels share the window.

use ratatui::prelude::*;

use super::{
    board::{Frame, Zoom},
    parts::take_rows,
};
use crate::{
    packing::Board,
    tui::{Theme, widgets},
};

/// The width that panels like to have, and the least that they can do with.
const USUAL_WIDTH: u16 = 34;
const NARROW_WIDTH: u16 = 22;
/// The widest that one stack of panels gets. With more room than that there are two.
const MAX_WIDTH: u16 = 104;
/// The least that is worth leaving for a board.
const MIN_BOARD: Size = Size::new(14, 8);

/// A board, and the areas for its panels. The panels fold away before the board is cut or shrunk.
#[derive(Clone, Copy)]
pub struct Room {
    /// The board.
    pub frame: Frame,
    /// The first stack of panels, beside the board or below it.
    pub main: Rect,
    /// A second stack, in a very wide window or below a narrow one; else empty.
    pub extra: Rect,
}

impl Room {
    /// Shares out `area`. The panels go below the board only if they get `rows_below` there.
    pub fn new(board: &Board, area: Rect, zoom: Zoom, rows_below: u16, theme: &Theme) -> Self {
        let alone = Frame::new(board, area, zoom, theme);
        let leaving = |columns: u16, rows: u16| {
            let width = area
                .width
                .checked_sub(columns)
                .filter(|&width| width >= MIN_BOARD.width)?;
            let height = area
                .height
                .checked_sub(rows)
                .filter(|&height| height >= MIN_BOARD.height)?;
            let frame = Frame::new(
                board,
                Rect {
                    width,
                    height,
                    ..area
                },
                zoom,
                theme,
            );
            (!frame.is_cramped() || alone.is_cramped()).then_some(frame)
        };
        if let Some(frame) = leaving(USUAL_WIDTH.max(area.width * 2 / 5) + 2, 0) {
            return Self::beside(frame, area);
        }
        let (mut below, extra) = (area, Rect::default());
        if let Some(frame) = leaving(0, rows_below) {
            take_rows(&mut below, frame.outer().height);
            return Self {
                frame: frame.raised_to(area.y),
                main: below,
                extra,
            };
        }
        let Some(frame) = leaving(NARROW_WIDTH, 0) else {
            return Self {
                frame: alone,
                main: extra,
                extra,
            };
        };
        let outer = frame.outer();
        let has_strip = area.height >= outer.height + 5 && outer.height >= 18;
        let top = take_rows(&mut below, if has_strip { outer.height } else { u16::MAX });
        Self {
            frame: frame
                .moved_to(area.x)
                .raised_to(top.y + (top.height - outer.height) / 2),
            main: Rect {
                x: top.x + outer.width,
                width: top.width - outer.width,
                ..top
            },
            extra: below,
        }
    }

    fn beside(frame: Frame, area: Rect) -> Self {
        let board_width = frame.outer().width;
        let all = widgets::centered(area, area.width - 1, area.height);
        let width = all.width - board_width - 1;
        let second = if width > MAX_WIDTH { width / 2 } else { 0 };
        let main = Rect {
            x: all.right() - width,
            width: width - second,
            ..all
        };
        Self {
            frame: frame.moved_to(all.x),
            main,
            extra: if second == 0 {
                Rect::default()
            } else {
                Rect {
                    x: main.right(),
                    width: second,
                    ..all
                }
            },
        }
    }

    /// Where the last panels go: the second stack, or else what is left of the first.
    pub fn last(&mut self) -> &mut Rect {
        if self.extra.is_empty() {
            &mut self.main
        } else {
            &mut self.extra
        }
    }
}

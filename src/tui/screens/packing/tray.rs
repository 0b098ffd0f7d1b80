//! The pieces that may be taken in any order, with how many there are of each.

use ratatui::prelude::*;

use super::parts::{self, PIECE_WIDTH, take_rows};
use crate::{
    packing::{Piece, pose::Pose, sequence::Counts},
    tui::{Theme, widgets},
};

/// A panel, and the place in it of each kind of piece.
pub struct Tray {
    area: Rect,
    slots: Vec<(Piece, Rect)>,
    scale: u16,
}

impl Tray {
    /// Lays the tray out at the top of a stack of panels, and cuts its rows from it.
    pub fn new(given: &Counts, stack: &mut Rect) -> Self {
        let kinds: Vec<Piece> = Piece::ALL
            .into_iter()
            .filter(|&piece| given[piece as usize] > 0)
            .collect();
        let (scale, inner) = (parts::scale(*stack), stack.inner(Margin::new(2, 1)));
        let (width, height) = (PIECE_WIDTH * scale, 2 * scale + 1);
        let most_across = ((inner.width + 2) / (width + 2)).max(1);
        let rows = (kinds.len() as u16).div_ceil(most_across).max(1);
        let across = (kinds.len() as u16).div_ceil(rows).max(1);
        let gap = u16::from(rows * (height + 1) < stack.height * 3 / 5);
        let step = (inner.width + 2) / across;
        let slot = |(index, piece): (u16, Piece)| {
            let (x, y) = (index % across * step, index / across * (height + gap));
            let cell = Rect::new(inner.x + x, inner.y + y, step.saturating_sub(2), height);
            (
                piece,
                widgets::centered(cell, width, height).intersection(inner),
            )
        };
        Self {
            slots: (0..).zip(kinds).map(slot).collect(),
            area: take_rows(stack, rows * (height + gap) - gap + 2),
            scale,
        }
    }

    /// The kind of piece under a click.
    pub fn piece_at(&self, at: Position) -> Option<Piece> {
        self.slots
            .iter()
            .find(|(_, slot)| slot.contains(at))
            .map(|slot| slot.0)
    }

    /// Draws the pieces that are `left`.
    pub fn draw(&self, left: &Counts, chosen: Option<Piece>, buf: &mut Buffer, theme: &Theme) {
        parts::panel("Pieces left", self.area, buf, theme);
        for &(piece, mut slot) in self.slots.iter().filter(|(_, slot)| !slot.is_empty()) {
            let left = left[piece as usize];
            let picture = take_rows(&mut slot, 2 * self.scale);
            parts::draw_piece(Pose::new(piece, 0), left == 0, picture, buf, theme);
            let style = if chosen == Some(piece) {
                theme.selected()
            } else {
                theme.dim.into()
            };
            let label = Line::from(Span::styled(format!(" {piece} ×{left} "), style));
            widgets::text::draw_lines([label.centered()], slot, buf);
        }
    }
}

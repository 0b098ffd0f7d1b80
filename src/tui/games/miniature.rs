//! What each game tells of a board that is too small for round pieces.

use ratatui::style::Color;

use super::Playable;
use crate::{
    connect4::Connect4,
    game::Game,
    reversi::{Move, Reversi, Square},
    tui::Theme,
};

/// The look of a small board, apart from its pieces.
pub struct MiniatureStyle {
    /// What lies between the cells.
    pub frame: Color,
    /// An empty cell.
    pub empty: Color,
    /// The dot on a piece that stands out.
    pub mark: Color,
    /// An empty cell as one character.
    pub empty_bead: char,
}

/// A game whose cells can be read one by one, by row and column from the upper left.
pub trait Miniature: Playable {
    /// Whether a cell stands out after the move `last`: the winning four, or else the newest piece.
    fn stands_out(&self, last: Self::Move, row: usize, col: usize) -> bool;

    /// How the board looks in squares of pixels, or else `in_beads` of one character.
    fn style(in_beads: bool, theme: &Theme) -> MiniatureStyle;
}

impl Miniature for Connect4 {
    fn stands_out(&self, last: Self::Move, row: usize, col: usize) -> bool {
        let level = self.size().rows - 1 - row;
        let is_newest = col == last.index() && level + 1 == self.height(col);
        is_newest || (self.outcome().is_some() && self.winning_cells()[col] >> level & 1 == 1)
    }

    fn style(_: bool, theme: &Theme) -> MiniatureStyle {
        MiniatureStyle {
            frame: theme.rack,
            empty: theme.hole,
            mark: theme.disks[1],
            empty_bead: '●',
        }
    }
}

impl Miniature for Reversi {
    fn stands_out(&self, last: Move, row: usize, col: usize) -> bool {
        last == Move::Place(Square::new(row, col))
    }

    fn style(in_beads: bool, theme: &Theme) -> MiniatureStyle {
        let (frame, empty) = if in_beads {
            (theme.felt, theme.felt_line)
        } else {
            (theme.felt_line, theme.felt)
        };
        MiniatureStyle {
            frame,
            empty,
            mark: theme.newest,
            empty_bead: '·',
        }
    }
}

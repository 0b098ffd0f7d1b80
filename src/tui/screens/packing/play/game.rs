//! The rules of playing by hand: the piece that is held, placing it, undo and redo.

use super::super::board::Tiling;
use crate::packing::{
    Piece,
    deal::{Deal, Help, Supply},
    pose::{Pose, Spot},
    sequence::{self, Counts},
};

/// A game in progress.
pub struct Game {
    /// The pieces placed.
    pub tiling: Tiling,
    /// The board at the start, and the pieces to place.
    pub deal: Deal,
    /// The help that has been taken.
    pub help: Help,
    /// If a hint has shown that the puzzle cannot be solved, the most pieces that may stay.
    pub dead_end: Option<usize>,
    /// The piece in hand, which is always wholly over the board. There is none once the game is over.
    pub held: Option<Spot>,
    undone: Vec<Spot>,
}

impl Game {
    /// A game with these pieces placed, and the next in hand.
    pub fn new(deal: Deal, spots: &[Spot], help: Help) -> Self {
        let mut game = Self {
            tiling: Tiling::with(&deal.board, spots.iter().copied()),
            deal,
            help,
            dead_end: None,
            held: None,
            undone: Vec::new(),
        };
        game.take_next(0, 0);
        game
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.held.is_none()
    }

    /// Whether an unsolved puzzle has room for none of the pieces that are left.
    pub fn is_stuck(&self) -> bool {
        let left = self.left();
        let mut pieces = Piece::ALL
            .into_iter()
            .filter(|&piece| left[piece as usize] > 0);
        self.deal.is_puzzle()
            && !self.is_over()
            && pieces.all(|piece| self.tiling.board().spots(piece).next().is_none())
    }

    /// The pieces of a puzzle that are not on the board.
    pub fn left(&self) -> Counts {
        let Supply::Tray { given, .. } = self.deal.supply else {
            return [0; 7];
        };
        let used = sequence::count(self.tiling.spots().iter().map(|spot| spot.piece()));
        std::array::from_fn(|piece| given[piece] - used[piece])
    }

    /// The pieces of a sequence from the current one on.
    pub fn rest(&self) -> &[Piece] {
        match &self.deal.supply {
            Supply::Sequence { pieces, .. } => &pieces[self.tiling.spots().len()..],
            Supply::Tray { .. } => &[],
        }
    }

    /// Moves the piece in hand, as far as the board goes.
    pub fn shift(&mut self, down: isize, right: isize) {
        if let Some(Spot { pose, row, col }) = self.held {
            self.hold(
                pose,
                row.saturating_add_signed(down),
                col.saturating_add_signed(right),
            );
        }
    }

    /// Turns the piece in hand clockwise, unless the board is too small for that.
    pub fn turn(&mut self, turns: usize) {
        if let Some(Spot { pose, row, col }) = self.held {
            self.hold(
                Pose::new(pose.piece(), pose.outline().turns + turns),
                row,
                col,
            );
        }
    }

    /// Brings the piece in hand over a cell, where it has room if there is such a way.
    pub fn cover(&mut self, row: usize, col: usize) {
        let Some(Spot { pose, .. }) = self.held else {
            return;
        };
        let over = |&(down, right): &(usize, usize)| {
            Some(Spot {
                pose,
                row: row.checked_sub(down)?,
                col: col.checked_sub(right)?,
            })
        };
        let cells = pose.outline().cells;
        match cells
            .iter()
            .filter_map(over)
            .find(|&spot| self.tiling.board().has_room(spot))
        {
            Some(spot) => self.held = Some(spot),
            None => drop(self.hold(
                pose,
                row.saturating_sub(cells[1].0),
                col.saturating_sub(cells[1].1),
            )),
        }
    }

    /// Takes a piece from the tray in place of the one in hand, if one is left.
    pub fn choose(&mut self, piece: Piece) -> bool {
        let Some(held) = self.held.filter(|_| self.left()[piece as usize] > 0) else {
            return false;
        };
        Pose::of(piece).any(|pose| self.hold(pose, held.row, held.col))
    }

    /// Takes the next kind of piece from the tray, `step` kinds on at a time.
    pub fn cycle(&mut self, step: usize) {
        let current = self.held.map_or(0, |held| held.piece() as usize);
        let _ = (1..7).any(|kinds| self.choose(Piece::ALL[(current + kinds * step) % 7]));
    }

    /// Places the piece in hand, if it has room.
    pub fn place(&mut self) -> bool {
        let Some(spot) = self.held.filter(|&spot| self.tiling.board().has_room(spot)) else {
            return false;
        };
        if self.undone.pop() != Some(spot) {
            self.undone.clear();
        }
        self.tiling.push(spot);
        self.take_next(spot.row, spot.col);
        true
    }

    /// Takes the newest piece back into the hand.
    pub fn undo(&mut self) -> bool {
        let Some(spot) = self.tiling.pop() else {
            return false;
        };
        // Trying and taking back is how a puzzle is solved, but in a sequence it shows the future.
        self.help.went_back |= self.is_over() || !self.deal.is_puzzle();
        self.dead_end = self
            .dead_end
            .filter(|&most| self.tiling.spots().len() > most);
        self.undone.push(spot);
        self.held = Some(spot);
        true
    }

    /// Takes every piece back.
    pub fn restart(&mut self) -> bool {
        let had_pieces = self.undo();
        while self.undo() {}
        had_pieces
    }

    /// Places again the piece that was taken back last.
    pub fn redo(&mut self) -> bool {
        self.held = self.undone.last().copied().or(self.held);
        !self.undone.is_empty() && self.place()
    }

    /// Holds a pose as near to a corner as the board allows, unless the board is too small for it.
    fn hold(&mut self, pose: Pose, row: usize, col: usize) -> bool {
        let (board, outline) = (self.tiling.board(), pose.outline());
        let last = board
            .rows()
            .checked_sub(outline.rows)
            .zip(board.cols().checked_sub(outline.cols));
        let spot = last.map(|(last_row, last_col)| Spot {
            pose,
            row: row.min(last_row),
            col: col.min(last_col),
        });
        self.held = spot.or(self.held);
        spot.is_some()
    }

    /// Takes up the next piece, at the nearest place to a corner where it has room.
    fn take_next(&mut self, row: usize, col: usize) {
        let pieces: Vec<Piece> = match self.deal.supply {
            Supply::Sequence { .. } => self.rest().iter().copied().take(1).collect(),
            Supply::Tray { goal, .. } if self.tiling.spots().len() >= goal => Vec::new(),
            Supply::Tray { .. } => {
                let left = self.left();
                Piece::ALL
                    .into_iter()
                    .filter(|&piece| left[piece as usize] > 0)
                    .collect()
            }
        };
        let distance = |spot: &Spot| {
            spot.row.abs_diff(row) + spot.col.abs_diff(col) + 2 * spot.pose.outline().turns
        };
        self.held = pieces
            .iter()
            .find_map(|&piece| self.tiling.board().spots(piece).min_by_key(distance));
        if self.held.is_none() && self.deal.is_puzzle() {
            // A puzzle is not over when it is stuck: pieces can be taken back.
            let _ = pieces
                .into_iter()
                .flat_map(Pose::of)
                .any(|pose| self.hold(pose, row, col));
        }
    }
}

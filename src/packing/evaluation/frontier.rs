//! The places worth scoring. On a large board only the first few along the diagonals are, so a
//! piece costs the same on any size, and the space that is left ends as one compact corner.

use super::space::{At, Move, Space};
use super::weights::Weights;
use crate::packing::pose::{POSE_COUNT, Pose, Spot};
use crate::packing::{Board, Piece};

/// With at most this many empty cells, every place is scored.
pub const WHOLE_VIEW: usize = 200;

/// How many cells a piece is tried at on a larger board.
const NARROW_VIEW: usize = 40;

/// A board's empty cells, and where along them each piece still has room.
pub struct Frontier {
    /// The empty cells that some piece could still cover.
    pub space: Space,
    /// The cells that were empty at the start, diagonal by diagonal from the upper left.
    order: Vec<At>,
    /// Which of each pose's cells comes first in that order.
    leading: [usize; POSE_COUNT],
    /// For each piece, the cells before `unseen` where it had room when last asked.
    open: [Vec<At>; 7],
    unseen: [usize; 7],
}

impl Frontier {
    /// The frontier of this board.
    pub fn new(board: &Board) -> Self {
        let mut space = Space::new(board);
        let mut order = Vec::with_capacity(space.free());
        for diagonal in 0..board.rows() + board.cols() - 1 {
            for row in diagonal.saturating_sub(board.cols() - 1)..board.rows().min(diagonal + 1) {
                let cell = space.at(row, diagonal - row);
                space.seal(cell);
                order.extend(space.is_free(cell).then_some(cell));
            }
        }
        let leading = std::array::from_fn(|pose| {
            let cells = Pose::from_index(pose).outline().cells;
            (0..4)
                .min_by_key(|&nth| cells[nth].0 + cells[nth].1)
                .unwrap_or(0)
        });
        Self {
            space,
            order,
            leading,
            open: Default::default(),
            unseen: [0; 7],
        }
    }

    /// The empty cells. This takes time in proportion to the board only the first time.
    pub fn cells(&mut self) -> Vec<At> {
        if self.order.len() > WHOLE_VIEW {
            self.order.retain(|&cell| self.space.is_free(cell));
            (self.open, self.unseen) = Default::default();
        }
        self.order
            .iter()
            .copied()
            .filter(|&cell| self.space.is_free(cell))
            .collect()
    }

    /// Visits the places in view for a piece. There is none only if it fits nowhere.
    #[inline]
    pub fn each_move(&mut self, piece: Piece, mut visit: impl FnMut(&Space, Move)) {
        let (space, leading) = (&self.space, &self.leading);
        let mut try_cell = |cell: At| {
            let moves = Pose::of(piece)
                .filter_map(|pose| space.covering(cell, pose, leading[pose.index()]));
            moves.map(|mv| visit(space, mv)).count() > 0
        };
        let (open, unseen) = (
            &mut self.open[piece as usize],
            &mut self.unseen[piece as usize],
        );
        open.retain(|&cell| try_cell(cell));
        let view = if space.free() <= WHOLE_VIEW {
            WHOLE_VIEW
        } else {
            NARROW_VIEW
        };
        while let Some(&cell) = self.order.get(*unseen).filter(|_| open.len() < view) {
            *unseen += 1;
            open.extend(try_cell(cell).then_some(cell));
        }
    }

    /// The place in view that leaves the best-shaped space, with its change to the weights' sum.
    pub fn tidiest(&mut self, piece: Piece, weights: &Weights) -> Option<(Spot, i32)> {
        let table = weights.table(self.space.free().saturating_sub(4));
        let mut best: Option<(Move, i32)> = None;
        self.each_move(piece, |space, mv| {
            let change = space.change(mv, table);
            if best.is_none_or(|(_, most)| change > most) {
                best = Some((mv, change));
            }
        });
        best.map(|(mv, change)| (self.space.spot(mv), change))
    }

    /// Lays a piece down.
    pub fn put(&mut self, spot: Spot) {
        let mv = self.space.move_to(spot);
        self.space.flip(mv);
        self.space.seal_around(mv);
    }
}

//! The empty cells of a board, kept as the 4×4 pattern that starts at every cell.
//!
//! Every piece fits in 4×4, so one pattern says whether it has room, and a sum of weights over
//! the patterns scores the shape of the space.

use super::weights::PatternWeights;
use crate::packing::Board;
use crate::packing::pose::{POSE_COUNT, Pose, Spot};

/// Patterns start up to this far above and left of the board.
const MARGIN: usize = 3;

/// A cell, as the index of the pattern that has it in its upper left corner.
pub type At = usize;

/// The patterns that some cells lie in: each one's distance from the first, and the bits there.
type Stamp = Vec<(usize, u16)>;

/// A pose with its corner at a cell.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// How the piece lies.
    pub pose: Pose,
    /// The upper left corner of its matrix.
    pub at: At,
}

/// The empty cells of a board.
pub struct Space {
    stride: usize,
    /// Bit `4 * row + col` is set where that cell of the pattern is empty.
    patterns: Vec<u16>,
    free: usize,
    bits: [u16; POSE_COUNT],
    offsets: [[usize; 4]; POSE_COUNT],
    stamps: [Stamp; POSE_COUNT],
    cell_stamp: Stamp,
}

impl Space {
    /// The empty cells of this board.
    pub fn new(board: &Board) -> Self {
        let stride = board.cols() + MARGIN;
        let cells = |pose| Pose::from_index(pose).outline().cells;
        let mut space = Self {
            stride,
            // The margin below lets a scan around a piece run off the board.
            patterns: vec![0; (board.rows() + 2 * MARGIN + 1) * stride],
            free: 0,
            bits: std::array::from_fn(|pose| {
                cells(pose).iter().map(|(r, c)| 1 << (4 * r + c)).sum()
            }),
            offsets: std::array::from_fn(|pose| cells(pose).map(|(r, c)| r * stride + c)),
            stamps: std::array::from_fn(|pose| stamp(&cells(pose), stride)),
            cell_stamp: stamp(&[(0, 0)], stride),
        };
        for (row, col) in board
            .positions()
            .filter(|&(row, col)| board.is_empty(row, col))
        {
            space.flip_cell(space.at(row, col));
        }
        space
    }

    /// How many cells are empty.
    #[inline]
    pub fn free(&self) -> usize {
        self.free
    }

    /// The cell at a row and column.
    #[inline]
    pub fn at(&self, row: usize, col: usize) -> At {
        (row + MARGIN) * self.stride + col + MARGIN
    }

    /// The move that lays a piece on a spot.
    #[inline]
    pub fn move_to(&self, spot: Spot) -> Move {
        Move {
            pose: spot.pose,
            at: self.at(spot.row, spot.col),
        }
    }

    /// The spot that a move lays its piece on.
    #[inline]
    pub fn spot(&self, mv: Move) -> Spot {
        Spot {
            pose: mv.pose,
            row: mv.at / self.stride - MARGIN,
            col: mv.at % self.stride - MARGIN,
        }
    }

    /// The move that puts a pose's `nth` cell on a cell, if it has room.
    #[inline]
    pub fn covering(&self, cell: At, pose: Pose, nth: usize) -> Option<Move> {
        let at = cell - self.offsets[pose.index()][nth];
        let bits = self.bits[pose.index()];
        (self.patterns[at] & bits == bits).then_some(Move { pose, at })
    }

    /// The cells that a move covers.
    pub fn cells(&self, mv: Move) -> [At; 4] {
        self.offsets[mv.pose.index()].map(|offset| mv.at + offset)
    }

    /// Whether a cell is empty.
    #[inline]
    pub fn is_free(&self, cell: At) -> bool {
        self.patterns[cell] & 1 != 0
    }

    /// The four cells that share a side with a cell.
    pub fn beside(&self, cell: At) -> [At; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    /// Whether a cell is dark on a chequerboard.
    pub fn is_dark(&self, cell: At) -> bool {
        (cell / self.stride + cell % self.stride).is_multiple_of(2)
    }

    /// Makes a move, or takes it back.
    #[inline]
    pub fn flip(&mut self, mv: Move) {
        let filling = self.is_free(self.cells(mv)[0]);
        self.free = if filling {
            self.free - 4
        } else {
            self.free + 4
        };
        let first = self.first_pattern(mv.at);
        for &(offset, bits) in &self.stamps[mv.pose.index()] {
            self.patterns[first + offset] ^= bits;
        }
    }

    /// Fills one cell, or empties it again.
    #[inline]
    pub fn flip_cell(&mut self, cell: At) {
        self.free = if self.is_free(cell) {
            self.free - 1
        } else {
            self.free + 1
        };
        let first = self.first_pattern(cell);
        for &(offset, bits) in &self.cell_stamp {
            self.patterns[first + offset] ^= bits;
        }
    }

    /// Fills a cell if no piece could ever cover it.
    pub fn seal(&mut self, cell: At) {
        let covers = |pose| (0..4).any(|nth| self.covering(cell, pose, nth).is_some());
        if self.is_free(cell) && !Pose::all().any(covers) {
            self.flip_cell(cell);
        }
    }

    /// Seals every cell that a move may have cut off.
    pub fn seal_around(&mut self, mv: Move) {
        let (first, outline) = (self.first_pattern(mv.at), mv.pose.outline());
        for row in 0..outline.rows + 2 * MARGIN {
            for col in 0..outline.cols + 2 * MARGIN {
                self.seal(first + row * self.stride + col);
            }
        }
    }

    /// Each pattern that a move changes, before and after.
    #[inline(always)]
    pub fn changes(&self, mv: Move) -> impl Iterator<Item = (u16, u16)> {
        let patterns = &self.patterns[self.first_pattern(mv.at)..];
        let change = |&(offset, bits): &(usize, u16)| (patterns[offset], patterns[offset] ^ bits);
        self.stamps[mv.pose.index()].iter().map(change)
    }

    /// How much a move changes the sum of the patterns' weights.
    #[inline]
    pub fn change(&self, mv: Move, table: &PatternWeights) -> i32 {
        let weight = |pattern| i32::from(table[usize::from(pattern)]);
        let change = |(before, after)| weight(after) - weight(before);
        self.changes(mv).map(change).sum()
    }

    /// The patterns that hold any of these cells, each once.
    pub fn around(&self, cells: &[At]) -> Vec<At> {
        let around = |&cell| {
            self.cell_stamp
                .iter()
                .map(move |&(offset, _)| self.first_pattern(cell) + offset)
        };
        let mut all: Vec<At> = cells.iter().flat_map(around).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The pattern that starts at a cell.
    #[inline]
    pub fn pattern(&self, at: At) -> u16 {
        self.patterns[at]
    }

    /// The sum of the weights of the patterns that start at these cells.
    #[inline]
    pub fn sum(&self, starts: &[At], table: &PatternWeights) -> i32 {
        starts
            .iter()
            .map(|&at| i32::from(table[usize::from(self.patterns[at])]))
            .sum()
    }

    fn first_pattern(&self, at: At) -> usize {
        at - MARGIN * self.stride - MARGIN
    }
}

fn stamp(cells: &[(usize, usize)], stride: usize) -> Stamp {
    let mut stamp = Stamp::new();
    for &(row, col) in cells {
        for bit in 0..16 {
            let offset = (row + MARGIN - bit / 4) * stride + col + MARGIN - bit % 4;
            match stamp.iter_mut().find(|entry| entry.0 == offset) {
                Some(entry) => entry.1 |= 1 << bit,
                None => stamp.push((offset, 1 << bit)),
            }
        }
    }
    stamp
}

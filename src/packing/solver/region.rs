//! The cells that a search has to settle, in the order in which it takes them.

use std::sync::LazyLock;

use super::colouring::Balance;
use crate::packing::pose::{POSE_COUNT, Pose, Spot};
use crate::packing::sequence::Counts;
use crate::packing::{Board, Piece};

/// Filled cells around the board, so that no look at a neighbour needs a check.
const MARGIN: usize = 4;

/// The cells that a piece can reach from the first cell that it covers: rows down, columns right.
const REACH: [(isize, isize); 12] = [
    (0, 1),
    (0, 2),
    (0, 3),
    (1, -2),
    (1, -1),
    (1, 0),
    (1, 1),
    (1, 2),
    (2, -1),
    (2, 0),
    (2, 1),
    (3, 0),
];

/// For each set of empty cells in [`REACH`], the poses that have room.
static FITTING: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let bit = |step| {
        REACH
            .iter()
            .position(|&reach| reach == step)
            .map_or(0, |index| 1 << index)
    };
    let mut fitting = vec![0; 1 << REACH.len()];
    for pose in Pose::all() {
        let needed: usize = steps(pose).into_iter().map(bit).sum();
        for (empty, poses) in fitting.iter_mut().enumerate() {
            *poses |= u32::from(empty & needed == needed) << pose.index();
        }
    }
    fitting
});

/// From a pose's first cell to each of its cells.
fn steps(pose: Pose) -> [(isize, isize); 4] {
    let cells = pose.outline().cells;
    cells.map(|(row, col)| (row as isize, col as isize - cells[0].1 as isize))
}

/// The poses of the pieces that are left, a bit each.
pub fn poses_of(counts: &Counts) -> u32 {
    let left = Piece::ALL
        .into_iter()
        .filter(|&piece| counts[piece as usize] > 0);
    left.flat_map(Pose::of).map(|pose| 1 << pose.index()).sum()
}

/// The numbers of the set bits, lowest first.
#[inline]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.wrapping_sub(1);
        (lowest < 32).then_some(lowest)
    })
}

/// The empty cells that some piece of a set could cover. A wide board is turned on its side,
/// since a search along the shorter side meets its mistakes sooner.
pub struct Region {
    /// Whether each cell is still empty.
    pub empty: Vec<bool>,
    /// The cells: one connected part after another, smallest first, each row by row.
    pub order: Vec<u32>,
    /// For each entry of `order`, the gaps that the parts after its own must leave.
    pub later_gaps: Vec<u32>,
    /// From a pose's first cell to its cells.
    pub covers: [[usize; 4]; POSE_COUNT],
    /// From a pose's first cell to the cell beside each edge of its border.
    pub borders: [Vec<isize>; POSE_COUNT],
    /// The distance from a cell to the one below it.
    pub stride: usize,
    reach: [usize; 12],
    /// The board's rows, if it was turned.
    turned: Option<usize>,
}

impl Region {
    /// The cells of this board that these pieces could cover.
    pub fn new(board: &Board, counts: &Counts) -> Self {
        let turned = (board.cols() > board.rows()).then_some(board.rows());
        let stride = board.cols().min(board.rows()) + MARGIN;
        let flat = |(down, right): (isize, isize)| down * stride as isize + right;
        let border = |pose| {
            let cells = steps(Pose::from_index(pose));
            let beside = cells
                .iter()
                .flat_map(|&(r, c)| [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]);
            beside
                .filter(|cell| !cells.contains(cell))
                .map(flat)
                .collect()
        };
        let mut region = Self {
            empty: vec![false; (board.cols().max(board.rows()) + 2 * MARGIN) * stride],
            order: Vec::new(),
            later_gaps: Vec::new(),
            covers: std::array::from_fn(|pose| {
                steps(Pose::from_index(pose)).map(|step| flat(step) as usize)
            }),
            borders: std::array::from_fn(border),
            stride,
            reach: REACH.map(|step| flat(step) as usize),
            turned,
        };
        for (row, col) in board.positions() {
            let (down, right) = turned.map_or((row, col), |rows| (col, rows - 1 - row));
            region.empty[(down + MARGIN) * stride + right] = board.is_empty(row, col);
        }
        region.keep_coverable(poses_of(counts));
        region.sort_parts();
        region
    }

    /// The poses that have room with their first cell on an empty cell.
    #[inline]
    pub fn fitting(&self, cell: usize) -> u32 {
        let near = &self.empty[cell..];
        let bits = self
            .reach
            .iter()
            .enumerate()
            .map(|(bit, &step)| usize::from(near[step]) << bit);
        FITTING[bits.sum::<usize>()]
    }

    /// The spot on the board of a pose with its first cell here.
    pub fn spot(&self, cell: usize, pose: usize) -> Spot {
        let cells = self.covers[pose].map(|step| {
            let (down, right) = self.position(cell + step);
            self.turned
                .map_or((down, right), |rows| (rows - 1 - right, down))
        });
        Spot::covering(cells).expect("a turned piece is a piece")
    }

    /// A cell's row and column in the search's own view.
    #[inline]
    pub fn position(&self, cell: usize) -> (usize, usize) {
        (cell / self.stride - MARGIN, cell % self.stride)
    }

    /// The colours of the cells.
    pub fn balance(&self) -> Balance {
        let mut balance = Balance::default();
        for &cell in &self.order {
            let (row, col) = self.position(cell as usize);
            balance += Balance::of_cell(row, col);
        }
        balance
    }

    /// The most pieces that its parts have the area for.
    pub fn room(&self) -> usize {
        (self.order.len() - self.later_gaps.first().map_or(0, |&gaps| gaps as usize)) / 4
    }

    fn keep_coverable(&mut self, poses: u32) {
        let mut coverable = vec![false; self.empty.len()];
        for cell in (0..self.empty.len()).filter(|&cell| self.empty[cell]) {
            for pose in bits(self.fitting(cell) & poses) {
                self.covers[pose]
                    .iter()
                    .for_each(|step| coverable[cell + step] = true);
            }
        }
        self.empty = coverable;
    }

    fn sort_parts(&mut self) {
        let mut unseen = self.empty.clone();
        let mut parts: Vec<Vec<u32>> = Vec::new();
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let mut part = vec![first as u32];
            let mut next = 0;
            while let Some(cell) = part.get(next).map(|&cell| cell as usize) {
                let beside = [cell - self.stride, cell - 1, cell + 1, cell + self.stride];
                let new = beside
                    .into_iter()
                    .filter(|&other| std::mem::take(&mut unseen[other]));
                part.extend(new.map(|other| other as u32));
                next += 1;
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts.sort_by_key(Vec::len);
        let mut later: usize = parts.iter().map(|part| part.len() % 4).sum();
        for part in parts {
            later -= part.len() % 4;
            self.later_gaps
                .extend(std::iter::repeat_n(later as u32, part.len()));
            self.order.extend(part);
        }
    }
}

//! Decides whether some number of the pieces can be placed.
//!
//! It takes the first empty cell and tries each piece that could cover it, then leaving it a gap.
//! The stack is explicit, since a large board is a quarter of a million pieces deep.

use super::colouring::Balance;
use super::memo::{Key, Memo, key, scatter};
use super::region::{Region, bits, poses_of};
use super::{Event, Trace};
use crate::packing::Piece;
use crate::packing::pose::{POSE_COUNT, Pose, Spot};
use crate::packing::sequence::Counts;
use crate::search::Budget;

/// Stands among the poses for leaving the cell empty.
const GAP: usize = POSE_COUNT;

/// How readily each piece is used early. T, J and L fit most holes, so some are kept for the end.
const EAGERNESS: [usize; 7] = [5, 3, 3, 5, 5, 3, 5];

/// How a search ended.
#[derive(Debug)]
pub enum Outcome {
    /// The pieces can be placed like this.
    Found(Vec<Spot>),
    /// They cannot be placed.
    Impossible,
    /// The budget was spent.
    Undecided,
}

/// One cell being settled.
struct Frame {
    /// The cell's position in the region's order.
    rank: u32,
    /// The poses, and the gap, that are still to be tried there.
    untried: u32,
    /// The one being tried.
    tried: u8,
    /// Whether more pieces might have saved any of the tries.
    short_of_pieces: bool,
}

/// A search of one region with one set of pieces. What it has proved carries over between calls.
pub struct Search {
    /// The cells.
    pub region: Region,
    /// The cells settled so far, over all calls.
    pub nodes: u64,
    memo: Memo,
    pieces: [usize; POSE_COUNT],
    poses: [u32; 7],
    all_poses: u32,
    counts: Counts,
    poses_left: u32,
    need: usize,
    gaps: usize,
    balance: Balance,
    cell_balances: Vec<Balance>,
    cell_keys: Vec<Key>,
    piece_keys: [Key; 7],
    cells_key: Key,
    counts_key: Key,
    noise: u64,
}

impl Search {
    /// A search of this region with these pieces. The seed varies the order of its tries.
    pub fn new(region: Region, counts: &Counts, seed: u64) -> Self {
        let mut cell_balances = vec![Balance::default(); region.empty.len()];
        for cell in region.order.iter().map(|&cell| cell as usize) {
            let (row, col) = region.position(cell);
            cell_balances[cell] = Balance::of_cell(row, col);
        }
        Self {
            balance: region.balance(),
            cell_keys: (0..region.empty.len() as u64)
                .map(|cell| key(8 + cell))
                .collect(),
            piece_keys: std::array::from_fn(|piece| key(piece as u64)),
            region,
            nodes: 0,
            memo: Memo::new(),
            pieces: std::array::from_fn(|pose| Pose::from_index(pose).piece() as usize),
            poses: Piece::ALL.map(|piece| Pose::of(piece).map(|pose| 1 << pose.index()).sum()),
            all_poses: poses_of(counts),
            counts: *counts,
            poses_left: poses_of(counts),
            need: 0,
            gaps: 0,
            cell_balances,
            cells_key: 0,
            counts_key: key(7),
            noise: seed << 32,
        }
    }

    /// Looks for a way to place `need` pieces within `budget`. A node is one cell settled.
    pub fn place(&mut self, need: usize, budget: Budget, trace: &mut Trace) -> Outcome {
        let Some(gaps) = self.region.order.len().checked_sub(4 * need) else {
            return Outcome::Impossible;
        };
        if need == 0 {
            return Outcome::Found(Vec::new());
        }
        (self.need, self.gaps) = (need, gaps);
        let last_node = self.nodes.saturating_add(budget.nodes());
        let mut stack = vec![self.frame(0)];
        let outcome = loop {
            let Some(frame) = stack.last_mut() else {
                return Outcome::Impossible;
            };
            if frame.untried == 0 {
                let short_of_pieces = frame.short_of_pieces;
                stack.pop();
                if let Some(parent) = stack.last_mut() {
                    parent.short_of_pieces |= short_of_pieces;
                    self.take_back(parent, trace);
                    if parent.untried == 0 {
                        self.note_failure(parent);
                    }
                }
                continue;
            }
            let cell = self.region.order[frame.rank as usize] as usize;
            let choice = self.most_promising(cell, frame.untried);
            frame.untried ^= 1 << choice;
            frame.tried = choice as u8;
            self.settle(cell, choice, true);
            if let Some(report) = trace
                && choice != GAP
            {
                report(Event::Placed(self.region.spot(cell, choice)));
            }
            self.nodes += 1;
            if self.need == 0 {
                break Outcome::Found(self.spots(&stack));
            }
            if self.nodes >= last_node || self.nodes.is_multiple_of(1024) && budget.is_interrupted()
            {
                break Outcome::Undecided;
            }
            let next = self.frame(frame.rank as usize + 1);
            stack.push(next);
        };
        for frame in stack.iter().rev() {
            self.settle(
                self.region.order[frame.rank as usize] as usize,
                frame.tried.into(),
                false,
            );
        }
        if let Some(report) = trace {
            report(Event::Cleared);
        }
        outcome
    }

    /// What can be tried at the first empty cell from `rank` on.
    fn frame(&self, mut rank: usize) -> Frame {
        while !self.region.empty[self.region.order[rank] as usize] {
            rank += 1;
        }
        let mut frame = Frame {
            rank: rank as u32,
            untried: 0,
            tried: 0,
            short_of_pieces: false,
        };
        let later_gaps = self.region.later_gaps[rank] as usize;
        let fitting = self.region.fitting(self.region.order[rank] as usize) & self.all_poses;
        let may_skip = self.gaps > later_gaps;
        if fitting == 0 && !may_skip
            || self.gaps < later_gaps
            || self.memo.has_failed(self.cells_key, self.gaps)
        {
            return frame;
        }
        let (counts, need, gaps) = (&self.counts, self.need, self.gaps);
        let hopeful = self.balance.chequers_allow(counts, need, gaps)
            && self.balance.stripes_allow(counts, need, gaps)
            && !self.memo.has_failed(self.cells_key ^ self.counts_key, gaps);
        frame.short_of_pieces = !hopeful || fitting & !self.poses_left != 0;
        if hopeful {
            frame.untried = fitting & self.poses_left | u32::from(may_skip) << GAP;
        }
        frame
    }

    /// Remembers that these cells cannot be packed. If a shortage of pieces played no part in that, it
    /// is true for any set of pieces, and is stored without their counts.
    fn note_failure(&mut self, frame: &Frame) {
        let counts_key = if frame.short_of_pieces {
            self.counts_key
        } else {
            0
        };
        self.memo
            .note_failure(self.cells_key ^ counts_key, self.gaps);
    }

    /// Prefers a snug fit, a piece of which many are left, and walling no cell in.
    fn most_promising(&mut self, cell: usize, untried: u32) -> usize {
        let poses = untried & !(1 << GAP);
        if poses & poses.wrapping_sub(1) == 0 {
            return untried.trailing_zeros() as usize;
        }
        self.noise += 1;
        let noise = scatter(self.noise);
        let most = (0..7)
            .map(|piece| self.counts[piece] * EAGERNESS[piece])
            .max()
            .unwrap_or(1);
        let promise = |&pose: &usize| {
            let open = self.region.borders[pose]
                .iter()
                .filter(|&&step| self.region.empty[cell.wrapping_add_signed(step)]);
            let piece = self.pieces[pose];
            let plenty = 24 * self.counts[piece] * EAGERNESS[piece] / most;
            8 * (10 - open.count()) + plenty + (noise >> (3 * pose) & 7) as usize
        };
        bits(poses).max_by_key(promise).unwrap_or(GAP)
    }

    fn take_back(&mut self, frame: &Frame, trace: &mut Trace) {
        self.settle(
            self.region.order[frame.rank as usize] as usize,
            frame.tried.into(),
            false,
        );
        if let Some(report) = trace
            && usize::from(frame.tried) != GAP
        {
            report(Event::Lifted);
        }
    }

    /// Makes a choice at a cell, or takes it back.
    fn settle(&mut self, cell: usize, choice: usize, making: bool) {
        let less = |number: usize| if making { number - 1 } else { number + 1 };
        if choice == GAP {
            self.gaps = less(self.gaps);
            return self.fill(cell, making);
        }
        for step in self.region.covers[choice] {
            self.fill(cell + step, making);
        }
        let piece = self.pieces[choice];
        let (before, after) = (self.counts[piece], less(self.counts[piece]));
        let step = self.piece_keys[piece];
        self.counts_key =
            self.counts_key
                .wrapping_add(if making { step } else { step.wrapping_neg() });
        self.counts[piece] = after;
        self.need = less(self.need);
        if before == 0 || after == 0 {
            self.poses_left ^= self.poses[piece];
        }
    }

    fn fill(&mut self, cell: usize, filling: bool) {
        self.region.empty[cell] = !filling;
        self.cells_key ^= self.cell_keys[cell];
        if filling {
            self.balance -= self.cell_balances[cell];
        } else {
            self.balance += self.cell_balances[cell];
        }
    }

    fn spots(&self, stack: &[Frame]) -> Vec<Spot> {
        let pieces = stack.iter().filter(|frame| usize::from(frame.tried) != GAP);
        pieces
            .map(|frame| {
                self.region.spot(
                    self.region.order[frame.rank as usize] as usize,
                    frame.tried.into(),
                )
            })
            .collect()
    }
}

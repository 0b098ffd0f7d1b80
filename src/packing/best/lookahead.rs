//! Expectimax over the last pieces: the best place for each piece, averaged over the seven.
//!
//! The learned estimate picks the few places worth following. From [`EXACT`] cells down, every
//! place is followed to the end.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use crate::packing::Piece;
use crate::packing::evaluation::space::{At, Move, Space};
use crate::packing::evaluation::weights::{PIECE, Weights};
use crate::packing::pose::{Pose, Spot};

/// The most empty cells that can be searched: one bit each.
pub const MAX_CELLS: usize = Cells::BITS as usize;

/// A set of the cells that were empty when the search began.
type Cells = u128;

/// With at most this many empty cells, nothing is estimated.
pub const EXACT: usize = 12;

/// How far and wide to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many pieces past the current one are placed before the estimate is trusted.
    pub depth: u8,
    /// How many places are followed for a piece that is known.
    pub known_width: usize,
    /// How many places are followed for each piece that may come.
    pub blind_width: usize,
    /// A place whose estimate is this far below the best one's is not followed.
    pub margin: i32,
    /// Whether to allow for the new piece that the preview will show after each move. That makes
    /// each ply seven times as costly.
    pub reveal: bool,
}

impl Effort {
    /// Enough for a space that is small enough to be searched exactly.
    pub const LEAST: Self = Self {
        depth: 0,
        known_width: 0,
        blind_width: 0,
        margin: 0,
        reveal: false,
    };
}

/// The pieces that are known to come: three bits each, the next one lowest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Queue(u32);

impl Queue {
    const EMPTY: Self = Self(1);

    fn len(self) -> usize {
        self.0.ilog2() as usize / 3
    }

    fn then(self, piece: Piece) -> Self {
        let top = self.0.ilog2();
        Self(self.0 ^ 1 << top | (8 | piece as u32) << top)
    }

    fn split(self) -> Option<(Piece, Self)> {
        (self != Self::EMPTY).then(|| (Piece::ALL[self.0 as usize & 7], Self(self.0 >> 3)))
    }
}

/// A move, with the cells that it covers as bits.
#[derive(Clone, Copy)]
struct Choice {
    cells: Cells,
    piece: Piece,
    mv: Move,
}

/// The keys are few and ours, so one multiplication mixes them well enough.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 ^= self.0 >> 32;
    }

    fn write_u128(&mut self, words: u128) {
        self.write_u64(words as u64);
        self.write_u64((words >> 64) as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// One search. Values are the pieces still to be placed on average, in units of [`PIECE`].
pub struct Lookahead<'a> {
    space: &'a mut Space,
    weights: &'a Weights,
    effort: Effort,
    cells: Vec<At>,
    patterns: Vec<At>,
    /// The moves that still have room at each level of the search, piece by piece.
    choices: Vec<Choice>,
    values: HashMap<(Cells, u64), i32, BuildHasherDefault<QuickHasher>>,
}

impl<'a> Lookahead<'a> {
    /// A search of a space with these empty cells, at most [`MAX_CELLS`] of them.
    pub fn new(space: &'a mut Space, cells: Vec<At>, weights: &'a Weights, effort: Effort) -> Self {
        let bit = |cell| {
            cells
                .iter()
                .position(|&other| other == cell)
                .map_or(0, |index| 1 << index)
        };
        let mut choices = Vec::new();
        for pose in Pose::all() {
            for mv in cells
                .iter()
                .filter_map(|&cell| space.covering(cell, pose, 0))
            {
                let cells = space.cells(mv).into_iter().map(bit).sum();
                choices.push(Choice {
                    cells,
                    piece: pose.piece(),
                    mv,
                });
            }
        }
        let patterns = space.around(&cells);
        Self {
            space,
            weights,
            effort,
            cells,
            patterns,
            choices,
            values: HashMap::default(),
        }
    }

    /// The value of the space before the next piece is known.
    pub fn value(&mut self) -> i32 {
        self.expect(
            self.all_cells(),
            0..self.choices.len(),
            Queue::EMPTY,
            self.effort.depth,
        )
    }

    /// The `width` most promising places for a piece, each with the value of what it leaves.
    pub fn judge(&mut self, piece: Piece, coming: &[Piece], width: usize) -> Vec<(Spot, i32)> {
        let (free, all) = (self.all_cells(), 0..self.choices.len());
        let queue = coming
            .iter()
            .fold(Queue::EMPTY, |queue, &piece| queue.then(piece));
        let mut ranked = self.ranked(self.of_piece(all.clone(), piece), self.pattern_sum());
        ranked.truncate(width);
        let judge = |(choice, _): (Choice, i32)| {
            self.space.flip(choice.mv);
            let value = self.after(free ^ choice.cells, all.clone(), queue, self.effort.depth);
            self.space.flip(choice.mv);
            (self.space.spot(choice.mv), value)
        };
        ranked.into_iter().map(judge).collect()
    }

    fn all_cells(&self) -> Cells {
        Cells::MAX
            .checked_shr((MAX_CELLS - self.cells.len()) as u32)
            .unwrap_or(0)
    }

    /// The value once a piece is down, when the preview may show one more.
    fn after(&mut self, free: Cells, choices: Range<usize>, queue: Queue, depth: u8) -> i32 {
        if self.effort.reveal
            && queue != Queue::EMPTY
            && queue.len() < free.count_ones() as usize / 4
        {
            let value = |piece| self.expect(free, choices.clone(), queue.then(piece), depth);
            return Piece::ALL.map(value).iter().sum::<i32>() / 7;
        }
        self.expect(free, choices, queue, depth)
    }

    /// The value of the cells `free`, whose moves are among `parent`.
    fn expect(&mut self, free: Cells, parent: Range<usize>, queue: Queue, depth: u8) -> i32 {
        let count = free.count_ones() as usize;
        if count < 8 {
            let fitting = self.choices[parent]
                .iter()
                .filter(|choice| choice.cells & !free == 0);
            let pieces = fitting.fold(0u8, |pieces, choice| pieces | 1 << choice.piece as u8);
            return match queue.split() {
                Some((piece, _)) => PIECE * i32::from(pieces >> piece as u8 & 1),
                None => PIECE * pieces.count_ones() as i32 / 7,
            };
        }
        let key = (
            free,
            u64::from(queue.0) << 8 | u64::from(if count <= EXACT { 0 } else { depth }),
        );
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let start = self.choices.len();
        let mut live = 0;
        for index in parent {
            let choice = self.choices[index];
            if choice.cells & !free == 0 {
                self.choices.push(choice);
                live |= choice.cells;
            }
        }
        let choices = start..self.choices.len();
        // Below this size the patterns are not read, so they are not kept up either.
        let estimated = live.count_ones() as usize > EXACT;
        let dead = if estimated { free ^ live } else { 0 };
        self.flip_cells(dead);
        let sum = estimated.then(|| self.pattern_sum());
        let mut best = |piece, queue| self.best(live, choices.clone(), piece, queue, sum, depth);
        let value = match queue.split() {
            Some((piece, rest)) => best(piece, rest),
            None => {
                Piece::ALL
                    .map(|piece| best(piece, queue))
                    .iter()
                    .sum::<i32>()
                    / 7
            }
        };
        self.flip_cells(dead);
        self.choices.truncate(start);
        self.values.insert(key, value);
        value
    }

    /// The value of a piece's best place, itself included. Without `sum` every place is followed.
    fn best(
        &mut self,
        free: Cells,
        choices: Range<usize>,
        piece: Piece,
        queue: Queue,
        sum: Option<i32>,
        depth: u8,
    ) -> i32 {
        let own = self.of_piece(choices.clone(), piece);
        let most = free.count_ones() as i32 / 4 * PIECE;
        let mut best = 0;
        let Some(sum) = sum else {
            for index in own {
                let left = free ^ self.choices[index].cells;
                best = best.max(PIECE + self.after(left, choices.clone(), queue, 0));
                if best == most {
                    break;
                }
            }
            return best;
        };
        let ranked = self.ranked(own, sum);
        let Some(&(_, top)) = ranked.first() else {
            return 0;
        };
        if depth <= 1 {
            return PIECE + top;
        }
        let Effort {
            known_width,
            blind_width,
            margin,
            ..
        } = self.effort;
        let (width, floor) = if queue == Queue::EMPTY {
            (blind_width, top - margin)
        } else {
            (known_width, i32::MIN)
        };
        for (choice, _) in ranked
            .into_iter()
            .take(width)
            .take_while(|&(_, value)| value >= floor)
        {
            self.space.flip(choice.mv);
            best = best
                .max(PIECE + self.after(free ^ choice.cells, choices.clone(), queue, depth - 1));
            self.space.flip(choice.mv);
            if best == most {
                break;
            }
        }
        best
    }

    fn of_piece(&self, choices: Range<usize>, piece: Piece) -> Range<usize> {
        let list = &self.choices[choices.clone()];
        let from = list.partition_point(|choice| choice.piece < piece);
        choices.start + from..choices.start + list.partition_point(|choice| choice.piece <= piece)
    }

    /// The estimate of the present space, under the weights for a space one piece smaller.
    fn pattern_sum(&self) -> i32 {
        let left = self.space.free().saturating_sub(4);
        self.weights.base(left) + self.space.sum(&self.patterns, self.weights.table(left))
    }

    /// Some moves with the estimate of what each leaves, best first.
    fn ranked(&self, choices: Range<usize>, sum: i32) -> Vec<(Choice, i32)> {
        let table = self.weights.table(self.space.free().saturating_sub(4));
        let estimate = |&choice: &Choice| (choice, sum + self.space.change(choice.mv, table));
        let mut ranked: Vec<_> = self.choices[choices].iter().map(estimate).collect();
        ranked.sort_by_key(|&(_, value)| -value);
        ranked
    }

    fn flip_cells(&mut self, mut cells: Cells) {
        while cells != 0 {
            self.space
                .flip_cell(self.cells[cells.trailing_zeros() as usize]);
            cells &= cells - 1;
        }
    }
}

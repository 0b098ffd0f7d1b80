//! Finds good packings of boards that are too large to search whole: it lays the pieces greedily,
//! then again and again lifts those around a gap and searches for a way to lay one more there.

use super::region::Region;
use super::search::{Outcome, Search};
use crate::packing::evaluation::Greedy;
use crate::packing::pose::Spot;
use crate::packing::sequence::Counts;
use crate::packing::{Board, Cell, Piece};
use crate::search::Budget;
use crate::seed::SeededRng;

/// The nodes for one search around a gap.
const WINDOW_NODES: u64 = 1500;

/// Marks a cell that no piece of ours covers.
const NOBODY: u32 = u32::MAX;

/// A packing that is being improved.
pub struct Repair {
    board: Board,
    /// The pieces on the board.
    pub spots: Vec<Spot>,
    /// For each cell, the index of the piece that covers it.
    owners: Vec<u32>,
    spare: Counts,
    /// The gaps that are still to be visited in this sweep.
    gaps: Vec<(usize, usize)>,
    rng: SeededRng,
}

impl Repair {
    /// Starts from a packing of a board, made from these pieces.
    pub fn new(board: &Board, counts: &Counts, spots: &[Spot]) -> Self {
        let mut repair = Self {
            board: board.clone(),
            spots: Vec::new(),
            owners: vec![NOBODY; board.rows() * board.cols()],
            spare: *counts,
            gaps: Vec::new(),
            rng: SeededRng::new(spots.len() as u64),
        };
        spots.iter().for_each(|&spot| repair.put(spot));
        repair
    }

    /// Works until `goal` pieces lie on the board or `budget` is spent, and returns the nodes spent.
    pub fn improve(&mut self, goal: usize, budget: Budget) -> u64 {
        let mut nodes = 0;
        while self.spots.len() < goal && !budget.is_spent(nodes) {
            match self.gaps.pop() {
                Some((row, col)) if self.board.is_empty(row, col) => nodes += self.rework(row, col),
                Some(_) => {}
                None => self.gaps.extend(
                    self.board
                        .positions()
                        .filter(|&(row, col)| self.board.is_empty(row, col)),
                ),
            }
        }
        nodes
    }

    /// Packs the cells around a gap anew. The search leaves its gaps for last, so they drift
    /// toward one corner of the board, where they meet and make room for a piece.
    fn rework(&mut self, row: usize, col: usize) -> u64 {
        let (rows, cols) = (7 + self.rng.below(6), 7 + self.rng.below(6));
        let (rows, cols) = (rows.min(self.board.rows()), cols.min(self.board.cols()));
        let top = row
            .saturating_sub(self.rng.below(rows.div_ceil(2)))
            .min(self.board.rows() - rows);
        let left = col
            .saturating_sub(self.rng.below(cols.div_ceil(2)))
            .min(self.board.cols() - cols);
        let inside =
            |(row, col)| (top..top + rows).contains(&row) && (left..left + cols).contains(&col);
        let mut lifted = Vec::new();
        for (row, col) in (0..rows * cols).map(|index| (top + index / cols, left + index % cols)) {
            let owner = self.owners[row * self.board.cols() + col];
            if owner != NOBODY && self.spots[owner as usize].cells().into_iter().all(inside) {
                lifted.push(self.lift(owner as usize));
            }
        }
        let window = Board::from_fn(rows, cols, |row, col| {
            match self.board.at(top + row, left + col) {
                Cell::Empty => Cell::Empty,
                _ => Cell::Blocked,
            }
        });
        let mut search = Search::new(
            Region::new(&window, &self.spare),
            &self.spare,
            self.rng.below(1 << 30) as u64,
        );
        let budget = Budget::UNLIMITED.with_nodes(WINDOW_NODES);
        let found = [lifted.len() + 1, lifted.len()]
            .into_iter()
            .find_map(|need| match search.place(need, budget, &mut None) {
                Outcome::Found(spots) => Some(spots),
                _ => None,
            });
        let moved = |spot: Spot| Spot {
            row: top + spot.row,
            col: left + spot.col,
            ..spot
        };
        for spot in found.map_or(lifted, |spots| spots.into_iter().map(moved).collect()) {
            self.put(spot);
        }
        search.nodes + (rows * cols) as u64
    }

    fn put(&mut self, spot: Spot) {
        self.board.put(spot);
        self.spare[spot.piece() as usize] -= 1;
        self.own(spot, self.spots.len() as u32);
        self.spots.push(spot);
    }

    fn lift(&mut self, index: usize) -> Spot {
        let spot = self.spots.swap_remove(index);
        self.board.lift(spot);
        self.spare[spot.piece() as usize] += 1;
        self.own(spot, NOBODY);
        if let Some(&moved) = self.spots.get(index) {
            self.own(moved, index as u32);
        }
        spot
    }

    fn own(&mut self, spot: Spot, owner: u32) {
        for (row, col) in spot.cells() {
            self.owners[row * self.board.cols() + col] = owner;
        }
    }
}

/// Lays the pieces where they leave the tidiest space, using up every kind at the same pace.
pub fn lay_greedily(board: &Board, counts: &Counts, budget: Budget) -> Vec<Spot> {
    let (mut greedy, mut left, mut spots) = (Greedy::new(board), *counts, Vec::new());
    loop {
        let share_left =
            |&piece: &Piece| ((left[piece as usize] as u64) << 32) / counts[piece as usize] as u64;
        let next = Piece::ALL
            .into_iter()
            .filter(|&piece| left[piece as usize] > 0)
            .max_by_key(share_left);
        let Some(piece) = next.filter(|_| spots.len() % 1024 != 1023 || !budget.is_interrupted())
        else {
            return spots;
        };
        let spot = greedy.place(piece);
        left[piece as usize] = spot.map_or(0, |_| left[piece as usize] - 1);
        spots.extend(spot);
    }
}

//! The `classic` strategy at a cost for each piece that does not grow with the board.
//!
//! It places exactly as [`Board::best_place`] does. Rows are cut into words of 64 corners. For each
//! pose and score, a heap holds the words that may have such a place, lowest and rightmost on top.
//! A word leaves when it is found to have none, and returns when a piece lands near it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pose::{Outline, Pose, Spot};
use super::{Board, Piece};

/// The words that may hold a place with at least some score.
struct Hopefuls {
    heap: BinaryHeap<u32>,
    queued: Vec<bool>,
}

/// The `classic` strategy's view of a board.
pub struct Classic {
    rows: usize,
    words_a_row: usize,
    /// A bit for each empty cell. A spare word ends each row.
    empty: Vec<u64>,
    /// For each pose, by the least score.
    hopefuls: Vec<Vec<Hopefuls>>,
}

impl Classic {
    /// The strategy, starting from this board.
    pub fn new(board: &Board) -> Self {
        let (rows, words_a_row) = (board.rows(), board.cols().div_ceil(64) + 1);
        let mut empty = vec![0; rows * words_a_row];
        for (row, col) in board.positions() {
            empty[row * words_a_row + col / 64] |=
                u64::from(board.is_empty(row, col)) << (col % 64);
        }
        let by_score = |pose: Pose| {
            let corners = (rows + 1).saturating_sub(pose.outline().rows) * words_a_row;
            let words = (0..corners as u32)
                .filter(|&word| !(word as usize + 1).is_multiple_of(words_a_row));
            let all = |_| Hopefuls {
                heap: words.clone().collect(),
                queued: vec![true; corners],
            };
            (0..=pose.outline().spaces.len()).map(all).collect()
        };
        Self {
            rows,
            words_a_row,
            empty,
            hopefuls: Pose::all().map(by_score).collect(),
        }
    }

    /// Lays a piece in its best place, or returns `None` if it fits nowhere.
    pub fn place(&mut self, piece: Piece) -> Option<Spot> {
        let spot = (0..=2).rev().find_map(|score| {
            let spots = Pose::of(piece).filter_map(|pose| self.last_spot(pose, score));
            spots.max_by_key(|spot| (spot.row, spot.col, Reverse(spot.pose.index())))
        })?;
        self.put(spot);
        Some(spot)
    }

    /// The lowest, then rightmost place of a pose with at least this score.
    fn last_spot(&mut self, pose: Pose, score: usize) -> Option<Spot> {
        let hopefuls = self.hopefuls[pose.index()].get_mut(score)?;
        loop {
            let word = *hopefuls.heap.peek()? as usize;
            let corners = corners(&self.empty[word..], self.words_a_row, pose.outline(), score);
            if let Some(bit) = corners.checked_ilog2() {
                let (row, col) = (
                    word / self.words_a_row,
                    word % self.words_a_row * 64 + bit as usize,
                );
                return Some(Spot { pose, row, col });
            }
            hopefuls.heap.pop();
            hopefuls.queued[word] = false;
        }
    }

    fn put(&mut self, spot: Spot) {
        for (row, col) in spot.cells() {
            self.empty[row * self.words_a_row + col / 64] &= !(1 << (col % 64));
        }
        // Filling cells makes no new room, but it raises the scores of the places around them.
        let landed = spot.pose.outline();
        let words = spot.col.saturating_sub(2) / 64..=(spot.col + landed.cols - 1) / 64;
        for (pose, by_score) in Pose::all().zip(&mut self.hopefuls) {
            let height = pose.outline().rows;
            let end = (spot.row + landed.rows).min((self.rows + 1).saturating_sub(height));
            for row in (spot.row + 1).saturating_sub(height)..end {
                for word in words.clone().map(|word| row * self.words_a_row + word) {
                    for hopefuls in &mut by_score[1..] {
                        if !std::mem::replace(&mut hopefuls.queued[word], true) {
                            hopefuls.heap.push(word as u32);
                        }
                    }
                }
            }
        }
    }
}

/// The corners in the first word of `empty` where a pose fits with at least this score.
fn corners(empty: &[u64], words_a_row: usize, outline: &Outline, score: usize) -> u64 {
    let empty_at = |&(row, col): &(usize, usize)| {
        let word = row * words_a_row;
        ((u128::from(empty[word + 1]) << 64 | u128::from(empty[word])) >> col) as u64
    };
    let fits = outline
        .cells
        .iter()
        .fold(u64::MAX, |fits, cell| fits & empty_at(cell));
    let filled = outline.spaces.iter().map(|space| !empty_at(space));
    match score {
        0 => fits,
        1 => fits & filled.fold(0, |any, filled| any | filled),
        _ => filled.fold(fits, |all, filled| all & filled),
    }
}

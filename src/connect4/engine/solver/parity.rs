//! Scores proved without search, by the parity of rows.
//!
//! The side that has just moved, the follower, can answer every coin by playing on top of it, and
//! so takes every second row. (Where such a cell is already playable the opponent may take it, and
//! the follower then takes another like it.) If the opponent has no four in all the remaining
//! cells, the follower cannot lose; if the follower has one, it wins.
//!
//! That needs an even number of empty cells. With an odd number the follower needs a threat on one
//! of the other rows: it takes the other rows in that column, which ends at the threat.

use super::position::Position;
use super::shape::{Shape, fours};
use super::word::Word;

/// How the board would be shared out if the side that has just moved followed every move.
#[derive(Clone, Copy)]
pub struct FollowUp<W> {
    /// The follower's coins, and the empty cells that it would get.
    taken: W,
    /// The follower's threats among those.
    threats: W,
    /// The cells above these threats, which are never played.
    unplayed: W,
    /// Whether the follower can keep following to the end.
    pub possible: bool,
}

impl<W: Word> FollowUp<W> {
    /// The share-out in `position`, where the follower's opponent is to move. Free of branches, so
    /// that it runs for all moves in one vector.
    #[inline(always)]
    pub fn of(shape: &Shape<W>, position: &Position<W>) -> Self {
        let filled = position.filled();
        let later = shape.cells & !filled & !shape.playable(filled);
        let odd = position.empties & 1 == 1;
        let other_rows = if odd { !shape.reply_rows } else { W::NONE };
        let pivot = (position.their_threats & later & other_rows).lowest();
        let gained = later & (shape.reply_rows ^ shape.columns_with(pivot));
        let threats = position.their_threats & gained;
        let unplayed = shape.above(threats);
        Self {
            taken: (position.theirs | gained) & !unplayed,
            threats: threats & !unplayed,
            unplayed,
            possible: !odd | pivot.any(),
        }
    }

    /// The first cells of the opponent's fours that following would not stop.
    #[inline(always)]
    pub fn leaks(&self, shape: &Shape<W>) -> W {
        let left = shape.cells & !self.taken & !self.unplayed;
        let mut leaks = fours(left, 1);
        for step in shape.sideways() {
            // A line straight above one of the follower's is finished too late.
            leaks = leaks | fours(left, step) & !shape.above(fours(self.taken, step));
        }
        leaks
    }

    /// Whether following is sure not to lose.
    #[inline(always)]
    pub fn holds(&self, shape: &Shape<W>) -> bool {
        self.possible & !self.leaks(shape).any()
    }

    /// The least that the follower scores, given that following [holds](Self::holds).
    #[inline(always)]
    pub fn score(&self, shape: &Shape<W>, position: &Position<W>) -> i32 {
        // The opponent puts off the end by filling all but the cell under each threat.
        let mut score = (self.unplayed.count() / 2 + self.threats.count()) as i32;
        // The win comes a round sooner, and scores one more, if the follower has a four whose
        // empty cells all have at least 2 × score cells above them.
        while 2 * score < shape.rows as i32 {
            let low_rows = (shape.bottom << (shape.rows - 2 * score as u32)).minus(shape.bottom);
            if !shape.has_four(position.theirs | self.taken & low_rows) {
                break;
            }
            score += 1;
        }
        score
    }
}

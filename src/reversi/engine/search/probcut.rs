//! ProbCut: a node is not searched when a much shallower search is far enough outside the window.

use super::node::{Node, Worker};
use super::sharing::Halt;
use super::{DISK, Rules};

/// For each certainty in the ending, the margin in hundredths of a standard deviation.
const MARGINS: [i32; 4] = [70, 130, 200, 290];

/// The margin in the midgame.
const MIDGAME_MARGIN: i32 = 110;

/// How much wider, in percent, the margin must be to trust the evaluation without a search.
const STATIC_MARGIN: i32 = 200;

// One ply before the evaluation, the margins above and below the window. A search gains by choosing
// its move, so it falls short of a high evaluation less often than it makes up for a low one.
const LAST_MARGIN_ABOVE: i32 = 90;
const LAST_MARGIN_BELOW: i32 = 130;

// In the ending, the shallow search gains a ply for every few empty squares above a threshold.
const PROBED_AFTER: usize = 8;
const EMPTIES_PER_PROBE_PLY: usize = 3;

/// The certainty at which nothing is cut.
pub const CERTAIN: usize = MARGINS.len();

impl<R: Rules> Worker<'_, R> {
    /// As [`Worker::probcut`] for a node of one ply, which has only its evaluation to go by.
    #[inline(always)]
    pub fn last_ply_cut(&mut self, node: &mut Node<R::Board>) -> Option<i32> {
        let (estimate, error) = (self.estimate(node), self.rules.error(node.empties, 1, 0));
        if estimate >= node.beta + error * LAST_MARGIN_ABOVE / 100 {
            Some(node.beta)
        } else {
            (estimate <= node.alpha - error * LAST_MARGIN_BELOW / 100).then_some(node.alpha)
        }
    }

    /// The edge of the window that the node's score very likely lies beyond, if there is one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &mut Node<R::Board>) -> Result<Option<i32>, Halt> {
        let (margin, shallow) = if node.is_ending() {
            match MARGINS.get(self.certainty) {
                Some(&margin) => (
                    margin,
                    node.depth.saturating_sub(PROBED_AFTER) / EMPTIES_PER_PROBE_PLY,
                ),
                None => return Ok(None),
            }
        } else if node.beta - node.alpha == 1 {
            (
                MIDGAME_MARGIN,
                if node.depth < 4 {
                    0
                } else {
                    node.depth / 4 * 2 + (node.depth & 1)
                },
            )
        } else {
            return Ok(None);
        };
        let (rules, estimate) = (self.rules, self.estimate(node));
        let gap = |shallow: usize| rules.error(node.empties, node.depth, shallow) * margin / 100;
        let (middle, limit) = ((node.alpha + node.beta) / 2, DISK * rules.squares() as i32);
        let sure = if shallow == 0 {
            gap(0)
        } else {
            gap(0) * STATIC_MARGIN / 100
        };
        if estimate > middle + sure {
            return Ok(Some(node.beta));
        } else if estimate < middle - sure {
            return Ok(Some(node.alpha));
        } else if shallow == 0 {
            return Ok(None);
        }
        let (high, low) = (middle + gap(shallow), middle - gap(shallow));
        if estimate >= middle
            && high < limit
            && self.search(&node.board, node.estimate, (high, high + 1), shallow)? > high
        {
            return Ok(Some(node.beta));
        }
        if estimate < middle
            && low > -limit
            && self.search(&node.board, node.estimate, (low - 1, low), shallow)? < low
        {
            return Ok(Some(node.alpha));
        }
        Ok(None)
    }
}

//! The order in which a node's moves are tried.

use std::hint::select_unpredictable;

use super::history::Deed;
use super::node::{Node, Worker};
use super::sharing::Halt;
use super::{DISK, INFINITY, Rules};

/// From this depth the likely moves of the midgame are evaluated. Below it the history must do.
const EVALUATED_DEPTH: usize = 4;

/// A move is likely unless the history puts it this far below the window.
const UNLIKELY: i32 = 4 * DISK;

/// Moves within this of the best evaluation are searched a little, to tell them apart.
const CONTENDING: i32 = 3 * DISK;

// That search gains a ply for every few plies above a threshold.
const SEARCHED_AFTER: usize = 6;
const DEPTH_PER_PLY: usize = 3;

// Moves whose scores are this far outside the window need not be told apart.
const FAR_ABOVE: i32 = 32 * DISK;
const FAR_BELOW: i32 = 12 * DISK;

/// From this depth the midgame looks in the table for a move that is known to be good enough.
const PEEKING_DEPTH: usize = 5;

/// A move and the position after it.
#[derive(Clone, Copy)]
pub struct Child<B> {
    /// The position after the move.
    pub board: B,
    /// The move.
    pub square: usize,
    /// Lower is tried sooner.
    pub cost: i32,
    /// The evaluation of the position, if ordering needed it.
    pub estimate: Option<i32>,
}

impl<B> Child<B> {
    /// A move that has no cost yet.
    #[inline(always)]
    pub fn new(board: B, square: usize) -> Self {
        Self {
            board,
            square,
            cost: 0,
            estimate: None,
        }
    }
}

impl<R: Rules> Worker<'_, R> {
    /// Adds a child for each of the `moves` from `board`, and returns where the first one is.
    #[inline(always)]
    pub fn list(&mut self, board: &R::Board, moves: impl Iterator<Item = usize>) -> usize {
        let start = self.children.len();
        for square in moves {
            self.children
                .push(Child::new(self.rules.play(board, square), square));
        }
        start
    }

    /// Sorts the children from `start` on by their costs.
    #[inline(always)]
    pub fn sort(&mut self, start: usize) {
        self.children[start..].sort_unstable_by_key(|child| child.cost);
    }

    /// Puts the children from `start` on in order. If the table shows that one of them reaches
    /// `beta`, settles `node` with it instead.
    #[inline(always)]
    pub fn order(&mut self, node: &mut Node<R::Board>, start: usize) -> Result<(), Halt> {
        let (rules, ending) = (self.rules, node.is_ending());
        if self.children.len() - start < 2 {
            return Ok(());
        }
        if node.depth
            >= if ending {
                rules.leaf_empties() + 2
            } else {
                PEEKING_DEPTH
            }
        {
            let draft = self.draft(node.depth - 1, ending);
            for child in &self.children[start..] {
                let Some(entry) = self.shared.table.get(rules.key(&child.board)) else {
                    continue;
                };
                if entry.draft >= draft && -entry.upper >= node.beta {
                    (node.score, node.best) = (-entry.upper, Some(child.square));
                    return Ok(());
                }
            }
        }
        if ending {
            self.cost_proofs(node, start);
        } else {
            self.guess(node, start);
            if node.depth >= EVALUATED_DEPTH {
                self.look_closer(node, start)?;
            }
        }
        self.sort(start);
        Ok(())
    }

    /// The best evaluation after one of `moves`, or the first that reaches `beta`. One ply before
    /// the evaluation only the first move is worth choosing, and the table does not pay.
    #[inline(always)]
    pub fn last_ply(&mut self, node: &mut Node<R::Board>, moves: R::Moves) -> i32 {
        let start = self.list(&node.board, moves);
        let first = self.guess(node, start);
        self.children.swap(start, first);
        let mut best = -INFINITY;
        for i in start..self.children.len() {
            best = best.max(-self.evaluate_child(node, i));
            if best >= node.beta {
                break;
            }
        }
        self.children.truncate(start);
        best
    }

    #[inline(always)]
    fn deed(&self, node: &Node<R::Board>, child: &Child<R::Board>) -> Deed {
        Deed::new(
            child.square,
            self.rules.effect(&node.board, &child.board),
            node.empties,
        )
    }

    /// Makes each child's cost the evaluation that the history expects, and returns the cheapest.
    #[inline(always)]
    fn guess(&mut self, node: &mut Node<R::Board>, start: usize) -> usize {
        let (estimate, mut least) = (self.estimate(node), (INFINITY, start));
        for i in start..self.children.len() {
            let cost = -estimate - self.memory.history.gain(self.deed(node, &self.children[i]));
            self.children[i].cost = cost;
            least = select_unpredictable(cost < least.0, (cost, i), least);
        }
        least.1
    }

    /// The evaluation of a child, which the history learns from.
    #[inline(always)]
    fn evaluate_child(&mut self, node: &mut Node<R::Board>, i: usize) -> i32 {
        let child = self.children[i];
        let (reply, deed) = (self.evaluate(&child.board), self.deed(node, &child));
        let gain = -reply - self.estimate(node);
        self.memory.history.learn(deed, gain);
        reply
    }

    /// Replaces the guesses for the likely moves by evaluations, and the best of those by searches.
    #[inline(always)]
    fn look_closer(&mut self, node: &mut Node<R::Board>, start: usize) -> Result<(), Halt> {
        let (end, mut least) = (self.children.len(), INFINITY);
        for i in start..end {
            if -self.children[i].cost > node.alpha - UNLIKELY {
                let reply = self.evaluate_child(node, i);
                (self.children[i].cost, self.children[i].estimate) = (reply, Some(reply));
            }
            least = least.min(self.children[i].cost);
        }
        let shallow = node.depth.saturating_sub(SEARCHED_AFTER) / DEPTH_PER_PLY;
        let low = (-node.beta - FAR_ABOVE).max(-INFINITY);
        let high = (-node.alpha + FAR_BELOW).min(INFINITY);
        for i in start..end {
            let child = self.children[i];
            if shallow > 0 && child.cost < least + CONTENDING {
                let reply = self.search(&child.board, child.estimate, (low, high), shallow)?;
                self.children[i].cost = reply.max(low);
            }
        }
        Ok(())
    }
}

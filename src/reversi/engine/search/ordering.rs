//! The order in which a node's moves are tried.

use super::node::{Node, Worker};
use super::sharing::Halt;
use super::{DISK, INFINITY, Rules};

// What each reply that a move leaves counts against it, in score units. In the ending the aim is
// the smallest proof, which matters more than the best move.
const MIDGAME_REPLY_COST: i32 = 16;
const ENDING_REPLY_COST: i32 = 96;

// The ending's shallow search gains a ply for every few empty squares above a threshold.
const SEARCHED_AFTER: usize = 12;
const EMPTIES_PER_PLY: usize = 3;

// In the ending, a move that clears the window by less than this may fail, which costs extra.
const SAFE_MARGIN: i32 = 4 * DISK;
const DOUBT_COST: i32 = 2;

/// A node whose evaluation is this far below the window will probably need all of its moves.
const HOPELESS: i32 = 8 * DISK;

// Moves whose scores are this far outside the window need not be told apart.
const FAR_ABOVE: i32 = 32 * DISK;
const FAR_BELOW: i32 = 12 * DISK;

/// A move and the position after it.
#[derive(Clone, Copy)]
pub struct Child<B> {
    /// The position after the move.
    pub board: B,
    /// The move.
    pub square: usize,
    /// Lower is tried sooner.
    pub cost: i32,
}

impl<R: Rules> Worker<'_, R> {
    /// Sorts the children from `start` on, by a shallow search and by the replies that they leave.
    /// If the table shows that one of them reaches `beta`, settles `node` with it instead.
    #[inline(always)]
    pub fn order(&mut self, node: &mut Node<R::Board>, start: usize) -> Result<(), Halt> {
        let (rules, end) = (self.rules, self.children.len());
        if end - start < 2 {
            return Ok(());
        }
        let ending = node.is_ending();
        for child in &mut self.children[start..] {
            child.cost = rules.mobility(&child.board)
                * if ending {
                    ENDING_REPLY_COST
                } else {
                    MIDGAME_REPLY_COST
                };
        }
        if node.depth > if ending { rules.leaf_empties() + 1 } else { 4 } {
            let draft = self.draft(node.depth - 1, ending);
            for child in &mut self.children[start..] {
                let Some(entry) = self.shared.table.get(rules.key(&child.board)) else {
                    continue;
                };
                if entry.draft >= draft && -entry.upper >= node.beta {
                    (node.score, node.best) = (-entry.upper, Some(child.square));
                    return Ok(());
                }
            }
        }
        if node.depth > 2 && !(ending && rules.evaluate(&node.board) < node.alpha - HOPELESS) {
            let shallow = if ending {
                node.depth.saturating_sub(SEARCHED_AFTER) / EMPTIES_PER_PLY
            } else {
                node.depth.saturating_sub(4) / 3
            };
            let (low, high) = (
                (-node.beta - FAR_ABOVE).max(-INFINITY),
                (-node.alpha + FAR_BELOW).min(INFINITY),
            );
            for i in start..end {
                let board = self.children[i].board;
                let reply = self.search(&board, low, high, shallow)?.max(low);
                let doubt = if ending {
                    (reply + node.beta + SAFE_MARGIN).max(0)
                } else {
                    0
                };
                self.children[i].cost += reply + doubt * DOUBT_COST / 4;
            }
        }
        self.children[start..].sort_unstable_by_key(|child| child.cost);
        Ok(())
    }
}

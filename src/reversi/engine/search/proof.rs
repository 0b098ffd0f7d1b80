//! The order of an ending's moves, where the aim is not the best move but the smallest proof.
//!
//! A proof grows with every reply that it must answer, and with the doubt that its moves are good
//! enough. Both go into one cost, and a short look ahead by minimax finds the move of least cost.

use std::ops::Range;

use super::node::{Node, Worker};
use super::{DISK, INFINITY, Rules};

// What each reply that a move leaves adds to its cost, in score units: at the node itself, on the
// way down a look ahead, and at the end of one.
const REPLY_COST: i32 = 112;
const LATER_REPLY_COST: i32 = 96;
const LAST_REPLY_COST: i32 = 80;

/// What each of the prover's own moves adds at the end of a look ahead.
const CHOICE_COST: i32 = 24;

/// What it adds there that the prover must pass.
const PASS_COST: i32 = 400;

/// What a reply counts in the order of the opponent's moves, which should be strong ones.
const ORDERING_REPLY_COST: i32 = 16;

/// A move that clears the window by less than this may fail, which costs extra.
const SAFE_MARGIN: i32 = 8 * DISK;

/// A node whose evaluation is this far below the window will probably need all of its moves.
const HOPELESS: i32 = 8 * DISK;

// A move is not evaluated if it would not come first even with the largest likely gain. It is then
// taken to lose a little instead.
const LARGEST_GAIN: i32 = 4 * DISK;
const UNSEEN_COST: i32 = 6 * DISK;

// The look ahead gains a ply for every few empty squares above a threshold.
const SEARCHED_AFTER: usize = 13;
const EMPTIES_PER_PLY: usize = 3;

// It leaves out moves that cost this much more than the cheapest.
const OUT_OF_REACH: i32 = 12 * DISK;
const REACH_PER_PLY: i32 = 2 * DISK;

impl<R: Rules> Worker<'_, R> {
    /// Gives each of the children from `start` on the cost of proving that it reaches `beta`.
    #[inline(always)]
    pub fn cost_proofs(&mut self, node: &mut Node<R::Board>, start: usize) {
        let (rules, end, goal) = (self.rules, self.children.len(), node.beta);
        for child in &mut self.children[start..] {
            child.cost = rules.mobility(&child.board) * REPLY_COST;
        }
        let estimate = self.estimate(node);
        if estimate < node.alpha - HOPELESS {
            return;
        }
        self.sort(start);
        let (floor, mut least) = (doubt(-estimate - LARGEST_GAIN, goal), INFINITY);
        for i in start..end {
            let mut child = self.children[i];
            if child.cost + floor >= least {
                child.cost += floor + UNSEEN_COST;
            } else {
                child.cost += doubt(*child.estimate.insert(self.evaluate(&child.board)), goal);
                least = least.min(child.cost);
            }
            self.children[i] = child;
        }
        let plies = node.depth.saturating_sub(SEARCHED_AFTER) / EMPTIES_PER_PLY;
        if plies == 0 {
            return;
        }
        self.sort(start);
        let reach = least + OUT_OF_REACH + REACH_PER_PLY * plies as i32;
        let mut least = INFINITY;
        for i in start..end {
            let child = self.children[i];
            self.children[i].cost = if child.cost > reach {
                child.cost + INFINITY
            } else {
                self.cost_of_every_move(&child.board, goal, plies, -INFINITY..least)
            };
            least = least.min(self.children[i].cost);
        }
    }

    /// The cost where the opponent is to move, or a bound on it if that is outside `window`.
    #[inline(always)]
    fn cost_of_every_move(
        &mut self,
        board: &R::Board,
        goal: i32,
        plies: usize,
        window: Range<i32>,
    ) -> i32 {
        let rules = self.rules;
        rules.vectorize(
            #[inline(always)]
            move || {
                let replies = rules.mobility(board);
                if plies == 0 || replies == 0 {
                    return replies * LAST_REPLY_COST + doubt(self.evaluate(board), goal);
                }
                let own = replies * LATER_REPLY_COST;
                let (low, high) = (window.start - own, window.end - own);
                let start = self.list_sorted(board, plies, ORDERING_REPLY_COST);
                let mut most = -INFINITY;
                for i in start..self.children.len() {
                    let next = self.children[i].board;
                    most = most.max(self.cost_of_one_move(
                        &next,
                        goal,
                        plies - 1,
                        most.max(low)..high,
                    ));
                    if most >= high {
                        break;
                    }
                }
                self.children.truncate(start);
                own + most
            },
        )
    }

    /// The same where the prover is to move, and needs only its cheapest move.
    #[inline(always)]
    fn cost_of_one_move(
        &mut self,
        board: &R::Board,
        goal: i32,
        plies: usize,
        window: Range<i32>,
    ) -> i32 {
        let choices = self.rules.mobility(board);
        if plies == 0 || choices == 0 {
            let pass = if plies > 0 { PASS_COST } else { 0 };
            return doubt(-self.evaluate(board), goal) + choices * CHOICE_COST + pass;
        }
        let start = self.list_sorted(board, plies, REPLY_COST);
        let mut least = INFINITY;
        for i in start..self.children.len() {
            let (next, high) = (self.children[i].board, least.min(window.end));
            least = least.min(self.cost_of_every_move(&next, goal, plies - 1, window.start..high));
            if least <= window.start {
                break;
            }
        }
        self.children.truncate(start);
        least
    }

    /// As [`Worker::list`], in order of the replies and, if `plies` makes it pay, the evaluation.
    #[inline(always)]
    fn list_sorted(&mut self, board: &R::Board, plies: usize, reply_cost: i32) -> usize {
        self.nodes += 1;
        let start = self.list(board, self.rules.moves(board));
        for i in start..self.children.len() {
            let next = self.children[i].board;
            let reply = if plies > 1 { self.evaluate(&next) } else { 0 };
            self.children[i].cost = self.rules.mobility(&next) * reply_cost + reply;
        }
        self.sort(start);
        start
    }
}

/// What the opponent's `estimate` adds to the cost of proving `goal`.
#[inline(always)]
fn doubt(estimate: i32, goal: i32) -> i32 {
    estimate + (estimate + goal + SAFE_MARGIN).max(0) / 2
}

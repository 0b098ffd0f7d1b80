//! Exact solving of one position, with a fresh table.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::search::{DISK, RootScore, Stage, TranspositionTable};
use super::tree::{SearchContext, with_tree};
use crate::game::{Game, Resources};
use crate::reversi::{Move, Reversi};
use crate::search::{Budget, cpu::AnyCpu};

/// What is to be proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The final disk difference.
    Score,
    /// Only its sign.
    Outcome,
}

/// A solved position.
pub struct Solution {
    /// For the side to move, with the empty squares going to the winner; or just the sign of that.
    pub score: i32,
    /// A best move and those expected after it; empty if the game is over.
    pub line: Vec<Move>,
    /// Positions entered.
    pub nodes: u64,
    /// The wall time of the search.
    pub time: Duration,
}

/// How far a solve has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Positions entered.
    pub nodes: u64,
    /// The best move so far, with the selective search's score for it in disks.
    pub guess: Option<(Move, i32)>,
}

/// A position that would take days.
#[derive(Debug, thiserror::Error)]
#[error(
    "{empties} empty squares are too many to solve: the limit on this board is {limit}; use `reversi best --player engine:ms=1000` for an estimate"
)]
pub struct TooEarly {
    empties: usize,
    limit: usize,
}

/// The exact solver.
#[derive(Clone, Copy)]
pub struct Solver {
    /// Threads and memory.
    pub resources: Resources,
    /// The instruction set for 8×8.
    pub kernel: AnyCpu,
}

impl Solver {
    /// A solver with this processor's fastest kernel.
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            kernel: AnyCpu::best(),
        }
    }

    /// Solves `position`. The result is `None` if `budget` is spent first. `report` is told of the
    /// progress several times a millisecond, on any thread.
    pub fn solve(
        self,
        position: &Reversi,
        goal: Goal,
        budget: Budget,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Option<Solution>, TooEarly> {
        let empties = position.empty_cells();
        let limit = if position.board().size() == 8 { 40 } else { 32 };
        if empties > limit && position.outcome().is_none() {
            return Err(TooEarly { empties, limit });
        }
        // The table doubles with each empty square, up to what leaves room for the program itself.
        let most = self.resources.memory_mb.saturating_mul(7 << 17);
        let table = TranspositionTable::new(
            most.min(
                (1u64 << (empties + 1).clamp(12, 40))
                    .try_into()
                    .unwrap_or(most),
            ),
        );
        let guess = Mutex::new(None);
        let report = |nodes| {
            // If another thread is reporting, this one need not wait to say the same.
            if let Ok(guess) = guess.try_lock() {
                report(Progress {
                    nodes,
                    guess: *guess,
                });
            }
        };
        let context = SearchContext {
            kernel: self.kernel,
            table: &table,
            threads: self.resources.threads,
            budget,
            report: &report,
        };
        let started = Instant::now();
        Ok(with_tree(position, context, |tree| {
            let mut root_score = RootScore::default();
            // The exact margin of a selective search costs more than it saves for a mere outcome.
            let wanted = |stage: &Stage| goal == Goal::Score || matches!(stage, Stage::Midgame(_));
            for stage in Stage::warm_up(empties).into_iter().filter(wanted) {
                tree.run(None, stage, &mut root_score).then_some(())?;
                *guess.lock().ok()? = tree
                    .line(None, root_score)
                    .first()
                    .map(|&mv| (mv, root_score.score / DISK));
            }
            let last = if goal == Goal::Score {
                Stage::Exact
            } else {
                Stage::Outcome
            };
            tree.run(None, last, &mut root_score).then(|| Solution {
                score: if goal == Goal::Score {
                    root_score.score / DISK
                } else {
                    root_score.score.signum()
                },
                time: started.elapsed(),
                line: tree.line(None, root_score),
                nodes: tree.nodes(),
            })
        }))
    }
}

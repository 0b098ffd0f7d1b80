//! The search from the root: stages of growing depth and certainty, each a few windowed probes.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Memory, Node, Worker};
use super::probcut::CERTAIN;
use super::sharing::{Report, Shared};
use super::table::{Entry, TranspositionTable};
use super::{DISK, INFINITY, Rules};
use crate::search::Budget;

/// No midgame search goes deeper.
const MAX_DEPTH: usize = 60;

/// Within this many plies of the end, searching to the end is the better next step.
const MIDGAME_GAP: usize = 9;

/// One step of iterative deepening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A selective search of this many plies.
    Midgame(usize),
    /// A selective search to the end of the game, at this certainty.
    Ending(usize),
    /// The exact score.
    Exact,
    /// Exactly whether the game is won, drawn or lost. The score has only the right sign.
    Outcome,
}

impl Stage {
    /// The stages for play, each a few times the work of the one before, up to `plies` deep or the
    /// exact score.
    pub fn schedule(empties: usize, plies: usize) -> Vec<Self> {
        if plies < empties {
            return (1..=plies.clamp(1, MAX_DEPTH)).map(Self::Midgame).collect();
        }
        let deepest = empties.saturating_sub(MIDGAME_GAP).clamp(1, MAX_DEPTH);
        let midgame = (1..=deepest).map(Self::Midgame);
        if deepest == MAX_DEPTH {
            return midgame.collect();
        }
        let endings = (0..CERTAIN)
            .filter(|&certainty| empties >= 15 + certainty)
            .map(Self::Ending);
        midgame.chain(endings).chain([Self::Exact]).collect()
    }

    /// The stages that prepare an exact solve, by giving it a first guess and good moves to try.
    pub fn warm_up(empties: usize) -> Vec<Self> {
        let midgame = (2..=empties.saturating_sub(12).min(MAX_DEPTH))
            .step_by(2)
            .map(Self::Midgame);
        let endings = (1..CERTAIN)
            .filter(|&certainty| empties >= 14 + 2 * certainty)
            .map(Self::Ending);
        midgame.chain(endings).collect()
    }

    /// The plies that this stage looks ahead.
    pub fn depth(self, empties: usize) -> usize {
        match self {
            Self::Midgame(depth) => depth.min(empties),
            _ => empties,
        }
    }
}

/// A score for the side to move, with the move that gets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RootScore {
    /// In score units.
    pub score: i32,
    /// `None` for a pass or a finished game.
    pub best: Option<usize>,
}

/// Runs stages on any positions of one board size, with one table and one set of threads.
pub struct Searcher<'a, R: Rules> {
    rules: R,
    shared: Shared<'a>,
    memories: Vec<Memory<R::Cache>>,
}

impl<'a, R: Rules> Searcher<'a, R> {
    /// A searcher on `threads` threads that gives up when `budget` is spent.
    pub fn new(
        rules: R,
        table: &'a TranspositionTable,
        threads: usize,
        budget: Budget<'a>,
        report: Report<'a>,
    ) -> Self {
        let memories = (0..threads.max(1)).map(|_| Memory::default()).collect();
        Self {
            rules,
            shared: Shared::new(table, threads, budget, report),
            memories,
        }
    }

    /// Positions entered so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// Replaces `root_score`, the last stage's, with that of `stage`, and says whether it finished.
    /// A stage that is stopped still leaves a move that it has shown to be better.
    pub fn run(&mut self, board: &R::Board, stage: Stage, root_score: &mut RootScore) -> bool {
        let rules = self.rules;
        if rules.moves(board).next().is_none() {
            let passed = rules.pass(board);
            let mut reply = RootScore {
                score: -root_score.score,
                best: None,
            };
            let finished = if rules.moves(&passed).next().is_some() {
                self.run(&passed, stage, &mut reply)
            } else {
                reply.score = DISK * rules.final_score(&passed);
                true
            };
            *root_score = RootScore {
                score: -reply.score,
                best: None,
            };
            return finished;
        }
        let (empties, most) = (rules.empties(board), DISK * rules.squares() as i32);
        let finished = match stage {
            Stage::Midgame(0) => {
                self.shared.nodes.fetch_add(1, Relaxed);
                root_score.score = rules.evaluate(board);
                Some(())
            }
            Stage::Midgame(depth) if depth < empties => self.aspire(board, depth, root_score),
            Stage::Ending(certainty) => self.close_in(board, certainty, most, root_score),
            Stage::Midgame(_) | Stage::Exact => self.close_in(board, CERTAIN, most, root_score),
            Stage::Outcome => self.close_in(board, CERTAIN, rules.grain(), root_score),
        };
        root_score.best = root_score.best.or(rules.moves(board).next());
        finished.is_some()
    }

    /// A midgame search in a window around the last score, widened until the score falls inside.
    fn aspire(&mut self, board: &R::Board, depth: usize, root_score: &mut RootScore) -> Option<()> {
        let mut reach = if depth < 4 {
            2 * INFINITY
        } else {
            3 * DISK / 2
        };
        let (mut alpha, mut beta) = (root_score.score - reach, root_score.score + reach);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let score = self.probe(board, (alpha, beta), depth, 0, &mut root_score.best)?;
            reach *= 2;
            if score <= alpha {
                alpha = score - reach;
            } else if score >= beta {
                beta = score + reach;
            } else {
                root_score.score = score;
                return Some(());
            }
        }
    }

    /// Finds the final score, held within `most` of zero, by asking "at least this?" again and again.
    fn close_in(
        &mut self,
        board: &R::Board,
        certainty: usize,
        most: i32,
        root_score: &mut RootScore,
    ) -> Option<()> {
        let (grain, depth) = (self.rules.grain(), self.rules.empties(board));
        let (mut lower, mut upper) = (-most, most);
        let mut target = (root_score.score + grain / 2).div_euclid(grain) * grain;
        let mut probes = 0;
        while lower < upper {
            target = target.clamp(lower + grain, upper);
            let score = self.probe(
                board,
                (target - grain, target),
                depth,
                certainty,
                &mut root_score.best,
            )?;
            // The guess is seldom far out, but when it is, the steps must grow.
            let stride = grain * (probes / 3);
            let bracketed = if score >= target {
                upper < most
            } else {
                lower > -most
            };
            let stride = if bracketed { 0 } else { stride };
            if score >= target {
                lower = score.min(upper);
                target = lower + grain + stride;
            } else {
                upper = score.max(lower);
                target = upper - stride;
            }
            probes += 1;
        }
        root_score.score = lower;
        Some(())
    }

    /// One search of the root by every thread, of which the first to finish gives the score.
    /// `best` is tried first, and is replaced by any move that beats the window's bottom.
    fn probe(
        &mut self,
        board: &R::Board,
        (alpha, beta): (i32, i32),
        depth: usize,
        certainty: usize,
        best: &mut Option<usize>,
    ) -> Option<i32> {
        let (rules, shared, first) = (self.rules, &self.shared, *best);
        let empties = rules.empties(board);
        // The first probe always starts, so that even a search that is stopped at once has a move.
        if first.is_some() && shared.budget.is_spent(self.nodes()) {
            return None;
        }
        let answer = OnceLock::new();
        let work = |memory: &mut Memory<R::Cache>| {
            let (children, path) = (Vec::new(), Vec::new());
            let mut worker = Worker {
                rules,
                shared,
                memory,
                certainty,
                nodes: 1,
                children,
                path,
            };
            let mut root = Node::new(*board, alpha, beta, depth, empties);
            let outcome = rules.vectorize(
                #[inline(always)]
                || worker.try_moves(&mut root, rules.moves(board), first),
            );
            if outcome.is_ok() && answer.set((root.score, root.best)).is_ok() {
                shared.over.store(true, Relaxed);
                let draft = worker.draft(depth, root.is_ending());
                shared.table.put(
                    rules.key(board),
                    Entry::new(root.score, alpha, beta, root.best, draft),
                );
            }
            worker.report_nodes();
            root.best
        };
        shared.over.store(false, Relaxed);
        let (own, others) = self.memories.split_first_mut()?;
        let worth_threads = depth
            >= if depth == empties {
                rules.leaf_empties() + 6
            } else {
                8
            };
        let partial = if worth_threads && !others.is_empty() {
            std::thread::scope(|scope| {
                for memory in others {
                    // A thread that the system refuses only makes the search slower.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || work(memory));
                }
                work(own)
            })
        } else {
            work(own)
        };
        let answer = answer.into_inner();
        *best = answer.map_or(partial, |(_, best)| best).or(first);
        answer.map(|(score, _)| score)
    }

    /// The moves that the table expects after `first`, itself included; `None` is a pass.
    pub fn line(&self, board: &R::Board, first: Option<usize>, most: usize) -> Vec<Option<usize>> {
        let rules = self.rules;
        let (mut board, mut next, mut line) = (*board, first, Vec::new());
        while line.len() < most {
            board = match next {
                Some(square) => rules.play(&board, square),
                None if rules.moves(&board).next().is_some() => break,
                None if rules.moves(&rules.pass(&board)).next().is_none() => break,
                None => rules.pass(&board),
            };
            line.push(next);
            next = self
                .shared
                .table
                .get(rules.key(&board))
                .and_then(|entry| entry.best);
        }
        line
    }
}

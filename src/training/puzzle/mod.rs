//! Puzzles: making them from a seed, and judging the moves of whoever tries one.

mod generator;
#[cfg(test)]
mod tests;

pub use generator::{daily_seed, generate};

use super::{Oracle, Trainable};
use crate::{
    game::{Game, Record},
    stop::Stop,
};

/// The hardest level; the easiest is 1.
pub const MAX_PUZZLE_LEVEL: u8 = 5;
/// The table that making puzzles needs, in megabytes.
pub const MEMORY_MB: usize = 8;
/// The level of the daily puzzle.
pub const DAILY_LEVEL: u8 = 3;

/// A position in which the side to move has something to find.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle<G: Game> {
    /// The game up to the position.
    pub record: Record<G>,
    /// A right first move.
    pub solution: G::Move,
    /// What makes a move right.
    pub task: Task<G::Move>,
}

/// What makes a move of a puzzle right.
#[derive(Clone, Debug, PartialEq)]
pub enum Task<M> {
    /// Keeping the exact `score` against perfect defence, for so many `moves` or to the end.
    Keep {
        /// The score for the side to move.
        score: i32,
        /// The number of right moves that solve it.
        moves: usize,
    },
    /// Being one of these first moves.
    OneOf(Vec<M>),
}

/// What a move of a puzzle comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Judgement<M> {
    /// It is right. The `replies` follow, with any passes, and then the solver is to move again.
    Right {
        /// The defence.
        replies: Vec<M>,
        /// Whether the puzzle is solved.
        is_solved: bool,
    },
    /// It is wrong.
    Wrong {
        /// The exact score that it leaves the solver, where the task has one.
        score: Option<i32>,
    },
}

impl<G: Trainable> Puzzle<G> {
    /// The problem of finding a best move in the last position of `record`. There is none if the game is
    /// over, or if `stop` comes before the position is solved.
    pub fn best_move_of(
        record: Record<G>,
        oracle: &mut dyn Oracle<G>,
        stop: &Stop,
    ) -> Option<Self> {
        let (solution, score) = oracle.best(record.position(), stop)?;
        Some(Self {
            record,
            solution,
            task: Task::Keep { score, moves: 1 },
        })
    }

    /// Judges the solver's legal move `mv` in `position`, after `made` right ones. Nothing if stopped.
    pub fn judge(
        &self,
        position: &G,
        mv: G::Move,
        made: usize,
        oracle: &mut dyn Oracle<G>,
        stop: &Stop,
    ) -> Option<Judgement<G::Move>> {
        let solved = Judgement::Right {
            replies: Vec::new(),
            is_solved: true,
        };
        let (best, moves) = match &self.task {
            Task::OneOf(right) if right.contains(&mv) => return Some(solved),
            Task::OneOf(_) => return Some(Judgement::Wrong { score: None }),
            &Task::Keep { score, moves } => (score, moves),
        };
        let (solver, mut position) = (position.to_move(), position.after(mv));
        let score = -oracle.score(&position, stop)?;
        if !G::is_as_good(score, best) {
            return Some(Judgement::Wrong { score: Some(score) });
        }
        if made + 1 >= moves {
            return Some(solved);
        }
        let mut replies = Vec::new();
        while position.outcome().is_none() {
            let reply = match position.forced_pass() {
                Some(pass) => pass,
                None if position.to_move() == solver => break,
                None => oracle.best(&position, stop)?.0,
            };
            position.play(reply);
            replies.push(reply);
        }
        Some(Judgement::Right {
            replies,
            is_solved: position.outcome().is_some(),
        })
    }
}

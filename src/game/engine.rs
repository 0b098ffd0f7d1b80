//! What a game's strongest search offers to players, hints and reviews.

use std::time::Duration;

use super::{Choice, Game, Player, Score};
use crate::{size::Size, stop::Stop};

/// The strongest level.
pub const MAX_LEVEL: u8 = 10;

/// When a search ends. With neither limit it goes on until it is exact or stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The most plies.
    pub depth: Option<u32>,
    /// The most wall time.
    pub time: Option<Duration>,
}

impl Limits {
    /// A limit on depth alone.
    pub const fn depth(plies: u32) -> Self {
        Self {
            depth: Some(plies),
            time: None,
        }
    }

    /// A limit on time alone.
    pub const fn millis(millis: u64) -> Self {
        Self {
            depth: None,
            time: Some(Duration::from_millis(millis)),
        }
    }
}

/// What a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// The most threads; at least 1.
    pub threads: usize,
    /// The most megabytes for tables.
    pub memory_mb: usize,
    /// Whether it may answer from an opening book.
    pub book: bool,
}

impl Resources {
    /// The default for `memory_mb`.
    pub const DEFAULT_MEMORY_MB: usize = 256;

    /// One thread, on which a search repeats itself, with so much memory and the books.
    pub const fn one_thread(memory_mb: usize) -> Self {
        Self {
            threads: 1,
            memory_mb,
            book: true,
        }
    }

    /// The share of each of so many searches that keep their tables but take turns at the cores.
    pub fn shared_by(self, searches: usize) -> Self {
        Self {
            memory_mb: (self.memory_mb / searches.max(1)).max(1),
            ..self
        }
    }
}

impl Default for Resources {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            threads,
            ..Self::one_thread(Self::DEFAULT_MEMORY_MB)
        }
    }
}

/// The worth of every legal move of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M> {
    /// Each legal move with its score for the mover, best first.
    pub scores: Vec<(M, Score)>,
    /// The plies searched.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The expected moves, beginning with the best; may be empty.
    pub line: Vec<M>,
}

impl<M: Copy + Eq> Analysis<M> {
    /// The best move and its score.
    pub fn best(&self) -> Option<(M, Score)> {
        self.scores.first().copied()
    }

    /// The best move, as a player's choice.
    pub fn choice(&self) -> Option<Choice<M>> {
        let (mv, score) = self.best()?;
        Some(Choice {
            mv,
            score: Some(score),
            nodes: self.nodes,
            depth: self.depth,
            line: self.line.clone(),
        })
    }

    /// The score of one move.
    pub fn score_of(&self, mv: M) -> Option<Score> {
        self.scores
            .iter()
            .find(|(scored, _)| *scored == mv)
            .map(|&(_, score)| score)
    }

    /// Whether every score is proved.
    pub fn is_exact(&self) -> bool {
        self.scores.iter().all(|(_, score)| score.is_exact())
    }
}

/// A game's strongest search, for positions of any size. It keeps what it learns between calls.
///
/// Both searches end within milliseconds of `stop`, with the best answer so far, and tell `report` of
/// each better answer on the way. Their scores are [`Score::Exact`] or [`Score::Estimate`].
pub trait Engine<G: Game>: Send {
    /// Finds the best move; nothing only if the game is over.
    fn search(
        &mut self,
        position: &G,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Choice<G::Move>),
    ) -> Option<Choice<G::Move>>;

    /// Scores every legal move: first roughly and at once, then better, and exactly when it can.
    fn analyse(
        &mut self,
        position: &G,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move>;
}

/// A board that the `perfect` player cannot solve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{size} is too large for exact play: {limit}; use engine:ms=1000 instead")]
pub struct TooLarge {
    /// The board.
    pub size: Size,
    /// What can be solved, as a clause.
    pub limit: &'static str,
}

/// A game with an engine. Making any of these is quick: tables are made at the first search.
pub trait HasEngine: Game {
    /// The strongest search.
    fn engine(resources: Resources) -> Box<dyn Engine<Self>>;

    /// The player of a level from 1 to [`MAX_LEVEL`].
    fn level(level: u8, seed: u64, resources: Resources) -> Box<dyn Player<Self>>;

    /// The player that never errs.
    fn perfect(size: Size, resources: Resources) -> Result<Box<dyn Player<Self>>, TooLarge>;
}

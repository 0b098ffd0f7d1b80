//! The exact solver, for every board with (rows + 1) × columns ≤ 128.

pub mod book;
mod bounds;
mod cache;
mod history;
mod horizon;
mod key;
mod layout;
mod moves;
mod parity;
mod policy;
mod position;
mod prover;
mod search;
mod shape;
mod table;
#[cfg(test)]
mod tests;
pub mod training;
mod wide;
mod word;

use book::{Book, Entry};
pub use bounds::Bounds;
use position::Position;
use prover::{Prover, Question};
use shape::Shape;
use training::samples::Cut;

use crate::{
    connect4::Connect4,
    game::{Game, Resources, TooLarge},
    search::Budget,
    size::Size,
};

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The exact score.
    Score,
    /// Only who wins: a weak solution.
    Sign,
}

impl Goal {
    /// The score or its sign, if `bounds` tell it.
    pub fn answer(self, bounds: Bounds) -> Option<i32> {
        match self {
            Goal::Score => bounds.exact(),
            Goal::Sign => Some(bounds.lower.signum()).filter(|&sign| sign == bounds.upper.signum()),
        }
    }
}

/// Why there is no solver.
#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    /// The board does not fit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The system refused the table.
    #[error("there is no room for a table of {0} MB; ask for less with --memory")]
    Memory(usize),
}

/// Refuses a board that is too large to solve.
pub fn check_size(size: Size) -> Result<(), TooLarge> {
    shape_of(size).map(drop)
}

fn shape_of(size: Size) -> Result<Shape<u128>, TooLarge> {
    let limit = "(rows + 1) x columns must be at most 128";
    Shape::new(size.rows, size.cols).ok_or(TooLarge { size, limit })
}

/// Solves positions of one size, and remembers what it learns.
pub struct Solver {
    shape: Shape<u128>,
    prover: Box<dyn Prover>,
    threads: usize,
    /// The opening book, which is read on 6x7 only.
    pub book: Book,
    /// Where hard results are collected for a new book, if anywhere.
    pub findings: Option<Vec<Entry>>,
    /// Whether a network orders the moves. It is turned off only to measure what it saves.
    uses_policy: bool,
    /// Where positions are collected to train the move order on, if anywhere.
    cuts: Option<Vec<Cut>>,
    /// The positions visited since the table was last empty.
    pub nodes: u64,
}

impl Solver {
    /// A solver with an empty table, and the built-in book if `resources` allow it.
    pub fn new(size: Size, resources: Resources) -> Result<Self, SolverError> {
        let shape = shape_of(size)?;
        let prover = prover::for_shape(&shape, resources.memory_mb.saturating_mul(1_000_000));
        Ok(Self {
            shape,
            prover: prover.map_err(|_| SolverError::Memory(resources.memory_mb))?,
            threads: resources.threads,
            book: if resources.book {
                Book::built_in()
            } else {
                Book::default()
            },
            findings: None,
            uses_policy: true,
            cuts: None,
            nodes: 0,
        })
    }

    /// The size of board that it solves.
    pub fn size(&self) -> Size {
        Size::new(self.shape.rows as usize, self.shape.cols as usize)
    }

    /// Empties the table.
    pub fn forget(&mut self) {
        self.prover.forget();
        self.nodes = 0;
    }

    /// What the rules and the book say of `game`, without search.
    pub fn known(&self, game: &Connect4) -> Bounds {
        let bounds = Bounds::at_sight(game);
        if self.is_standard() && bounds.exact().is_none() {
            return bounds.meet(self.book.get(&Position::of(&self.shape, game).cast()));
        }
        bounds
    }

    /// Searches until `goal` is reached or `budget` is spent, and returns what is then known.
    /// Many times a second, `report` is told the bounds and the nodes of this search so far.
    pub fn solve(
        &mut self,
        game: &Connect4,
        goal: Goal,
        budget: Budget,
        report: &mut dyn FnMut(Bounds, u64),
    ) -> Bounds {
        let position = Position::of(&self.shape, game);
        self.narrow(&position, self.known(game), goal, budget, report)
    }

    /// A lower bound on the score that reaches `target` or an upper bound below it; `None` if `budget`
    /// is spent first. `game` must not be exact [`Bounds::at_sight`].
    pub fn prove(&mut self, game: &Connect4, target: i32, budget: Budget) -> Option<i32> {
        self.prove_position(
            &Position::of(&self.shape, game),
            target,
            budget,
            &mut |_| {},
        )
    }

    /// The columns that do not lose at once, the likeliest to be best first.
    pub fn promising_moves(&self, game: &Connect4) -> Vec<usize> {
        self.order(&Position::of(&self.shape, game), 1)
    }

    /// The `near` to give [`Bounds::next_target`] on this board. It is larger on 6x7, whose own
    /// move order keeps a search for any win, however slow, from wandering.
    pub fn near_draw(&self) -> i32 {
        if self.is_standard() { 9 } else { 4 }
    }

    fn is_standard(&self) -> bool {
        self.size() == Connect4::DEFAULT_SIZE
    }

    fn order(&self, position: &Position, target: i32) -> Vec<usize> {
        self.prover.order(position, target)
    }

    fn narrow(
        &mut self,
        position: &Position,
        mut bounds: Bounds,
        goal: Goal,
        budget: Budget,
        report: &mut dyn FnMut(Bounds, u64),
    ) -> Bounds {
        let first_node = self.nodes;
        while goal.answer(bounds).is_none() {
            let (target, spent) = (
                bounds.next_target(self.near_draw()),
                self.nodes - first_node,
            );
            let left = budget.with_nodes(budget.nodes().saturating_sub(spent));
            let report = &mut |nodes| report(bounds, spent + nodes);
            match self.prove_position(position, target, left, report) {
                Some(value) => bounds = bounds.after(value, target),
                None => break,
            }
        }
        bounds
    }

    fn prove_position(
        &mut self,
        position: &Position,
        target: i32,
        budget: Budget,
        report: &mut dyn FnMut(u64),
    ) -> Option<i32> {
        let answer = self.prover.prove(Question {
            position,
            target,
            budget,
            threads: self.threads,
            book: &self.book,
            uses_policy: self.uses_policy,
            wants_cuts: self.cuts.is_some(),
            report,
        });
        self.nodes += answer.nodes;
        if let Some(findings) = &mut self.findings {
            findings.extend(answer.findings);
        }
        if let Some(cuts) = &mut self.cuts {
            cuts.extend(answer.cuts);
        }
        answer.value
    }
}

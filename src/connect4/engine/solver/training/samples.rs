//! Examples for the policy: positions from the solver's searches, with what each move costs there.

use super::super::{
    Bounds, Goal, Solver, SolverError, position::Position, shape::Shape, word::Word,
};
use crate::{game::Resources, search::Budget, seed::SeededRng, size::Size};

/// The nodes for each of the two searches of a random position.
const SEARCH_NODES: u64 = 60_000;
/// No move is measured beyond this many nodes.
const MOST_NODES: u64 = 30_000;

/// Added to each cost, so that tiny proofs count as alike.
pub const COST_FLOOR: f32 = 4.0;

/// A position in which a search found a move that reaches its target.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The position.
    pub position: Position,
    /// The score that was asked about.
    pub target: i32,
    /// The nodes that it took.
    pub nodes: u64,
}

/// The chance that a cut of so many `nodes` becomes a sample. Large proofs are rare and matter
/// more, but are dear to measure.
pub fn chance(nodes: f32) -> f32 {
    (nodes / 500_000.0).powf(0.4)
}

impl Cut {
    fn chance(&self) -> f32 {
        chance(self.nodes as f32 + COST_FLOOR)
    }
}

/// How the search of one move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The move reaches the target.
    Proved,
    /// The move falls short.
    Refuted,
    /// It was given up, as far dearer than another move.
    Abandoned,
}

/// The search of one move, with an empty table.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The move's column.
    pub col: u8,
    /// How it ended.
    pub verdict: Verdict,
    /// The nodes that it took.
    pub nodes: u32,
}

/// A position that reaches a target.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The board's size.
    pub size: Size,
    /// The position.
    pub position: Position,
    /// A score that its side to move can reach.
    pub target: i32,
    /// The chance with which it was chosen. That is higher where the order did badly.
    pub chance: f32,
    /// One for each safe move.
    pub trials: Vec<Trial>,
}

impl Sample {
    /// Its board.
    pub(super) fn shape(&self) -> Shape<u128> {
        Shape::new(self.size.rows, self.size.cols).expect("it was searched")
    }

    /// Its mirror image.
    pub(super) fn mirrored(&self) -> Self {
        let (shape, mut sample) = (self.shape(), self.clone());
        let Position { mine, theirs, .. } = self.position;
        sample.position = Position::new(&shape, shape.mirror(mine), shape.mirror(theirs));
        for trial in &mut sample.trials {
            trial.col = shape.cols as u8 - 1 - trial.col;
        }
        sample
    }
}

/// Searches a random position, and measures the moves of some positions that the search met.
pub fn gather(size: Size, mut rng: SeededRng) -> Result<Vec<Sample>, SolverError> {
    let solver = |memory_mb| {
        let resources = Resources {
            book: false,
            ..Resources::one_thread(memory_mb)
        };
        Solver::new(size, resources)
    };
    let mut cuts = explore(solver(16)?, &mut rng);
    cuts.retain(|cut| rng.fraction() < cut.chance().into());
    // Small tables are quickly emptied.
    let mut solver = solver(2)?;
    let samples = cuts.into_iter().filter_map(|cut| measure(&mut solver, cut));
    Ok(samples.collect())
}

/// Starts to solve a random position. If that takes long, it also starts on one of the questions
/// that would come later, so that the deep searches of hard positions are met too.
fn explore(mut solver: Solver, rng: &mut SeededRng) -> Vec<Cut> {
    let (shape, size) = (solver.shape, solver.size());
    let mut position = Position::new(&shape, 0, 0);
    for _ in 0..4 + rng.below(size.cells() / 3 + 1) {
        // Two dice favour the centre, as players do.
        let col = if rng.below(3) == 0 {
            rng.below(size.cols.div_ceil(2)) + rng.below(size.cols / 2 + 1)
        } else {
            rng.below(size.cols)
        };
        let cell = position.safe_moves(&shape) & shape.column(col as u32);
        if cell.any() && position.empties > 1 {
            position = position.play(&shape, cell);
        }
    }
    let known = Bounds {
        lower: -position.win_at(2),
        upper: position.win_at(3),
    };
    let budget = Budget::UNLIMITED.with_nodes(SEARCH_NODES);
    solver.cuts = Some(Vec::new());
    let Bounds { lower, upper } =
        solver.narrow(&position, known, Goal::Score, budget, &mut |_, _| {});
    if lower < upper {
        let target = upper - rng.below((upper - lower) as usize) as i32;
        solver.prove_position(&position, target, budget, &mut |_| {});
    }
    solver.cuts.unwrap_or_default()
}

/// Searches each move of `cut`; `None` if none is proved in time.
fn measure(solver: &mut Solver, cut: Cut) -> Option<Sample> {
    let (position, target, shape) = (cut.position, cut.target, solver.shape);
    let mut limit = (30 * cut.nodes + 500).min(MOST_NODES);
    let mut trials = Vec::new();
    for col in solver.order(&position, target) {
        let cell = position.safe_moves(&shape) & shape.column(col as u32);
        let (child, budget) = (
            position.play(&shape, cell),
            Budget::UNLIMITED.with_nodes(limit),
        );
        solver.forget();
        let verdict = match solver.prove_position(&child, 1 - target, budget, &mut |_| {}) {
            Some(value) if -value >= target => Verdict::Proved,
            Some(_) => Verdict::Refuted,
            None => Verdict::Abandoned,
        };
        if verdict == Verdict::Proved {
            limit = limit.min(2 * solver.nodes + 100);
        }
        trials.push(Trial {
            col: col as u8,
            verdict,
            nodes: solver.nodes as u32,
        });
    }
    let is_proved = trials.iter().any(|trial| trial.verdict == Verdict::Proved);
    is_proved.then(|| Sample {
        size: solver.size(),
        position,
        target,
        chance: cut.chance(),
        trials,
    })
}

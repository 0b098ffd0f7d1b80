//! Examples for the policy: positions from proofs, with what the proof costs after each move.

use super::super::{
    Bounds, Goal, Solver, SolverError,
    position::Position,
    shape::{STANDARD, Shape},
    word::Word,
};
use crate::{
    connect4::Connect4,
    game::{Game, Resources},
    search::Budget,
    seed::SeededRng,
};

/// A random position that takes more nodes than this to solve is passed over.
const MOST_NODES: u64 = 400_000;
/// The policy is not asked with fewer plies left than this.
const FEWEST_PLIES: i32 = 9;

/// A position that reaches a target.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The position.
    pub position: Position<u64>,
    /// A score that its side to move can reach.
    pub target: i32,
    /// For each column, the nodes that prove it with an empty table; 0 if the move falls short, or
    /// costs more than twice the cheapest.
    pub costs: [u32; 7],
}

/// Makes the samples of one random position.
pub struct Sampler {
    solver: Solver,
    rng: SeededRng,
    shape: Shape<u128>,
    samples: Vec<Sample>,
}

impl Sampler {
    /// A sampler whose position and paths `rng` chooses.
    pub fn new(rng: SeededRng) -> Result<Self, SolverError> {
        let solver = Solver::new(
            Connect4::DEFAULT_SIZE,
            Resources {
                threads: 1,
                memory_mb: 32,
            },
        )?
        .without_book();
        Ok(Self {
            solver,
            rng,
            shape: STANDARD.cast(),
            samples: Vec::new(),
        })
    }

    /// Solves the position, and takes samples from random paths through both sides' proofs.
    pub fn run(mut self) -> Vec<Sample> {
        let mut position = Position::new(&self.shape, 0, 0);
        for _ in 0..6 + self.rng.below(14) {
            // Two dice favour the centre, as players do.
            let col = if self.rng.below(3) == 0 {
                self.rng.below(4) + self.rng.below(4)
            } else {
                self.rng.below(7)
            };
            let cell = position.safe_moves(&self.shape) & self.shape.column(col as u32);
            if cell.any() {
                position = position.play(&self.shape, cell);
            }
        }
        let known = Bounds {
            lower: -position.win_at(2),
            upper: position.win_at(3),
        };
        let budget = Budget::UNLIMITED.with_nodes(MOST_NODES);
        let bounds = self
            .solver
            .narrow(&position, known, Goal::Score, budget, &mut |_, _| {});
        if let Some(score) = bounds.exact() {
            self.visit(&position, score);
            self.visit_replies(&position, -score, 2);
        }
        self.samples
    }

    /// Measures the moves of a position that reaches `target`, and goes on down the cheapest.
    fn visit(&mut self, position: &Position, target: i32) {
        let safe = position.safe_moves(&self.shape);
        if position.plies_to_decide(target) < FEWEST_PLIES {
            return;
        }
        if !safe.several() {
            return self.visit_replies(&position.play(&self.shape, safe), target, 2);
        }
        let mut costs = [0; 7];
        let mut cheapest = (MOST_NODES, None);
        for col in self.solver.order(position, target) {
            let child = position.play(&self.shape, safe & self.shape.column(col as u32));
            self.solver.forget();
            let budget = Budget::UNLIMITED.with_nodes(2 * cheapest.0 + 30);
            let value = self
                .solver
                .prove_position(&child, 1 - target, budget, &mut |_| {});
            if value.is_some_and(|value| -value >= target) {
                costs[col] = self.solver.nodes as u32;
                if self.solver.nodes < cheapest.0 {
                    cheapest = (self.solver.nodes, Some(child));
                }
            }
        }
        if let (nodes @ 2.., Some(child)) = cheapest {
            self.samples.push(Sample {
                position: position.cast(),
                target,
                costs,
            });
            self.visit_replies(&child, target, if nodes > 1000 { 3 } else { 2 });
        }
    }

    /// Visits up to `count` random replies to the move that led to `position`.
    fn visit_replies(&mut self, position: &Position, target: i32, count: usize) {
        let safe = position.safe_moves(&self.shape);
        let mut cells: Vec<_> = (0..7)
            .map(|col| safe & self.shape.column(col))
            .filter(|cell| cell.any())
            .collect();
        self.rng.shuffle(&mut cells);
        for &cell in cells.iter().take(count) {
            self.visit(&position.play(&self.shape, cell), target);
        }
    }
}

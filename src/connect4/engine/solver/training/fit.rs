//! Fits the policy's weights to samples, by stochastic gradient descent.

use super::super::{
    key::Reduced,
    policy::{self, HEADER, MOVE_ROWS, ROWS, SCALE, WIDTH},
    position::Position,
    shape::STANDARD,
};
use super::samples::Sample;
use crate::seed::SeededRng;

/// The size of the first steps; it falls to zero by the last.
const RATE: f32 = 0.02;
/// Added to each cost, so that tiny proofs count as alike.
const COST_FLOOR: f32 = 3.0;
/// What a failed move is taken to cost, in doublings of the cheapest proof.
const FAILURE_REGRET: f32 = 2.0;

type Row = [f32; WIDTH];

/// One move of a sample, on its way through the network.
struct Move {
    rows: [u32; MOVE_ROWS],
    hidden: Row,
    /// The output, and later the chance that it gives the move.
    chance: f32,
    /// How many doublings dearer its proof is than the cheapest.
    regret: f32,
    /// The chance that it should have, before scaling.
    merit: f32,
}

/// The policy in floating point.
pub struct Network {
    weights: Vec<Row>,
    position_rows: Vec<usize>,
    moves: Vec<Move>,
}

impl Network {
    /// Trains a new network, showing it each sample `passes` times on average.
    pub fn fit(samples: &[Sample], passes: usize, rng: &mut SeededRng) -> Self {
        let mut random_row = |size: f32| -> Row {
            std::array::from_fn(|_| size * (2.0 * rng.fraction() as f32 - 1.0))
        };
        // All cells begin with one output row, so that what is learnt of one serves the others.
        let output = random_row(0.3);
        let weights = (0..ROWS).map(|row| {
            if policy::OUTPUT_ROWS.contains(&row) {
                output
            } else {
                random_row(0.05)
            }
        });
        let mut network = Self {
            weights: weights.collect(),
            position_rows: Vec::new(),
            moves: Vec::new(),
        };
        let steps = samples.len() * passes;
        for step in 0..steps {
            let sample = samples[rng.below(samples.len())];
            let cheapest = network.forward(&if rng.below(2) == 0 {
                sample
            } else {
                mirrored(sample)
            });
            let importance = (cheapest.log2() / 6.0).min(2.0);
            network.backward(RATE * importance * (1.0 - step as f32 / steps as f32));
        }
        network
    }

    /// On average, how many doublings dearer its first choice is than the best.
    pub fn regret(&mut self, samples: &[Sample]) -> f64 {
        let regrets = samples.iter().map(|sample| {
            self.forward(sample);
            let first = self
                .moves
                .iter()
                .max_by(|a, b| a.chance.total_cmp(&b.chance));
            first.map_or(0.0, |first| f64::from(first.regret))
        });
        regrets.sum::<f64>() / samples.len().max(1) as f64
    }

    /// The file that the solver reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self
            .weights
            .as_flattened()
            .iter()
            .map(|weight| (weight * SCALE).round() as i16);
        HEADER
            .iter()
            .copied()
            .chain(weights.flat_map(i16::to_le_bytes))
            .collect()
    }

    /// Works out each move's chance, and returns the cost of the cheapest proof.
    fn forward(
        &mut self,
        &Sample {
            position,
            target,
            costs,
        }: &Sample,
    ) -> f32 {
        self.position_rows.clear();
        policy::position_rows(
            &position,
            &Reduced::of(&STANDARD, &position),
            target,
            |row| self.position_rows.push(row),
        );
        let mut shared = [0.0; WIDTH];
        self.position_rows
            .iter()
            .for_each(|&row| add(&mut shared, &self.weights[row], 1.0));
        let cheapest = costs
            .into_iter()
            .filter(|&cost| cost > 0)
            .min()
            .unwrap_or(0) as f32
            + COST_FLOOR;
        self.moves.clear();
        for (col, cost) in (0..).zip(costs) {
            let cell = position.safe_moves(&STANDARD) & STANDARD.column(col);
            if cell == 0 {
                continue;
            }
            let rows = policy::move_rows(&position, cell, &position.play(&STANDARD, cell));
            let mut hidden = shared;
            rows.iter()
                .for_each(|&row| add(&mut hidden, &self.weights[row as usize], 1.0));
            let hidden = hidden.map(|unit| unit.max(0.0));
            let output = hidden
                .iter()
                .zip(&self.weights[policy::output_row(rows[0])])
                .map(|(a, b)| a * b)
                .sum();
            let ratio = if cost == 0 {
                f32::INFINITY
            } else {
                (cost as f32 + COST_FLOOR) / cheapest
            };
            self.moves.push(Move {
                rows,
                hidden,
                chance: output,
                regret: ratio.log2().min(FAILURE_REGRET),
                merit: ratio.powi(-3),
            });
        }
        let highest = self
            .moves
            .iter()
            .map(|mv| mv.chance)
            .fold(f32::MIN, f32::max);
        self.moves
            .iter_mut()
            .for_each(|mv| mv.chance = (mv.chance - highest).exp());
        let total: f32 = self.moves.iter().map(|mv| mv.chance).sum();
        self.moves.iter_mut().for_each(|mv| mv.chance /= total);
        cheapest
    }

    /// Steps against the expected regret, with some cross-entropy to keep every move in play.
    fn backward(&mut self, rate: f32) {
        let merits: f32 = self.moves.iter().map(|mv| mv.merit).sum();
        let expected: f32 = self.moves.iter().map(|mv| mv.chance * mv.regret).sum();
        let mut shared_step = [0.0; WIDTH];
        for mv in &self.moves {
            let push = rate
                * (0.3 * (mv.merit / merits - mv.chance)
                    + 1.5 * mv.chance * (expected - mv.regret));
            let output = &mut self.weights[policy::output_row(mv.rows[0])];
            let step: Row = std::array::from_fn(|unit| {
                if mv.hidden[unit] > 0.0 {
                    output[unit]
                } else {
                    0.0
                }
            });
            add(output, &mv.hidden, 0.3 * push);
            add(&mut shared_step, &step, push);
            mv.rows
                .iter()
                .for_each(|&row| add(&mut self.weights[row as usize], &step, push));
        }
        self.position_rows
            .iter()
            .for_each(|&row| add(&mut self.weights[row], &shared_step, 1.0));
    }
}

fn add(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut()
        .zip(row)
        .for_each(|(sum, weight)| *sum += factor * weight);
}

fn mirrored(mut sample: Sample) -> Sample {
    sample.position = Position::new(
        &STANDARD,
        STANDARD.mirror(sample.position.mine),
        STANDARD.mirror(sample.position.theirs),
    );
    sample.costs.reverse();
    sample
}

//! Fits the policy's weights to samples, by stochastic gradient descent.

use std::array::from_fn;

use super::super::{
    policy::{Facts, Format, SCALE, WIDTH},
    shape::MAX_COLS,
};
use super::samples::{COST_FLOOR, Sample, Verdict, chance};
use crate::{
    search::cpu::{AnyCpu, Cpu},
    seed::SeededRng,
};

/// The size of the first steps; it falls to zero by the last.
const RATE: f32 = 0.008;
/// An abandoned move is taken to cost this many times the nodes that it was given.
const ABANDONED_FACTOR: f32 = 1.7;
/// No move is taken to cost more doublings than this.
const MOST_REGRET: f32 = 4.0;
/// A lesson counts by this power of its cheapest proof, on top of its better chance to be chosen.
const SIZE_BIAS: f32 = 0.3;

type Row = [f32; WIDTH];

/// One move of a [`Lesson`].
struct Choice<const N: usize> {
    rows: [u16; N],
    output: u16,
    /// Whether it falls short, so that another move must be searched after it.
    is_refuted: bool,
    /// By how many doublings trying it first makes the search dearer than it need be.
    regret: f32,
    /// The chance that it should have.
    merit: f32,
}

/// A sample as the network sees it.
pub struct Lesson<const N: usize> {
    rows: Vec<u16>,
    choices: Vec<Choice<N>>,
    /// How much it counts. This goes by its cheapest proof, whatever led to its being chosen.
    importance: f32,
}

impl<const N: usize> Lesson<N> {
    /// The lesson in `sample`, which has these `facts`.
    pub fn of(sample: &Sample, facts: &impl Facts<u128, N>) -> Self {
        let (position, shape) = (&sample.position, &sample.shape());
        let mut rows = Vec::new();
        facts.position_rows(|row| rows.push(row as u16));
        let proofs = (sample.trials.iter()).filter(|trial| trial.verdict == Verdict::Proved);
        let cheapest = proofs.map(|trial| trial.nodes).min().unwrap_or(0) as f32 + COST_FLOOR;
        let choices = sample.trials.iter().map(|trial| {
            let cell = position.safe_moves(shape) & shape.column(trial.col.into());
            let rows = facts.move_rows(cell, &position.play(shape, cell));
            let nodes = trial.nodes as f32;
            let cost = match trial.verdict {
                Verdict::Proved => nodes + COST_FLOOR,
                Verdict::Refuted => nodes + 1.0 + cheapest,
                Verdict::Abandoned => nodes * ABANDONED_FACTOR,
            };
            let (is_refuted, ratio) = (trial.verdict == Verdict::Refuted, cost / cheapest);
            Choice {
                rows: rows.map(|row| row as u16),
                output: facts.output_row(rows[0] as usize) as u16,
                is_refuted,
                regret: ratio.log2().min(MOST_REGRET),
                merit: if is_refuted { 0.0 } else { ratio.powi(-3) },
            }
        });
        let mut choices: Vec<_> = choices.collect();
        let merits: f32 = choices.iter().map(|choice| choice.merit).sum();
        choices.iter_mut().for_each(|choice| choice.merit /= merits);
        Self {
            rows,
            choices,
            importance: (chance(cheapest) / sample.chance * (cheapest / 30.0).powf(SIZE_BIAS))
                .min(5.0),
        }
    }
}

/// The policy in floating point.
pub struct Network {
    format: Format,
    weights: Vec<Row>,
    /// For each choice of the last lesson, its hidden units and its output.
    hidden: [Row; MAX_COLS],
    outputs: [f32; MAX_COLS],
}

impl Network {
    /// Trains a new network, showing it each lesson `passes` times on average.
    pub fn fit<const N: usize>(
        format: Format,
        lessons: &[Lesson<N>],
        passes: usize,
        rng: &mut SeededRng,
    ) -> Self {
        let mut random_row =
            |size: f32| -> Row { from_fn(|_| size * (2.0 * rng.fraction() as f32 - 1.0)) };
        // All output rows begin alike, so that what is learnt with one serves the others.
        let output = random_row(0.3);
        let mut weights: Vec<_> = (0..format.rows).map(|_| random_row(0.03)).collect();
        weights[format.outputs.clone()].fill(output);
        let mut network = Self {
            format,
            weights,
            hidden: [[0.0; WIDTH]; MAX_COLS],
            outputs: [0.0; MAX_COLS],
        };
        let steps = lessons.len() * passes;
        AnyCpu::best().vectorize(
            #[inline(always)]
            || {
                for step in 0..steps {
                    let lesson = &lessons[rng.below(lessons.len())];
                    network.forward(lesson);
                    network.backward(lesson, RATE * (1.0 - step as f32 / steps as f32));
                }
            },
        );
        network
    }

    /// On average, how many doublings dearer a search is in its order than with the best move.
    pub fn regret<const N: usize>(&mut self, lessons: &[Lesson<N>]) -> f64 {
        let (mut total, mut weight) = (0.0, f64::MIN_POSITIVE);
        for lesson in lessons {
            self.forward(lesson);
            let mut ranked: Vec<_> = self.outputs.iter().zip(&lesson.choices).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(a.0));
            let mut ratio = 1.0;
            for (_, choice) in ranked {
                ratio += choice.regret.exp2() - 1.0;
                if !choice.is_refuted {
                    break;
                }
            }
            total += f64::from(lesson.importance * ratio.log2());
            weight += f64::from(lesson.importance);
        }
        total / weight
    }

    /// The file that the solver reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self
            .weights
            .as_flattened()
            .iter()
            .map(|weight| (weight * SCALE).round() as i16);
        self.format
            .header
            .iter()
            .copied()
            .chain(weights.flat_map(i16::to_le_bytes))
            .collect()
    }

    /// Works out each choice's output.
    #[inline(always)]
    fn forward<const N: usize>(&mut self, lesson: &Lesson<N>) {
        let mut shared = [0.0; WIDTH];
        for &row in &lesson.rows {
            add(&mut shared, &self.weights[usize::from(row)], 1.0);
        }
        for (index, choice) in lesson.choices.iter().enumerate() {
            let mut hidden = shared;
            for &row in &choice.rows {
                add(&mut hidden, &self.weights[usize::from(row)], 1.0);
            }
            // Eight sums side by side fill a vector.
            let mut sums = [0.0; 8];
            for (unit, weight) in self.weights[usize::from(choice.output)].iter().enumerate() {
                hidden[unit] = hidden[unit].max(0.0);
                sums[unit % 8] += hidden[unit] * weight;
            }
            (self.hidden[index], self.outputs[index]) = (hidden, sums.iter().sum());
        }
    }

    /// Steps against the expected regret, with some cross-entropy to keep every move in play.
    ///
    /// The outputs are read as odds. A refuted move is paid for if it comes before all the others,
    /// and of those others only the first is paid for.
    #[inline(always)]
    fn backward<const N: usize>(&mut self, lesson: &Lesson<N>, rate: f32) {
        let odds = &mut self.outputs[..lesson.choices.len()];
        let highest = odds.iter().copied().fold(f32::MIN, f32::max);
        for odds in odds.iter_mut() {
            *odds = (*odds - highest).max(-20.0).exp();
        }
        let all = || odds.iter().copied().zip(&lesson.choices);
        let sound = || all().filter(|(_, choice)| !choice.is_refuted);
        let total: f32 = odds.iter().sum();
        let sound_total: f32 = sound().map(|(odds, _)| odds).sum();
        let expected: f32 = sound().map(|(odds, choice)| odds * choice.regret).sum();
        let waste = |odds: f32, choice: &Choice<N>| {
            let early = odds / (odds + sound_total);
            early * (1.0 - early) * choice.regret
        };
        let refuted = all().filter(|(_, choice)| choice.is_refuted);
        let wasted: f32 = refuted.map(|(odds, choice)| waste(odds, choice)).sum();

        let mut shared_step = [0.0; WIDTH];
        for ((odds, choice), hidden) in all().zip(&self.hidden) {
            let gain = if choice.is_refuted {
                -waste(odds, choice)
            } else {
                odds / sound_total * (expected / sound_total - choice.regret + wasted)
            };
            let push =
                rate * lesson.importance * (0.3 * (choice.merit - odds / total) + 1.5 * gain);
            let output = &mut self.weights[usize::from(choice.output)];
            let step: Row = from_fn(|unit| {
                if hidden[unit] > 0.0 {
                    push * output[unit]
                } else {
                    0.0
                }
            });
            add(output, hidden, 0.3 * push);
            add(&mut shared_step, &step, 1.0);
            for &row in &choice.rows {
                add(&mut self.weights[usize::from(row)], &step, 1.0);
            }
        }
        for &row in &lesson.rows {
            add(&mut self.weights[usize::from(row)], &shared_step, 1.0);
        }
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, factor: f32) {
    for unit in 0..WIDTH {
        sum[unit] += factor * row[unit];
    }
}

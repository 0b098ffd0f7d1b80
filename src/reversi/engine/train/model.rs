//! The network in floating point, fitted to samples by stochastic gradient descent.

use super::super::search::DISK;
use super::super::standard::kernel::Kernel;
use super::super::standard::network::{self, HEAD_LEN, OUTPUT_PER_DISK, PHASES, TAG, WIDTH};
use super::super::standard::patterns::{self, CORNER_VIEWS, FIRST_ROWS, LAYOUT, ROWS, VIEWS};
use super::selfplay::Sample;
use crate::search::memory::prefetch;
use crate::seed::SeededRng;

type Lanes = [f32; WIDTH];

/// The model's output for one disk is the inverse of this, which keeps its numbers near 1.
const DISKS_PER_UNIT: f32 = 16.0;

/// A stored row holds its weights times this, in a byte each.
const ROW_SCALE: f32 = 256.0;

/// What each part of a [`Head`] is multiplied by when it is stored.
const HEAD_SCALES: [f32; 6] = {
    let output = DISKS_PER_UNIT * OUTPUT_PER_DISK as f32 / ROW_SCALE;
    let offset = DISKS_PER_UNIT * DISK as f32;
    [ROW_SCALE, ROW_SCALE, output, output, output, offset]
};

/// A head is met far more often than a row, so its steps are smaller by this factor.
const HEAD_RATE: f32 = 0.15;

/// How strongly each step pulls a row towards zero.
const DECAY: f32 = 0.001;

/// Rows that one position selects: for each turn, its views and then its mobility.
type Selection = [[u32; VIEWS + 1]; 4];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Lanes);

/// The corner bias, the board bias, the three output weights, and the offset in a first lane.
type Head = [Lanes; 6];

/// The weights being trained.
pub struct Model {
    rows: Vec<Row>,
    heads: Vec<Head>,
    /// For each row, the one that stands for both it and its mirror image.
    twins: Vec<u32>,
}

#[inline(always)]
fn zip(a: Lanes, b: Lanes, f: impl Fn(f32, f32) -> f32) -> Lanes {
    let mut out = a;
    for lane in 0..WIDTH {
        out[lane] = f(a[lane], b[lane]);
    }
    out
}

#[inline(always)]
fn add(a: Lanes, b: Lanes) -> Lanes {
    zip(a, b, |a, b| a + b)
}

#[inline(always)]
fn rectified(a: Lanes) -> Lanes {
    zip(a, a, |a, _| if a > 0.0 { a } else { 0.0 })
}

/// `gradient` where `input` passed the rectifier.
#[inline(always)]
fn gated(gradient: Lanes, input: Lanes) -> Lanes {
    zip(
        gradient,
        input,
        |gradient, input| if input > 0.0 { gradient } else { 0.0 },
    )
}

/// Ties each row to its mirror image, so that the evaluation has the board's eight symmetries.
fn twins() -> Vec<u32> {
    let mut twins: Vec<u32> = (0..ROWS as u32).collect();
    for (view, (_, squares)) in LAYOUT.iter().enumerate() {
        let mirror = |square: usize| {
            if view < CORNER_VIEWS {
                square % 8 * 8 + square / 8
            } else {
                square ^ 7
            }
        };
        let places = squares
            .iter()
            .map(|&square| squares.iter().position(|&other| other == mirror(square)));
        // The two 2×5 views are each other's mirror image, and share a table instead.
        let Some(places) = places.collect::<Option<Vec<_>>>() else {
            continue;
        };
        for index in 0..patterns::rows_of(view) {
            let digits = places.iter().enumerate();
            let image: usize = digits
                .map(|(digit, &place)| {
                    index / 3usize.pow(digit as u32) % 3 * 3usize.pow(place as u32)
                })
                .sum();
            twins[FIRST_ROWS[view] + index] = (FIRST_ROWS[view] + index.min(image)) as u32;
        }
    }
    twins
}

impl Model {
    /// A model that knows nothing. Its lanes start out different, or they would all learn the same.
    pub fn untrained(rng: &mut SeededRng) -> Self {
        let mut lanes = |size: f32| -> Lanes {
            std::array::from_fn(|_| size * (2.0 * rng.fraction() as f32 - 1.0))
        };
        let signs: Lanes = std::array::from_fn(|lane| if lane % 2 == 0 { 0.3 } else { -0.3 });
        let head = [
            lanes(0.1),
            lanes(0.1),
            signs,
            lanes(0.1),
            lanes(0.1),
            [0.0; WIDTH],
        ];
        let rows = (0..ROWS).map(|_| Row(lanes(0.01))).collect();
        Self {
            rows,
            heads: vec![head; PHASES],
            twins: twins(),
        }
    }

    /// The model that the built-in weights were rounded from, as nearly as they tell.
    pub fn built_in() -> Self {
        let (rows, heads) = network::BUILT_IN[TAG.len()..].split_at(ROWS * WIDTH);
        let rows = rows.as_chunks::<WIDTH>().0.iter();
        let mut numbers = heads
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| i16::from_le_bytes(bytes));
        let mut heads = vec![[[0.0; WIDTH]; 6]; PHASES];
        for head in &mut heads {
            let weights = head
                .as_flattened_mut()
                .iter_mut()
                .take(HEAD_LEN)
                .enumerate();
            for ((index, weight), number) in weights.zip(&mut numbers) {
                *weight = f32::from(number) / HEAD_SCALES[index / WIDTH];
            }
        }
        Self {
            rows: rows
                .map(|row| Row(row.map(|byte| f32::from(byte as i8) / ROW_SCALE)))
                .collect(),
            heads,
            twins: twins(),
        }
    }

    /// Every weight, for a checkpoint.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.rows.iter_mut().flat_map(|row| &mut row.0);
        rows.chain(self.heads.as_flattened_mut().as_flattened_mut())
    }

    /// The weights file for this model.
    pub fn export(&self) -> Vec<u8> {
        let mut file = TAG.to_vec();
        for &twin in &self.twins {
            file.extend(
                self.rows[twin as usize]
                    .0
                    .map(|weight| (weight * ROW_SCALE).round() as i8 as u8),
            );
        }
        for head in &self.heads {
            for (index, weight) in head.as_flattened()[..HEAD_LEN].iter().enumerate() {
                let number = (weight * HEAD_SCALES[index / WIDTH]).round() as i16;
                file.extend(number.to_le_bytes());
            }
        }
        file
    }

    #[inline(always)]
    fn select<K: Kernel>(&self, kernel: K, sample: Sample) -> Selection {
        let board = sample.board;
        let indices = kernel.indices(board);
        let mobility =
            patterns::mobility_rows(board, kernel.moves(board), kernel.moves(board.passed()));
        let mut selection = [[0; VIEWS + 1]; 4];
        for (turn, rows) in selection.iter_mut().enumerate() {
            for view in 0..VIEWS {
                rows[view] =
                    self.twins[FIRST_ROWS[view] + usize::from(indices[turn * VIEWS + view])];
                prefetch(&self.rows[rows[view] as usize]);
            }
            rows[VIEWS] = mobility[turn] as u32;
        }
        selection
    }

    /// One step of size `rate` towards a sample. Returns the error before it, in disks.
    #[inline(always)]
    fn step(&mut self, selection: &Selection, sample: Sample, rate: f32) -> f32 {
        let head = &mut self.heads[network::phase(sample.board)];
        let on_edge = |view: usize| (CORNER_VIEWS..VIEWS).contains(&view);
        let (mut corners, mut edges) = ([head[0]; 4], [[0.0; WIDTH]; 4]);
        for turn in 0..4 {
            for (view, &row) in selection[turn].iter().enumerate() {
                let sum = if on_edge(view) {
                    &mut edges[turn]
                } else {
                    &mut corners[turn]
                };
                *sum = add(*sum, self.rows[row as usize].0);
            }
        }
        let (mut local, mut whole) = ([0.0; WIDTH], head[1]);
        for turn in 0..4 {
            corners[turn] = add(corners[turn], add(edges[turn], edges[(turn + 3) % 4]));
            local = add(local, rectified(corners[turn]));
            whole = add(whole, corners[turn]);
        }
        let inputs = [local, whole, rectified(whole)];
        let mut products = [0.0; WIDTH];
        for (input, weights) in inputs.iter().zip(&head[2..5]) {
            products = add(products, zip(*input, *weights, |a, b| a * b));
        }
        let error = f32::from(sample.score) / (DISK as f32 * DISKS_PER_UNIT)
            - products.iter().sum::<f32>()
            - head[5][0];

        // A rare wild label should not pull harder than one that is 12 disks out.
        let pull = rate * error.clamp(-0.75, 0.75);
        let to_whole = add(head[3], gated(head[4], whole));
        let mut to_corners = corners;
        for to_corner in &mut to_corners {
            *to_corner = add(to_whole, gated(head[2], *to_corner));
        }
        let (keep, most) = (1.0 - rate * DECAY, 127.0 / ROW_SCALE);
        for turn in 0..4 {
            let to_edge = add(to_corners[turn], to_corners[(turn + 1) % 4]);
            for (view, &row) in selection[turn].iter().enumerate() {
                let row = &mut self.rows[row as usize].0;
                let gradient = if on_edge(view) {
                    to_edge
                } else {
                    to_corners[turn]
                };
                *row = zip(*row, gradient, |weight, gradient| {
                    (keep * weight + pull * gradient).clamp(-most, most)
                });
            }
        }
        let pull = pull * HEAD_RATE;
        let to_bias = add(
            add(to_corners[0], to_corners[1]),
            add(to_corners[2], to_corners[3]),
        );
        for (weights, gradient) in head
            .iter_mut()
            .zip([to_bias, to_whole, inputs[0], inputs[1], inputs[2]])
        {
            *weights = zip(*weights, gradient, |weight, gradient| {
                weight + pull * gradient
            });
        }
        head[5][0] += pull;
        error * DISKS_PER_UNIT
    }

    /// Goes through `samples` once, in steps that shrink to nothing.
    /// Returns the root mean square error in disks.
    pub fn fit<K: Kernel>(&mut self, kernel: K, samples: &[Sample], first_rate: f32) -> f64 {
        const BATCH: usize = 8;
        let batches = samples.len().div_ceil(BATCH);
        let squares = kernel.vectorize(
            #[inline(always)]
            || {
                let mut squares = 0.0;
                for (number, batch) in samples.chunks(BATCH).enumerate() {
                    let rate = first_rate * (1.0 - number as f32 / batches as f32);
                    // Selecting a few samples ahead gives their rows time to arrive from memory.
                    let mut selections = [[[0; VIEWS + 1]; 4]; BATCH];
                    for (selection, &sample) in selections.iter_mut().zip(batch) {
                        *selection = self.select(kernel, sample);
                    }
                    for (selection, &sample) in selections.iter().zip(batch) {
                        squares += f64::from(self.step(selection, sample, rate)).powi(2);
                    }
                }
                squares
            },
        );
        (squares / samples.len().max(1) as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_weights_survive_a_round_trip() {
        assert!(Model::built_in().export() == network::BUILT_IN);
    }
}

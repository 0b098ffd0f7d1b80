//! The network in floating point, fitted to samples by stochastic gradient descent.

use super::super::search::DISK;
use super::super::standard::kernel::Kernel;
use super::super::standard::network::{self, HALF, OUTPUT_PER_DISK, PHASES, ROWS_A_CORNER, WIDTH};
use super::super::standard::patterns::{self, CORNER_VIEWS, FIRST_ROWS, ROWS, VIEWS};
use super::super::standard::weights::{self, HEAD_LEN, StoredRow};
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
const HEAD_RATE: f32 = 0.05;

/// How strongly each step pulls a row towards zero.
const DECAY: f32 = 0.0005;

/// The most used rows, which are stored whole. With this many the file is just under 5 MB.
const FINE_ROWS: usize = 64_000;

/// A fit counts the uses of rows in one batch out of this many.
const COUNTED_BATCH: usize = 8;

/// The rows that one position selects for each corner.
type Selection = [[u32; ROWS_A_CORNER]; 4];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Lanes);

/// The corner bias, the board bias, the three output weights, and the offset in a first lane.
type Head = [Lanes; 6];

/// The weights being trained.
pub struct Model {
    rows: Vec<Row>,
    heads: Vec<Head>,
    /// How often each row has been met in the batches that were counted.
    uses: Vec<f32>,
    /// Each row's mirror image. Ties between them give the evaluation the board's symmetries.
    images: Vec<u32>,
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

impl Model {
    /// A model that knows nothing. Its lanes start out different, or they would all learn the same.
    pub fn untrained(rng: &mut SeededRng) -> Self {
        let mut lanes = |size: f32| -> Lanes {
            std::array::from_fn(|_| size * (2.0 * rng.fraction() as f32 - 1.0))
        };
        let signs: Lanes = std::array::from_fn(|lane| if lane % 2 == 0 { 0.2 } else { -0.2 });
        let head = [
            lanes(0.1),
            lanes(0.1),
            signs,
            lanes(0.1),
            lanes(0.1),
            [0.0; WIDTH],
        ];
        Self {
            rows: (0..ROWS).map(|_| Row(lanes(0.01))).collect(),
            heads: vec![head; PHASES],
            uses: vec![0.0; ROWS],
            images: patterns::images(),
        }
    }

    /// The model that the built-in weights were rounded from, as nearly as they tell.
    pub fn built_in() -> Self {
        let (mut rows, mut uses) = (vec![Row([0.0; WIDTH]); ROWS], vec![0.0; ROWS]);
        let images = patterns::images();
        let heads = weights::read(weights::BUILT_IN, &images, |number, stored| {
            rows[number] = Row(stored.weights.map(|weight| f32::from(weight) / ROW_SCALE));
            uses[number] = stored.fine.into();
        });
        let unscaled = |head: network::Head| {
            let ([local, whole, rectified], mut offset) = (head.output, [0; WIDTH]);
            offset[0] = head.offset;
            let parts = [
                head.corner_bias,
                head.board_bias,
                local,
                whole,
                rectified,
                offset,
            ];
            std::array::from_fn(|part| parts[part].map(|n| f32::from(n) / HEAD_SCALES[part]))
        };
        let heads = heads.expect("the built-in weights are valid").into_iter();
        Self {
            rows,
            heads: heads.map(unscaled).collect(),
            uses,
            images,
        }
    }

    /// The model of a version 1 checkpoint, which had half the lanes and one row for both ends of
    /// an edge. The new lanes start untrained.
    pub fn widened(numbers: &[f32]) -> Option<Self> {
        let (narrow, []) = numbers.as_chunks::<HALF>() else {
            return None;
        };
        let (rows, heads) = narrow.split_at_checked(ROWS)?;
        let mut model = Self::untrained(&mut SeededRng::new(0));
        for (number, (row, &image)) in model.rows.iter_mut().zip(&model.images).enumerate() {
            row.0[..HALF].copy_from_slice(&rows[number.min(image as usize)]);
            // The rows that were met most have moved furthest from nothing.
            model.uses[number] = row.0.iter().map(|weight| weight.abs()).sum();
        }
        for head in &mut model.heads {
            head[..2].fill([0.0; WIDTH]);
        }
        let parts = model.heads.as_flattened_mut();
        for (part, narrow) in parts.iter_mut().zip(heads) {
            part[..HALF].copy_from_slice(narrow);
        }
        (parts.len() == heads.len()).then_some(model)
    }

    /// Every number, for a checkpoint.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.rows.iter_mut().flat_map(|row| &mut row.0);
        rows.chain(self.heads.as_flattened_mut().as_flattened_mut())
            .chain(&mut self.uses)
    }

    /// The weights file for this model.
    pub fn export(&self) -> Vec<u8> {
        let mut by_use: Vec<usize> = weights::stored_rows(&self.images).collect();
        by_use.sort_by(|&a, &b| self.uses[b].total_cmp(&self.uses[a]));
        let mut fine = vec![false; ROWS];
        for &number in &by_use[..FINE_ROWS] {
            fine[number] = true;
        }
        let heads = self.heads.iter().flat_map(|head| {
            let numbers = head.as_flattened()[..HEAD_LEN].iter().enumerate();
            numbers.map(|(index, weight)| (weight * HEAD_SCALES[index / WIDTH]).round() as i16)
        });
        let rows = weights::stored_rows(&self.images).map(|number| StoredRow {
            weights: (self.rows[number].0).map(|weight| (weight * ROW_SCALE).round() as i8),
            fine: fine[number],
        });
        weights::write(heads, rows)
    }

    #[inline(always)]
    fn select<K: Kernel>(&self, kernel: K, sample: Sample) -> Selection {
        let board = sample.board;
        let indices = kernel.indices(board);
        let mobility =
            patterns::mobility_rows(board, kernel.moves(board), kernel.moves(board.passed()));
        let mut selection = [[0; ROWS_A_CORNER]; 4];
        for turn in 0..4 {
            selection[turn][VIEWS] = mobility[turn] as u32;
            for view in 0..VIEWS {
                let row = FIRST_ROWS[view] + usize::from(indices[turn * VIEWS + view]);
                let image = self.images[row];
                if view < CORNER_VIEWS {
                    selection[turn][view] = image.min(row as u32);
                } else {
                    selection[turn][view] = row as u32;
                    selection[(turn + 1) % 4][VIEWS + 1 + view - CORNER_VIEWS] = image;
                }
            }
        }
        for &row in selection.as_flattened() {
            let Row(lanes) = &self.rows[row as usize];
            prefetch(&lanes[0]);
            prefetch(&lanes[HALF]);
        }
        selection
    }

    /// One step of size `rate` towards a sample. Returns the error before it, in disks.
    #[inline(always)]
    fn step(&mut self, selection: &Selection, sample: Sample, rate: f32) -> f32 {
        let head = &mut self.heads[network::phase(sample.board)];
        let (mut corners, mut local, mut whole) = ([head[0]; 4], [0.0; WIDTH], head[1]);
        for (corner, rows) in corners.iter_mut().zip(selection) {
            for &row in rows {
                *corner = add(*corner, self.rows[row as usize].0);
            }
            local = add(local, rectified(*corner));
            whole = add(whole, *corner);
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
        for (gradient, rows) in to_corners.into_iter().zip(selection) {
            for &row in rows {
                let row = &mut self.rows[row as usize].0;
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
                    let mut selections = [[[0; ROWS_A_CORNER]; 4]; BATCH];
                    for (selection, &sample) in selections.iter_mut().zip(batch) {
                        *selection = self.select(kernel, sample);
                    }
                    if number.is_multiple_of(COUNTED_BATCH) {
                        for &row in selections[..batch.len()].as_flattened().as_flattened() {
                            self.uses[row as usize] += 1.0;
                        }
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
        assert!(Model::built_in().export() == weights::BUILT_IN);
    }
}

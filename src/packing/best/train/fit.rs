//! Fits the network to samples by gradient descent, with Adam's step sizes.

use std::hint::black_box;

use crate::packing::evaluation::network::{
    Census, FEATURE_UNIT, FEATURES, HALF, HIDDEN, LEAK, Layers, Network, Offsets, ROWS, add_scaled,
    dot,
};
use crate::search::cpu::{AnyCpu, Cpu};
use crate::seed::SeededRng;

/// A greater error than this pulls no harder. Bad spaces need not be known well.
const MAX_ERROR: f32 = 0.1;

/// The rows move this much as fast as the layers, because each sum has many of them.
const ROW_RATE: f32 = 0.15;

/// How fast every number shrinks, so that those of rare patterns do not wander.
const DECAY: f32 = 0.006;

/// The file has no room for a greater number in the layers.
const MAX_NUMBER: f32 = 7.9;

/// The steps over which the rate rises from nothing, while the mean squares are still unknown.
const WARM_UP: f32 = 500.0;

/// A space and what the network should say of it.
pub struct Sample {
    /// The row of each of its patterns.
    pub rows: Box<[u16]>,
    /// Its cells, counted.
    pub census: Census,
    /// The pieces that it will take, less a quarter of its cells.
    pub target: f32,
}

/// The gradient of some numbers, and its running mean and mean square.
struct Slopes {
    gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
}

impl Slopes {
    fn new(len: usize) -> Self {
        Self {
            gradient: vec![0.0; len],
            mean: vec![0.0; len],
            square: vec![0.0; len],
        }
    }

    /// The gradient of the `N` numbers from an offset.
    #[inline(always)]
    fn at<const N: usize>(&mut self, offset: usize) -> &mut [f32; N] {
        let numbers = self.gradient[offset..].first_chunk_mut();
        numbers.expect("an offset is inside")
    }

    /// Shrinks the numbers by `keep`, moves them downhill within `limit`, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, numbers: &mut [f32], rate: f32, keep: f32, limit: f32) {
        let slopes = self.gradient.iter_mut().zip(&mut self.mean);
        for ((number, square), (gradient, mean)) in
            numbers.iter_mut().zip(&mut self.square).zip(slopes)
        {
            // The tiny term keeps the means from becoming subnormal, which is slow.
            let slope = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.002 * (slope * slope - *square);
            *number = (*number * keep - rate * *mean / (square.sqrt() + 1e-4)).clamp(-limit, limit);
        }
    }
}

/// The network before it is rounded.
pub struct Learner {
    rows: Vec<f32>,
    layers: Layers,
    row_slopes: Slopes,
    layer_slopes: Slopes,
    steps: u32,
}

impl Learner {
    /// A network of small random numbers.
    pub fn new(rng: &mut SeededRng) -> Self {
        let mut random = |len, most: f32| -> Vec<f32> {
            let number = |_| most * (2.0 * rng.fraction() as f32 - 1.0);
            (0..len).map(number).collect()
        };
        let mut rows = random(ROWS.mirrored.len() * HALF, 0.01);
        rows[..HALF].fill(0.0);
        let mut layers = Layers(random(Layers::LEN, 0.12));
        layers.0[Layers::BIASES..].fill(0.0);
        Self {
            row_slopes: Slopes::new(rows.len()),
            layer_slopes: Slopes::new(Layers::LEN),
            rows,
            layers,
            steps: 0,
        }
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Network::encode(&self.rows, &self.layers)
    }

    /// Takes one step toward some samples.
    pub fn learn(&mut self, samples: &[&Sample], rate: f32, cpu: AnyCpu) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        cpu.vectorize(
            #[inline(always)]
            || {
                for (index, sample) in samples.iter().enumerate() {
                    self.add_gradient(sample, index % 2 == 1);
                }
                let keep = 1.0 - rate * DECAY;
                let limit = f32::from(i8::MAX) / FEATURE_UNIT;
                self.row_slopes
                    .step(&mut self.rows, rate * ROW_RATE, keep, limit);
                self.layer_slopes
                    .step(&mut self.layers.0, rate, keep, MAX_NUMBER);
            },
        );
    }

    /// Adds the gradient for a sample, or for its mirror image, which is worth the same.
    #[inline(always)]
    fn add_gradient(&mut self, sample: &Sample, mirror: bool) {
        let mirrored = &ROWS.mirrored[..];
        let pair = |row: u16| {
            let (own, other) = (usize::from(row), usize::from(mirrored[usize::from(row)]));
            if mirror { [other, own] } else { [own, other] }
        };
        let (rows, mut sums) = (self.rows.as_chunks().0, [[0.0; HALF]; 2]);
        for &row in &sample.rows {
            let [left, right] = pair(row);
            add_scaled(&mut sums[0], &rows[left], 1.0);
            add_scaled(&mut sums[1], &rows[right], 1.0);
        }
        let (at, layers) = (Offsets::new(sample.census), &self.layers);
        let activity = layers.run(bytemuck::cast(sums), &at);
        // Large spaces differ less from each other, so they must be known more closely.
        let weight = sample.census.free as f32 / 16.0;
        let error = (weight * (activity.output - sample.target)).clamp(-MAX_ERROR, MAX_ERROR);

        let slopes = &mut self.layer_slopes;
        slopes.gradient[at.output_bias] += error;
        add_scaled(slopes.at(at.output), &activity.hidden, error);
        let mut hidden: [f32; HIDDEN] = *layers.at(at.output);
        for (slope, unit) in hidden.iter_mut().zip(activity.hidden) {
            *slope *= if unit > 0.0 { error } else { error * LEAK };
        }
        // Seeing the layers apart, the compiler uses whole vectors for each.
        black_box(&mut hidden);
        add_scaled(slopes.at(at.hidden_bias), &hidden, 1.0);
        let mut features = [0.0; FEATURES];
        for (index, &feature) in activity.features.iter().enumerate() {
            let offset = at.hidden + index * HIDDEN;
            add_scaled(slopes.at(offset), &hidden, feature);
            features[index] = dot(&hidden, layers.at(offset));
        }
        for (slope, feature) in features.iter_mut().zip(activity.features) {
            *slope *= if feature > 0.0 { 1.0 } else { LEAK };
        }
        add_scaled(slopes.at(at.count_bias), &features, 1.0);
        add_scaled(slopes.at(at.excess_bias), &features, 1.0);
        let halves: [[f32; HALF]; 2] = bytemuck::cast(features);
        for &row in &sample.rows {
            let [left, right] = pair(row);
            add_scaled(self.row_slopes.at(left * HALF), &halves[0], 1.0);
            add_scaled(self.row_slopes.at(right * HALF), &halves[1], 1.0);
        }
    }
}

//! A small neural network that estimates how many more pieces a space of up to 124 cells will take.
//! `plyground pack train --network` makes the file.
//!
//! Each 4×4 pattern has a row of features. The rows are summed over the space, so a move changes
//! only a few terms, and the sums pass through one hidden layer. Unlike a sum of weights, that can
//! tell whether there is a good place for every piece at once.
//!
//! The file holds [`HEADER`], then [`HALF`] signed bytes for each row, then the numbers of the
//! [`Layers`] in little-endian 16 bits.

use std::hint::black_box;
use std::sync::LazyLock;

use super::weights::{PIECE, border};

/// The format's name and version.
const HEADER: &[u8] = b"plyground packing network 1\n";

/// The most empty cells that it can judge.
pub const MAX_COUNT: usize = 124;

/// How many features are learned for a pattern.
pub const HALF: usize = 32;

/// A pattern's features are its own and then its mirror image's, as S fits where Z may not.
pub const FEATURES: usize = 2 * HALF;

/// The size of the hidden layer.
pub const HIDDEN: usize = 32;

/// A feature of 1 as a whole number.
pub const FEATURE_UNIT: f32 = 256.0;

/// A number of the layers that is 1, in the file.
const LAYER_UNIT: f32 = 4096.0;

/// What is left of a unit below 0. With nothing left, most units would die in training.
pub const LEAK: f32 = 0.125;

/// The output is this plus a small multiple of the last layer's sum, which makes it easy to learn.
const USUAL_OUTPUT: f32 = -1.25;
const OUTPUT_SCALE: f32 = 0.2;

/// The most empty cells in each band but the last. Each band has a hidden layer of its own.
const BAND_ENDS: [usize; 10] = [12, 16, 20, 24, 28, 36, 44, 56, 72, 96];

/// The greatest excess of one chequerboard colour that is told apart.
const MAX_EXCESS: usize = 6;

/// Patterns with a longer border than this are so rare that they share rows.
const MAX_BORDER: u32 = 10;

/// Which row each pattern has.
pub static ROWS: LazyLock<Rows> = LazyLock::new(Rows::new);

/// The network that comes with the program.
pub static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("network.bin")).expect("the built-in network is whole")
});

/// The patterns, with those that are turns of each other in one row.
pub struct Rows {
    /// Each pattern's row. Row 0 is for the pattern with no empty cell, and has no features.
    pub of: Box<[u16; 1 << 16]>,
    /// The row of each row's mirror image.
    pub mirrored: Vec<u16>,
}

impl Rows {
    fn new() -> Self {
        let moved = |pattern: u16, to: fn(u16, u16) -> u16| -> u16 {
            (0..16)
                .map(|bit| (pattern >> bit & 1) << to(bit / 4, bit % 4))
                .sum()
        };
        let mut of = Box::new([u16::MAX; 1 << 16]);
        let (mut examples, mut shared) = (Vec::new(), [[None; 17]; 25]);
        for first in 0..=u16::MAX {
            if of[usize::from(first)] != u16::MAX {
                continue;
            }
            let mut new_row = || {
                examples.push(first);
                examples.len() as u16 - 1
            };
            let row = match border(first) {
                0..=MAX_BORDER => new_row(),
                long => {
                    *shared[long as usize][first.count_ones() as usize].get_or_insert_with(new_row)
                }
            };
            let mut pattern = first;
            for _ in 0..4 {
                of[usize::from(pattern)] = row;
                pattern = moved(pattern, |row, col| 4 * col + 3 - row);
            }
        }
        let mirror = |&pattern| of[usize::from(moved(pattern, |row, col| 4 * col + row))];
        let mirrored = examples.iter().map(mirror).collect();
        Self { of, mirrored }
    }
}

/// The features of a space, summed over its patterns.
pub type Sums = [i16; FEATURES];

/// What the network is told about a space beside its patterns.
#[derive(Clone, Copy)]
pub struct Census {
    /// How many cells are empty.
    pub free: usize,
    /// How many more of them have one colour of a chequerboard than the other. Only a T changes it.
    pub excess: usize,
}

/// Everything that follows the sums, as one list of numbers so that training can treat them alike.
#[derive(Clone)]
pub struct Layers(pub Vec<f32>);

/// Where the numbers that apply to one space start in the [`Layers`].
pub struct Offsets {
    /// What the count of cells adds to each feature.
    pub count_bias: usize,
    /// What the excess of one colour adds to each feature.
    pub excess_bias: usize,
    /// For each feature, what it adds to each hidden unit.
    pub hidden: usize,
    /// What each hidden unit starts from.
    pub hidden_bias: usize,
    /// What each hidden unit adds to the output.
    pub output: usize,
    /// What the output starts from.
    pub output_bias: usize,
}

const PER_BAND: usize = (FEATURES + 1) * HIDDEN;
const PER_COUNT: usize = FEATURES + HIDDEN + 1;
const COUNTS_START: usize = (BAND_ENDS.len() + 1) * PER_BAND;
const EXCESSES_START: usize = COUNTS_START + (MAX_COUNT + 1) * PER_COUNT;

impl Offsets {
    /// The offsets for a space.
    #[inline(always)]
    pub fn new(Census { free, excess }: Census) -> Self {
        let band = BAND_ENDS.iter().filter(|&&end| end < free).count();
        let (hidden, count_bias) = (band * PER_BAND, COUNTS_START + free * PER_COUNT);
        Self {
            count_bias,
            excess_bias: EXCESSES_START + excess.min(MAX_EXCESS) * FEATURES,
            hidden,
            hidden_bias: count_bias + FEATURES,
            output: hidden + FEATURES * HIDDEN,
            output_bias: count_bias + FEATURES + HIDDEN,
        }
    }
}

/// What each layer made of one space.
pub struct Activity {
    /// The features, with their biases and bent at 0.
    pub features: [f32; FEATURES],
    /// The hidden units, bent at 0.
    pub hidden: [f32; HIDDEN],
    /// The pieces that the space will take, less a quarter of its cells.
    pub output: f32,
}

impl Layers {
    /// How many numbers there are.
    pub const LEN: usize = EXCESSES_START + (MAX_EXCESS + 1) * FEATURES;

    /// Where the biases start. They come last.
    pub const BIASES: usize = COUNTS_START;

    /// The `N` numbers from an offset.
    #[inline(always)]
    pub fn at<const N: usize>(&self, offset: usize) -> &[f32; N] {
        self.0[offset..].first_chunk().expect("an offset is inside")
    }

    /// Passes summed features through the layers. The order of the arithmetic is fixed, so every
    /// processor gives the same bits.
    #[inline(always)]
    pub fn run(&self, mut features: [f32; FEATURES], at: &Offsets) -> Activity {
        add_scaled(&mut features, self.at(at.count_bias), 1.0);
        add_scaled(&mut features, self.at(at.excess_bias), 1.0);
        bend(&mut features);
        // Seeing the layers apart, the compiler uses whole vectors for each.
        black_box(&mut features);
        // Two running sums keep the adders busy.
        let (mut hidden, mut other) = (*self.at(at.hidden_bias), [0.0; HIDDEN]);
        let weights = self.at::<{ FEATURES * HIDDEN }>(at.hidden).as_chunks().0;
        for index in 0..HALF {
            add_scaled(&mut hidden, &weights[index], features[index]);
            add_scaled(&mut other, &weights[HALF + index], features[HALF + index]);
        }
        add_scaled(black_box(&mut hidden), black_box(&other), 1.0);
        bend(&mut hidden);
        black_box(&mut hidden);
        let output = (self.0[at.output_bias] + dot(&hidden, self.at(at.output))) * OUTPUT_SCALE
            + USUAL_OUTPUT;
        Activity {
            features,
            hidden,
            output,
        }
    }
}

/// Adds a multiple of one vector to another.
#[inline(always)]
pub fn add_scaled<const N: usize>(to: &mut [f32; N], from: &[f32; N], scale: f32) {
    // Reading all before writing any spares the compiler the doubt that the two overlap.
    let mut sum = *to;
    for index in 0..N {
        sum[index] += from[index] * scale;
    }
    *to = sum;
}

/// The dot product, summed in eight lanes so that it can use vector instructions.
#[inline(always)]
pub fn dot(left: &[f32; HIDDEN], right: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 8];
    for start in [0, 8, 16, 24] {
        for lane in 0..8 {
            lanes[lane] += left[start + lane] * right[start + lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
fn bend<const N: usize>(values: &mut [f32; N]) {
    for value in values {
        *value = if *value > *value * LEAK {
            *value
        } else {
            *value * LEAK
        };
    }
}

/// One pattern's features, on a cache line of their own.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i8; FEATURES]);

/// An estimate of how many more pieces a small space will take.
pub struct Network {
    row_of: &'static [u16; 1 << 16],
    rows: Vec<Row>,
    layers: Layers,
}

impl Network {
    /// Writes the file's format, given each row's own features.
    pub fn encode(rows: &[f32], layers: &Layers) -> Vec<u8> {
        let byte = |&feature: &f32| (feature * FEATURE_UNIT).round() as i8 as u8;
        let pair = |&number: &f32| ((number * LAYER_UNIT).round() as i16).to_le_bytes();
        let mut bytes = HEADER.to_vec();
        bytes.extend(rows.iter().map(byte));
        bytes.extend(layers.0.iter().flat_map(pair));
        bytes
    }

    /// Reads the file's format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (halves, layers) = bytes
            .strip_prefix(HEADER)?
            .split_at_checked(ROWS.mirrored.len() * HALF)
            .filter(|(_, layers)| layers.len() == 2 * Layers::LEN)?;
        let halves = halves.as_chunks::<HALF>().0;
        let row = |(&own, &mirrored): (_, &u16)| {
            Row(bytemuck::cast([own, halves[usize::from(mirrored)]]))
        };
        let number = |&pair| f32::from(i16::from_le_bytes(pair)) / LAYER_UNIT;
        Some(Self {
            row_of: &ROWS.of,
            rows: halves.iter().zip(&ROWS.mirrored).map(row).collect(),
            layers: Layers(layers.as_chunks().0.iter().map(number).collect()),
        })
    }

    #[inline(always)]
    fn row(&self, pattern: u16) -> &[i8; FEATURES] {
        &self.rows[usize::from(self.row_of[usize::from(pattern)])].0
    }

    /// Changes the sums for a pattern that has become another. Pattern 0 counts for nothing.
    #[inline(always)]
    pub fn replace(&self, sums: &mut Sums, before: u16, after: u16) {
        let (before, after) = (self.row(before), self.row(after));
        for index in 0..FEATURES {
            sums[index] = sums[index].wrapping_add(after[index] as i16 - before[index] as i16);
        }
    }

    /// The pieces that a space will still take, in units of [`PIECE`].
    #[inline(always)]
    pub fn estimate(&self, sums: &Sums, census: Census) -> i32 {
        let mut features = [0.0; FEATURES];
        for index in 0..FEATURES {
            features[index] = f32::from(sums[index]) / FEATURE_UNIT;
        }
        let output = self.layers.run(features, &Offsets::new(census)).output;
        census.free as i32 * (PIECE / 4) + (output * PIECE as f32) as i32
    }
}

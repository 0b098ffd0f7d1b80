//! The learned worth of each 4×4 pattern of empty cells. `plyground pack train` makes the file.
//!
//! The file holds [`HEADER`], then little-endian 16-bit numbers: an offset for each count of empty
//! cells up to [`MAX_COUNT`], then for each stage a weight for each pattern up to symmetry.

use std::sync::{LazyLock, OnceLock};

/// The format's name and version.
const HEADER: &[u8] = b"plyground packing weights 1\n";

/// The worth of one more piece placed.
pub const PIECE: i32 = 1 << 13;

/// The most empty cells in each band but the last. A band has two stages, each with its own
/// weights: one for spaces that could still be filled, and one for those with cells to spare.
const BAND_ENDS: [usize; 7] = [12, 16, 20, 24, 32, 40, 56];

/// How many stages there are.
pub const STAGES: usize = 2 * (BAND_ENDS.len() + 1);

/// Spaces larger than this are scored as if they were this large. Nothing is learned from them,
/// as there is so much room to mend a mistake that the signal drowns.
pub const MAX_COUNT: usize = 80;

/// A weight for each pattern.
pub type PatternWeights = [i16; 1 << 16];

/// The patterns, with those that are turns or mirror images of each other in one class.
pub static CLASSES: LazyLock<Classes> = LazyLock::new(|| Classes::new(4));

/// The weights that come with the program.
pub static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("weights.bin")).expect("the built-in weights are whole")
});

/// The square patterns of one size, sorted by symmetry.
pub struct Classes {
    /// Each pattern's class.
    pub of: Vec<u16>,
    /// The lowest pattern of each class.
    pub examples: Vec<u16>,
}

impl Classes {
    /// Sorts the patterns with `side` cells a side, whose bits go row by row.
    pub fn new(side: usize) -> Self {
        let moved = |pattern: usize, to: &dyn Fn(usize, usize) -> usize| -> usize {
            (0..side * side)
                .map(|bit| (pattern >> bit & 1) << to(bit / side, bit % side))
                .sum()
        };
        let mut classes = Self {
            of: vec![u16::MAX; 1 << (side * side)],
            examples: Vec::new(),
        };
        for first in 0..classes.of.len() {
            if classes.of[first] != u16::MAX {
                continue;
            }
            // Two reflections, taken in turn, go through all eight symmetries.
            let mut pattern = first;
            for step in 0..8 {
                classes.of[pattern] = classes.examples.len() as u16;
                pattern = match step % 2 {
                    0 => moved(pattern, &|row, col| col * side + row),
                    _ => moved(pattern, &|row, col| (side - 1 - row) * side + col),
                };
            }
            classes.examples.push(first as u16);
        }
        classes
    }
}

/// The length of the border between a pattern's empty and filled cells.
pub fn border(pattern: u16) -> u32 {
    let across = (pattern ^ pattern >> 1) & 0x7777;
    across.count_ones() + ((pattern ^ pattern >> 4) & 0x0fff).count_ones()
}

/// The stage with this many empty cells.
#[inline]
pub fn stage(free: usize) -> usize {
    let free = free.min(MAX_COUNT);
    2 * BAND_ENDS.iter().take_while(|&&end| end < free).count()
        + usize::from(!free.is_multiple_of(4))
}

/// An estimate of how many more pieces a space will take.
pub struct Weights {
    numbers: Vec<i16>,
    tables: [OnceLock<Box<PatternWeights>>; STAGES],
}

impl Weights {
    /// Weights from the numbers of the file, in its order.
    pub fn new(numbers: Vec<i16>) -> Self {
        Self {
            numbers,
            tables: Default::default(),
        }
    }

    /// Reads the file's format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, rest) = bytes.strip_prefix(HEADER)?.as_chunks();
        let whole =
            rest.is_empty() && pairs.len() == MAX_COUNT + 1 + STAGES * CLASSES.examples.len();
        whole.then(|| Self::new(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    /// Writes the file's format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.numbers.iter().flat_map(|number| number.to_le_bytes());
        HEADER.iter().copied().chain(numbers).collect()
    }

    /// The estimate for a space of this many cells, before its patterns are added.
    #[inline]
    pub fn base(&self, free: usize) -> i32 {
        free as i32 * (PIECE / 4) + i32::from(self.numbers[free.min(MAX_COUNT)])
    }

    /// The patterns' weights in a space of this many cells.
    #[inline]
    pub fn table(&self, free: usize) -> &PatternWeights {
        let stage = stage(free);
        self.tables[stage].get_or_init(|| {
            let weights = &self.numbers[MAX_COUNT + 1 + stage * CLASSES.examples.len()..];
            let table: Box<[i16]> = CLASSES
                .of
                .iter()
                .map(|&class| weights[usize::from(class)])
                .collect();
            table
                .try_into()
                .expect("there is a class for each 16-bit pattern")
        })
    }
}

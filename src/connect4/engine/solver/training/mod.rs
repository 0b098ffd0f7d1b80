//! Trains the networks that order the moves, from the solver's own proofs.

pub mod fit;
pub mod samples;

use fit::{Lesson, Network};
use samples::Sample;

use super::{
    SolverError,
    policy::{Facts, Format, any_size::Survey, standard::Cells},
};
use crate::{connect4::Connect4, game::Game, seed::SeededRng, size::Size};

/// The boards that the network for any size learns from, in turn. They have odd and even numbers of
/// rows and of cells.
const SIZES: [Size; 8] = [
    Size::new(5, 9),
    Size::new(7, 8),
    Size::new(6, 9),
    Size::new(5, 9),
    Size::new(7, 8),
    Size::new(8, 7),
    Size::new(5, 9),
    Size::new(6, 8),
];
/// How often the network sees each lesson.
const PASSES: usize = 8;
/// One sample in this many is kept back, to judge the network by.
const HELD_BACK: usize = 20;

/// One of the two networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// The one for 6x7.
    Standard,
    /// The one for every other board.
    AnySize,
}

/// A network that has been fitted.
pub struct Trained {
    /// The file that the solver reads.
    pub bytes: Vec<u8>,
    /// The number of samples that it learnt from.
    pub samples: usize,
    /// On other samples, the cost of a search in its order over that of the cheapest proof.
    pub cost_ratio: f64,
}

impl Policy {
    /// The samples from the random position that has this `number`.
    pub fn gather(self, seed: u64, number: u64) -> Result<Vec<Sample>, SolverError> {
        let size = match self {
            Self::Standard => Connect4::DEFAULT_SIZE,
            Self::AnySize => SIZES[number as usize % SIZES.len()],
        };
        samples::gather(size, SeededRng::stream(seed, number))
    }

    /// Fits a new network to what [`Self::gather`] gave.
    pub fn fit(self, samples: &[Sample], seed: u64) -> Trained {
        match self {
            Self::Standard => {
                let lesson = |sample: &Sample| {
                    Lesson::of(sample, &Cells::of(&sample.position, sample.target))
                };
                // Its facts name cells, so a mirror image is a lesson of its own.
                let lessons = |sample| [lesson(sample), lesson(&sample.mirrored())];
                train(<Cells as Facts<u128, _>>::FORMAT, samples, lessons, seed)
            }
            Self::AnySize => {
                let lessons = |sample: &Sample| {
                    let shape = sample.shape();
                    [Lesson::of(
                        sample,
                        &Survey::of(&shape, &sample.position, sample.target),
                    )]
                };
                train(Survey::<u128>::FORMAT, samples, lessons, seed)
            }
        }
    }
}

fn train<'a, const N: usize, const EACH: usize>(
    format: Format,
    samples: &'a [Sample],
    lessons: impl Fn(&'a Sample) -> [Lesson<N>; EACH],
    seed: u64,
) -> Trained {
    let lessons = |samples: &'a [Sample]| samples.iter().flat_map(&lessons).collect::<Vec<_>>();
    let (held_back, samples) = samples.split_at(samples.len() / HELD_BACK);
    let mut network = Network::fit(format, &lessons(samples), PASSES, &mut SeededRng::new(seed));
    Trained {
        bytes: network.to_bytes(),
        samples: samples.len(),
        cost_ratio: network.regret(&lessons(held_back)).exp2(),
    }
}

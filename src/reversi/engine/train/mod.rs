//! Training the 8×8 evaluation from nothing but its own games, in rounds that can be resumed.

mod files;
mod model;
mod selfplay;

use std::path::{Path, PathBuf};

use super::search::{DISK, Rules, Searcher, TranspositionTable};
use super::standard::Standard;
use super::standard::kernel::Kernel;
use super::standard::network::Network;
use crate::search::Budget;
use crate::search::cpu::{AnyCpu, with_cpu};
use crate::seed::SeededRng;
use crate::text::FileError;
use files::Folder;
use model::Model;
pub use selfplay::Effort;
use selfplay::Sample;

/// Games that share a table and a stream of random numbers, whichever thread plays them.
const BATCH: usize = 100;

/// What each round does.
#[derive(Clone, Copy)]
pub struct Plan {
    /// Games played.
    pub games: usize,
    /// How hard they are played.
    pub effort: Effort,
    /// The newest rounds, this one included, whose samples are fitted.
    pub window: u32,
    /// The size of the first steps of each fit.
    pub rate: f32,
    /// Threads that play. The result does not depend on their number.
    pub threads: usize,
}

/// How a round went.
pub struct Round {
    /// Its number, from 1.
    pub number: u32,
    /// New positions.
    pub samples: usize,
    /// The root mean square error in disks on those, before they were fitted.
    pub fresh_error: f64,
    /// The same on the whole window, while it was fitted.
    pub fit_error: f64,
}

/// A training run, where it last stopped.
pub struct Training {
    folder: Folder,
    model: Model,
    rounds: u32,
}

impl Training {
    /// Resumes the run in the folder `path`, or begins one there: from nothing, or from the
    /// built-in weights.
    pub fn open(path: &Path, from_built_in: bool) -> Result<Self, FileError> {
        let folder = Folder::open(path)?;
        let mut model = if from_built_in {
            Model::built_in()
        } else {
            Model::untrained(&mut SeededRng::new(0))
        };
        let rounds = folder.load_checkpoint(&mut model)?;
        Ok(Self {
            folder,
            model,
            rounds,
        })
    }

    /// The rounds finished.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Where the newest weights are.
    pub fn weights_path(&self) -> PathBuf {
        self.folder.weights_path()
    }

    /// Plays, fits and saves one more round, telling `played` of each batch of games.
    pub fn round(
        &mut self,
        plan: Plan,
        played: &(dyn Fn(usize) + Sync),
    ) -> Result<Round, FileError> {
        with_cpu!(AnyCpu::best(), kernel => self.round_with(kernel, plan, played))
    }

    fn round_with<K: Kernel>(
        &mut self,
        kernel: K,
        plan: Plan,
        played: &(dyn Fn(usize) + Sync),
    ) -> Result<Round, FileError> {
        let number = self.rounds.saturating_add(1);
        let weights = self.model.export();
        let network = Network::new(&weights).expect("an exported model is a valid network");
        let rules = Standard {
            kernel,
            network: &network,
        };
        let mut samples = match self.folder.load_samples(number)? {
            Some(samples) => samples,
            None => {
                let samples = play_round(rules, plan, number, played);
                self.folder.save_samples(number, &samples)?;
                samples
            }
        };
        let (fresh, fresh_error) = (samples.len(), error(rules, &samples));
        for earlier in (1..number)
            .rev()
            .take(plan.window.saturating_sub(1) as usize)
        {
            samples.extend(self.folder.load_samples(earlier)?.unwrap_or_default());
        }
        SeededRng::new(number.into()).shuffle(&mut samples);
        let fit_error = self.model.fit(kernel, &samples, plan.rate);
        self.folder.save_checkpoint(&mut self.model, number)?;
        self.rounds = number;
        Ok(Round {
            number,
            samples: fresh,
            fresh_error,
            fit_error,
        })
    }
}

fn play_round<K: Kernel>(
    rules: Standard<K>,
    plan: Plan,
    round: u32,
    played: &(dyn Fn(usize) + Sync),
) -> Vec<Sample> {
    let play_batch = |batch: usize| {
        let games = BATCH.min(plan.games - batch * BATCH);
        let mut rng = SeededRng::stream(round.into(), 1 + batch as u64);
        let (mut table, mut samples) = (TranspositionTable::new(1 << 20), Vec::new());
        for _ in 0..games {
            table.next_generation();
            let mut searcher = Searcher::new(rules, &table, 1, Budget::UNLIMITED, &|_| {});
            selfplay::play(rules, &mut searcher, plan.effort, &mut rng, &mut samples);
        }
        played(games);
        samples
    };
    let batches: Vec<usize> = (0..plan.games.div_ceil(BATCH)).collect();
    std::thread::scope(|scope| {
        let shares = batches.chunks(batches.len().div_ceil(plan.threads).max(1));
        let threads: Vec<_> = shares
            .map(|share| {
                scope.spawn(|| {
                    share
                        .iter()
                        .copied()
                        .flat_map(play_batch)
                        .collect::<Vec<_>>()
                })
            })
            .collect();
        let join = |thread: std::thread::ScopedJoinHandle<_>| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        threads.into_iter().flat_map(join).collect()
    })
}

/// The root mean square error of the stored form of the network, in disks.
fn error<K: Kernel>(rules: Standard<K>, samples: &[Sample]) -> f64 {
    let square = |&Sample { board, score }: &Sample| {
        f64::from(rules.evaluate(&board) - i32::from(score)).powi(2)
    };
    (samples.iter().map(square).sum::<f64>() / samples.len().max(1) as f64).sqrt() / f64::from(DISK)
}

//! A class's packing heuristics, ranked on the same sequences of pieces.

use rayon::prelude::*;

use super::{CheckError, Work, class::in_pool};
use crate::{
    packing::{
        outside::Outside,
        run::{Run, Setup, Strategy, Tally},
    },
    players::octave::{Halt, Packer, Session, Sources},
    stop::Stop,
    text::printable,
};

/// Student's t for a 95% interval, by the degrees of freedom from 1.
const T_QUANTILES: [f64; 4] = [12.706, 4.303, 3.182, 2.776];

/// One entry's results so far.
#[derive(Clone, Debug)]
pub struct Lane {
    /// Its name.
    pub name: String,
    /// Its fills, in percent. A run that it spoils counts with the fill that it had reached.
    pub fills: Tally,
    /// How many runs it spoiled.
    pub faults: u64,
    /// The first such fault, or why it cannot run at all.
    pub trouble: Option<String>,
    /// Its latest run.
    pub latest: Option<Run>,
}

impl Lane {
    /// Takes in one more run.
    pub fn add(&mut self, run: Run) {
        self.fills.add(100.0 * run.fill());
        self.faults += u64::from(run.fault.is_some());
        self.trouble = self.trouble.take().or_else(|| run.fault.clone());
        self.latest = Some(run);
    }

    /// Whether it has anything to run.
    pub fn runs(&self) -> bool {
        self.trouble.is_none() || self.faults > 0
    }

    /// Its mean fill, once it has a run.
    pub fn mean(&self) -> Option<f64> {
        (self.fills.count > 0).then_some(self.fills.mean)
    }

    /// The 95% interval of that mean, once it has two.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let (error, freedom) = (self.fills.error()?, self.fills.count - 1);
        // Past the table, this series is within 0.01 of the quantile.
        let series = 1.96 + 2.3723 / freedom as f64 + 3.2 / (freedom as f64).powi(2);
        let t = T_QUANTILES
            .get(freedom as usize - 1)
            .copied()
            .unwrap_or(series);
        Some([-t, t].map(|t| (self.fills.mean + t * error).clamp(0.0, 100.0)))
    }
}

/// The indices of `lanes`, best first.
pub fn ranking(lanes: &[Lane]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..lanes.len()).collect();
    let mean = |index: usize| lanes[index].mean().unwrap_or(-1.0);
    order.sort_by(|&left, &right| mean(right).total_cmp(&mean(left)));
    order
}

/// Every submitter with their heuristic, if they have one. The course's own rule runs last, as a yardstick.
pub struct Race {
    /// The board and the pieces.
    pub setup: Setup,
    entries: Vec<(String, Result<Sources, String>)>,
}

impl Race {
    /// A race of `class`, or else why there can be none.
    pub fn new(class: Vec<Work>, setup: Setup) -> Result<Self, String> {
        let entry = |work: Work| {
            let absent = || format!("{}.m was not handed in", Packer::FUNCTION);
            let sources = match work.sources.get(Packer::FUNCTION) {
                Some(_) => Ok(work.sources),
                None => Err(printable(&work.hand_in.reason.unwrap_or_else(absent))),
            };
            (printable(&work.hand_in.name), sources)
        };
        let entries: Vec<_> = class.into_iter().map(entry).collect();
        if entries.iter().all(|(_, sources)| sources.is_err()) {
            return Err(format!("nobody has handed in {}.m", Packer::FUNCTION));
        }
        Packer::check_board(&setup.board)?;
        let setup = setup.played_by(Strategy::Classic);
        Ok(Self { setup, entries })
    }

    /// The lanes before the first run.
    pub fn lanes(&self) -> Vec<Lane> {
        let students = self
            .entries
            .iter()
            .map(|(name, sources)| (name.clone(), sources.clone().err()));
        let lane = |(name, trouble)| Lane {
            name,
            fills: Tally::default(),
            faults: 0,
            trouble,
            latest: None,
        };
        students
            .chain([("classic (ours)".into(), None)])
            .map(lane)
            .collect()
    }

    /// Lets every lane pack the sequence of `seed`, and tells of each run with its lane's index.
    pub fn round(
        &self,
        seed: u64,
        threads: usize,
        stop: &Stop,
        tell: &(dyn Fn(usize, Run) + Sync),
    ) -> Result<(), CheckError> {
        // An Octave that cannot start must not count against anyone.
        if let Err(Halt::Host(cause)) = Session::new(Sources::default()).start(stop) {
            return Err(CheckError::Host(cause));
        }
        let pieces = self.setup.sequence(seed);
        let pack = |(index, (name, sources)): (usize, &(String, Result<Sources, String>))| {
            if let (Ok(sources), false) = (sources, stop.is_requested()) {
                // Each run has its own Octave, so a large class holds no more of them than threads.
                let run = Packer::new(name.clone(), sources.clone()).run(
                    &self.setup.board,
                    &pieces,
                    stop,
                );
                if !stop.is_requested() {
                    tell(index, run);
                }
            }
        };
        tell(self.entries.len(), self.setup.run(seed));
        in_pool(threads, || {
            self.entries.iter().enumerate().par_bridge().for_each(pack)
        })?;
        match stop.is_requested() {
            true => Err(CheckError::Stopped),
            false => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_use_students_t() {
        for (runs, quantile) in [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)] {
            let mut fills = Tally::default();
            (0..runs).for_each(|run| fills.add(50.0 + f64::from(run % 2)));
            let lane = Lane {
                name: String::new(),
                fills,
                faults: 0,
                trouble: None,
                latest: None,
            };
            let [low, high] = lane.interval().unwrap();
            assert!(
                ((high - low) / 2.0 / fills.error().unwrap() - quantile).abs() < 0.01,
                "{runs}"
            );
        }
    }
}

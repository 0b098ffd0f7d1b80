//! Positions of our own making, and timings on them.

use std::time::{Duration, Instant};

use super::search::{RootScore, Stage, TranspositionTable};
use super::solver::{Goal, Solver};
use super::tree::{SearchContext, with_tree};
use crate::game::{Game, Resources};
use crate::reversi::Reversi;
use crate::search::{Budget, cpu::AnyCpu};
use crate::seed::SeededRng;

/// The work that one measurement did.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// Positions entered.
    pub nodes: u64,
    /// Wall time.
    pub time: Duration,
}

/// One way of running the engine.
#[derive(Clone, Copy)]
pub struct Setup(Solver);

impl Setup {
    /// Each instruction set of this processor on one thread, then the best on all of `resources`.
    pub fn all(resources: Resources) -> Vec<Self> {
        let single = Resources {
            threads: 1,
            ..resources
        };
        let kernels = AnyCpu::available().into_iter().map(|kernel| Solver {
            resources: single,
            kernel,
        });
        kernels
            .chain((resources.threads > 1).then(|| Solver::new(resources)))
            .map(Self)
            .collect()
    }

    /// The instruction set's name.
    pub fn kernel(self) -> &'static str {
        self.0.kernel.name()
    }

    /// The number of threads.
    pub fn threads(self) -> usize {
        self.0.resources.threads
    }

    /// Solves `position` exactly, unless it has too many empty squares.
    pub fn solve(self, position: &Reversi) -> Option<Timing> {
        let solution = self
            .0
            .solve(position, Goal::Score, Budget::UNLIMITED, &|_| {})
            .ok()??;
        Some(Timing {
            nodes: solution.nodes,
            time: solution.time,
        })
    }

    /// Searches `position` to `plies`, from an empty table.
    pub fn search(self, position: &Reversi, plies: usize) -> Timing {
        let table = TranspositionTable::new(self.0.resources.memory_mb.min(8) << 20);
        let context = SearchContext {
            kernel: self.0.kernel,
            table: &table,
            threads: self.threads(),
            budget: Budget::UNLIMITED,
            report: &|_| {},
        };
        let started = Instant::now();
        let nodes = with_tree(position, context, |tree| {
            let mut root_score = RootScore::default();
            for stage in Stage::schedule(position.empty_cells(), plies) {
                tree.run(None, stage, &mut root_score);
            }
            tree.nodes()
        });
        Timing {
            nodes,
            time: started.elapsed(),
        }
    }
}

/// `count` positions with `empties` empty squares, from games of six random moves and then
/// four-ply searches.
pub fn positions(count: usize, empties: usize) -> Vec<Reversi> {
    let table = TranspositionTable::new(1 << 20);
    let context = SearchContext {
        kernel: AnyCpu::best(),
        table: &table,
        threads: 1,
        budget: Budget::UNLIMITED,
        report: &|_| {},
    };
    let play = |seed| {
        let mut rng = SeededRng::new(seed);
        let mut position = Reversi::start(Reversi::DEFAULT_SIZE).ok()?;
        while position.empty_cells() > empties {
            let mv = if position.empty_cells() > 54 {
                rng.pick(&position.legal_moves())
            } else {
                with_tree(&position, context, |tree| {
                    let mut root_score = RootScore::default();
                    tree.run(None, Stage::Midgame(4), &mut root_score);
                    tree.line(None, root_score).first().copied()
                })
            };
            position.play(mv?);
        }
        Some(position)
    };
    (0..).filter_map(play).take(count).collect()
}

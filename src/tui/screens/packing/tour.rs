//! The packing stops of the tour.

use std::time::Duration;

use super::{Mode, Pace};
use crate::{
    packing::{
        Board,
        run::{Setup, Strategy},
        sequence, solver,
    },
    search::Budget,
    tui::{Env, Opened},
};

/// A search of so many nodes has something to show, and is over within half a minute.
const WATCHABLE_NODES: std::ops::RangeInclusive<u64> = 25..=90;
const SOLVER_DELAY: Duration = Duration::from_millis(140);

/// A simulation that starts by itself and says when it is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourStop {
    /// A strategy packs.
    Watch,
    /// Both strategies pack the same pieces.
    Race,
    /// The solver searches.
    Solver,
}

/// Opens a stop. Its board and strategy change from lap to lap.
pub fn tour_stop(stop: TourStop, lap: usize, env: &mut Env) -> Opened {
    let (mode, sizes) = match stop {
        TourStop::Watch => (Mode::Watch, [(10, 10), (20, 10), (10, 20)]),
        TourStop::Race => (Mode::Race, [(16, 10), (10, 10), (14, 8)]),
        TourStop::Solver => (Mode::Solver, [(8, 8), (6, 6), (6, 10)]),
    };
    let (rows, cols) = sizes[lap % sizes.len()];
    let board = Board::new(rows, cols)?;
    let (mut seed, mut pace) = (env.fresh_seed(), Pace::default());
    if stop == TourStop::Solver {
        seed = (seed..seed + 200)
            .find(|&seed| is_watchable(&board, seed))
            .unwrap_or(seed);
        pace.delay = Some(SOLVER_DELAY);
    }
    let strategy = [Strategy::Best, Strategy::Classic][lap % 2];
    mode.open(Setup::new(board, strategy), seed, pace, env)
}

/// Whether the solver fills the board with this seed's pieces, neither at once nor slowly.
fn is_watchable(board: &Board, seed: u64) -> bool {
    let room = board.gaps() / 4;
    let pieces = sequence::count(sequence::random_pieces(seed, room));
    let budget = Budget::UNLIMITED.with_nodes(*WATCHABLE_NODES.end());
    let solution = solver::solve_at_least(board, &pieces, room, budget);
    solution.spots.len() == room && WATCHABLE_NODES.contains(&solution.nodes)
}

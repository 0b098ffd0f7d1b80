//! The packing screens.

mod board;
mod form;
mod histogram;
mod panels;
mod parts;
mod play;
mod race;
mod replay;
mod save;
mod scores;
mod simulation;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod trace;

use ratatui::{buffer::Buffer, layout::Rect};

use crate::{
    packing::{
        Board, puzzle,
        run::{Preview, Setup, Strategy},
    },
    size::Size,
    stop::Stop,
    tui::{Env, Opened},
};
use board::{BoardView, Frame, Tiling, Zoom};
pub use simulation::Pace;

/// The smallest content area of these screens.
const MIN_SIZE: ratatui::layout::Size = ratatui::layout::Size::new(30, 10);

/// One of the packing screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A strategy packs.
    Watch,
    /// Both strategies pack the same pieces.
    Race,
    /// The solver searches.
    Solver,
    /// The user packs.
    Play,
    /// The user fills a board with a set of pieces.
    Puzzle,
}

impl Mode {
    /// The size of its board when none is given.
    pub fn usual_size(self) -> Size {
        match self {
            Self::Watch | Self::Race => Setup::DEFAULT_SIZE,
            Self::Solver => Size::square(8),
            Self::Play => Size::square(10),
            Self::Puzzle => Size::square(6),
        }
    }

    /// Opens it.
    pub fn open(self, setup: Setup, seed: u64, pace: Pace, env: &Env) -> Opened {
        match self {
            Self::Watch => Ok(Box::new(strategy::StrategyScreen::new(
                setup, seed, pace, env,
            ))),
            Self::Race => Ok(Box::new(race::Race::new(setup, seed, pace, env))),
            Self::Solver => Ok(Box::new(solver::SolverScreen::new(setup, seed, pace, env))),
            Self::Play | Self::Puzzle => play::Play::open(setup, self == Self::Puzzle, seed, env),
        }
    }
}

/// What its menu entry opens.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(form::screen(env)))
}

/// The menu's still picture, quick to draw, in any area from none to about 100 by 40.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let side = if area.height >= 22 && area.width >= 50 {
        4
    } else {
        2
    };
    let fitting = |pixels: u16, most: u16| usize::from((pixels / side).min(most) / 2 * 2);
    let (rows, cols) = (
        fitting(2 * area.height.saturating_sub(2), 12),
        fitting(area.width.saturating_sub(2), 16),
    );
    let Ok(board) = Board::new(rows, cols) else {
        return;
    };
    let mut spots = puzzle::generate(&board, 1, &Stop::new());
    // The lowest pieces stay, and one more is about to land.
    spots.sort_by_key(|spot| {
        std::cmp::Reverse(3 * (spot.row + spot.pose.outline().rows) + spot.col)
    });
    spots.truncate(spots.len() * 4 / 5);
    let held = spots.pop();
    let tiling = Tiling::with(&board, spots);
    let frame = Frame::new(&board, area, Zoom::Out, &env.theme);
    BoardView {
        held,
        ..BoardView::new(&tiling)
    }
    .draw("", &frame, buf, &env.theme);
}

/// A simulation that starts by itself and says when it is finished, for the tour of `plyground watch`.
pub fn tour_stop(env: &mut Env) -> Opened {
    let (seed, size) = (env.fresh_seed(), Setup::DEFAULT_SIZE);
    let setup = Setup {
        board: Board::new(size.rows, size.cols)?,
        pieces: None,
        strategy: Strategy::Best,
        preview: Preview(0),
    };
    let mode = if seed.is_multiple_of(2) {
        Mode::Watch
    } else {
        Mode::Race
    };
    mode.open(setup, seed, Pace::default(), env)
}

fn size_of(board: &Board) -> Size {
    Size::new(board.rows(), board.cols())
}

/// A strategy, with its preview if it uses one.
fn describe(setup: &Setup) -> String {
    match (setup.strategy, setup.preview) {
        (Strategy::Best, preview @ Preview(1..)) => format!("best, preview {preview}"),
        (strategy, _) => strategy.name().into(),
    }
}

/// A status, after the seed if the pieces come from one.
fn with_seed(setup: &Setup, seed: u64, status: &str) -> String {
    if setup.pieces.is_some() {
        status.into()
    } else {
        format!("seed {seed} · {status}")
    }
}

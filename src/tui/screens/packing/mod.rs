//! The packing screens.

mod bars;
pub(super) mod board;
mod form;
mod histogram;
mod panels;
mod parts;
mod pictures;
mod play;
mod race;
mod replay;
mod room;
mod save;
mod scores;
mod simulation;
mod solver;
mod standing;
mod strategy;
#[cfg(test)]
mod tests;
mod tour;
mod trace;
mod tray;
mod why;

use super::menu::{Entry, open_topic};
use crate::{
    packing::{
        Board,
        deal::Rules,
        level::Level,
        read,
        run::{Preview, Setup, Strategy},
    },
    size::Size,
    store::SavedPacking,
    tui::{Env, Flow, Opened},
};
pub use pictures::{draw_saved, picture};
use play::Play;
pub use simulation::Pace;
pub use tour::{TourStop, tour_stop};

/// The topic's sentence in the menu.
pub const ABOUT: &str =
    "Fit tetrominoes with the fewest gaps. Watch, race, solve, or try it yourself.";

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
            Self::Play => Play::open(Rules::Sequence(setup), seed, env),
            Self::Puzzle => Play::open(Rules::Puzzle(setup), seed, env),
        }
    }

    /// Opens it on a pasted board. `setup` makes the rest from that board.
    fn open_pasted(
        self,
        text: &str,
        setup: impl FnOnce(Board) -> Setup,
        pace: Pace,
        env: &mut Env,
    ) -> Opened {
        let board = read::pasted(text, None)?;
        env.tell_notes(&board);
        self.open(setup(board.value), env.fresh_seed(), pace, env)
    }

    /// Puts in a screen's place one like it on a pasted board, or says what is wrong with the board.
    fn reopen_on_paste(self, text: &str, setup: &Setup, pace: Pace, env: &mut Env) -> Flow {
        let opened = self.open_pasted(
            text,
            |board| Setup {
                board,
                ..setup.clone()
            },
            pace,
            env,
        );
        opened
            .map_err(|fault| env.warn(fault))
            .map_or(Flow::Stay, Flow::Replace)
    }

    /// Opens it on a board that is pasted on its line of the menu.
    fn open_from_menu(self, text: &str, env: &mut Env) -> Opened {
        let preview = Preview(usize::from(self == Self::Play));
        let setup = |board| Setup {
            preview,
            ..Setup::new(board, Strategy::Best)
        };
        self.open_pasted(text, setup, Pace::default(), env)
    }
}

/// Opens the list of what one can do.
pub fn open(env: &mut Env) -> Opened {
    open_topic("Packing", ABOUT, entries, env)
}

/// What one can do.
pub fn entries(_env: &Env) -> Vec<Entry> {
    vec![
        Entry::new(
            "Watch a strategy",
            "Pieces land one by one, and Tab shows why each went where it did.",
            |env| form::open(Mode::Watch, env),
            picture,
        )
        .taking_pastes(|text, env| Mode::Watch.open_from_menu(text, env)),
        Entry::new(
            "Race the strategies",
            "The course's rule against our best, on the same pieces, again and again.",
            |env| form::open(Mode::Race, env),
            pictures::race,
        )
        .taking_pastes(|text, env| Mode::Race.open_from_menu(text, env)),
        Entry::new(
            "Watch the solver",
            "It places and takes back until the board is full, or it has proved that it cannot be.",
            |env| form::open(Mode::Solver, env),
            pictures::solved,
        )
        .taking_pastes(|text, env| Mode::Solver.open_from_menu(text, env)),
        Entry::new(
            "Play",
            "Place the pieces as they come, and see whether you beat the two strategies.",
            |env| form::open(Mode::Play, env),
            pictures::play,
        )
        .taking_pastes(|text, env| Mode::Play.open_from_menu(text, env)),
        Entry::new(
            "Puzzles",
            "Fill a heart, a castle or a cat with the pieces in the tray, at five levels.",
            form::open_levels,
            |area, buf, env| pictures::draw_level(Level::ALL[2], area, buf, env),
        ),
        Entry::new(
            "Fill a rectangle",
            "A puzzle of any size, or with a board and pieces of your own.",
            |env| form::open(Mode::Puzzle, env),
            pictures::rectangle,
        )
        .taking_pastes(|text, env| Mode::Puzzle.open_from_menu(text, env)),
        Entry::new(
            "Continue",
            "Go on with the game or puzzle that you left last. History has them all.",
            Play::resume_newest,
            |area, buf, env| pictures::draw_level(Level::ALL[4], area, buf, env),
        ),
        Entry::new(
            "Best scores",
            "Your fastest puzzles and your fewest gaps.",
            scores::open,
            pictures::trophy,
        ),
    ]
}

/// Opens the graded puzzle with this seed.
pub fn open_level(level: Level, seed: u64, env: &Env) -> Opened {
    Play::open(Rules::Level(level), seed, env)
}

/// Goes on with a saved game, or shows how it ended.
pub fn resume(saved: &SavedPacking, env: &Env) -> Opened {
    Play::resume(saved, env)
}

/// A strategy, with its preview if it uses one.
fn describe(setup: &Setup) -> String {
    if setup.is_played_by(Strategy::Best) && setup.preview.0 > 0 {
        format!("best, preview {}", setup.preview)
    } else {
        setup.name().into()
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

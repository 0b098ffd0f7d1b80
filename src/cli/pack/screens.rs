//! The `pack` commands that open a screen.

use std::time::Duration;

use super::options::RunOptions;
use crate::{
    cli::{
        Context, Done,
        options::{SeedOption, within},
    },
    packing::{level::Level, run::Strategy},
    tui::screens::packing::{Mode, Pace, open_level},
};

/// One of those commands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch pieces land one by one
    Watch {
        /// The course's strategy, or our strongest
        #[arg(long, value_name = "classic|best", default_value = "best")]
        strategy: Strategy,
        /// Watch the solver search instead, on 8x8 unless a size is given
        #[arg(long, conflicts_with_all = ["strategy", "preview"])]
        solver: bool,
        #[command(flatten)]
        simulation: Simulation,
    },
    /// Watch classic and best pack the same pieces, side by side
    Race(Simulation),
    /// Place the pieces yourself, on 10x10 unless a size is given
    #[command(mut_arg("preview", |preview| preview.default_value("1")))]
    Play(Game),
    /// Fill a board with a set of pieces, on 6x6 unless a size or a level is given
    Puzzle {
        /// A graded puzzle on a shaped board, from 1 (the easiest) to 5
        #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["size", "board", "pieces"])]
        level: Option<Level>,
        #[command(flatten)]
        game: Game,
    },
}

/// What every screen is told.
#[derive(clap::Args)]
pub struct Game {
    #[command(flatten)]
    setup: RunOptions,
    #[command(flatten)]
    seed: SeedOption,
}

/// What a screen that runs by itself is told.
#[derive(clap::Args)]
pub struct Simulation {
    #[command(flatten)]
    game: Game,
    /// Milliseconds between steps
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = within(0..=60_000u64))]
    delay: Option<u64>,
    /// Go on for ever, with new seeds
    #[arg(long = "loop")]
    loops: bool,
    /// Stop after this many runs, on the seed and those after it
    #[arg(long, value_name = "N", conflicts_with = "loops", allow_negative_numbers = true, value_parser = within(1..=1_000_000_000u64))]
    runs: Option<u64>,
    /// A run takes one thread, but `watch` accepts every option of `run`.
    #[arg(long = "threads", hide = true)]
    _threads: Option<std::num::NonZeroUsize>,
}

impl Simulation {
    fn split(self) -> (Game, Pace) {
        let runs = self.runs.filter(|&runs| runs > 1);
        (
            self.game,
            Pace {
                delay: self.delay.map(Duration::from_millis),
                loops: self.loops || runs.is_some(),
                runs,
            },
        )
    }
}

/// Opens the screen of a command.
pub fn open(command: Command, context: &mut Context) -> Done {
    let (mode, strategy, (game, pace)) = match command {
        Command::Watch {
            solver: true,
            simulation,
            ..
        } => (Mode::Solver, Strategy::Best, simulation.split()),
        Command::Watch {
            strategy,
            simulation,
            ..
        } => (Mode::Watch, strategy, simulation.split()),
        Command::Race(simulation) => (Mode::Race, Strategy::Best, simulation.split()),
        Command::Play(game) => (Mode::Play, Strategy::Best, (game, Pace::default())),
        Command::Puzzle {
            level: Some(level),
            game,
        } => {
            return context.open(|env| open_level(level, game.seed.get(), env));
        }
        Command::Puzzle { game, .. } => (Mode::Puzzle, Strategy::Best, (game, Pace::default())),
    };
    let setup = game.setup.get(strategy, mode.usual_size())?;
    context.open(|env| mode.open(setup, game.seed.get(), pace, env))
}

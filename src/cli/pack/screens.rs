//! The `pack` commands that open a screen.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    class,
    options::{Placer, RunOptions},
};
use crate::{
    cli::{
        Context, Done, Failure,
        options::{SeedOption, within},
    },
    coursework::{Work, race::Race},
    game::Resources,
    packing::{level::Level, run::Strategy},
    tui::screens::{
        coursework::open_race,
        packing::{Mode, Pace, open_level},
    },
};

/// One of those commands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch pieces land one by one
    Watch {
        /// The course's strategy, our strongest, or a student's find_best_place.m
        #[arg(long, value_name = "classic|best|octave:DIR", default_value = "best")]
        strategy: Placer,
        /// Watch the solver search instead, on 8x8 unless a size is given
        #[arg(long, conflicts_with_all = ["strategy", "preview"])]
        solver: bool,
        #[command(flatten)]
        simulation: Simulation,
    },
    /// Watch a strategy and our best pack the same pieces, side by side, or rank a class's
    Race {
        /// Who races our best
        #[arg(long, value_name = "classic|octave:DIR", default_value = "classic")]
        strategy: Placer,
        /// Rank the find_best_place.m of every submitter in this folder or zip
        #[arg(long, value_name = "PATH", conflicts_with_all = ["strategy", "delay"])]
        entries: Option<PathBuf>,
        #[command(flatten)]
        simulation: Simulation,
    },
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
    /// A run takes one thread, so this matters only to a class's race.
    #[arg(long, hide = true)]
    threads: Option<std::num::NonZeroUsize>,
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
    const BEST: Placer = Placer::Ours(Strategy::Best);
    let (mode, strategy, (game, pace)) = match command {
        Command::Watch {
            solver: true,
            simulation,
            ..
        } => (Mode::Solver, BEST, simulation.split()),
        Command::Watch {
            strategy,
            simulation,
            ..
        } => (Mode::Watch, strategy, simulation.split()),
        Command::Race {
            entries: Some(path),
            simulation,
            ..
        } => return race_class(&path, &simulation, context),
        Command::Race {
            strategy,
            simulation,
            ..
        } => (Mode::Race, strategy, simulation.split()),
        Command::Play(game) => (Mode::Play, BEST, (game, Pace::default())),
        Command::Puzzle {
            level: Some(level),
            game,
        } => {
            return context.open(|env| open_level(level, game.seed.get(), env));
        }
        Command::Puzzle { game, .. } => (Mode::Puzzle, BEST, (game, Pace::default())),
    };
    let setup = game.setup.get(&strategy, mode.usual_size())?;
    context.open(|env| mode.open(setup, game.seed.get(), pace, env))
}

/// Races a class on the full screen, or prints its ranking where there is no screen.
fn race_class(path: &Path, simulation: &Simulation, context: &mut Context) -> Done {
    let Simulation {
        game,
        runs,
        threads,
        ..
    } = simulation;
    let setup = game
        .setup
        .get(&Placer::Ours(Strategy::Classic), Mode::Race.usual_size())?;
    let race = Race::new(Work::class(path, None)?, setup).map_err(Failure::input)?;
    let (seed, usual) = (game.seed.get(), Resources::default());
    let threads = threads.map_or(usual.threads, usize::from);
    if context.out.is_json() || !std::io::stdout().is_terminal() {
        return class::rank(
            &race,
            seed,
            runs.unwrap_or(class::USUAL_RUNS),
            threads,
            context,
        );
    }
    context.open(|env| {
        env.allow(Resources { threads, ..usual });
        open_race(race, seed, *runs, env)
    })
}

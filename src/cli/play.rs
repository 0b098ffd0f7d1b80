//! `play` and `watch`, for either game.

use std::{path::PathBuf, time::Duration};

use super::{
    Context, Done,
    options::{EngineOptions, SeedOption, within},
    output::telling,
};
use crate::{
    game::{Record, TimeControl},
    players::PlayerSpec,
    size::Size,
    tournament::{OpeningSource, read_openings},
    tui::{
        games::Playable,
        screens::{
            game::{self, DEFAULT_DELAY, Fixture},
            lobby::DEFAULT_OPPONENT,
        },
    },
};

/// What `play` takes beside the players and the size.
#[derive(clap::Args)]
pub struct PlayOptions {
    /// Carry on with the last unfinished game
    #[arg(long, conflicts_with_all = ["first", "second", "size", "seed", "clock", "even_opening", "openings"])]
    resume: bool,
    /// Play with clocks: M minutes a side, and S seconds more for each move
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    common: Common,
}

/// What `watch` takes beside the players and the size.
#[derive(clap::Args)]
pub struct WatchOptions {
    /// Milliseconds between moves
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_DELAY.as_millis() as u64, allow_negative_numbers = true, value_parser = within(0..=3_600_000u64))]
    delay: u64,
    /// Go on for ever, one game after another
    #[arg(long = "loop")]
    loops: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args, Clone)]
struct Common {
    /// Begin each game with random moves that leave it even, as in XOT
    #[arg(long, alias = "xot", conflicts_with = "openings")]
    even_opening: bool,
    /// Begin each game with an opening drawn from this list
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    resources: EngineOptions,
}

/// The players that were named, the first side's first.
pub type Named = [Option<PlayerSpec>; 2];

/// Opens a game. A side that is not named is a person, unless the other one is.
pub fn play<G: Playable>(
    named: Named,
    size: Size,
    options: &PlayOptions,
    context: &Context,
) -> Done {
    if options.resume {
        return context.open(|env| {
            env.allow(options.common.resources.get());
            let (games, faults) = env.history.all();
            let unfinished = games
                .into_iter()
                .find(|game| game.game == G::GAME && game.ending.is_none());
            let fault = faults
                .first()
                .map(|fault| format!("{fault}; the file is left as it is"));
            fault.iter().for_each(|fault| env.warn(fault));
            game::resume(
                unfinished.ok_or_else(|| {
                    format!(
                        "there is no unfinished game of {} to resume{}",
                        G::TITLE,
                        fault.map(|fault| format!(" ({fault})")).unwrap_or_default()
                    )
                })?,
                env,
            )
        });
    }
    let first_is_computer = named[0].as_ref().is_some_and(|spec| !spec.is_human());
    let defaults = [
        "human",
        if first_is_computer {
            "human"
        } else {
            DEFAULT_OPPONENT
        },
    ];
    open::<G>(
        named,
        defaults,
        size,
        options.clock,
        &WatchOptions {
            delay: DEFAULT_DELAY.as_millis() as u64,
            loops: false,
            common: options.common.clone(),
        },
        context,
    )
}

/// Opens a game between two computers.
pub fn watch<G: Playable>(
    named: Named,
    size: Size,
    options: &WatchOptions,
    context: &Context,
) -> Done {
    open::<G>(named, G::WATCHED, size, None, options, context)
}

fn open<G: Playable>(
    [first, second]: Named,
    defaults: [&str; 2],
    size: Size,
    clock: Option<TimeControl>,
    options: &WatchOptions,
    context: &Context,
) -> Done {
    let start = G::start(size)?;
    let source = match &options.common.openings {
        Some(path) => Some(OpeningSource::Listed(
            telling(path, read_openings(path, &start)?).into(),
        )),
        None => options
            .common
            .even_opening
            .then(|| OpeningSource::Even(start.clone())),
    };
    let fixture = Fixture {
        record: Record::new(start),
        opening: 0,
        lot: None,
        players: [
            first.map_or_else(|| defaults[0].parse(), Ok)?,
            second.map_or_else(|| defaults[1].parse(), Ok)?,
        ],
        seed: options.common.seed.get(),
        delay: Duration::from_millis(options.delay),
        loops: options.loops,
        clock,
    };
    context.open(|env| {
        env.allow(options.common.resources.get());
        fixture.open_by_lot(source, env)
    })
}

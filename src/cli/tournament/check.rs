//! `tournament check`.

use super::TimeOptions;
use crate::{
    catalog::{GameId, with_game},
    cli::{Context, Done, Failure, options::within},
    game::minimax::MAX_PLY,
    players::{PlayerSpec, java::DEFAULT_PLY},
    size::Size,
    text::count,
    tournament::check::{CheckOptions, Finding, Level, Purpose, check},
};

/// The arguments of `tournament check`.
#[derive(clap::Args)]
pub struct Args {
    /// The entry, such as java:c4Group1.java or 'gtp:python3 bot.py'
    spec: PlayerSpec,
    /// reversi or connect4
    #[arg(long, value_name = "G", default_value = "connect4")]
    game: GameId,
    /// A board to try; give it once for each [default: a varied few]
    #[arg(long, value_name = "S", value_delimiter = ',')]
    size: Vec<Size>,
    /// The depth for a Java entry that names none
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLY, allow_negative_numbers = true, value_parser = within(1..=MAX_PLY))]
    ply: u32,
    #[command(flatten)]
    times: TimeOptions,
}

/// Runs `tournament check`.
pub fn run(args: Args, context: &mut Context) -> Done {
    let stop = super::stop_on_signals()?;
    let options = CheckOptions {
        purpose: Purpose::Playing,
        sizes: args.size,
        ply: args.ply,
        time_limits: args.times.get(),
    };
    let (mut problems, mut printed) = (0, Ok(()));
    let mut tell = |finding: Finding| {
        problems += u32::from(finding.level == Level::Problem);
        printed = context.out.answer(&finding, || describe(&finding));
        if printed.is_err() {
            stop.request();
        }
    };
    let checked = with_game!(args.game, G => check::<G>(&args.spec, &options, &stop, &mut tell));
    printed?;
    checked?;
    let label = args.spec.label();
    if problems > 0 {
        return Err(Failure::input(format!(
            "{label} has {}",
            count(problems, "problem")
        )));
    }
    context
        .out
        .text(format!("{label} is ready to play {}", args.game.title()))
}

fn describe(finding: &Finding) -> String {
    let level = match finding.level {
        Level::Ok => "ok",
        Level::Note => "note",
        Level::Problem => "PROBLEM",
    };
    let size = finding
        .size
        .as_ref()
        .map(|size| format!("{size}: "))
        .unwrap_or_default();
    let detail = finding
        .detail
        .lines()
        .map(|line| format!("\n{:11}{line}", ""));
    format!(
        "{level:9}{size}{}{}",
        finding.finding,
        detail.collect::<String>()
    )
}

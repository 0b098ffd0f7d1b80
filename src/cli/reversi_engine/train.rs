//! `reversi train`.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;

use crate::cli::options::{ThreadsOption, within};
use crate::cli::{Context, Done};
use crate::reversi::engine::train::{Effort, Plan, Training};
use crate::text::{count, duration, grouped, name_of};

/// The arguments of `reversi train`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder for samples, the checkpoint and weights.bin; a run that is there carries on
    #[arg(value_name = "FOLDER")]
    folder: PathBuf,
    /// Stop when the folder has this many rounds
    #[arg(long, value_name = "N", default_value_t = 30, allow_negative_numbers = true, value_parser = within(1..=100_000u32))]
    rounds: u32,
    /// Games in each round
    #[arg(long, value_name = "N", default_value_t = 5000, allow_negative_numbers = true, value_parser = within(1..=1_000_000usize))]
    games: usize,
    /// Plies that the players search
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true, value_parser = within(1..=20usize))]
    depth: usize,
    /// Empty squares from which they play exactly
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(4..=24usize))]
    exact: usize,
    /// The newest rounds whose positions are fitted
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true, value_parser = within(1..=1000u32))]
    window: u32,
    /// The size of the first steps of each fit, in thousandths; smaller suits later rounds
    #[arg(long, value_name = "N", default_value_t = 15, allow_negative_numbers = true, value_parser = within(1..=50u16))]
    rate: u16,
    /// Begin a new run from this program's weights, and not from nothing
    #[arg(long)]
    from_built_in: bool,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// Trains until the folder has the rounds asked for.
pub fn run(args: &Args, context: &mut Context) -> Done {
    let effort = Effort {
        depth: args.depth,
        exact: args.exact,
    };
    let plan = Plan {
        games: args.games,
        effort,
        window: args.window,
        rate: f32::from(args.rate) / 1000.0,
        threads: args.threads.get(),
    };
    let mut training = Training::open(&args.folder, args.from_built_in)?;
    while training.rounds() < args.rounds {
        let (bar, started) = (
            context.out.progress(Some(args.games as u64)),
            Instant::now(),
        );
        let round = training.round(plan, &|games| bar.inc(games as u64))?;
        drop(bar);
        let time = started.elapsed();
        let fields = json!({
            "round": round.number, "samples": round.samples, "error": round.fresh_error,
            "fit_error": round.fit_error, "seconds": time.as_secs_f64(),
        });
        context.out.answer(fields, || {
            format!(
                "round {}: {} positions, error {:.2} disks before fitting and {:.2} during, {}",
                round.number,
                grouped(round.samples as u64),
                round.fresh_error,
                round.fit_error,
                duration(time),
            )
        })?;
    }
    let (rounds, path) = (
        count(training.rounds(), "round"),
        name_of(&training.weights_path()),
    );
    context
        .out
        .text(format!("The weights after {rounds} are in {path}"))
}

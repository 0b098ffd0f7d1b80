//! The `pack` command.

mod bench;
mod class;
mod fit;
mod options;
mod run;
mod screens;
mod solve;

use std::path::{Path, PathBuf};

use serde::Serialize;

pub use bench::bench;

use super::{Context, Done, Failure, options::within};
use crate::{
    packing::{best, export, run::Run},
    store::{check_writable, write_atomically},
    text::{count, grouped},
    tui::screens::packing,
};

/// The arguments of `pack`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Screen(screens::Command),
    /// Find the best place for one piece on a board from a file, or try the place given
    Fit(fit::Args),
    /// Place pieces in their order until one fits nowhere
    Run(run::Args),
    /// Fill the most cells with any of the pieces, in any order, and prove it
    Solve(solve::Args),
    /// Learn the weights of the best strategy from nothing (for developers)
    Train {
        /// Where to write them
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Learn the network that judges the last 128 cells instead
        #[arg(long)]
        network: bool,
        /// The practice boards to pack [default: 500000, or 250000 for the network]
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=1_000_000_000usize))]
        boards: Option<usize>,
        /// The seed of those boards and their pieces
        #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
        seed: u64,
    },
}

/// Runs `pack`.
pub fn run(args: Args, context: &mut Context) -> Done {
    match args.command {
        None => context.open(packing::open),
        Some(Command::Screen(command)) => screens::open(command, context),
        Some(Command::Fit(args)) => fit::run(&args, context),
        Some(Command::Run(args)) => run::run(&args, context),
        Some(Command::Solve(args)) => solve::run(&args, context),
        Some(Command::Train {
            out,
            network,
            boards,
            seed,
        }) => {
            check_writable(&out)?;
            let boards = boards.unwrap_or(if network { 250_000 } else { 500_000 });
            let progress = context.out.progress(Some(boards as u64));
            let train = if network {
                best::train_network
            } else {
                best::train_weights
            };
            let weights = train(boards, seed, |done| progress.set_position(done as u64));
            Ok(write_atomically(&out, &weights)?)
        }
    }
}

fn save(run: &Run, path: &Path) -> Done {
    if path == "-" {
        return Err(Failure::input(
            "--out needs a file's name; the board is printed anyway",
        ));
    }
    Ok(write_atomically(
        path,
        export::content(run, path).as_bytes(),
    )?)
}

/// The JSON fields that `run` and `solve` share.
#[derive(Serialize)]
struct Packed {
    placements: Vec<Placement>,
    board: Vec<String>,
    filled: usize,
    cells: usize,
    gaps: usize,
}

#[derive(Serialize)]
struct Placement {
    piece: char,
    row: usize,
    col: usize,
    turns: usize,
    score: u8,
}

impl Packed {
    fn new(run: &Run) -> Self {
        let placements = run.steps.iter().map(|step| Placement {
            piece: step.spot.piece().letter(),
            row: step.spot.row + 1,
            col: step.spot.col + 1,
            turns: step.spot.pose.outline().turns,
            score: step.score,
        });
        Self {
            placements: placements.collect(),
            board: run.board.lines(' '),
            filled: run.board.filled(),
            cells: run.cells(),
            gaps: run.board.gaps(),
        }
    }
}

/// `21 pieces placed: 84 of 100 cells filled (84.0%), 16 gaps`.
fn summary(run: &Run) -> String {
    format!(
        "{} placed: {} of {} filled ({}), {}",
        count(run.steps.len(), "piece"),
        grouped(run.board.filled() as u64),
        count(run.cells(), "cell"),
        run.percent(),
        count(run.board.gaps(), "gap"),
    )
}

//! `pack solve`: the exact solver.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{
    Packed,
    options::{BoardOptions, pieces_of},
    summary,
};
use crate::{
    cli::{Context, Done},
    packing::{
        run::{Run, Setup},
        sequence::{count, format_counts},
        solver::{DEFAULT_TIME, solve},
    },
    search::Budget,
    text::quoted,
};

/// The arguments of `pack solve`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// The pieces to choose from, such as OOTTLLJIS, O O T or O2T2L2
    #[arg(long, value_name = "LETTERS", num_args = 1.., required = true)]
    pieces: Vec<String>,
    /// Give the best packing found after this long, even with no proof [default: 60]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Save the board: as a picture if the name ends in .svg, else as text
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The solver uses one thread, but a script may give every search the same options.
    #[arg(long = "threads", hide = true)]
    _threads: Option<std::num::NonZeroUsize>,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| {
        format!(
            "{} is not a time: give seconds from 0, such as 10 or 0.5",
            quoted(text)
        )
    })
}

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    packed: Packed,
    optimal: bool,
    bound: usize,
    unused: String,
    reason: Option<String>,
    nodes: u64,
    seconds: f64,
}

/// Runs `pack solve`.
pub fn run(args: &Args, context: &mut Context) -> Done {
    args.board.keep_apart_from(args.out.as_deref())?;
    let board = args.board.get(Setup::DEFAULT_SIZE)?;
    let counts = count(pieces_of(&args.pieces)?);
    let (progress, start) = (context.out.progress(None), Instant::now());
    let budget = Budget::UNLIMITED.with_time(args.seconds.unwrap_or(DEFAULT_TIME));
    let solution = solve(&board, &counts, budget);
    let seconds = start.elapsed().as_secs_f64();
    drop(progress);
    let run = Run::of_spots(&board, &solution.spots);
    let used = count(solution.spots.iter().map(|spot| spot.piece()));
    let unused = format_counts(&std::array::from_fn(|piece| counts[piece] - used[piece]));
    let fields = Fields {
        packed: Packed::new(&run),
        optimal: solution.is_optimal(),
        bound: board.filled() + 4 * solution.most,
        unused: unused.clone(),
        reason: solution.reason.map(|reason| reason.to_string()),
        nodes: solution.nodes,
        seconds,
    };
    if let Some(path) = &args.out {
        super::save(&run, path)?;
    }
    context.out.answer(fields, || {
        let unused = if unused.is_empty() {
            unused
        } else {
            format!(" Not used: {unused}.")
        };
        format!(
            "{}\n\n{}.{unused}\n{}",
            run.board,
            summary(&run),
            solution.verdict().join("\n")
        )
    })
}

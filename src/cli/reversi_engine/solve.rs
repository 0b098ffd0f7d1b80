//! `reversi solve`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::json;

use crate::cli::{Context, Done, options::ResourceOptions, output::notes_about};
use crate::game::{Game, Record};
use crate::reversi::engine::{Goal, Progress, Solution, Solver};
use crate::reversi::{Move, Reversi, records::stream_games};
use crate::search::Budget;
use crate::size::Size;
use crate::text::{FileError, Listing, grouped};

/// The progress message changes once in this many nodes.
const NODES_PER_MESSAGE: u64 = 2_000_000;

/// The arguments of `reversi solve`.
#[derive(clap::Args)]
pub struct Args {
    /// A position a line, as OBF (the squares, then X or O to move) or as a move list; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Only find out who wins, which is quicker: the score is 1, 0 or -1
    #[arg(long, visible_alias = "weak")]
    wld: bool,
    /// The board's size for move lists: even, from 4 to 26
    #[arg(long, value_name = "N", default_value = "8")]
    size: Size,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Solves every position of the file, and answers each as soon as it is done.
pub fn run(args: &Args, context: &mut Context) -> Done {
    let start = Reversi::start(args.size)?;
    let goal = if args.wld { Goal::Outcome } else { Goal::Score };
    let solver = Solver::new(args.resources.get());
    let listing = Listing::open(&args.file, notes_about(&args.file))?;
    for item in stream_games(listing, start) {
        let solved = item.and_then(|(line, record)| {
            solve(line, position_of(&record), solver, goal, context)
                .map(|solution| (line, solution))
                .map_err(|cause| FileError::at(&args.file, line, cause))
        });
        match solved {
            Ok((line, solution)) => print(line, &solution, goal, context)?,
            Err(error) => context.out.bad_input(error),
        }
    }
    Ok(())
}

/// A position that was written out keeps its side to move, even one that must pass.
fn position_of(record: &Record<Reversi>) -> &Reversi {
    if record.moves().iter().all(|&mv| mv == Move::Pass) {
        record.start()
    } else {
        record.position()
    }
}

fn solve(
    line: usize,
    position: &Reversi,
    solver: Solver,
    goal: Goal,
    context: &Context,
) -> Result<Solution, String> {
    // An easy position is over before a spinner could be seen, so it gets none.
    let spinner = std::sync::OnceLock::new();
    let (out, messages) = (&context.out, AtomicU64::new(0));
    let report = |Progress { nodes, guess }| {
        let due = nodes / NODES_PER_MESSAGE;
        if messages.fetch_max(due, Relaxed) < due {
            let guess = guess.map(|(mv, score)| {
                format!(", probably {} and about {score:+}", Reversi::move_name(mv))
            });
            let message = format!(
                "line {line}: {} million nodes{}",
                grouped(nodes / 1_000_000),
                guess.unwrap_or_default()
            );
            spinner
                .get_or_init(|| out.progress(None))
                .set_message(message);
        }
    };
    let solution = solver
        .solve(position, goal, Budget::UNLIMITED, &report)
        .map_err(|error| error.to_string())?;
    solution.ok_or_else(|| "the search was stopped".into())
}

fn print(line: usize, solution: &Solution, goal: Goal, context: &mut Context) -> Done {
    let &Solution { score, nodes, .. } = solution;
    let (mv, seconds) = (
        solution.line.first().map(|&mv| Reversi::move_name(mv)),
        solution.time.as_secs_f64(),
    );
    let fields =
        json!({ "line": line, "score": score, "move": mv, "nodes": nodes, "seconds": seconds });
    context.out.answer(fields, || {
        let result = match (goal, score) {
            (Goal::Score, _) => format!("{score:+}"),
            (Goal::Outcome, 1..) => "win".into(),
            (Goal::Outcome, 0) => "draw".into(),
            (Goal::Outcome, _) => "loss".into(),
        };
        let mv = mv.as_deref().unwrap_or("over");
        format!(
            "line {line:>3}: {result:>4}  {mv:<4} {:>15} nodes {seconds:>9.3} s",
            grouped(nodes)
        )
    })
}

//! `connect4 solve`.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{interrupt::Interrupt, positions};
use crate::{
    cli::{Context, Done, Failure, options::ResourceOptions, output::Output},
    connect4::{
        Connect4,
        engine::solver::{Bounds, Goal, Solver},
    },
    game::Game,
    search::Budget,
    size::Size,
    stop::Stop,
    text::{FileError, count},
};

/// A search shows its progress after this long, and again at this interval.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// The arguments of `connect4 solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The positions, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// ROWSxCOLS, with (rows + 1) x columns at most 128
    #[arg(long, value_name = "S", default_value_t = Connect4::DEFAULT_SIZE)]
    size: Size,
    /// Print only the sign of the score: 1 a win, 0 a draw, -1 a loss
    #[arg(long)]
    weak: bool,
    /// Search without the opening book
    #[arg(long)]
    no_book: bool,
    /// Forget the table between lines
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Answers each line of the file.
pub fn run(args: Args, context: &mut Context) -> Done {
    let start = Connect4::start(args.size)?;
    let mut solver = Solver::new(args.size, args.resources.get())?;
    if args.no_book {
        solver = solver.without_book();
    }
    let goal = if args.weak { Goal::Sign } else { Goal::Score };
    let interrupt = Interrupt::listen()?;
    for listed in positions::read(&args.file, start)? {
        let listed = match listed {
            Ok(listed) => listed,
            Err(error) => {
                context.out.bad_input(error);
                continue;
            }
        };
        if args.fresh {
            solver.forget();
        }
        let (game, moves) = (listed.record.position(), listed.record.text());
        let (solved, was_stopped) =
            interrupt.during(|stop| timed(&mut solver, game, goal, stop, &context.out));
        if let Some(score) = goal.answer(solved.bounds) {
            let Solved { nodes, time, .. } = solved;
            context.out.answer(
                json!({ "line": listed.line, "moves": moves, "score": score, "nodes": nodes, "seconds": time.as_secs_f64() }),
                || format!("{moves} {score} {nodes} {}", time.as_micros()),
            )?;
        }
        if was_stopped {
            let cause = format!("stopped; {}", so_far(solved.bounds, solved.nodes));
            return Err(Failure::input(FileError::at(
                &args.file,
                listed.line,
                cause,
            )));
        }
    }
    Ok(())
}

/// What one search found, and what it took.
pub struct Solved {
    /// What is known of the score.
    pub bounds: Bounds,
    /// The positions visited, the first included.
    pub nodes: u64,
    /// The wall time.
    pub time: Duration,
}

/// Solves `game`, and shows the bounds so far if that takes long.
pub fn timed(
    solver: &mut Solver,
    game: &Connect4,
    goal: Goal,
    stop: &Stop,
    out: &Output,
) -> Solved {
    let (before, started) = (solver.nodes, Instant::now());
    let (mut progress, mut next_news) = (None, PROGRESS_INTERVAL);
    let bounds = solver.solve(game, goal, Budget::until(stop), &mut |bounds, nodes| {
        if started.elapsed() >= next_news {
            next_news += PROGRESS_INTERVAL;
            progress
                .get_or_insert_with(|| out.progress(None))
                .set_message(so_far(bounds, nodes));
        }
    });
    Solved {
        bounds,
        nodes: (solver.nodes - before).max(1),
        time: started.elapsed(),
    }
}

fn so_far(Bounds { lower, upper }: Bounds, nodes: u64) -> String {
    format!(
        "the score is from {lower} to {upper} after {}",
        count(nodes, "node")
    )
}

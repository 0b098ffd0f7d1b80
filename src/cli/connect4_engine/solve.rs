//! `connect4 solve`.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::json;

use super::progress::{INTERVAL, Progress};
use crate::{
    cli::{Context, Done, interrupt::Interrupt, options::EngineOptions, output::notes_about},
    connect4::{
        Column, Connect4,
        engine::solver::{Bounds, Goal, Solver, SolverError, check_size},
        read::{Listed, Sizing, positions},
    },
    game::Game,
    search::Budget,
    size::Size,
    stop::Stop,
    text::{FileError, Listing, count},
};

/// After this many positions the rate is worth a line.
const MANY_POSITIONS: u64 = 100;

/// The arguments of `connect4 solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The positions, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// ROWSxCOLS, with (rows + 1) x columns at most 128 [default: 6x7, or a drawn board's own]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    /// Also print the mover's score after each column, or - for a full one
    #[arg(long)]
    columns: bool,
    /// Print only the sign of the score: 1 a win, 0 a draw, -1 a loss
    #[arg(long)]
    weak: bool,
    /// Forget the table between lines
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    resources: EngineOptions,
}

impl Args {
    fn solver(&self, size: Size) -> Result<Solver, SolverError> {
        Solver::new(size, self.resources.get())
    }
}

/// Answers each position of the file.
pub fn run(args: Args, context: &mut Context) -> Done {
    let sizing = Sizing::new(args.size)?;
    let mut solver = args.solver(sizing.start().size())?;
    let goal = if args.weak { Goal::Sign } else { Goal::Score };
    let interrupt = Interrupt::listen()?;
    let (progress, mut tell) = (Progress::new(&args.file), notes_about(&args.file));
    let listing = Listing::open(&args.file, |note| progress.aside(|| tell(note)))?;
    let mut done = 0;
    for listed in positions(listing, sizing) {
        let listed = listed.and_then(|listed| match check_size(listed.record.start().size()) {
            Ok(()) => Ok(listed),
            Err(error) => Err(FileError::at(&args.file, listed.line, error)),
        });
        let listed = match listed {
            Ok(listed) => listed,
            Err(error) => {
                progress.aside(|| context.out.bad_input(error));
                continue;
            }
        };
        let game = listed.record.position();
        if solver.size() != game.size() {
            solver = args.solver(game.size())?;
        } else if args.fresh {
            solver.forget();
        }
        let show = &mut |news: String| progress.show(listed.line, done, &news);
        let ((solved, columns), was_stopped) = interrupt.during(|stop| {
            let mut solve = |game: &Connect4| timed(&mut solver, game, goal, stop, show);
            let mut solved = solve(game);
            let columns = args
                .columns
                .then(|| score_columns(game, goal, &mut solved, solve));
            (solved, columns)
        });
        if let Some(score) = goal
            .answer(solved.bounds)
            .filter(|_| !(was_stopped && args.columns))
        {
            progress.aside(|| print(&listed, score, &solved, columns, context))?;
        }
        if was_stopped {
            let cause = format!("stopped; {}", so_far(solved.bounds, solved.nodes));
            return Err(FileError::at(&args.file, listed.line, cause).into());
        }
        done += 1;
        progress.advance(listed.line, done);
    }
    if done >= MANY_POSITIONS {
        progress.aside(|| {
            context
                .out
                .note(format_args!("Solved {}.", progress.summary(done)))
        });
    }
    Ok(())
}

/// The mover's score after each column that can be played. The cost is added to `total`.
fn score_columns(
    game: &Connect4,
    goal: Goal,
    total: &mut Solved,
    mut solve: impl FnMut(&Connect4) -> Solved,
) -> Vec<Option<i32>> {
    let score = |col| {
        game.check(col).ok()?;
        let reply = solve(&game.after(col));
        total.nodes += reply.nodes;
        total.time += reply.time;
        goal.answer(reply.bounds).map(|score| -score)
    };
    (0..game.size().cols).map(Column::new).map(score).collect()
}

fn print(
    listed: &Listed,
    score: i32,
    &Solved { nodes, time, .. }: &Solved,
    columns: Option<Vec<Option<i32>>>,
    context: &mut Context,
) -> Done {
    let moves = listed.moves();
    let mut fields = json!({ "line": listed.line, "moves": moves, "score": score, "nodes": nodes, "seconds": time.as_secs_f64() });
    if let Some(columns) = &columns {
        fields["columns"] = json!(columns);
    }
    context.out.answer(fields, || {
        let moves = moves.as_deref().unwrap_or("board");
        let column = |score: &Option<i32>| score.map_or(" -".into(), |score| format!(" {score}"));
        let columns: String = columns.iter().flatten().map(column).collect();
        format!("{moves} {score} {nodes} {}{columns}", time.as_micros())
    })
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

/// Solves `game`, and gives `show` the bounds so far if that takes long.
pub fn timed(
    solver: &mut Solver,
    game: &Connect4,
    goal: Goal,
    stop: &Stop,
    show: &mut dyn FnMut(String),
) -> Solved {
    let (before, started) = (solver.nodes, Instant::now());
    let mut next_news = INTERVAL;
    let bounds = solver.solve(game, goal, Budget::until(stop), &mut |bounds, nodes| {
        if started.elapsed() >= next_news {
            next_news += INTERVAL;
            show(so_far(bounds, nodes));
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

//! `bench connect4`: the solver with no book and an empty table for each position.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::solve;
use crate::{
    cli::{
        Context, Done,
        options::{ResourceOptions, within},
        output::notes_about,
    },
    connect4::{
        Connect4,
        engine::solver::{Bounds, Goal, Solver},
        read::{Sizing, positions},
    },
    game::Game,
    seed::SeededRng,
    size::Size,
    stop::Stop,
    text::{FileError, Listing, grouped, name_of},
};

/// Our own sets: a name, the empty cells, and the number of positions.
const SETS: [(&str, usize, usize); 3] = [
    ("endgame", 16, 1000),
    ("middle game", 26, 200),
    ("opening", 34, 30),
];

/// The options of the benchmark. `plyground bench` alone parses them from no arguments.
#[derive(clap::Parser)]
pub struct BenchArgs {
    /// Positions as `connect4 solve` reads them; a score after one is checked [default: our own]
    file: Option<PathBuf>,
    /// ROWSxCOLS, with (rows + 1) x columns at most 128
    #[arg(long, value_name = "S", default_value_t = Connect4::DEFAULT_SIZE)]
    size: Size,
    /// Measure only the first N positions of each set
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=usize::MAX))]
    first: Option<usize>,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// The sums over one set.
#[derive(Default)]
struct Totals {
    positions: u64,
    nodes: u64,
    seconds: f64,
}

impl Totals {
    /// Solves `game` and returns its score.
    fn measure(&mut self, solver: &mut Solver, game: &Connect4, context: &Context) -> i32 {
        solver.forget();
        let mut spinner = None;
        let solved = solve::timed(solver, game, Goal::Score, &Stop::new(), &mut |news| {
            let spinner = spinner.get_or_insert_with(|| context.out.progress(None));
            spinner.set_message(news);
        });
        self.positions += 1;
        self.nodes += solved.nodes;
        self.seconds += solved.time.as_secs_f64();
        solved.bounds.lower
    }

    fn print(&self, set: &str, context: &mut Context) -> Done {
        let Self {
            positions,
            nodes,
            seconds,
        } = *self;
        let fields = json!({ "topic": "connect4", "set": set, "positions": positions, "nodes": nodes, "seconds": seconds });
        let each = positions.max(1);
        context.out.answer(fields, || {
            format!(
                "{positions:>9} {:>10.3} {:>13} {:>10.1}  {set}",
                1e3 * seconds / each as f64,
                grouped(nodes / each),
                nodes as f64 / seconds.max(1e-9) / 1e6
            )
        })
    }
}

/// Measures the solver.
pub fn bench(args: BenchArgs, context: &mut Context) -> Done {
    let (start, resources) = (Connect4::start(args.size)?, args.resources.get());
    let mut solver = Solver::new(
        args.size,
        crate::game::Resources {
            book: false,
            ..resources
        },
    )?;
    let first = args.first.unwrap_or(usize::MAX);
    let heading = format!(
        "Connect Four solver: {}, {}, no book, an empty table for each position\npositions    ms each    nodes each  M nodes/s  set",
        args.size,
        crate::text::count(resources.threads, "thread")
    );
    if let Some(file) = &args.file {
        let totals = measure_file(file, start, first, &mut solver, context)?;
        context.out.text(heading)?;
        return totals.print(&name_of(file), context);
    }
    context.out.text(heading)?;
    for (name, empties, count) in SETS {
        let mut rng = SeededRng::new(empties as u64);
        let mut totals = Totals::default();
        for _ in 0..count.min(first) {
            totals.measure(
                &mut solver,
                &quiet_position(&start, empties, &mut rng),
                context,
            );
        }
        totals.print(name, context)?;
    }
    Ok(())
}

fn measure_file(
    file: &Path,
    start: Connect4,
    first: usize,
    solver: &mut Solver,
    context: &mut Context,
) -> Result<Totals, FileError> {
    let mut totals = Totals::default();
    let sizing = Sizing::new(Some(start.size())).map_err(|error| FileError::new(file, error))?;
    for listed in positions(Listing::open(file, notes_about(file))?, sizing).take(first) {
        match listed {
            Ok(listed) => {
                let score = totals.measure(solver, listed.record.position(), context);
                if let Some(expected) = listed
                    .score
                    .filter(|&expected| expected != i64::from(score))
                {
                    let cause = format!("the score is {score}, but the file says {expected}");
                    context
                        .out
                        .bad_input(FileError::at(file, listed.line, cause));
                }
            }
            Err(error) => context.out.bad_input(error),
        }
    }
    Ok(totals)
}

/// Random moves that allow no win at once, until `empties` cells are left or no such move is.
fn quiet_position(start: &Connect4, empties: usize, rng: &mut SeededRng) -> Connect4 {
    let mut game = start.clone();
    while game.empty_cells() > empties {
        let mut moves = game.legal_moves();
        rng.shuffle(&mut moves);
        let mut children = moves.into_iter().map(|mv| game.after(mv));
        match children.find(|child| Bounds::at_sight(child).exact().is_none()) {
            Some(child) => game = child,
            None => break,
        }
    }
    game
}

//! `bench pack`.

use std::time::Instant;

use serde_json::json;

use crate::{
    cli::{Context, Done},
    packing::{
        Board,
        run::{Setup, Strategy, Tally},
        sequence::{self, random_pieces},
        solver::solve,
    },
    search::Budget,
    text::count,
};

/// Each strategy with its board and its number of runs.
const RUNS: [(Strategy, usize, usize, u64); 4] = [
    (Strategy::Classic, 20, 10, 2000),
    (Strategy::Best, 20, 10, 20),
    (Strategy::Classic, 1000, 1000, 1),
    (Strategy::Best, 1000, 1000, 1),
];
const SOLVED_SETS: u64 = 2000;

/// Times both strategies and the solver, on one thread.
pub fn bench(context: &mut Context) -> Done {
    for (strategy, rows, cols, runs) in RUNS {
        let setup = Setup::new(Board::new(rows, cols)?, strategy);
        let (mut fill, started) = (Tally::default(), Instant::now());
        (0..runs).for_each(|seed| fill.add(100.0 * setup.run(seed).fill()));
        let (name, size) = (strategy.name(), format!("{rows}x{cols}"));
        let seconds = started.elapsed().as_secs_f64() / runs as f64;
        context.out.answer(
            json!({ "bench": name, "size": size, "runs": runs, "fill": fill.mean, "seconds": seconds }),
            || format!("{name} on {size}: {:.2} ms a run, {:.2}% filled in {}", seconds * 1e3, fill.mean, count(runs, "run")),
        )?;
    }
    let (board, started) = (Board::new(20, 10)?, Instant::now());
    let is_proved = |&seed: &u64| {
        solve(
            &board,
            &sequence::count(random_pieces(seed, 50)),
            Budget::UNLIMITED,
        )
        .is_optimal()
    };
    let proved = (0..SOLVED_SETS).filter(is_proved).count();
    let seconds = started.elapsed().as_secs_f64() / SOLVED_SETS as f64;
    context.out.answer(
        json!({ "bench": "solver", "size": "20x10", "runs": SOLVED_SETS, "proved": proved, "seconds": seconds }),
        || format!("solver on 20x10: {:.2} ms a set, {} proved", seconds * 1e3, count(proved, "random set")),
    )
}

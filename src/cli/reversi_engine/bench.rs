//! `bench reversi`.

use serde_json::json;

use crate::cli::options::{ResourceOptions, within};
use crate::cli::{Context, Done};
use crate::reversi::Reversi;
use crate::reversi::engine::bench::{Setup, Timing, positions};
use crate::text::{count, grouped};

/// The empty squares of the midgame positions.
const MIDGAME_EMPTIES: usize = 40;

/// The options of the benchmark. `plyground bench` alone parses them from no arguments.
#[derive(clap::Parser)]
pub struct BenchArgs {
    /// Positions for each measurement
    #[arg(long, value_name = "N", default_value_t = 8, allow_negative_numbers = true, value_parser = within(1..=1000usize))]
    positions: usize,
    /// Empty squares of the positions that are solved
    #[arg(long, value_name = "N", default_value_t = 20, allow_negative_numbers = true, value_parser = within(1..=30usize))]
    empties: usize,
    /// Plies of the midgame searches
    #[arg(long, value_name = "N", default_value_t = 13, allow_negative_numbers = true, value_parser = within(1..=30usize))]
    depth: usize,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Times the solver and the midgame search, on each instruction set and on all threads.
pub fn bench(args: BenchArgs, context: &mut Context) -> Done {
    let (setups, some) = (
        Setup::all(args.resources.get()),
        count(args.positions, "position"),
    );
    context.out.text(format!(
        "Reversi: solving {some} with {}",
        count(args.empties, "empty square")
    ))?;
    let endings = positions(args.positions, args.empties);
    for &setup in &setups {
        measure(
            "solve",
            setup,
            &endings,
            |position| setup.solve(position),
            context,
        )?;
    }
    context
        .out
        .text(format!("Reversi: searching {some} to depth {}", args.depth))?;
    let midgames = positions(args.positions, MIDGAME_EMPTIES);
    for &setup in &setups {
        measure(
            "search",
            setup,
            &midgames,
            |position| Some(setup.search(position, args.depth)),
            context,
        )?;
    }
    Ok(())
}

fn measure(
    task: &str,
    setup: Setup,
    positions: &[Reversi],
    time: impl Fn(&Reversi) -> Option<Timing>,
    context: &mut Context,
) -> Done {
    let bar = context.out.progress(Some(positions.len() as u64));
    let (mut nodes, mut seconds) = (0, 0.0);
    for timing in bar.wrap_iter(positions.iter()).filter_map(time) {
        nodes += timing.nodes;
        seconds += timing.time.as_secs_f64();
    }
    drop(bar);
    let (kernel, threads) = (setup.kernel(), setup.threads());
    let fields = json!({
        "topic": "reversi", "task": task, "kernel": kernel, "threads": threads,
        "positions": positions.len(), "nodes": nodes, "seconds": seconds,
    });
    context.out.answer(fields, || {
        let (threads, speed) = (
            count(threads, "thread"),
            nodes as f64 / seconds.max(1e-9) / 1e6,
        );
        format!(
            "  {kernel:<9} {threads:<11} {:>13} nodes {seconds:>8.3} s {speed:>7.1} M nodes/s",
            grouped(nodes)
        )
    })
}

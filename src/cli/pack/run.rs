//! `pack run`: one run in full, or the mean of many.

use std::{collections::BTreeMap, path::PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    Packed,
    options::{Placer, RunOptions},
    summary,
};
use crate::{
    cli::{
        Context, Done,
        options::{SeedOption, ThreadsOption, within},
    },
    packing::run::{Run, Setup, Tally},
    text::{count, grouped},
};

/// The cells of all the runs that are held at once, before they are printed in order.
const BATCH_CELLS: usize = 20_000;

/// The most lines of the table of fills.
const MAX_TABLE_ROWS: usize = 20;

/// The arguments of `pack run`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: RunOptions,
    /// The course's strategy, our strongest, or a student's find_best_place.m
    #[arg(
        long,
        value_name = "classic|best|octave:DIR",
        default_value = "classic"
    )]
    strategy: Placer,
    /// How many runs to make, on the seed and those after it
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = within(1..=1_000_000_000u64))]
    runs: u64,
    /// Save the last board: as a picture if the name ends in .svg, else as text
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    packed: Packed,
    unplaced: Option<char>,
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

impl Fields {
    fn new(run: &Run, setup: &Setup, seed: u64) -> Self {
        let (unplaced, seed) = (
            run.stuck.map(|piece| piece.letter()),
            setup.pieces.is_none().then_some(seed),
        );
        Self {
            packed: Packed::new(run),
            unplaced,
            seed,
            fault: run.fault.clone(),
        }
    }
}

/// Runs `pack run`.
pub fn run(args: &Args, context: &mut Context) -> Done {
    args.setup.board.keep_apart_from(args.out.as_deref())?;
    let (setup, seed) = (
        args.setup.get(&args.strategy, Setup::DEFAULT_SIZE)?,
        args.seed.get(),
    );
    // A closed pipe ends the command, so the file is written before the result is printed.
    let save = |run: &Run| {
        args.out
            .as_ref()
            .map_or(Ok(()), |path| super::save(run, path))
    };
    if args.runs > 1 {
        return many(&setup, seed, args, save, context);
    }
    let progress = context.out.progress(None);
    let run = setup.run(seed);
    drop(progress);
    save(&run)?;
    run.fault
        .iter()
        .for_each(|fault| context.out.bad_input(fault));
    context.out.answer(Fields::new(&run, &setup, seed), || {
        describe(&run, &setup, seed)
    })
}

fn describe(run: &Run, setup: &Setup, seed: u64) -> String {
    let unstuck = if run.fault.is_some() {
        "The strategy failed"
    } else {
        "The pieces ran out"
    };
    let ending = run.stuck.map_or(unstuck.to_owned(), |piece| {
        format!("The next, {piece}, fits nowhere")
    });
    let seed = if setup.pieces.is_none() {
        format!(" Seed {seed}.")
    } else {
        String::new()
    };
    format!("{}\n\n{}.\n{ending}.{seed}", run.board, summary(run))
}

/// Makes the runs on every thread, reports them in order, and saves the last.
fn many(
    setup: &Setup,
    first_seed: u64,
    args: &Args,
    save: impl Fn(&Run) -> Done,
    context: &mut Context,
) -> Done {
    let threads = args.threads.get();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let batch = threads * (BATCH_CELLS / (setup.board.rows() * setup.board.cols())).clamp(1, 200);
    let progress = context.out.progress(Some(args.runs));
    let (mut tally, mut by_gaps, mut last) =
        (Tally::default(), BTreeMap::<usize, u64>::new(), None);
    while tally.count < args.runs {
        let indices = tally.count..args.runs.min(tally.count + batch as u64);
        let seeds: Vec<u64> = indices
            .map(|index| first_seed.wrapping_add(index))
            .collect();
        let one = |&seed: &u64| {
            let run = setup.run(seed);
            progress.inc(1);
            run
        };
        let runs: Vec<Run> = pool.install(|| seeds.par_iter().map(one).collect());
        for (seed, run) in seeds.into_iter().zip(runs) {
            if context.out.is_json() {
                progress.suspend(|| {
                    context
                        .out
                        .answer(Fields::new(&run, setup, seed), String::new)
                })?;
            }
            if let Some(fault) = &run.fault {
                progress.suspend(|| context.out.bad_input(format!("seed {seed}: {fault}")));
            }
            tally.add(100.0 * run.fill());
            *by_gaps.entry(run.board.gaps()).or_default() += 1;
            last = Some(run);
        }
        progress.set_message(format!("mean {:.2}%", tally.mean));
    }
    drop(progress);
    last.as_ref().map_or(Ok(()), save)?;
    let seeds = if setup.pieces.is_none() {
        format!(" from seed {first_seed}")
    } else {
        String::new()
    };
    let mean = format!(
        "Mean fill {:.3}%, standard error {:.3}%, over {} of {}{seeds}.",
        tally.mean,
        tally.error().unwrap_or(0.0),
        count(args.runs, "run"),
        setup.name(),
    );
    if context.out.is_json() {
        context.out.note(mean);
    } else {
        context.out.text(format!("{}{mean}", table(&by_gaps)))?;
    }
    Ok(())
}

/// A bar for each number of gaps, unless there are too many to be of use.
fn table(by_gaps: &BTreeMap<usize, u64>) -> String {
    if by_gaps.len() > MAX_TABLE_ROWS {
        return String::new();
    }
    let most = by_gaps.values().copied().max().unwrap_or(1);
    let row = |(gaps, &runs): (&usize, &u64)| {
        format!(
            "{gaps:>6} {:>9}  {}\n",
            grouped(runs),
            "#".repeat((40 * runs).div_ceil(most) as usize)
        )
    };
    format!(
        "  gaps      runs\n{}\n",
        by_gaps.iter().map(row).collect::<String>()
    )
}

//! `connect4 train`.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use crate::{
    cli::{
        Context, Done,
        options::{SeedOption, ThreadsOption, within},
    },
    connect4::engine::solver::training::Policy,
    store::{check_writable, write_atomically},
    text::count,
};

/// The arguments of `connect4 train`.
#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Train the order for every board but 6x7, instead of the one for 6x7
    #[arg(long)]
    any_size: bool,
    /// The random positions whose proofs it learns from
    #[arg(long, value_name = "N", default_value_t = 10_000, allow_negative_numbers = true, value_parser = within(1..=1_000_000u64))]
    positions: u64,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// Gathers samples, fits the policy to them and writes it.
pub fn run(args: Args, context: &mut Context) -> Done {
    check_writable(&args.out)?;
    let seed = args.seed.get();
    let policy = if args.any_size {
        Policy::AnySize
    } else {
        Policy::Standard
    };
    let progress = context.out.progress(Some(args.positions));
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.get())
        .build()?;
    let proofs: Result<Vec<_>, _> = threads.install(|| {
        let numbers = (1..=args.positions)
            .into_par_iter()
            .inspect(|_| progress.inc(1));
        numbers.map(|number| policy.gather(seed, number)).collect()
    });
    let samples = proofs?.concat();
    progress.set_message("fitting");
    let trained = policy.fit(&samples, seed);
    drop(progress);
    write_atomically(&args.out, &trained.bytes)?;
    let dearer = trained.cost_ratio;
    context.out.answer(
        json!({ "samples": trained.samples, "seed": seed, "cost_ratio": dearer }),
        || {
            format!(
                "learnt from {}; on others, its order costs {dearer:.2} times the cheapest proof",
                count(trained.samples, "sample")
            )
        },
    )
}

//! `connect4 train`.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use crate::{
    cli::{
        Context, Done,
        options::{SeedOption, ThreadsOption, within},
    },
    connect4::engine::solver::training::{fit::Network, samples::Sampler},
    seed::SeededRng,
    store::{check_writable, write_atomically},
    text::count,
};

/// How often the network sees each sample.
const PASSES: usize = 25;
/// One sample in this many is kept back, to judge the network by.
const HELD_BACK: usize = 20;

/// The arguments of `connect4 train`.
#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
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
    let progress = context.out.progress(Some(args.positions));
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.get())
        .build()?;
    let proofs: Result<Vec<_>, _> = threads.install(|| {
        let streams = (1..=args.positions)
            .into_par_iter()
            .inspect(|_| progress.inc(1));
        streams
            .map(|stream| Sampler::new(SeededRng::stream(seed, stream)).map(Sampler::run))
            .collect()
    });
    let samples = proofs?.concat();
    progress.set_message("fitting");
    let (held_back, lessons) = samples.split_at(samples.len() / HELD_BACK);
    let mut network = Network::fit(lessons, PASSES, &mut SeededRng::new(seed));
    drop(progress);
    write_atomically(&args.out, &network.to_bytes())?;
    let dearer = network.regret(held_back).exp2();
    context.out.answer(json!({ "samples": lessons.len(), "seed": seed, "cost_ratio": dearer }), || {
        format!("learnt from {}; on others, the first choice costs {dearer:.2} times the cheapest proof", count(lessons.len(), "sample"))
    })
}

//! `pack race --entries` without a screen: a class's heuristics, ranked.

use std::sync::{Mutex, PoisonError};

use serde_json::json;

use crate::{
    cli::{Context, Done, tournament::stop_on_signals},
    coursework::race::{Race, ranking},
    text::count,
};

/// The sequences that are packed when `--runs` names no number.
pub const USUAL_RUNS: u64 = 10;

/// Packs the sequences of `runs` seeds from `first_seed`, and prints the ranking.
pub fn rank(
    race: &Race,
    first_seed: u64,
    runs: u64,
    threads: usize,
    context: &mut Context,
) -> Done {
    let (stop, lanes) = (stop_on_signals()?, race.lanes());
    let running = lanes.iter().filter(|lane| lane.runs()).count() as u64;
    let (progress, lanes) = (
        context.out.progress(Some(runs * running)),
        Mutex::new(lanes),
    );
    for round in 0..runs {
        race.round(
            first_seed.wrapping_add(round),
            threads,
            &stop,
            &|index, run| {
                lanes.lock().unwrap_or_else(PoisonError::into_inner)[index].add(run);
                progress.inc(1);
            },
        )?;
    }
    drop(progress);
    let lanes = lanes.into_inner().unwrap_or_else(PoisonError::into_inner);
    let width = lanes
        .iter()
        .map(|lane| lane.name.chars().count())
        .max()
        .unwrap_or(0);
    context
        .out
        .text(format!("  #  {:width$}    fill  95% interval", "entry"))?;
    for lane in ranking(&lanes).into_iter().map(|index| &lanes[index]) {
        let rank = 1 + lanes
            .iter()
            .filter(|other| other.mean() > lane.mean())
            .count();
        let [low, high] = lane.interval().map_or([None; 2], |ends| ends.map(Some));
        let fields = json!({
            "rank": rank, "name": lane.name, "runs": lane.fills.count, "fill": lane.mean(),
            "fill_low": low, "fill_high": high, "faults": lane.faults, "trouble": lane.trouble,
        });
        context.out.answer(fields, || {
            let mean = lane.mean().map_or("-".into(), |mean| format!("{mean:.1}%"));
            let interval = lane
                .interval()
                .map_or("-".into(), |[low, high]| format!("{low:.1} to {high:.1}"));
            let trouble = match (&lane.trouble, lane.faults) {
                (None, _) => String::new(),
                (Some(trouble), 0) => trouble.clone(),
                (Some(trouble), faults) => format!("spoiled {}: {trouble}", count(faults, "run")),
            };
            let line = format!(
                "{rank:3}  {:width$}  {mean:>6}  {interval:13}  {trouble}",
                lane.name
            );
            line.trim_end().to_owned()
        })?;
    }
    context.out.note(format!(
        "Each packed the same {} from seed {first_seed}.",
        count(runs, "sequence")
    ));
    Ok(())
}

//! `opening`: a position's customary name, and what was played from it.

use std::{path::PathBuf, time::Instant};

use serde_json::json;

use super::{Context, Done, Failure};
use crate::{
    catalog::Listed,
    game::{NamedLine, Record, archive::Archive},
    stop::Stop,
    text::{count, duration, grouped},
};

/// More notes than this would bury the answer.
const MAX_NOTES: usize = 10;

/// The arguments of `opening`.
#[derive(clap::Args)]
pub struct Args {
    /// The moves played, such as f5d6c3
    #[arg(default_value = "start")]
    moves: String,
    /// A file of games to count the next moves in, or a folder of them; give it once for each
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
}

/// Runs `opening`.
pub fn run<G: Listed>(args: &Args, context: &mut Context) -> Done {
    let record = Record::parse(G::start(G::DEFAULT_SIZE)?, &args.moves)?;
    if !args.file.is_empty() {
        return from_files(&record, &args.file, context);
    }
    let (name, named) = (record.opening_name(), record.position().named_moves());
    let next: Vec<_> = (named.iter())
        .map(|&(mv, line)| json!({ "move": G::move_name(mv), "name": line.reached() }))
        .collect();
    context
        .out
        .answer(json!({ "name": name, "next": next }), || {
            let rows = named
                .iter()
                .map(|&(mv, name)| format!("\n{:6}{name}", G::move_name(mv)));
            heading(name).to_owned() + &rows.collect::<String>()
        })
}

fn heading(name: Option<&str>) -> &str {
    name.unwrap_or("No named opening")
}

/// Reads files of games, and reports what is wrong with them. It fails only if no game could be read.
pub fn load<G: Listed>(
    files: &[PathBuf],
    start: &G,
    context: &mut Context,
) -> Result<Archive<G>, Failure> {
    let progress = context.out.progress(None);
    let archive = Archive::load(files, start, &Stop::new());
    drop(progress);
    for note in archive.notes.iter().take(MAX_NOTES) {
        context.out.note(format!("note: {note}"));
    }
    if let Some(more @ 1..) = archive.notes.len().checked_sub(MAX_NOTES) {
        context
            .out
            .note(format!("note: and {}", count(more, "more note")));
    }
    archive
        .faults
        .iter()
        .for_each(|fault| context.out.bad_input(fault));
    if archive.games() == 0 && !archive.faults.is_empty() {
        return Err(Failure::Silent(1));
    }
    Ok(archive)
}

fn from_files<G: Listed>(record: &Record<G>, files: &[PathBuf], context: &mut Context) -> Done {
    let (position, started) = (record.position(), Instant::now());
    let archive = load(files, record.start(), context)?;
    let loading = started.elapsed();
    let reached = archive.look_up(position);
    let asking = started.elapsed() - loading;
    let line_after = |mv| position.after(mv).named_line();
    let next: Vec<_> = (reached.next.iter())
        .map(|next| {
            let [wins, draws, losses] = next.results;
            json!({
                "move": G::move_name(next.mv), "name": line_after(next.mv).and_then(NamedLine::reached),
                "games": next.games, "wins": wins, "draws": draws, "losses": losses,
            })
        })
        .collect();
    let fields = json!({
        "name": record.opening_name(), "next": next, "games": reached.visits.len(),
        "games_read": archive.games(), "load_seconds": loading.as_secs_f64(), "seconds": asking.as_secs_f64(),
    });
    context.out.answer(fields, || {
        let mut lines = vec![
            heading(record.opening_name()).to_owned(),
            format!(
                "{} of {} reached this position (read in {}, answered in {}).",
                grouped(reached.visits.len() as u64),
                count(archive.games(), "game"),
                duration(loading),
                duration(asking)
            ),
        ];
        let row = |mv: &str, counts: [String; 4], name: &str| {
            let counts = counts.map(|count| format!("{count:>9}")).concat();
            format!("{mv:6}{counts}   {name}").trim_end().to_owned()
        };
        if !reached.next.is_empty() {
            let mover = G::COLOR_NAMES[position.to_move().index()];
            lines.push(row(
                mover,
                ["games", "wins", "draws", "losses"].map(String::from),
                "",
            ));
        }
        lines.extend(reached.next.iter().map(|next| {
            let [wins, draws, losses] = next.results;
            let counts = [next.games, wins, draws, losses].map(|count| grouped(count as u64));
            row(
                &G::move_name(next.mv),
                counts,
                &line_after(next.mv)
                    .map(|line| line.to_string())
                    .unwrap_or_default(),
            )
        }));
        lines.join("\n")
    })
}

//! `connect4 book`.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    cli::{
        Context, Done, Failure, book,
        options::{ResourceOptions, within},
    },
    connect4::{
        Connect4,
        engine::{
            book_maker::{BookMaker, Stage},
            solver::{Solver, book::Book},
        },
    },
    game::Game,
    stop::Stop,
    store::write_atomically,
    text::{self, count},
};

const SAVE_INTERVAL: Duration = Duration::from_secs(30);

/// The arguments of `connect4 book`.
#[derive(clap::Args)]
pub struct Args {
    /// The book, saved every 30 seconds and on Ctrl-C; if it exists, the work goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Solve every position of up to this many coins, and the perfect player's games 4 further
    #[arg(long, value_name = "N", default_value_t = 7, allow_negative_numbers = true, value_parser = within(0..=8usize))]
    coins: usize,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Computes a book, or the rest of one.
pub fn run(args: Args, context: &mut Context) -> Done {
    let solver = Solver::new(Connect4::DEFAULT_SIZE, args.resources.get())?;
    let mut maker = BookMaker::new(solver, book::read(&args.out, Book::from_bytes)?);
    // A file that cannot be written is better known now than after the first stage.
    save(&mut maker, &args.out)?;
    book::make(&args.out, |stop| {
        Stage::all(args.coins)
            .into_iter()
            .try_for_each(|stage| fill(&mut maker, stage, &args.out, stop, context))
    })
}

fn fill(
    maker: &mut BookMaker,
    stage: Stage,
    path: &Path,
    stop: &Stop,
    context: &mut Context,
) -> Done {
    if stop.is_requested() {
        return Ok(());
    }
    let games = maker.positions(stage);
    let (name, coins, title) = match stage {
        Stage::Every(coins) => ("every", coins, "every position"),
        Stage::OwnGames(coins) => ("own", coins, "the perfect player's games"),
    };
    let title = format!("{title} at {}", count(coins, "coin"));
    let progress = context
        .out
        .progress(Some(games.len() as u64))
        .with_message(title.clone());
    let mut saved = Instant::now();
    for game in &games {
        if !maker.add(stage, game, stop) {
            return save(maker, path).map(drop);
        }
        progress.inc(1);
        if saved.elapsed() >= SAVE_INTERVAL {
            save(maker, path)?;
            saved = Instant::now();
        }
    }
    drop(progress);
    let entries = save(maker, path)?;
    context.out.answer(
        json!({ "stage": name, "coins": coins, "positions": games.len(), "entries": entries }),
        || {
            format!(
                "{title}: {} solved, and the book has {}",
                text::grouped(games.len() as u64),
                count(entries, "position")
            )
        },
    )
}

/// Returns the number of entries.
fn save(maker: &mut BookMaker, path: &Path) -> Result<usize, Failure> {
    let book = maker.book();
    write_atomically(path, &book.to_bytes())?;
    Ok(book.entries().len())
}

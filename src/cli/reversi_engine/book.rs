//! `reversi book`.

use std::path::PathBuf;

use serde_json::json;

use crate::cli::options::{ResourceOptions, within};
use crate::cli::{Context, Done, book};
use crate::reversi::engine::{Book, BookMaker};
use crate::text::{count, grouped, name_of, write_atomically};

/// The arguments of `reversi book`.
#[derive(clap::Args)]
pub struct Args {
    /// The book, saved as it grows and on Ctrl-C; if it exists, the work goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop when the book has this many positions; 30,000 take nearly 1 MB
    #[arg(long, value_name = "N", default_value_t = 6000, allow_negative_numbers = true, value_parser = within(1..=30_000usize))]
    positions: usize,
    /// Plies that the good moves of a new position are searched to
    #[arg(long, value_name = "N", default_value_t = 18, allow_negative_numbers = true, value_parser = within(2..=30u8))]
    depth: u8,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Computes a book, or the rest of one.
pub fn run(args: &Args, context: &mut Context) -> Done {
    let begun = book::read(&args.out, Book::from_bytes)?;
    let mut maker = BookMaker::new(begun, args.depth, args.resources.get());
    book::make(&args.out, |stop| {
        let progress = context.out.progress(Some(args.positions as u64));
        loop {
            let book = maker.book();
            write_atomically(&args.out, &book.to_bytes())?;
            progress.set_position(book.positions() as u64);
            if book.positions() >= args.positions || stop.is_requested() {
                return Ok(());
            }
            maker.grow(args.positions, stop);
        }
    })?;
    let (positions, bytes) = (maker.book().positions(), maker.book().to_bytes().len());
    context
        .out
        .answer(json!({ "positions": positions, "bytes": bytes }), || {
            let (name, positions) = (name_of(&args.out), count(positions, "position"));
            format!("{name} has {positions} in {} bytes", grouped(bytes as u64))
        })
}

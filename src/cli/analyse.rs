//! `analyse`, for either game: the analysis board.

use std::path::PathBuf;

use super::{Context, Done, Failure, opening, options::EngineOptions};
use crate::{
    game::Record,
    size::Size,
    tui::{
        games::Playable,
        screens::review::{Files, Subject},
    },
};

/// The arguments of `analyse`.
#[derive(clap::Args)]
pub struct Args {
    /// The moves played, or a game or a position in any form that a file may have
    #[arg(default_value = "start")]
    moves: String,
    /// The board of a move list [default: the standard one]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    /// A file of games to count the next moves in, or a folder of them; give it once for each
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    #[command(flatten)]
    resources: EngineOptions,
}

/// Runs `analyse`.
pub fn run<G: Playable>(args: &Args, context: &mut Context) -> Done {
    let start = G::start(args.size.unwrap_or(G::DEFAULT_SIZE))?;
    let (subject, notes) = match Record::parse(start.clone(), &args.moves) {
        Ok(record) => (Subject::new(record), None),
        Err(_) => {
            let read = G::read_pasted(&args.moves, start.size())
                .map_err(|fault| Failure::input(fault.cause))?;
            let notes = read.summary();
            (Subject::of(read.value), notes)
        }
    };
    let files = match args.file[..] {
        [] => None,
        _ => Some(Files::of(opening::load(&args.file, &start, context)?)),
    };
    context.open(|env| {
        env.allow(args.resources.get());
        notes.into_iter().for_each(|notes| env.tell(notes));
        Ok(Subject { files, ..subject }.analyse())
    })
}

//! The commands of the Reversi engine.

mod bench;
mod book;
mod solve;
mod train;

pub use bench::{BenchArgs, bench};

use super::{Context, Done};

/// The engine's commands, which stand beside the game's other ones.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the exact score and a best move of endgame positions
    Solve(solve::Args),
    /// Compute an opening book for 8x8, or carry on doing so
    Book(book::Args),
    /// Train the engine's evaluation by self-play, or carry on doing so
    Train(train::Args),
}

/// Runs one of the engine's commands.
pub fn run(command: Command, context: &mut Context) -> Done {
    match command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Book(args) => book::run(&args, context),
        Command::Train(args) => train::run(&args, context),
    }
}

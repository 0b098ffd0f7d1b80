//! The commands of the Reversi engine.

mod bench;
mod solve;
mod train;

pub use bench::{BenchArgs, bench};

use super::{Context, Done};

/// The engine's commands, which stand beside the game's other ones.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the exact score and a best move of endgame positions
    Solve(solve::Args),
    /// Train the engine's evaluation by self-play, or carry on doing so
    Train(train::Args),
}

/// Runs one of the engine's commands.
pub fn run(command: Command, context: &mut Context) -> Done {
    match command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Train(args) => train::run(&args, context),
    }
}

//! The commands of the Connect Four solver.

mod bench;
mod book;
mod progress;
mod solve;
mod train;

pub use bench::{BenchArgs, bench};

use super::{Context, Done};

/// The engine's commands, which stand beside the game's other ones.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the exact score of each position in a file
    ///
    /// A position is a move list on a line, such as 4453, ddec, 4,10,12 or start. One integer may
    /// follow, and is ignored. It may also be a board: drawn, as a matrix, as Kaggle's ConnectX list
    /// or as a row of the UCI data set. Each answer is "moves score nodes microseconds". The score
    /// is for the side to move: 0 is a draw, and the sooner a win, the higher. Ctrl-C stops a long
    /// search and prints what it has proved so far.
    Solve(solve::Args),
    /// Compute the opening book of 6x7 that is built into this program
    Book(book::Args),
    /// Train a move order that is built into this program
    Train(train::Args),
}

/// Runs one of the engine's commands.
pub fn run(command: Command, context: &mut Context) -> Done {
    match command {
        Command::Solve(args) => solve::run(args, context),
        Command::Book(args) => book::run(args, context),
        Command::Train(args) => train::run(args, context),
    }
}

//! The commands of the Reversi engine.

use super::{Context, Done};

/// The engine's commands, which stand beside the game's other ones.
#[derive(clap::Subcommand)]
pub enum Command {}

/// The options of the benchmark. `plyground bench` alone parses them from no arguments.
#[derive(clap::Parser)]
pub struct BenchArgs {}

/// Runs one of the engine's commands.
pub fn run(command: Command, _context: &mut Context) -> Done {
    match command {}
}

/// Measures the engine.
pub fn bench(_args: BenchArgs, _context: &mut Context) -> Done {
    Ok(())
}

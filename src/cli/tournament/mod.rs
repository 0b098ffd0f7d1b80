//! The `tournament` command.

use super::{Context, Done, Failure};

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub struct Args {}

/// Runs `tournament`.
pub fn run(_args: Args, _context: &mut Context) -> Done {
    Err(Failure::usage("tournament is not available"))
}

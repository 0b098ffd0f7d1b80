//! The `gtp` command.

use super::{Context, Done, Failure};

/// The arguments of `gtp`.
#[derive(clap::Args)]
pub struct Args {}

/// Runs `gtp`.
pub fn run(_args: Args, _context: &mut Context) -> Done {
    Err(Failure::usage("gtp is not available"))
}

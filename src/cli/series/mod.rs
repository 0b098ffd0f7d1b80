//! The `series` command.

use super::{Context, Done, Failure};

/// The arguments of `series`.
#[derive(clap::Args)]
pub struct Args {}

/// Runs `series`.
pub fn run(_args: Args, _context: &mut Context) -> Done {
    Err(Failure::usage("series is not available"))
}

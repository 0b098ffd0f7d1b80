//! The `pack` command.

use super::{Context, Done, Failure};

/// The arguments of `pack`.
#[derive(clap::Args)]
pub struct Args {}

/// Runs `pack`.
pub fn run(_args: Args, _context: &mut Context) -> Done {
    Err(Failure::usage("pack is not available"))
}

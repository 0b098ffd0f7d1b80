//! The `convert` command.

use super::{Context, Done, Failure};

/// The arguments of `convert`.
#[derive(clap::Args)]
pub struct Args {}

/// Runs `convert`.
pub fn run(_args: Args, _context: &mut Context) -> Done {
    Err(Failure::usage("convert is not available"))
}

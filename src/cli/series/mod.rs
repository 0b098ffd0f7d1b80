//! The `series` command.

mod bench;
mod ln;
mod plot;

pub use bench::bench;

use super::{Context, Done};
use crate::tui::screens;

/// The arguments of `series`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Sum the series of ln(1+X) until a threshold is met
    Ln(ln::Args),
    /// Write a figure as SVG, PNG or CSV
    Plot(plot::Args),
}

/// Runs `series`.
pub fn run(args: Args, context: &mut Context) -> Done {
    match args.command {
        Some(Command::Ln(args)) => ln::run(args, &mut context.out),
        Some(Command::Plot(args)) => plot::run(args, &mut context.out),
        None => context.open(screens::series::open),
    }
}

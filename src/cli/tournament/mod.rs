//! The `tournament` command.

use super::{Context, Done, Failure};

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// What we run each outside program under; not for people
    #[cfg(unix)]
    #[command(hide = true)]
    Keep {
        owner: i32,
        program: std::ffi::OsString,
        arguments: Vec<std::ffi::OsString>,
    },
}

/// Runs `tournament`.
pub fn run(args: Args, _context: &mut Context) -> Done {
    match args.command {
        None => Err(Failure::usage("tournament is not available")),
        #[cfg(unix)]
        Some(Command::Keep {
            owner,
            program,
            arguments,
        }) => {
            let status = crate::players::outside::keeper::keep(owner, &program, &arguments);
            let unable = |error| crate::input::FileError::io(program.as_ref(), &error);
            Err(Failure::Silent(status.map_err(unable)?))
        }
    }
}

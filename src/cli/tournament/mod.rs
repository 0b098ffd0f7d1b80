//! The `tournament` commands.

mod bench;
mod check;
mod run;
mod standings;

use std::{path::PathBuf, time::Duration};

pub use bench::{BenchArgs, bench};

use super::{Context, Done, Failure, options::within};
use crate::{
    players::TimeLimits,
    stop::Stop,
    tournament::{JAVA_STARTER, PYTHON_STARTER, Request},
    tui::screens::tournament as screens,
};

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a tournament, or carry on with one, and print its standings
    Run(Box<run::Args>),
    /// Print or export the results in one or more tournament files
    Standings(standings::Args),
    /// Follow a running or finished tournament on the full screen
    Watch {
        /// The tournament's file
        file: PathBuf,
    },
    /// Try one entry on several boards, and say what it does wrong
    Check(check::Args),
    /// Print a working starter bot
    Template {
        /// java: a Connect4Interface entry; python: a GTP bot for both games
        #[arg(default_value = "java", ignore_case = true)]
        language: Language,
    },
    /// What each outside program is run under; not for people
    #[cfg(unix)]
    #[command(hide = true)]
    Supervise {
        owner: i32,
        program: std::ffi::OsString,
        arguments: Vec<std::ffi::OsString>,
    },
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Language {
    Java,
    Python,
}

/// `--move-time` and `--start-time`.
#[derive(clap::Args, Clone, Copy)]
struct TimeOptions {
    /// The most milliseconds for a move
    #[arg(long, value_name = "MS", default_value_t = Request::MOVE_MILLIS, allow_negative_numbers = true, value_parser = within(1..=Request::MAX_MILLIS))]
    move_time: u64,
    /// The most milliseconds for a program to start and set up its board
    #[arg(long, value_name = "MS", default_value_t = Request::START_MILLIS, allow_negative_numbers = true, value_parser = within(1..=Request::MAX_MILLIS))]
    start_time: u64,
}

impl TimeOptions {
    fn get(self) -> TimeLimits {
        TimeLimits {
            start: Duration::from_millis(self.start_time),
            per_move: Duration::from_millis(self.move_time),
        }
    }
}

/// Runs `tournament`.
pub fn run(args: Args, context: &mut Context) -> Done {
    match args.command {
        None => context.open(screens::open),
        Some(Command::Run(args)) => run::run(*args, context),
        Some(Command::Standings(args)) => standings::run(args, context),
        Some(Command::Watch { file }) => context.open(|env| screens::watch(&file, env)),
        Some(Command::Check(args)) => check::run(args, context),
        Some(Command::Template { language }) => {
            let (file, source) = match language {
                Language::Java => ("c4Group0.java", JAVA_STARTER),
                Language::Python => ("bot.py", PYTHON_STARTER),
            };
            let fields = serde_json::json!({"file": file, "source": source});
            context.out.answer(fields, || source.trim_end())
        }
        #[cfg(unix)]
        Some(Command::Supervise {
            owner,
            program,
            arguments,
        }) => {
            let status =
                crate::players::process::supervisor::supervise(owner, &program, &arguments);
            let unable = |error| crate::text::FileError::io(program.as_ref(), &error);
            Err(Failure::Silent(status.map_err(unable)?))
        }
    }
}

/// A flag that Ctrl-C and its kin raise, so that bots are ended and files closed in good order.
pub(super) fn stop_on_signals() -> Result<Stop, Failure> {
    use signal_hook::{consts, flag};
    let stop = Stop::new();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, stop.flag())?;
    }
    #[cfg(unix)]
    {
        // Under nohup a hang-up must stay ignored, and nohup always sends the output away from the terminal.
        if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            flag::register(consts::SIGHUP, stop.flag())?;
        }
        // Catching this signal turns a write past the file size limit into an error that can be reported.
        flag::register(consts::SIGXFSZ, Stop::new().flag())?;
    }
    Ok(stop)
}

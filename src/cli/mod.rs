//! The command line: arguments in, text or JSON out.

mod analyse;
mod best;
mod book;
mod check;
mod club;
mod connect4;
mod connect4_engine;
mod convert;
mod failure;
mod gtp;
mod history;
mod interrupt;
mod manual;
mod nboard;
mod opening;
mod options;
mod output;
mod pack;
mod play;
mod puzzles;
mod reversi;
mod reversi_engine;
mod review;
mod series;
mod tournament;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::{Done, Failure};
use output::Output;

use crate::tui::{self, Env, Opened};

/// Play Reversi and Connect Four, watch tetrominoes pack and a series converge, and run tournaments.
///
/// With no command it opens the main menu.
#[derive(Parser)]
#[command(name = "plyground", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object a line, not text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(flatten)]
    screen: tui::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Reversi: play, watch, solve and review
    Reversi(reversi::Args),
    /// Connect Four: play, watch, solve and review
    Connect4(connect4::Args),
    /// Tetromino packing: watch, run and solve
    Pack(pack::Args),
    /// The series of ln(1+x): sums, bounds and figures
    Series(series::Args),
    /// Tournaments between any players, your own programs among them
    Tournament(tournament::Args),
    /// Open a club that anybody can join with ssh alone
    Serve(club::ServeArgs),
    /// Play or watch a game between people, in a room of the club
    Room(club::RoomArgs),
    /// What the SSH door runs for each visitor; not for people
    #[cfg(unix)]
    #[command(hide = true)]
    Visit(club::visit::Args),
    /// Check course work: your own MATLAB or Java files, or a whole class's
    Check(check::Args),
    /// Tour all the simulations, for ever
    Watch,
    /// List your saved games, and your record against each opponent
    History,
    /// Print puzzles with their solutions
    Puzzles(puzzles::Args),
    /// Serve a player over the Go Text Protocol, on standard input and output
    Gtp(gtp::Args),
    /// Serve the Reversi engine over NBoard's protocol, on standard input and output
    Nboard(nboard::Args),
    /// Measure this machine's speed
    Bench {
        #[command(subcommand)]
        topic: Option<Bench>,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Subcommand)]
enum Bench {
    /// The Reversi engine and solver
    Reversi(reversi_engine::BenchArgs),
    /// The Connect Four solver
    Connect4(connect4_engine::BenchArgs),
    /// The packing strategies and solver
    Pack,
    /// The four methods of the series
    Series,
    /// The referee, the standings and their intervals
    Tournament(tournament::BenchArgs),
}

/// What every command is given beside its own arguments.
struct Context {
    /// Where answers go.
    out: Output,
    screen: tui::Options,
}

impl Context {
    /// Opens the full screen on what `first` makes, with the menu beneath it.
    fn open(&self, first: impl FnOnce(&mut Env) -> Opened) -> Done {
        self.show(Some(first))
    }

    fn show(&self, first: Option<impl FnOnce(&mut Env) -> Opened>) -> Done {
        match tui::run(self.screen.clone(), first)? {
            0 => Ok(()),
            status => Err(Failure::Silent(status)),
        }
    }
}

/// Runs the command that this process's arguments name.
pub fn run() -> ExitCode {
    let done = Arguments::try_parse()
        .map_err(failure::from_clap)
        .and_then(|arguments| {
            let mut context = Context {
                out: Output::new(arguments.json),
                screen: arguments.screen,
            };
            dispatch(arguments.command, &mut context)?;
            context.out.finish()
        });
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(command: Option<Command>, context: &mut Context) -> Done {
    match command {
        None => context.show(None::<fn(&mut Env) -> Opened>),
        Some(Command::Reversi(args)) => reversi::run(args, context),
        Some(Command::Connect4(args)) => connect4::run(args, context),
        Some(Command::Pack(args)) => pack::run(args, context),
        Some(Command::Series(args)) => series::run(args, context),
        Some(Command::Tournament(args)) => tournament::run(args, context),
        Some(Command::Serve(args)) => club::serve(args, context),
        Some(Command::Room(args)) => club::room(args, context),
        #[cfg(unix)]
        Some(Command::Visit(args)) => club::visit::run(args, context),
        Some(Command::Check(args)) => check::run(&args, context),
        Some(Command::Watch) => context.open(tui::screens::tour::open),
        Some(Command::History) => history::run(context),
        Some(Command::Completions { shell }) => {
            manual::completions(shell, Arguments::command(), context)
        }
        Some(Command::Puzzles(args)) => puzzles::print(&args, context),
        Some(Command::Man) => manual::man_page(Arguments::command(), context),
        Some(Command::Gtp(args)) => gtp::run(args, context),
        Some(Command::Nboard(args)) => nboard::run(args, context),
        Some(Command::Bench { topic }) => bench(topic, context),
    }
}

fn bench(topic: Option<Bench>, context: &mut Context) -> Done {
    match topic {
        Some(Bench::Reversi(args)) => reversi_engine::bench(args, context),
        Some(Bench::Connect4(args)) => connect4_engine::bench(args, context),
        Some(Bench::Pack) => pack::bench(context),
        Some(Bench::Series) => series::bench(context),
        Some(Bench::Tournament(args)) => tournament::bench(args, context),
        None => {
            connect4_engine::bench(Parser::parse_from(["bench"]), context)?;
            reversi_engine::bench(Parser::parse_from(["bench"]), context)?;
            pack::bench(context)?;
            series::bench(context)?;
            tournament::bench(Parser::parse_from(["bench"]), context)
        }
    }
}

//! What the SSH door runs for a visitor: their words, if a guest may use them.

use std::path::PathBuf;

use clap::{ArgMatches, CommandFactory, FromArgMatches, parser::ValueSource};

use crate::{
    cli::{Arguments, Context, Done, Failure, dispatch, failure::from_clap},
    server::limit_this_guest,
    text::quoted,
    tui::Options,
};

/// The commands that only open a screen. Whatever is not listed, a visitor cannot run.
const COMMANDS: [&str; 20] = [
    "",
    "room",
    "watch",
    "reversi",
    "reversi play",
    "reversi watch",
    "reversi analyse",
    "reversi puzzle",
    "connect4",
    "connect4 play",
    "connect4 watch",
    "connect4 analyse",
    "connect4 puzzle",
    "pack",
    "pack watch",
    "pack race",
    "pack play",
    "pack puzzle",
    "series",
    "tournament",
];

/// The ids of their arguments that name no file.
const ARGUMENTS: [&str; 25] = [
    "name",
    "game",
    "size",
    "clock",
    "first",
    "second",
    "resume",
    "seed",
    "delay",
    "loops",
    "moves",
    "level",
    "even_opening",
    "strategy",
    "solver",
    "pieces",
    "preview",
    "runs",
    "colors",
    "glyphs",
    "theme",
    "motion",
    "mouse",
    "guest",
    "threads",
];

/// How the specs of outside programs begin.
const PROGRAMS: [&str; 4] = ["gtp:", "java:", "nboard:", "octave:"];

/// The arguments of the hidden command `visit`.
#[derive(clap::Args)]
pub struct Args {
    #[arg(id = "folder")]
    club: PathBuf,
    #[arg(last = true)]
    words: Vec<String>,
}

/// Runs a visitor's words as a guest of the club.
pub fn run(args: Args, context: &mut Context) -> Done {
    limit_this_guest()?;
    let arguments = admitted(&args.words)?;
    context.screen = Options {
        guest: true,
        club: Some(args.club),
        ..arguments.screen
    };
    dispatch(arguments.command, context)
}

fn admitted(words: &[String]) -> Result<Arguments, Failure> {
    let refusal = || {
        Failure::usage(format!(
            "a visitor cannot run {}. Give no words for the menu, or open a screen, as in `room lunch \
             --game connect4`, `reversi play` or `watch`, with no files or programs",
            quoted(&words.join(" "))
        ))
    };
    let squeezed = words
        .concat()
        .to_lowercase()
        .replace(char::is_whitespace, "");
    if PROGRAMS.iter().any(|start| squeezed.contains(start)) {
        return Err(refusal());
    }
    let line = || {
        ["plyground"]
            .into_iter()
            .chain(words.iter().map(String::as_str))
    };
    let mut command = Arguments::command();
    let matches = command
        .try_get_matches_from_mut(line())
        .map_err(|error| match error.kind() {
            clap::error::ErrorKind::ValueValidation => from_clap(error),
            _ => refusal(),
        })?;
    if !is_for_guests(&command, &matches, "") {
        return Err(refusal());
    }
    Arguments::from_arg_matches(&matches).map_err(from_clap)
}

fn is_for_guests(command: &clap::Command, matches: &ArgMatches, path: &str) -> bool {
    let is_given = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let ids = command
        .get_arguments()
        .map(|argument| argument.get_id().as_str());
    ids.filter(is_given).all(|id| ARGUMENTS.contains(&id))
        && match matches.subcommand() {
            None => COMMANDS.contains(&path.trim_start()),
            Some((name, matches)) => (command.find_subcommand(name))
                .is_some_and(|command| is_for_guests(command, matches, &format!("{path} {name}"))),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visitor_may_open_screens_and_nothing_else() {
        let is_admitted = |line| admitted(&shell_words::split(line).unwrap()).is_ok();
        for line in [
            "",
            "watch --theme light",
            "room lunch --game connect4 --size 5x6 --clock 5+3",
            "reversi watch --black level:3 --loop --delay 0",
            "pack race --pieces TIJ",
        ] {
            assert!(is_admitted(line), "{line}");
        }
        for line in [
            "sh -c id",
            "--help",
            "history",
            "serve",
            "visit folder",
            "--club elsewhere",
            "room lunch --club elsewhere",
            "reversi --theme dark solve file",
            "reversi play --white 'me= GTP :sh'",
            "pack watch --board file",
            "pack watch --strategy octave:folder",
            "tournament watch file",
        ] {
            assert!(!is_admitted(line), "{line}");
        }
    }
}

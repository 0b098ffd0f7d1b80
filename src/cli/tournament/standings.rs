//! `tournament standings`.

use std::path::{Path, PathBuf};

use crate::{
    cli::{Context, Done, Failure},
    text::{count, name_of},
    tournament::{
        Standings,
        export::{self, Pages},
        log::merge,
    },
};

/// The arguments of `tournament standings`.
#[derive(clap::Args)]
pub struct Args {
    /// The tournament's file, or those of its shards
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

/// `--csv` and `--pages`.
#[derive(clap::Args)]
pub struct Exports {
    /// Write the standings for a grade book; - prints them in place of the tables
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a web page for each player: its results, its forfeits with their traces, its lost games
    #[arg(long, value_name = "DIR")]
    pages: Option<PathBuf>,
}

impl Exports {
    /// Refuses to write over a tournament's file, be it one of `files` or another.
    pub fn check(&self, files: &[PathBuf]) -> Done {
        let holds_games = |csv: &&PathBuf| {
            let is_readable = || merge(std::slice::from_ref(csv), &mut |_| {}).is_ok();
            csv.as_os_str() != "-" && (files.contains(csv) || (csv.is_file() && is_readable()))
        };
        match self.csv.as_ref().filter(holds_games) {
            Some(csv) => Err(Failure::input(format!(
                "--csv: {} is a tournament's file; name a new one, such as grades.csv",
                name_of(csv)
            ))),
            None => Ok(()),
        }
    }
}

/// Runs `tournament standings`.
pub fn run(args: Args, context: &mut Context) -> Done {
    args.exports.check(&args.files)?;
    show(&args.files, &args.exports, context)
}

/// Prints and exports the standings of `files`.
pub fn show(files: &[PathBuf], exports: &Exports, context: &mut Context) -> Done {
    let mut pages = Pages::default();
    let merged = merge(files, &mut |game| {
        if exports.pages.is_some() {
            pages.see(game);
        }
    })?;
    merged
        .damaged
        .iter()
        .for_each(|error| context.out.bad_input(error));
    merged.torn.iter().for_each(|torn| context.out.note(torn));
    if merged.repeats > 0 {
        context.out.note(format!(
            "{} stood more than once, and each counts once",
            count(merged.repeats, "game")
        ));
    }
    if merged.tally.is_mixed() {
        context.out.note(
            "these files are different tournaments, not shards of one: their games are added up",
        );
    }
    let standings = Standings::of(&merged.tally);
    if let Some(folder) = &exports.pages {
        pages.write(&standings, folder)?;
    }
    match exports.csv.as_deref() {
        Some(path) if path == Path::new("-") => {
            return context.out.line(export::csv(&standings)?.trim_end());
        }
        Some(path) => export::write_csv(&standings, path)?,
        None => {}
    }
    if !context.out.is_json() {
        return context.out.line(export::report(&standings));
    }
    standings
        .rows
        .iter()
        .try_for_each(|row| context.out.line(export::json(&standings, row)))
}

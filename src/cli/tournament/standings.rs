//! `tournament standings`.

use std::path::{Path, PathBuf};

use crate::{
    cli::{Context, Done, Failure},
    store::keep_apart,
    text::{count, name_of},
    tournament::{
        Standings,
        log::merge,
        report::{self, Pages},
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
    fn csv_file(&self) -> Option<&Path> {
        self.csv.as_deref().filter(|&csv| csv != Path::new("-"))
    }

    /// Refuses an export that would replace one of the command's `inputs`, another of its `outputs`, or
    /// any tournament's file. The players' pages are checked later, once their names are known.
    pub fn check(&self, inputs: &[&Path], outputs: &[&Path]) -> Done {
        let index = self.pages.as_ref().map(|folder| folder.join(Pages::INDEX));
        let mut outputs = outputs.to_vec();
        outputs.extend(
            self.csv_file()
                .into_iter()
                .chain(self.pages.as_deref())
                .chain(index.as_deref()),
        );
        keep_apart(inputs, &outputs)?;
        let holds_games =
            |csv: &&Path| csv.is_file() && merge(&[csv.to_path_buf()], &mut |_| {}).is_ok();
        match self.csv_file().filter(holds_games) {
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
    let inputs: Vec<_> = args.files.iter().map(PathBuf::as_path).collect();
    args.exports.check(&inputs, &[])?;
    show(&args.files, &[], &args.exports, context)
}

/// Prints and exports the standings of `files`. No page may replace one of them, or one of `sources`.
pub fn show(
    files: &[PathBuf],
    sources: &[&Path],
    exports: &Exports,
    context: &mut Context,
) -> Done {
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
    merged.notes.iter().for_each(|note| context.out.note(note));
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
        let mut spared = sources.to_vec();
        spared.extend(files.iter().map(PathBuf::as_path).chain(exports.csv_file()));
        pages.write(&standings, folder, &spared)?;
    }
    match exports.csv.as_deref() {
        Some(path) if path == Path::new("-") => {
            return context.out.line(report::csv(&standings)?.trim_end());
        }
        Some(path) => report::write_csv(&standings, path)?,
        None => {}
    }
    if !context.out.is_json() {
        return context.out.line(report::report(&standings));
    }
    standings
        .rows
        .iter()
        .try_for_each(|row| context.out.line(report::json(&standings, row)))
}

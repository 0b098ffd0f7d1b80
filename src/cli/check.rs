//! `check`: one student's course work, or a whole class's.

use std::path::{Path, PathBuf};

use super::{Context, Done, Failure, options::ThreadsOption, tournament::stop_on_signals};
use crate::{
    coursework::{self, Exercise, Finding, Level, Report, Work, grade_book},
    store::{check_writable, keep_apart, write_atomically},
    text::count,
    tournament::report::Site,
    tui::screens,
};

/// The arguments of `check`.
#[derive(clap::Args)]
#[group(id = "work", required = true, args = ["path", "entries"], multiple = false)]
pub struct Args {
    /// One hand-in: a folder, a zip, or a .m or .java file
    path: Option<PathBuf>,
    /// A whole class: a folder or a zip, as Canvas and Moodle download them
    #[arg(long, value_name = "PATH")]
    entries: Option<PathBuf>,
    /// Check this exercise and no other, even if none of its files is there
    #[arg(long, value_name = "series|reversi|packing|connect4")]
    exercise: Option<Exercise>,
    /// Write a grade book, with a line for each submitter; - prints it in place of the findings
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a web page for each submitter, and a grid of them all
    #[arg(long, value_name = "DIR")]
    pages: Option<PathBuf>,
    /// Open the full screen; one hand-in is checked again whenever a file is saved
    #[arg(long, conflicts_with_all = ["csv", "pages"])]
    watch: bool,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// Runs `check`.
pub fn run(args: &Args, context: &mut Context) -> Done {
    let is_class = args.entries.is_some();
    let path = args
        .entries
        .as_deref()
        .or(args.path.as_deref())
        .unwrap_or(Path::new("."));
    let class = match is_class {
        true => Work::class(path, args.exercise)?,
        false => vec![Work::one(path, args.exercise)?],
    };
    if args.watch {
        return context.open(|env| match is_class {
            true => screens::coursework::open_class(path, args.exercise, env),
            false => screens::coursework::open_one(path, args.exercise, env),
        });
    }
    let csv_file = args.csv.as_deref().filter(|&csv| csv != Path::new("-"));
    let files = class
        .iter()
        .flat_map(|work| &work.hand_in.files)
        .map(|file| file.path.as_path());
    let mut spared: Vec<&Path> = files.chain([path]).filter(|path| path.is_file()).collect();
    let index = args.pages.as_ref().map(|folder| folder.join(Site::INDEX));
    let outputs: Vec<_> = [csv_file, args.pages.as_deref(), index.as_deref()]
        .into_iter()
        .flatten()
        .collect();
    keep_apart(&spared, &outputs)?;
    csv_file.map(check_writable).transpose()?;

    let reports = check(&class, args.threads.get(), context)?;
    // A closed pipe ends the command, so the files are written before anything is printed.
    if let Some(file) = csv_file {
        write_atomically(file, grade_book::csv(&reports)?.as_bytes())?;
        spared.push(file);
    }
    if let Some(folder) = &args.pages {
        grade_book::write_pages(&reports, folder, &spared)?;
    }
    if args.csv.is_some() && csv_file.is_none() {
        context.out.line(grade_book::csv(&reports)?.trim_end())?;
    } else {
        print(&reports, is_class, context)?;
    }
    match reports.iter().any(Report::fails) {
        true => Err(Failure::Silent(1)),
        false => Ok(()),
    }
}

fn check(class: &[Work], threads: usize, context: &Context) -> Result<Vec<Report>, Failure> {
    let stop = stop_on_signals()?;
    if let [work] = class {
        let progress = context.out.progress(None);
        let mut tell = |findings: &[Finding]| {
            if let Some(finding) = findings.last() {
                progress.set_message(format!("checked {}", finding.function));
            }
        };
        return Ok(vec![work.check(&stop, &mut tell)?]);
    }
    let progress = context.out.progress(Some(class.len() as u64));
    Ok(coursework::check_class(
        class,
        threads,
        &stop,
        &|_, report| {
            progress.inc(1);
            progress.set_message(report.entry.clone());
        },
    )?)
}

/// Of one hand-in every finding is printed with its evidence; of a class, what is not right, in short.
fn print(reports: &[Report], is_class: bool, context: &mut Context) -> Done {
    let functions = coursework::columns(reports);
    let width = functions.iter().map(String::len).max().unwrap_or(0);
    for report in reports {
        if is_class {
            context
                .out
                .text(format!("{}: {}", report.entry, report.summary()))?;
        }
        for finding in &report.findings {
            if is_class && finding.level == Level::Ok && !context.out.is_json() {
                continue;
            }
            context.out.answer(finding, || {
                let Finding {
                    function,
                    level,
                    finding,
                    detail,
                    ..
                } = finding;
                let line = format!("{:7}  {function:width$}  {finding}", level.word());
                match (is_class, detail.is_empty() || *level == Level::Ok) {
                    (true, _) => format!("  {line}"),
                    (false, true) => line,
                    (false, false) => format!("{line}\n\n{}\n", textwrap::indent(detail, "    ")),
                }
            })?;
        }
    }
    let failing = reports.iter().filter(|report| report.fails()).count();
    context.out.text(match reports {
        [report] if !is_class => format!("\n{}: {}.", report.entry, report.summary()),
        _ => format!(
            "\n{}: {failing} with a problem or something missing.",
            count(reports.len(), "hand-in")
        ),
    })
}

//! `reversi solve`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::json;

use crate::cli::{Context, Done, options::ResourceOptions};
use crate::game::{Game, Record};
use crate::input::{FileError, Line, grouped, stream_lines};
use crate::reversi::engine::{Goal, Progress, Solution, Solver};
use crate::reversi::{Reversi, notation};
use crate::size::Size;

/// The progress message changes once in this many nodes.
const NODES_PER_MESSAGE: u64 = 2_000_000;

/// The arguments of `reversi solve`.
#[derive(clap::Args)]
pub struct Args {
    /// A position a line, as OBF (the squares, then X or O to move) or as a move list; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Only find out who wins, which is quicker: the score is 1, 0 or -1
    #[arg(long, visible_alias = "weak")]
    wld: bool,
    /// The board's size for move lists: even, from 4 to 26
    #[arg(long, value_name = "N", default_value = "8")]
    size: Size,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Solves every position of the file, and answers each as soon as it is done.
pub fn run(args: &Args, context: &mut Context) -> Done {
    let start = Reversi::start(args.size)?;
    let goal = if args.wld { Goal::Outcome } else { Goal::Score };
    let solver = Solver::new(args.resources.get());
    for (index, line) in stream_lines(&args.file)?.enumerate() {
        let line = line?;
        if is_comment(&line.text) || index == 0 && is_heading(&line.text) {
            continue;
        }
        match solve(&line, &start, solver, goal, context) {
            Ok(solution) => print(line.number, &solution, goal, context)?,
            Err(cause) => context
                .out
                .bad_input(FileError::at(&args.file, line.number, cause)),
        }
    }
    Ok(())
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['%', '#'])
}

/// Whether a line begins like a title or a spreadsheet's column name.
fn is_heading(text: &str) -> bool {
    let text = text.trim_start_matches('"').to_ascii_lowercase();
    [
        "position", "board", "move", "game", "problem", "endgame", "obf", "ffo", "reversi",
        "othello",
    ]
    .iter()
    .any(|word| text.starts_with(word))
}

fn solve(
    line: &Line,
    start: &Reversi,
    solver: Solver,
    goal: Goal,
    context: &Context,
) -> Result<Solution, String> {
    let position = if notation::looks_like_obf(&line.text) {
        notation::parse_obf(&line.text).map_err(|error| error.to_string())?
    } else {
        let record = Record::parse(start.clone(), &line.text).map_err(|error| error.to_string())?;
        record.position().clone()
    };
    // An easy position is over before a spinner could be seen, so it gets none.
    let spinner = std::sync::OnceLock::new();
    let (out, messages) = (&context.out, AtomicU64::new(0));
    let watch = |Progress { nodes, guess }| {
        let due = nodes / NODES_PER_MESSAGE;
        if messages.fetch_max(due, Relaxed) < due {
            let guess = guess.map(|(mv, score)| {
                format!(", probably {} and about {score:+}", Reversi::move_name(mv))
            });
            let message = format!(
                "line {}: {} million nodes{}",
                line.number,
                grouped(nodes / 1_000_000),
                guess.unwrap_or_default()
            );
            spinner
                .get_or_init(|| out.progress(None))
                .set_message(message);
        }
        false
    };
    let solution = solver
        .solve(&position, goal, &watch)
        .map_err(|error| error.to_string())?;
    solution.ok_or_else(|| "the search was stopped".into())
}

fn print(line: usize, solution: &Solution, goal: Goal, context: &mut Context) -> Done {
    let &Solution { score, nodes, .. } = solution;
    let (mv, seconds) = (
        solution.line.first().map(|&mv| Reversi::move_name(mv)),
        solution.time.as_secs_f64(),
    );
    let fields =
        json!({ "line": line, "score": score, "move": mv, "nodes": nodes, "seconds": seconds });
    context.out.answer(fields, || {
        let result = match (goal, score) {
            (Goal::Score, _) => format!("{score:+}"),
            (Goal::Outcome, 1..) => "win".into(),
            (Goal::Outcome, 0) => "draw".into(),
            (Goal::Outcome, _) => "loss".into(),
        };
        let mv = mv.as_deref().unwrap_or("over");
        format!(
            "line {line:>3}: {result:>4}  {mv:<4} {:>15} nodes {seconds:>9.3} s",
            grouped(nodes)
        )
    })
}

//! `review`, for either game: the engine's verdict on every move.

use std::{collections::BTreeMap, path::PathBuf};

use serde_json::{Value, json};

use super::{
    Context, Done, Failure,
    options::{EngineOptions, within},
    output::notes_about,
};
use crate::{
    connect4::{
        Connect4,
        read::{Sizing, positions},
    },
    game::{
        Coach, Engine, Game, HasEngine, Limits, Record, Side,
        review::{Summary, Verdict, analyse_backward},
    },
    reversi::{Reversi, records::GameFile},
    size::Size,
    stop::Stop,
    text::{FileError, Listing, count},
};

/// The arguments of `review`.
#[derive(clap::Args)]
pub struct Args {
    /// The game's moves; with neither these nor --file, standard input is read
    #[arg(conflicts_with = "file")]
    moves: Option<String>,
    /// A file of games; - for standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Review only this game of the file, counted from 1
    #[arg(long, value_name = "N", conflicts_with = "moves", allow_negative_numbers = true, value_parser = within(1..=u32::MAX as usize))]
    game: Option<usize>,
    /// The board of a move list [default: the standard one]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    /// The most milliseconds for each move [default: exact where that is quick]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = within(1..=86_400_000u64))]
    move_time: Option<u64>,
    #[command(flatten)]
    resources: EngineOptions,
}

/// A game of a file with its line, or why it cannot be read.
type Listed<G> = Result<(usize, Record<G>), FileError>;

/// How one game's verdicts are printed.
trait Reviewed: HasEngine + Coach {
    /// A move as JSON.
    fn move_json(mv: Self::Move) -> Value;

    /// The last line of the text, for one side's verdicts.
    fn total(verdicts: &[Verdict<Self::Move>]) -> String;
}

impl Reviewed for Reversi {
    fn move_json(mv: Self::Move) -> Value {
        json!(Self::move_name(mv))
    }

    fn total(verdicts: &[Verdict<Self::Move>]) -> String {
        format!(
            "lost {}",
            count(
                verdicts.iter().map(Verdict::whole_loss).sum::<i32>(),
                "disk"
            )
        )
    }
}

impl Reviewed for Connect4 {
    fn move_json(mv: Self::Move) -> Value {
        json!(mv.number())
    }

    fn total(verdicts: &[Verdict<Self::Move>]) -> String {
        format!(
            "threw away a win or a draw {}",
            count(
                verdicts.iter().filter_map(Verdict::threw_away).count(),
                "time"
            )
        )
    }
}

/// Runs `reversi review`.
pub fn reversi(args: &Args, context: &mut Context) -> Done {
    let start = Reversi::start(args.size.unwrap_or(Reversi::DEFAULT_SIZE))?;
    if let Some(moves) = &args.moves {
        return review_record(&Record::parse(start, moves)?, args, context);
    }
    let path = args.path();
    let (file, mut tell) = (GameFile::open(&path)?, notes_about(&path));
    file.notes().iter().cloned().for_each(&mut tell);
    let games = file.games(start).map(|game| {
        let game = game?;
        if args.game.is_none_or(|wanted| wanted == game.number) {
            game.notes.into_iter().for_each(&mut tell);
        }
        Ok((game.line, game.record))
    });
    review_file(games, args, context)
}

/// Runs `connect4 review`.
pub fn connect4(args: &Args, context: &mut Context) -> Done {
    const BOARD: &str = "a board does not tell the order of its moves; `solve` and `best` score it";
    let sizing = Sizing::new(args.size)?;
    if let Some(moves) = &args.moves {
        let listed = super::connect4::read_argument(moves, sizing)?;
        if listed.is_board {
            return Err(Failure::input(BOARD));
        }
        return review_record(&listed.record, args, context);
    }
    let path = args.path();
    let games = positions(Listing::open(&path, notes_about(&path))?, sizing).map(|listed| {
        let listed = listed?;
        if listed.is_board {
            return Err(FileError::at(&path, listed.line, BOARD));
        }
        Ok((listed.line, listed.record))
    });
    review_file(games, args, context)
}

impl Args {
    fn path(&self) -> PathBuf {
        self.file.clone().unwrap_or_else(|| "-".into())
    }
}

fn review_record<G: Reviewed>(record: &Record<G>, args: &Args, context: &mut Context) -> Done {
    review(
        record,
        &json!({}),
        G::engine(args.resources.get()).as_mut(),
        args,
        context,
    )
}

fn review_file<G: Reviewed>(
    games: impl Iterator<Item = Listed<G>>,
    args: &Args,
    context: &mut Context,
) -> Done {
    let mut engine = G::engine(args.resources.get());
    let mut seen = 0;
    for game in games.take(args.game.unwrap_or(usize::MAX)) {
        seen += 1;
        match game {
            _ if args.game.is_some_and(|wanted| wanted != seen) => {}
            Ok((line, record)) => {
                context.out.text(format!("Game {seen}, line {line}"))?;
                review(
                    &record,
                    &json!({ "game": seen, "line": line }),
                    engine.as_mut(),
                    args,
                    context,
                )?;
            }
            Err(fault) => context.out.bad_input(fault),
        }
    }
    match args.game.unwrap_or(1) {
        wanted if wanted > seen => Err(Failure::input(FileError::new(
            &args.path(),
            format!(
                "there is no game {wanted}: it holds {}",
                count(seen, "game")
            ),
        ))),
        _ => Ok(()),
    }
}

/// Prints a line for each piece placed, with the JSON fields of `origin` added.
fn review<G: Reviewed>(
    record: &Record<G>,
    origin: &Value,
    engine: &mut dyn Engine<G>,
    args: &Args,
    context: &mut Context,
) -> Done {
    let moves = record.moves();
    if moves.is_empty() {
        context
            .out
            .note("note: there are no moves to review; `solve` and `best` score a position");
        return Ok(());
    }
    let progress = context.out.progress(Some(moves.len() as u64));
    let limits = |place: usize, position: &G| {
        let is_placed = moves.get(place).is_some_and(|&mv| Some(mv) != G::PASS);
        is_placed.then(|| {
            args.move_time
                .map_or_else(|| position.review_limits(moves.len()), Limits::millis)
        })
    };
    let mut analyses = BTreeMap::new();
    analyse_backward(record, engine, limits, &Stop::new(), |place, analysis| {
        analyses.insert(place, analysis);
        progress.set_position((moves.len() - place) as u64);
    });
    drop(progress);
    let positions = record.positions();
    let mut by_side = [Vec::new(), Vec::new()];
    context.out.text(format!(
        "{:>4}  {:6}{:5}{:>11}   {:5}{:>11}",
        "", "side", "move", "score", "best", "score"
    ))?;
    let judged = || analyses.iter().map(|(&place, analysis)| (place, analysis));
    let verdicts = judged()
        .filter_map(|(place, analysis)| Some((place, Verdict::of(moves[place], analysis)?)));
    for (number, (place, verdict)) in (1..).zip(verdicts) {
        let reply = analyses
            .get(&(place + 1))
            .and_then(|next| Some(next.best()?.0));
        let remarks = positions[place].remarks(verdict.question::<G>(reply));
        let remarks: Vec<_> = remarks.into_iter().map(|remark| remark.words).collect();
        let grade = verdict.grade::<G>();
        let side = positions[place].to_move();
        let mut fields = json!({
            "move": G::move_json(verdict.played),
            "score": verdict.score.rounded(),
            "best": G::move_json(verdict.best),
            "best_score": verdict.best_score.rounded(),
            "loss": verdict.whole_loss(),
            "exact": verdict.is_exact(),
            "grade": grade.word(),
            "remarks": remarks,
            "number": number,
            "side": G::SIDE_NAMES[side.index()].to_lowercase(),
        });
        origin
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| fields[name] = value.clone());
        context.out.answer(fields, || {
            let why = remarks.first().filter(|_| grade.is_fault());
            let why = why
                .map(|words| format!("\n{:12}{words}", ""))
                .unwrap_or_default();
            text_line(number, &positions[place], &verdict) + &why
        })?;
        by_side[side.index()].push(verdict);
    }
    let accuracy = Summary::of(record, judged()).accuracy;
    context.out.text(
        Side::BOTH
            .map(|side| {
                let accuracy =
                    accuracy[side.index()].map(|percent| format!(" (accuracy {percent:.0}%)"));
                format!(
                    "{} {}{}.",
                    G::SIDE_NAMES[side.index()],
                    G::total(&by_side[side.index()]),
                    accuracy.unwrap_or_default()
                )
            })
            .join(" "),
    )
}

fn text_line<G: Game>(number: usize, position: &G, verdict: &Verdict<G::Move>) -> String {
    let scored = |mv, score| format!("{:5}{:>11}", G::move_name(mv), position.describe(score));
    let mut line = format!(
        "{number:>4}  {:6}{}",
        G::SIDE_NAMES[position.to_move().index()],
        scored(verdict.played, verdict.score)
    );
    if verdict.best != verdict.played {
        line += &format!("   {}", scored(verdict.best, verdict.best_score));
    }
    line + &verdict
        .threw_away()
        .map(|what| format!("   threw away {what}"))
        .unwrap_or_default()
}

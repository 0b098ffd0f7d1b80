//! `reversi convert`: games from any format to another.

use std::path::PathBuf;

use serde::Serialize;

use super::{Context, Done, output::notes_about};
use crate::{
    game::Game,
    reversi::{
        Color, Reversi, notation,
        records::{FileGame, Format, GameFile, usual_start},
    },
    size::Size,
};

/// The arguments of `convert`.
#[derive(clap::Args)]
pub struct Args {
    /// Move lists, OBF, GGF, SGF, PGN or WTHOR, told apart by content
    #[arg(default_value = "-")]
    file: PathBuf,
    /// moves, ggf or pgn [default: moves]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The board of move lists and PGN games that do not name theirs
    #[arg(long, value_name = "N", default_value = "8")]
    size: Size,
}

#[derive(Serialize)]
struct Fields<'a> {
    line: usize,
    game: usize,
    moves: String,
    black_disks: usize,
    white_disks: usize,
    size: usize,
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    black: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    white: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    event: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    date: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

/// Runs `convert`.
pub fn run(args: Args, context: &mut Context) -> Done {
    let out = &mut context.out;
    let start = Reversi::start(args.size)?;
    let file = GameFile::open(&args.file)?;
    let mut tell = notes_about(&args.file);
    file.notes().iter().cloned().for_each(&mut tell);
    for game in file.games(start) {
        match game {
            Ok(game) => {
                game.notes.iter().cloned().for_each(&mut tell);
                let write = |format: Format| format.write(&game.record, &game.details);
                let text = args.to.filter(|_| out.is_json()).map(write);
                out.answer(fields(&game, text), || {
                    write(args.to.unwrap_or(Format::Moves))
                })?;
            }
            Err(error) => out.bad_input(error),
        }
    }
    Ok(())
}

fn fields(game: &FileGame, text: Option<String>) -> Fields<'_> {
    let FileGame {
        record, details, ..
    } = game;
    let last = record.position();
    Fields {
        line: game.line,
        game: game.number,
        moves: record.text(),
        black_disks: last.board().count(Color::Black),
        white_disks: last.board().count(Color::White),
        size: last.board().size(),
        finished: last.outcome().is_some(),
        start: (*record.start() != usual_start()).then(|| notation::write_obf(record.start())),
        result: details.result(last).map(|result| result.to_string()),
        black: &details.black,
        white: &details.white,
        event: &details.event,
        date: &details.date,
        text,
    }
}

//! The `reversi` command.

use std::path::PathBuf;

use serde_json::json;

use super::{
    Context, Done, Failure, analyse, best, convert, opening, options::within, output::telling,
    play, puzzles, reversi_engine, review,
};
use crate::{
    game::{Choice, Game, Record, Score},
    players::PlayerSpec,
    reversi::{
        Board, Color, DIRECTIONS, Move, Reversi, count_reversed, matrix_text, place_new_disk,
    },
    size::Size,
    text::{count, grouped, quoted},
    tui::screens::lobby,
};

/// The arguments of `reversi`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Open a game, by default you against level:5
    Play {
        #[command(flatten)]
        table: Table,
        #[command(flatten)]
        options: play::PlayOptions,
    },
    /// Watch two computers play
    Watch {
        #[command(flatten)]
        table: Table,
        #[command(flatten)]
        options: play::WatchOptions,
    },
    /// Open the analysis board: try any moves, with live scores and a coach
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Print the engine's verdict on every move of a game
    Review(review::Args),
    /// Solve puzzles
    Puzzle(puzzles::ScreenArgs),
    /// Name an opening, and count the next moves in files of games
    Opening(opening::Args),
    /// Place one disk on a board from a file, and count what it reverses
    Place(Place),
    /// Print a player's move after some moves, or on a board from a file
    Best(Best),
    /// Count the positions some plies from the start
    Perft {
        /// The plies; a pass is one
        #[arg(allow_negative_numbers = true, value_parser = within(0..=64u32))]
        depth: u32,
        /// The board's size: even, from 4 to 26
        #[arg(long, value_name = "N", default_value = "8")]
        size: Size,
    },
    /// Read games in any format, and write them in another
    Convert(convert::Args),
    #[command(flatten)]
    Engine(reversi_engine::Command),
}

#[derive(clap::Args)]
struct Table {
    /// Who plays black: human, random, greedy, minimax:ply=N, level:1 to 10, engine:ms=N, perfect or gtp:COMMAND
    #[arg(long = "black", value_name = "P")]
    first: Option<PlayerSpec>,
    /// Who plays white
    #[arg(long = "white", value_name = "P")]
    second: Option<PlayerSpec>,
    /// The board's size: even, from 4 to 26
    #[arg(long, value_name = "N", default_value = "8")]
    size: Size,
}

#[derive(clap::Args)]
struct Place {
    /// A matrix of -1 (empty), 0 (black) and 1 (white); - for standard input
    #[arg(long, value_name = "FILE")]
    board: PathBuf,
    /// The row, from 1 at the top
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = within(1..=Board::MAX_SIZE))]
    row: usize,
    /// The column, from 1 at the left
    #[arg(long, value_name = "C", allow_negative_numbers = true, value_parser = within(1..=Board::MAX_SIZE))]
    col: usize,
    /// 0 or black, 1 or white
    #[arg(long, allow_negative_numbers = true, value_parser = parse_color)]
    color: Color,
}

#[derive(clap::Args)]
struct Best {
    /// The squares played, such as f5d6c3; passes are implied
    #[arg(default_value = "start")]
    moves: String,
    /// The board's size: even, from 4 to 26 [default: 8]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Start from this matrix of -1 (empty), 0 (black) and 1 (white); - for standard input
    #[arg(long, value_name = "FILE", requires = "color")]
    board: Option<PathBuf>,
    /// Who moves on that board: 0 or black, 1 or white
    #[arg(long, requires = "board", allow_negative_numbers = true, value_parser = parse_color)]
    color: Option<Color>,
    #[command(flatten)]
    player: best::PlayerOptions,
}

fn parse_color(text: &str) -> Result<Color, String> {
    match text.to_ascii_lowercase().as_str() {
        "0" | "black" => Ok(Color::Black),
        "1" | "white" => Ok(Color::White),
        _ => Err(format!(
            "{} is not a colour: use 0 or black, 1 or white",
            quoted(text)
        )),
    }
}

/// Runs `reversi`.
pub fn run(args: Args, context: &mut Context) -> Done {
    match args.command {
        None => context.open(lobby::open::<Reversi>),
        Some(Command::Play { table, options }) => {
            play::play::<Reversi>([table.first, table.second], table.size, &options, context)
        }
        Some(Command::Watch { table, options }) => {
            play::watch::<Reversi>([table.first, table.second], table.size, &options, context)
        }
        Some(Command::Analyse(args)) => analyse::run::<Reversi>(&args, context),
        Some(Command::Puzzle(args)) => puzzles::open::<Reversi>(&args, context),
        Some(Command::Review(args)) => review::reversi(&args, context),
        Some(Command::Opening(args)) => opening::run::<Reversi>(&args, context),
        Some(Command::Place(args)) => place(&args, context),
        Some(Command::Best(args)) => best(&args, context),
        Some(Command::Perft { depth, size }) => {
            let start = Reversi::start(size)?;
            let progress = context.out.progress(None);
            let nodes = crate::reversi::engine::perft(&start, depth);
            drop(progress);
            context
                .out
                .answer(json!({ "nodes": nodes, "depth": depth }), || grouped(nodes))
        }
        Some(Command::Convert(args)) => convert::run(args, context),
        Some(Command::Engine(command)) => reversi_engine::run(command, context),
    }
}

fn place(args: &Place, context: &mut Context) -> Done {
    let &Place {
        row, col, color, ..
    } = args;
    let before = telling(&args.board, matrix_text::read_board(&args.board)?);
    let Some(square) = before.square_at(row, col) else {
        let size = before.size();
        return Err(Failure::input(format!(
            "row {row}, column {col} is off the board: both run from 1 to {size}"
        )));
    };
    let (after, reversed) = place_new_disk(&before, row, col, color);
    let lines = DIRECTIONS.map(|(dr, dc)| {
        (
            dr,
            dc,
            if reversed == 0 {
                0
            } else {
                count_reversed(&before, row, col, color, dr, dc)
            },
        )
    });
    let by_direction =
        lines.map(|(dr, dc, reversed)| json!({ "dr": dr, "dc": dc, "reversed": reversed }));
    let fields =
        json!({ "board": after.to_matrix(), "reversed": reversed, "by_direction": by_direction });
    context.out.answer(fields, || {
        let mut text = String::new();
        for values in after.to_matrix() {
            text.extend(
                values
                    .iter()
                    .map(|value| format!("{value:>3}"))
                    .chain(["\n".into()]),
            );
        }
        text += &match reversed {
            0 if before.at(square).is_some() => format!("{square} is taken: 0 disks reversed"),
            0 => format!(
                "{square} is not legal for {}: 0 disks reversed",
                color.name()
            ),
            _ => format!(
                "{square} reverses {} for {}",
                count(reversed, "disk"),
                color.name()
            ),
        };
        text.extend(
            lines
                .iter()
                .filter(|line| line.2 > 0)
                .map(|(dr, dc, disks)| format!("\n  dr {dr:>2}, dc {dc:>2}: {disks}")),
        );
        text
    })
}

fn best(args: &Best, context: &mut Context) -> Done {
    let start = match args.board.as_ref().zip(args.color) {
        Some((path, color)) => Reversi::new(telling(path, matrix_text::read_board(path)?), color),
        None => Reversi::start(args.size.unwrap_or(Reversi::DEFAULT_SIZE))?,
    };
    if let Some(size) = args.size.filter(|&size| size != start.size()) {
        return Err(Failure::input(format!(
            "the board in the file is {}, not {size}",
            start.size()
        )));
    }
    // With no moves, the colour that was named is the one asked, even if it has to pass.
    let record = Some(Record::parse(start.clone(), &args.moves)?)
        .filter(|record| record.text() != "start")
        .unwrap_or(Record::new(start));
    let position = record.position();
    let answer = if position.outcome().is_some() {
        context
            .out
            .note("the game is over: neither side has a legal square");
        let score = Some(Score::Exact(position.final_score()));
        best::Answer {
            choice: Choice {
                score,
                nodes: 1,
                ..Choice::bare(Move::Pass)
            },
            seconds: 0.0,
        }
    } else {
        best::ask(&args.player, &record, context)?
    };
    let (row, col) = match answer.choice.mv {
        Move::Place(square) => (square.row() + 1, square.col() + 1),
        Move::Pass => (0, 0),
    };
    let fields = json!({ "move": Reversi::move_name(answer.choice.mv), "row": row, "col": col, "color": position.mover() as u8 });
    best::print(position, &answer, fields, context)
}

//! The `connect4` command.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{
    Context, Done, Failure, analyse, best, connect4_engine, output::telling, play, puzzles, review,
};
use crate::{
    connect4::{
        Connect4,
        read::{self, Listed, Sizing},
    },
    game::{Game, Outcome, Record, Side},
    players::PlayerSpec,
    size::Size,
    text::{MAX_FILE_BYTES, read_text},
    tui::screens::lobby,
};

/// The arguments of `connect4`.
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
    /// Print a board, or the board after some moves, and who has won
    Show(Moves),
    /// Print a player's move after some moves, or on a board
    Best {
        #[command(flatten)]
        moves: Moves,
        #[command(flatten)]
        player: best::PlayerOptions,
    },
    #[command(flatten)]
    Engine(connect4_engine::Command),
}

#[derive(clap::Args)]
struct Table {
    /// Who plays X: human, random, greedy, minimax:ply=N, level:1 to 10, engine:ms=N, perfect or gtp:COMMAND
    #[arg(long = "x", value_name = "P")]
    first: Option<PlayerSpec>,
    /// Who plays O
    #[arg(long = "o", value_name = "P")]
    second: Option<PlayerSpec>,
    /// ROWSxCOLS, from 1x1 to 32x32
    #[arg(long, value_name = "S", default_value_t = Connect4::DEFAULT_SIZE)]
    size: Size,
}

#[derive(clap::Args)]
struct Moves {
    /// The columns played, such as 4453, ddec or 4,10,12; or a board; or - for standard input
    #[arg(default_value = "start")]
    moves: String,
    /// Start from the board, or the moves, in this file; - for standard input
    #[arg(long, visible_alias = "file", value_name = "FILE")]
    board: Option<PathBuf>,
    /// ROWSxCOLS, from 1x1 to 32x32 [default: 6x7, or a drawn board's own]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
}

impl Moves {
    fn position(&self) -> Result<Listed, Failure> {
        let sizing = Sizing::new(self.size)?;
        let Some(path) = &self.board else {
            return read_argument(&self.moves, sizing);
        };
        let mut listed = read_file(path, sizing)?;
        listed.record.extend_from_text(&self.moves)?;
        Ok(listed)
    }
}

/// Reads a position on the command line as a file is read, but takes no number for a score.
pub fn read_argument(text: &str, sizing: Sizing) -> Result<Listed, Failure> {
    if text == "-" {
        return read_file(Path::new(text), sizing);
    }
    let name = Path::new("MOVES");
    let digits = Record::parse(sizing.start().clone(), text);
    match (digits, read::first(text, name, sizing)) {
        (Ok(record), _) => Ok(Listed {
            line: 1,
            record,
            score: None,
            is_board: false,
        }),
        (Err(error), Ok(read)) if read.value.score.is_some() => Err(error.into()),
        // On a single line there is no place to name.
        (_, Err(error)) if !text.contains('\n') => Err(Failure::input(error.cause)),
        (_, read) => Ok(telling(name, read?)),
    }
}

fn read_file(path: &Path, sizing: Sizing) -> Result<Listed, Failure> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    Ok(telling(path, read::first(&text, path, sizing)?))
}

/// Runs `connect4`.
pub fn run(args: Args, context: &mut Context) -> Done {
    match args.command {
        None => context.open(lobby::open::<Connect4>),
        Some(Command::Play { table, options }) => {
            play::play::<Connect4>([table.first, table.second], table.size, &options, context)
        }
        Some(Command::Watch { table, options }) => {
            play::watch::<Connect4>([table.first, table.second], table.size, &options, context)
        }
        Some(Command::Analyse(args)) => analyse::run::<Connect4>(&args, context),
        Some(Command::Puzzle(args)) => puzzles::open::<Connect4>(&args, context),
        Some(Command::Review(args)) => review::connect4(&args, context),
        Some(Command::Show(moves)) => show(&moves.position()?, context),
        Some(Command::Best { moves, player }) => {
            let record = moves.position()?.record;
            let answer = best::ask(&player, &record, context)?;
            best::print(
                record.position(),
                &answer,
                json!({ "move": answer.choice.mv.number() }),
                context,
            )
        }
        Some(Command::Engine(command)) => connect4_engine::run(command, context),
    }
}

fn show(listed: &Listed, context: &mut Context) -> Done {
    let position = listed.record.position();
    let name = |side: Side| Connect4::SIDE_NAMES[side.index()];
    let (winner, state) = match position.outcome() {
        Some(Outcome::Win(side)) => (
            Some(name(side).to_lowercase()),
            format!("{} wins", name(side)),
        ),
        Some(Outcome::Draw) => (Some("tie".into()), "Tie".into()),
        None => (None, format!("{} to move", name(position.to_move()))),
    };
    context.out.answer(
        json!({ "winner": winner, "moves": listed.moves(), "board": position.rows() }),
        || format!("{position}\n{state}"),
    )
}

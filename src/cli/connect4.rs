//! The `connect4` command.

use serde_json::json;

use super::{Context, Done, Failure, best, connect4_engine, play, review};
use crate::{
    connect4::Connect4,
    game::{Game, Outcome, Record, Side},
    players::PlayerSpec,
    size::Size,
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
    /// Print the engine's verdict on every move of a game
    Review(review::Args),
    /// Print the board after some moves, and who has won
    Show(Moves),
    /// Print a player's move after some moves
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
    /// The columns played, such as 4453 or 4,10,12
    #[arg(default_value = "start")]
    moves: String,
    /// ROWSxCOLS, from 1x1 to 32x32
    #[arg(long, value_name = "S", default_value_t = Connect4::DEFAULT_SIZE)]
    size: Size,
}

impl Moves {
    fn record(&self) -> Result<Record<Connect4>, Failure> {
        Ok(Record::parse(Connect4::start(self.size)?, &self.moves)?)
    }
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
        Some(Command::Review(args)) => review::connect4(&args, context),
        Some(Command::Show(moves)) => show(&moves.record()?, context),
        Some(Command::Best { moves, player }) => {
            let record = moves.record()?;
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

fn show(record: &Record<Connect4>, context: &mut Context) -> Done {
    let position = record.position();
    let name = |side: Side| Connect4::SIDE_NAMES[side.index()];
    let (winner, state) = match position.outcome() {
        Some(Outcome::Win(side)) => (
            Some(name(side).to_lowercase()),
            format!("{} wins", name(side)),
        ),
        Some(Outcome::Draw) => (Some("tie".into()), "Tie".into()),
        None => (None, format!("{} to move", name(position.to_move()))),
    };
    let size = position.size();
    let row = |level| {
        (0..size.cols)
            .map(|col| position.at(col, level).map_or(".", name))
            .collect::<String>()
    };
    let board: Vec<_> = (0..size.rows).rev().map(row).collect();
    context.out.answer(
        json!({ "winner": winner, "moves": record.text(), "board": board }),
        || format!("{position}\n{state}"),
    )
}

//! `puzzles`, and each game's `puzzle`.

use std::path::PathBuf;

use serde_json::json;

use super::{
    Context, Done, Failure,
    options::{SeedOption, within},
};
use crate::{
    catalog::{GameId, with_game},
    game::Resources,
    seed::SeededRng,
    stop::Stop,
    training::{
        Trainable,
        puzzle::{self, MAX_PUZZLE_LEVEL, Task},
    },
    tui::{games::Playable, screens::puzzle as screen},
};

const MAX_COUNT: u64 = 100_000;

/// Which puzzles are made.
#[derive(clap::Args, Clone, Copy)]
pub struct Choice {
    /// From 1, the easiest, to 5
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=MAX_PUZZLE_LEVEL))]
    level: Option<u8>,
    #[command(flatten)]
    seed: SeedOption,
}

/// What `puzzles` takes.
#[derive(clap::Args)]
pub struct Args {
    /// reversi or connect4
    #[arg(long, value_name = "G")]
    game: GameId,
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(1..=MAX_COUNT))]
    count: u64,
    #[command(flatten)]
    choice: Choice,
}

/// What a game's `puzzle` takes.
#[derive(clap::Args)]
pub struct ScreenArgs {
    /// A file of positions, such as an OBF file, to try as problems
    #[arg(conflicts_with_all = ["daily", "level", "seed"])]
    file: Option<PathBuf>,
    /// Open today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["level", "seed"])]
    daily: bool,
    #[command(flatten)]
    choice: Choice,
}

/// Opens the puzzle screen.
pub fn open<G: Playable>(args: &ScreenArgs, context: &Context) -> Done {
    context.open(|env| match &args.file {
        Some(file) => {
            screen::from_file::<G>(env.access().ok_or("a guest cannot open files")?, file, env)
        }
        None if args.daily => screen::daily::<G>(env),
        None => screen::rated::<G>(args.choice.level, args.choice.seed.given(), env),
    })
}

/// Prints puzzles with their solutions.
pub fn print(args: &Args, context: &mut Context) -> Done {
    with_game!(args.game, G => print_for::<G>(args, context))
}

fn print_for<G: Trainable>(args: &Args, context: &mut Context) -> Done {
    let mut oracle = G::oracle(Resources::one_thread(puzzle::MEMORY_MB));
    let mut seeds = SeededRng::new(args.choice.seed.get());
    let levels = (1..=MAX_PUZZLE_LEVEL).cycle().take(args.count as usize);
    for level in levels.map(|each| args.choice.level.unwrap_or(each)) {
        let found = puzzle::generate(seeds.next_u64(), level, oracle.as_mut(), &Stop::new());
        let Some(puzzle::Puzzle {
            record,
            solution,
            task: Task::Keep { score, .. },
        }) = found
        else {
            return Err(Failure::input("no puzzle was found"));
        };
        let (position, moves, name) = (record.position(), record.text(), G::move_name(solution));
        let fields = json!({
            "moves": moves,
            "solution": name.parse::<u64>().map_or_else(|_| json!(name), |column| json!(column)),
            "score": score,
            "level": level,
        });
        let side = G::SIDE_NAMES[position.to_move().index()];
        let text = || {
            format!(
                "{moves}  level {level}, {side} to play and {}: {name}",
                position.goal(score)
            )
        };
        context.out.answer(fields, text)?;
    }
    Ok(())
}

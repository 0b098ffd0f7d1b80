//! `bench tournament`.

use serde_json::json;

use crate::{
    cli::{Context, Done, options::within},
    text::{count, grouped},
    tournament::bench::{FIELDS, bare_move_time, refereed_move_time, standings_time},
};

const REFEREED_GAMES: u32 = 1000;
const BARE_MOVES: u32 = 15_000;
const INTERVALS: usize = 30_000;

/// The arguments of `bench tournament`.
#[derive(clap::Parser)]
pub struct BenchArgs {
    /// Games in the file whose standings are timed; a tenth of them are timed too
    #[arg(long, value_name = "N", default_value_t = 100_000, allow_negative_numbers = true, value_parser = within(10..=10_000_000u64))]
    games: u64,
}

/// Runs `bench tournament`.
pub fn bench(args: BenchArgs, context: &mut Context) -> Done {
    let folder = tempfile::tempdir()?;
    let mut bot = vec![std::env::current_exe()?.to_string_lossy().into_owned()];
    bot.extend(
        [
            "gtp", "--game", "connect4", "--player", "random", "--seed", "1",
        ]
        .map(String::from),
    );
    let refereed = refereed_move_time(&bot, REFEREED_GAMES, folder.path())?.as_secs_f64() * 1e3;
    let bare = bare_move_time(&bot, BARE_MOVES)?.as_secs_f64() * 1e3;
    context.out.answer(json!({"bench": "referee", "ms_per_move": refereed, "bare_ms_per_move": bare}), || {
        format!("referee: {refereed:.3} ms a move in all, beside {bare:.3} ms for the same bot over bare pipes")
    })?;
    for games in [args.games / 10, args.games] {
        let seconds = standings_time(games, folder.path())?.as_secs_f64();
        context.out.answer(
            json!({"bench": "standings", "games": games, "seconds": seconds}),
            || format!("standings: {} games in {seconds:.3} s", grouped(games)),
        )?;
    }
    for field in FIELDS {
        let covered = field.coverage(INTERVALS);
        let fields = json!({
            "bench": "intervals", "players": field.players, "games": field.games, "draws": field.draws, "covered": covered,
        });
        context.out.answer(fields, || {
            format!(
                "intervals: {:.1}% hold the truth, with {}, {} a pair and {:.0}% draws between equals",
                covered * 100.0,
                count(field.players, "player"),
                count(field.games, "game"),
                field.draws * 100.0
            )
        })?;
    }
    Ok(())
}

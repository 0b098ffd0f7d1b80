//! `tournament run`.

use std::{path::PathBuf, time::Duration};

use super::{
    TimeOptions,
    standings::{self, Exports},
};
use crate::{
    catalog::GameId,
    cli::{
        Context, Done, Failure,
        options::{BookOption, SeedOption, within},
    },
    game::{Resources, minimax::MAX_PLY},
    players::PlayerSpec,
    size::Size,
    text::{count, name_of},
    tournament::{self, Finish, News, Request, Shard, Sprt, live},
};

/// The arguments of `tournament run`.
#[derive(clap::Args)]
pub struct Args {
    /// reversi or connect4
    #[arg(long, value_name = "G")]
    game: GameId,
    /// A player, as [NAME=]SPEC: level:5, 'mine=gtp:python3 bot.py', java:FILE; give it once for each
    #[arg(long, value_name = "P")]
    player: Vec<PlayerSpec>,
    /// A folder or zip that holds Java entries, such as Canvas and Moodle download
    #[arg(long, value_name = "PATH")]
    entries: Vec<PathBuf>,
    /// Games for each pair of players on each size and ply
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=Request::MAX_GAMES))]
    games: u32,
    /// The file that keeps the games; the same command again carries on where it stopped
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Add late entries, or more games, to the tournament in FILE, and keep the games that it has
    #[arg(long)]
    extend: bool,
    /// A board to play on; give it once for each [default: 8 or 6x7]
    #[arg(long, value_name = "S", value_delimiter = ',')]
    size: Vec<Size>,
    /// A depth for Java entries that name none; give it once for each [default: 4]
    #[arg(long, value_name = "N", value_delimiter = ',', allow_negative_numbers = true, value_parser = within(1..=MAX_PLY))]
    ply: Vec<u32>,
    #[command(flatten)]
    times: TimeOptions,
    /// Games played at once [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=Request::MAX_CONCURRENCY))]
    concurrency: Option<usize>,
    /// Pause after each move, so that an audience can follow tournament watch
    #[arg(long, value_name = "MS", default_value_t = 0, allow_negative_numbers = true, value_parser = within(0..=Request::MAX_MILLIS))]
    delay: u64,
    /// One against all: the first player meets the others, and they meet nobody else
    #[arg(long)]
    gauntlet: bool,
    /// Stop a match of two once it is clear whether the first leads by ELO0 or by ELO1, such as 0,20
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        allow_hyphen_values = true,
        conflicts_with = "shard"
    )]
    sprt: Option<Sprt>,
    /// Take the openings from this list, such as XOT's, in place of random ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Play only the Ith of N shares of the schedule; the seed is then 1 unless given
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    seed: SeedOption,
    /// Threads for each built-in player's search
    #[arg(long, value_name = "N", default_value_t = Request::RESOURCES.threads, allow_negative_numbers = true, value_parser = within(1..=Request::MAX_CONCURRENCY))]
    threads: usize,
    /// The most megabytes for each built-in player's table
    #[arg(long, value_name = "MB", default_value_t = Request::RESOURCES.memory_mb, allow_negative_numbers = true, value_parser = within(1..=1usize << 20))]
    memory: usize,
    #[command(flatten)]
    book: BookOption,
    #[command(flatten)]
    exports: Exports,
}

/// Runs `tournament run`.
pub fn run(args: Args, context: &mut Context) -> Done {
    let usual = Request::new(args.game, args.games, args.out);
    let request = Request {
        players: args.player,
        entries: args.entries,
        sizes: args.size,
        plies: args.ply,
        time_limits: args.times.get(),
        delay: Duration::from_millis(args.delay),
        gauntlet: args.gauntlet,
        sprt: args.sprt,
        openings: args.openings,
        shard: args.shard,
        seed: args.seed.given(),
        extend: args.extend,
        concurrency: args.concurrency.unwrap_or(usual.concurrency),
        resources: Resources {
            threads: args.threads,
            memory_mb: args.memory,
            book: args.book.get(),
        },
        ..usual
    };
    let files = [request.out.clone()];
    let (sources, live) = (request.input_files(), live::beside(&request.out));
    let sources: Vec<_> = sources.iter().map(PathBuf::as_path).collect();
    args.exports.check(&sources, &[&request.out, &live])?;
    match play(&request, context)? {
        Finish::Complete => standings::show(&files, &sources, &args.exports, context),
        Finish::Stopped => Err(Failure::input(format!(
            "stopped: {} keeps the finished games, and the same command carries on",
            name_of(&request.out)
        ))),
    }
}

fn play(request: &Request, context: &Context) -> Result<Finish, Failure> {
    let stop = super::stop_on_signals()?;
    let bar = context.out.progress(Some(0));
    let note = |line: &str| bar.suspend(|| context.out.note(line));
    let mut offenders = Vec::new();
    let finish = tournament::run(request, &stop, &mut |news| match news {
        News::Preparing { done, total } => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message("preparing the players");
        }
        News::Note(line) | News::ColumnBase(line) => note(&line),
        News::LeftOut(entry) => {
            note(&format!("{} is left out: {}", entry.name, entry.cause));
            entry
                .message
                .lines()
                .for_each(|line| note(&format!("    {line}")));
        }
        News::Begun { plan, done } => {
            if done > 0 {
                note(&format!("carrying on after {}", count(done, "game")));
            }
            bar.set_length(plan.own_games());
            bar.set_position(done);
            bar.set_message("games");
            bar.reset_eta();
        }
        News::Game(game) => {
            bar.inc(1);
            // One line a player is warning enough; the standings have the counts.
            if let (Some(loser), Some(offence)) = (game.result.loser(), game.offence())
                && !offenders.iter().any(|known| known == game.name(loser))
            {
                let name = game.name(loser);
                note(&format!(
                    "{name} forfeits game {}, {}: {}",
                    game.id,
                    offence.word(),
                    game.detail
                ));
                offenders.push(name.to_owned());
            }
        }
    });
    Ok(finish?)
}

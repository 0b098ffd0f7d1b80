//! Measuring the referee, the standings and the honesty of the intervals.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use super::{
    News, Played, Points, Request, RunError, Standings, Verdict,
    log::{LoggedReason, MoveTimes, merge},
    results::ratings::{ELO_PER_LOGIT, expected_score, rate},
};
use crate::{
    catalog::GameId, game::Reason, players::Kind, seed::SeededRng, stop::Stop, text::FileError,
};

/// A kind of tournament to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The number of players.
    pub players: usize,
    /// The games for each pair.
    pub games: u32,
    /// The true ratings are spread evenly at random over this many Elo.
    pub spread: f64,
    /// The share of draws between equals.
    pub draws: f64,
}

/// Matches of two and classes, with few draws and with many.
pub const FIELDS: [Field; 4] = [
    Field {
        players: 2,
        games: 100,
        spread: 200.0,
        draws: 0.05,
    },
    Field {
        players: 2,
        games: 200,
        spread: 100.0,
        draws: 0.6,
    },
    Field {
        players: 8,
        games: 20,
        spread: 600.0,
        draws: 0.2,
    },
    Field {
        players: 30,
        games: 2,
        spread: 800.0,
        draws: 0.1,
    },
];

impl Field {
    /// The share of about that many simulated `intervals` that hold the true rating.
    pub fn coverage(self, intervals: usize) -> f64 {
        let mut rng = SeededRng::new(1);
        let (tournaments, mut covered) = (intervals / self.players, 0);
        for _ in 0..tournaments {
            let truth: Vec<_> = (0..self.players)
                .map(|_| rng.fraction() * self.spread)
                .collect();
            let mean = truth.iter().sum::<f64>() / self.players as f64;
            let ratings = rate(&simulate(&truth, self.games, self.draws, &mut rng));
            for (rating, truth) in ratings.iter().zip(truth) {
                covered += u32::from((rating.elo - (truth - mean)).abs() <= rating.margin);
            }
        }
        f64::from(covered) / (tournaments * self.players) as f64
    }
}

/// The half points that a player with this `lead` in Elo takes from a game.
pub fn random_result(lead: f64, draws: f64, rng: &mut SeededRng) -> usize {
    let expected = expected_score(lead / ELO_PER_LOGIT);
    let half_the_draws = draws * expected.min(1.0 - expected);
    let luck = rng.fraction();
    usize::from(luck < expected - half_the_draws) + usize::from(luck < expected + half_the_draws)
}

/// The cross table of a round robin between players of these true ratings.
pub fn simulate(truth: &[f64], games: u32, draws: f64, rng: &mut SeededRng) -> Vec<Vec<Points>> {
    let mut cross = vec![vec![Points::default(); truth.len()]; truth.len()];
    for (a, b) in (0..truth.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for _ in 0..games {
            let half_points = random_result(truth[a] - truth[b], draws, rng);
            cross[a][b].add(half_points);
            cross[b][a].add(2 - half_points);
        }
    }
    cross
}

/// The time from a file of that many `games` among 30 players to its standings.
pub fn standings_time(games: u64, folder: &Path) -> Result<Duration, FileError> {
    let path = folder.join("standings.jsonl");
    let write = || {
        let mut file = std::io::BufWriter::new(std::fs::File::create(&path)?);
        let mut rng = SeededRng::new(1);
        for id in 1..=games {
            let first = rng.below(30);
            let second = (first + 1 + rng.below(29)) % 30;
            let half_points = random_result(20.0 * (first as f64 - second as f64), 0.1, &mut rng);
            let game = Played {
                id,
                size: "6x7".into(),
                ply: Some(4),
                first: format!("group{first}"),
                second: format!("group{second}"),
                moves: "4453533554432267711266".into(),
                result: [Verdict::Second, Verdict::Draw, Verdict::First][half_points],
                reason: LoggedReason::Known(Reason::Finished),
                opening: 4,
                clocks: [MoveTimes {
                    turns: 9,
                    total_us: 12_345,
                    longest_us: 2345,
                }; 2],
                detail: String::new(),
                output: String::new(),
            };
            serde_json::to_writer(&mut file, &game)?;
            writeln!(file)?;
        }
        file.flush()
    };
    write().map_err(|error| FileError::io(&path, &error))?;
    let started = Instant::now();
    std::hint::black_box(Standings::of(&merge(&[path], &mut |_| {})?.tally));
    Ok(started.elapsed())
}

/// The whole time of a tournament between two programs that answer at once, for each move that they
/// made: their own time, their start, the openings and the disk are all in it.
pub fn refereed_move_time(bot: &[String], games: u32, folder: &Path) -> Result<Duration, RunError> {
    let request = Request {
        players: vec![Kind::Gtp(bot.into()).into(); 2],
        seed: Some(1),
        concurrency: 1,
        ..Request::new(GameId::Connect4, games, folder.join("referee.jsonl"))
    };
    let (started, mut clock) = (Instant::now(), MoveTimes::default());
    super::run(&request, &Stop::new(), &mut |news| {
        if let News::Game(game) = news {
            game.clocks.into_iter().for_each(|side| clock.add(side));
        }
    })?;
    let failed = || "the benchmark's bot made no moves".to_owned();
    Ok(started
        .elapsed()
        .checked_div(clock.turns as u32)
        .ok_or_else(failed)?)
}

/// The least that any referee needs for a move: a `play` and a `genmove` over bare pipes.
pub fn bare_move_time(bot: &[String], moves: u32) -> std::io::Result<Duration> {
    let mut command = Command::new(&bot[0]);
    let mut child = command
        .args(&bot[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let started = Instant::now();
    if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
        let mut lines = BufReader::new(output).lines();
        for turn in 0..moves {
            let play = if turn % 3 == 0 {
                "clear_board\n"
            } else {
                "play white 4\n"
            };
            for command in [play, "genmove black\n"] {
                input.write_all(command.as_bytes())?;
                lines.nth(1).transpose()?;
            }
        }
    }
    let time = started.elapsed() / moves;
    child.wait().map(|_| time)
}

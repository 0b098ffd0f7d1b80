//! What a user asks for, before it is checked.

use std::{path::PathBuf, time::Duration};

use super::{Entrant, Plan, Schedule, Shard, VERSION};
use crate::{
    catalog::GameId,
    game::{Game, Resources},
    players::{
        Kind, NBoardSpec, PlayerSpec, SeatError, TimeLimits, handins,
        java::{BuildError, DEFAULT_PLY, Sources},
    },
    size::{Size, SizeError},
    text::FileError,
    tournament::{Sprt, results::MAX_SETTINGS},
};

/// A tournament to run, or to carry on with.
#[derive(Clone, Debug)]
pub struct Request {
    /// The game.
    pub game: GameId,
    /// The players named one by one.
    pub players: Vec<PlayerSpec>,
    /// Folders and zips of Java entries.
    pub entries: Vec<PathBuf>,
    /// The games for each pair on each size and ply.
    pub games: u32,
    /// The boards; none for the standard one.
    pub sizes: Vec<Size>,
    /// The depths for Java entries that name none; none for the usual one.
    pub plies: Vec<u32>,
    /// How long a player may take.
    pub time_limits: TimeLimits,
    /// Whether the first player meets all the others, and they meet nobody else.
    pub gauntlet: bool,
    /// The test that may end it early.
    pub sprt: Option<Sprt>,
    /// A list of openings to play in place of random ones.
    pub openings: Option<PathBuf>,
    /// The share of the schedule to play.
    pub shard: Option<Shard>,
    /// The seed; without one, the file's or a new one.
    pub seed: Option<u64>,
    /// Whether players and games may be added to the tournament in the file.
    pub extend: bool,
    /// The games played at once.
    pub concurrency: usize,
    /// A pause after each move, for spectators.
    pub delay: Duration,
    /// What each built-in player may use.
    pub resources: Resources,
    /// The tournament's file.
    pub out: PathBuf,
}

/// Why a tournament cannot begin or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// A file is wrong, or cannot be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The game has no such board.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A spec gives no player.
    #[error(transparent)]
    Seat(#[from] SeatError),
    /// A player cannot be made ready.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// Anything else, in one line.
    #[error("{0}")]
    Refused(String),
}

impl From<String> for RunError {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

impl Request {
    /// The most games for a pair on one size and ply.
    pub const MAX_GAMES: u32 = 10_000_000;
    /// The most games played at once.
    pub const MAX_CONCURRENCY: usize = 256;
    /// The longest time limit, which is a day.
    pub const MAX_MILLIS: u64 = 86_400_000;
    /// The usual time for a move.
    pub const MOVE_MILLIS: u64 = 5000;
    /// The usual time for a GTP program to start.
    pub const START_MILLIS: u64 = 5000;
    /// Games run side by side, so each built-in player gets one thread and a modest table.
    pub const RESOURCES: Resources = Resources::one_thread(64);
    /// Shards cannot agree on a new seed, so this is theirs unless one is given.
    const SHARD_SEED: u64 = 1;

    /// A round robin with no players yet, and every default.
    pub fn new(game: GameId, games: u32, out: PathBuf) -> Self {
        Self {
            game,
            players: Vec::new(),
            entries: Vec::new(),
            games,
            sizes: Vec::new(),
            plies: Vec::new(),
            time_limits: TimeLimits {
                start: Duration::from_millis(Self::START_MILLIS),
                per_move: Duration::from_millis(Self::MOVE_MILLIS),
            },
            gauntlet: false,
            sprt: None,
            openings: None,
            shard: None,
            seed: None,
            extend: false,
            concurrency: Resources::default().threads.min(Self::MAX_CONCURRENCY),
            delay: Duration::ZERO,
            resources: Self::RESOURCES,
            out,
        }
    }

    /// The number of games that it makes among so many `players`.
    pub fn games_among(&self, players: usize) -> u64 {
        let sizes = distinct(&self.sizes, Size::square(0)).map_or(0, |sizes| sizes.len());
        let plies = distinct(&self.plies, 0).map_or(0, |plies| plies.len());
        (Schedule::pairs(players, self.gauntlet) * sizes * plies) as u64 * u64::from(self.games)
    }

    /// The files that it reads: openings, Java sources, zips, and any file that a command names.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let with_helpers = |entry: &PathBuf| {
            let sources = Sources::beside(entry)
                .into_iter()
                .flat_map(|sources| sources.files);
            sources.map(|source| source.path)
        };
        let mut files = Vec::from_iter(self.openings.clone());
        for player in &self.players {
            match &player.kind {
                Kind::Java(spec) => files.extend(with_helpers(&spec.file)),
                Kind::Gtp(words) | Kind::NBoard(NBoardSpec { command: words, .. }) => {
                    files.extend(words.iter().map(PathBuf::from))
                }
                _ => {}
            }
        }
        for folder in &self.entries {
            files.extend(handins::files_below(folder));
        }
        files.retain(|file| file.is_file());
        files
    }

    /// The start on each board.
    pub fn starts<G: Game>(&self) -> Result<Vec<G>, RunError> {
        let sizes = distinct(&self.sizes, G::DEFAULT_SIZE)?;
        Ok(sizes.into_iter().map(G::start).collect::<Result<_, _>>()?)
    }

    /// The plan for `players`, with the seed of the `stored` plan unless another is asked for.
    pub fn plan<G: Game>(
        &self,
        players: Vec<Entrant>,
        stored: Option<&Plan>,
    ) -> Result<Plan, RunError> {
        let seed = (self.seed)
            .or(stored.map(|plan| plan.seed))
            .or(self.shard.map(|_| Self::SHARD_SEED));
        let starts = self.starts::<G>()?;
        Ok(Plan {
            version: VERSION,
            game: self.game,
            seed: seed.unwrap_or_else(crate::seed::fresh),
            games: self.games,
            sizes: starts
                .iter()
                .map(|start| start.size().to_string())
                .collect(),
            plies: distinct(&self.plies, DEFAULT_PLY)?,
            move_time_ms: self.time_limits.per_move.as_millis() as u64,
            gauntlet: self.gauntlet,
            sprt: self.sprt,
            shard: self.shard.unwrap_or(Shard::ALL),
            players,
            left_out: Vec::new(),
            earlier: Vec::new(),
            openings: Vec::new(),
        })
    }
}

/// Each of `values` once, or `default` if there are none.
fn distinct<T: Copy + PartialEq>(values: &[T], default: T) -> Result<Vec<T>, RunError> {
    if values.len() > MAX_SETTINGS {
        return Err(
            format!("a tournament has at most {MAX_SETTINGS} sizes, and as many plies").into(),
        );
    }
    let mut kept = vec![values.first().copied().unwrap_or(default)];
    for value in values {
        if !kept.contains(value) {
            kept.push(*value);
        }
    }
    Ok(kept)
}

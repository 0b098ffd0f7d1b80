//! All that fixes a tournament's games. It is the first line of the tournament's file.

mod forced_win;
mod lots;
mod openings;
mod request;
mod schedule;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub use forced_win::ForcedWin;
#[cfg(test)]
pub use forced_win::can_force_win;
pub use lots::{OpeningSource, read_openings};
pub use openings::Openings;
pub use request::{Request, RunError};
pub use schedule::{Fixture, Schedule, Stage};

use super::Sprt;
use crate::{
    catalog::GameId,
    text::{printable, quoted},
};

/// The version of the file format, and of the schedule and openings that a plan stands for.
/// Version 2 added submitters, lists of openings, and later plans that extend the first.
pub const VERSION: u32 = 2;
/// The most players in a tournament.
pub const MAX_PLAYERS: usize = 1000;

/// A tournament's settings and players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The [`VERSION`] that wrote it.
    #[serde(rename = "plyground_tournament")]
    pub version: u32,
    /// The game.
    pub game: GameId,
    /// The seed of the openings and of the players' random choices.
    pub seed: u64,
    /// The games for each pair on each size and ply.
    pub games: u32,
    /// The boards, as `6x7`.
    pub sizes: Vec<String>,
    /// The depths for Java entries that name none.
    pub plies: Vec<u32>,
    /// The time for a move.
    pub move_time_ms: u64,
    /// Whether the first player meets all the others, and they meet nobody else.
    pub gauntlet: bool,
    /// The test that may end it early.
    pub sprt: Option<Sprt>,
    /// The share of the schedule that this file holds.
    pub shard: Shard,
    /// Who plays.
    pub players: Vec<Entrant>,
    /// Who was entered and cannot play.
    pub left_out: Vec<LeftOut>,
    /// How large it was before each time that it was extended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Stage>,
    /// The list that its openings come from, in the order of that file; empty for random ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<String>,
}

/// A player as the file remembers it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which no other player has.
    pub name: String,
    /// Its spec, without the name.
    pub spec: String,
    /// A Java entry's fingerprint, which changes with its source or options but not with its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The number of a Java entry's leftmost column, if it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<u8>,
    /// Who handed it in, if it was found among hand-ins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitter: Option<String>,
}

/// An entry that cannot play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Its name.
    pub name: String,
    /// Why, in one line.
    pub cause: String,
    /// What the compiler said.
    pub message: String,
    /// Who handed it in, if it was found among hand-ins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitter: Option<String>,
}

/// Every `count`th game of a schedule, beginning with game `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole schedule.
    pub const ALL: Self = Self { index: 1, count: 1 };

    /// Its ids among `total` games.
    pub fn ids(self, total: u64) -> impl Iterator<Item = u64> + Send {
        (u64::from(self.index)..=total).step_by(self.count as usize)
    }

    /// How many of `total` games are its own.
    pub fn share_of(self, total: u64) -> u64 {
        let after_first = total.checked_sub(self.index.into());
        after_first.map_or(0, |rest| rest / u64::from(self.count) + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count)
                .contains(&index)
                .then_some(Self { index, count })
        };
        parse().ok_or_else(|| {
            format!(
                "{} is not a shard: write I/N with I from 1 to N, such as 2/8",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl Plan {
    /// Who meets whom, in every shard.
    pub fn schedule(&self) -> Schedule {
        let settings = self.sizes.len() * self.plies.len();
        Schedule::new(&self.stages(), self.gauntlet, settings)
    }

    /// How large it was at first, and after each time that it was extended.
    fn stages(&self) -> Vec<Stage> {
        let now = Stage {
            players: self.players.len(),
            games: self.games,
        };
        self.earlier.iter().copied().chain([now]).collect()
    }

    /// Whether it has only ever grown, as a plan that has not been damaged has.
    pub fn is_sound(&self) -> bool {
        let stages = self.stages();
        stages.is_sorted_by(|a, b| a.players <= b.players && a.games <= b.games)
    }

    /// The games for each pair when it began, which fix the length of its openings.
    pub fn first_games(&self) -> u32 {
        self.earlier.first().map_or(self.games, |stage| stage.games)
    }

    /// This plan, grown to the players and games of `larger`. Every game so far keeps its id.
    pub fn extended_to(&self, mut larger: Plan) -> Plan {
        let is_gone = |old: &&LeftOut| {
            !larger.is_left_out(&old.name) && !larger.names().any(|name| name == old.name)
        };
        let gone: Vec<_> = self.left_out.iter().filter(is_gone).cloned().collect();
        larger.left_out.extend(gone);
        let is_same = (larger.games, &larger.players, &larger.left_out)
            == (self.games, &self.players, &self.left_out);
        if is_same {
            return self.clone();
        }
        Plan {
            earlier: self.stages(),
            ..larger
        }
    }

    /// Whether this is the plan `older`, extended once or more.
    pub fn extends(&self, older: &Plan) -> bool {
        let mut shrunk = self.clone();
        shrunk.games = older.games;
        shrunk.players.truncate(older.players.len());
        shrunk.earlier.clone_from(&older.earlier);
        self.earlier.starts_with(&older.stages()) && shrunk.shares_schedule_with(older)
    }

    /// Whether the entry `name` was left out.
    pub fn is_left_out(&self, name: &str) -> bool {
        self.left_out.iter().any(|entry| entry.name == name)
    }

    /// Each entry that was found among hand-ins, whether it plays or not: its name and its submitter.
    pub fn submitters(&self) -> impl Iterator<Item = (&str, &str)> {
        let playing = self.players.iter().map(|one| (&one.name, &one.submitter));
        let left_out = self.left_out.iter().map(|one| (&one.name, &one.submitter));
        let all = playing.chain(left_out);
        all.filter_map(|(name, submitter)| Some((name.as_str(), submitter.as_deref()?)))
    }

    /// The name under which `submitter` is entered.
    pub fn name_of_submitter(&self, submitter: &str) -> Option<&str> {
        let found = self.submitters().find(|&(_, known)| known == submitter);
        found.map(|(name, _)| name)
    }

    /// The number of games in every shard together.
    pub fn all_games(&self) -> u64 {
        let pairs = Schedule::pairs(self.players.len(), self.gauntlet);
        [
            self.sizes.len() as u64,
            self.plies.len() as u64,
            self.games.into(),
        ]
        .into_iter()
        .fold(pairs as u64, u64::saturating_mul)
    }

    /// The number of games in its own shard.
    pub fn own_games(&self) -> u64 {
        self.shard.share_of(self.all_games())
    }

    /// The settings that all shards share, each as the option that gives it.
    fn settings(&self) -> [String; 9] {
        let plies: Vec<_> = self.plies.iter().map(u32::to_string).collect();
        let sprt = self.sprt.map(|sprt| format!("--sprt {sprt}"));
        [
            format!("--game {}", self.game.word()),
            format!("--games {}", self.games),
            format!("--size {}", self.sizes.join(",")),
            format!("--ply {}", plies.join(",")),
            format!("--move-time {}", self.move_time_ms),
            format!("--seed {}", self.seed),
            if self.gauntlet {
                "--gauntlet"
            } else {
                "no --gauntlet"
            }
            .into(),
            sprt.unwrap_or("no --sprt".into()),
            lots::as_option(&self.openings),
        ]
    }

    /// Whether a game's id means the same game in both. Specs may differ, as paths do between machines.
    pub fn shares_schedule_with(&self, other: &Plan) -> bool {
        self.settings() == other.settings()
            && self.names().eq(other.names())
            && self.earlier == other.earlier
    }

    /// The players' names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    /// The first thing in which this stored plan is not the `asked` one, as a clause.
    pub fn difference_from(&self, asked: &Plan) -> Option<String> {
        let mut settings = self.settings().into_iter().zip(asked.settings());
        if let Some((stored, _)) = settings.find(|(stored, asked)| stored != asked) {
            return Some(format!("it has {}", printable(&stored)));
        }
        if self.shard != asked.shard {
            return Some(format!("it has --shard {}", self.shard));
        }
        if !self.names().eq(asked.names()) {
            let missing_from = |all: &Plan, some: &Plan| {
                let mut names = all.names();
                names
                    .find(|name| !some.names().any(|known| known == *name))
                    .map(quoted)
            };
            return Some(
                match (missing_from(self, asked), missing_from(asked, self)) {
                    (Some(name), _) => format!("it has the player {name}"),
                    (None, Some(name)) => format!("it has no player {name}"),
                    (None, None) => "its players are in another order".into(),
                },
            );
        }
        let has_changed = |(stored, asked): &(&Entrant, &Entrant)| {
            stored.fingerprint != asked.fingerprint
                || (stored.fingerprint.is_none() && stored.spec != asked.spec)
        };
        let (changed, _) = self.players.iter().zip(&asked.players).find(has_changed)?;
        Some(format!(
            "the player {} has changed since",
            quoted(&changed.name)
        ))
    }
}

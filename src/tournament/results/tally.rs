//! Counting games as they are read, each of them once.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use serde::Serialize;

use super::sprt::{Evidence, RunningTest};
use crate::{
    game::{Offence, Side},
    tournament::{Plan, Played, log::MoveTimes, plan::MAX_PLAYERS},
};

/// No tournament has more sizes than this, or more plies.
pub const MAX_SETTINGS: usize = 64;

/// What a player made of some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Points {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Points {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A point for a win, and half of one for a draw.
    pub fn total(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points a game, from 0 to 1, if there was a game.
    pub fn share(self) -> Option<f64> {
        (self.games() > 0).then(|| self.total() / self.games() as f64)
    }

    /// The share as a whole percentage, which is 0 or 100 only if it is exactly that, or `-`.
    pub fn percent(self) -> String {
        match self.share() {
            None => "-".into(),
            Some(share) if share > 0.0 && share < 1.0 => {
                format!("{:.0}%", (share * 100.0).clamp(1.0, 99.0))
            }
            Some(share) => format!("{:.0}%", share * 100.0),
        }
    }

    /// Counts a game in which `half_points` were taken.
    pub fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

/// All that is counted for one player.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// Its name.
    pub name: String,
    /// Over all its games.
    pub points: Points,
    /// The games that it forfeited, in the order of [`Offence::ALL`].
    pub offences: [u64; Offence::ALL.len()],
    /// Its time.
    pub clock: MoveTimes,
    /// By the place of the opponent in the tally; short where the rest would be empty.
    pub by_opponent: Vec<Points>,
    /// By the place of the size in the tally.
    pub by_size: Vec<Points>,
    /// By the place of the ply in the tally.
    pub by_ply: Vec<Points>,
}

/// The sums over the games of one or more files.
#[derive(Default)]
pub struct Tally {
    /// One plan for each schedule that has been met.
    pub(super) plans: Vec<Plan>,
    pub(super) totals: Vec<Totals>,
    pub(super) sizes: Vec<String>,
    pub(super) plies: Vec<u32>,
    places: HashMap<String, usize>,
    /// The plan that the next games belong to.
    current: Option<usize>,
    /// Each game's schedule and id; or a hash of the game, where it came without a plan.
    counted: HashSet<(Option<u16>, u64)>,
    hasher: RandomState,
    test: Option<RunningTest>,
}

impl Tally {
    /// The games counted.
    pub fn games(&self) -> u64 {
        self.counted.len() as u64
    }

    /// The first plan met.
    pub fn plan(&self) -> Option<&Plan> {
        self.plans.first()
    }

    /// Whether games of more than one schedule are mixed here.
    pub fn is_mixed(&self) -> bool {
        self.plans.len() > 1
    }

    /// Where the first plan's test stands.
    pub fn evidence(&self) -> Option<Evidence> {
        self.test.as_ref().map(RunningTest::evidence)
    }

    /// Whether the first plan has a test, and it is decided.
    pub fn is_decided(&self) -> bool {
        self.evidence()
            .is_some_and(|evidence| evidence.accepted.is_some())
    }

    /// The ids of the first plan's games that have been counted.
    pub fn ids(&self) -> HashSet<u64> {
        let own = self.counted.iter().filter(|(plan, _)| *plan == Some(0));
        own.map(|&(_, id)| id).collect()
    }

    /// Says that a new file begins, whose games belong to no plan so far.
    pub fn begin_file(&mut self) {
        self.current = None;
    }

    /// Says that the games that follow belong to `plan`.
    pub fn add_plan(&mut self, plan: &Plan) -> Result<(), String> {
        if let Some(first) = self.plan().filter(|first| first.game != plan.game) {
            let [this, that] = [plan, first].map(|plan| plan.game.title());
            return Err(format!(
                "a {this} tournament cannot be merged with one of {that}"
            ));
        }
        let mut plans = self.plans.iter();
        self.current =
            plans.position(|known| known.shares_schedule_with(plan) || known.extends(plan));
        if self.current.is_some() {
            return Ok(());
        }
        if self.plans.len() >= MAX_PLAYERS {
            return Err(format!("more than {MAX_PLAYERS} different tournaments"));
        }
        for name in plan.names() {
            self.place_of(name)?;
        }
        for size in &plan.sizes {
            setting(&mut self.sizes, size)?;
        }
        for ply in &plan.plies {
            setting(&mut self.plies, ply)?;
        }
        self.current = self.plans.iter().position(|known| plan.extends(known));
        if let Some(extended) = self.current {
            self.plans[extended] = plan.clone();
            return Ok(());
        }
        if self.plans.is_empty() {
            self.test = plan.sprt.map(RunningTest::new);
        }
        self.current = Some(self.plans.len());
        self.plans.push(plan.clone());
        Ok(())
    }

    /// Counts `game`, and says whether it is new.
    pub fn add_game(&mut self, game: &Played) -> Result<bool, String> {
        let places = [self.place_of(&game.first)?, self.place_of(&game.second)?];
        let size = setting(&mut self.sizes, &game.size)?;
        let ply = game
            .ply
            .map(|ply| setting(&mut self.plies, &ply))
            .transpose()?;
        let key = match self.current {
            Some(plan) => (Some(plan as u16), game.id),
            None => (
                None,
                self.hasher
                    .hash_one((game.id, places, size, &game.moves, game.result)),
            ),
        };
        if !self.counted.insert(key) {
            return Ok(false);
        }
        for side in Side::BOTH {
            let half_points = game.result.half_points(side);
            let totals = &mut self.totals[places[side.index()]];
            totals.points.add(half_points);
            totals.clock.add(game.clocks[side.index()]);
            add_at(
                &mut totals.by_opponent,
                places[(!side).index()],
                half_points,
            );
            add_at(&mut totals.by_size, size, half_points);
            if let Some(ply) = ply {
                add_at(&mut totals.by_ply, ply, half_points);
            }
            if let (0, Some(offence)) = (half_points, game.offence()) {
                totals.offences[offence as usize] += 1;
            }
            if let (Some(test), Some(0)) = (&mut self.test, self.current)
                && self.plans[0].names().next() == Some(game.name(side))
            {
                test.add(game.id, half_points);
            }
        }
        Ok(true)
    }

    fn place_of(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        }
        if self.totals.len() == MAX_PLAYERS {
            return Err(format!("more players than the limit of {MAX_PLAYERS}"));
        }
        self.places.insert(name.into(), self.totals.len());
        self.totals.push(Totals {
            name: name.into(),
            ..Totals::default()
        });
        Ok(self.totals.len() - 1)
    }
}

/// The place of `value` among the `known`, which it joins if it is new.
fn setting<T: Clone + PartialEq>(known: &mut Vec<T>, value: &T) -> Result<usize, String> {
    match known.iter().position(|known| known == value) {
        Some(place) => Ok(place),
        None if known.len() == MAX_SETTINGS => Err(format!(
            "more sizes or plies than the limit of {MAX_SETTINGS}"
        )),
        None => {
            known.push(value.clone());
            Ok(known.len() - 1)
        }
    }
}

fn add_at(list: &mut Vec<Points>, place: usize, half_points: usize) {
    if list.len() <= place {
        list.resize(place + 1, Points::default());
    }
    list[place].add(half_points);
}

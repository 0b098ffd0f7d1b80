//! The players in order, with all that is known of each.

use super::{
    Points, Tally,
    ratings::{Rating, rate},
    sprt::Evidence,
};
use crate::{
    game::Offence,
    tournament::{Plan, log::MoveTimes},
};

/// The results so far.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    /// The tournament, where the files say what it is.
    pub plan: Option<Plan>,
    /// The games counted.
    pub games: u64,
    /// The players, best first.
    pub rows: Vec<Row>,
    /// The boards played on.
    pub sizes: Vec<String>,
    /// The plies played at.
    pub plies: Vec<u32>,
    /// Where the test stands, if there is one.
    pub evidence: Option<Evidence>,
}

/// One player's results.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its place, counted from 1 and shared by equals.
    pub rank: usize,
    /// Its name.
    pub name: String,
    /// Over all its games.
    pub points: Points,
    /// Its strength.
    pub rating: Rating,
    /// Each offence that it committed, and how often.
    pub offences: Vec<(Offence, u64)>,
    /// Its time.
    pub clock: MoveTimes,
    /// Against each row of the standings.
    pub against: Vec<Points>,
    /// On each size of the standings.
    pub by_size: Vec<Points>,
    /// At each ply of the standings.
    pub by_ply: Vec<Points>,
}

impl Row {
    /// The games that it lost by misbehaving.
    pub fn forfeits(&self) -> u64 {
        self.offences.iter().map(|(_, count)| count).sum()
    }

    /// Its Elo, and the ends of the 95% interval, to a tenth.
    pub fn elo_range(&self) -> [f64; 3] {
        let Rating { elo, margin } = self.rating;
        // Adding zero turns -0 into 0.
        [elo, elo - margin, elo + margin].map(|elo| (elo * 10.0).round() / 10.0 + 0.0)
    }

    /// The same in whole points with their signs, or dashes before its first game.
    pub fn elo_texts(&self) -> [String; 3] {
        self.elo_range().map(|elo| match self.points.games() {
            0 => "-".into(),
            _ => format!("{:+}", elo.round() + 0.0),
        })
    }

    /// Its forfeits by kind: `timeout 2, crash 1`.
    pub fn offence_summary(&self) -> String {
        let offences = self.offences.iter();
        let parts: Vec<_> = offences
            .map(|(kind, count)| format!("{} {count}", kind.word()))
            .collect();
        parts.join(", ")
    }
}

impl Standings {
    /// Rates and sorts the players of `tally`.
    pub fn of(tally: &Tally) -> Self {
        let totals = &tally.totals;
        let at = |list: &[Points], place: usize| list.get(place).copied().unwrap_or_default();
        let against = |player: usize, others: &[usize]| -> Vec<_> {
            let by_opponent = &totals[player].by_opponent;
            others.iter().map(|&other| at(by_opponent, other)).collect()
        };
        let (mut order, idle): (Vec<_>, Vec<_>) =
            (0..totals.len()).partition(|&player| totals[player].points.games() > 0);
        // The same games give the same digits, whichever player was met first.
        order.sort_by_key(|&player| &totals[player].name);
        let cross: Vec<_> = order
            .iter()
            .map(|&player| against(player, &order))
            .collect();
        let mut ratings = vec![Rating::UNKNOWN; totals.len()];
        for (&player, rating) in order.iter().zip(rate(&cross)) {
            ratings[player] = rating;
        }
        let standing = |player: usize| {
            let has_played = totals[player].points.games() > 0;
            (!has_played, -(ratings[player].elo * 1000.0).round() as i64)
        };
        order.extend(idle);
        order.sort_by_key(|&player| (standing(player), player));
        let row = |&player: &usize| {
            let totals = &totals[player];
            let padded =
                |list: &[Points], length| (0..length).map(|place| at(list, place)).collect();
            let offences = Offence::ALL.into_iter().zip(totals.offences);
            Row {
                rank: 1 + order.partition_point(|&other| standing(other) < standing(player)),
                name: totals.name.clone(),
                points: totals.points,
                rating: ratings[player],
                offences: offences.filter(|&(_, count)| count > 0).collect(),
                clock: totals.clock,
                against: against(player, &order),
                by_size: padded(&totals.by_size, tally.sizes.len()),
                by_ply: padded(&totals.by_ply, tally.plies.len()),
            }
        };
        Self {
            plan: tally.plan().cloned(),
            games: tally.games(),
            rows: order.iter().map(row).collect(),
            sizes: tally.sizes.clone(),
            plies: tally.plies.clone(),
            evidence: tally.evidence(),
        }
    }

    /// Whether the file's share of the games is played, or its test is decided.
    pub fn is_complete(&self) -> bool {
        let is_decided = self
            .evidence
            .is_some_and(|evidence| evidence.accepted.is_some());
        is_decided
            || self
                .plan
                .as_ref()
                .is_some_and(|plan| self.games >= plan.own_games())
    }

    /// One line on where the test stands, if there is one.
    pub fn test_summary(&self) -> Option<String> {
        Some(self.evidence?.describe(self.plan.as_ref()?.names().next()?))
    }
}

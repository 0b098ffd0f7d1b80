//! Who meets whom in which game. Any game is found from its id, so no list of games is kept.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    /// Its place in the schedule, counted from 1.
    pub id: u64,
    /// The players by their place in the plan, the one who moves first before the other.
    pub players: [usize; 2],
    /// Which combination of size and ply.
    pub setting: usize,
    /// How many openings this pair has had before in this setting.
    pub round: usize,
}

/// How large a tournament is, or was before it was extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// The number of its players. Later ones come after them.
    pub players: usize,
    /// The games for each pair in each setting.
    pub games: u32,
}

/// Games that follow each other in the schedule: so many for some pairs, in every setting.
struct Block {
    pairs: Range<usize>,
    /// The games that these pairs have had before.
    before: u64,
    games: u64,
}

/// Rounds in which every pair plays one opening in every setting, with both colours. What each later
/// stage adds comes after all the games of the one before.
pub struct Schedule {
    pairs: Vec<[usize; 2]>,
    settings: u64,
    blocks: Vec<Block>,
}

impl Schedule {
    /// The games of a tournament with so many `settings`, which grew by `stages`.
    pub fn new(stages: &[Stage], gauntlet: bool, settings: usize) -> Self {
        let (mut pairs, mut blocks, mut players, mut had) = (Vec::new(), Vec::new(), 0, 0);
        for stage in stages {
            let (old, games) = (pairs.len(), u64::from(stage.games));
            let all = if gauntlet {
                against_the_first(stage.players)
            } else {
                round_robin(stage.players)
            };
            pairs.extend(all.into_iter().filter(|&[a, b]| a.max(b) >= players));
            // After an odd number of games, the last opening is first played with the other colours.
            let even = games.min(had + had % 2);
            for (pairs, before, after) in [
                (old..pairs.len(), 0, games),
                (0..old, had, even),
                (0..old, even, games),
            ] {
                blocks.push(Block {
                    pairs,
                    before,
                    games: after - before,
                });
            }
            (players, had) = (stage.players, games);
        }
        Self {
            pairs,
            settings: settings as u64,
            blocks,
        }
    }

    /// The number of pairs that meet.
    pub fn pairs(players: usize, gauntlet: bool) -> usize {
        let others = players.saturating_sub(1);
        if gauntlet {
            others
        } else {
            players * others / 2
        }
    }

    /// The game with `id`, from 1 up to the number of games.
    pub fn fixture(&self, id: u64) -> Fixture {
        let meetings_of = |block: &Block| block.pairs.len() as u64 * self.settings;
        let (mut index, mut blocks) = (id - 1, &self.blocks[..]);
        while blocks.len() > 1 && index >= meetings_of(&blocks[0]) * blocks[0].games {
            index -= meetings_of(&blocks[0]) * blocks[0].games;
            blocks = &blocks[1..];
        }
        let (block, meetings) = (&blocks[0], meetings_of(&blocks[0]));
        let (round, within) = (index / (2 * meetings), index % (2 * meetings));
        // An odd number of games leaves the last round with one colour, which alternates by setting.
        let (meeting, swapped) = if round < block.games / 2 {
            (within / 2, within % 2 == 1)
        } else {
            (within, (within % self.settings + block.before) % 2 == 1)
        };
        let [one, other] = self.pairs[block.pairs.start + (meeting / self.settings) as usize];
        Fixture {
            id,
            players: if swapped { [other, one] } else { [one, other] },
            setting: (meeting % self.settings) as usize,
            round: (block.before / 2 + round) as usize,
        }
    }
}

/// The first player with each other one, moving first by turns.
fn against_the_first(players: usize) -> Vec<[usize; 2]> {
    let pair = |other| {
        if other % 2 == 1 {
            [0, other]
        } else {
            [other, 0]
        }
    };
    (1..players).map(pair).collect()
}

/// Every pair, by the circle method: nobody meets a second opponent before all have met one.
fn round_robin(players: usize) -> Vec<[usize; 2]> {
    let circle = players.next_multiple_of(2).saturating_sub(1);
    let seats = (0..circle).flat_map(|turn| (0..=circle / 2).map(move |seat| (turn, seat)));
    seats
        .map(|(turn, seat)| match seat {
            0 if turn % 2 == 0 => [turn, circle],
            0 => [circle, turn],
            _ => [(turn + seat) % circle, (turn + circle - seat) % circle],
        })
        .filter(|pair| !pair.contains(&players))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::tournament::Shard;

    proptest! {
        #![proptest_config(crate::game::testing::cases(200))]

        #[test]
        fn every_pair_gets_its_games_with_both_colours(
            players in 2..12usize, gauntlet: bool, settings in 1..4usize, games in 1..6u32,
        ) {
            let schedule = Schedule::new(&[Stage { players, games }], gauntlet, settings);
            let meetings = Schedule::pairs(players, gauntlet) * settings;
            let mut played: HashMap<_, Vec<_>> = HashMap::new();
            let mut colour_lead = vec![0i32; players];
            for id in 1..=meetings as u64 * u64::from(games) {
                let Fixture { players: [a, b], setting, round, .. } = schedule.fixture(id);
                prop_assert!(a != b && (!gauntlet || a.min(b) == 0));
                played.entry((a.min(b), a.max(b), setting)).or_default().push((round, a));
                colour_lead[a] += 1;
                colour_lead[b] -= 1;
            }
            prop_assert_eq!(played.len(), meetings);
            prop_assert!(colour_lead.iter().all(|lead| lead.abs() <= 1));
            for meeting in played.values() {
                prop_assert!(meeting.iter().map(|game| game.0).eq((0..games as usize).map(|game| game / 2)));
                prop_assert!(meeting.chunks_exact(2).all(|both| both[0].1 != both[1].1));
            }
        }

        #[test]
        fn extending_keeps_every_game_and_adds_those_that_are_missing(
            growth in prop::collection::vec((0..3usize, 0..4u32), 1..4), gauntlet: bool, settings in 1..3usize,
        ) {
            let (mut stages, mut before) = (vec![Stage { players: 2, games: 1 }], Vec::new());
            for (players, games) in growth {
                let last = stages[stages.len() - 1];
                let (players, games) = (last.players + players, last.games + games);
                stages.push(Stage { players, games });
                let schedule = Schedule::new(&stages, gauntlet, settings);
                let total = (Schedule::pairs(players, gauntlet) * settings) as u64 * u64::from(games);
                let all: Vec<_> = (1..=total).map(|id| schedule.fixture(id)).collect();
                prop_assert!(all.starts_with(&before));
                let mut played: HashMap<_, Vec<_>> = HashMap::new();
                for &Fixture { players: [a, b], setting, round, .. } in &all {
                    played.entry((a.min(b), a.max(b), setting)).or_default().push((round, a));
                }
                for meeting in played.values() {
                    prop_assert!(meeting.iter().map(|game| game.0).eq((0..games as usize).map(|game| game / 2)));
                    prop_assert!(meeting.chunks_exact(2).all(|both| both[0].1 != both[1].1));
                }
                before = all;
            }
        }

        #[test]
        fn shards_share_out_every_game_once(total in 0..50u64, count in 1..9) {
            let mut ids = Vec::new();
            for index in 1..=count {
                let shard: Shard = format!("{index}/{count}").parse().unwrap();
                prop_assert_eq!(shard.ids(total).count() as u64, shard.share_of(total));
                ids.extend(shard.ids(total));
            }
            ids.sort_unstable();
            prop_assert!(ids.into_iter().eq(1..=total));
        }
    }
}

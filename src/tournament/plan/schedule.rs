//! Who meets whom in which game. Any game is found from its id, so no list of games is kept.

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

/// Rounds in which every pair plays one opening in every setting, with both colours.
pub struct Schedule {
    pairs: Vec<[usize; 2]>,
    settings: u64,
    games: u64,
}

impl Schedule {
    /// `games` games for each pair in each of `settings`.
    pub fn new(players: usize, gauntlet: bool, settings: usize, games: u32) -> Self {
        let pairs = if gauntlet {
            let with_first = |other| {
                if other % 2 == 1 {
                    [0, other]
                } else {
                    [other, 0]
                }
            };
            (1..players).map(with_first).collect()
        } else {
            round_robin(players)
        };
        Self {
            pairs,
            settings: settings as u64,
            games: games.into(),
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
        let meetings = self.pairs.len() as u64 * self.settings;
        let (round, within) = ((id - 1) / (2 * meetings), (id - 1) % (2 * meetings));
        // An odd number of games leaves the last round with one colour, which alternates by setting.
        let (meeting, swapped) = if round < self.games / 2 {
            (within / 2, within % 2 == 1)
        } else {
            (within, within % self.settings % 2 == 1)
        };
        let [one, other] = self.pairs[(meeting / self.settings) as usize];
        Fixture {
            id,
            players: if swapped { [other, one] } else { [one, other] },
            setting: (meeting % self.settings) as usize,
            round: round as usize,
        }
    }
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
            let schedule = Schedule::new(players, gauntlet, settings, games);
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

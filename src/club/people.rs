//! Who people are, and how they stand.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Name, protocol::Standing};
use crate::{
    catalog::GameId,
    game::{Outcome, Side},
};

/// What tells one person from another. It never comes from anything that they can type.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Identity {
    /// The SHA-256 fingerprint of an SSH key whose signature was checked, as four words.
    Key([u64; 4]),
    /// The user id of an account on the club's machine.
    Account(u32),
    /// Somebody who is known for one visit.
    Visit(u64),
}

impl Identity {
    /// The name of a member's folder. A single visit has none.
    pub fn folder_name(&self) -> Option<String> {
        match self {
            Self::Key([a, b, c, d]) => Some(format!("key-{a:016x}{b:016x}{c:016x}{d:016x}")),
            Self::Account(user) => Some(format!("account-{user}")),
            Self::Visit(_) => None,
        }
    }

    /// Whether the same person can come again.
    pub fn lasts(&self) -> bool {
        !matches!(self, Self::Visit(_))
    }
}

/// A member, or somebody on a single visit.
#[derive(Clone, Debug)]
pub struct Person {
    /// Their name, which nobody else has.
    pub name: Name,
    standings: HashMap<GameId, Standing>,
}

impl Person {
    /// Somebody who has played no game.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            standings: HashMap::new(),
        }
    }

    /// How they stand in `game`.
    pub fn standing(&self, game: GameId) -> Standing {
        self.standings.get(&game).copied().unwrap_or_default()
    }

    /// Takes on `standing` unless it is an earlier one, so stored games may be read in any order.
    pub fn advance(&mut self, game: GameId, standing: Standing) {
        if standing.rating.results > self.standing(game).rating.results {
            self.standings.insert(game, standing);
        }
    }
}

/// The two players' standings after a game with this outcome.
pub fn standings_after(before: [Standing; 2], outcome: Outcome) -> [Standing; 2] {
    Side::BOTH.map(|side| {
        let mut standing = before[side.index()];
        let (count, score) = match outcome {
            Outcome::Win(winner) if winner == side => (&mut standing.wins, 1.0),
            Outcome::Win(_) => (&mut standing.losses, 0.0),
            Outcome::Draw => (&mut standing.draws, 0.5),
        };
        *count = count.saturating_add(1);
        let opponent = before[(!side).index()].rating.points;
        standing.rating = standing.rating.after(score, opponent);
        standing
    })
}

//! A person's record against each computer opponent.

use std::collections::BTreeMap;

use crate::{
    catalog::GameId,
    game::{Outcome, Side},
    players::PlayerSpec,
    store::SavedGame,
};

/// The finished games of one kind against one opponent.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The game.
    pub game: GameId,
    /// The opponent.
    pub opponent: PlayerSpec,
    /// The games won, drawn and lost.
    pub counts: [usize; 3],
}

/// The person's side and their opponent, if one person played one computer.
pub fn duel(game: &SavedGame) -> Option<(Side, PlayerSpec)> {
    let [first, second]: [PlayerSpec; 2] =
        [game.players[0].parse().ok()?, game.players[1].parse().ok()?];
    match (first.is_human(), second.is_human()) {
        (true, false) => Some((Side::First, second)),
        (false, true) => Some((Side::Second, first)),
        _ => None,
    }
}

/// A row for each game and opponent, with the levels in order. Assisted games do not count.
pub fn of(games: &[SavedGame]) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    for game in games.iter().filter(|game| !game.assisted) {
        if let Some((ending, (person, opponent))) = game.ending.zip(duel(game)) {
            let column = match ending.outcome {
                Outcome::Win(winner) if winner == person => 0,
                Outcome::Draw => 1,
                Outcome::Win(_) => 2,
            };
            let label = opponent.label();
            let row = rows.entry((game.game, label.len(), label)).or_insert(Row {
                game: game.game,
                opponent,
                counts: [0; 3],
            });
            row.counts[column] += 1;
        }
    }
    rows.into_values().collect()
}

//! A person's record against each computer opponent.

use std::collections::BTreeMap;

use crate::{
    game::{Outcome, Side},
    players::PlayerSpec,
    store::SavedGame,
};

/// The finished games of one kind against one opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The game's name for people.
    pub title: &'static str,
    /// The opponent's label.
    pub opponent: String,
    /// The games won, tied and lost.
    pub counts: [usize; 3],
}

impl Row {
    /// Whether `game` is of this row's kind.
    pub fn covers(&self, game: &SavedGame) -> bool {
        game.game.title() == self.title
            && duel(game).is_some_and(|(_, opponent)| opponent == self.opponent)
    }
}

/// The person's side and the opponent's label, if one person played one computer.
pub fn duel(game: &SavedGame) -> Option<(Side, String)> {
    let [first, second]: [PlayerSpec; 2] =
        [game.players[0].parse().ok()?, game.players[1].parse().ok()?];
    match (first.is_human(), second.is_human()) {
        (true, false) => Some((Side::First, second.label())),
        (false, true) => Some((Side::Second, first.label())),
        _ => None,
    }
}

/// A row for each game and opponent, with the levels in order. Assisted games do not count.
pub fn of(games: &[SavedGame]) -> Vec<Row> {
    let mut rows = BTreeMap::<_, [usize; 3]>::new();
    for game in games.iter().filter(|game| !game.assisted) {
        if let Some((ending, (human, opponent))) = game.ending.zip(duel(game)) {
            let column = match ending.outcome {
                Outcome::Win(winner) if winner == human => 0,
                Outcome::Draw => 1,
                Outcome::Win(_) => 2,
            };
            rows.entry((game.game.title(), opponent.len(), opponent))
                .or_default()[column] += 1;
        }
    }
    rows.into_iter()
        .map(|((title, _, opponent), counts)| Row {
            title,
            opponent,
            counts,
        })
        .collect()
}

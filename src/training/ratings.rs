//! A person's rating at a game, from their unassisted results against the levels.

use super::{Trainable, scorecard};
use crate::{
    game::{MAX_LEVEL, Rating},
    players::Kind,
    store::SavedGame,
};

/// The rating of a level, from what each level up to it scores against the one below.
pub fn of_level<G: Trainable>(level: u8) -> f64 {
    let steps = G::LEVEL_SCORES.iter().take(usize::from(level) - 1);
    G::FIRST_LEVEL_RATING
        + steps
            .map(|score| Rating::lead_for(score / 100.0))
            .sum::<f64>()
}

/// The person's rating after each of their rated games, oldest first. `games` are newest first.
///
/// The levels were measured on the standard board, so only games on it are rated.
pub fn over_time<G: Trainable>(games: &[SavedGame]) -> Vec<Rating> {
    let size = G::DEFAULT_SIZE.to_string();
    let counted = games
        .iter()
        .rev()
        .filter(|game| game.game == G::GAME && game.size == size && !game.assisted);
    let results = counted.filter_map(|game| {
        let (person, opponent) = scorecard::duel(game)?;
        let Kind::Level(level) = opponent.kind else {
            return None;
        };
        Some((game.ending?.outcome.points(person), of_level::<G>(level)))
    });
    results
        .scan(Rating::default(), |rating, (points, opponent)| {
            *rating = rating.after(points, opponent);
            Some(*rating)
        })
        .collect()
}

/// The level to play next: the weakest that the person is not expected to beat two times in three.
pub fn next_level<G: Trainable>(rating: Rating) -> u8 {
    let is_a_match = |&level: &u8| rating.expected(of_level::<G>(level)) < 2.0 / 3.0;
    (1..MAX_LEVEL).find(is_a_match).unwrap_or(MAX_LEVEL)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{Game, Match, Record},
    };

    fn game(moves: &str, opponent: &str) -> SavedGame {
        let record =
            Record::parse(Connect4::start(Connect4::DEFAULT_SIZE).unwrap(), moves).unwrap();
        let players = ["human".into(), opponent.into()];
        SavedGame::of(
            &Match::new(record, None),
            players,
            1,
            std::time::Instant::now(),
        )
    }

    #[test]
    fn only_finished_unassisted_games_against_a_level_are_rated() {
        let mut assisted = game("1212121", "level:10");
        assisted.assisted = true;
        let games = [
            game("12121232", "level:5"),
            assisted,
            game("44", "level:5"),
            game("1212121", "greedy"),
            game("1212121", "level:5"),
        ];
        let ratings = over_time::<Connect4>(&games);
        assert_eq!(ratings.len(), 2);
        assert!(
            ratings[0].points > ratings[1].points && ratings[0].points > Rating::default().points
        );
    }

    #[test]
    fn the_suggested_level_rises_with_the_rating() {
        let next = |points| next_level::<Connect4>(Rating { points, results: 9 });
        assert_eq!([0.0, of_level::<Connect4>(6), 9000.0].map(next), [1, 6, 10]);
    }
}

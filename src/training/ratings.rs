//! A person's rating at a game, from their unassisted results against the levels.

use super::{Trainable, scorecard};
use crate::{
    game::{MAX_LEVEL, Rating},
    players::Kind,
    store::SavedGame,
};

/// How far a newcomer's rating may be from the truth, as a standard deviation, and a settled one.
/// The levels span thousands of points, so the first games must be able to move it a long way.
const DOUBTS: (f64, f64) = (500.0, 65.0);
/// Nobody is rated lower.
const FLOOR: f64 = 50.0;

/// A rating, with how uncertain it is.
struct Estimate {
    rating: Rating,
    variance: f64,
}

impl Estimate {
    /// Moves to the likeliest rating, given this estimate and a `score` against so many points.
    fn count(&mut self, score: f64, opponent: f64) {
        let (old, step) = (self.rating, self.variance * Rating::SLOPE);
        let expected = |points| Rating { points, ..old }.expected(opponent);
        // Elo's rule, but with the score that the new rating expects, so a long step cannot overshoot.
        let (mut low, mut high) = (old.points - step, old.points + step);
        while high - low > 0.1 {
            let middle = low.midpoint(high);
            if middle < old.points + step * (score - expected(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        self.rating = Rating {
            points: low.midpoint(high).max(FLOOR),
            results: old.results + 1,
        };
        // A result that was a foregone conclusion settles nothing.
        let news = Rating::SLOPE.powi(2) * expected(low) * (1.0 - expected(low));
        self.variance = (self.variance.recip() + news).recip().max(DOUBTS.1.powi(2));
    }
}

/// The rating after each of these results, which are a score and the opponent's rating.
fn after_each(results: impl Iterator<Item = (f64, f64)>) -> Vec<Rating> {
    let mut estimate = Estimate {
        rating: Rating::default(),
        variance: DOUBTS.0.powi(2),
    };
    let count = |(score, opponent)| {
        estimate.count(score, opponent);
        estimate.rating
    };
    results.map(count).collect()
}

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
    after_each(results)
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
    fn a_newcomer_is_placed_by_their_first_games() {
        fn check<G: Trainable>() {
            for level in 1..=MAX_LEVEL {
                let points = of_level::<G>(level);
                let twice = |score| after_each([(score, points); 2].into_iter());
                let (lost, won) = (twice(0.0), twice(1.0));
                assert!(
                    (FLOOR..points).contains(&lost[1].points),
                    "{level}: {lost:?}"
                );
                assert!(next_level::<G>(lost[0]) <= level, "{level}: {lost:?}");
                assert!(next_level::<G>(won[1]) >= level, "{level}: {won:?}");
            }
        }
        check::<Connect4>();
        check::<crate::reversi::Reversi>();
    }

    #[test]
    fn three_wins_in_four_settle_191_points_above_the_level() {
        let scores = [1.0, 1.0, 0.0, 1.0].into_iter().cycle().take(40);
        let rating = after_each(scores.map(|score| (score, 1500.0)))[39];
        assert!((rating.points - 1691.0).abs() < 30.0, "{rating:?}");
    }

    #[test]
    fn the_suggested_level_rises_with_the_rating() {
        let next = |points| next_level::<Connect4>(Rating { points, results: 9 });
        assert_eq!([0.0, of_level::<Connect4>(6), 9000.0].map(next), [1, 6, 10]);
    }
}

//! What a person has achieved beside their saved games: puzzles solved, accuracy, and mistakes to retry.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Trainable,
    puzzle::{MAX_PUZZLE_LEVEL, Puzzle, Task},
};
use crate::{
    catalog::GameId,
    game::{Rating, Record},
    store::Versioned,
};

/// The most reviewed games, and the most open mistakes, that are kept for each game.
const MAX_KEPT: usize = 200;

/// The file `progress.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    games: BTreeMap<GameId, GameProgress>,
}

impl Versioned for Progress {
    const VERSION: i64 = 1;
    const MAX_BYTES: usize = 8 << 20;
}

impl Progress {
    /// The progress at one game.
    pub fn of(&self, game: GameId) -> &GameProgress {
        static NONE_YET: LazyLock<GameProgress> = LazyLock::new(GameProgress::default);
        self.games.get(&game).unwrap_or(&NONE_YET)
    }

    /// The same, to change.
    pub fn of_mut(&mut self, game: GameId) -> &mut GameProgress {
        self.games.entry(game).or_default()
    }
}

/// A person's progress at one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameProgress {
    /// Their rating at puzzles.
    pub puzzle_rating: Rating,
    /// The puzzles solved since the last miss.
    pub streak: u32,
    /// The longest streak.
    pub best_streak: u32,
    /// The seed of the last daily puzzle that was tried, which counts only once.
    pub last_daily: Option<u64>,
    /// The saved games that have been reviewed, in the order in which they were.
    pub reviews: Vec<Review>,
    /// The mistakes that have not been put right yet, next first.
    pub mistakes: Vec<Mistake>,
}

/// What a review found of the person's play in one saved game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The saved game's id.
    pub id: String,
    /// Their accuracy in percent, if they made a move that could be judged.
    pub accuracy: Option<f32>,
}

/// A position in which the person went wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// The board, as `ROWSxCOLS`.
    pub size: String,
    /// The moves up to the position, from the standard start.
    pub moves: String,
    /// The move that was played.
    pub played: String,
    /// The moves that would have been right, best first.
    pub right: Vec<String>,
}

/// The rating that a puzzle of `level` counts as.
fn puzzle_points(level: u8) -> f64 {
    400.0 + 300.0 * f64::from(level)
}

impl GameProgress {
    /// The level whose puzzles are nearest to the person's rating.
    pub fn puzzle_level(&self) -> u8 {
        let distance =
            |&level: &u8| (puzzle_points(level) - self.puzzle_rating.points).abs() as u32;
        (1..=MAX_PUZZLE_LEVEL).min_by_key(distance).unwrap_or(1)
    }

    /// Counts a puzzle of `level`, which was solved at the first try or not.
    pub fn count_puzzle(&mut self, level: u8, is_solved: bool) {
        self.puzzle_rating = self
            .puzzle_rating
            .after(f64::from(is_solved), puzzle_points(level));
        self.streak = if is_solved {
            self.streak.saturating_add(1)
        } else {
            0
        };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// The review of a saved game, if it has had one.
    pub fn review_of(&self, id: &str) -> Option<&Review> {
        self.reviews.iter().find(|review| review.id == id)
    }

    /// Keeps a review and its mistakes, unless that game has been reviewed already.
    pub fn add_review(&mut self, review: Review, mistakes: &[Mistake]) {
        if self.review_of(&review.id).is_some() {
            return;
        }
        self.reviews.push(review);
        for mistake in mistakes {
            if !self.mistakes.contains(mistake) {
                self.mistakes.push(mistake.clone());
            }
        }
        self.reviews
            .drain(..self.reviews.len().saturating_sub(MAX_KEPT));
        self.mistakes
            .drain(..self.mistakes.len().saturating_sub(MAX_KEPT));
    }

    /// Forgets a mistake that was put right, or else sends it to the back of the queue.
    pub fn count_retry(&mut self, mistake: &Mistake, is_right: bool) {
        if let Some(index) = self.mistakes.iter().position(|kept| kept == mistake) {
            let tried = self.mistakes.remove(index);
            self.mistakes.extend((!is_right).then_some(tried));
        }
    }
}

impl Mistake {
    /// The mistake as a puzzle, unless its file has been damaged.
    pub fn puzzle<G: Trainable>(&self) -> Option<Puzzle<G>> {
        let size = self.size.parse().ok()?;
        let record = Record::parse(G::start(size).ok()?, &self.moves).ok()?;
        let legal = |name: &String| {
            G::parse_move(name, size)
                .ok()
                .filter(|&mv| record.position().check(mv).is_ok())
        };
        let right: Vec<_> = self.right.iter().map(legal).collect::<Option<_>>()?;
        Some(Puzzle {
            solution: *right.first()?,
            task: Task::OneOf(right),
            record,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::Connect4;

    const FORMAT_1: &str = r#"{"version":1,"games":{"connect4":{"puzzle_rating":{"points":1290.5,"results":7},"streak":2,"best_streak":4,"last_daily":20812,"reviews":[{"id":"a","accuracy":81.5}],"mistakes":[{"size":"6x7","moves":"4455","played":"1","right":["3","6"]}]}}}"#;

    #[test]
    fn format_1_opens_whole() {
        let progress = Progress::from_json(FORMAT_1).unwrap();
        assert_eq!(progress.to_json().unwrap(), FORMAT_1);
        let four = progress.of(GameId::Connect4);
        assert_eq!(four.puzzle_level(), 3);
        assert_eq!(
            four.mistakes[0]
                .puzzle::<Connect4>()
                .unwrap()
                .solution
                .number(),
            3
        );
    }

    #[test]
    fn a_mistake_comes_back_until_it_is_put_right() {
        let mut progress = Progress::from_json(FORMAT_1).unwrap();
        let four = progress.of_mut(GameId::Connect4);
        let mistake = four.mistakes[0].clone();
        four.count_retry(&mistake, false);
        assert_eq!(four.mistakes.len(), 1);
        four.count_retry(&mistake, true);
        four.add_review(four.reviews[0].clone(), &[mistake]);
        assert_eq!(four.mistakes, []);
    }
}

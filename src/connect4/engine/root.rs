//! What is known of each legal move of the position at the root of a search.

use super::{
    lookahead::{self, value_of_score},
    solver::Bounds,
};
use crate::{
    connect4::{Column, Connect4},
    game::{Game, Score},
};

/// Asks whether a position scores a target, as [`super::solver::Solver::prove`] does.
pub type Prove<'a> = &'a mut dyn FnMut(&Connect4, i32) -> Option<i32>;

/// One legal move.
pub struct Candidate {
    /// The move.
    pub column: Column,
    /// The position after it.
    pub child: Connect4,
    /// What is proved of its score, for the mover.
    pub bounds: Bounds,
    /// Its value by the last search that estimates.
    pub value: i32,
}

impl Candidate {
    /// Every legal move of `game`, with what `known` says of the position after it.
    pub fn all(game: &Connect4, known: impl Fn(&Connect4) -> Bounds) -> Vec<Self> {
        // No move scores more than the position itself.
        let upper = known(game).upper;
        let candidate = |column| {
            let child = game.after(column);
            let bounds = known(&child).negated();
            let bounds = Bounds {
                upper: bounds.upper.min(upper),
                ..bounds
            };
            Self {
                column,
                child,
                bounds,
                value: bounds.exact().map_or(0, value_of_score),
            }
        };
        game.legal_moves().into_iter().map(candidate).collect()
    }

    /// The exact score, or else an estimate within the bounds.
    pub fn score(&self) -> Score {
        self.bounds
            .exact()
            .map_or_else(|| Score::Estimate(self.estimate()), Score::Exact)
    }

    fn estimate(&self) -> f32 {
        let guess = match lookahead::score_of_value(self.value) {
            Some(score) => score as f32,
            None => 4.0 * (self.value as f32 / 600.0).tanh(),
        };
        guess.clamp(self.bounds.lower as f32, self.bounds.upper as f32)
    }

    /// Orders moves for play: sure wins by how soon they are sure, and sure losses last.
    pub fn merit(&self) -> (i32, i32) {
        let Bounds { lower, upper } = self.bounds;
        let sureness = if lower > 0 {
            lower
        } else {
            -i32::from(upper < 0)
        };
        let floor = if lower == 0 { 0 } else { value_of_score(lower) };
        (sureness, self.value.clamp(floor, value_of_score(upper)))
    }

    /// Finds out whether the move scores `target`; `None` if the search was ended first.
    pub fn reaches(&mut self, target: i32, prove: Prove) -> Option<bool> {
        if self.bounds.settle(target).is_none() {
            self.bounds = self.bounds.after(-prove(&self.child, 1 - target)?, target);
        }
        Some(self.bounds.lower >= target)
    }
}

/// What is proved of the position's own score.
pub fn overall(candidates: &[Candidate]) -> Bounds {
    let highest = |bound: fn(&Candidate) -> i32| candidates.iter().map(bound).max().unwrap_or(0);
    Bounds {
        lower: highest(|mv| mv.bounds.lower),
        upper: highest(|mv| mv.bounds.upper),
    }
}

/// Finds out whether some move scores `target`; `None` if the search was ended first.
pub fn any_reaches(candidates: &mut [Candidate], target: i32, prove: Prove) -> Option<bool> {
    for candidate in candidates {
        if candidate.reaches(target, prove)? {
            return Some(true);
        }
    }
    Some(false)
}

/// Searches until one move is proved to be as good as any; `None` if the search was ended first.
/// The position is known to score at least `floor`, and `near` is for [`Bounds::next_target`].
pub fn prove_best(candidates: &mut [Candidate], floor: i32, near: i32, prove: Prove) -> Option<()> {
    loop {
        let bounds = overall(candidates);
        if bounds.exact().is_some() {
            return Some(());
        }
        // A score that is known to be there needs only its move.
        let target = if floor > bounds.lower {
            floor
        } else {
            bounds.next_target(near)
        };
        any_reaches(candidates, target, prove)?;
    }
}

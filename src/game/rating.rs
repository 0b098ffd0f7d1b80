//! A person's rating, which moves with each result.

use serde::{Deserialize, Serialize};

/// The points of difference at which the stronger side expects ten times the other's score.
const SCALE: f64 = 400.0;
/// The most that one result moves a newcomer's rating, and a settled one.
const STEPS: (f64, f64) = (160.0, 24.0);

/// An Elo rating. It moves quickly at first, and less with every result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// The rating.
    pub points: f64,
    /// The results that it rests on.
    pub results: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            points: 1000.0,
            results: 0,
        }
    }
}

impl Rating {
    /// What one point adds to the natural logarithm of the odds.
    pub const SLOPE: f64 = std::f64::consts::LN_10 / SCALE;

    /// The lead in points at which a side expects a `score` between 0 and 1.
    pub fn lead_for(score: f64) -> f64 {
        SCALE * (score / (1.0 - score)).log10()
    }

    /// The score, from 0 to 1, that it expects against an opponent with so many points.
    pub fn expected(self, opponent: f64) -> f64 {
        1.0 / (1.0 + 10_f64.powf((opponent - self.points) / SCALE))
    }

    /// The rating after a `score` of 1, 0.5 or 0 against an opponent with so many points.
    pub fn after(self, score: f64, opponent: f64) -> Self {
        let step = (STEPS.0 / (1.0 + f64::from(self.results) / 4.0)).max(STEPS.1);
        Self {
            points: self.points + step * (score - self.expected(opponent)),
            results: self.results.saturating_add(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wins_in_four_settle_191_points_above_the_opponent() {
        let scores = [1.0, 1.0, 0.0, 1.0].into_iter().cycle().take(400);
        let rating = scores.fold(Rating::default(), |rating, score| {
            rating.after(score, 1500.0)
        });
        assert!((rating.points - 1691.0).abs() < 15.0, "{rating:?}");
    }
}

//! Logistic Elo by maximum likelihood, with 95% intervals.

use super::Points;

/// Elo points in one unit of log-odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Each player is credited with this many drawn games, shared among all the others.
const PRIOR_GAMES: f64 = 1.0;
const Z_95: f64 = 1.959_963_985;

/// A strength against the mean of the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The likeliest value.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Rating {
    /// What the prior alone says.
    pub const UNKNOWN: Self = Self {
        elo: 0.0,
        margin: 2.0 * Z_95 * ELO_PER_LOGIT,
    };
}

/// The expected score of a player who is `logit` stronger.
pub fn expected_score(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// Rates the players of a cross table, in which `cross[a][b]` is what `a` scored against `b`.
pub fn rate(cross: &[Vec<Points>]) -> Vec<Rating> {
    let count = cross.len();
    if count < 2 {
        return vec![Rating::UNKNOWN; count];
    }
    // Newton's method on a concave likelihood; only its first, long steps need to be held back.
    let mut strengths = vec![0.0; count];
    let mut slope = Slope::at(&strengths, cross);
    for _ in 0..100 {
        let step = slope.information.solve(slope.gradient);
        let longest = step
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += step / longest.max(1.0);
        }
        slope = Slope::at(&strengths, cross);
        if longest < 1e-7 {
            break;
        }
    }
    let rating = |player: usize| {
        // A draw varies less than the win or loss that the likelihood supposes.
        let draws: u64 = cross[player].iter().map(|points| points.draws).sum();
        let spread = slope.spread[player];
        let narrowing = (1.0 - draws as f64 / 4.0 / spread).max(PRIOR_GAMES / 4.0 / spread);
        let variance = slope.information.inverse_at(player) - 1.0 / count as f64;
        Rating {
            elo: strengths[player] * ELO_PER_LOGIT,
            margin: Z_95 * ELO_PER_LOGIT * (variance.max(0.0) * narrowing.min(1.0)).sqrt(),
        }
    };
    (0..count).map(rating).collect()
}

/// The derivatives of the log-likelihood.
struct Slope {
    gradient: Vec<f64>,
    /// The variance of each player's total score, were there no draws.
    spread: Vec<f64>,
    /// The negated Hessian plus `1 / players` everywhere, which holds the mean at 0.
    information: Cholesky,
}

impl Slope {
    fn at(strengths: &[f64], cross: &[Vec<Points>]) -> Self {
        let count = cross.len();
        let prior = PRIOR_GAMES / (count - 1) as f64;
        let (mut gradient, mut spread) = (vec![0.0; count], vec![0.0; count]);
        let mut lower: Vec<_> = (1..=count)
            .map(|width| vec![1.0 / count as f64; width])
            .collect();
        for a in 0..count {
            for b in 0..a {
                let games = cross[a][b].games() as f64 + prior;
                let expected = expected_score(strengths[a] - strengths[b]);
                let surprise = cross[a][b].total() + prior / 2.0 - games * expected;
                let weight = games * expected * (1.0 - expected);
                gradient[a] += surprise;
                gradient[b] -= surprise;
                spread[a] += weight;
                spread[b] += weight;
                lower[a][b] -= weight;
            }
        }
        for (player, row) in lower.iter_mut().enumerate() {
            row[player] += spread[player];
        }
        Self {
            gradient,
            spread,
            information: Cholesky::of(lower),
        }
    }
}

/// The rows of L, for a positive definite matrix L Lᵀ.
struct Cholesky(Vec<Vec<f64>>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Cholesky {
    fn of(lower_triangle: Vec<Vec<f64>>) -> Self {
        let mut factor = Self(Vec::new());
        for mut row in lower_triangle {
            let last = row.len() - 1;
            factor.substitute(&mut row[..last], 0);
            row[last] = (row[last] - dot(&row[..last], &row[..last]))
                .max(1e-12)
                .sqrt();
            factor.0.push(row);
        }
        factor
    }

    /// Turns `values`, which are 0 before `from`, into L⁻¹ `values`.
    fn substitute(&self, values: &mut [f64], from: usize) {
        for (at, row) in self.0.iter().enumerate().skip(from) {
            values[at] = (values[at] - dot(&row[from..at], &values[from..at])) / row[at];
        }
    }

    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        self.substitute(&mut values, 0);
        for (at, row) in self.0.iter().enumerate().rev() {
            values[at] /= row[at];
            for earlier in 0..at {
                values[earlier] -= row[earlier] * values[at];
            }
        }
        values
    }

    /// An element of the inverse's diagonal.
    fn inverse_at(&self, index: usize) -> f64 {
        let mut unit = vec![0.0; self.0.len()];
        unit[index] = 1.0;
        self.substitute(&mut unit, index);
        dot(&unit, &unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{seed::SeededRng, tournament::bench};

    fn duel(wins: u64, draws: u64, losses: u64) -> Vec<Rating> {
        let points = |wins, losses| Points {
            wins,
            draws,
            losses,
        };
        let none = Points::default();
        rate(&[
            vec![none, points(wins, losses)],
            vec![points(losses, wins), none],
        ])
    }

    #[test]
    fn two_players_differ_by_the_log_odds_of_their_score_with_one_draw_added() {
        for (wins, draws, losses) in [(60, 30, 10), (10, 0, 0), (0, 8, 0), (0, 0, 1_000_000)] {
            let [won, lost] = [wins, losses].map(|count| count as f64 + (draws + 1) as f64 / 2.0);
            let ratings = duel(wins, draws, losses);
            assert!((ratings[0].elo - 200.0 * (won / lost).log10()).abs() < 1e-4);
            assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-4);
            assert!(ratings[0].margin > 1.0 && ratings[0].margin < 300.0);
        }
    }

    #[test]
    fn newton_agrees_with_plain_gradient_ascent() {
        let truth = [-400.0, -50.0, 0.0, 150.0, 900.0];
        let cross = bench::simulate(&truth, 6, 0.3, &mut SeededRng::new(1));
        let mut plain = [0.0; 5];
        for _ in 0..3000 {
            for a in 0..5 {
                let surprise = |b: usize| {
                    let expected = expected_score(plain[a] - plain[b]);
                    cross[a][b].total() + 0.125 - 6.25 * expected
                };
                plain[a] += 0.1 * (0..5).filter(|&b| b != a).map(surprise).sum::<f64>();
            }
        }
        let mean = plain.iter().sum::<f64>() / 5.0;
        for (rating, plain) in rate(&cross).iter().zip(plain) {
            assert!((rating.elo - (plain - mean) * ELO_PER_LOGIT).abs() < 0.01);
        }
    }

    #[test]
    fn intervals_cover_the_truth_as_often_as_they_claim() {
        for field in bench::FIELDS {
            let covered = field.coverage(3000);
            assert!((0.93..0.975).contains(&covered), "{field:?}: {covered}");
        }
    }
}

//! The sequential probability ratio test, which stops a match of two once the result is clear.
//!
//! Its unit is the pair of games that share an opening, so a lopsided opening does not mislead it.

use std::{collections::HashMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::ratings::{ELO_PER_LOGIT, expected_score};
use crate::text::quoted;

const DEFAULT_RISK: f64 = 0.05;

/// Is the first player `elo1` stronger than the second, or only `elo0`?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative.
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub beta: f64,
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> =
            text.split([',', ':']).map(|n| n.trim().parse()).collect();
        let sprt = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Some(Self {
                elo0,
                elo1,
                alpha: DEFAULT_RISK,
                beta: DEFAULT_RISK,
            }),
            Ok(&[elo0, elo1, alpha, beta]) => Some(Self {
                elo0,
                elo1,
                alpha,
                beta,
            }),
            _ => None,
        };
        let is_sound = |sprt: &Self| {
            let is_risk = |risk| risk > 0.0 && risk < 0.5;
            -1000.0 <= sprt.elo0
                && sprt.elo0 < sprt.elo1
                && sprt.elo1 <= 1000.0
                && is_risk(sprt.alpha)
                && is_risk(sprt.beta)
        };
        sprt.filter(is_sound).ok_or_else(|| {
            format!(
                "{} is not a test: write ELO0,ELO1[,ALPHA,BETA], such as 0,20, with ELO0 below ELO1, both \
                 within 1000 of 0, and risks between 0 and 0.5",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{},{},{},{}",
            self.elo0, self.elo1, self.alpha, self.beta
        )
    }
}

/// A test under way.
#[derive(Clone, Debug)]
pub struct RunningTest {
    sprt: Sprt,
    /// The first player's half points in games whose twin is still to come, by pair.
    halves: HashMap<u64, usize>,
    /// The pairs in which the first player took 0 to 4 half points.
    pairs: [u64; 5],
    evidence: Evidence,
}

/// Where a test stands. It does not change once it is decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Evidence {
    /// The test.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratio that accepts `elo0`.
    pub lower: f64,
    /// The ratio that accepts `elo1`.
    pub upper: f64,
    /// `H0` or `H1`, once one is accepted.
    pub accepted: Option<&'static str>,
}

impl Evidence {
    /// One line on the test of `name`, the first player.
    pub fn describe(&self, name: &str) -> String {
        let Sprt { elo0, elo1, .. } = self.sprt;
        let finding = match self.accepted {
            Some("H1") => format!("H1 accepted: {name} is nearer {elo1:+} Elo than {elo0:+}"),
            Some(_) => format!("H0 accepted: {name} is nearer {elo0:+} Elo than {elo1:+}"),
            None => format!("undecided between {elo0:+} and {elo1:+} Elo for {name}"),
        };
        format!(
            "SPRT {finding} (LLR {:.2}, bounds {:.2} and {:.2})",
            self.llr, self.lower, self.upper
        )
    }
}

impl RunningTest {
    /// A test with no games yet.
    pub fn new(sprt: Sprt) -> Self {
        Self {
            sprt,
            halves: HashMap::new(),
            pairs: [0; 5],
            evidence: Evidence {
                sprt,
                llr: 0.0,
                lower: (sprt.beta / (1.0 - sprt.alpha)).ln(),
                upper: ((1.0 - sprt.beta) / sprt.alpha).ln(),
                accepted: None,
            },
        }
    }

    /// Where it stands.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// Counts the game `id`, in which the first player took `half_points`.
    pub fn add(&mut self, id: u64, half_points: usize) {
        if self.evidence.accepted.is_some() {
            return;
        }
        let Some(twin) = self.halves.remove(&id.div_ceil(2)) else {
            self.halves.insert(id.div_ceil(2), half_points);
            return;
        };
        self.pairs[twin + half_points] += 1;
        let llr = self.likelihood(self.sprt.elo1) - self.likelihood(self.sprt.elo0);
        self.evidence.llr = llr;
        if llr >= self.evidence.upper {
            self.evidence.accepted = Some("H1");
        } else if llr <= self.evidence.lower {
            self.evidence.accepted = Some("H0");
        }
    }

    /// The log-likelihood, less a constant, of the likeliest distribution whose mean score is that of
    /// `elo`. It has the chances `share / (1 + tilt * excess)`, for the tilt that makes them sum to 1.
    fn likelihood(&self, elo: f64) -> f64 {
        let mean = expected_score(elo / ELO_PER_LOGIT);
        // A trace of every outcome keeps any mean possible.
        let outcomes =
            [0, 1, 2, 3, 4].map(|k| (self.pairs[k] as f64 + 1e-3, k as f64 / 4.0 - mean));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..44 {
            let tilt = f64::midpoint(low, high);
            let pull = outcomes.map(|(count, excess)| count * excess / (1.0 + tilt * excess));
            if pull.iter().sum::<f64>() > 0.0 {
                low = tilt;
            } else {
                high = tilt;
            }
        }
        let tilt = f64::midpoint(low, high);
        outcomes
            .map(|(count, excess)| -count * (tilt * excess).ln_1p())
            .iter()
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{seed::SeededRng, tournament::bench::random_result};

    #[test]
    fn it_errs_about_as_often_as_it_is_allowed_to() {
        let mut rng = SeededRng::new(1);
        for (truth, wrong) in [(0.0, "H1"), (80.0, "H0")] {
            let mut decide = || {
                let mut test = RunningTest::new("0,80".parse().unwrap());
                (1..).find_map(|id| {
                    test.add(id, random_result(truth, 0.3, &mut rng));
                    test.evidence().accepted
                })
            };
            let errors = (0..400).filter(|_| decide() == Some(wrong)).count();
            assert!((8..=30).contains(&errors), "{errors} in 400 at {truth}");
        }
    }

    #[test]
    fn only_a_sound_test_is_read() {
        assert_eq!(
            "-5:5".parse::<Sprt>().unwrap().to_string(),
            "-5,5,0.05,0.05"
        );
        for wrong in [
            "",
            "5",
            "5,0",
            "nan,1",
            "0,inf",
            "0,5,0.1",
            "0,5,0,0.1",
            "0,5,0.5,0.1",
        ] {
            assert!(wrong.parse::<Sprt>().is_err(), "{wrong}");
        }
    }
}

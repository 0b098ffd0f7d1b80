//! The four methods side by side, term by term.

use super::digits::truncated;
use super::figure::{Curve, Figure, TermRange};
use super::methods::ln_1p;
use super::walk::{Row, precise_rows_at};
use super::{Count, Error, Method, Number, Question, Stop, Wide};
use crate::stop;

/// The decimals of each sum that are compared with the logarithm's.
const DECIMALS: usize = 60;
/// The precision that so many decimals need, with some to spare.
const BITS: usize = 256;
/// The longest race that is set without being asked for.
const LONGEST_RACE: u64 = 2000;
/// A slow method is followed to its end if that comes within so many terms.
const PATIENCE: u64 = 120;

/// A race to a threshold.
#[derive(Clone, Debug)]
pub struct Race {
    /// The n of each step.
    pub counts: Vec<u64>,
    /// A lane for each method.
    pub lanes: Vec<Lane>,
    /// The digits of ln(1+x) / 10^`exponent`.
    pub logarithm: String,
    /// The power of ten taken out of all digits, so that a tiny logarithm still shows some.
    pub exponent: i64,
    x: Number,
    threshold: Number,
}

/// One method's run.
#[derive(Clone, Debug)]
pub struct Lane {
    /// Who runs.
    pub method: Method,
    /// The n at which its bound is below the threshold, or why it cannot start.
    pub finish: Result<Count, Error>,
    /// Its row at each step, until it finishes.
    pub rows: Vec<Row>,
}

impl Race {
    /// Runs each method that takes `x`, over `range` or until the quick ones are well past.
    pub fn run(
        x: &Number,
        threshold: &Number,
        range: Option<TermRange>,
        cancel: &stop::Stop,
    ) -> Result<Self, Error> {
        let question = Question {
            x: x.clone(),
            threshold: threshold.clone(),
            method: Method::Atanh,
            stop: Stop::Bound,
        };
        question.check()?;
        let finishes = question.terms_by_method(cancel);
        let lengths = finishes
            .iter()
            .flatten()
            .map(|finish| finish.at_most(LONGEST_RACE));
        let shortest = lengths.clone().min().unwrap_or(1);
        let patience = PATIENCE.max(3 * shortest);
        let longest = lengths
            .map(|n| if n <= patience { n } else { patience / 2 })
            .max();
        let counts = range
            .unwrap_or(TermRange::up_to(longest.unwrap_or(1).max(2)))
            .counts();

        let lane = |(method, finish): (Method, Result<Count, Error>)| {
            let rows = finish.clone().and_then(|finish| {
                let last = finish.at_most(u64::MAX);
                let mut own: Vec<u64> = counts.iter().map(|&n| n.min(last)).collect();
                own.dedup();
                precise_rows_at(method, x, &own, BITS, cancel)
            });
            match rows {
                Ok(rows) => Lane {
                    method,
                    finish,
                    rows,
                },
                Err(error) => Lane {
                    method,
                    finish: Err(error),
                    rows: Vec::new(),
                },
            }
        };
        let lanes = Method::ALL.into_iter().zip(finishes).map(lane).collect();
        Error::if_cancelled(cancel)?;
        let value = ln_1p(x.value(), BITS);
        let size = Wide::from_real(&value).log10().floor();
        let exponent = if size.is_finite() && size < -3.0 {
            size as i64
        } else {
            0
        };
        let logarithm = truncated(&value, exponent, DECIMALS);
        Ok(Self {
            counts,
            lanes,
            logarithm,
            exponent,
            x: x.clone(),
            threshold: threshold.clone(),
        })
    }

    /// The digits of a row's sum, and how many of its first characters are the logarithm's.
    pub fn digits(&self, row: &Row) -> (String, usize) {
        let digits = truncated(&row.exact_sum, self.exponent, DECIMALS);
        let right = digits
            .bytes()
            .zip(self.logarithm.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        (digits, right)
    }

    /// The true residuals against n, a curve for each lane that runs.
    pub fn figure(&self) -> Figure {
        let running = self.lanes.iter().filter(|lane| !lane.rows.is_empty());
        Figure {
            title: format!("The race to ln(1+x) at x = {}", self.x.label()),
            counts_terms: true,
            y_label: "true residual",
            curves: running
                .map(|lane| Curve::from_rows(lane.method.name(), &lane.rows, |row| row.error))
                .collect(),
            level: Some(("threshold".into(), self.threshold.rounded())),
            y_limits: None,
        }
    }
}

//! How many terms a threshold takes, and what they add up to.

use std::str::FromStr;

use dashu_base::{Abs, BitTest};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::methods::{ln_1p, taylor};
use super::real;
use super::search::{GUARD_BITS, first_below};
use super::terms::{Ending, LONGEST_SUM, PartialSum, QUICK_SUM};
use super::walk::Walk;
use super::{Count, Error, Method, Number, Wide};
use crate::stop;

/// What must fall strictly below the threshold for the summing to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The proved bound on the residual.
    #[default]
    Bound,
    /// The true residual.
    Error,
    /// The size of the last term added, which promises nothing about the residual.
    Term,
    /// The true residual divided by the size of ln(1+x).
    Relative,
}

impl Stop {
    /// Every rule, in the order of menus.
    pub(crate) const ALL: [Self; 4] = [Self::Bound, Self::Error, Self::Term, Self::Relative];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bound => "bound",
            Self::Error => "error",
            Self::Term => "term",
            Self::Relative => "relative",
        }
    }
}

impl FromStr for Stop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        (Self::ALL
            .into_iter()
            .find(|stop| stop.name().eq_ignore_ascii_case(text.trim())))
        .ok_or_else(|| {
            Error::not_allowed(
                text,
                "a stopping rule; choose bound, error, term or relative",
            )
        })
    }
}

/// A partial sum of ln(1+x), and how good it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approximation {
    /// The sum of `n` terms, rounded once.
    pub sum: Wide,
    /// The number of terms, by the stopping rule that was asked for.
    pub n: Count,
    /// The proved bound on the residual after `n` terms.
    pub bound: Wide,
    /// The true residual in exact arithmetic. It never exceeds `bound`.
    pub error: Wide,
    /// How far rounding to an `f64` moved the sum. It is no part of `error`.
    pub rounding: Wide,
    /// The first n whose bound is below the threshold.
    pub n_bound: Count,
    /// The first n whose true residual is below the threshold.
    pub n_true: Count,
    /// The first n whose last term is below the threshold.
    pub n_term: Count,
    /// False if there were too many terms to add, so that the sum is ln(1+x) less the residual.
    pub summed: bool,
}

impl Approximation {
    /// All but the counts by the other rules.
    pub(crate) fn partial_sum(&self) -> PartialSum {
        PartialSum {
            sum: self.sum,
            n: self.n.clone(),
            bound: self.bound,
            error: self.error,
            rounding: self.rounding,
            summed: self.summed,
        }
    }
}

/// Everything that an [`Approximation`] depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The x of ln(1+x).
    pub x: Number,
    /// What the stopping rule must get below.
    pub threshold: Number,
    /// How the logarithm is approached.
    pub method: Method,
    /// When to stop.
    pub stop: Stop,
}

/// The first n that meets each stopping rule.
struct Counts {
    bound: UBig,
    error: UBig,
    term: UBig,
}

impl Counts {
    fn by(&self, stop: Stop) -> &UBig {
        match stop {
            Stop::Bound => &self.bound,
            Stop::Error | Stop::Relative => &self.error,
            Stop::Term => &self.term,
        }
    }
}

impl Question {
    /// Sums the series until the stopping rule is met.
    pub fn answer(&self) -> Result<Approximation, Error> {
        self.answer_adding_at_most(LONGEST_SUM, &stop::Stop::new())
    }

    /// The same values at once, for a screen that follows the keys: a long Taylor sum is
    /// taken from its residual.
    pub fn answer_quickly(&self, cancel: &stop::Stop) -> Result<Approximation, Error> {
        self.answer_adding_at_most(QUICK_SUM, cancel)
    }

    /// Refuses an x or a threshold that has no answer.
    pub fn check(&self) -> Result<(), Error> {
        self.method.check(&self.x)?;
        if *self.threshold.value() <= RBig::ZERO {
            return Err(Error::ThresholdNotPositive(self.threshold.label()));
        }
        Ok(())
    }

    /// The terms that each method would take by its bound, where it takes this x.
    pub fn terms_by_method(
        &self,
        cancel: &stop::Stop,
    ) -> [Result<Count, Error>; Method::ALL.len()] {
        Method::ALL.map(|method| {
            let question = Self {
                method,
                ..self.clone()
            };
            question
                .check()
                .and_then(|()| question.terms_by_bound(self.threshold.value(), cancel))
        })
    }

    /// The first n whose bound is below `threshold`.
    pub(super) fn terms_by_bound(
        &self,
        threshold: &RBig,
        cancel: &stop::Stop,
    ) -> Result<Count, Error> {
        first_below(threshold, cancel, |n, bits| {
            self.method.bound(self.x.value(), n, bits)
        })
        .map(Count)
    }

    fn answer_adding_at_most(
        &self,
        longest_sum: u64,
        cancel: &stop::Stop,
    ) -> Result<Approximation, Error> {
        self.check()?;
        if self.stop == Stop::Relative {
            return self.answer_relatively(longest_sum, cancel);
        }
        let by_bound = self.terms_by_bound(self.threshold.value(), cancel)?.0;
        let (counts, ending) = match self.method {
            Method::Taylor => self.answer_by_closed_forms(by_bound, longest_sum, cancel)?,
            _ => self.answer_by_walking(by_bound, cancel)?,
        };
        let n = counts.by(self.stop).clone();
        let found = ending.rounded(self.method, self.x.value(), n);
        Ok(Approximation {
            sum: found.sum,
            n: found.n,
            bound: found.bound,
            error: found.error,
            rounding: found.rounding,
            n_bound: Count(counts.bound),
            n_true: Count(counts.error),
            n_term: Count(counts.term),
            summed: found.summed,
        })
    }

    /// The relative error is below the threshold where the true one is below that share of the logarithm.
    fn answer_relatively(
        &self,
        longest_sum: u64,
        cancel: &stop::Stop,
    ) -> Result<Approximation, Error> {
        let by_error = |threshold, longest_sum| {
            let question = Self {
                threshold,
                stop: Stop::Error,
                ..self.clone()
            };
            question.answer_adding_at_most(longest_sum, cancel)
        };
        let (x, threshold) = (self.x.value(), self.threshold.value());
        // Two residuals in a row may agree in as many bits as x and the threshold have.
        let bits = GUARD_BITS[1] + x.denominator().bit_len() + threshold.denominator().bit_len();
        // At x = 0 the first term is exact, and meets any threshold.
        let size = match x.is_zero() {
            true => RBig::ONE,
            false => real::to_fraction(&ln_1p(x, bits)).abs(),
        };
        let absolute = by_error(self.threshold.clone(), 0)?;
        Ok(Approximation {
            n_bound: absolute.n_bound,
            n_true: absolute.n_true,
            n_term: absolute.n_term,
            ..by_error(Number::from_value(threshold * size), longest_sum)?
        })
    }

    fn answer_by_closed_forms(
        &self,
        by_bound: UBig,
        longest_sum: u64,
        cancel: &stop::Stop,
    ) -> Result<(Counts, Ending), Error> {
        let (x, threshold) = (self.x.value(), self.threshold.value());
        let counts = Counts {
            bound: by_bound,
            error: first_below(threshold, cancel, |n, bits| taylor::residual(x, n, bits))?,
            term: first_below(threshold, cancel, |n, bits| taylor::term(x, n, bits))?,
        };
        let ending = Ending::of_taylor(x, counts.by(self.stop), longest_sum);
        Ok((counts, ending))
    }

    /// The residual of `cvz` does not fall steadily, so the fast methods look at each n in turn.
    fn answer_by_walking(
        &self,
        by_bound: UBig,
        cancel: &stop::Stop,
    ) -> Result<(Counts, Ending), Error> {
        let mut guards = GUARD_BITS.into_iter().peekable();
        loop {
            let guard = guards.next().unwrap_or_default();
            if let Some(found) = self.walk(&by_bound, guard, guards.peek().is_none(), cancel)? {
                return Ok(found);
            }
        }
    }

    /// Gives `None` if a comparison is too close to call with `guard` spare bits.
    fn walk(
        &self,
        by_bound: &UBig,
        guard: usize,
        close_is_equal: bool,
        cancel: &stop::Stop,
    ) -> Result<Option<(Counts, Ending)>, Error> {
        let x = self.x.value();
        let too_long = |error| match error {
            Error::TooManyTerms { method, advice, .. } => Error::TooManyTerms {
                method,
                terms: by_bound.to_string(),
                advice,
            },
            other => other,
        };
        // A term is at most the sum of two bounds, so it is below the threshold within two steps.
        let mut walk = Walk::new(self.method, x, &(by_bound + 2_u8), guard).map_err(too_long)?;
        let threshold = real::ratio(self.threshold.value(), guard + 32);
        // Where the bound is still 1,200 digits too large, no residual is worth a long division.
        let far_above = self.threshold.value() * RBig::from(UBig::ONE << 4000);
        let first = self.terms_by_bound(&far_above, cancel)?.at_most(u64::MAX);

        let (mut by_error, mut by_term, mut ending) = (None, None, None);
        for n in first.. {
            walk.advance_to(n, cancel)?;
            let error = walk.error();
            for (found, value) in [(&mut by_error, &error), (&mut by_term, &walk.term().abs())] {
                match real::is_less(value, &threshold, guard) {
                    _ if found.is_some() => {}
                    Some(true) => *found = Some(n),
                    None if !close_is_equal => return Ok(None),
                    _ => {}
                }
            }
            let stops_here = match self.stop {
                Stop::Bound => UBig::from(n) == *by_bound,
                Stop::Error | Stop::Relative => by_error == Some(n),
                Stop::Term => by_term == Some(n),
            };
            if stops_here {
                ending = Some(Ending::of_walk(&walk));
            }
            if ending.is_some() && by_error.is_some() && by_term.is_some() {
                break;
            }
        }
        Ok(by_error
            .zip(by_term)
            .zip(ending)
            .map(|((error, term), ending)| {
                (
                    Counts {
                        bound: by_bound.clone(),
                        error: error.into(),
                        term: term.into(),
                    },
                    ending,
                )
            }))
    }
}

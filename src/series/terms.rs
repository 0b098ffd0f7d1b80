//! What a given number of terms add up to.

use std::ops::RangeInclusive;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::methods::{ln_1p, taylor};
use super::real::{self, Real};
use super::search::GUARD_BITS;
use super::walk::Walk;
use super::{Count, Error, Method, Number, Wide, float_sums};
use crate::stop::Stop;

/// The precision of the values that are reported.
const BITS: usize = 256;
/// Up to this many Taylor terms are added in big floats, and more in compensated `f64`.
const SHORT_SUM: u64 = 1000;
/// The most Taylor terms that are added one by one for a screen that follows the keys.
pub(super) const QUICK_SUM: u64 = 100 * SHORT_SUM;
/// The most Taylor terms that are ever added one by one: about a second's work.
pub(super) const LONGEST_SUM: u64 = 200_000_000;

/// The first `n` terms of a method, with no threshold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The x of ln(1+x).
    pub x: Number,
    /// How the logarithm is approached.
    pub method: Method,
    /// How many terms, within [`Terms::RANGE`].
    pub n: u64,
}

/// The sum of some terms. Its fields are those of an [`Approximation`](super::Approximation).
#[derive(Clone, Debug, PartialEq)]
pub struct PartialSum {
    /// The sum, rounded once.
    pub sum: Wide,
    /// The number of terms.
    pub n: Count,
    /// The proved bound on the residual.
    pub bound: Wide,
    /// The true residual in exact arithmetic.
    pub error: Wide,
    /// How far rounding to an `f64` moved the sum.
    pub rounding: Wide,
    /// False if there were too many terms to add, so that the sum is ln(1+x) less the residual.
    pub summed: bool,
}

impl Terms {
    /// The numbers of terms that may be asked for.
    pub const RANGE: RangeInclusive<u64> = 1..=1_000_000_000;

    /// Adds the terms.
    pub fn answer(&self) -> Result<PartialSum, Error> {
        self.answer_adding_at_most(LONGEST_SUM, &Stop::new())
    }

    /// The same values at once, for a screen that follows the keys: a long Taylor sum is taken from
    /// its residual.
    pub fn answer_quickly(&self, cancel: &Stop) -> Result<PartialSum, Error> {
        self.answer_adding_at_most(QUICK_SUM, cancel)
    }

    fn answer_adding_at_most(&self, longest_sum: u64, cancel: &Stop) -> Result<PartialSum, Error> {
        self.method.check(&self.x)?;
        let (x, n) = (self.x.value(), UBig::from(self.n));
        let ending = if self.method == Method::Taylor {
            Ending::of_taylor(x, &n, longest_sum)
        } else {
            let mut walk = Walk::new(self.method, x, &n, GUARD_BITS[0])?;
            walk.advance_to(self.n, cancel)?;
            Ending::of_walk(&walk)
        };
        Ok(ending.rounded(self.method, x, n))
    }
}

/// The values after the last term, before they are rounded.
pub(super) struct Ending {
    exact_sum: Real,
    /// The sum as it was added in `f64`, where it was.
    float_sum: Option<f64>,
    error: Real,
    summed: bool,
}

impl Ending {
    /// After `n` Taylor terms, which are added if they are no more than `longest_sum`.
    pub fn of_taylor(x: &RBig, n: &UBig, longest_sum: u64) -> Self {
        let error = taylor::residual(x, n, BITS);
        let added = u64::try_from(n).ok().filter(|&n| n <= longest_sum);
        let (exact_sum, float_sum) = match added {
            Some(n) if n <= SHORT_SUM => {
                let mut sums = Method::Taylor.sums(x, BITS);
                (1..n).for_each(|_| sums.advance());
                (sums.sum(), None)
            }
            _ => (
                taylor::sum_from_residual(x, n, &ln_1p(x, BITS), &error),
                added.map(|n| float_sums::compensated(x, n)),
            ),
        };
        Self {
            exact_sum,
            float_sum,
            error,
            summed: added.is_some(),
        }
    }

    /// Where `walk` stands.
    pub fn of_walk(walk: &Walk) -> Self {
        Self {
            exact_sum: walk.sum().clone(),
            float_sum: None,
            error: walk.error(),
            summed: true,
        }
    }

    /// The values as they are reported, given that they are for `n` terms of `method`.
    pub fn rounded(&self, method: Method, x: &RBig, n: UBig) -> PartialSum {
        let sum = (self.float_sum).map_or_else(|| Wide::from_real(&self.exact_sum), Wide::from_f64);
        PartialSum {
            sum,
            bound: Wide::from_real(&method.bound(x, &n, BITS)),
            error: Wide::from_real(&self.error),
            rounding: rounding(sum.to_f64(), &self.exact_sum),
            n: Count(n),
            summed: self.summed,
        }
    }
}

/// How far `rounded` is from `exact`; zero if that is within the noise of `exact` itself.
fn rounding(rounded: f64, exact: &Real) -> Wide {
    let moved = real::distance(&real::from_f64(rounded, BITS), exact);
    let is_noise = real::log2(&moved) < real::log2(exact) - GUARD_BITS[0] as i64;
    if is_noise {
        Wide::from_f64(0.0)
    } else {
        Wide::from_real(&moved)
    }
}

//! Steps through a method's terms in enough precision to see each true residual.

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::methods::{PartialSums, ln_1p, taylor};
use super::real::{self, Real};
use super::search::GUARD_BITS;
use super::{Error, Method, Number, Wide};
use crate::stop::Stop;

/// The most Taylor terms that are worked out one by one, as for a table.
const MAX_TERMS: u64 = 1_000_000;
/// The same for the other methods, whose terms cost more.
const MAX_COSTLY_TERMS: u64 = 200_000;
/// The most terms times bits of precision: a few seconds' work.
const MAX_WORK: u64 = 2_000_000_000;
/// Up to here a chart's Taylor rows come from a walk, which is cheaper than the closed forms.
const SHORT_TAYLOR_WORK: u64 = 2_000_000;

/// One line of the table of terms.
#[derive(Clone, Debug)]
pub struct Row {
    /// How many terms are in the sum.
    pub n: u64,
    /// What the last of them added.
    pub term: Wide,
    /// The partial sum.
    pub sum: Wide,
    /// The proved bound on the residual.
    pub bound: Wide,
    /// The true residual.
    pub error: Wide,
    /// The partial sum before it is rounded.
    pub(super) exact_sum: Real,
}

/// A method at some term, beside the logarithm that it approaches.
pub(super) struct Walk {
    method: Method,
    x: RBig,
    sums: Box<dyn PartialSums>,
    logarithm: Real,
    n: u64,
    previous: Real,
    sum: Real,
}

impl Walk {
    /// Starts at term 1, with `guard` bits to spare in residuals the size of the bound at `last`.
    pub fn new(method: Method, x: &RBig, last: &UBig, guard: usize) -> Result<Self, Error> {
        let bits = precision(method, x, last, guard);
        let most = if method == Method::Taylor {
            MAX_TERMS
        } else {
            MAX_COSTLY_TERMS
        };
        if *last > UBig::from(most.min(MAX_WORK / bits as u64)) {
            let advice = match method {
                Method::Atanh => "choose a larger threshold or fewer terms",
                _ => "choose a larger threshold or fewer terms, or the method atanh",
            };
            let terms = last.to_string();
            return Err(Error::TooManyTerms {
                method: method.name(),
                terms,
                advice,
            });
        }
        let sums = method.sums(x, bits);
        let (previous, sum) = (real::whole(0, bits), sums.sum());
        Ok(Self {
            method,
            x: x.clone(),
            sums,
            logarithm: ln_1p(x, bits),
            n: 1,
            previous,
            sum,
        })
    }

    /// Goes forward to term `n`.
    pub fn advance_to(&mut self, n: u64, cancel: &Stop) -> Result<(), Error> {
        while self.n < n {
            Error::if_cancelled(cancel)?;
            self.sums.advance();
            self.n += 1;
            // A sum may cost a long division, so only the last two are read.
            if self.n + 1 >= n {
                self.previous = std::mem::replace(&mut self.sum, self.sums.sum());
            }
        }
        Ok(())
    }

    /// The partial sum.
    pub fn sum(&self) -> &Real {
        &self.sum
    }

    /// What the last term added.
    pub fn term(&self) -> Real {
        &self.sum - &self.previous
    }

    /// The size of the true residual.
    pub fn error(&self) -> Real {
        real::distance(&self.logarithm, &self.sum)
    }

    /// Goes forward to term `n`, and describes it.
    fn row(&mut self, n: u64, cancel: &Stop) -> Result<Row, Error> {
        self.advance_to(n, cancel)?;
        Ok(Row::new(
            self.method,
            &self.x,
            n,
            &self.term(),
            self.sum.clone(),
            &self.error(),
        ))
    }
}

impl Row {
    fn new(method: Method, x: &RBig, n: u64, term: &Real, sum: Real, error: &Real) -> Self {
        Self {
            n,
            term: Wide::from_real(term),
            sum: Wide::from_real(&sum),
            bound: Wide::from_real(&method.bound(x, &n.into(), GUARD_BITS[0])),
            error: Wide::from_real(error),
            exact_sum: sum,
        }
    }
}

/// The bits from the top of the sum down to the bound at `last`, and some to spare.
fn precision(method: Method, x: &RBig, last: &UBig, guard: usize) -> usize {
    // No partial sum is larger than 2^12, the logarithm of the largest number allowed.
    let top = real::log2(&real::ratio(x, 64)).min(0) + 12;
    let depth = top - real::log2(&method.bound(x, last, 64));
    depth.max(0) as usize + 2 * last.bit_len() + guard + 32
}

/// Every row from 1 to `last`, worked out as they are read.
pub fn table(
    method: Method,
    x: &Number,
    last: &super::Count,
) -> Result<impl Iterator<Item = Row> + use<>, Error> {
    method.check(x)?;
    let mut walk = Walk::new(method, x.value(), &last.0, GUARD_BITS[0])?;
    // The caller ends this work by reading no further.
    let never = Stop::new();
    Ok((1..=last.at_most(MAX_TERMS)).map_while(move |n| walk.row(n, &never).ok()))
}

/// The rows at `counts`, which must rise.
pub fn rows_at(
    method: Method,
    x: &Number,
    counts: &[u64],
    cancel: &Stop,
) -> Result<Vec<Row>, Error> {
    precise_rows_at(method, x, counts, 80, cancel)
}

/// The same, with each sum and each residual right to `bits` bits.
pub(super) fn precise_rows_at(
    method: Method,
    x: &Number,
    counts: &[u64],
    bits: usize,
    cancel: &Stop,
) -> Result<Vec<Row>, Error> {
    method.check(x)?;
    let x = x.value();
    let last = counts.last().copied().unwrap_or(1);
    let work = last.saturating_mul(precision(method, x, &last.into(), bits) as u64);
    if method != Method::Taylor || work <= SHORT_TAYLOR_WORK {
        let mut walk = Walk::new(method, x, &last.into(), bits)?;
        return counts.iter().map(|&n| walk.row(n, cancel)).collect();
    }
    let logarithm = ln_1p(x, bits);
    let closed_row = |&n: &u64| {
        Error::if_cancelled(cancel)?;
        let count = UBig::from(n);
        let term = taylor::with_sign_of_term(x, &count, taylor::term(x, &count, bits));
        let error = taylor::residual(x, &count, bits);
        let sum = taylor::sum_from_residual(x, &count, &logarithm, &error);
        Ok(Row::new(method, x, n, &term, sum, &error))
    };
    counts.iter().map(closed_row).collect()
}

//! ln(1+x) as a series: partial sums, proved bounds and true residuals.
//!
//! x and the threshold are the exact decimals or fractions typed, and residuals are worked out in
//! as many digits as they need. So every n is exact, and every error is right however small.

pub(crate) mod axis;
pub(crate) mod digits;
mod error;
pub(crate) mod export;
pub(crate) mod figure;
mod float_sums;
mod methods;
mod number;
mod question;
pub(crate) mod race;
mod real;
mod search;
mod terms;
pub(crate) mod walk;
mod wide;

#[cfg(test)]
mod tests;

pub use error::Error;
pub use methods::Method;
pub use number::Number;
pub(crate) use question::Question;
pub use question::{Approximation, Stop};
pub(crate) use terms::{PartialSum, Terms};
pub use wide::{Count, Wide};

/// The exercise's `myLn`: the Taylor sum of ln(1+x) with the fewest terms, at least one, whose
/// bound is strictly below `threshold`.
///
/// ```
/// use plyground::series::ln;
///
/// let answer = ln(&"0.8".parse()?, &"1e-9".parse()?)?;
/// assert_eq!(answer.n, 73);
/// assert_eq!(answer.n_true, 71);
/// assert!((answer.sum.to_f64() - 1.8_f64.ln()).abs() < 1e-9);
/// # Ok::<(), plyground::series::Error>(())
/// ```
///
/// # Errors
///
/// If x is outside -1 < x ≤ 1, or the threshold is not above zero.
pub fn ln(x: &Number, threshold: &Number) -> Result<Approximation, Error> {
    ln_with(x, threshold, Method::Taylor, Stop::Bound)
}

/// Like [`ln`], by any method and any stopping rule.
///
/// ```
/// use plyground::series::{Method, Stop, ln_with};
///
/// let answer = ln_with(&"1".parse()?, &"1e-15".parse()?, Method::Atanh, Stop::Bound)?;
/// assert_eq!(answer.n, 15);
/// assert_eq!(format!("{:.14}", answer.sum.to_f64()), "0.69314718055995");
/// # Ok::<(), plyground::series::Error>(())
/// ```
///
/// # Errors
///
/// If the method does not take this x, the threshold is not above zero, or a method other than
/// Taylor's would need more than a few seconds' worth of terms.
pub fn ln_with(
    x: &Number,
    threshold: &Number,
    method: Method,
    stop: Stop,
) -> Result<Approximation, Error> {
    Question {
        x: x.clone(),
        threshold: threshold.clone(),
        method,
        stop,
    }
    .answer()
}

/// The bound on the Taylor residual after `n` terms: x^(n+1) / (n+1), for x from 0 to 1.
///
/// It is what both figures of the exercise draw, one against n and one against x.
///
/// ```
/// use plyground::series::bound;
///
/// let half = "0.5".parse()?;
/// assert_eq!(bound(&half, 1)?.to_f64(), 0.125);
/// assert_eq!(bound(&half, 25)?.to_string(), "5.731e-10");
/// # Ok::<(), plyground::series::Error>(())
/// ```
///
/// # Errors
///
/// If x is outside -1 < x ≤ 1.
pub fn bound(x: &Number, n: u32) -> Result<Wide, Error> {
    Method::Taylor.checked_bound(x, n.into())
}

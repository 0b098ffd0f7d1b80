//! What can be wrong with a question about the series.

use crate::{stop::Stop, text::printable};

/// Why a number, a question or a figure was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a decimal or a fraction.
    #[error("'{0}' is not a number; write one like 0.5, 1/3 or 1e-6")]
    NotANumber(String),
    /// The text is a NaN or an infinity.
    #[error("'{0}' is not a finite number; write one like 0.5, 1/3 or 1e-6")]
    NotFinite(String),
    /// The comma could mark decimals or thousands.
    #[error("'{0}' may have a decimal comma or a thousands separator; write a point, or no comma")]
    AmbiguousComma(String),
    /// A fraction has zero below the line.
    #[error("'{0}' divides by zero")]
    ZeroDenominator(String),
    /// The number is too long, too large or too small.
    #[error(
        "'{0}' is out of range: a number has at most 1000 characters, \
         and is 0 or between 1e-1000 and 1e1000 in size"
    )]
    OutOfRange(String),
    /// The logarithm does not exist at this x.
    #[error("ln(1+x) is defined only for x > -1, and x is {0}")]
    NoLogarithm(String),
    /// No residual is below a threshold of zero or less.
    #[error("the threshold must be greater than 0, such as 1e-6, and it is {0}")]
    ThresholdNotPositive(String),
    /// The Taylor series has no sum past x = 1.
    #[error(
        "the Taylor series diverges at x = {0}: past 1 its terms grow without end; \
         the method atanh takes every x > -1"
    )]
    Diverges(String),
    /// The acceleration is proved only for alternating series with shrinking terms.
    #[error(
        "cvz speeds up the alternating series, so it takes 0 <= x <= 1, not {0}; \
         the method atanh takes every x > -1"
    )]
    NotAlternating(String),
    /// The terms would take too long to work out one by one.
    #[error("{method} would take {terms} terms here, too many to work out one by one; {advice}")]
    TooManyTerms {
        /// The method's name.
        method: &'static str,
        /// How many terms it needs, in full.
        terms: String,
        /// What to try instead.
        advice: &'static str,
    },
    /// A setting has a value that it does not take.
    #[error("'{given}' is not {allowed}")]
    NotAllowed {
        /// What was typed.
        given: String,
        /// What would be taken.
        allowed: &'static str,
    },
    /// The work was cancelled before it had an answer.
    #[error("the work was cancelled")]
    Cancelled,
}

impl Error {
    /// Fails once `cancel` is raised. Every loop that can run long asks this at each turn.
    pub(super) fn if_cancelled(cancel: &Stop) -> Result<(), Self> {
        if cancel.is_requested() {
            Err(Self::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Says that `given` is not one of the things that `allowed` describes.
    pub(crate) fn not_allowed(given: &str, allowed: &'static str) -> Self {
        Self::NotAllowed {
            given: excerpt(given),
            allowed,
        }
    }
}

/// Makes typed text printable, and shortens it to what a message or a label has room for.
pub(super) fn excerpt(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 14;
    let characters: Vec<char> = printable(text).chars().collect();
    if characters.len() <= 2 * KEPT_AT_EACH_END + 3 {
        return characters.into_iter().collect();
    }
    let head: String = characters[..KEPT_AT_EACH_END].iter().collect();
    let tail: String = characters[characters.len() - KEPT_AT_EACH_END..]
        .iter()
        .collect();
    format!("{head}...{tail}")
}

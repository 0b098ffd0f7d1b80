//! Results that may lie far outside the range of an `f64`.

use std::f64::consts::LOG10_2;
use std::fmt;

use dashu_int::UBig;

use super::real::{self, Real};

/// A number with the precision of an `f64` and an exponent of any size.
///
/// The residual at x = 1e-200 is 5e-401, which an `f64` would turn into zero.
/// It prints with four digits, or with as many decimals as the format asks for.
///
/// ```
/// use plyground::series::ln;
///
/// let error = ln(&"1e-200".parse()?, &"1e-6".parse()?)?.error;
/// assert_eq!(error.to_string(), "5.000e-401");
/// assert_eq!(format!("{error:.1}"), "5.0e-401");
/// assert_eq!(error.to_f64(), 0.0);
/// # Ok::<(), plyground::series::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    /// The value is `scaled` times 10 to the power `shift`.
    scaled: f64,
    /// Zero for all that an `f64` holds in full.
    shift: i64,
}

impl Wide {
    /// The nearest `f64`: zero or infinite if the number is beyond its range.
    pub fn to_f64(self) -> f64 {
        if self.shift == 0 {
            return self.scaled;
        }
        self.in_full().parse().unwrap_or(f64::NAN)
    }

    /// The decimal logarithm of the number's size; minus infinity for zero.
    pub fn log10(self) -> f64 {
        self.scaled.abs().log10() + self.shift as f64
    }

    /// The shortest text that keeps all of the number's precision.
    pub(crate) fn in_full(self) -> String {
        if self.shift == 0 && (self.scaled == 0.0 || (1e-4..1e15).contains(&self.scaled.abs())) {
            return self.scaled.to_string();
        }
        self.shift_exponent(&format!("{:e}", self.scaled))
    }

    /// Whether an `f64` holds the number with all its precision.
    pub(crate) fn fits_f64(self) -> bool {
        self.shift == 0
    }

    /// The number without its sign.
    pub(crate) fn abs(self) -> Self {
        Self {
            scaled: self.scaled.abs(),
            ..self
        }
    }

    /// Wraps an `f64`.
    pub(crate) fn from_f64(value: f64) -> Self {
        Self {
            scaled: value,
            shift: 0,
        }
    }

    /// Rounds a big float.
    pub(super) fn from_real(value: &Real) -> Self {
        let log2 = real::log2(value);
        if real::is_zero(value) || (-1022..1023).contains(&log2) {
            return Self::from_f64(real::to_f64(value));
        }
        let shift = (log2 as f64 * LOG10_2) as i64;
        let scale = real::power(&real::whole(10, 192), &UBig::from(shift.unsigned_abs()));
        let scaled = if shift < 0 {
            value * scale
        } else {
            value / scale
        };
        Self {
            scaled: real::to_f64(&scaled),
            shift,
        }
    }

    fn shift_exponent(self, scientific: &str) -> String {
        match scientific
            .split_once('e')
            .map(|(digits, power)| (digits, power.parse::<i64>()))
        {
            Some((digits, Ok(power))) => format!("{digits}e{}", power + self.shift),
            _ => scientific.to_owned(),
        }
    }
}

impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = if self.scaled == 0.0 {
            "0".to_owned()
        } else {
            self.shift_exponent(&format!("{:.*e}", f.precision().unwrap_or(3), self.scaled))
        };
        write!(f, "{text:>width$}", width = f.width().unwrap_or(0))
    }
}

/// A number of terms. At x = 1 and a threshold of 1e-300 it has 301 digits.
///
/// ```
/// use plyground::series::ln;
///
/// let n = ln(&"1".parse()?, &"1e-25".parse()?)?.n;
/// assert_eq!(n.to_string(), "10000000000000000000000000");
/// assert_eq!(n.to_u64(), None);
/// # Ok::<(), plyground::series::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(super) UBig);

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The count, rounded.
    pub(crate) fn rounded(&self) -> Wide {
        Wide::from_real(&real::whole(self.0.clone(), 64))
    }

    /// The count, or `limit` if that is less.
    pub(crate) fn at_most(&self, limit: u64) -> u64 {
        self.to_u64().map_or(limit, |count| count.min(limit))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

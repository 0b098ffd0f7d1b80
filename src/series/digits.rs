//! ln(1+x) in decimal, to many digits.

use std::f64::consts::{LOG2_10, LOG10_2};

use dashu_base::Abs;
use dashu_ratio::RBig;

use super::methods::ln_1p;
use super::number::{place_point, power_of_ten};
use super::real::{self, Real};
use super::{Error, Method, Number};

/// The most digits that may be asked for.
const MAX_DIGITS: usize = 10_000;

/// ln(1+x), correctly rounded to some significant digits.
pub struct Digits {
    /// The digits, with their sign and point.
    pub text: String,
    /// A tenth of a unit in the last digit: the threshold that makes a sum this good.
    pub threshold: Number,
}

impl Digits {
    /// Reads a number of digits.
    pub fn parse_count(text: &str) -> Result<usize, Error> {
        (text
            .trim()
            .parse()
            .ok()
            .filter(|count| (1..=MAX_DIGITS).contains(count)))
        .ok_or_else(|| Error::not_allowed(text, "a number of digits from 1 to 10000"))
    }

    /// Works out `count` significant digits of ln(1+x), at least one.
    pub fn new(x: &Number, count: usize) -> Result<Self, Error> {
        Method::Atanh.check(x)?;
        if x.value().is_zero() {
            return Ok(Self {
                text: "0".into(),
                threshold: Number::power_of_ten(-(count as i64)),
            });
        }
        // Both ends of the value's interval must round alike. The logarithm of a fraction is
        // irrational, so with enough bits they do.
        let mut bits = (count as f64 * LOG2_10) as usize + 64;
        loop {
            let value = ln_1p(x.value(), bits).abs();
            let slack = value.clone() >> (bits as isize - 2);
            let (digits, exponent) = round(&(&value - &slack), count);
            if round(&(value + slack), count) == (digits.clone(), exponent) {
                let sign = if *x.value() < RBig::ZERO { "-" } else { "" };
                let plain = -5..=count as i64 - 1;
                return Ok(Self {
                    text: format!("{sign}{}", place_point(&digits, exponent, plain)),
                    threshold: Number::power_of_ten(exponent - count as i64),
                });
            }
            bits *= 2;
        }
    }
}

/// The first `count` digits of a positive value, rounded, and the power of ten of the first.
fn round(value: &Real, count: usize) -> (String, i64) {
    let exact = real::to_fraction(value);
    // Starts a little low, so that the first fit is the one that keeps the most digits.
    let mut exponent = (real::log2(value) as f64 * LOG10_2).floor() as i64 - 1;
    loop {
        let digits = (&exact * power_of_ten(count as i64 - 1 - exponent))
            .round()
            .to_string();
        if digits.len() == count {
            return (digits, exponent);
        }
        exponent += 1;
    }
}

/// `value` over 10^`exponent`, cut off after `decimals` decimals, so that digits can be compared.
pub(super) fn truncated(value: &Real, exponent: i64, decimals: usize) -> String {
    // A sum that is a short decimal on paper, such as 0.18, must not come out as 0.17999….
    let lifted = value.clone().abs() + (value.clone().abs() >> 240);
    let scaled = real::times(&lifted, &power_of_ten(decimals as i64 - exponent))
        .trunc()
        .to_int()
        .value();
    let digits = format!("{:0>width$}", scaled.to_string(), width = decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    format!(
        "{}{whole}.{fraction}",
        if *value < Real::ZERO { "-" } else { "" }
    )
}

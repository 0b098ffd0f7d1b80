//! The ranges and lists that a figure is drawn over, as people type them.

use std::fmt;
use std::str::FromStr;

use dashu_ratio::RBig;

use crate::series::number::power_of_ten;
use crate::series::{Error, Number};

/// The most curves in a figure: each needs a colour and a shape of its own.
pub const MAX_CURVES: usize = 8;
/// The largest n on an axis.
pub const MAX_N: u64 = 1_000_000_000;
/// The most points on a curve.
const MAX_POINTS: u64 = 1000;

/// The term counts `FIRST:LAST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TermRange {
    /// The smallest n, at least 1.
    pub first: u64,
    /// The largest n.
    pub last: u64,
}

impl TermRange {
    /// From one term to `last`.
    pub fn up_to(last: u64) -> Self {
        Self {
            first: 1,
            last: last.clamp(1, MAX_N),
        }
    }

    /// Every n in the range, or as many as a curve has points, evenly spread.
    pub fn counts(self) -> Vec<u64> {
        self.spread(MAX_POINTS)
    }

    /// At most `points` values of n, evenly spread from the first to the last.
    pub fn spread(self, points: u64) -> Vec<u64> {
        let span = self.last - self.first;
        let gaps = span.min(points - 1);
        (0..=gaps)
            .map(|gap| self.first + span * gap / gaps.max(1))
            .collect()
    }
}

impl FromStr for TermRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let range = match split_range(text)[..] {
            [last] => read_count(last).map(Self::up_to),
            [first, last] => read_count(first)
                .zip(read_count(last))
                .map(|(first, last)| Self { first, last }),
            _ => None,
        };
        range
            .filter(|range| range.first <= range.last)
            .ok_or_else(|| {
                Error::not_allowed(
                    text,
                    "a range of n; write FIRST:LAST, like 1:25, from 1 to 1e9",
                )
            })
    }
}

impl fmt::Display for TermRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}

/// The x values `FROM:TO`, or `FROM:STEP:TO` as in MATLAB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XRange {
    from: Number,
    step: Option<Number>,
    to: Number,
}

impl XRange {
    /// The range between two counts of hundredths.
    pub fn hundredths(from: i64, to: i64) -> Self {
        let number = |count| Number::from_value(RBig::from(count) * power_of_ten(-2));
        Self {
            from: number(from),
            step: None,
            to: number(to),
        }
    }

    /// Every x in the range, exactly.
    pub fn values(&self) -> Vec<Number> {
        let step = self.step();
        std::iter::successors(Some(self.from.value().clone()), |x| Some(x + &step))
            .take_while(|x| x <= self.to.value())
            .map(Number::from_value)
            .collect()
    }

    /// The step that was typed; else 0.01, or the nearest power of ten that gives a good curve.
    fn step(&self) -> RBig {
        if let Some(step) = &self.step {
            return step.value().clone();
        }
        let span = self.to.value() - self.from.value();
        let mut step = power_of_ten(-2);
        while &span / &step < RBig::from(5_u8) {
            step *= power_of_ten(-1);
        }
        while &span / &step > RBig::from(MAX_POINTS) {
            step *= power_of_ten(1);
        }
        step
    }
}

impl FromStr for XRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |allowed| Err(Error::not_allowed(text, allowed));
        let range = match split_range(text)[..] {
            [from, to] => Self {
                from: from.parse()?,
                step: None,
                to: to.parse()?,
            },
            [from, step, to] => Self {
                from: from.parse()?,
                step: Some(step.parse()?),
                to: to.parse()?,
            },
            _ => return refuse("a range of x; write FROM:TO or FROM:STEP:TO, like 0.01:0.99"),
        };
        let (from, to) = (range.from.to_f64(), range.to.to_f64());
        if range.from.value() >= range.to.value() {
            return refuse("a rising range; write the smaller x first, like 0.01:0.99");
        }
        if from < -1e100 || to > 1e100 || to - from < (to.abs() * 1e-11).max(1e-100) {
            return refuse(
                "a range that can be drawn; keep its ends below 1e100, and apart in their first 11 digits",
            );
        }
        let span = range.to.value() - range.from.value();
        let step = range.step();
        if step > span || step * RBig::from(10 * MAX_POINTS) < span {
            return refuse(
                "a range of 1 to 10000 steps; the step goes in the middle, like 0.01:0.01:0.99",
            );
        }
        Ok(range)
    }
}

impl fmt::Display for XRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Some(step) => write!(f, "{}:{step}:{}", self.from, self.to),
            None => write!(f, "{}:{}", self.from, self.to),
        }
    }
}

/// Reads the x of each curve.
pub fn parse_x_values(text: &str) -> Result<Vec<Number>, Error> {
    Some(Number::parse_list(text)?)
        .filter(|values| (1..=MAX_CURVES).contains(&values.len()))
        .ok_or_else(|| Error::not_allowed(text, "a list of 1 to 8 values of x, like 0.2 0.5 0.8"))
}

/// Reads the n of each curve.
pub fn parse_n_values(text: &str) -> Result<Vec<u64>, Error> {
    let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
    (words.map(read_count).collect::<Option<Vec<u64>>>())
        .filter(|values| (1..=MAX_CURVES).contains(&values.len()))
        .ok_or_else(|| {
            Error::not_allowed(
                text,
                "a list of 1 to 8 whole numbers from 1 to 1e9, like 2 5 10",
            )
        })
}

fn split_range(text: &str) -> Vec<&str> {
    if text.contains(':') {
        text.split(':').collect()
    } else {
        text.split("..").collect()
    }
}

fn read_count(text: &str) -> Option<u64> {
    let number: Number = text.parse().ok()?;
    let count = u64::try_from(number.value().numerator()).ok()?;
    (number.value().is_int() && (1..=MAX_N).contains(&count)).then_some(count)
}

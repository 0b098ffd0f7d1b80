//! Reading whole numbers, and writing durations.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use super::quoted;

/// A text is not a whole number in the range asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} is not a whole number from {least} to {most}")]
pub struct OutOfRange {
    text: String,
    least: String,
    most: String,
}

/// Reads a whole number within `range`.
pub fn whole_number<T>(text: &str, range: RangeInclusive<T>) -> Result<T, OutOfRange>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.trim().parse().ok();
    number
        .filter(|number| range.contains(number))
        .ok_or_else(|| OutOfRange {
            text: quoted(text),
            least: range.start().to_string(),
            most: range.end().to_string(),
        })
}

/// A time in its most readable units: `0.4 ms`, `35 ms`, `1.2 s`, `2 min 5 s`, `1 h 20 min`.
pub fn duration(time: Duration) -> String {
    let sixtieths = |total: f64, large: &str, small: &str| {
        let total = total.round() as u64;
        match (total / 60, total % 60) {
            (whole, 0) => format!("{whole} {large}"),
            (whole, rest) => format!("{whole} {large} {rest} {small}"),
        }
    };
    let seconds = time.as_secs_f64();
    match seconds * 1000.0 {
        millis @ ..9.95 => format!("{millis:.1} ms"),
        millis @ ..999.5 => format!("{millis:.0} ms"),
        ..9_950.0 => format!("{seconds:.1} s"),
        ..59_500.0 => format!("{seconds:.0} s"),
        ..3_599_500.0 => sixtieths(seconds, "min", "s"),
        _ => sixtieths(seconds / 60.0, "h", "min"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_outside_its_range_is_refused_with_the_range() {
        assert_eq!(whole_number(" 10 ", 1..=10), Ok(10));
        for text in ["11", "0", "-1", "1.5", "", "99999999999999999999"] {
            assert_eq!(
                whole_number(text, 1..=10).unwrap_err().to_string(),
                format!("'{text}' is not a whole number from 1 to 10")
            );
        }
    }

    #[test]
    fn a_duration_takes_the_unit_that_it_rounds_to() {
        for (micros, text) in [
            (420, "0.4 ms"),
            (35_200, "35 ms"),
            (999_600, "1.0 s"),
            (15_000_000, "15 s"),
            (59_600_000, "1 min"),
            (125_000_000, "2 min 5 s"),
            (3_599_700_000, "1 h"),
            (4_800_000_000, "1 h 20 min"),
        ] {
            assert_eq!(duration(Duration::from_micros(micros)), text);
        }
    }
}

//! Which digits of a sum are the logarithm's.

use ratatui::prelude::*;

use crate::tui::Theme;

/// `digits` with the first `right` characters lit.
pub fn lit(digits: &str, right: usize, theme: &Theme) -> [Span<'static>; 2] {
    let (lit, unlit) = digits.split_at(right.min(digits.len()));
    let light = if theme.has_color() {
        Style::new().fg(theme.good).bold()
    } else {
        theme.selected()
    };
    [
        Span::styled(lit.to_owned(), light),
        unlit.to_owned().fg(theme.dim),
    ]
}

/// How many characters of `sum` it takes to hold the digits that it shares with `truth`.
/// Each is a decimal, with or without an exponent.
pub fn right_length(sum: &str, truth: &str) -> usize {
    if sum == truth {
        return sum.len();
    }
    if sum.starts_with('-') != truth.starts_with('-') {
        return 0;
    }
    let truth: Vec<_> = significant(truth).collect();
    let shared = significant(sum)
        .zip(truth)
        .take_while(|(ours, its)| ours.1 == its.1);
    shared.last().map_or(0, |((index, _), _)| index + 1)
}

/// From the first digit that is not zero on: where each is written, and the digit with its power of ten.
fn significant(number: &str) -> impl Iterator<Item = (usize, (char, i64))> {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let whole = mantissa.split('.').next().unwrap_or_default();
    let first = exponent.parse().unwrap_or(0) + whole.trim_start_matches('-').len() as i64 - 1;
    let digits = mantissa.char_indices().filter(|(_, c)| c.is_ascii_digit());
    let placed = digits
        .zip(0..)
        .map(move |((index, digit), place)| (index, (digit, first - place)));
    placed.skip_while(|(_, (digit, _))| *digit == '0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_in_their_right_places_count() {
        for (sum, truth, right) in [
            ("0.5877866654111582", "0.58778666490211900", "0.58778666"),
            ("0.8", "0.587", ""),
            ("0.0587", "0.587", ""),
            ("-2.25", "-2.2999", "-2.2"),
            ("2.25", "-2.25", ""),
            ("9.99995e-6", "0.0000099999500003", "9.99995"),
            ("1e-5", "9.99995e-6", ""),
            ("690.7", "690.77", "690.7"),
            ("0", "0", "0"),
        ] {
            assert_eq!(&sum[..right_length(sum, truth)], right, "{truth}");
        }
    }
}

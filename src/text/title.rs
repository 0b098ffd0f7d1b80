//! The one rule by which every reader tells a title from data.
//!
//! A line that looks like data is read or refused. Any other line above the data is a title, and is
//! passed over with a note.

/// The most lines that are taken for titles before any data.
pub const MAX_TITLE_LINES: usize = 100;

/// How much of a line is looked at.
const MAX_PARTS: usize = 200;

/// What programs and spreadsheets write in a cell that holds no number.
const NOT_NUMBERS: [&str; 10] = [
    "nan", "-nan", "inf", "-inf", "na", "n/a", "null", "none", "true", "false",
];

/// Whether `line` is words rather than data with a slip in it. `is_data` says whether one part of a
/// line, between spaces or separators, is meant as a cell or as moves.
pub fn is_title(line: &str, is_data: impl Fn(&str) -> bool) -> bool {
    let parts: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || ",;:|\"'()[]".contains(c))
        .filter(|part| !part.is_empty())
        .take(MAX_PARTS)
        .collect();
    let (data, others): (Vec<&str>, Vec<&str>) =
        (parts.iter()).partition(|part| is_data(part) || is_not_a_number(part));
    let words = others.iter().filter(|part| is_word(part)).count();
    if are_column_labels(&parts) {
        true
    } else if others.is_empty() {
        false
    } else if words > 0 {
        words >= data.len()
    } else {
        // A date or a rule of dashes has no word, but nothing like a cell either.
        let is_unlike_a_cell = |part: &&str| part.chars().count() > 1;
        data.is_empty() && others.iter().all(is_unlike_a_cell)
    }
}

/// Whether a word is `NaN`, or a spreadsheet's `#N/A` or `#DIV/0!`.
pub(super) fn is_not_a_number(word: &str) -> bool {
    let name = word.strip_prefix('#').unwrap_or(word);
    NOT_NUMBERS.iter().any(|it| name.eq_ignore_ascii_case(it))
        || name != word && name.ends_with(['!', '?']) && !name.contains(char::is_lowercase)
}

fn is_word(part: &str) -> bool {
    let mut letters = part.split(|c: char| !c.is_alphabetic());
    letters.any(|run| run.len() > 1)
}

/// Whether `parts` count the columns: `a b c`, `1 2 3` or `0 1 2`.
pub fn are_column_labels(parts: &[&str]) -> bool {
    let counts_from = |first: usize| {
        (first..)
            .zip(parts)
            .all(|(number, part)| part.parse() == Ok(number))
    };
    let spells = (b'a'..=b'z')
        .zip(parts)
        .all(|(letter, part)| part.as_bytes().eq_ignore_ascii_case(&[letter]));
    parts.len() > 2 && (spells || counts_from(0) || counts_from(1))
}

/// Whether a line holds only a comment, or the separators of a spreadsheet's empty row. A line
/// that opens with `#N/A` is no comment.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['#', '%']) && !line.split([',', ';', '\t']).take(1).any(is_not_a_number)
        || line.starts_with("//")
        || (line.chars()).all(|c| c.is_whitespace() || ",;\"".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_a_title_and_a_row_with_a_slip_is_not() {
        let is_title = |line| is_title(line, |part| ["0", "1"].contains(&part));
        for line in [
            "My board,,,",
            "Board 1",
            "棋盘",
            "2024-05-01",
            "A,B,C",
            "0,1,2,3",
        ] {
            assert!(is_title(line), "{line}");
        }
        for line in [
            "NaN,0",
            "NaN,NaN",
            "#DIV/0!,1",
            "oops 0 1",
            "x 1",
            "x x",
            ",,",
        ] {
            assert!(!is_title(line), "{line}");
        }
    }
}

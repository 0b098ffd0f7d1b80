//! A list of moves on a line, in digits or letters, and perhaps a score after it.

use crate::{
    connect4::Connect4,
    game::{Game, Record},
    text,
};

/// The moves and the score of a line, or what is wrong with it.
pub type Read = Result<(Record<Connect4>, Option<i64>), String>;

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ';'
}

fn integer(word: &str) -> Option<i64> {
    word.trim_matches('"').replace('\u{2212}', "-").parse().ok()
}

/// Reads one line.
pub fn parse(text: &str, start: &Connect4) -> Read {
    let text = text.trim_matches(|c| c == ',' || is_gap(c));
    let (moves, score) = split_bracketed(text).unwrap_or_else(|| split_score(text, start));
    let moves = moves.replace(['"', '\''], "");
    let moves = &letters_as_numbers(&moves, start).unwrap_or(moves);
    let is_one_move = |word: &str| Connect4::split_moves(word, start.size()).len() <= 1;
    let words = || moves.split(is_gap).filter(|word| !word.is_empty());
    // In `4453 2 17` the last numbers are hardly moves.
    let has_loose_words = moves
        .split(',')
        .any(|field| field.split(is_gap).filter(|word| !word.is_empty()).count() > 1);
    if has_loose_words && !words().all(is_one_move) {
        return Err(format!(
            "{} is not a move list with at most one integer after it, such as 4453 or 4453 -2",
            text::quoted(text)
        ));
    }
    Ok((
        Record::parse(start.clone(), moves).map_err(|error| error.to_string())?,
        score,
    ))
}

/// Parts a list in brackets from the integer that may follow it.
fn split_bracketed(text: &str) -> Option<(&str, Option<i64>)> {
    let inside = text.trim_start_matches('"').strip_prefix(['[', '('])?;
    let (moves, after) = inside.split_once([']', ')'])?;
    match after.trim_start_matches(|c| c == '"' || c == ',' || is_gap(c)) {
        // In brackets, semicolons end the rows of a board.
        _ if moves.contains(';') => None,
        "" => Some((moves, None)),
        score => Some((moves, Some(integer(score)?))),
    }
}

/// The same moves in numbers, if they are written in letters.
fn letters_as_numbers(moves: &str, start: &Connect4) -> Option<String> {
    let words: Vec<&str> = moves
        .split(|c| c == ',' || is_gap(c))
        .filter(|word| !word.is_empty())
        .collect();
    let is_list = words.len() == 1 || words.iter().all(|word| word.len() == 1);
    let letters = words.concat().to_ascii_lowercase();
    let is_column = |letter: u8| usize::from(letter - b'a') < start.size().cols;
    if !is_list || letters == "start" || !letters.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    // A wrong letter is kept, so that the refusal names it.
    let name = |letter: u8| match is_column(letter) {
        true => (letter - b'a' + 1).to_string(),
        false => char::from(letter).to_string(),
    };
    Some(letters.bytes().map(name).collect::<Vec<_>>().join(","))
}

/// Parts the moves from the integer that may follow them.
fn split_score<'a>(text: &'a str, start: &Connect4) -> (&'a str, Option<i64>) {
    let is_separator = |c| c == ',' || is_gap(c);
    let Some((head, score)) = text
        .rsplit_once(is_separator)
        .and_then(|(head, last)| Some((head, integer(last)?)))
    else {
        return (text, None);
    };
    let moves = head.trim_end_matches(is_separator);
    let gap = text[moves.len()..].trim_end_matches(|c| !is_separator(c));
    let is_one_word = !moves.contains(is_separator);
    let is_score =
        if moves.ends_with('"') && !text.ends_with('"') || moves.eq_ignore_ascii_case("start") {
            true
        } else if gap.contains(',') {
            // A spreadsheet's `4453,2`; but in `12,3` the 12 may be meant as a column.
            is_one_word && moves.len() > 2 || score < 0
        } else if is_one_word {
            !gap.contains(';') || Connect4::parse_move(moves, start.size()).is_err()
        } else {
            // In `4 4 5 3` the last number is a move like the others; in `4 4 5 -3` it cannot be.
            moves.contains(',') || score <= 0
        };
    if is_score {
        (moves, Some(score))
    } else {
        (text, None)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::cases;

    fn read_line(text: &str, size: &str) -> Result<(String, Option<i64>), String> {
        let start = Connect4::start(size.parse().unwrap()).unwrap();
        parse(text, &start).map(|(record, score)| (record.text(), score))
    }

    #[test]
    fn a_score_is_told_from_a_move() {
        for (text, size, moves, score) in [
            ("4453", "6x7", "4453", None),
            ("ddec -2", "6x7", "4453", Some(-2)),
            ("[4 4] 2", "6x7", "44", Some(2)),
            ("[4 4]", "6x7", "44", None),
            ("4453 2", "6x7", "4453", Some(2)),
            ("4 -1", "6x7", "4", Some(-1)),
            ("4 4", "6x7", "4", Some(4)),
            ("4453\t+2", "6x7", "4453", Some(2)),
            ("4453;2;", "6x7", "4453", Some(2)),
            ("4453,\u{2212}2", "6x7", "4453", Some(-2)),
            ("\"4453\",\"2\"", "6x7", "4453", Some(2)),
            ("START 1", "6x7", "start", Some(1)),
            ("4 4 5 3", "6x7", "4453", None),
            ("4;4", "6x7", "44", None),
            ("4 4 5 -3", "6x7", "445", Some(-3)),
            ("4,4,5,3", "6x7", "4453", None),
            ("4, 4, 5, 3", "6x7", "4453", None),
            ("4, 4, 5 3", "6x7", "445", Some(3)),
            ("10 3", "6x10", "10", Some(3)),
            ("10,3", "6x10", "10,3", None),
            ("4,10,2 17", "6x10", "4,10,2", Some(17)),
            ("\"4,10,2\",7", "6x10", "4,10,2", Some(7)),
            ("\"4,10,2\"", "6x10", "4,10,2", None),
        ] {
            assert_eq!(read_line(text, size), Ok((moves.into(), score)), "{text}");
        }
    }

    #[test]
    fn more_than_one_number_after_the_moves_is_refused() {
        for text in [
            "4453 2 17 35",
            "4453 2 3",
            "4,4 2 3",
            "12,3",
            "4453 x",
            "4453 1.5",
            "4,4,0",
        ] {
            assert!(read_line(text, "6x7").is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(cases(2000))]
        #[test]
        fn what_is_read_reads_back_the_same(text in "[0-9 ,;\t\"+\u{2212}é-]{0,12}", wide: bool) {
            let size = if wide { "4x12" } else { "6x7" };
            if let Ok((moves, _)) = read_line(&text, size) {
                prop_assert_eq!(read_line(&format!("{moves} 3"), size), Ok((moves, Some(3))));
            }
        }
    }
}

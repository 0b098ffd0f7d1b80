//! Reading a board from a matrix as MATLAB, Python and spreadsheets write it.

use std::path::Path;

use super::{Board, BoardError};
use crate::text::{
    self, FileError, LineError, Note, Noted, UNDECODED, is_space,
    matrix::{Body, Entry, is_small_number},
    quoted,
};

/// The largest board file. A 26x26 board from `save -ascii -double`, in UTF-16, takes 34 kB.
const MAX_BYTES: usize = 1 << 20;

/// Reads the board in a file, or on standard input for `-`.
pub fn read_board(path: &Path) -> Result<Noted<Board>, FileError> {
    parse_board(&text::read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path))
}

/// Reads a matrix of -1, 0 and 1, under any titles.
pub fn parse_board(text: &str) -> Result<Noted<Board>, LineError> {
    let restored = without_undecoded(text)?;
    let Noted { value, mut notes } =
        Body::of(&restored, is_small_number).matrix(Board::MAX_SIZE)?;
    notes.extend(Note::undecoded(text));
    let squares = |row: &Vec<Entry>| row.iter().map(square).collect::<Result<Vec<_>, _>>();
    let rows: Vec<_> = value.rows.iter().map(squares).collect::<Result<_, _>>()?;
    let board = Board::from_matrix(&rows).map_err(|error| match error {
        BoardError::NotSquare { row, .. } => LineError::new(value.rows[row - 1][0].line, error),
        _ => LineError::new(
            text.lines().count().max(1),
            "no board found: write a row of -1, 0 and 1 on each line",
        ),
    })?;
    Ok(Noted {
        value: board,
        notes,
    })
}

fn square(entry: &Entry) -> Result<i8, LineError> {
    let is_written = |&value: &i8| entry.number() == Some(value.into());
    [-1, 0, 1].into_iter().find(is_written).ok_or_else(|| {
        let allowed = "write -1 for empty, 0 for black and 1 for white";
        let cause = format!("{} is not a square: {allowed}", quoted(entry.text));
        LineError::new(entry.line, cause)
    })
}

/// An undecoded character among the numbers was a no-break space, or a word processor's dash. It is
/// the dash if it stands only where a minus could.
fn without_undecoded(text: &str) -> Result<String, LineError> {
    let (mut marks, mut signs) = (0, 0);
    for line in text.lines().filter(|line| line.contains(UNDECODED)) {
        let is_row = !line.contains(char::is_alphabetic) || line.contains('[');
        for (at, mark) in line.match_indices(UNDECODED).filter(|_| is_row) {
            let before = line[..at].chars().next_back();
            let opens_word = before.is_none_or(|c| is_space(c) || ",;[\"".contains(c));
            marks += 1;
            signs += usize::from(opens_word && line[at + mark.len()..].starts_with('1'));
        }
    }
    match Note::undecoded(text) {
        _ if signs > 0 && signs == marks => Ok(text.replace(UNDECODED, "-")),
        Some(note) if signs > 0 && !text.contains("-1") => {
            Err(LineError::new(note.line.unwrap_or(1), note.message))
        }
        _ => Ok(text.replace(UNDECODED, " ")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_same_board() {
        for text in [
            "-1 0 1\n1 1 0\n-1 -1 0\n",
            "-1\t0\t1\n\n1\t1\t0\n-1\t-1\t0",
            "My board, 2 of 3\nA,B,C\n-1,0,1\n1,1,0\n-1,-1,0\n,,\n",
            "sep=;\n-1;0;1\n1;1;0\n-1;-1;0;\n",
            "-1,0;0,0;1,0\n1,0;1,0;0,0\n-1,00;-1,00;0,00\n",
            "\"-1\",\"0\",\"1\"\n\"1\",\"1\",\"0\"\n\"\u{2212}1\",\"-1\",\"0\"\n",
            "board = [-1 0 1; 1 1 0; -1 -1 0]; % mine",
            "```text\n-1 0 1; 1 1 0; -1 -1 0\n```",
            "b = int8([-1, 0, ...\n 1\n 1, 1, 0;\n -1, -1, 0]);",
            ">> board\n\nboard =\n\n  3×3 int8 matrix\n\n    -1     0     1\n     1     1     0\n    -1    -1     0\n",
            "board =\n Columns 1 through 2\n -1 0\n 1 1\n -1 -1\n Column 3\n 1\n 0\n 0\n",
            "  -1.0000000e+00   0.0000000e+00   1.0000000e+00\n 1e0 1e0 0e0\n -1.0 -1.0 -0.0\n",
            "[[-1, 0, 1], [1, 1, 0], [-1, -1, 0]]",
            r#"{"board":[[-1,0,1],[1,1,0],[-1,-1,0]],"reversed":1}"#,
            "Café\u{fffd}\n-1\u{fffd}0\u{fffd}1\n\u{fffd}1 1 0\n-1 -1 0",
            "\u{fffd}1 0 1\n1 1 0\n\u{fffd}1 \u{fffd}1 0",
            "ans =\n -1 0 1\n 1 1 0\n -1 -1 0\n\n>> ",
            "[\n [\n -1,\n 0,\n 1\n ],\n [1, 1, 0],\n [-1, -1, 0]\n]",
            "array([[-1,  0,  1],\n       [ 1,  1,  0],\n       [-1, -1,  0]], dtype=int8)",
        ] {
            let matrix = parse_board(text).map(|board| board.value.to_matrix());
            assert_eq!(
                matrix,
                Ok(vec![vec![-1, 0, 1], vec![1, 1, 0], vec![-1, -1, 0]]),
                "{text}"
            );
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let error = |text: &str| parse_board(text).unwrap_err().to_string();
        assert!(error("0 1\n\n0 2").starts_with("line 3: '2' is not a square"));
        assert!(error("o 1 1\n0 1 1\n0 1 1").starts_with("line 1: 'o' is not a square"));
        assert!(error("title\n0 1\n0").starts_with("line 3: row 2 has a length of 1"));
        for text in ["b = [0 1; -1 0]';", "b = - [0 1; -1 0]"] {
            assert!(error(text).contains("is not worked out"));
        }
        assert!(error("NaN,0\n0,1").starts_with("line 1: 'NaN' is not a square"));
        assert!(error("\u{fffd}1\u{fffd}0\n0 1").ends_with("save the file as UTF-8"));
        assert!(error("").starts_with("line 1: no board found"));
        assert!(error(&"[".repeat(500_000)).contains("nest more than 8 deep"));
        assert!(error(&"0 ".repeat(99_999)).contains("the limit of 26x26"));
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(2000))]

        #[test]
        fn any_text_gives_a_square_board_or_a_line_of_the_text(text in r"([-01 ,;\[\]\n=.é]|\.\.\.|Columns){0,40}") {
            match parse_board(&text) {
                Ok(board) => prop_assert!(board.value.size().pow(2) <= text.len()),
                Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
            }
        }
    }
}

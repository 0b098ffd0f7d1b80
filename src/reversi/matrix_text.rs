//! Reading a board from a matrix as MATLAB, Python and spreadsheets write it.

use std::path::Path;

use super::{Board, BoardError};
use crate::text::{self, FileError, quoted};

/// The largest board file. A 26x26 board from `save -ascii -double`, in UTF-16, takes 34 kB.
const MAX_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 8;

/// What is wrong with a matrix, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct MatrixError {
    line: usize,
    cause: String,
}

/// Reads the board in a file, or on standard input for `-`.
pub fn read_board(path: &Path) -> Result<Board, FileError> {
    parse_board(&text::read_text(path, MAX_BYTES)?)
        .map_err(|error| FileError::at(path, error.line, error.cause))
}

/// Reads a matrix of -1, 0 and 1. Titles above it, comments and blank lines are passed over.
pub fn parse_board(text: &str) -> Result<Board, MatrixError> {
    let answer = serde_json::from_str::<serde_json::Value>(text).ok();
    if let Some(board) = answer
        .as_ref()
        .and_then(|answer| answer.get("board"))
        .filter(|board| board.is_array())
    {
        return parse_board(&board.to_string());
    }
    let mut matrix = Matrix::default();
    for (line, content) in (1..).zip(text.lines()) {
        matrix
            .read_line(line, content)
            .map_err(|cause| MatrixError { line, cause })?;
    }
    matrix.into_board()
}

struct Row {
    line: usize,
    values: Vec<i8>,
}

#[derive(Default)]
struct Matrix {
    rows: Vec<Row>,
    /// The row that a line's end has not closed.
    open_row: Vec<i8>,
    depth: usize,
    /// Under MATLAB's `Columns 14 through 26`, the row that the next line lengthens.
    continued_row: Option<usize>,
    last_line: usize,
}

impl Matrix {
    fn read_line(&mut self, line: usize, content: &str) -> Result<(), String> {
        self.last_line = line;
        refuse_operators(content)?;
        let content = content
            .replace(['\u{2212}', '\u{2013}'], "-")
            .replace(['"', '\''], "")
            .to_lowercase();
        let content = content
            .split(['%', '#', '`'])
            .next()
            .unwrap_or_default()
            .trim();
        if content == ">>" {
            return Ok(());
        }
        if content.starts_with("column") {
            self.continued_row = (!self.rows.is_empty()).then_some(0);
            return Ok(());
        }
        let content = self.without_wrapping(content);
        if self.rows.is_empty() && self.depth == 0 && is_title(content) {
            return Ok(());
        }
        let (content, continues) = content
            .strip_suffix("...")
            .map_or((content, false), |content| (content, true));
        // Alone between numbers, semicolons are a spreadsheet's commas; else they end MATLAB's rows.
        let in_brackets = self.depth > 0 || content.contains('[');
        let semicolon_ends_row = in_brackets
            || content.split(';').any(|part| {
                part.split([' ', ',', '\t'])
                    .filter(|word| is_number(word))
                    .count()
                    > 1
                    && !is_decimal_comma(part)
            });
        let decimal_commas = !semicolon_ends_row && content.contains([';', '\t']);
        let is_break =
            |c: char| c.is_whitespace() || "[]();|".contains(c) || (c == ',' && !decimal_commas);
        for piece in content.split_inclusive(is_break) {
            let word = piece.trim_end_matches(is_break);
            if !word.is_empty() {
                self.push(word)?;
            }
            match piece.chars().next_back() {
                Some('[' | '(') => self.open_bracket()?,
                Some(']' | ')') => {
                    self.depth = self.depth.saturating_sub(1);
                    self.end_row()?;
                }
                Some(';') if semicolon_ends_row => self.end_row()?,
                _ => {}
            }
        }
        // An inner list of Python or JSON may run over many lines.
        if continues || self.depth > 1 {
            Ok(())
        } else {
            self.end_row()
        }
    }

    /// Drops `board =`, a call such as `np.array(`, and NumPy's `dtype=` from around the numbers.
    fn without_wrapping<'a>(&self, content: &'a str) -> &'a str {
        let content = content.split("dtype").next().unwrap_or_default();
        if !self.rows.is_empty() || self.depth > 0 {
            return content;
        }
        let content = content.split_once('=').map_or(content, |(_, value)| value);
        content
            .find('[')
            .map_or(content, |bracket| &content[bracket..])
    }

    fn open_bracket(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            Err(format!("brackets are nested more than {MAX_NESTING} deep"))
        } else {
            Ok(())
        }
    }

    fn push(&mut self, word: &str) -> Result<(), String> {
        if self.open_row.len() == Board::MAX_SIZE {
            return Err(format!("a row has at most {} numbers", Board::MAX_SIZE));
        }
        let number = word.replace(',', ".").parse::<f64>().ok();
        let value = [-1, 0, 1]
            .into_iter()
            .find(|&value| number == Some(f64::from(value)));
        let wrong = || {
            format!(
                "{} is not a square: write -1 for empty, 0 for black and 1 for white",
                quoted(word)
            )
        };
        self.open_row.push(value.ok_or_else(wrong)?);
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let values = std::mem::take(&mut self.open_row);
        if values.is_empty() {
            return Ok(());
        }
        if let Some(next) = &mut self.continued_row {
            let row = self
                .rows
                .get_mut(*next)
                .ok_or("these columns have more rows than the first ones")?;
            row.values.extend(values);
            *next += 1;
        } else if self.rows.len() == Board::MAX_SIZE {
            return Err(format!("a board has at most {} rows", Board::MAX_SIZE));
        } else {
            self.rows.push(Row {
                line: self.last_line,
                values,
            });
        }
        Ok(())
    }

    fn into_board(mut self) -> Result<Board, MatrixError> {
        let last_line = self.last_line.max(1);
        self.end_row().map_err(|cause| MatrixError {
            line: last_line,
            cause,
        })?;
        let matrix: Vec<_> = self.rows.iter().map(|row| &row.values).collect();
        Board::from_matrix(&matrix).map_err(|error| match error {
            BoardError::NotSquare { row, .. } => MatrixError {
                line: self.rows[row - 1].line,
                cause: error.to_string(),
            },
            _ => MatrixError {
                line: last_line,
                cause: "no board found: write a row of -1, 0 and 1 on each line".into(),
            },
        })
    }
}

/// Reading past MATLAB's transpose or minus would give another board than the one meant.
fn refuse_operators(line: &str) -> Result<(), String> {
    let code: String = line
        .split(['%', '#'])
        .take(1)
        .flat_map(str::split_whitespace)
        .collect();
    let is_transposed = (code.contains("]'") || code.contains("].'")) && !code.contains("'[");
    if is_transposed || code.contains("=-[") || code.starts_with("-[") {
        return Err(
            "a ' after the matrix or a - before it is not worked out: write the board's own rows"
                .into(),
        );
    }
    Ok(())
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn is_decimal_comma(field: &str) -> bool {
    field
        .trim()
        .split_once(',')
        .is_some_and(|(_, decimals)| decimals.bytes().all(|digit| digit == b'0'))
}

/// A line above the matrix that begins with a word, or is MATLAB's `8×8 int8 matrix`.
fn is_title(content: &str) -> bool {
    let mut words = content
        .split(|c: char| c.is_whitespace() || ",;|".contains(c))
        .filter(|word| !word.is_empty());
    let Some(first) = words.next() else {
        return false;
    };
    // A mistyped first number must not turn a row into a title.
    let rest_is_a_row =
        words.clone().count() > 1 && words.all(|word| ["-1", "0", "1"].contains(&word));
    !first.starts_with(['[', '(']) && !is_number(first) && !rest_is_a_row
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
            "ans =\n -1 0 1\n 1 1 0\n -1 -1 0\n\n>> ",
            "[\n [\n -1,\n 0,\n 1\n ],\n [1, 1, 0],\n [-1, -1, 0]\n]",
            "array([[-1,  0,  1],\n       [ 1,  1,  0],\n       [-1, -1,  0]], dtype=int8)",
        ] {
            let matrix = parse_board(text).map(|board| board.to_matrix());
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
        assert!(error("").starts_with("line 1: no board found"));
        assert!(error(&"[".repeat(500_000)).contains("nested more than 8 deep"));
        assert!(error(&"0 ".repeat(99_999)).contains("at most 26 numbers"));
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(2000))]

        #[test]
        fn any_text_gives_a_square_board_or_a_line_of_the_text(text in r"([-01 ,;\[\]\n=.é]|\.\.\.|Columns){0,40}") {
            match parse_board(&text) {
                Ok(board) => prop_assert!(board.size().pow(2) <= text.len()),
                Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
            }
        }
    }
}

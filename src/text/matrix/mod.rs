//! Matrices as MATLAB, Octave, Python, JSON and spreadsheets write them. What an entry means is for
//! each topic to say.

mod literal;
mod octave;
mod rows;
mod table;

use super::{LineError, MAX_TITLE_LINES, Note, Noted, is_title};
use rows::Rows;

/// One number, word or string of a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Its text, without any quotes.
    pub text: &'a str,
    /// Whether it is a string of a literal, in which each character may be a cell.
    pub is_string: bool,
    /// Its line, counted from 1.
    pub line: usize,
}

impl Entry<'_> {
    /// Its value, if it is a [`number`].
    pub fn number(&self) -> Option<f64> {
        number(self.text)
    }
}

/// Reads a number, also with a word processor's minus sign or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        let signed = text.replace(['\u{2212}', '\u{2013}'], "-");
        signed.replace(',', ".").parse().ok()
    })
}

/// A matrix as it was written. Its rows may differ in length, but none is empty.
#[derive(Debug, Default)]
pub struct Matrix<'a> {
    /// The rows.
    pub rows: Vec<Vec<Entry<'a>>>,
    /// Whether the text marks where its rows end, as MATLAB's semicolons do.
    pub marks_rows: bool,
    /// Whether it is one list in brackets, with no lists inside.
    pub is_flat_list: bool,
    /// Whether it is the `board` of a JSON object or a Python dictionary.
    pub is_field: bool,
}

/// What follows the titles of a text.
#[derive(Debug)]
pub struct Body<'a> {
    /// The text from there on.
    pub text: &'a str,
    /// The number of its first line.
    pub first_line: usize,
    /// Whether `board =` stood above it, as when MATLAB or Octave display a variable.
    pub is_display: bool,
    /// What was passed over.
    pub notes: Vec<Note>,
}

impl<'a> Body<'a> {
    /// Passes over the titles of `text`. `is_data` is as for [`is_title`].
    pub fn of(text: &'a str, is_data: impl Fn(&str) -> bool) -> Self {
        let mut body = Self {
            text,
            first_line: 1,
            is_display: false,
            notes: Vec::new(),
        };
        if octave::is_saved(text) {
            return body;
        }
        let (mut offset, mut is_after_name) = (0, false);
        for (number, whole) in (1..).zip(text.split_inclusive('\n')) {
            offset += whole.len();
            let line = whole.trim();
            let is_name = line.ends_with('=')
                && !line.ends_with("==")
                && line.starts_with(char::is_alphabetic);
            let is_gap = is_after_name && whole.trim_end_matches(['\r', '\n']).is_empty();
            is_after_name = is_name;
            if is_name || is_gap || is_decoration(line) || body.is_display && is_type(line) {
                body.is_display |= is_name;
            } else if line
                .chars()
                .all(|c| c.is_whitespace() || ",;\"".contains(c))
            {
                // This may be a row, unless a title follows it.
                continue;
            } else if body.notes.len() == MAX_TITLE_LINES || literal::opens(line) {
                break;
            } else if is_title(line, &is_data) {
                let is_comment = line.starts_with(['#', '%']);
                body.notes
                    .extend((!is_comment).then(|| Note::title(number, line)));
            } else if line.starts_with('%') {
                body.notes.extend(rows::comment_note(number, line));
            } else {
                break;
            }
            (body.text, body.first_line) = (&text[offset..], number + 1);
        }
        body
    }

    /// Whether it is in brackets, or is a variable that Octave saved.
    pub fn is_literal(&self) -> bool {
        self.text.contains(['[', '{']) || octave::is_saved(self.text)
    }

    /// Reads it as a matrix of at most `max_side` rows and columns.
    pub fn matrix(mut self, max_side: usize) -> Result<Noted<Matrix<'a>>, LineError> {
        let field = board_field(self.text);
        if let Some(value) = field {
            let before = &self.text[..self.text.len() - value.len()];
            self.first_line += before.matches('\n').count();
            self.text = value;
            if board_field(value).is_some() {
                let message = "only the first of several boards is read";
                self.notes.push(Note::at(self.first_line, message));
            }
        }
        let mut rows = Rows::new(max_side, field.is_some(), self.notes);
        let lines = (self.first_line..).zip(self.text.lines());
        if octave::is_saved(self.text) {
            octave::read(lines, &mut rows)?;
        } else {
            rows.read(lines)?;
        }
        rows.finish()
    }
}

/// Whether a part of a line is a number that could be meant as a cell, rather than a year or a count.
pub fn is_small_number(part: &str) -> bool {
    number(part).is_some_and(|number| number.abs() < 2.5)
}

/// What follows `"board":`.
fn board_field(text: &str) -> Option<&str> {
    ["\"board\"", "'board'"].into_iter().find_map(|name| {
        let (_, after) = text.split_once(name)?;
        after.trim_start().strip_prefix(':')
    })
}

/// A prompt, a Markdown fence, a spreadsheet's `sep=;`, or a display's `Columns 1 through 13`.
fn is_decoration(line: &str) -> bool {
    line == ">>"
        || line.starts_with("octave:") && line.ends_with('>')
        || line.starts_with("```")
        || line.trim_matches('"').starts_with("sep=")
        || is_column_heading(line)
}

fn is_column_heading(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_part = |word: &str| {
        matches!(word, "through" | "and") || word.trim_end_matches(':').parse::<u32>().is_ok()
    };
    matches!(words.next(), Some("Column" | "Columns")) && words.all(is_part)
}

/// MATLAB's `8×8 int8 matrix` or `3×4 char array`.
fn is_type(line: &str) -> bool {
    line.ends_with(" matrix") || line.ends_with(" array")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let read = Body::of(text, is_small_number).matrix(4);
        let Noted { value, notes } = read.map_err(|error| error.to_string())?;
        let row = |row: &Vec<Entry>| row.iter().map(|entry| entry.text).collect::<String>();
        let rows = value.rows.iter().map(row);
        let notes = notes.iter().map(Note::to_string);
        Ok(rows.chain(notes).collect::<Vec<_>>().join("/"))
    }

    #[test]
    fn every_spelling_gives_the_same_entries() {
        for text in [
            ",,,\n,1,0,0,\n,,,\n,0,1,1,\n",
            "| 1 | 0 | 0 |\n|---|---|---|\n| 0 | 1 | 1 |",
            "\"1\",\"0\",\"0\"\n\"0\",\"1\",\"1\"",
            "int[][] board = {{1, 0, 0}, {0, 1, 1}};",
            "((1, 0, 0), (0, 1, 1))",
            "Board: \"[[1, 0, 0], [0, 1, 1]]\"",
            "{'step': 3, 'board': [[1, 0, 0], [0, 1, 1]], 'other': [2]}",
            "b =\n\n Columns 1 and 2:\n\n 1 0\n 0 1\n\n Column 3:\n\n 0\n 1\n\noctave:2>",
            "# name: b\n# type: matrix\n# rows: 2\n# columns: 3\n 1 0 0\n 0 1 1\n\n",
            "# name: b\n# type: bool matrix\n# ndims: 2\n 2 3\n 1\n 0\n 0\n 1\n 0\n 1\n",
        ] {
            assert_eq!(read(text).as_deref(), Ok("100/011"), "{text}");
        }
    }

    #[test]
    fn what_is_passed_over_has_a_note() {
        for (text, note) in [
            ("My board\n1 0", "line 1: took 'My board' for a title"),
            ("% 0 1\n1 0", "line 1: took '% 0 1' for a comment"),
            ("1 0 # 1", "line 1: took '# 1' for a comment"),
            (
                "{\"board\": [1, 0]}\n{\"board\": [0, 0]}",
                "line 1: only the first of several boards is read",
            ),
        ] {
            assert_eq!(read(text), Ok(format!("10/{note}")));
        }
    }

    #[test]
    fn the_labels_of_a_data_frame_are_no_cells() {
        let found = read(",0,1,2\n0,1,0,0\n1,0,1,0\n2,0,0,1").unwrap();
        assert!(found.starts_with("100/010/001/line 1: took ',0,1,2' for a title/line 2"));
    }

    #[test]
    fn what_would_give_another_matrix_is_refused() {
        for (text, cause) in [
            ("b = [0 1; 1 0]';", "is not worked out"),
            ("b = - [0 1; 1 0]", "is not worked out"),
            ("rot90([0 1; 1 0])", "is not worked out"),
            ("a = [0 1]\nb = [1 0]", "line 2: a second matrix"),
            ("0,,1\n0,1,", "line 1: a field is empty"),
            ("[0 1; 1 0", "a bracket is not closed"),
            ("0 0 0 0 0", "the limit of 4x4"),
            (
                "# name: b\n# type: matrix\n# rows: 2\n# columns: 2\n 1 0\n",
                "2x2",
            ),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}

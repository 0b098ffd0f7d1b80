//! Gathers the entries of a matrix into rows, within a limit.

use super::{Entry, Matrix, is_small_number, literal, table};
use crate::text::{LineError, Note, Noted, are_column_labels, is_title, title::is_not_a_number};

/// The most comments that get a note.
const MAX_NOTES: usize = 200;

/// A matrix that is being read.
#[derive(Default)]
pub struct Rows<'a> {
    /// The rows so far.
    pub matrix: Matrix<'a>,
    /// The line that is being read.
    pub line: usize,
    /// The most rows, and the most columns.
    pub max_side: usize,
    /// The brackets that are open.
    pub brackets: literal::Brackets,
    /// Under MATLAB's `Columns 14 through 26`, the row that the next line lengthens.
    pub continued_row: Option<usize>,
    /// What was passed over.
    pub notes: Vec<Note>,
    open_row: Vec<Entry<'a>>,
    has_seen_semicolon: bool,
}

impl<'a> Rows<'a> {
    /// No rows yet. A matrix that `is_field` ends with its closing bracket.
    pub fn new(max_side: usize, is_field: bool, notes: Vec<Note>) -> Self {
        Self {
            matrix: Matrix {
                is_field,
                ..Matrix::default()
            },
            max_side,
            notes,
            ..Self::default()
        }
    }

    /// Reads numbered lines, of a literal or of a table.
    pub fn read(&mut self, lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(), LineError> {
        for (number, line) in lines {
            self.line = number;
            if self.brackets.are_open() || without_comment(line).contains(['[', '{', '(']) {
                literal::read_line(line, self)?;
                if self.matrix.is_field && !self.brackets.are_open() {
                    break;
                }
            } else {
                table::read_line(line, self)?;
            }
        }
        if self.brackets.are_open() {
            return Err(self.fault("a bracket is not closed"));
        }
        Ok(())
    }

    /// What is wrong on the present line.
    pub fn fault(&self, cause: impl ToString) -> LineError {
        LineError::new(self.line.max(1), cause)
    }

    /// The refusal of a matrix that is past the limit.
    pub fn too_large(&self) -> LineError {
        let side = self.max_side;
        self.fault(format!("the board goes past the limit of {side}x{side}"))
    }

    /// Adds an entry to the open row.
    pub fn push(&mut self, text: &'a str, is_string: bool) -> Result<(), LineError> {
        self.matrix.marks_rows |= self.has_seen_semicolon;
        // A spreadsheet's empty columns at the left are taken off at the end.
        if self.open_row.len() == 2 * self.max_side {
            return Err(self.too_large());
        }
        self.open_row.push(Entry {
            text,
            is_string,
            line: self.line,
        });
        Ok(())
    }

    /// Ends the open row at a semicolon.
    pub fn end_marked_row(&mut self) -> Result<(), LineError> {
        self.end_row()?;
        self.has_seen_semicolon = !self.matrix.rows.is_empty();
        Ok(())
    }

    /// Ends the open row, if it has any entry.
    pub fn end_row(&mut self) -> Result<(), LineError> {
        let mut row = std::mem::take(&mut self.open_row);
        while row.pop_if(|entry| is_empty_field(entry)).is_some() {}
        if row.is_empty() {
            return Ok(());
        }
        let Some(next) = self.continued_row else {
            self.matrix.rows.push(row);
            return self.check(self.matrix.rows.len());
        };
        let Some(longer) = self.matrix.rows.get_mut(next) else {
            return Err(self.fault("these columns have more rows than the first ones"));
        };
        longer.extend(row);
        self.continued_row = Some(next + 1);
        self.check(self.matrix.rows[next].len())
    }

    /// Passes over a comment.
    pub fn comment(&mut self, text: &str) {
        if self.notes.len() < MAX_NOTES {
            self.notes.extend(comment_note(self.line, text));
        }
    }

    /// The whole matrix.
    pub fn finish(mut self) -> Result<Noted<Matrix<'a>>, LineError> {
        self.end_row()?;
        let mut rows = std::mem::take(&mut self.matrix.rows);
        let margin = |row: &Vec<Entry>| row.iter().take_while(|it| is_empty_field(it)).count();
        let margin = rows.iter().map(margin).min().unwrap_or(0);
        for row in &mut rows {
            row.drain(..margin);
            self.line = row[0].line;
            self.check(row.len())?;
            if row.iter().any(is_empty_field) {
                return Err(self.fault("a field is empty: write every cell of a row"));
            }
        }
        // pandas and R write the number of each row before it.
        let numbers: Vec<&str> = rows.iter().map(|row| row[0].text).collect();
        let is_table = self.brackets.deepest() == 0 && rows.iter().all(|row| row.len() > 1);
        if is_table && are_column_labels(&numbers) {
            let message = "took the first column for the numbers of the rows";
            self.notes.push(Note::at(rows[0][0].line, message));
            rows.iter_mut().for_each(|row| _ = row.remove(0));
        }
        Ok(Noted {
            value: Matrix {
                rows,
                is_flat_list: self.brackets.deepest() == 1 && !self.matrix.marks_rows,
                ..self.matrix
            },
            notes: self.notes,
        })
    }

    fn check(&self, length: usize) -> Result<(), LineError> {
        if length > self.max_side {
            Err(self.too_large())
        } else {
            Ok(())
        }
    }
}

fn is_empty_field(entry: &Entry) -> bool {
    entry.text.is_empty() && !entry.is_string
}

/// Whether `text` opens with a comment. In a spreadsheet `#` may be a cell, and so may `#N/A`.
pub fn is_comment(text: &str) -> bool {
    let is_cell = || {
        let field = text.split([',', ';', '\t']).next().unwrap_or(text);
        (field == "#" && text != "#") || is_not_a_number(field.trim_end())
    };
    text.starts_with('%') || text.starts_with('#') && !is_cell()
}

/// What stands before the comment of a line that has no strings.
pub fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices(['%', '#']).map(|(at, _)| at);
    let is_cell = |at: usize| {
        let (before, rest) = line.split_at(at);
        let is_last_word = rest.trim_end() == "#" && !before.trim().is_empty();
        rest.starts_with('#') && (is_last_word || before.ends_with([',', ';', '"']))
    };
    let comment = marks.find(|&at| !is_cell(at) && is_comment(&line[at..]));
    &line[..comment.unwrap_or(line.len())]
}

/// A comment needs no note, unless it looks like cells.
pub fn comment_note(line: usize, comment: &str) -> Option<Note> {
    let content = comment.trim_start_matches(['%', '#']).trim();
    let is_cell = |part: &str| is_small_number(part) || part.contains("..");
    (!content.is_empty() && !is_title(content, is_cell)).then(|| Note::comment(line, comment))
}

//! A line of a literal in brackets, as in MATLAB, Python, Java or JSON.

use super::rows::{Rows, is_comment};
use crate::text::{LineError, quoted};

const MAX_NESTING: usize = 8;

/// Functions that give their matrix back as it is.
const CONVERSIONS: [&str; 11] = [
    "array",
    "asarray",
    "matrix",
    "tensor",
    "DataFrame",
    "list",
    "char",
    "double",
    "single",
    "logical",
    "uint8",
];

/// The brackets around a place in the text.
#[derive(Default)]
pub struct Brackets {
    /// For each, whether it holds a list, and not the argument of a function.
    open: Vec<bool>,
    deepest: usize,
}

impl Brackets {
    /// Whether any is open.
    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// How deep the lists have nested.
    pub fn deepest(&self) -> usize {
        self.deepest
    }

    fn depth(&self) -> usize {
        self.open.iter().filter(|&&is_list| is_list).count()
    }
}

/// What follows `board =` or `Board:`, or the whole line if it has neither.
pub fn without_name(line: &str) -> &str {
    let is_name = |before: &str| {
        (before.trim_start()).starts_with(|c: char| c.is_alphabetic() || c == '>')
            && !before.contains(['"', '\'', '%', '#', '(', ',', ';'])
    };
    let mut splits = ['=', ':'].into_iter().flat_map(|at| line.split_once(at));
    (splits.find(|(before, _)| is_name(before))).map_or(line, |(_, value)| value)
}

/// Whether a line opens a literal, perhaps after a name and a function.
pub fn opens(line: &str) -> bool {
    let value = without_name(line).trim_start_matches([' ', '-', '"', '\'']);
    let argument = value.trim_start_matches(|c: char| c.is_alphanumeric() || "._(".contains(c));
    value.starts_with("((") || argument.starts_with(['[', '{'])
}

/// Reads the entries of one line.
pub fn read_line<'a>(line: &'a str, rows: &mut Rows<'a>) -> Result<(), LineError> {
    let mut rest = line;
    if !rows.brackets.are_open() {
        rest = without_name(line);
        if rest != line && !rows.matrix.rows.is_empty() {
            return Err(rows.fault("a second matrix begins here: keep one board in a file"));
        }
    }
    let is_in_quotes = rest.trim_start().starts_with('\'');
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            _ if is_comment(rest) => {
                rows.comment(rest);
                break;
            }
            // MATLAB's row goes on in the next line, whereas NumPy's dots leave numbers out.
            '.' if rest.starts_with("...") && !rest.contains(']') => return Ok(()),
            '[' | '{' | '(' => open(true, rows)?,
            ']' | '}' | ')' => {
                let closed = rows.brackets.open.pop();
                closed.ok_or_else(|| rows.fault("this bracket closes nothing"))?;
                rows.end_row()?;
                if rows.matrix.is_field && !rows.brackets.are_open() {
                    break;
                }
            }
            ';' => rows.end_marked_row()?,
            '\'' | '"' if rows.brackets.depth() > 0 => {
                let end = rest[1..].find(first);
                let end = end.ok_or_else(|| rows.fault("a quote is not closed"))?;
                rows.push(&rest[1..=end], true)?;
                length = end + 2;
            }
            '\'' if !is_in_quotes => return Err(not_worked_out("'", rows)),
            _ if first.is_whitespace() || ",\"'".contains(first) => {}
            _ => length = read_word(rest, rows)?,
        }
        rest = &rest[length..];
    }
    // An inner list of Python or JSON may run over many lines, but MATLAB's row ends with its line.
    if rows.brackets.depth() > 1 {
        Ok(())
    } else {
        rows.end_row()
    }
}

fn open(is_list: bool, rows: &mut Rows) -> Result<(), LineError> {
    if rows.brackets.open.len() == MAX_NESTING {
        return Err(rows.fault(format!("brackets nest more than {MAX_NESTING} deep")));
    }
    let brackets = &mut rows.brackets;
    brackets.open.push(is_list);
    brackets.deepest = brackets.deepest.max(brackets.depth());
    Ok(())
}

/// Reads the word that `text` opens with, and gives the bytes that it took.
fn read_word<'a>(text: &'a str, rows: &mut Rows<'a>) -> Result<usize, LineError> {
    let end = text.find(|c: char| c.is_whitespace() || ",;()[]{}'\"%".contains(c));
    let (word, after) = text.split_at(end.unwrap_or(text.len()));
    let function = word.rsplit('.').next().unwrap_or(word);
    if after.starts_with('(') && (CONVERSIONS.contains(&function) || function.starts_with("int")) {
        open(false, rows)?;
        Ok(word.len() + 1)
    } else if word.starts_with("dtype") {
        Ok(text.find(')').unwrap_or(text.len()))
    } else if after.starts_with('(') || rows.brackets.depth() == 0 {
        Err(not_worked_out(word, rows))
    } else {
        rows.push(word, false).map(|()| word.len())
    }
}

/// Reading past a transpose, a minus or a function would give another board than the one meant.
fn not_worked_out(word: &str, rows: &Rows) -> LineError {
    rows.fault(format!(
        "{} beside the brackets is not worked out: write the board's own rows",
        quoted(word)
    ))
}

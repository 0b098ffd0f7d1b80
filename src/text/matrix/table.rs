//! A line with no brackets: numbers set apart by spaces, tabs, commas or semicolons.

use super::{
    is_column_heading, is_decoration,
    literal::without_name,
    rows::{Rows, without_comment},
};
use crate::text::LineError;

/// Reads the row, or the rows, of one line.
pub fn read_line<'a>(whole: &'a str, rows: &mut Rows<'a>) -> Result<(), LineError> {
    let line = without_comment(whole);
    rows.comment(&whole[line.len()..]);
    let mut line = line.trim();
    if is_column_heading(line) {
        rows.continued_row = (!rows.matrix.rows.is_empty()).then_some(0);
    }
    if is_decoration(line) || is_rule(line) {
        return Ok(());
    }
    if rows.matrix.rows.is_empty() {
        line = without_name(line);
    }
    // Alone between numbers, semicolons are a spreadsheet's commas; else they end MATLAB's rows.
    let is_row = |part: &str| words(part).count() > 1 && !has_decimal_comma(unquoted(part));
    if line.contains(';') && line.split(';').any(is_row) {
        return (line.split(';')).try_for_each(|row| read_row(row, ',', rows));
    }
    let separator = match [';', '\t'].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => mark,
        None if line.contains(' ') && line.split_whitespace().all(has_decimal_comma) => ' ',
        None => ',',
    };
    read_row(line, separator, rows)
}

fn read_row<'a>(text: &'a str, separator: char, rows: &mut Rows<'a>) -> Result<(), LineError> {
    let mut is_in_quotes = false;
    let fields = text.trim_end_matches(separator).split(|c| {
        is_in_quotes ^= c == '"';
        c == separator && !is_in_quotes
    });
    for field in fields.map(unquoted) {
        // Tabs and spaces may be doubled to line the columns up, so they make no empty field.
        if has_decimal_comma(field) || field.is_empty() && !separator.is_whitespace() {
            rows.push(field, false)?;
        } else {
            words(field).try_for_each(|word| rows.push(word, false))?;
        }
    }
    rows.end_row()
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",|\"'".contains(c))
        .filter(|word| !word.is_empty())
}

/// A whole number as a spreadsheet in many languages writes it: `1,00`.
fn has_decimal_comma(field: &str) -> bool {
    field.split_once(',').is_some_and(|(whole, decimals)| {
        words(whole).count() == 1
            && !decimals.is_empty()
            && decimals.bytes().all(|digit| digit == b'0')
    })
}

/// The line under the first row of a Markdown table, or the edge of a frame.
fn is_rule(line: &str) -> bool {
    line.contains("--") && line.chars().all(|c| "|-+: ".contains(c))
}

//! A variable as Octave's `save` writes it in text: lines like `# type: matrix`, and then the values.

use super::rows::Rows;
use crate::text::{LineError, Note, quoted};

type Line<'a> = (usize, &'a str);

/// How many lines may stand before a variable's type.
const MAX_HEADING_LINES: usize = 10;

/// Whether `text` opens as such a file does.
pub fn is_saved(text: &str) -> bool {
    let has = |key| {
        let mut heading = text.lines().take(MAX_HEADING_LINES);
        heading.any(|line| value_of(line, key).is_some())
    };
    has("name") && has("type")
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let value = line.strip_prefix("# ")?.strip_prefix(key)?;
    Some(value.strip_prefix(':')?.trim())
}

/// Reads the variable named `board`, or else the first.
pub fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    rows: &mut Rows<'a>,
) -> Result<(), LineError> {
    let names = (lines.clone()).filter_map(|(at, line)| Some((at, value_of(line, "name")?)));
    let board = names.clone().find(|&(_, name)| name == "board");
    let (start, name) = board.or(names.clone().next()).unwrap_or_default();
    if names.count() > 1 {
        let message = format!("of several variables only {} is read", quoted(name));
        rows.notes.push(Note::at(start, message));
    }
    let lines = lines
        .skip_while(move |&(at, _)| at <= start)
        .take_while(|(_, line)| value_of(line, "name").is_none());
    let stated = |key| lines.clone().find_map(|(_, line)| value_of(line, key));
    let number = |key| stated(key).and_then(|value| value.parse::<usize>().ok());
    let size = if stated("length").is_some() {
        read_strings(lines.clone(), rows)?;
        number("elements").zip(number("length"))
    } else if stated("ndims").is_some() {
        return read_columns(lines.clone(), rows);
    } else {
        rows.read(lines.clone().filter(|(_, line)| !line.starts_with("# ")))?;
        number("rows").zip(number("columns"))
    };
    let found = &rows.matrix.rows;
    let is_short = |cols| (found.iter()).any(|row| !row[0].is_string && row.len() != cols);
    match size {
        Some(size) if size.0 != found.len() || is_short(size.1) => Err(other_size(size, rows)),
        _ => Ok(()),
    }
}

fn other_size((height, width): (usize, usize), rows: &Rows) -> LineError {
    rows.fault(format!("the values are not {height}x{width}, as stated"))
}

/// Each row of characters follows a line with its length.
fn read_strings<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    rows: &mut Rows<'a>,
) -> Result<(), LineError> {
    rows.matrix.marks_rows = true;
    while let Some((at, line)) = lines.next() {
        rows.line = at;
        let Some(length) = value_of(line, "length") else {
            if line.trim().is_empty() || line.starts_with("# ") && line.contains(':') {
                continue;
            }
            return Err(rows.fault(format!("{} has no length above it", quoted(line))));
        };
        let length = length.parse().ok().filter(|&it| it <= rows.max_side);
        let length: usize = length.ok_or_else(|| rows.too_large())?;
        let (at, row) = lines.next().unwrap_or((at, ""));
        rows.line = at;
        // An editor may have trimmed the spaces at the end.
        let row = row.trim_end_matches(' ');
        let Some(spaces) = length.checked_sub(row.chars().count()) else {
            return Err(rows.fault(format!("this row is longer than its length of {length}")));
        };
        let pieces = std::iter::once(row).chain(std::iter::repeat_n(" ", spaces));
        (pieces.filter(|piece| !piece.is_empty())).try_for_each(|it| rows.push(it, true))?;
        rows.end_row()?;
    }
    Ok(())
}

/// Integers and truth values come as the size, and then a value a line, column by column.
fn read_columns<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rows: &mut Rows<'a>,
) -> Result<(), LineError> {
    let mut lines = lines.filter(|(_, line)| !line.starts_with('#') && !line.trim().is_empty());
    let (at, size) = lines.next().unwrap_or_default();
    rows.line = at;
    let sides: Vec<_> = size.split_whitespace().take(3).map(str::parse).collect();
    let [Ok::<usize, _>(height), Ok(width)] = sides[..] else {
        return Err(rows.fault(format!(
            "{} is not a size of rows and columns",
            quoted(size)
        )));
    };
    if height.max(width) > rows.max_side {
        return Err(rows.too_large());
    }
    let values: Vec<Line> = lines.take(height * width + 1).collect();
    if values.len() != height * width {
        return Err(other_size((height, width), rows));
    }
    for row in 0..height {
        for &(at, value) in values.iter().skip(row).step_by(height) {
            rows.line = at;
            rows.push(value.trim(), false)?;
        }
        rows.end_row()?;
    }
    Ok(())
}

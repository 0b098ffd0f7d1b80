//! Files with an item on each line, under any titles.

use std::path::Path;

use super::{FileError, stream_lines};

/// How the names of columns and one-word titles begin.
const HEADINGS: [&str; 12] = [
    "board", "connect", "endgame", "ffo", "game", "move", "obf", "othello", "position", "problem",
    "reversi", "sep=",
];

/// The items of a file with their lines, each as soon as it has arrived.
///
/// Comments, empty rows and titles above the first item are passed over. A line for which
/// `holds_item` is true is no title, and a file of nothing but titles is an error.
pub fn stream_items<T>(
    path: &Path,
    parse: impl Fn(&str) -> Result<T, String>,
    holds_item: impl Fn(&str) -> bool,
) -> Result<impl Iterator<Item = Result<(usize, T), FileError>>, FileError> {
    let mut lines = stream_lines(path)?;
    let (mut is_at_top, mut title) = (true, None);
    Ok(std::iter::from_fn(move || {
        for line in lines.by_ref() {
            let line = match line {
                Ok(line) if is_blank(&line.text) => continue,
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let item = parse(&line.text)
                .map(|item| (line.number, item))
                .map_err(|cause| FileError::at(path, line.number, cause));
            if is_at_top && item.is_err() && is_title(&line.text) && !holds_item(&line.text) {
                title.get_or_insert(item);
            } else {
                (is_at_top, title) = (false, None);
                return Some(item);
            }
        }
        title.take()
    }))
}

fn is_blank(text: &str) -> bool {
    text.starts_with(['#', '%'])
        || text.starts_with("//")
        || text.chars().all(|c| c.is_whitespace() || ",;".contains(c))
}

/// Words rather than a mistyped item: several of them, or the name of a column.
fn is_title(text: &str) -> bool {
    let text = text.trim_matches('"').to_lowercase();
    let words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1);
    HEADINGS.iter().any(|name| text.starts_with(name))
        || text.starts_with(char::is_alphabetic) && !text.starts_with("start") && words.count() > 1
}

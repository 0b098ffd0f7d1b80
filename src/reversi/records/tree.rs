//! The syntax that SGF and GGF share: `(;KEY[value]…)`, with variations in inner parentheses.

use super::{Cursor, MAX_NESTING, too_deep};
use crate::text::quoted;

/// The most values on a main line: far more than the largest board's moves with a comment each.
const MAX_VALUES: usize = 100_000;

/// A property of the main line. A list such as `AB[aa][bb]` gives one for each value.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    key: &'a str,
    /// The text between the brackets, with its backslashes.
    pub value: &'a str,
    /// The line that it is on.
    pub line: usize,
}

impl Property<'_> {
    /// Whether this is the property `name`. Old files spell `AB` as `AddBlack`, and some as `ab`.
    pub fn is(&self, name: &str) -> bool {
        self.key.eq_ignore_ascii_case(name)
            || self
                .key
                .bytes()
                .filter(u8::is_ascii_uppercase)
                .eq(name.bytes())
    }
}

/// A game's main line, or its fault; and the line that either is on.
pub type Tree<'a> = (usize, Result<Vec<Property<'a>>, String>);

/// Whether a line opens a game, perhaps after the count that GGF archives put first.
pub fn opens_game(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    line == "(" || is_opening(line)
}

fn is_opening(text: &str) -> bool {
    text.strip_prefix('(')
        .is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Each game of `text`. What stands between games is passed over, unless it looks like a part of one.
pub fn trees(text: &str) -> impl Iterator<Item = Tree<'_>> {
    let mut cursor = Cursor::new(text);
    std::iter::from_fn(move || {
        let mut openings = cursor.rest.match_indices('(').map(|(at, _)| at);
        let opening = openings
            .find(|&at| is_opening(&cursor.rest[at..]))
            .unwrap_or(cursor.rest.len());
        if let Some(stray) = cursor.rest[..opening]
            .find("B[")
            .or(cursor.rest[..opening].find("W["))
        {
            cursor.take(stray);
            let line = cursor.line;
            cursor.take(opening - stray);
            return Some((
                line,
                Err("moves stand outside any game; a game opens with (;".into()),
            ));
        }
        cursor.take(opening);
        let line = cursor.line;
        (!cursor.rest.is_empty()).then(|| (line, main_line(&mut cursor)))
    })
}

/// Reads one game. Its main line takes the first branch at every fork, so it ends at the first `)`.
fn main_line<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<Property<'a>>, String> {
    const UNCLOSED: &str = "it is cut off: a closing ) is missing";
    let mut properties = Vec::new();
    let (mut depth, mut is_main_line, mut key, mut fault) = (0, true, "", None);
    let mut last_branch = (cursor.rest, cursor.line);
    loop {
        let next = cursor.peek().ok_or(UNCLOSED)?;
        match next {
            '(' if depth == MAX_NESTING => {
                cursor.rest = "";
                return Err(too_deep());
            }
            '(' => {
                depth += 1;
                last_branch = (cursor.rest, cursor.line);
            }
            ')' => (depth, is_main_line) = (depth - 1, false),
            ';' => key = "",
            '[' => {
                let line = cursor.line;
                let property = Property {
                    key,
                    value: value(cursor)?,
                    line,
                };
                // Only a root names the game, so the branch that holds this is the next game.
                if depth > 1 && property.is("GM") {
                    (cursor.rest, cursor.line) = last_branch;
                    return Err(UNCLOSED.into());
                }
                if key.is_empty() {
                    fault.get_or_insert_with(|| {
                        format!("the value {} has no name before it", quoted(property.value))
                    });
                } else if properties.len() == MAX_VALUES {
                    fault.get_or_insert_with(|| {
                        format!("more than the limit of {MAX_VALUES} values")
                    });
                } else if is_main_line {
                    properties.push(property);
                }
                continue;
            }
            _ if next.is_ascii_alphabetic() => {
                key = cursor.take_while(|c| c.is_ascii_alphanumeric());
                if cursor.peek().is_some_and(|after| after != '[') {
                    fault.get_or_insert_with(|| {
                        format!("{} has no value in [ ] after it", quoted(key))
                    });
                }
                continue;
            }
            _ => {
                fault.get_or_insert_with(|| {
                    format!("{} stands outside any [ ]", quoted(&next.to_string()))
                });
            }
        }
        cursor.take(next.len_utf8());
        if depth == 0 {
            return fault.map_or(Ok(properties), Err);
        }
    }
}

/// Reads `[…]`, in which a backslash protects the next character.
fn value<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, String> {
    let mut is_escaped = false;
    let end = cursor.rest.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    let Some(end) = end else {
        cursor.rest = "";
        return Err("it is cut off: a closing ] is missing".into());
    };
    Ok(&cursor.take(end + 1)[1..end])
}

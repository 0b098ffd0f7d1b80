//! The syntax that SGF and GGF share: `(;KEY[value]…)`, with variations in inner parentheses.

use encoding_rs::{Encoding, UTF_8};

use super::{Cursor, MAX_NESTING, VARIATIONS, too_deep};
use crate::text::{Note, quoted};

/// The most values on a main line: far more than the largest board's moves with a comment each.
const MAX_VALUES: usize = 100_000;

/// A property of the main line. A list such as `AB[aa][bb]` gives one for each value.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    /// Its name, as it was written.
    pub key: &'a str,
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

/// A game's main line with its notes, or its fault; and the line that either is on.
pub type Tree<'a> = (usize, Result<(Vec<Property<'a>>, Vec<Note>), String>);

/// The encoding that SGF's `CA` names, or else UTF-8.
pub fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let after = |bytes: &[u8], mark: &[u8]| {
        let at = bytes.windows(mark.len()).position(|it| it == mark)?;
        Some(at + mark.len())
    };
    let declared = || {
        let game = &bytes[after(bytes, b"(")?..];
        let value = &game[after(game, b"CA[")?..];
        Encoding::for_label(&value[..after(value, b"]")? - 1])
    };
    // A label that can be read as ASCII is not in UTF-16, whatever it says.
    declared().map_or(UTF_8, Encoding::output_encoding)
}

/// Whether a line opens a game, perhaps after the count that GGF archives put first.
pub fn opens_game(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    line == "(" || is_opening(line)
}

fn is_opening(text: &str) -> bool {
    text.strip_prefix('(')
        .is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Each game of `text`. What stands between games gets a note, or is refused if it holds moves.
pub fn trees(text: &str) -> impl Iterator<Item = Tree<'_>> {
    let mut cursor = Cursor::new(text);
    std::iter::from_fn(move || {
        let opening = next_opening(cursor.rest);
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
        let mut game = (!cursor.rest.is_empty()).then(|| main_line(&mut cursor))?;
        if let Ok((_, notes)) = &mut game {
            let gap = (cursor.line..).zip(cursor.rest[..next_opening(cursor.rest)].lines());
            let mut words = gap.filter(|(_, text)| text.contains(char::is_alphabetic));
            notes.extend(
                words
                    .next()
                    .map(|(line, text)| Note::passed_over(line, text)),
            );
        }
        Some((line, game))
    })
}

fn next_opening(text: &str) -> usize {
    let mut openings = text.match_indices('(').map(|(at, _)| at);
    (openings.find(|&at| is_opening(&text[at..]))).unwrap_or(text.len())
}

/// Reads one game. Its main line takes the first branch at every fork, so it ends at the first `)`.
fn main_line<'a>(cursor: &mut Cursor<'a>) -> Result<(Vec<Property<'a>>, Vec<Note>), String> {
    const UNCLOSED: &str = "it is cut off: a closing ) is missing";
    let (mut properties, mut notes) = (Vec::new(), Vec::new());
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
                } else if notes.is_empty() {
                    notes.push(Note::at(line, VARIATIONS));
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
            return fault.map_or(Ok((properties, notes)), Err);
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

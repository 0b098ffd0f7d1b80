//! `Black: Ann` and its like, beside a list of moves.

use super::{Details, Verdict, details::field, lists};
use crate::text::Note;

/// The longest name of a field.
const MAX_NAME: usize = 30;

/// The words that the names of fields begin with.
const KNOWN: [&str; 9] = [
    "black",
    "white",
    "event",
    "tournament",
    "date",
    "year",
    "result",
    "score",
    "winner",
];

/// What may stand before the moves themselves.
const LABELS: [&str; 4] = ["moves", "transcript", "game", "record"];

/// The name, in lower case, and the value of the field that `text` opens with.
fn split(text: &str) -> Option<(String, &str)> {
    let colon = text[..text.floor_char_boundary(MAX_NAME)].find(':')?;
    let name = text[..colon].trim().to_lowercase().replace('_', " ");
    let is_plain = |c: char| c.is_alphanumeric() || " -()".contains(c);
    (name.starts_with(char::is_alphabetic)
        && name.chars().all(is_plain)
        && !lists::opens_game(&name))
    .then(|| (name, text[colon + 1..].trim()))
}

fn begins_with_any(name: &str, words: &[&str]) -> bool {
    words.contains(&name.split(' ').next().unwrap_or(name))
}

/// Whether a line is a field, and holds no moves.
pub fn is_field(line: &str) -> bool {
    split(line.trim_start())
        .is_some_and(|(name, value)| begins_with_any(&name, &KNOWN) || !lists::opens_game(value))
}

/// Whether a line is the field of a player.
pub fn names_a_player(line: &str) -> bool {
    split(line.trim_start()).is_some_and(|(name, _)| begins_with_any(&name, &KNOWN[..2]))
}

/// Cuts a line before each known field. The first piece is what stands before any.
pub fn pieces(line: &str) -> Vec<&str> {
    let separators = [' ', '\t', ',', ';', '|'];
    let starts = line.match_indices(separators).map(|(at, _)| at + 1);
    let opens_field = |&at: &usize| {
        line[at..].starts_with(char::is_alphabetic)
            && split(&line[at..]).is_some_and(|(name, _)| begins_with_any(&name, &KNOWN))
    };
    let (mut pieces, mut from) = (Vec::new(), 0);
    for at in starts.filter(opens_field) {
        // In `Black score: 34` the second word opens no field of its own.
        if pieces.is_empty() && !is_field(line) || line[from..at].contains(':') {
            pieces.push(line[from..at].trim_end_matches(separators));
            from = at;
        }
    }
    pieces.push(&line[from..]);
    pieces
}

/// The moves of a line, without any `Moves:` or `Game 3:` before them.
pub fn without_label(line: &str) -> &str {
    split(line)
        .filter(|(name, _)| begins_with_any(name, &LABELS))
        .map_or(line, |(_, moves)| moves)
}

/// Puts a field on `line` into `details`, or gives the note that it was passed over.
pub fn apply(text: &str, line: usize, cells: usize, details: &mut Details) -> Option<Note> {
    let (name, value) = split(text.trim_start()).unwrap_or_default();
    let place = match name.trim_end_matches(" player").trim_end_matches(" name") {
        "black" => Some(&mut details.black),
        "white" => Some(&mut details.white),
        "event" | "tournament" => Some(&mut details.event),
        "date" | "year" => Some(&mut details.date),
        "result" | "score" if Verdict::parse(value, cells).is_some() => {
            details.verdict = Verdict::parse(value, cells);
            return None;
        }
        _ => None,
    };
    match place {
        Some(place) if place.is_empty() => *place = field(value),
        _ => return Some(Note::passed_over(line, text)),
    }
    None
}

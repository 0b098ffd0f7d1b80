//! PGN as Reversi programs write it: tags, then numbered moves, with black first in a result.

use super::{
    Cursor, Details, Found, MAX_NESTING, VARIATIONS, Verdict,
    details::{Forfeit, field},
    fen, lists,
    replay::Replay,
    too_deep,
};
use crate::{
    game::Game,
    reversi::Reversi,
    size::Size,
    text::{MAX_LINE_BYTES, Note, Noted, is_space, quoted},
};

/// The most tags, and the most words of moves, in one game.
const MAX_ITEMS: usize = 10_000;

/// Whether a line is a tag, or moves with a comment or a variation among them.
pub fn opens_game(line: &str) -> bool {
    match line.strip_prefix('[') {
        Some(tag) => {
            let tag = tag.trim_start();
            let value = tag.trim_start_matches(char::is_alphanumeric);
            value.len() < tag.len() && value.trim_start().starts_with('"')
        }
        None => line.contains(['{', '(']) && line.starts_with("1.") && lists::opens_game(line),
    }
}

/// One game as it is written.
#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(&'a str, &'a str)>,
    /// The main line's words, each with its line.
    words: Vec<(usize, &'a str)>,
    result: Option<&'a str>,
    /// The line of the first variation.
    variation: Option<usize>,
    /// The note on the first comment that may be a move.
    doubt: Option<Note>,
    fault: Option<(usize, String)>,
}

/// Each game of `text` from `first_line` on. One whose tags name no start begins at `start`.
pub fn games(text: &str, first_line: usize, start: Reversi) -> impl Iterator<Item = Found> {
    let mut cursor = Cursor::new(text);
    let title = text.split_inclusive('\n').take(first_line - 1);
    cursor.take(title.map(str::len).sum());
    std::iter::from_fn(move || {
        let (line, draft) = read_draft(&mut cursor)?;
        Some(
            draft
                .replay(line, &start)
                .unwrap_or_else(|(line, cause)| Found {
                    line: Some(line),
                    game: Err(cause),
                }),
        )
    })
}

/// Reads up to a result, or up to the tags of the next game. Gives the game's first line too.
fn read_draft<'a>(cursor: &mut Cursor<'a>) -> Option<(usize, Draft<'a>)> {
    let mut draft = Draft::default();
    let (mut first_line, mut depth) = (None, 0_usize);
    while let Some(next) = cursor.peek() {
        let line = cursor.line;
        match next {
            ';' | '%' | '#' => {
                let comment = cursor.take_while(|c| c != '\n');
                if draft.doubt.is_none() {
                    draft.doubt = Note::doubtful_comment(line, comment);
                }
                continue;
            }
            '{' => match cursor.rest.find('}') {
                Some(end) => {
                    cursor.take(end + 1);
                    continue;
                }
                None => {
                    cursor.rest = "";
                    draft.fail(
                        line,
                        "a comment has no closing }, so the rest is not read".into(),
                    );
                }
            },
            '[' => match split_tag(cursor.rest) {
                _ if !draft.words.is_empty() => break,
                // A game may have no moves and no result. Edax repeats its Date.
                Some((name, ..))
                    if ["Event", "Black"]
                        .iter()
                        .any(|opener| name.eq_ignore_ascii_case(opener))
                        && draft.tag(name).is_some() =>
                {
                    break;
                }
                Some((name, value, length)) => {
                    draft.tags.push((name, value));
                    cursor.take(length);
                }
                None => {
                    let text = cursor.take_while(|c| c != '\n');
                    draft.fail(
                        line,
                        format!("{} is not a tag like [Black \"name\"]", quoted(text)),
                    );
                }
            },
            '(' if depth == MAX_NESTING => {
                cursor.rest = "";
                draft.fail(line, too_deep());
            }
            '(' | ')' => {
                match depth.checked_add_signed(if next == '(' { 1 } else { -1 }) {
                    Some(deeper) => depth = deeper,
                    None => draft.fail(line, "a ) closes no variation".into()),
                }
                draft.variation.get_or_insert(line);
                cursor.take(1);
            }
            _ => match cursor.take_while(|c| !is_space(c) && !"{([);".contains(c)) {
                word if depth > 0 || word.starts_with('$') => {}
                word if word == "*" || Verdict::parse(word, 0).is_some() => {
                    draft.result = Some(word)
                }
                word => draft.words.push((line, word)),
            },
        }
        first_line.get_or_insert(line);
        if draft.tags.len() + draft.words.len() > MAX_ITEMS {
            cursor.rest = "";
            draft.fail(
                line,
                format!("more than the limit of {MAX_ITEMS} tags and words; the rest is not read"),
            );
        }
        if draft.result.is_some() {
            break;
        }
    }
    if depth > 0 {
        draft.fail(first_line?, "a variation has no closing )".into());
    }
    Some((first_line?, draft))
}

/// The name and value of the tag that `text` opens with, and the tag's length.
fn split_tag(text: &str) -> Option<(&str, &str, usize)> {
    let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let open = text
        .find(['"', '\n', ']'])
        .filter(|&at| text[at..].starts_with('"'))?;
    let mut is_escaped = false;
    for (at, c) in text
        .char_indices()
        .skip_while(|&(at, _)| at <= open)
        .take_while(|&(_, c)| c != '\n')
    {
        // Not every program escapes the quotes in a name, so only one before ] closes the value.
        if c == '"'
            && !is_escaped
            && let Some(after) = text[at + 1..].trim_start_matches(' ').strip_prefix(']')
        {
            return Some((
                text[1..open].trim_matches(is_space),
                &text[open + 1..at],
                text.len() - after.len(),
            ));
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

impl<'a> Draft<'a> {
    fn fail(&mut self, line: usize, cause: String) {
        self.fault.get_or_insert((line, cause));
    }

    fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags
            .iter()
            .find(|tag| tag.0.eq_ignore_ascii_case(name))
            .map(|tag| tag.1.trim())
    }

    fn any_tag(&self, names: &[&str]) -> Option<&'a str> {
        names
            .iter()
            .find_map(|name| self.tag(name).filter(|value| !value.is_empty()))
    }

    fn start(&self, usual: &Reversi) -> Result<Reversi, String> {
        let is_reversi = |name: &str| {
            ["othello", "reversi", "standard", "xot"]
                .iter()
                .any(|known| name.eq_ignore_ascii_case(known))
        };
        if let Some(variant) = self.any_tag(&["Variant"]).filter(|name| !is_reversi(name)) {
            return Err(format!(
                "this is a record of the game {}, not of Reversi",
                quoted(variant)
            ));
        }
        if let Some((index, word)) = self
            .moves()
            .enumerate()
            .find(|(_, word)| is_chess_move(word))
        {
            return Err(format!(
                "this is a record of chess, not of Reversi: move {} is {}",
                index + 1,
                quoted(word)
            ));
        }
        // In team matches a Board tag numbers the table.
        let board = self.any_tag(&["Board"]).filter(|value| value.len() >= 16);
        if let Some(position) = self
            .any_tag(&["FEN", "Position", "StartPosition"])
            .or(board)
        {
            return fen::parse(position);
        }
        match (
            self.any_tag(&["SetUp"]),
            self.any_tag(&["Size", "BoardSize"]),
        ) {
            (Some(position), _) if position.len() >= 16 => fen::parse(position),
            (Some("1"), _) => {
                Err("SetUp promises a start position, but there is no FEN tag".into())
            }
            (_, None) => Ok(usual.clone()),
            (_, Some(size)) => {
                let size = size.parse::<Size>().map_err(|error| error.to_string())?;
                Reversi::start(size).map_err(|error| error.to_string())
            }
        }
    }

    fn moves(&self) -> impl Iterator<Item = &'a str> {
        let words = self
            .words
            .iter()
            .map(|(_, word)| word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
        words.filter(|word| !word.is_empty())
    }

    fn replay(self, line: usize, usual: &Reversi) -> Result<Found, (usize, String)> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let start = self.start(usual).map_err(|cause| (line, cause))?;
        let cells = start.size().cells();
        let mut replay = Replay::new(start);
        let has_bare_numbers = self.words.first().is_some_and(|&(_, word)| word == "1");
        for &(line, word) in &self.words {
            let word =
                word[..word.floor_char_boundary(MAX_LINE_BYTES)].trim_end_matches(['!', '?']);
            let is_number =
                word.ends_with(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic);
            if is_number && !(has_bare_numbers && word.parse::<u16>().is_ok()) {
                return Err((
                    line,
                    format!(
                        "{} is neither a move nor a move's number like 12.",
                        quoted(word)
                    ),
                ));
            }
            // Chess programs write a null move as @@@@.
            let moves = if word.starts_with("@@") { "pass" } else { word };
            replay.play_list(moves).map_err(|cause| (line, cause))?;
        }
        let text = |names: &[&str]| self.any_tag(names).map(field).unwrap_or_default();
        let results = self.tag("Result").into_iter().chain(self.result);
        let details = Details {
            black: text(&["Black"]),
            white: text(&["White"]),
            event: text(&["Event"]),
            date: text(&["Date"]),
            verdict: results
                .filter_map(|result| Verdict::parse(result, cells))
                .next(),
            forfeit: self.tag("Termination").and_then(read_termination),
        };
        let mut notes = Vec::from_iter(self.variation.map(|line| Note::at(line, VARIATIONS)));
        notes.extend(self.doubt.clone());
        let unread = self.tag("Result").filter(|it| !["", "*", "?"].contains(it));
        if let Some(result) = unread.filter(|result| Verdict::parse(result, cells).is_none()) {
            notes.push(Note::at(
                line,
                format!("passed over the result {}", quoted(result)),
            ));
        }
        Ok(Found {
            line: Some(line),
            game: Ok(Noted {
                value: (replay.finish(), details),
                notes,
            }),
        })
    }
}

/// `time forfeit`, `Ann won on time` or `resignation`.
fn read_termination(text: &str) -> Option<Forfeit> {
    let text = text.to_lowercase();
    let reasons = [("time", Forfeit::Time), ("resign", Forfeit::Resignation)];
    let mut words = text.split_whitespace();
    words.find_map(|word| Some(reasons.iter().find(|(stem, _)| word.starts_with(stem))?.1))
}

/// `Nf3`, `Bxc6` or `O-O`.
fn is_chess_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [
            b'N' | b'B' | b'R' | b'Q' | b'K',
            b'a'..=b'h' | b'x',
            ..,
            b'1'..=b'8'
        ] | [b'O', b'-', b'O', ..]
    )
}

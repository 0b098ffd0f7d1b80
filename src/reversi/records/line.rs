//! One game on one line: moves, a position, or a position and then moves.

use super::{Details, Read, Verdict, fields, lists, replay::Replay, tree_game};
use crate::{
    game::Game,
    reversi::{Reversi, notation},
    text::{MAX_LINE_BYTES, Note, Noted, quoted},
};

/// The game on the line with that `number`. Moves with no position before them begin at `start`.
pub fn read_line(number: usize, line: &str, start: &Reversi) -> Read {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!(
            "longer than the limit of {} kB a line",
            MAX_LINE_BYTES >> 10
        ));
    }
    let mut notes = Vec::new();
    let pieces = fields::pieces(without_comment(number, line, &mut notes));
    let line = fields::without_label(pieces[0]);
    let (start, moves) = if notation::looks_like_obf(line) {
        let (head, tail) = line.split_once(';').unwrap_or((line, ""));
        let (position, moves) = split_position(head);
        let more = moves_after_semicolon(number, tail, &mut notes);
        (read_position(position)?, format!("{moves} {more}"))
    } else if lists::is_start(line) {
        (start.clone(), String::new())
    } else if notation::split_moves(line).is_empty() {
        return Err(format!(
            "{} holds no Reversi moves; write them like f5d6c3",
            quoted(line)
        ));
    } else {
        (start.clone(), line.into())
    };
    let (cells, mut details) = (start.size().cells(), Details::default());
    let moves = without_result(number, &moves, cells, &mut details, &mut notes);
    let mut replay = Replay::new(start);
    replay.play_list(moves)?;
    for field in &pieces[1..] {
        notes.extend(fields::apply(field, number, cells, &mut details));
    }
    Ok(Noted {
        value: (replay.finish(), details),
        notes,
    })
}

/// A line without its comment.
pub(super) fn without_comment<'a>(number: usize, line: &'a str, notes: &mut Vec<Note>) -> &'a str {
    let (before, comment) = line.split_at(line.find(['#', '%']).unwrap_or(line.len()));
    notes.extend(Note::doubtful_comment(number, comment));
    before.trim()
}

/// Cuts a line after its position. A position's only digits are GGS's size, and 0 for white.
fn split_position(line: &str) -> (&str, &str) {
    if let Some((_, framed)) = line.split_once('[')
        && let Some(parts) = framed.split_once(']')
    {
        return parts;
    }
    let opens_moves = |word: &str| {
        let word = word.trim_end_matches([' ', '\t', ',']).to_ascii_lowercase();
        word.contains(|c: char| matches!(c, '1'..='9'))
            || matches!(word.as_str(), "pass" | "pa" | "start")
    };
    let mut words = line.split_inclusive([' ', '\t', ',']);
    let first = words.next().map_or(0, str::len);
    let others = words.take_while(|word| !opens_moves(word));
    let (position, moves) = line.split_at(first + others.map(str::len).sum::<usize>());
    (position, if lists::is_start(moves) { "" } else { moves })
}

fn read_position(text: &str) -> Result<Reversi, String> {
    if text.trim().starts_with(|c: char| matches!(c, '1'..='9')) {
        tree_game::read_board(text.trim())
    } else {
        notation::parse_obf(text).map_err(|error| error.to_string())
    }
}

/// After the `;` OBF scores the moves, as in `A2:+4`, whereas Edax writes the game.
fn moves_after_semicolon<'a>(number: usize, tail: &'a str, notes: &mut Vec<Note>) -> &'a str {
    let tail = tail.trim_matches([' ', '\t', ';', ',', '"']);
    let is_score = |part: &str| {
        let score = part.split_once(':').map(|(_, score)| score.trim());
        score.is_some_and(|score| score.parse::<f32>().is_ok())
    };
    let mut parts = tail.split(';').filter(|part| !part.trim().is_empty());
    if parts.all(is_score) {
        return "";
    }
    let words = notation::split_moves(tail);
    let squares = words.iter().filter(|word| lists::is_square(word)).count();
    if words == [tail] && lists::is_square(tail) {
        let message = format!("played {}, which stands after the ;", quoted(tail));
        notes.push(Note::at(number, message));
    } else if squares < 2 || tail.contains(':') {
        notes.push(Note::passed_over(number, tail));
        return "";
    }
    tail
}

/// Takes a closing `34-30`, `*` or `+4` off a list.
fn without_result<'a>(
    number: usize,
    mut moves: &'a str,
    cells: usize,
    details: &mut Details,
    notes: &mut Vec<Note>,
) -> &'a str {
    let separators = [' ', '\t', ',', ';', '"'];
    let whole = moves.trim_end_matches(separators);
    let mut has_numbers = false;
    while let Some((before, last)) = moves.trim_end_matches(separators).rsplit_once(separators) {
        if let Some(verdict) = Verdict::parse(last, cells) {
            details.verdict = Some(verdict);
        } else if last.parse::<f32>().is_ok_and(f32::is_finite) {
            has_numbers = true;
        } else if last != "*" {
            break;
        }
        moves = before;
    }
    // Lists differ in whose lead they give, so it is not kept.
    if has_numbers {
        let numbers = whole[moves.len()..].trim_start_matches(separators);
        notes.push(Note::passed_over(number, numbers));
    }
    moves
}

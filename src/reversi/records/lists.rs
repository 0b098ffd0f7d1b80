//! A game a line: moves, an OBF position, or a position and then moves.

use super::{Details, Found, MAX_HEADING_LINES, Read, Verdict, replay::Replay};
use crate::{
    game::Game,
    reversi::{Board, Reversi, notation},
    text::{MAX_LINE_BYTES, quoted},
};

/// The most lines that one game may be spread over: a move each, on the largest board.
const MAX_LINES_A_GAME: usize = 2 * Board::MAX_SIZE * Board::MAX_SIZE;

/// Whether a line holds only a comment, a rule of dashes or the separators of an empty row.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['#', '%'])
        || line.starts_with("//")
        || (line != "--" && line.chars().all(|c| ",;\"= \t-".contains(c)))
}

/// Whether a line is meant as a game, right or wrong, rather than as a title.
pub fn opens_game(line: &str) -> bool {
    let head = &line[..line.floor_char_boundary(200)];
    let words = notation::split_moves(head);
    let is_move = |word: &&str| notation::parse_move(word, Board::MAX_SIZE).is_ok();
    // A title such as "Paris 2024" opens with what could be a pass.
    let is_square = |word: &&str| is_move(word) && word.ends_with(|c: char| c.is_ascii_digit());
    notation::looks_like_obf(head)
        || is_start(head)
        || words.first().is_some_and(is_square)
        || words.windows(2).any(|pair| pair.iter().all(is_square))
        || (!words.is_empty() && words.iter().all(is_move))
}

/// The lines before the first game, with their numbers.
pub fn title_lines(text: &str) -> Vec<(usize, &str)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line));
    lines
        .take(MAX_HEADING_LINES)
        .take_while(|(_, line)| !opens_game(line))
        .collect()
}

/// The game of each line, or of each run of lines that belong together.
pub(super) fn games(text: &str, start: Reversi) -> impl Iterator<Item = Found> {
    let title_end = title_lines(text).last().map_or(0, |(number, _)| *number);
    let mut lines = (1..).zip(text.lines()).skip(title_end);
    let mut opens_run = true;
    std::iter::from_fn(move || {
        loop {
            let from_here = lines.clone();
            let (number, line) = lines.next()?;
            let was_opening = std::mem::replace(&mut opens_run, is_blank(line));
            if opens_run {
                continue;
            }
            if was_opening
                && let Some((length, game)) = spread_game(from_here.map(|(_, line)| line), &start)
            {
                lines.nth(length - 2);
                return Some(Found {
                    line: Some(number),
                    game,
                });
            }
            return Some(Found {
                line: Some(number),
                game: read_line(line, &start),
            });
        }
    })
}

/// One game that is wrapped or written in rows, and how many lines it takes up to the next blank.
fn spread_game<'a>(lines: impl Iterator<Item = &'a str>, start: &Reversi) -> Option<(usize, Read)> {
    let run: Vec<&str> = lines
        .take_while(|line| !is_blank(line))
        .take(MAX_LINES_A_GAME + 1)
        .collect();
    let bytes: usize = run.iter().map(|line| line.len()).sum();
    if !(2..=MAX_LINES_A_GAME).contains(&run.len()) || bytes > MAX_LINE_BYTES {
        return None;
    }
    let is_more_moves =
        |line: &&str| !notation::looks_like_obf(line) && !notation::split_moves(line).is_empty();
    if !run[1..].iter().all(is_more_moves) {
        return None;
    }
    let parts: Vec<&str> = run.iter().map(|line| without_comment(line)).collect();
    let joined = read_line(&parts.join(" "), start);
    // `1. f5 d6` opens the rows of a score sheet, even if a later row could open a game.
    let is_sheet = matches!(
        parts[0].split_whitespace().collect::<Vec<_>>()[..],
        ["1" | "1." | "1)" | "1:", _, _]
    ) && parts[1].starts_with('2')
        && parts
            .iter()
            .all(|row| notation::split_moves(row).len() <= 2);
    let is_wrapped = || joined.is_ok() && run.iter().any(|line| read_line(line, start).is_err());
    (is_sheet || is_wrapped()).then_some((run.len(), joined))
}

/// Cuts a line before its first move. Squares have no digits.
fn split_position(line: &str) -> (&str, &str) {
    let opens_moves = |word: &str| {
        let word = word.trim_end_matches([' ', '\t', ',']).to_ascii_lowercase();
        word.contains(|c: char| c.is_ascii_digit())
            || matches!(word.as_str(), "pass" | "pa" | "start")
    };
    let mut words = line.split_inclusive([' ', '\t', ',']);
    let first = words.next().map_or(0, str::len);
    let (position, moves) = line.split_at(
        first
            + words
                .take_while(|word| !opens_moves(word))
                .map(str::len)
                .sum::<usize>(),
    );
    (position, if is_start(moves) { "" } else { moves })
}

/// The game on one line. Moves with no position before them begin at `start`.
pub fn read_line(line: &str, start: &Reversi) -> Read {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!(
            "longer than the limit of {} kB a line",
            MAX_LINE_BYTES >> 10
        ));
    }
    let line = without_comment(line);
    let (start, moves) = if notation::looks_like_obf(line) {
        let (position, moves) = split_position(line);
        (
            notation::parse_obf(position).map_err(|error| error.to_string())?,
            moves,
        )
    } else if is_start(line) {
        (start.clone(), "")
    } else if notation::split_moves(line).is_empty() {
        return Err(format!(
            "{} holds no Reversi moves; write them like f5d6c3",
            quoted(line)
        ));
    } else {
        (start.clone(), line)
    };
    let (moves, verdict) = split_result(moves, start.size().cells());
    let mut replay = Replay::new(start);
    replay.play_list(moves)?;
    Ok((
        replay.finish(),
        Details {
            verdict,
            ..Details::default()
        },
    ))
}

fn is_start(line: &str) -> bool {
    line.trim_matches(|c: char| !c.is_alphanumeric())
        .eq_ignore_ascii_case("start")
}

/// In OBF, what follows `;` scores the moves and is not played.
fn without_comment(line: &str) -> &str {
    let marks: &[char] = if notation::looks_like_obf(line) {
        &['#', '%', ';']
    } else {
        &['#', '%']
    };
    line.split(marks).next().unwrap_or(line).trim()
}

/// Takes a closing `34-30`, `+4` or `*` off a list.
fn split_result(moves: &str, cells: usize) -> (&str, Option<Verdict>) {
    let separators = [' ', '\t', ',', ';', '"'];
    let Some((before, last)) = moves.trim_end_matches(separators).rsplit_once(separators) else {
        return (moves, None);
    };
    match Verdict::parse(last, cells) {
        Some(verdict) => (before, Some(verdict)),
        // Lists differ in whose lead they give, so it is not kept.
        None if last == "*" || last.parse::<f32>().is_ok_and(f32::is_finite) => (before, None),
        None => (moves, None),
    }
}

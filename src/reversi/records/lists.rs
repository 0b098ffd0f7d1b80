//! Files with a game on each line, or on a few lines, and perhaps fields beside it.

use super::{
    Found, Read, fields,
    line::{read_line, without_comment},
};
use crate::{
    game::Game,
    reversi::{Board, Reversi, notation},
    text::{self, MAX_LINE_BYTES, Noted},
};

/// The most fields beside one game.
const MAX_FIELDS: usize = 100;
/// The most lines that one game may be spread over: a move each, on the largest board.
const MAX_LINES_A_GAME: usize = 2 * Board::MAX_SIZE * Board::MAX_SIZE;

/// Whether a line holds only a comment, a rule of dashes or the separators of an empty row.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    text::is_blank(line) || (line != "--" && line.chars().all(|c| ",;\"= \t-".contains(c)))
}

/// Whether a word names a square on some board.
pub(super) fn is_square(word: &str) -> bool {
    // A title such as "Paris 2024" opens with what could be a pass.
    word.ends_with(|c: char| c.is_ascii_digit())
        && notation::parse_move(word, Board::MAX_SIZE).is_ok()
}

/// Whether a line is meant as a game, right or wrong, rather than as a title.
pub fn opens_game(line: &str) -> bool {
    let head = &line[..line.floor_char_boundary(200)];
    let words = notation::split_moves(head);
    let is_move = |word: &&str| notation::parse_move(word, Board::MAX_SIZE).is_ok();
    let is_square = |word: &&str| is_square(word);
    notation::looks_like_obf(head)
        || is_start(head)
        || words.first().is_some_and(is_square)
        || words.windows(2).any(|pair| pair.iter().all(is_square))
        || (!words.is_empty() && words.iter().all(is_move))
}

/// Whether a line is words, rather than a game with a slip in it.
pub fn is_title(line: &str) -> bool {
    let is_meant_as_moves = |part: &str| {
        let digits = part.bytes().filter(u8::is_ascii_digit).count();
        let columns = part.matches(|c| matches!(c, 'a'..='h' | 'A'..='H')).count();
        // A year or a count is no game, but a longer number may be one in another notation.
        digits > 0 && digits + columns + 1 >= part.len() && (columns > 0 || digits > 4)
    };
    !opens_game(line)
        && !line.split_whitespace().any(notation::looks_like_obf)
        && text::is_title(line, is_meant_as_moves)
}

/// The game of each line from `first_line` on, or of each run of lines that belong together.
pub(super) fn games(text: &str, first_line: usize, start: Reversi) -> impl Iterator<Item = Found> {
    let mut lines = (1..).zip(text.lines()).skip(first_line - 1);
    let fields_come_first = (lines.clone().next()).is_some_and(|(_, line)| fields::is_field(line));
    let mut opens_run = true;
    std::iter::from_fn(move || {
        let mut beside = Vec::new();
        if fields_come_first {
            beside = take_fields(&mut lines);
            opens_run |= !beside.is_empty();
        }
        let Some((number, mut game)) = next_game(&mut lines, &mut opens_run, &start) else {
            return beside.first().map(|&(number, _)| Found {
                line: Some(number),
                game: Err("no moves follow its names".into()),
            });
        };
        if !fields_come_first {
            beside = take_fields(&mut lines);
            opens_run |= !beside.is_empty();
        }
        if let Ok(Noted {
            value: (record, details),
            notes,
        }) = &mut game
        {
            let cells = record.start().size().cells();
            for (number, line) in beside {
                let pieces = fields::pieces(line).into_iter();
                notes.extend(pieces.filter_map(|it| fields::apply(it, number, cells, details)));
            }
        }
        Some(Found {
            line: Some(number),
            game,
        })
    })
}

/// Numbered lines that can be read again from any place.
trait Lines<'a>: Iterator<Item = (usize, &'a str)> + Clone {}

impl<'a, T: Iterator<Item = (usize, &'a str)> + Clone> Lines<'a> for T {}

/// The fields up to the next game.
fn take_fields<'a>(lines: &mut impl Lines<'a>) -> Vec<(usize, &'a str)> {
    let (mut ahead, mut found) = (lines.clone(), Vec::new());
    while let Some((number, line)) = ahead.find(|(_, line)| !is_blank(line))
        && line.len() <= MAX_LINE_BYTES
        && fields::is_field(line)
        && found.len() < MAX_FIELDS
    {
        found.push((number, line));
        *lines = ahead.clone();
    }
    found
}

/// The next game and its line. `opens_run` says that a gap stands before the next line.
fn next_game<'a>(
    lines: &mut impl Lines<'a>,
    opens_run: &mut bool,
    start: &Reversi,
) -> Option<(usize, Read)> {
    loop {
        let from_here = lines.clone();
        let (number, line) = lines.next()?;
        let was_opening = std::mem::replace(opens_run, is_blank(line));
        if *opens_run {
            continue;
        }
        let run = from_here.map(|(_, line)| line);
        if was_opening && let Some((length, game)) = spread_game(number, run, start) {
            lines.nth(length - 2);
            return Some((number, game));
        }
        return Some((number, read_line(number, line, start)));
    }
}

/// One game that is wrapped or written in rows, and how many lines it takes up to the next blank.
fn spread_game<'a>(
    number: usize,
    lines: impl Iterator<Item = &'a str>,
    start: &Reversi,
) -> Option<(usize, Read)> {
    let run: Vec<&str> = lines
        .take_while(|line| !is_blank(line) && !fields::is_field(line))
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
    let mut notes = Vec::new();
    let parts: Vec<&str> = (number..)
        .zip(&run)
        .map(|(number, line)| without_comment(number, line, &mut notes))
        .collect();
    let mut joined = read_line(number, &parts.join(" "), start);
    if let Ok(game) = &mut joined {
        game.notes.append(&mut notes);
    }
    // `1. f5 d6` opens the rows of a score sheet, even if a later row could open a game.
    let is_sheet = matches!(
        parts[0].split_whitespace().collect::<Vec<_>>()[..],
        ["1" | "1." | "1)" | "1:", _, _]
    ) && parts[1].starts_with('2')
        && parts
            .iter()
            .all(|row| notation::split_moves(row).len() <= 2);
    let is_wrapped = || {
        joined.is_ok()
            && run
                .iter()
                .any(|line| read_line(number, line, start).is_err())
    };
    (is_sheet || is_wrapped()).then_some((run.len(), joined))
}

/// Whether a line says that there are no moves.
pub(super) fn is_start(line: &str) -> bool {
    line.trim_matches(|c: char| !c.is_alphanumeric())
        .eq_ignore_ascii_case("start")
}

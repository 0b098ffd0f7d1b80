//! What the properties of SGF and GGF mean for Reversi.

use super::{
    Details, Found, Verdict,
    details::{Forfeit, field},
    replay::Replay,
    standard_start,
    tree::{Property, trees},
};
use crate::{
    game::{Game, MoveError, Record},
    reversi::{Board, Color, Move, Reversi, Square, notation},
    text::{Note, Noted, is_space, quoted},
};

/// What is wrong, and on which line.
type Fault = (usize, String);

/// Each game of `text`.
pub fn games(text: &str) -> impl Iterator<Item = Found> {
    trees(text).map(|(line, properties)| {
        match properties
            .map_err(|cause| (line, cause))
            .and_then(|(properties, notes)| read(&properties, notes, line))
        {
            Ok(game) => Found {
                line: Some(line),
                game: Ok(game),
            },
            Err((line, cause)) => Found {
                line: Some(line),
                game: Err(cause),
            },
        }
    })
}

fn read(
    properties: &[Property],
    mut notes: Vec<Note>,
    line: usize,
) -> Result<Noted<(Record<Reversi>, Details)>, Fault> {
    let find = |name| {
        properties
            .iter()
            .find(|property| property.is(name))
            .map(|property| property.value.trim())
    };
    check_game(find("GM"), find("TY")).map_err(|cause| (line, cause))?;
    let (start, other_start) = match find("BO") {
        Some(board) => read_board(board).map(|start| (start, None)),
        None => read_size(find("SZ"), find("TY")).and_then(|size| set_up(properties, size)),
    }
    .map_err(|cause| (line, cause))?;

    let record = replay(properties, start).or_else(|fault| {
        other_start
            .and_then(|start| replay(properties, start).ok())
            .ok_or(fault)
    })?;
    let text = |name| find(name).map(field).unwrap_or_default();
    let details = Details {
        black: text("PB"),
        white: text("PW"),
        event: find("EV").or(find("PC")).map(field).unwrap_or_default(),
        date: text("DT"),
        verdict: find("RE").and_then(|result| read_result(result, record.start().size().cells())),
        forfeit: find("RE").and_then(read_forfeit),
    };
    // A slip in the name of a move makes it another property.
    let is_like_a_move = |property: &&Property| {
        let mv = read_move(property.value, record.start(), Color::Black);
        property.key.len() == 1 && mover_of(property).is_none() && matches!(mv, Ok(Move::Place(_)))
    };
    notes.extend(properties.iter().find(is_like_a_move).map(|property| {
        Note::passed_over(
            property.line,
            &format!("{}[{}]", property.key, property.value),
        )
    }));
    Ok(Noted {
        value: (record, details),
        notes,
    })
}

fn check_game(game: Option<&str>, variant: Option<&str>) -> Result<(), String> {
    let other = match game.map(str::to_ascii_lowercase).as_deref() {
        None | Some("2" | "othello" | "reversi") => match variant {
            Some(letters) if letters.contains('a') => {
                "anti-Reversi, in which the fewest disks win".into()
            }
            _ => return Ok(()),
        },
        Some("1") => "Go".into(),
        Some("3") => "chess".into(),
        Some(_) => format!("the game {}", quoted(game.unwrap_or_default())),
    };
    Err(format!(
        "this is a record of {other}, not of Reversi (GM[2] or GM[Othello])"
    ))
}

/// SGF's `SZ[8]` or `SZ[8:8]`, or the size in GGF's type, such as `s10`.
fn read_size(size: Option<&str>, variant: Option<&str>) -> Result<usize, String> {
    if variant.is_some_and(|letters| letters.contains('r')) {
        return Err("the game began at random, but its start position, BO, is missing".into());
    }
    let in_variant = variant.and_then(|letters| {
        letters
            .split(|c: char| !c.is_ascii_digit())
            .find(|digits| !digits.is_empty())
    });
    let Some(text) = size.or(in_variant) else {
        return Ok(Reversi::DEFAULT_SIZE.rows);
    };
    let (cols, rows) = text.split_once(':').unwrap_or((text, text));
    (cols
        .trim()
        .parse()
        .ok()
        .filter(|size| cols.trim() == rows.trim() && (1..=Board::MAX_SIZE).contains(size)))
    .ok_or_else(|| {
        format!(
            "the size is {}, but a board is square, with at most 26 rows",
            quoted(text)
        )
    })
}

/// GGF's `BO[8 rows… mover]`.
pub fn read_board(text: &str) -> Result<Reversi, String> {
    let (size, squares) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    let size = read_size(Some(size), None)?;
    if squares.len() > 4 * (size + 1) * (size + 1) {
        return Err(format!(
            "the start position, BO, is too long for {size} rows"
        ));
    }
    let start =
        notation::parse_obf(squares).map_err(|error| format!("in the start position, {error}"))?;
    if start.board().size() != size {
        return Err(format!(
            "the start position, BO, does not have the {size} rows that it says"
        ));
    }
    Ok(start)
}

/// The start that SGF's set-up stones make, and the other way to read them.
///
/// Some programs list every disk, and others only what they add to the standard four. Stones that
/// are a playable position by themselves are first taken as the whole of it.
fn set_up(properties: &[Property], size: usize) -> Result<(Reversi, Option<Reversi>), String> {
    let first_move = properties.iter().find_map(mover_of);
    let standard = standard_start(size);
    let mut boards = [
        Board::empty(size),
        standard
            .as_ref()
            .map_or(Board::empty(size), |start| start.board().clone()),
    ];
    let (mut mover, mut is_set_up, mut has_erased) = (None, false, false);
    for property in properties
        .iter()
        .take_while(|property| mover_of(property).is_none())
    {
        if property.is("PL") {
            mover = Some(match property.value.trim() {
                "B" | "b" | "1" => Color::Black,
                "W" | "w" | "2" => Color::White,
                other => {
                    return Err(format!(
                        "PL is {}; the side to move is B or W",
                        quoted(other)
                    ));
                }
            });
        } else if let Some(disk) = stone_of(property) {
            (is_set_up, has_erased) = (true, has_erased || disk.is_none());
            for square in read_points(property.value, size)? {
                boards.iter_mut().for_each(|board| board.set(square, disk));
            }
        }
    }
    let mover = mover
        .or(first_move.filter(|_| is_set_up))
        .unwrap_or(Color::Black);
    let [alone, added] = boards.map(|board| Reversi::new(board, mover));
    match standard {
        Err(cause) if !is_set_up => Err(cause),
        _ if !is_set_up => Ok((added, None)),
        _ if alone.outcome().is_none() && !has_erased => Ok((alone, Some(added))),
        _ => Ok((added, Some(alone))),
    }
}

fn mover_of(property: &Property) -> Option<Color> {
    [("B", Color::Black), ("W", Color::White)]
        .into_iter()
        .find(|(key, _)| property.is(key))
        .map(|(_, color)| color)
}

/// What a set-up property puts on its points.
fn stone_of(property: &Property) -> Option<Option<Color>> {
    let stones = [
        ("AB", Some(Color::Black)),
        ("AW", Some(Color::White)),
        ("AE", None),
    ];
    stones
        .into_iter()
        .find(|(key, _)| property.is(key))
        .map(|(_, disk)| disk)
}

fn replay(properties: &[Property], start: Reversi) -> Result<Record<Reversi>, Fault> {
    let mut replay = Replay::new(start);
    let mut moves = 0;
    for property in properties {
        if let Some(mover) = mover_of(property) {
            moves += 1;
            let mv = read_move(property.value, replay.position(), mover);
            replay
                .play(mv, Some(mover))
                .map_err(|cause| (property.line, cause))?;
        } else if moves > 0 && stone_of(property).is_some() {
            return Err((
                property.line,
                format!("stones are set up after move {moves}; that is read only before the first"),
            ));
        }
    }
    Ok(replay.finish())
}

/// A point, or a pass. GGF may add `/score/time`.
fn read_move(value: &str, position: &Reversi, mover: Color) -> Result<Move, MoveError> {
    let word = value
        .split('/')
        .next()
        .unwrap_or_default()
        .trim_matches(is_space);
    let size = position.board().size();
    let written = if word.is_empty() || word == "tt" {
        Ok(Move::Pass)
    } else {
        notation::parse_move(word, size)
    };
    match (written, letter_pair(word, size)) {
        // On a large board `pa` and `tt` are points too.
        (Ok(Move::Pass), Some(square)) if position.board().is_legal(square, mover) => {
            Ok(Move::Place(square))
        }
        (Err(_), Some(square)) => Ok(Move::Place(square)),
        (written, _) => written,
    }
}

/// SGF's own way to name a point: `fe` is f5.
fn letter_pair(word: &str, size: usize) -> Option<Square> {
    let &[col, row] = word.as_bytes() else {
        return None;
    };
    let index = |letter: u8| {
        Some(usize::from(letter.to_ascii_lowercase().checked_sub(b'a')?))
            .filter(|&index| index < size)
    };
    Some(Square::new(index(row)?, index(col)?))
}

/// A point, or a rectangle such as `dd:ee`.
fn read_points(value: &str, size: usize) -> Result<Vec<Square>, String> {
    if value.trim().is_empty() {
        return Ok(Vec::new());
    }
    let point = |word: &str| match (
        letter_pair(word.trim(), size),
        notation::parse_move(word.trim(), size),
    ) {
        (Some(square), _) | (_, Ok(Move::Place(square))) => Ok(square),
        _ => Err(format!(
            "the set-up stone {} is not on a board of {size} rows",
            quoted(word)
        )),
    };
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (point(from)?, point(to)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |row| span(from.col(), to.col()).map(move |col| Square::new(row, col));
    Ok(span(from.row(), to.row()).flat_map(row).collect())
}

/// GGF's `-4.000` or `+64:r`, from black's side, or SGF's `W+4`, `B+R` or `Draw`.
fn read_result(text: &str, cells: usize) -> Option<Verdict> {
    let text = text.split(':').next()?.to_ascii_uppercase();
    let (winner, lead) = match text.split_once('+') {
        Some(("B", lead)) => (Color::Black, lead),
        Some(("W", lead)) => (Color::White, lead),
        _ if text == "DRAW" => return Verdict::from_lead(0.0, cells),
        _ => {
            return text.parse().map_or_else(
                |_| Verdict::parse(&text, cells),
                |lead| Verdict::from_lead(lead, cells),
            );
        }
    };
    match lead.parse::<f64>() {
        Ok(lead) => Verdict::from_lead(lead * f64::from(winner.side().sign()), cells),
        Err(_) => Some(Verdict::Win(winner)),
    }
}

/// GGF's `:t` and `:r` after a score, or SGF's `+Time` and `+Resign`, which may be cut to a letter.
fn read_forfeit(text: &str) -> Option<Forfeit> {
    match text.rsplit_once([':', '+'])?.1.chars().next()? {
        't' | 'T' => Some(Forfeit::Time),
        'r' | 'R' => Some(Forfeit::Resignation),
        _ => None,
    }
}

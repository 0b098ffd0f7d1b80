//! Writes a game as a move list, GGF or PGN. Each keeps a start that is not the usual one.

use std::str::FromStr;

use super::{Details, Verdict, details::Forfeit, fen, usual_start};
use crate::{
    game::{Game, Record},
    reversi::{Color, Move, Reversi, Square, notation},
    text::quoted,
};

/// PGN's lines are at most this long.
const PGN_WIDTH: usize = 79;

/// A format that games are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line of moves.
    Moves,
    /// A line of the Generic Game Format.
    Ggf,
    /// Tags and numbered moves, with a blank line after them.
    Pgn,
}

/// The name is not that of a format which is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a format that can be written; choose moves, ggf or pgn")]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        match name.to_ascii_lowercase().as_str() {
            "moves" | "list" | "text" | "txt" => Ok(Self::Moves),
            "ggf" => Ok(Self::Ggf),
            "pgn" => Ok(Self::Pgn),
            _ => Err(UnknownFormat(quoted(name))),
        }
    }
}

impl Format {
    /// One game, without its last line ending.
    pub fn write(self, record: &Record<Reversi>, details: &Details) -> String {
        match self {
            Self::Moves => moves(record),
            Self::Ggf => ggf(record, details),
            Self::Pgn => pgn(record, details),
        }
    }
}

fn moves(record: &Record<Reversi>) -> String {
    let position = || notation::write_obf(record.start());
    if *record.start() == usual_start() {
        record.text()
    } else if record.moves().iter().all(|&mv| mv == Move::Pass) {
        format!("{};", position())
    } else {
        format!("{} {}", position(), record.text())
    }
}

/// Each move, and who makes it.
fn turns(record: &Record<Reversi>) -> impl Iterator<Item = (Color, Move)> {
    let first = record.start().mover();
    [first, !first]
        .into_iter()
        .cycle()
        .zip(record.moves().iter().copied())
}

fn ggf(record: &Record<Reversi>, details: &Details) -> String {
    let board = record.start().board();
    let size = board.size();
    let mut text = String::from("(;GM[Othello]");
    for (key, value) in [
        ("PC", &details.event),
        ("DT", &details.date),
        ("PB", &details.black),
        ("PW", &details.white),
    ] {
        if !value.is_empty() {
            // GGF has no way to escape a bracket.
            text += &format!(
                "{key}[{}]",
                value.replace('[', "(").replace(']', ")").replace('\\', "/")
            );
        }
    }
    let result = match details.result(record.position()) {
        Some(Verdict::Score(black, white)) => {
            let reason = details.forfeit.map_or("", |forfeit| match forfeit {
                Forfeit::Time => ":t",
                Forfeit::Resignation => ":r",
            });
            format!("{:+}.000{reason}", i64::from(black) - i64::from(white))
        }
        _ => "?".into(),
    };
    text += &format!("TY[{size}]RE[{result}]BO[{size}");
    let letter = |disk: Option<Color>| disk.map_or('-', |color| ['*', 'O'][color as usize]);
    for row in 0..size {
        text.push(' ');
        text.extend((0..size).map(|col| letter(board.at(Square::new(row, col)))));
    }
    text += &format!(" {}]", letter(Some(record.start().mover())));
    for (mover, mv) in turns(record) {
        text += &format!("{}[{}]", ['B', 'W'][mover as usize], Reversi::move_name(mv));
    }
    text + ";)"
}

fn pgn(record: &Record<Reversi>, details: &Details) -> String {
    let result = details
        .result(record.position())
        .map_or("*".into(), |result| result.to_string());
    let position = fen::write(record.start());
    let mut tags = vec![
        ("Event", details.event.as_str()),
        ("Date", &details.date),
        ("Black", &details.black),
        ("White", &details.white),
        ("Result", &result),
    ];
    tags.extend(details.forfeit.map(|forfeit| match forfeit {
        Forfeit::Time => ("Termination", "time forfeit"),
        Forfeit::Resignation => ("Termination", "resignation"),
    }));
    if *record.start() != usual_start() {
        tags.extend([("SetUp", "1"), ("FEN", &position)]);
    }
    let mut text = String::new();
    for (name, value) in tags {
        let value = if value.is_empty() {
            "?".into()
        } else {
            value.replace('\\', "\\\\").replace('"', "\\\"")
        };
        text += &format!("[{name} \"{value}\"]\n");
    }

    let opens_with_white = usize::from(record.start().mover() == Color::White);
    // Edax reads the word `pass` as squares, but takes the dashes that PlayOK writes.
    let name = |mv| match mv {
        Move::Pass => "--".into(),
        _ => Reversi::move_name(mv),
    };
    let numbered = turns(record)
        .enumerate()
        .map(|(index, (mover, mv))| match (index, mover) {
            (_, Color::Black) => format!("{}. {}", (index + opens_with_white) / 2 + 1, name(mv)),
            (0, Color::White) => format!("1... {}", name(mv)),
            _ => name(mv),
        });
    let mut column = PGN_WIDTH;
    for word in numbered.chain([result.clone()]) {
        let fits = column + 1 + word.len() <= PGN_WIDTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n"
}

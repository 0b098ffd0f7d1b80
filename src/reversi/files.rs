//! Reversi's files, for the code that serves both games.

use std::path::Path;

use super::{
    Reversi,
    records::{Details, FileGame, GameFile, Verdict, read_pasted},
};
use crate::{
    game::{Caption, HasFiles, Outcome, ReadGame, Side, TakeGame},
    size::Size,
    text::{FileError, Note, Noted},
};

impl HasFiles for Reversi {
    const FILE_ENDINGS: &'static [&'static str] = &["wtb", "ggf", "sgf", "pgn", "txt"];

    fn read_pasted(text: &str, usual: Size) -> Result<Noted<ReadGame<Self>>, FileError> {
        let Noted { value, notes } = read_pasted(text, usual)?;
        Ok(Noted {
            value: captioned(value),
            notes,
        })
    }

    fn read_file(path: &Path, start: &Self, take: TakeGame<Self>) -> Result<Vec<Note>, FileError> {
        let file = GameFile::open(path)?;
        let mut notes = file.notes().to_vec();
        let _ = file.games(start.clone()).try_for_each(|game| {
            take(game.map(|mut game| {
                notes.append(&mut game.notes);
                captioned(game)
            }))
        });
        Ok(notes)
    }
}

fn captioned(
    FileGame {
        record,
        details,
        line,
        ..
    }: FileGame,
) -> ReadGame<Reversi> {
    let result = details.result(record.position());
    let outcome = result.map(|result| match result {
        Verdict::Win(color) => Outcome::Win(color.side()),
        Verdict::Score(black, white) if black == white => Outcome::Draw,
        Verdict::Score(black, white) => Outcome::Win(Side::BOTH[usize::from(white > black)]),
    });
    let Details {
        black,
        white,
        event,
        date,
        ..
    } = details;
    let caption = Caption {
        names: [black, white],
        occasion: if event.contains(&date) {
            event
        } else {
            format!("{event} {date}").trim().into()
        },
        score: result.map(|result| result.to_string()).unwrap_or_default(),
        outcome,
    };
    ReadGame {
        record,
        is_board: false,
        line,
        caption,
    }
}

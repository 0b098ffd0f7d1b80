//! Connect Four's files, for the code that serves both games.

use std::path::Path;

use super::{
    Connect4,
    read::{self, Listed, Sizing},
};
use crate::{
    game::{Caption, Game, HasFiles, Outcome, ReadGame, TakeGame},
    size::Size,
    text::{FileError, Listing, Note, Noted, PASTE},
};

impl HasFiles for Connect4 {
    const FILE_ENDINGS: &'static [&'static str] = &["txt", "csv"];

    fn read_pasted(text: &str, usual: Size) -> Result<Noted<ReadGame<Self>>, FileError> {
        let path = Path::new(PASTE);
        let Noted { value, notes } = read::first(text, path, Sizing::usually(usual, path)?)?;
        Ok(Noted {
            value: captioned(value),
            notes,
        })
    }

    fn read_file(path: &Path, start: &Self, take: TakeGame<Self>) -> Result<Vec<Note>, FileError> {
        let mut notes = Vec::new();
        let listing = Listing::open(path, |note| notes.push(note))?;
        let _ = read::positions(listing, Sizing::usually(start.size(), path)?)
            .try_for_each(|listed| take(listed.map(captioned)));
        Ok(notes)
    }
}

fn captioned(
    Listed {
        record,
        is_board,
        line,
        ..
    }: Listed,
) -> ReadGame<Connect4> {
    let outcome = record.position().outcome();
    let score = outcome.map_or("", |outcome| match outcome {
        Outcome::Win(side) => ["1-0", "0-1"][side.index()],
        Outcome::Draw => "draw",
    });
    let caption = Caption {
        score: score.into(),
        outcome,
        ..Caption::default()
    };
    ReadGame {
        record,
        is_board,
        line,
        caption,
    }
}

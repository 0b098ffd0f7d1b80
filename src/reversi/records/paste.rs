//! One game or position from whatever was pasted.

use std::path::Path;

use super::{Details, FileGame, GameFile};
use crate::{
    game::{Game, Record},
    reversi::{Color, Reversi, matrix_text},
    size::Size,
    text::{self, FileError, Note, Noted, PASTE},
};

/// Reads the first game of any format, or a matrix, exactly as a file is read. Moves with no position
/// before them are played on a board of `usual` size.
pub fn read_pasted(text: &str, usual: Size) -> Result<Noted<FileGame>, FileError> {
    let (path, text) = (Path::new(PASTE), text::pasted_text(text)?);
    let file = match (matrix_text::parse_board(&text), GameFile::from_text(&text)) {
        (Ok(Noted { value, mut notes }), _) => {
            notes.push(Note::at(
                1,
                "a matrix names no side to move, so black is taken",
            ));
            let value = FileGame {
                number: 1,
                line: 1,
                record: Record::new(Reversi::new(value, Color::Black)),
                details: Details::default(),
                notes: Vec::new(),
            };
            return Ok(Noted { value, notes });
        }
        (Err(error), Err(_)) if text.contains("-1") => return Err(error.in_file(path)),
        (_, file) => file?,
    };
    let start = Reversi::start(usual).unwrap_or_else(|_| super::usual_start());
    let mut games = file.games(start);
    let none = || Err(FileError::new(path, "there are no games in it"));
    let mut value = games.next().unwrap_or_else(none)?;
    let mut notes = file.notes().to_vec();
    notes.append(&mut value.notes);
    notes.extend(games.next().map(|next| Note {
        line: next.map_or_else(|error| error.line, |game| Some(game.line)),
        message: "only the first game is read".into(),
    }));
    Ok(Noted { value, notes })
}

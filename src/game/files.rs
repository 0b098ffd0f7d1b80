//! Reading games of either kind from files and pastes.

use std::{ops::ControlFlow, path::Path};

use super::{Game, Outcome, Record};
use crate::{
    size::Size,
    text::{FileError, Note, Noted},
};

/// What a list of games says about one. What its file leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    /// The players, the first side's first.
    pub names: [String; 2],
    /// The event and the date.
    pub occasion: String,
    /// The result as the file writes it.
    pub score: String,
    /// Who won.
    pub outcome: Option<Outcome>,
}

/// A game as it was read.
pub struct ReadGame<G: Game> {
    /// Its start and its moves.
    pub record: Record<G>,
    /// Whether it was a board, so that its moves are only one order that reaches it.
    pub is_board: bool,
    /// The line that it begins on.
    pub line: usize,
    /// Who played, and how it ended.
    pub caption: Caption,
}

/// Takes each game of a file, or why it cannot be read, and says whether to go on.
pub type TakeGame<'a, G> = &'a mut dyn FnMut(Result<ReadGame<G>, FileError>) -> ControlFlow<()>;

/// A game that has files.
pub trait HasFiles: Game {
    /// The endings of the files that are read when a whole folder is.
    const FILE_ENDINGS: &'static [&'static str];

    /// Reads the first game or position of a paste. Moves alone are played on a board of `usual` size.
    fn read_pasted(text: &str, usual: Size) -> Result<Noted<ReadGame<Self>>, FileError>;

    /// Hands each game of a file to `take`, and gives the notes. Moves alone are played from `start`.
    fn read_file(path: &Path, start: &Self, take: TakeGame<Self>) -> Result<Vec<Note>, FileError>;
}

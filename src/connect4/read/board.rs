//! What the marks of a written board mean.

use super::{Impossible, Sizing, game_of};
use crate::{
    connect4::Connect4,
    game::{Game, Record, Side},
    size::Size,
    text::{LineError, Note, Noted, matrix::number, quoted},
};

/// What stands for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// No coin, written with that character.
    Empty(char),
    /// X or O, or a number for either.
    Coin(Side),
    /// Red or yellow, of which red is taken to be the first side unless the coins say otherwise.
    Colour(Side),
}

impl Mark {
    /// Reads a character, or a number in any spelling.
    pub fn of(word: &str) -> Option<Self> {
        let letter = match number(word) {
            Some(0.0) => '0',
            Some(1.0) => 'x',
            Some(2.0 | -1.0) => 'o',
            _ if word.trim().is_empty() => ' ',
            _ => word.parse::<char>().ok()?.to_ascii_lowercase(),
        };
        match letter {
            'x' => Some(Self::Coin(Side::First)),
            'o' => Some(Self::Coin(Side::Second)),
            'r' | '🔴' | '●' => Some(Self::Colour(Side::First)),
            'y' | '🟡' | '○' => Some(Self::Colour(Side::Second)),
            _ => " ._-0b*·□⚪⚫⬜⬛"
                .contains(letter)
                .then_some(Self::Empty(letter)),
        }
    }
}

/// A board as it was written.
#[derive(Debug, Default)]
pub struct Written {
    /// The rows from the top, each with a word for each cell.
    pub rows: Vec<Vec<String>>,
    /// The line of each row, where they have their own.
    pub lines: Vec<usize>,
    /// The side that the text says is to move.
    pub mover: Option<Side>,
}

impl Written {
    /// The board whose `cells` run row by row from the top, as Kaggle's do, or else column by column
    /// from the bottom, as the UCI data set's do.
    pub fn of_list(cells: &[String], size: Size, is_by_column: bool) -> Result<Self, String> {
        if cells.len() != size.cells() {
            let (found, wanted) = (cells.len(), size.cells());
            return Err(format!(
                "found {found} cells, but a {size} board has {wanted}; for another size give --size"
            ));
        }
        let index = |row: usize, col: usize| match is_by_column {
            true => col * size.rows + size.rows - 1 - row,
            false => row * size.cols + col,
        };
        let row = |row| {
            (0..size.cols)
                .map(|col| cells[index(row, col)].clone())
                .collect()
        };
        Ok(Self {
            rows: (0..size.rows).map(row).collect(),
            ..Self::default()
        })
    }

    /// A game that reaches this board, which begins on `line`.
    pub fn game(&self, line: usize, sizing: &Sizing) -> Result<Noted<Record<Connect4>>, LineError> {
        let marks = self.marks(line)?;
        let colours = |side| {
            marks
                .iter()
                .flatten()
                .filter(|&&it| it == Mark::Colour(side))
                .count()
        };
        let [red, yellow] = Side::BOTH.map(colours);
        let coin = |mark: &Mark| match *mark {
            Mark::Empty(_) => None,
            Mark::Colour(side) if yellow > red => Some(!side),
            Mark::Coin(side) | Mark::Colour(side) => Some(side),
        };
        let rows: Vec<Vec<_>> = marks
            .iter()
            .map(|row| row.iter().map(coin).collect())
            .collect();
        let value = game_of(&rows).map_err(|reason| match reason {
            Impossible::Ragged { row, .. } => LineError::new(self.line_of(row - 1, line), reason),
            _ => LineError::new(line, format!("this board is impossible: {reason}")),
        })?;

        let mut notes = Vec::new();
        let (position, usual) = (value.position(), sizing.start.size());
        if position.size() != usual {
            let message = format!("the board is {}, not {usual}", position.size());
            if sizing.is_stated {
                return Err(LineError::new(line, message));
            }
            notes.push(Note::at(line, message));
        }
        if red + yellow > 0 {
            let colour = if yellow > red {
                "yellow or ○"
            } else {
                "red or ●"
            };
            notes.push(Note::at(
                line,
                format!("took {colour} for X, who moves first"),
            ));
        }
        if self.mover == Some(!position.to_move()) && position.outcome().is_none() {
            let name = Connect4::SIDE_NAMES[position.to_move().index()];
            let cause =
                format!("by the coins {name} is to move, but the text names the other side");
            return Err(LineError::new(line, cause));
        }
        Ok(Noted { value, notes })
    }

    fn line_of(&self, row: usize, first_line: usize) -> usize {
        self.lines.get(row).copied().unwrap_or(first_line)
    }

    fn marks(&self, line: usize) -> Result<Vec<Vec<Mark>>, LineError> {
        let mut empty = None;
        // With dots for the empty cells, a 0 is a slip for O and must not pass for one more of them.
        let mut read = |word: &String| match Mark::of(word) {
            Some(Mark::Empty(found)) if *empty.get_or_insert(found) != found => Err(format!(
                "{} is not a cell here, where {} is an empty one",
                quoted(word),
                quoted(&empty.unwrap_or(found).to_string())
            )),
            Some(mark) => Ok(mark),
            None => Err(format!(
                "{} is not a cell: write X, O and . for empty, or 1, 2 and 0",
                quoted(word)
            )),
        };
        let row = |(index, words): (usize, &Vec<String>)| {
            let marks: Result<Vec<_>, _> = words.iter().map(&mut read).collect();
            marks.map_err(|cause| LineError::new(self.line_of(index, line), cause))
        };
        self.rows.iter().enumerate().map(row).collect()
    }
}

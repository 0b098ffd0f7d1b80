//! Moves as text.

use super::Column;
use crate::{game::MoveError, text::quoted};

/// Up to this width every digit is a move.
pub const WIDEST_WITHOUT_COMMAS: usize = 9;

/// Reads a column number of a board with `cols` columns.
pub fn parse_move(word: &str, cols: usize) -> Result<Column, MoveError> {
    match word.parse::<usize>() {
        Ok(number) if (1..=cols).contains(&number) && !word.starts_with('+') => {
            Ok(Column::new(number - 1))
        }
        _ => {
            let hint = if cols > WIDEST_WITHOUT_COMMAS {
                ", with commas between moves"
            } else {
                ""
            };
            Err(MoveError::Unreadable {
                word: quoted(word),
                allowed: format!("columns run from 1 to {cols}{hint}"),
            })
        }
    }
}

/// Cuts a list into moves: at commas, semicolons and spaces, and on a narrow board between digits too.
pub fn split_moves(text: &str, cols: usize) -> Vec<&str> {
    let words = text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    // With commas in a list, `12` was meant as one column, even where there is none.
    if cols > WIDEST_WITHOUT_COMMAS || (text.contains(',') && words.clone().count() > 1) {
        return words.collect();
    }
    words
        .flat_map(|word| word.split_inclusive(|_| true))
        .collect()
}

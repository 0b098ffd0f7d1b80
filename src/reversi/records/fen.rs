//! A start position in a PGN tag, as Edax writes it: the last row first, `p` for black, `P` for
//! white, a number for a run of empty squares, and then `b` or `w` to move.

use crate::{
    reversi::{Board, Color, Reversi, Square, notation},
    text::quoted,
};

/// Reads a position in this form, or in OBF.
pub fn parse(text: &str) -> Result<Reversi, String> {
    let wrong = || {
        format!(
            "the start position {} is not like 8/8/8/3pP3/3Pp3/8/8/8 b, nor OBF",
            quoted(text)
        )
    };
    if text.len() > 2 * Board::MAX_SIZE * Board::MAX_SIZE {
        return Err(wrong());
    }
    if !text.contains('/') {
        return notation::parse_obf(text)
            .map_err(|error| format!("in the start position, {error}"));
    }
    parse_rows(text).ok_or_else(wrong)
}

fn parse_rows(text: &str) -> Option<Reversi> {
    let mut words = text.split_whitespace();
    let rows: Vec<&str> = words.next()?.rsplit('/').collect();
    let mover = match words.next()? {
        "b" => Color::Black,
        "w" => Color::White,
        _ => return None,
    };
    let size = Some(rows.len()).filter(|&size| size <= Board::MAX_SIZE)?;
    let mut board = Board::empty(size);
    for (row, text) in rows.into_iter().enumerate() {
        let mut col = 0;
        for piece in text.split_inclusive(['p', 'P']) {
            let gap = piece.trim_end_matches(['p', 'P']);
            col += if gap.is_empty() {
                0
            } else {
                usize::from(gap.parse::<u8>().ok()?)
            };
            if gap != piece {
                let disk = if piece.ends_with('p') {
                    Color::Black
                } else {
                    Color::White
                };
                board.set(board.square_at(row + 1, col + 1)?, Some(disk));
                col += 1;
            }
        }
        if col != size {
            return None;
        }
    }
    Some(Reversi::new(board, mover))
}

/// Writes a position as [`parse`] reads it.
pub fn write(position: &Reversi) -> String {
    let board = position.board();
    let size = board.size();
    if size == 1 {
        return notation::write_obf(position);
    }
    let row = |row| {
        let cells: Vec<_> = (0..size)
            .map(|col| board.at(Square::new(row, col)))
            .collect();
        let run = |run: &[Option<Color>]| match run[0] {
            None => run.len().to_string(),
            Some(color) => ["p", "P"][color as usize].repeat(run.len()),
        };
        cells.chunk_by(|a, b| a == b).map(run).collect::<String>()
    };
    let rows: Vec<String> = (0..size).rev().map(row).collect();
    format!(
        "{} {} - - 0 1",
        rows.join("/"),
        ["b", "w"][position.mover() as usize]
    )
}

//! The boards of a failing case: what went in, what came out, and what should have.

use super::{
    functions::{FOR_ROTATION, Function},
    packing::turned,
    trial::{Expected, Trial, wholes},
};
use crate::{
    coursework::{Content, Exercise, Picture},
    packing::{Cell, Piece},
    players::octave::{Class, Value},
    reversi::Color,
};

/// No case is larger, so a result that is has no picture.
const MAX_SIDE: usize = 26;

/// The pictures of `trial`, whose results should be `right`.
pub fn of(function: &Function, trial: &Trial, right: &Expected) -> Vec<Picture> {
    let (arguments, exercise) = (&trial.arguments, function.exercise);
    let mut pictures = Vec::new();
    for (&name, value) in function.inputs.iter().zip(arguments) {
        if ["board", "slice", "shape"].contains(&name) {
            pictures.extend(picture(name, value, exercise));
        }
    }
    if let (Some(board), [_, _, _, _]) = (pictures.first_mut(), &arguments[..]) {
        mark(board, wholes(arguments), None);
    }
    let right: Vec<Value> = right.iter().map_while(Clone::clone).collect();
    let given = trial.results.as_deref().unwrap_or_default();
    let [mut yours, mut right] = [("yours", given), ("right", &right[..])]
        .map(|(title, results)| outcome(title, function, arguments, results));
    if let (Some(yours), Some(right)) = (&mut yours, &mut right)
        && !yours
            .rows
            .iter()
            .chain(&right.rows)
            .flatten()
            .any(|cell| cell.1)
    {
        for (given, wanted) in yours.rows.iter_mut().zip(&mut right.rows) {
            for (given, wanted) in given.iter_mut().zip(wanted) {
                (given.1, wanted.1) = (given.0 != wanted.0, given.0 != wanted.0);
            }
        }
    }
    pictures.extend(yours.into_iter().chain(right));
    pictures
}

/// The board that `results` stand for.
fn outcome(
    title: &'static str,
    function: &Function,
    arguments: &[Value],
    results: &[Value],
) -> Option<Picture> {
    let before = || picture(title, arguments.first()?, function.exercise);
    match (function.name, results) {
        ("pickNewPosition", [row, col]) => {
            let mut board = before()?;
            let disk = content(arguments[1].scalar()?, function.exercise);
            mark(&mut board, [row.whole()?, col.whole()?], Some(disk));
            Some(board)
        }
        (FOR_ROTATION | "find_best_place", [fits, row, col, rest @ ..]) if fits.whole()? == 1 => {
            let turns = if function.name == FOR_ROTATION {
                0
            } else {
                rest.first()?.whole()?
            };
            let (shape, mut board) = (turned(&arguments[1], turns), before()?);
            let [row, col] = [row.whole()?, col.whole()?].map(|number| number.min(2 * MAX_SIDE));
            for (index, &letter) in shape.cells.iter().enumerate() {
                if letter != f64::from(b' ') {
                    let at = [row + index / shape.cols, col + index % shape.cols];
                    mark(&mut board, at, Some(content(letter, function.exercise)));
                }
            }
            Some(board)
        }
        (_, [matrix, ..]) if matrix.class == Class::Text || function.name == "placeNewDisk" => {
            picture(title, matrix, function.exercise)
        }
        _ => None,
    }
}

/// Marks the cell at a row and column from 1, and puts `content` there.
fn mark(picture: &mut Picture, [row, col]: [usize; 2], content: Option<Content>) {
    let line = picture.rows.get_mut(row.wrapping_sub(1));
    if let Some(cell) = line.and_then(|line| line.get_mut(col.wrapping_sub(1))) {
        *cell = (content.unwrap_or(cell.0), true);
    }
}

/// A matrix as a board of `exercise`, if it can be one.
pub fn picture(title: &'static str, matrix: &Value, exercise: Exercise) -> Option<Picture> {
    let has_size = [matrix.rows, matrix.cols]
        .iter()
        .all(|side| (1..=MAX_SIDE).contains(side));
    let row = |cells: &[f64]| {
        cells
            .iter()
            .map(|&cell| (content(cell, exercise), false))
            .collect()
    };
    (has_size && matrix.class != Class::Other).then(|| Picture {
        title,
        rows: matrix.cells.chunks(matrix.cols).map(row).collect(),
    })
}

fn content(element: f64, exercise: Exercise) -> Content {
    let letter = char::from(element as u8);
    match (exercise, element) {
        (Exercise::Reversi, -1.0) => Content::Square(None),
        (Exercise::Reversi, 0.0) => Content::Square(Some(Color::Black)),
        (Exercise::Reversi, 1.0) => Content::Square(Some(Color::White)),
        (Exercise::Packing, _) if letter == ' ' => Content::Cell(Cell::Empty),
        (Exercise::Packing, _) if letter.is_ascii_uppercase() => Piece::from_letter(letter)
            .map_or(Content::Strange, |piece| Content::Cell(Cell::Piece(piece))),
        _ => Content::Strange,
    }
}

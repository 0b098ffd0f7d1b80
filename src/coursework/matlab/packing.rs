//! Judging the five packing functions that search for nothing.

use super::trial::{Arguments, Expected, Mistake, Runner, Verdict, wholes};
use crate::{
    packing::{self, Board, Cell, Piece, Shape, pose::Pose},
    players::octave::{Class, Value},
    seed::SeededRng,
};

const SPACE: f64 = b' ' as f64;

/// The shape that one of our cases holds.
pub fn shape_of(matrix: &Value) -> Shape {
    let board = matrix.to_board();
    Shape::from_fn(board.rows(), board.cols(), |row, col| board.at(row, col))
}

/// A shape's matrix after some clockwise quarter turns.
pub fn turned(shape: &Value, turns: usize) -> Value {
    shape_of(shape).turned(turns).matrix().into()
}

/// The shape of a pose.
pub fn shape_in(pose: Pose) -> Shape {
    pose.piece().shape().turned(pose.outline().turns)
}

/// A board in which each cell is `filled` with that chance, by any letter.
pub fn random_board(rows: usize, cols: usize, filled: f64, rng: &mut SeededRng) -> Board {
    Board::from_fn(rows, cols, |_, _| {
        let piece = rng.pick(&Piece::ALL).filter(|_| rng.fraction() < filled);
        piece.map_or(Cell::Empty, Cell::Piece)
    })
}

/// Empties the cells that `pose` covers with its corner at a row and column from 0.
pub fn carve(board: &mut Board, pose: Pose, row: usize, col: usize) {
    board.lift(packing::pose::Spot { pose, row, col });
}

/// Judges `make_board`.
pub fn make_board(runner: &mut Runner) -> Verdict {
    let sizes: [[usize; 2]; 8] = [
        [2, 3],
        [3, 2],
        [1, 1],
        [1, 4],
        [4, 1],
        [4, 4],
        [10, 10],
        [20, 10],
    ];
    let board = |class, element, [rows, cols]: [usize; 2]| -> Expected {
        vec![Some(Value::new(class, cols, vec![element; rows * cols]))]
    };
    #[rustfmt::skip]
    let mistakes: [Mistake; 4] = [
        ("swaps rows and columns", &|case| board(Class::Text, SPACE, wholes(&[case[1].clone(), case[0].clone()]))),
        ("gives zeros, not spaces", &|case| board(Class::Number, 0.0, wholes(case))),
        ("gives the number 32, not the character", &|case| board(Class::Number, SPACE, wholes(case))),
        ("gives char(0), not spaces", &|case| board(Class::Text, 0.0, wholes(case))),
    ];
    let cases = sizes.map(|size| size.map(Value::from).into()).into();
    runner.exact(
        cases,
        &|case| board(Class::Text, SPACE, wholes(case)),
        &mistakes,
    )
}

/// Judges `get_shape`.
pub fn get_shape(runner: &mut Runner) -> Verdict {
    let standard = |case: &[Value]| -> Value {
        let piece = case[0].to_text().chars().find_map(Piece::from_letter);
        piece.unwrap_or(Piece::I).shape().matrix().into()
    };
    let judge = |case: &[Value], results: &[Value]| {
        let (letter, right) = (case[0].to_text(), standard(case));
        let Some(given) = results.first() else {
            return Some(format!("does not set shape for {letter}"));
        };
        let is_a_turn = |shape: &Value| (0..4).any(|turns| turned(&right, turns).is_like(shape));
        let rows: Vec<_> = given.cells.chunks(given.cols.max(1)).collect();
        let mirror = Value::new(
            given.class,
            given.cols,
            rows.iter().rev().flat_map(|row| row.to_vec()),
        );
        let letters = given.cells.iter().filter(|&&cell| cell != SPACE).count();
        let is_blank = |index: usize, step: usize, length: usize| {
            (0..length).all(|along| given.cells[index + along * step] == SPACE)
        };
        let is_padded = || {
            (0..given.rows).any(|row| is_blank(row * given.cols, 1, given.cols))
                || (0..given.cols).any(|col| is_blank(col, given.cols, given.rows))
        };
        Some(match given.class {
            _ if is_a_turn(given) => return None,
            _ if is_a_turn(&mirror) => format!("gives the mirror image of {letter}"),
            Class::Text if letters == 4 && is_padded() => {
                format!("gives {letter} in a matrix that is not the smallest")
            }
            Class::Text => format!("gives the wrong shape for {letter}"),
            _ => "does not give a matrix of characters".into(),
        })
    };
    let trials = runner.attempt_all(Piece::ALL.map(|piece| vec![Value::text(&piece.to_string())]));
    runner.conclude(&trials, &judge, &|case| vec![Some(standard(case))], None)
}

fn case_at(board: &Board, shape: &Shape, row: usize, col: usize) -> Arguments {
    vec![board.into(), shape.matrix().into(), row.into(), col.into()]
}

/// The slice, if its corner is within `margin` cells of the last one that is possible.
fn sliced(case: &[Value], margin: usize, end_offset: usize) -> Expected {
    let (board, shape, [row, col]) = (case[0].to_board(), shape_of(&case[1]), wholes(&case[2..]));
    let slice = board.slice(&shape, row, col);
    match slice.filter(|_| board.slice(&shape, row + margin, col + margin).is_some()) {
        Some(slice) => vec![
            Some((&slice.cells).into()),
            Some((slice.end_row + end_offset).into()),
            Some((slice.end_col + end_offset).into()),
        ],
        None => vec![Some(Value::new(Class::Number, 0, []))],
    }
}

/// Judges `get_board_slice`.
pub fn get_board_slice(runner: &mut Runner) -> Verdict {
    let (mut cases, mut rng) = (Vec::new(), SeededRng::new(3));
    let poses = [
        (Piece::T, 0),
        (Piece::L, 1),
        (Piece::I, 0),
        (Piece::I, 1),
        (Piece::O, 0),
    ];
    for (rows, cols) in [(3, 4), (5, 3)] {
        for (piece, turns) in poses {
            let (board, shape) = (
                random_board(rows, cols, 0.6, &mut rng),
                piece.shape().turned(turns),
            );
            for (row, col) in
                (1..=rows + 1).flat_map(|row| (1..=cols + 1).map(move |col| (row, col)))
            {
                if row + shape.rows() <= rows + 2 && col + shape.cols() <= cols + 2 {
                    cases.push(case_at(&board, &shape, row, col));
                }
            }
            let outside = [(0, 1), (1, 0), (0, 0), (rows + 1, 1), (1, cols + 3)];
            cases.extend(outside.map(|(row, col)| case_at(&board, &shape, row, col)));
        }
    }
    let tall = random_board(20, 10, 0.5, &mut rng);
    cases.extend(
        [(19, 8), (12, 3), (20, 1)].map(|(row, col)| case_at(&tall, &Piece::S.shape(), row, col)),
    );
    let ends_swapped = |case: &[Value]| {
        let mut results = sliced(case, 0, 0);
        results[1..].reverse();
        results
    };
    let mistakes: [Mistake; 3] = [
        ("takes the last row and column for off the board", &|case| {
            sliced(case, 1, 0)
        }),
        (
            "gives an end row and column that are one too far",
            &|case| sliced(case, 0, 1),
        ),
        ("swaps the end row and the end column", &ends_swapped),
    ];
    runner.exact(cases, &|case| sliced(case, 0, 0), &mistakes)
}

fn placed(case: &[Value]) -> Expected {
    let (mut board, [row, col]) = (case[0].to_board(), wholes(&case[2..]));
    let placed = board.place(&shape_of(&case[1]), row, col);
    vec![placed.ok().map(|()| (&board).into())]
}

/// Judges `place_shape`, only where the shape fits.
pub fn place_shape(runner: &mut Runner) -> Verdict {
    let (mut cases, mut rng) = (Vec::new(), SeededRng::new(4));
    for (spare, filled) in [(1, 0.0), (1, 1.0), (0, 1.0), (3, 0.6)] {
        for pose in Pose::all() {
            let shape = shape_in(pose);
            let mut board =
                random_board(shape.rows() + spare, shape.cols() + spare, filled, &mut rng);
            let (row, col) = (rng.below(spare + 1), rng.below(spare + 1));
            carve(&mut board, pose, row, col);
            cases.push(case_at(&board, &shape, row + 1, col + 1));
        }
    }
    let pasted = |case: &[Value]| {
        let (mut board, shape, [row, col]) = (case[0].clone(), &case[1], wholes(&case[2..]));
        for (index, &cell) in shape.cells.iter().enumerate() {
            let (down, right) = (index / shape.cols, index % shape.cols);
            board.cells[(row - 1 + down) * board.cols + col - 1 + right] = cell;
        }
        vec![Some(board)]
    };
    let mistakes: [Mistake; 2] = [
        ("the shape's spaces wipe out what lies under them", &pasted),
        ("leaves the board as it was", &|case| {
            vec![Some(case[0].clone())]
        }),
    ];
    runner.exact(cases, &placed, &mistakes)
}

/// What `try_fit` gives, with the fill score changed by `score`, which is also given the shape's spaces.
fn tried(case: &[Value], score: fn(usize, usize) -> Option<usize>) -> Expected {
    let fit = packing::try_fit(&case[0].to_board(), &shape_of(&case[1]));
    match (fit.fits, score(fit.score, case[1].cells.len() - 4)) {
        (true, Some(score)) => vec![Some(true.into()), Some(score.into())],
        _ => vec![Some(false.into()), None],
    }
}

/// Judges `try_fit`.
pub fn try_fit(runner: &mut Runner) -> Verdict {
    let (mut cases, mut rng) = (Vec::new(), SeededRng::new(5));
    for pose in Pose::all() {
        let (shape, outline) = (shape_in(pose), pose.outline());
        let mut add = |filled: &[(usize, usize)]| {
            let mut slice = Board::from_fn(shape.rows(), shape.cols(), |_, _| Cell::Empty);
            for &(row, col) in filled {
                // The piece's own letter is filled too, which an equality test gets wrong.
                let letters = [
                    pose.piece(),
                    Piece::ALL[rng.below(7)],
                    Piece::ALL[rng.below(7)],
                ];
                slice.set(row, col, Cell::Piece(letters[rng.below(3)]));
            }
            cases.push(vec![Value::from(&slice), shape.matrix().into()]);
        };
        add(&[]);
        outline
            .spaces
            .chunks(1)
            .chain(outline.spaces.chunks(2))
            .for_each(&mut add);
        outline.cells.chunks(1).for_each(&mut add);
        add(&[&outline.cells[..], &outline.spaces[..]].concat());
    }
    #[rustfmt::skip]
    let mistakes: [Mistake; 6] = [
        ("scores the spaces over empty cells, not over filled ones", &|case| tried(case, |score, spaces| Some(spaces - score))),
        ("scores every space of the shape", &|case| tried(case, |_, spaces| Some(spaces))),
        ("scores the shape's own cells too", &|case| tried(case, |score, _| Some(score + 4))),
        ("always scores 0", &|case| tried(case, |_, _| Some(0))),
        ("wants the whole slice to be empty", &|case| tried(case, |score, _| (score == 0).then_some(0))),
        ("says that everything fits", &|_| vec![Some(true.into())]),
    ];
    let right = |case: &[Value]| tried(case, |score, _| Some(score));
    let passed = runner.exact(cases.clone(), &right, &mistakes)?;
    // Any score will do where the shape does not fit, but a caller that asks for one must get one.
    let clash = cases.into_iter().find(|case| right(case)[1].is_none());
    match clash.map(|case| runner.attempt(case)) {
        Some(trial)
            if trial
                .results
                .as_ref()
                .is_ok_and(|results| results.len() < 2) =>
        {
            let summary = "does not set score where the shape does not fit".into();
            Err(runner.failure(&trial, &right(&trial.arguments), summary))
        }
        _ => Ok(passed),
    }
}

//! Judging `placeNewDisk` and `pickNewPosition`, which must agree with ours.

use super::trial::{Arguments, Expected, Mistake, Runner, Verdict, wholes};
use crate::{
    players::octave::{Halt, Value},
    reversi::{self, Board, Color, DIRECTIONS, Square},
    seed::SeededRng,
};

const COLORS: [Color; 2] = [Color::Black, Color::White];
const DIRECTION_NAMES: [&str; 8] = [
    "up and left",
    "up",
    "up and right",
    "left",
    "right",
    "down and left",
    "down",
    "down and right",
];

type Direction = (isize, isize);

fn board_of(matrix: &Value) -> Board {
    let mut board = Board::empty(matrix.rows);
    for (square, &cell) in board.squares().zip(&matrix.cells) {
        board.set(square, (cell >= 0.0).then(|| COLORS[cell as usize]));
    }
    board
}

/// The squares from `from` to the edge, without `from` itself.
fn ray(board: &Board, from: Square, (down, right): Direction) -> Vec<Square> {
    let square = |steps: isize| {
        let row = (from.row() + 1).wrapping_add_signed(down * steps);
        board.square_at(row, (from.col() + 1).wrapping_add_signed(right * steps))
    };
    (1..).map_while(square).collect()
}

/// Writes `pattern` along a ray: `m` is the mover's disk, `o` the other's, and `.` nothing.
fn lay(board: &mut Board, from: Square, direction: Direction, pattern: &str, color: Color) {
    for (square, letter) in ray(board, from, direction).into_iter().zip(pattern.chars()) {
        board.set(
            square,
            (letter != '.').then(|| if letter == 'm' { color } else { !color }),
        );
    }
}

/// The square on an edge or in a corner from which a ray in `direction` crosses the whole board.
fn far_side(size: usize, (down, right): Direction) -> Square {
    let start = |step: isize| [size - 1, size / 2, 0][(step + 1) as usize];
    Square::new(start(down), start(right))
}

fn random_board(size: usize, filled: f64, rng: &mut SeededRng) -> Board {
    let mut board = Board::empty(size);
    for square in board.squares() {
        board.set(
            square,
            rng.pick(&COLORS).filter(|_| rng.fraction() < filled),
        );
    }
    board
}

fn placing_cases() -> Vec<Arguments> {
    let case = |board: &Board, at: Square, color: Color| -> Arguments {
        let numbers = [at.row() + 1, at.col() + 1, color as usize];
        [board.into()]
            .into_iter()
            .chain(numbers.map(Value::from))
            .collect()
    };
    let (mut cases, mut rng) = (Vec::new(), SeededRng::new(1));
    let long = ["oooooom", "oooooooooom"];
    for pattern in ["om", "oo", "mm", "o.", "oom", "o.m", "mom", ".om", "omom"]
        .iter()
        .chain(&long)
    {
        for (index, direction) in DIRECTIONS.into_iter().enumerate() {
            let (size, color) = (pattern.len() + 1, COLORS[(index + pattern.len()) % 2]);
            let (mut board, at) = (Board::empty(size), far_side(size, direction));
            lay(&mut board, at, direction, pattern, color);
            cases.push(case(&board, at, color));
            if *pattern == "om" {
                board.set(at, Some(COLORS[index / 4]));
                cases.push(case(&board, at, color));
            }
        }
    }
    for (size, boards) in [
        (1, 2),
        (2, 4),
        (3, 16),
        (4, 30),
        (5, 30),
        (6, 12),
        (8, 40),
        (9, 6),
        (10, 6),
    ] {
        for index in 0..boards {
            let mut board = random_board(size, 0.9, &mut rng);
            let at = Square::new(rng.below(size), rng.below(size));
            if index % 6 != 5 {
                board.set(at, None);
            }
            cases.push(case(&board, at, COLORS[index % 2]));
        }
    }
    let mut star = Board::empty(5);
    for direction in DIRECTIONS {
        lay(&mut star, Square::new(2, 2), direction, "om", Color::White);
    }
    cases.push(case(&star, Square::new(2, 2), Color::White));
    // The tiniest boards come last, as nothing can be reversed on them.
    cases.sort_by_key(|case| if case[0].rows < 3 { 99 } else { case[0].rows });
    cases
}

/// The rules of placing a disk, and the ways in which they are misread.
#[derive(Clone, Copy)]
struct Rules<'a> {
    looks: &'a dyn Fn(Direction) -> bool,
    needs_empty: bool,
    needs_closing: bool,
    jumps_gaps: bool,
    first_line_only: bool,
    places_if_illegal: bool,
    places_if_legal: bool,
    extra_count: usize,
}

const RIGHT: Rules = Rules {
    looks: &|_| true,
    needs_empty: true,
    needs_closing: true,
    jumps_gaps: false,
    first_line_only: false,
    places_if_illegal: false,
    places_if_legal: true,
    extra_count: 0,
};

impl Rules<'_> {
    fn place(self, arguments: &[Value]) -> Expected {
        let (mut board, [row, col, color]) = (board_of(&arguments[0]), wholes(&arguments[1..]));
        let (at, color) = (Square::new(row - 1, col - 1), COLORS[color]);
        let was_empty = board.at(at).is_none();
        let mut reversed = 0;
        for direction in DIRECTIONS
            .into_iter()
            .filter(|&direction| (self.looks)(direction))
        {
            let mut ray = ray(&board, at, direction);
            ray.retain(|&square| !self.jumps_gaps || board.at(square).is_some());
            let length = ray
                .iter()
                .take_while(|&&square| board.at(square) == Some(!color))
                .count();
            let is_closed = ray
                .get(length)
                .is_some_and(|&end| board.at(end) == Some(color));
            if (was_empty || !self.needs_empty)
                && (is_closed || !self.needs_closing)
                && (reversed == 0 || !self.first_line_only)
            {
                ray[..length]
                    .iter()
                    .for_each(|&square| board.set(square, Some(color)));
                reversed += length;
            }
        }
        if reversed > 0 && self.places_if_legal || was_empty && self.places_if_illegal {
            board.set(at, Some(color));
        }
        let counted = reversed + self.extra_count * usize::from(reversed > 0);
        vec![Some((&board).into()), Some(counted.into())]
    }
}

fn placed(arguments: &[Value]) -> Expected {
    let [row, col, color] = wholes(&arguments[1..]);
    let (after, reversed) =
        reversi::place_new_disk(&board_of(&arguments[0]), row, col, COLORS[color]);
    vec![Some((&after).into()), Some(reversed.into())]
}

/// Judges `placeNewDisk`.
pub fn place_new_disk(runner: &mut Runner) -> Verdict {
    let all_but = DIRECTIONS.map(|left_out| move |direction: Direction| direction != left_out);
    let never = DIRECTION_NAMES.map(|name| format!("never looks {name}"));
    #[rustfmt::skip]
    let mut misreadings = vec![
        ("misses the diagonals", Rules { looks: &|(down, right)| down * right == 0, ..RIGHT }),
        ("plays on a square that is taken", Rules { needs_empty: false, ..RIGHT }),
        ("reverses a line that is not closed", Rules { needs_closing: false, ..RIGHT }),
        ("reverses across an empty square", Rules { jumps_gaps: true, ..RIGHT }),
        ("reverses in one direction only", Rules { first_line_only: true, ..RIGHT }),
        ("puts the disk down on an illegal square", Rules { places_if_illegal: true, ..RIGHT }),
        ("does not put the new disk down", Rules { places_if_legal: false, ..RIGHT }),
        ("counts the new disk as reversed", Rules { extra_count: 1, ..RIGHT }),
    ];
    for (name, looks) in never.iter().zip(&all_but) {
        misreadings.push((name, Rules { looks, ..RIGHT }));
    }
    let models: Vec<_> = (misreadings.iter())
        .map(|&(name, rules)| (name, move |arguments: &[Value]| rules.place(arguments)))
        .collect();
    let mistakes: Vec<Mistake> = models
        .iter()
        .map(|(name, model)| (*name, model as _))
        .collect();
    let cases = placing_cases();
    let standard: Vec<_> = cases
        .iter()
        .filter(|case| case[0].rows == 8)
        .cloned()
        .collect();
    let mut verdict = runner.exact(cases, &placed, &mistakes);
    if let Err(failed) = &mut verdict
        && matches!(failed.halt, None | Some(Halt::Raised(_)))
        && failed
            .case
            .pictures
            .first()
            .is_some_and(|board| board.rows.len() != 8)
        && standard
            .into_iter()
            .all(|case| runner.attempt(case.clone()).gave(&placed(&case)))
    {
        failed.summary = format!("works on 8x8, but on another size it {}", failed.summary);
    }
    verdict
}

fn picking_case(board: &Board, color: Color) -> Arguments {
    vec![board.into(), (color as usize).into()]
}

/// A call takes long, so each case is there for a reason.
fn picking_cases() -> Vec<Arguments> {
    const UP: Direction = (-1, 0);
    const DOWN: Direction = (1, 0);
    const LEFT: Direction = (0, -1);
    const RIGHTWARD: Direction = (0, 1);
    // Each line is a square from 0, a direction, and the disks along it.
    let designed: [&[(usize, usize, Direction, &str)]; 12] = [
        &[(2, 2, RIGHTWARD, "om")],
        &[(1, 1, RIGHTWARD, "om"), (5, 1, RIGHTWARD, "om")],
        &[(3, 1, DOWN, "om"), (3, 6, DOWN, "om")],
        &[(1, 6, DOWN, "om"), (5, 1, RIGHTWARD, "om")],
        &[(0, 3, DOWN, "om"), (7, 7, UP, "oom")],
        &[(0, 0, (1, 1), "oom"), (6, 6, LEFT, "om")],
        &[(0, 7, (1, -1), "ooom"), (7, 2, RIGHTWARD, "oom")],
        &[(7, 0, (-1, 1), "oooooom"), (0, 0, RIGHTWARD, "ooooom")],
        &[
            (6, 6, LEFT, "oom"),
            (6, 6, UP, "oom"),
            (0, 0, RIGHTWARD, "ooom"),
        ],
        &[
            (5, 5, (-1, -1), "oom"),
            (0, 0, RIGHTWARD, "oooo.m"),
            (7, 0, RIGHTWARD, "ooooooo"),
        ],
        &[(3, 2, RIGHTWARD, "mom"), (6, 0, RIGHTWARD, "oo")],
        &[(1, 0, RIGHTWARD, "moom"), (5, 3, DOWN, "om")],
    ];
    let mut cases = Vec::new();
    for (index, lines) in designed.into_iter().enumerate() {
        let (mut board, color) = (Board::empty(8), COLORS[index % 2]);
        for &(row, col, direction, pattern) in lines {
            lay(&mut board, Square::new(row, col), direction, pattern, color);
        }
        cases.push(picking_case(&board, color));
    }
    // The only legal square is a corner, and its line runs along an edge to the next corner.
    for (row, col) in [(0, 0), (0, 7), (7, 0), (7, 7)] {
        let inward = [
            if row == 0 { DOWN } else { UP },
            if col == 0 { RIGHTWARD } else { LEFT },
        ];
        for (direction, color) in inward.into_iter().zip(COLORS) {
            let mut board = Board::empty(8);
            lay(
                &mut board,
                Square::new(row, col),
                direction,
                "oooooom",
                color,
            );
            cases.push(picking_case(&board, color));
        }
    }
    let mut rng = SeededRng::new(2);
    for filled in [
        0.4, 0.6, 0.7, 0.8, 0.8, 0.85, 0.85, 0.9, 0.9, 0.9, 0.9, 0.95, 0.95, 0.95, 1.0,
    ] {
        cases.push(picking_case(
            &random_board(8, filled, &mut rng),
            COLORS[cases.len() % 2],
        ));
    }
    // The start has four equal squares.
    let start = Board::standard(8).map(|board| picking_case(&board, Color::Black));
    cases.splice(1..1, start);
    cases
}

/// The square with the greatest `rank`, which is given what the square reverses, its row and its column.
fn pick_by(arguments: &[Value], rank: fn(isize, isize, isize) -> Option<[isize; 3]>) -> Expected {
    let (board, [color]) = (board_of(&arguments[0]), wholes(&arguments[1..]));
    let ranked = board.squares().filter_map(|square| {
        let (row, col) = (square.row() + 1, square.col() + 1);
        let (_, reversed) = reversi::place_new_disk(&board, row, col, COLORS[color]);
        Some((
            rank(reversed as isize, row as isize, col as isize)?,
            row,
            col,
        ))
    });
    let (_, row, col) = ranked.max().unwrap_or_default();
    vec![Some(row.into()), Some(col.into())]
}

fn picked(arguments: &[Value]) -> Expected {
    let [color] = wholes(&arguments[1..]);
    let (row, col) = reversi::pick_new_position(&board_of(&arguments[0]), COLORS[color]);
    vec![Some(row.into()), Some(col.into())]
}

/// Judges `pickNewPosition`.
pub fn pick_new_position(runner: &mut Runner) -> Verdict {
    #[rustfmt::skip]
    let mistakes: [Mistake; 11] = [
        ("ties go to the last square", &|case| pick_by(case, |n, r, c| (n > 0).then_some([n, r, c]))),
        ("ties go to the last square, even when none is legal", &|case| pick_by(case, |n, r, c| Some([n, r, c]))),
        ("ties go to the first square column by column, not row by row", &|case| pick_by(case, |n, r, c| (n > 0).then_some([n, -c, -r]))),
        ("takes the first legal square, not the best", &|case| pick_by(case, |n, r, c| (n > 0).then_some([0, -r, -c]))),
        ("takes the last legal square, not the best", &|case| pick_by(case, |n, r, c| (n > 0).then_some([0, r, c]))),
        ("takes the square that reverses fewest", &|case| pick_by(case, |n, r, c| (n > 0).then_some([-n, -r, -c]))),
        ("does not give (0, 0) when no square is legal", &|case| pick_by(case, |n, r, c| Some([n, -r, -c]))),
        ("misses a square that reverses one disk", &|case| pick_by(case, |n, r, c| (n > 1).then_some([n, -r, -c]))),
        ("never tries the last row and column", &|case| pick_by(case, |n, r, c| (n > 0 && r.max(c) < 8).then_some([n, -r, -c]))),
        ("always plays black", &|case| picked(&[case[0].clone(), 0.into()])),
        ("always plays white", &|case| picked(&[case[0].clone(), 1.into()])),
    ];
    let mut passed = runner.exact(picking_cases(), &picked, &mistakes)?;
    for size in [4, 10] {
        let (mut board, corner) = (Board::empty(size), Square::new(size - 1, size - 1));
        lay(&mut board, corner, (-1, -1), "oom", Color::Black);
        let case = picking_case(&board, Color::Black);
        if !runner.attempt(case.clone()).gave(&picked(&case)) {
            passed.notes.push(format!(
                "fails on {size}x{size}; the exercise asks only for 8x8"
            ));
            break;
        }
    }
    Ok(passed)
}

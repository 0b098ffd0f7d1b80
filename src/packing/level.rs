//! Graded puzzles on shaped boards.
//!
//! A level has a few shapes, and an effort that its puzzles should cost. A puzzle's effort is the
//! number of pieces that a search with no insight lays before it has a solution.

use std::{fmt, str::FromStr};

use super::{Board, Cell, Piece, puzzle, sequence};
use crate::{seed::SeededRng, stop::Stop, text};

/// The sets of pieces that are drawn for a puzzle. The one nearest to the level's effort is taken.
const CANDIDATES: usize = 6;
/// The searches whose efforts are averaged.
const SEARCHES: u32 = 6;
/// One search gives up after laying this many pieces.
const MAX_EFFORT: u32 = 30_000;

/// Each level's name and effort.
const LEVELS: [(&str, f64); 5] = [
    ("Warm-up", 8.0),
    ("Easy", 40.0),
    ("Medium", 200.0),
    ("Hard", 800.0),
    ("Fiendish", 6000.0),
];

/// Each level's shapes, with `x` for a cell and `/` between rows. None has more than 128 places.
const SHAPES: [[(&str, &str); 3]; 5] = [
    [
        ("Boot", "xxx../xxx../xxxxx/xxxxx"),
        ("Cup", "xx..xx/xxxxxx/xxxxxx"),
        ("Hat", ".xxxx./.xxxx./xxxxxx/xxxxxx"),
    ],
    [
        ("Diamond", "..xx../.xxxx./xxxxxx/xxxxxx/.xxxx./..xx.."),
        ("Arch", ".xxxx./xxxxxx/xxxxxx/xx..xx/xx..xx"),
        ("House", "..xx../.xxxx./xxxxxx/xxxxxx/xxxxxx/xx..xx"),
    ],
    [
        ("Ring", "xxxxxx/xxxxxx/xx..xx/xx..xx/xxxxxx/xxxxxx"),
        (
            "Heart",
            ".xx..xx./xxxxxxxx/xxxxxxxx/.xxxxxx./..xxxx../...xx...",
        ),
        (
            "Tree",
            "...xx.../..xxxx../.xxxxxx./xxxxxxxx/xxxxxxxx/...xx.../...xx...",
        ),
    ],
    [
        (
            "Castle",
            "xx.xx.xx/xx.xx.xx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxx..xxx/xxx..xxx",
        ),
        (
            "Cat",
            "xx....xx/xxx..xxx/xxxxxxxx/xx.xx.xx/xxxxxxxx/xxxxxxxx/xxx..xxx/.xxxxxx.",
        ),
        (
            "Mushroom",
            "..xxxx../.xxxxxx./xxxxxxxx/xxxxxxxx/..xxxx../..xxxx../.xxxxxx.",
        ),
    ],
    [
        (
            "Ghost",
            ".xxxxxx./xxxxxxxx/xx.xx.xx/xx.xx.xx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xx.xx.xx",
        ),
        (
            "Fish",
            "..xxxx..xx/.xxxxxx.xx/xxxxxxxxxx/xxxxxxxxxx/.xxxxxx.xx/..xxxx..xx",
        ),
        (
            "Skull",
            "..xxxxxx../.xxxxxxxx./xxxxxxxxxx/xx..xx..xx/xxxxxxxxxx/.xxxxxxxx./..xxxxxx../..xxxxxx..",
        ),
    ],
];

/// How hard a puzzle is. It is written as its number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    /// Every level, the easiest first.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// Its number and name: `Level 3 · Medium`.
    pub fn title(self) -> String {
        format!("Level {self} · {}", LEVELS[self.0].0)
    }

    /// The next harder level, if there is one.
    pub fn harder(self) -> Option<Self> {
        Self::ALL.get(self.0 + 1).copied()
    }

    /// The empty board of its puzzle with this seed. Seeds that follow each other give different shapes.
    pub fn board(self, seed: u64) -> Board {
        let shapes = &SHAPES[self.0];
        board_of(shapes[(seed % shapes.len() as u64) as usize].1)
    }

    /// The name of a board, if it is one of this level's shapes.
    pub fn shape_name(self, board: &Board) -> Option<&'static str> {
        let mut shapes = SHAPES[self.0].iter();
        shapes
            .find(|(_, drawing)| board_of(drawing) == *board)
            .map(|shape| shape.0)
    }

    /// The pieces of its puzzle with this seed. They fill [`Level::board`].
    pub fn pieces(self, seed: u64, stop: &Stop) -> sequence::Counts {
        let (board, mut rng) = (self.board(seed), SeededRng::stream(seed, 3));
        let candidates = (0..CANDIDATES).map(|_| {
            let spots = puzzle::generate(&board, rng.next_u64(), stop);
            let counts = sequence::count(spots.iter().map(|spot| spot.piece()));
            let miss = (effort(&board, counts, &mut rng) / LEVELS[self.0].1)
                .ln()
                .abs();
            (counts, miss)
        });
        let nearest = candidates.min_by(|one, other| one.1.total_cmp(&other.1));
        nearest.map_or([0; 7], |(counts, _)| counts)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

impl FromStr for Level {
    type Err = text::OutOfRange;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::whole_number(text, 1..=Self::ALL.len()).map(|number| Self(number - 1))
    }
}

fn board_of(drawing: &str) -> Board {
    let rows: Vec<&[u8]> = drawing.split('/').map(str::as_bytes).collect();
    Board::from_fn(rows.len(), rows[0].len(), |row, col| match rows[row][col] {
        b'x' => Cell::Empty,
        _ => Cell::Blocked,
    })
}

/// The mean number of pieces laid by searches that cover the first empty cell in a random order.
fn effort(board: &Board, counts: sequence::Counts, rng: &mut SeededRng) -> f64 {
    let bit = |(row, col): (usize, usize)| 1u128 << (row * board.cols() + col);
    let empty = board
        .positions()
        .filter(|&(row, col)| board.is_empty(row, col));
    let empty: u128 = empty.map(bit).sum();
    let mut covers = vec![Vec::new(); board.rows() * board.cols()];
    for spot in Piece::ALL.into_iter().flat_map(|piece| board.spots(piece)) {
        let cells: u128 = spot.cells().into_iter().map(bit).sum();
        covers[cells.trailing_zeros() as usize].push((spot.piece(), cells));
    }
    let efforts = (0..SEARCHES).map(|_| {
        covers.iter_mut().for_each(|ways| rng.shuffle(ways));
        let mut laid = 0;
        search(&covers, empty, &mut { counts }, &mut laid);
        laid
    });
    f64::from(efforts.sum::<u32>()) / f64::from(SEARCHES)
}

/// Says whether the search is over. `covers` has, for each cell, the places whose first cell it is.
fn search(
    covers: &[Vec<(Piece, u128)>],
    empty: u128,
    left: &mut sequence::Counts,
    laid: &mut u32,
) -> bool {
    if empty == 0 || *laid >= MAX_EFFORT {
        return true;
    }
    for &(piece, cells) in &covers[empty.trailing_zeros() as usize] {
        if cells & !empty == 0 && left[piece as usize] > 0 {
            *laid += 1;
            left[piece as usize] -= 1;
            if search(covers, empty ^ cells, left, laid) {
                return true;
            }
            left[piece as usize] += 1;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{packing::solver, search::Budget};

    #[test]
    fn every_puzzle_fills_its_shape_and_each_level_costs_more_than_the_last() {
        let mut easier = 0.0;
        for level in Level::ALL {
            let efforts = (0..6).map(|seed| {
                let (board, pieces) = (level.board(seed), level.pieces(seed, &Stop::new()));
                let name = level.shape_name(&board).unwrap();
                assert_eq!(4 * pieces.iter().sum::<usize>(), board.gaps(), "{name}");
                let solution = solver::solve(&board, &pieces, Budget::UNLIMITED);
                assert_eq!(4 * solution.spots.len(), board.gaps(), "{name}");
                // These searches are not those that chose the pieces.
                effort(&board, pieces, &mut SeededRng::new(99)).ln()
            });
            let effort = (efforts.sum::<f64>() / 6.0).exp();
            println!("{}: {effort:.0}", level.title());
            assert!(effort > 2.0 * easier, "{level}: {effort} after {easier}");
            easier = effort;
        }
    }
}

//! What the evaluation looks at: groups of squares, each read as a number in base 3.
//!
//! Twelve views are laid out around the corner a1 and along the top edge, and repeated for each
//! quarter turn of the board. A view's number selects a row of weights in its pattern's table.

use std::ops::Range;

use super::board::{Board, CORNERS, QUADRANTS};

/// Views for each quarter turn.
pub const VIEWS: usize = 12;

/// The first views belong to the corner, the others to the edge.
pub const CORNER_VIEWS: usize = 7;

/// The number that each view reads, turn by turn.
pub type Indices = [u16; 4 * VIEWS];

/// Each view's table and squares, lowest digit first. In octal a square reads as row, column.
pub const LAYOUT: [(usize, &[usize]); VIEWS] = [
    (0, &[0o00, 0o01, 0o10, 0o11, 0o02, 0o20, 0o12, 0o21, 0o22]),
    (
        1,
        &[0o00, 0o01, 0o10, 0o11, 0o02, 0o12, 0o03, 0o13, 0o04, 0o14],
    ),
    (
        1,
        &[0o00, 0o10, 0o01, 0o11, 0o20, 0o21, 0o30, 0o31, 0o40, 0o41],
    ),
    (2, &[0o33, 0o44, 0o22, 0o55, 0o11, 0o66, 0o00, 0o77]),
    (3, &[0o33, 0o24, 0o42, 0o15, 0o51, 0o06, 0o60]),
    (4, &[0o23, 0o32, 0o14, 0o41, 0o05, 0o50]),
    (5, &[0o22, 0o12, 0o21, 0o13, 0o31, 0o03, 0o30, 0o04, 0o40]),
    (
        6,
        &[0o11, 0o16, 0o03, 0o04, 0o02, 0o05, 0o01, 0o06, 0o00, 0o07],
    ),
    (
        7,
        &[0o13, 0o14, 0o12, 0o15, 0o03, 0o04, 0o02, 0o05, 0o00, 0o07],
    ),
    (8, &[0o13, 0o14, 0o12, 0o15, 0o11, 0o16, 0o10, 0o17]),
    (9, &[0o23, 0o24, 0o22, 0o25, 0o21, 0o26, 0o20, 0o27]),
    (10, &[0o33, 0o34, 0o32, 0o35, 0o31, 0o36, 0o30, 0o37]),
];

/// The table of corner mobility comes first, and has this many rows.
pub const MOBILITY_ROWS: usize = 17 * 8 * 8 * 4;

/// Where each view's table begins.
pub const FIRST_ROWS: [usize; VIEWS] = {
    let mut first = [MOBILITY_ROWS; VIEWS];
    let mut view = 1;
    while view < VIEWS {
        let shared = LAYOUT[view].0 == LAYOUT[view - 1].0;
        first[view] = first[view - 1] + if shared { 0 } else { rows_of(view - 1) };
        view += 1;
    }
    first
};

/// The rows of all the tables together.
pub const ROWS: usize = FIRST_ROWS[VIEWS - 1] + rows_of(VIEWS - 1);

/// The rows of the views along an edge.
pub const EDGE_ROWS: Range<usize> = FIRST_ROWS[CORNER_VIEWS]..ROWS;

/// For each row, the one that its view reads in a mirror: one along the diagonal for a corner's
/// view, and one that swaps the ends for an edge's.
pub fn images() -> Vec<u32> {
    let mut images: Vec<u32> = (0..ROWS as u32).collect();
    for (view, (_, squares)) in LAYOUT.iter().enumerate() {
        let mirror = |square: usize| {
            if view < CORNER_VIEWS {
                square % 8 * 8 + square / 8
            } else {
                square ^ 7
            }
        };
        let places = squares
            .iter()
            .map(|&square| squares.iter().position(|&other| other == mirror(square)));
        // The two 2×5 views are each other's mirror image, and share a table instead.
        let Some(places) = places.collect::<Option<Vec<_>>>() else {
            continue;
        };
        let table = &mut images[FIRST_ROWS[view]..];
        for (digit, place) in places.into_iter().enumerate() {
            let unit = 3usize.pow(digit as u32);
            for index in unit..3 * unit {
                table[index] = table[index - unit] + 3u32.pow(place as u32);
            }
        }
    }
    images
}

/// How many different numbers a view can read.
#[inline]
pub const fn rows_of(view: usize) -> usize {
    3usize.pow(LAYOUT[view].1.len() as u32)
}

/// The square behind one digit of one of the 48 [`Indices`], if the pattern is that long.
pub const fn square_of(index: usize, digit: usize) -> Option<usize> {
    let squares = LAYOUT[index % VIEWS].1;
    if digit >= squares.len() {
        return None;
    }
    let (mut square, mut turns) = (squares[digit], index / VIEWS);
    while turns > 0 {
        square = square % 8 * 8 + 7 - square / 8;
        turns -= 1;
    }
    Some(square)
}

/// What the disks in each half of each board row add to every index.
static HALF_ROWS: [[Indices; 16]; 16] = {
    let mut sums = [[[0; 4 * VIEWS]; 16]; 16];
    let mut i = 0;
    while i < 4 * VIEWS * 10 * 16 {
        let (index, digit, disks) = (i / 160, i / 16 % 10, i % 16);
        if let Some(square) = square_of(index, digit)
            && disks >> (square % 4) & 1 == 1
        {
            sums[square / 4][disks][index] += 3u16.pow(digit as u32);
        }
        i += 1;
    }
    sums
};

/// Reads every view: a digit is 0 for an empty square, 1 for the mover's disk, 2 for the other's.
#[inline(always)]
pub fn indices(board: Board) -> Indices {
    let mut sums = [0u16; 4 * VIEWS];
    for (half, table) in HALF_ROWS.iter().enumerate() {
        let mine = &table[(board.mine >> (4 * half)) as usize & 15];
        let theirs = &table[(board.theirs >> (4 * half)) as usize & 15];
        for i in 0..sums.len() {
            sums[i] = sums[i].wrapping_add(mine[i]).wrapping_add(theirs[i] << 1);
        }
    }
    sums
}

/// For each quadrant, the row for its empty squares, both sides' moves there, and who can take
/// its corner.
#[inline(always)]
pub fn mobility_rows(board: Board, my_moves: u64, their_moves: u64) -> [usize; 4] {
    let mut rows = [0; 4];
    for (row, quadrant) in rows.iter_mut().zip(QUADRANTS) {
        let count = |squares: u64| (squares & quadrant).count_ones() as usize;
        let side =
            |moves: u64| count(moves).min(7) * 2 + usize::from(moves & quadrant & CORNERS != 0);
        *row = (count(board.empty()) * 16 + side(my_moves)) * 16 + side(their_moves);
    }
    rows
}

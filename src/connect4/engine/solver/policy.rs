//! A small network that orders the moves on 6x7, cheapest proof first. It changes only how long a
//! search takes, never its answer.
//!
//! Each fact about the position, and each about one move, picks a row of weights. The move's rank is
//! the sum of those rows, with negative entries dropped, times an output row for the move's cell.

use super::key::Reduced;
use super::moves::{FEATURES, Moves, features};
use super::parity::FollowUp;
use super::position::Position;
use super::shape::STANDARD;
use super::word::Word;

/// The length of a row.
pub const WIDTH: usize = 32;
/// The number of rows.
pub const ROWS: usize = 27 * PLANE;
/// Weights are stored in units of one over this.
pub const SCALE: f32 = 256.0;
/// How many rows the facts about one move pick.
pub const MOVE_ROWS: usize = 5;
/// What the file of weights begins with.
pub const HEADER: &[u8] = b"plyground connect4 policy 1\n";

/// The output rows.
pub const OUTPUT_ROWS: std::ops::Range<usize> = OUTPUT..THREATS_MADE;

/// Rows come in planes of 64: one for each cell, or for each value of some other fact.
const PLANE: usize = 64;
const TARGET: usize = 5 * PLANE;
const CELL: usize = 6 * PLANE;
const OUTPUT: usize = 8 * PLANE;
const THREATS_MADE: usize = 10 * PLANE;
const NEW_THREAT: usize = 18 * PLANE;
const REPLY: usize = 19 * PLANE;
const OUTLOOK: usize = 23 * PLANE;

type Row = [i16; WIDTH];

/// A bias toward the centre, for each column of distance from it. With it, different lines of play
/// reach the same positions more often, and so share table entries.
const CENTRE_LEAN: i32 = 100;

/// Keeps each row in one cache line.
#[repr(align(64))]
struct Aligned([Row; ROWS]);

static WEIGHTS: Aligned = Aligned(read(include_bytes!("policy.bin")));

/// Decodes the file while compiling: after [`HEADER`], every row's weights, little-endian.
const fn read(file: &[u8]) -> [Row; ROWS] {
    assert!(
        file.len() == HEADER.len() + 2 * WIDTH * ROWS,
        "policy.bin has another layout"
    );
    let mut rows = [[0; WIDTH]; ROWS];
    let mut index = 0;
    while index < WIDTH * ROWS {
        assert!(
            index >= HEADER.len() || file[index] == HEADER[index],
            "policy.bin has another version"
        );
        let at = HEADER.len() + 2 * index;
        rows[index / WIDTH][index % WIDTH] = i16::from_le_bytes([file[at], file[at + 1]]);
        index += 1;
    }
    rows
}

/// Calls `pick` with the row of each fact about a position.
#[inline(always)]
pub fn position_rows(
    position: &Position<u64>,
    reduced: &Reduced<u64>,
    target: i32,
    mut pick: impl FnMut(usize),
) {
    let planes = [
        position.mine & reduced.mine.lines,
        position.theirs & reduced.theirs.lines,
        reduced.mine.threats,
        reduced.theirs.threats,
        position.filled() + STANDARD.bottom,
    ];
    for (plane, mut cells) in planes.into_iter().enumerate() {
        while cells != 0 {
            pick(plane * PLANE + cells.first() as usize % PLANE);
            cells &= cells - 1;
        }
    }
    pick(TARGET + 2 * (target.clamp(-7, 8) + 7) as usize + (position.empties & 1) as usize);
    pick(TARGET + 32 + (position.plies_to_decide(target) as usize / 2) % 32);
}

/// The rows of the facts about the move to `cell`, which leads to `child`. The first is the cell's.
#[inline(always)]
pub fn move_rows(position: &Position<u64>, cell: u64, child: &Position<u64>) -> [u32; MOVE_ROWS] {
    let shape = &STANDARD;
    let side = (position.empties & 1) as u32;
    let index = |cells: u64| (cells.wrapping_sub(1) & !cells).count() % 64;
    let counts = features(shape, position, child);
    let mut kinds = side << FEATURES;
    for (feature, count) in counts.into_iter().enumerate() {
        kinds |= u32::from(count != 0) << feature;
    }
    let made = child.their_threats & !position.my_threats;
    let denied = shape.threats(position.theirs | cell, child.filled()) & !position.their_threats;

    // The likeliest reply is the forced one, or else the one on top.
    let forced = shape.playable(child.filled()) & child.their_threats;
    let next = child.play(
        shape,
        if forced != 0 {
            forced
        } else {
            cell << 1 & shape.cells
        },
    );
    let playable = shape.playable(next.filled());
    let my_checks = shape.threat_makers(next.mine, shape.cells & !next.filled()) & playable;
    let reply = (next.their_threats & !position.their_threats)
        .count()
        .min(3)
        | my_checks.count().min(3) << 2
        | u32::from(next.their_threats & playable != 0) << 4
        | u32::from(forced != 0) << 5
        | denied.count().min(3) << 6;

    let follow_up = FollowUp::of(shape, child);
    let outlook = follow_up.leaks(shape).count().min(7)
        | child.safe_moves(shape).count() << 3
        | u32::from(follow_up.possible) << 6
        | side << 7;
    [
        CELL as u32 + side * PLANE as u32 + index(cell),
        THREATS_MADE as u32 + kinds,
        NEW_THREAT as u32 + index(made | 1 << 63),
        REPLY as u32 + reply,
        OUTLOOK as u32 + outlook,
    ]
}

/// The output row of a move with these [`move_rows`].
#[inline(always)]
pub fn output_row(cell_row: u32) -> usize {
    cell_row as usize - CELL + OUTPUT
}

/// Ranks the `moves` of `position`, for a search that asks whether it scores `target`.
#[inline(always)]
pub fn rank<W: Word>(
    moves: &mut Moves<W>,
    position: &Position<W>,
    reduced: &Reduced<W>,
    target: i32,
) {
    let weights = &WEIGHTS.0;
    let mut shared = [0; WIDTH];
    position_rows(
        &position.cast(),
        &reduced.cast(),
        target,
        #[inline(always)]
        |row| add(&mut shared, &weights[row]),
    );
    let mut rows = [[0; 8]; MOVE_ROWS];
    for col in 0..8 {
        let picked = move_rows(
            &position.cast(),
            moves.cells[col].limb(0),
            &moves.child(position, col).cast(),
        );
        for (fact, row) in rows.iter_mut().zip(picked) {
            fact[col] = row;
        }
    }
    let mut promises = [0; 8];
    for col in 0..STANDARD.cols as usize {
        let mut hidden = shared;
        for fact in &rows {
            add(&mut hidden, &weights[fact[col] as usize]);
        }
        let output = &weights[output_row(rows[0][col])];
        for unit in 0..WIDTH {
            promises[col] += i32::from(hidden[unit].max(0)) * i32::from(output[unit]);
        }
    }
    for (col, promise) in promises.into_iter().enumerate() {
        moves.set_rank(col, (promise >> 8) - CENTRE_LEAN * (col as i32 - 3).abs());
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for unit in 0..WIDTH {
        sum[unit] = sum[unit].wrapping_add(row[unit]);
    }
}

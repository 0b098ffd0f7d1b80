//! Small networks that order the moves, cheapest proof first. They change only how long a search
//! takes, never its answer.
//!
//! Each fact about the position, and each about one move, picks a row of weights. The move's rank is
//! the sum of those rows, with negative entries dropped, times an output row. One network serves a
//! board of [`any_size`]. The [`standard`] board has its own, which knows each cell by name.

pub mod any_size;
pub mod standard;

use std::ops::Range;

use super::layout::Layout;
use super::moves::{Moves, each_lane, vectors};
use super::position::Position;
use super::shape::{MAX_COLS, Shape};
use super::word::Word;

/// With fewer plies left than this, a network does not repay its time.
pub const FEWEST_PLIES: i32 = 9;
/// The length of a row.
pub const WIDTH: usize = 32;
/// Weights are stored in units of one over this.
pub const SCALE: f32 = 256.0;

/// A bias toward the centre, for each column of distance from it. With it, different lines of play
/// reach the same positions more often, and so share table entries.
const CENTRE_LEAN: i32 = 100;

/// The weights that one fact picks, as they are in the file.
pub type Row = [[u8; 2]; WIDTH];

/// The layout of one network's file: the header, then every row's weights, little-endian.
pub struct Format {
    /// What the file begins with.
    pub header: &'static [u8],
    /// The number of rows.
    pub rows: usize,
    /// The output rows.
    pub outputs: Range<usize>,
}

/// Keeps each row in one cache line.
#[repr(align(64))]
struct Weights<const ROWS: usize>([Row; ROWS]);

impl<const ROWS: usize> Weights<ROWS> {
    /// Checks a file and takes its rows, while compiling.
    const fn read(format: &Format, file: &[u8]) -> Self {
        let (header, weights) = file.split_at(format.header.len());
        let mut index = 0;
        while index < header.len() {
            assert!(
                header[index] == format.header[index],
                "the weights have another version"
            );
            index += 1;
        }
        assert!(
            weights.len() == size_of::<Self>(),
            "the weights have another layout"
        );
        Self(*weights.as_chunks().0.as_chunks().0.first_chunk().unwrap())
    }
}

/// What one network is told of a position, with `N` facts about each move.
pub trait Facts<W, const N: usize> {
    /// Its file.
    const FORMAT: Format;

    /// The weights that are built in.
    fn weights() -> &'static [Row];
    /// Calls `pick` with the row of each fact about the position.
    fn position_rows(&self, pick: impl FnMut(usize));
    /// The rows of the facts about the move to `cell`, which leads to `child`. Free of branches, so
    /// that it runs for all moves in one vector.
    fn move_rows(&self, cell: W, child: &Position<W>) -> [u32; N];
    /// The output row of a move, given the first of its [`Self::move_rows`].
    fn output_row(&self, first_row: usize) -> usize;
}

/// Ranks the `moves` of `position`, for a search that asks whether it scores `target`.
#[inline(always)]
pub fn rank<L: Layout>(
    layout: &L,
    moves: &mut Moves<L::Word>,
    position: &Position<L::Word>,
    target: i32,
) {
    let shape = layout.shape();
    if L::STANDARD {
        let facts = standard::Cells::of(position, target);
        rank_by(&facts, moves, shape, position);
    } else {
        let facts = any_size::Survey::of(shape, position, target);
        rank_by(&facts, moves, shape, position);
    }
}

#[inline(always)]
fn rank_by<W: Word, const N: usize, F: Facts<W, N>>(
    facts: &F,
    moves: &mut Moves<W>,
    shape: &Shape<W>,
    position: &Position<W>,
) {
    let weights = F::weights();
    let mut shared = [0; WIDTH];
    facts.position_rows(
        #[inline(always)]
        |row| add(&mut shared, &weights[row]),
    );
    let mut rows = [[0; MAX_COLS]; N];
    each_lane!(lane < moves.lanes(shape), {
        let picked = facts.move_rows(moves.cells[lane], &moves.child(position, lane));
        for fact in 0..N {
            rows[fact][lane] = picked[fact] as u16;
        }
    });
    for lane in 0..moves.lanes(shape) {
        let mut hidden = shared;
        for fact in &rows {
            add(&mut hidden, &weights[usize::from(fact[lane])]);
        }
        let output = &weights[facts.output_row(rows[0][lane].into())];
        let mut promise = 0;
        for unit in 0..WIDTH {
            promise += i32::from(hidden[unit].max(0)) * i32::from(i16::from_le_bytes(output[unit]));
        }
        let from_centre = (i32::from(moves.places[lane]) + 1) / 2;
        moves.promises[lane] = (promise >> 8) - CENTRE_LEAN * from_centre;
    }
}

#[inline(always)]
fn add(sum: &mut [i16; WIDTH], row: &Row) {
    for unit in 0..WIDTH {
        sum[unit] = sum[unit].wrapping_add(i16::from_le_bytes(row[unit]));
    }
}

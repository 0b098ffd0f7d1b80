//! The trained evaluation, in the form that is searched with.
//!
//! Each pattern selects a row of 32 small weights; one along an edge selects a row for the corner
//! at each end. The rows of a corner are added up and rectified, which lets neighbouring patterns
//! interact, and a head for the number of empty squares turns the sums into disks. The rows serve
//! the whole game, so every sample trains them.

use memmap2::MmapMut;

use super::super::search::DISK;
use super::board::Board;
use super::kernel::Kernel;
use super::patterns::{self, CORNER_VIEWS, EDGE_ROWS, FIRST_ROWS, Indices, VIEWS};
use super::weights;
use crate::search::memory::{self, HUGE_PAGE};

/// Weights in a row.
pub const WIDTH: usize = 2 * HALF;

/// Words in a [`Row`].
pub const HALF: usize = 16;

/// The rows that a corner adds up: its mobility, its own views, and those of two edges.
pub const ROWS_A_CORNER: usize = 1 + CORNER_VIEWS + 2 * (VIEWS - CORNER_VIEWS);

/// What is added to each weight in a [`Row`], so that none is negative.
pub const LIFT: i16 = 128;

/// One head for each number of empty squares; boards with more share the last.
pub const PHASES: usize = 61;

/// The network's output for one disk.
pub const OUTPUT_PER_DISK: i32 = 1 << 14;

/// The low bytes are the first half of the weights, and the high bytes the second. Whole words can
/// then be added with no widening, and the sum of the high bytes taken out afterwards.
pub type Row = [u16; HALF];

/// The rows of every table, with room after them for any 16-bit index, which spares a check.
pub type Rows = [Row; place(VIEWS - 1, u16::MAX) + 2];

/// Where in [`Rows`] a view finds its row. An edge's row for its far end comes next, in the same
/// cache line.
#[inline(always)]
pub const fn place(view: usize, index: u16) -> usize {
    let row = FIRST_ROWS[view] + index as usize;
    if view < CORNER_VIEWS {
        row
    } else {
        edge_place(row)
    }
}

#[inline(always)]
const fn edge_place(row: usize) -> usize {
    2 * row - EDGE_ROWS.start
}

/// The part of the network that depends on the number of empty squares.
#[derive(Clone, Copy)]
pub struct Head {
    /// Added to each corner's sum.
    pub corner_bias: [i16; WIDTH],
    /// Added to the sum of the corners.
    pub board_bias: [i16; WIDTH],
    /// Weights for the rectified corners, their plain sum, and that sum rectified.
    pub output: [[i16; WIDTH]; 3],
    /// Added to the output, in score units.
    pub offset: i16,
}

/// The weights of a file, ready to evaluate with.
pub struct Network {
    rows: MmapMut,
    heads: Vec<Head>,
}

impl Network {
    /// The weights that are built into the program.
    pub fn built_in() -> &'static Self {
        static NETWORK: std::sync::OnceLock<Network> = std::sync::OnceLock::new();
        NETWORK.get_or_init(|| {
            Network::new(weights::BUILT_IN).expect("the built-in weights are valid")
        })
    }

    /// Reads a weights file, or gives `None` if it is of another format or version.
    pub fn new(file: &[u8]) -> Option<Self> {
        let size = size_of::<Rows>().next_multiple_of(HUGE_PAGE);
        let (mut rows, images) = (memory::zeroed_or_less(size, size), patterns::images());
        let places: &mut [Row] = bytemuck::cast_slice_mut(&mut rows);
        let heads = weights::read(file, &images, |number, stored| {
            let lifted = |lane: usize| (i16::from(stored.weights[lane]) + LIFT) as u16;
            let row = std::array::from_fn(|lane| lifted(lane) | lifted(HALF + lane) << 8);
            let image = images[number] as usize;
            if EDGE_ROWS.contains(&number) {
                (places[edge_place(number)], places[edge_place(image) + 1]) = (row, row);
            } else {
                (places[number], places[image]) = (row, row);
            }
        })?;
        Some(Self { rows, heads })
    }

    #[inline(always)]
    fn rows(&self) -> &Rows {
        let rows = bytemuck::cast_slice(&self.rows[..size_of::<Rows>()]);
        rows.try_into().expect("the slice has the array's length")
    }

    /// The expected final score for the side to move, which has `my_moves`, in score units.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&self, kernel: K, board: Board, my_moves: u64) -> i32 {
        let indices = kernel.indices(board);
        let mobility = patterns::mobility_rows(board, my_moves, kernel.moves(board.passed()));
        let head = &self.heads[phase(board)];
        let output = kernel.forward(self.rows(), head, &indices, mobility);
        let score = output / (OUTPUT_PER_DISK / DISK) + i32::from(head.offset);
        score.clamp(1 - 64 * DISK, 64 * DISK - 1)
    }
}

/// Which head scores `board`.
#[inline(always)]
pub fn phase(board: Board) -> usize {
    (board.empty().count_ones() as usize).min(PHASES - 1)
}

/// The forward pass in plain code.
#[inline]
pub fn forward(rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32 {
    let add = |sum: &mut [i16; WIDTH], place: usize| {
        for (lane, word) in rows[place].into_iter().enumerate() {
            sum[lane] = sum[lane].wrapping_add((word & 0xff) as i16 - LIFT);
            sum[HALF + lane] = sum[HALF + lane].wrapping_add((word >> 8) as i16 - LIFT);
        }
    };
    let mut corners = [head.corner_bias; 4];
    for turn in 0..4 {
        add(&mut corners[turn], mobility[turn]);
        for view in 0..VIEWS {
            let place = place(view, indices[turn * VIEWS + view]);
            add(&mut corners[turn], place);
            if view >= CORNER_VIEWS {
                add(&mut corners[(turn + 1) % 4], place + 1);
            }
        }
    }
    let (mut local, mut whole) = ([0i16; WIDTH], head.board_bias);
    for corner in corners {
        for lane in 0..WIDTH {
            local[lane] += corner[lane].max(0);
            whole[lane] += corner[lane];
        }
    }
    let inputs = [local, whole, whole.map(|sum| sum.max(0))];
    let products = inputs.as_flattened().iter().zip(head.output.as_flattened());
    products
        .map(|(&input, &weight)| i32::from(input) * i32::from(weight))
        .sum()
}

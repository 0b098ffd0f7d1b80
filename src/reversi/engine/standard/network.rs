//! The trained evaluation, in the form that is stored and searched with.
//!
//! Each pattern selects a row of 16 small weights. The rows around a corner are added up and
//! rectified, which lets neighbouring patterns interact, and a head for the number of empty
//! squares turns the sums into disks. The rows serve the whole game, so every sample trains them.
//!
//! The file is a tag, the rows and the heads, as they lie in memory: loading is one copy.

use memmap2::MmapMut;

use super::super::search::DISK;
use super::board::Board;
use super::kernel::Kernel;
use super::patterns::{self, CORNER_VIEWS, FIRST_ROWS, Indices, ROWS, VIEWS};
use crate::search::memory::{self, HUGE_PAGE};

/// Weights in a row.
pub const WIDTH: usize = 16;

/// One head for each number of empty squares; boards with more share the last.
pub const PHASES: usize = 61;

/// The network's output for one disk.
pub const OUTPUT_PER_DISK: i32 = 1 << 14;

/// How a weights file begins. The digit is the version of the format.
pub const TAG: &[u8; 16] = b"plyground-net 1\n";

/// The rows of every table, with room after them for any 16-bit index, which spares a check.
pub type Rows = [[i8; WIDTH]; FIRST_ROWS[VIEWS - 1] + (1 << 16)];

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

/// Numbers in a stored head.
pub const HEAD_LEN: usize = 5 * WIDTH + 1;

/// The weights file that is built into the program.
pub static BUILT_IN: &[u8] = include_bytes!("weights.bin");

/// The weights of a file, ready to evaluate with.
pub struct Network {
    rows: MmapMut,
    heads: Vec<Head>,
}

impl Network {
    /// The weights that are built into the program.
    pub fn built_in() -> &'static Self {
        static NETWORK: std::sync::OnceLock<Network> = std::sync::OnceLock::new();
        NETWORK.get_or_init(|| Network::new(BUILT_IN).expect("the built-in weights are valid"))
    }

    /// Reads a weights file, or gives `None` if it is of another format or version.
    pub fn new(file: &[u8]) -> Option<Self> {
        let (rows, heads) = file.strip_prefix(TAG)?.split_at_checked(ROWS * WIDTH)?;
        if heads.len() != 2 * HEAD_LEN * PHASES {
            return None;
        }
        let heads = heads.chunks(2 * HEAD_LEN).map(|bytes| {
            let number = |i: usize| i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
            let lanes = |nth: usize| std::array::from_fn(|lane| number(nth * WIDTH + lane));
            Head {
                corner_bias: lanes(0),
                board_bias: lanes(1),
                output: [lanes(2), lanes(3), lanes(4)],
                offset: number(5 * WIDTH),
            }
        });
        let size = size_of::<Rows>().next_multiple_of(HUGE_PAGE);
        let mut copy = memory::zeroed_or_less(size, size);
        copy[..rows.len()].copy_from_slice(rows);
        Some(Self {
            rows: copy,
            heads: heads.collect(),
        })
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
    let add = |sum: &mut [i16; WIDTH], row: usize| {
        for (sum, weight) in sum.iter_mut().zip(rows[row]) {
            *sum = sum.wrapping_add(weight.into());
        }
    };
    let (mut corners, mut edges) = ([head.corner_bias; 4], [[0; WIDTH]; 4]);
    for turn in 0..4 {
        add(&mut corners[turn], mobility[turn]);
        for view in 0..VIEWS {
            let sum = if view < CORNER_VIEWS {
                &mut corners[turn]
            } else {
                &mut edges[turn]
            };
            add(
                sum,
                FIRST_ROWS[view] + usize::from(indices[turn * VIEWS + view]),
            );
        }
    }
    let (mut local, mut whole) = ([0i16; WIDTH], head.board_bias);
    for turn in 0..4 {
        for lane in 0..WIDTH {
            let corner = corners[turn][lane] + edges[turn][lane] + edges[(turn + 3) % 4][lane];
            local[lane] += corner.max(0);
            whole[lane] += corner;
        }
    }
    let inputs = [local, whole, whole.map(|sum| sum.max(0))];
    let products = inputs.as_flattened().iter().zip(head.output.as_flattened());
    products
        .map(|(&input, &weight)| i32::from(input) * i32::from(weight))
        .sum()
}

//! The order of a small ending's moves: those that leave the fewest replies come first.

use std::hint::select_unpredictable;

use super::board::{Board, CORNERS, Squares};
use super::kernel::Kernel;

/// What each reply counts against a move. A corner counts twice.
pub const REPLY_COST: u16 = 16;

/// What it counts against a move that an empty square lies beside it.
pub const NEIGHBOUR_COST: u16 = 8;

/// How much later a square is tried: corners first, and the squares beside them last.
#[rustfmt::skip]
pub static SQUARE_COST: [u8; 64] = [
    1,  8, 4, 5, 5, 4,  8, 1,
    8, 10, 7, 6, 6, 7, 10, 8,
    4,  7, 5, 5, 5, 5,  7, 4,
    5,  6, 5, 5, 5, 5,  6, 5,
    5,  6, 5, 5, 5, 5,  6, 5,
    4,  7, 5, 5, 5, 5,  7, 4,
    8, 10, 7, 6, 6, 7, 10, 8,
    1,  8, 4, 5, 5, 4,  8, 1,
];

/// The most moves of a ranking.
const PLACES: usize = 16;

/// A move's cost in the high bits, and its place among the moves in the low four.
pub type Key = u16;

/// The moves of one position, from a1 to h8, laid out as vector code writes them.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Ranking {
    /// After each move, the disks of the side that is then to move.
    pub mine: [u64; PLACES],
    /// The other side's disks.
    pub theirs: [u64; PLACES],
    /// The legal squares there.
    pub replies: [u64; PLACES],
    /// The key of each move, and the largest key in the places that are left over.
    pub keys: [Key; PLACES],
}

impl Ranking {
    /// The position after the move in `place`.
    #[inline(always)]
    pub fn board(&self, place: usize) -> Board {
        Board {
            mine: self.mine[place % PLACES],
            theirs: self.theirs[place % PLACES],
        }
    }

    /// The position after the move that has `key`, and the replies there.
    #[inline(always)]
    pub fn child(&self, key: Key) -> (Board, u64) {
        let place = usize::from(key) % PLACES;
        (self.board(place), self.replies[place])
    }

    /// The least key above `key`. The subtraction wraps, so smaller keys become the largest, and
    /// no branch is needed to leave them out.
    #[inline(always)]
    pub fn after(&self, key: Key) -> Key {
        let from = key.wrapping_add(1);
        let distances = self.keys.iter().map(|other| other.wrapping_sub(from));
        distances.fold(Key::MAX, Key::min).wrapping_add(from)
    }
}

/// The empty squares with no empty neighbour. Whoever moves there has the last word nearby.
#[inline(always)]
pub fn isolated(empty: u64) -> u64 {
    let beside = (empty << 1 & 0xfefe_fefe_fefe_fefe) | (empty >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
    let row = beside | empty;
    empty & !(beside | row << 8 | row >> 8)
}

/// Removes and returns a square, an isolated one if there is any, and of those a corner.
#[inline(always)]
pub fn take_likely(squares: &mut u64, isolated: u64) -> usize {
    let narrow = |squares: u64, liked: u64| {
        select_unpredictable(squares & liked != 0, squares & liked, squares)
    };
    let square = narrow(narrow(*squares, isolated), CORNERS).trailing_zeros() as usize & 63;
    *squares ^= 1 << square;
    square
}

/// [`Kernel::rank`], one move at a time.
#[inline(always)]
pub fn rank<K: Kernel>(kernel: K, board: Board, moves: u64, out: &mut Ranking) -> Key {
    let (lone, mut least) = (isolated(board.empty()), Key::MAX);
    out.keys = [Key::MAX; PLACES];
    for (place, square) in Squares(moves).enumerate() {
        let child = board.after(square, kernel.flips(board, square));
        let replies = kernel.moves(child);
        let mobility = (replies.count_ones() + (replies & CORNERS).count_ones()) as u16;
        let crowding = NEIGHBOUR_COST * u16::from(lone >> square & 1 == 0);
        let cost = REPLY_COST * mobility + crowding + u16::from(SQUARE_COST[square & 63]);
        let key = cost << 4 | place as Key;
        let place = place % PLACES;
        (out.mine[place], out.theirs[place]) = (child.mine, child.theirs);
        (out.replies[place], out.keys[place]) = (replies, key);
        least = least.min(key);
    }
    least
}

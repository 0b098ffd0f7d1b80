//! What one thread remembers of small endings. It is small enough for the processor's own cache.

use super::board::Board;
use crate::search::memory::prefetch;

const SLOT_BITS: u32 = 13;

/// Bounds on a position's score in disks.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The position.
    pub board: Board,
    /// The score is at least this.
    pub lower: i8,
    /// The score is at most this.
    pub upper: i8,
    /// The square that proved the lower bound, or 64.
    pub best: u8,
}

/// A direct-mapped table: each hash has one slot, and the newest entry always replaces the old.
pub struct Cache(Box<[Known; 1 << SLOT_BITS]>);

impl Default for Cache {
    fn default() -> Self {
        Self(Box::new([Known::default(); 1 << SLOT_BITS]))
    }
}

#[inline(always)]
fn slot(board: Board) -> usize {
    let mine = board.mine.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mine.wrapping_add(board.theirs.wrapping_mul(0xc2b2_ae3d_27d4_eb4f)) >> (64 - SLOT_BITS))
        as usize
}

impl Cache {
    /// Starts to fetch the slot of `board`.
    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(&self.0[slot(board)]);
    }

    /// What is known about `board`, which may be nothing.
    #[inline(always)]
    pub fn get(&self, board: Board) -> Known {
        match self.0[slot(board)] {
            known if known.board == board => known,
            _ => Known {
                board,
                lower: -64,
                upper: 64,
                best: 64,
            },
        }
    }

    /// Remembers `known`.
    #[inline(always)]
    pub fn put(&mut self, known: Known) {
        self.0[slot(known.board)] = known;
    }
}

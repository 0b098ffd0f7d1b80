//! What one thread remembers of small endings. It is small enough for the processor's own cache.

use super::board::Board;

const SLOT_BITS: u32 = 14;

/// The low bits of a slot's second word, which hold a goal and whether it was reached.
const ANSWER: u64 = 0xff;

/// A direct-mapped table: each hash has one slot, and the newest answer always replaces the old.
///
/// A slot holds the mover's disks, and the bits of the hash that its place does not tell. The hash
/// is one to one for given disks of the mover, so no two positions are ever confused.
pub struct Cache(Box<[[u64; 2]; 1 << SLOT_BITS]>);

impl Default for Cache {
    fn default() -> Self {
        // No position with an empty square has these disks.
        Self(Box::new([[u64::MAX, 0]; 1 << SLOT_BITS]))
    }
}

/// The slot of `board`, and the rest of its hash.
#[inline(always)]
fn locate(board: Board) -> (usize, u64) {
    let mine = board.mine.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = mine.wrapping_add(board.theirs.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    ((hash >> (64 - SLOT_BITS)) as usize, hash << SLOT_BITS)
}

impl Cache {
    /// Whether the side to move reaches the even score `goal`, if that follows from what is known.
    #[inline(always)]
    pub fn get(&self, board: Board, goal: i32) -> Option<bool> {
        let (slot, rest) = locate(board);
        let [mine, word] = self.0[slot];
        let (reached, known) = (word & 1 == 1, i32::from(word as i8 & !1));
        let follows = (known == goal) | (reached == (known > goal));
        ((mine == board.mine) & (word & !ANSWER == rest) & follows).then_some(reached)
    }

    /// Remembers whether the even score `goal` was reached.
    #[inline(always)]
    pub fn put(&mut self, board: Board, goal: i32, reached: bool) {
        let (slot, rest) = locate(board);
        self.0[slot] = [
            board.mine,
            rest | u64::from(goal as u8) | u64::from(reached),
        ];
    }
}

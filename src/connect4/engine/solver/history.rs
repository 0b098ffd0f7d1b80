//! How often each cell has lately been the move that reached its target.
//!
//! Moves that have just worked are tried sooner. A side then keeps to one plan, whatever the order of
//! the other's moves, and so comes back to positions that are in the table.

use super::moves::Moves;
use super::shape::Shape;
use super::word::Word;

/// A cell that always works has this much credit.
const FULL: i32 = 1 << 14;
/// Each result moves a cell's credit one part in two to the power of this.
const FADING: i32 = 4;
/// What full credit adds to a move's promise.
const WORTH: i32 = 700;

/// The credit of each cell for one side. The last is for lanes with no move.
#[derive(Clone, Copy)]
pub struct History([i32; 129]);

impl History {
    /// No cell has any credit.
    pub const EMPTY: Self = Self([0; 129]);

    /// Raises the promises of `moves` by their credit.
    #[inline(always)]
    pub fn advise<W: Word>(&self, shape: &Shape<W>, moves: &mut Moves<W>) {
        for lane in 0..moves.lanes(shape) {
            let credit = self.0[moves.cells[lane].first() as usize];
            moves.promises[lane] += (credit * WORTH) >> FULL.ilog2();
        }
    }

    /// Records that, of `moves`, the one in the lane `best` reached its target.
    #[inline(always)]
    pub fn reward<W: Word>(&mut self, shape: &Shape<W>, moves: &Moves<W>, best: usize) {
        for lane in 0..moves.lanes(shape) {
            let credit = &mut self.0[moves.cells[lane].first() as usize];
            *credit += (FULL * i32::from(lane == best) - *credit) >> FADING;
        }
    }
}

//! An 8×8 position as two words, for going through whole archives of games.

use super::{
    Board, Color, Move, Reversi, Square,
    engine::{Bitboard, Kernel, standard_board},
};
use crate::{
    game::symmetry::{Symmetry, mix},
    search::cpu::Portable,
};

/// A position on the standard board.
#[derive(Clone, Copy)]
pub struct Bits {
    disks: Bitboard,
    /// The colour to move.
    pub mover: Color,
}

impl Bits {
    /// `position`, if it is on 8×8.
    pub fn of(position: &Reversi) -> Option<Self> {
        (position.board().size() == 8).then(|| Self {
            disks: standard_board(position),
            mover: position.mover(),
        })
    }

    /// The position after `mv`. A pass is taken on trust, and an illegal square gives nothing.
    #[inline]
    pub fn after(self, mv: Move) -> Option<Self> {
        let disks = match mv {
            Move::Pass => self.disks.passed(),
            Move::Place(square) if square.row() >= 8 || square.col() >= 8 => return None,
            Move::Place(square) => {
                let bit = 8 * square.row() + square.col();
                let flips = Portable.flips(self.disks, bit);
                if flips == 0 || self.disks.empty() >> bit & 1 == 0 {
                    return None;
                }
                self.disks.after(bit, flips)
            }
        };
        Some(Self {
            disks,
            mover: !self.mover,
        })
    }

    /// Whether the mover has a legal square.
    pub fn can_place(self) -> bool {
        Portable.moves(self.disks) != 0
    }

    /// The same position on a plain board.
    pub fn position(self) -> Reversi {
        let mut board = Board::empty(8);
        for (disks, color) in [
            (self.disks.mine, self.mover),
            (self.disks.theirs, !self.mover),
        ] {
            for bit in (0..64).filter(|bit| disks >> bit & 1 == 1) {
                board.set(Square::new(bit / 8, bit % 8), Some(color));
            }
        }
        Reversi::new(board, self.mover)
    }

    /// A hash of the position after `symmetry`.
    #[inline]
    pub fn key(self, symmetry: Symmetry) -> u64 {
        let mover = mix(0, self.mover as u64);
        let mine = mix(mover, turned(self.disks.mine, symmetry));
        mix(mine, turned(self.disks.theirs, symmetry))
    }
}

#[inline]
fn turned(mut squares: u64, symmetry: Symmetry) -> u64 {
    if symmetry.mirrors_columns() {
        squares = squares.reverse_bits().swap_bytes();
    }
    if symmetry.mirrors_rows() {
        squares = squares.swap_bytes();
    }
    if symmetry.transposes() {
        // Exchange the two off-diagonal quarters of every 2×2 block, then 4×4 block, then of the board.
        for (distance, upper_right) in [
            (7, 0x00aa_00aa_00aa_00aa),
            (14, 0x0000_cccc_0000_cccc),
            (28, 0x0000_0000_f0f0_f0f0),
        ] {
            let differing = (squares ^ squares >> distance) & upper_right;
            squares ^= differing ^ differing << distance;
        }
    }
    squares
}

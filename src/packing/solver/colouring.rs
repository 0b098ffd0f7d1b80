//! Colouring arguments: quick proofs that some pieces cannot cover some cells.

use std::ops::{AddAssign, SubAssign};

use crate::packing::Piece;
use crate::packing::sequence::Counts;

/// The dark cells less the light ones, under three ways of colouring the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Balance {
    /// As a chequerboard. A T covers three of one colour; every other piece covers two of each.
    pub chequers: i32,
    /// In stripes across and down. J and L always cover three of one colour, and T does one way.
    pub stripes: [i32; 2],
}

impl Balance {
    /// The balance of one cell.
    #[inline]
    pub fn of_cell(row: usize, col: usize) -> Self {
        let sign = |number: usize| 1 - 2 * (number % 2) as i32;
        Self {
            chequers: sign(row + col),
            stripes: [sign(row), sign(col)],
        }
    }

    /// Whether the chequerboard lets `need` of these pieces cover all but `gaps` of the cells.
    #[inline]
    pub fn chequers_allow(self, counts: &Counts, need: usize, gaps: usize) -> bool {
        let tees = counts[Piece::T as usize];
        let others = counts.iter().sum::<usize>() - tees;
        let (fewest, most) = (need.saturating_sub(others), tees.min(need));
        let excess = self.chequers.unsigned_abs() as usize;
        excess <= 2 * most + gaps && (gaps > 0 || fewest < most || most % 2 == excess / 2 % 2)
    }

    /// Whether the stripes allow the same. They can only forbid a full cover with no T.
    #[inline]
    pub fn stripes_allow(self, counts: &Counts, need: usize, gaps: usize) -> bool {
        if gaps > 0 || counts[Piece::T as usize] > 0 {
            return true;
        }
        let hooks = counts[Piece::J as usize] + counts[Piece::L as usize];
        let others = counts.iter().sum::<usize>() - hooks;
        let (fewest, most) = (need.saturating_sub(others), hooks.min(need));
        fewest < most
            || self
                .stripes
                .iter()
                .all(|excess| most % 2 == excess.unsigned_abs() as usize / 2 % 2)
    }
}

impl AddAssign for Balance {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.chequers += other.chequers;
        self.stripes = [0, 1].map(|way| self.stripes[way] + other.stripes[way]);
    }
}

impl SubAssign for Balance {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.chequers -= other.chequers;
        self.stripes = [0, 1].map(|way| self.stripes[way] - other.stripes[way]);
    }
}

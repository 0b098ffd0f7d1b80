//! The integers that hold one bit for each cell of a board.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of cells: `u128` outside the search, and in it `u64` or [`Wide`](super::wide::Wide).
pub trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    /// No cells.
    const NONE: Self;
    /// How many `u64` it takes to store one.
    const LIMBS: usize;
    /// How many moves are examined side by side, in the lanes of a vector.
    const LANES: usize;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;
    /// The same cells in the widest word.
    fn widen(self) -> u128;
    /// Wrapping addition, which carries a bit up its column.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction, which borrows from further up the column.
    fn minus(self, other: Self) -> Self;
    /// The number of cells.
    fn count(self) -> u32;
    /// The index of the lowest cell.
    fn first(self) -> u32;

    /// `yes` if `condition` holds and else `no`, without a branch.
    #[inline(always)]
    fn choose(condition: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(condition, yes, no)
    }

    /// Every bit if `condition` holds, and else none.
    #[inline(always)]
    fn all_if(condition: bool) -> Self {
        Self::choose(condition, !Self::NONE, Self::NONE)
    }

    /// Whether there is any cell.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Whether there are two cells or more.
    #[inline(always)]
    fn several(self) -> bool {
        (self & self.minus(Self::narrow(1))).any()
    }

    /// The lowest cell alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::NONE.minus(self)
    }

    /// The 64 bits numbered `index`, from the low end.
    #[inline(always)]
    fn limb(self, index: usize) -> u64 {
        (self.widen() >> (64 * index)) as u64
    }
}

macro_rules! word {
    ($integer:ty, lanes: $lanes:expr) => {
        impl Word for $integer {
            const NONE: Self = 0;
            const LIMBS: usize = size_of::<Self>() / 8;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64, lanes: 8);
word!(u128, lanes: 1);

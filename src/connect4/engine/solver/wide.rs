//! A word of 128 bits that the compiler can put in vectors, as it cannot a `u128`.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::word::Word;

/// The low half and the high half. Every operation is free of branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide(u64, u64);

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        let part = bits % 64;
        let (low, high) = (self.0 << part, self.1 << part | self.0 >> 1 >> (63 - part));
        Self::choose(bits < 64, Self(low, high), Self(0, low))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let part = bits % 64;
        let (low, high) = (self.0 >> part | self.1 << 1 << (63 - part), self.1 >> part);
        Self::choose(bits < 64, Self(low, high), Self(high, 0))
    }
}

impl Word for Wide {
    const NONE: Self = Self(0, 0);
    const LIMBS: usize = 2;
    const LANES: usize = 4;

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        Self(wide as u64, (wide >> 64) as u64)
    }
    #[inline(always)]
    fn widen(self) -> u128 {
        u128::from(self.1) << 64 | u128::from(self.0)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0.wrapping_add(other.0);
        let carry = u64::from(low < self.0);
        Self(low, self.1.wrapping_add(other.1).wrapping_add(carry))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let borrow = u64::from(self.0 < other.0);
        let high = self.1.wrapping_sub(other.1).wrapping_sub(borrow);
        Self(self.0.wrapping_sub(other.0), high)
    }
    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }
    #[inline(always)]
    fn first(self) -> u32 {
        self.widen().trailing_zeros()
    }
    #[inline(always)]
    fn choose(condition: bool, yes: Self, no: Self) -> Self {
        Self(
            select_unpredictable(condition, yes.0, no.0),
            select_unpredictable(condition, yes.1, no.1),
        )
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0 | self.1 != 0
    }
}

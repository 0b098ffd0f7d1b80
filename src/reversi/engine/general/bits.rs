//! A set of squares in several words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// `64 * WORDS` bits, lowest word first. As an iterator it yields and removes its set bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    /// No squares.
    pub const NONE: Self = Self([0; WORDS]);

    /// The set of `squares`.
    pub fn of(squares: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self::NONE;
        squares.into_iter().for_each(|square| bits.toggle(square));
        bits
    }

    /// Whether `square` is in the set. Any number may be asked about.
    #[inline(always)]
    pub fn has(&self, square: usize) -> bool {
        self.0
            .get(square / 64)
            .is_some_and(|word| word >> (square % 64) & 1 == 1)
    }

    /// Adds or removes `square`.
    #[inline(always)]
    pub fn toggle(&mut self, square: usize) {
        self.0[square / 64] ^= 1 << (square % 64);
    }

    /// Whether there are no squares.
    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub fn size(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// Every square moved `step` bits higher, for a `step` from 1 to 63.
    #[inline(always)]
    pub fn up(self, step: usize) -> Self {
        let mut moved = self;
        moved.0[0] <<= step;
        for i in 1..WORDS {
            moved.0[i] = self.0[i] << step | self.0[i - 1] >> (64 - step);
        }
        moved
    }

    /// Every square moved `step` bits lower, for a `step` from 1 to 63.
    #[inline(always)]
    pub fn down(self, step: usize) -> Self {
        let mut moved = self;
        moved.0[WORDS - 1] >>= step;
        for i in 1..WORDS {
            moved.0[i - 1] = self.0[i - 1] >> step | self.0[i] << (64 - step);
        }
        moved
    }

    /// The squares `step` bits to either side of one in the set.
    #[inline(always)]
    pub fn beside(self, step: usize) -> Self {
        self.up(step) | self.down(step)
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $trait for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..WORDS {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([!0; WORDS])
    }
}

impl<const WORDS: usize> Iterator for Bits<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (i, word) = self
            .0
            .iter_mut()
            .enumerate()
            .find(|(_, word)| **word != 0)?;
        let square = 64 * i + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(square)
    }
}

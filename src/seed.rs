//! Random numbers that a seed repeats on every platform and in every release.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// ChaCha8, with our own seeding and sampling: rand's may change between its versions.
#[derive(Clone, Debug)]
pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// The numbers that belong to `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many independent sequences that belong to `seed`.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Any 64 bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`. `bound` must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let unbiased = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.next_u64();
            if draw < unbiased {
                return (draw % bound) as usize;
            }
        }
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, or nothing if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed for a user who gave none: short enough to read off the screen and type again.
pub fn fresh() -> u64 {
    rand::random_range(1..1_000_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha8_key_stream() {
        let bytes = SeededRng::new(0).next_u64().to_le_bytes();
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn a_seed_gives_the_same_draws_in_every_release() {
        let mut rng = SeededRng::stream(42, 1);
        let draws: Vec<_> = (0..8).map(|_| rng.below(7)).collect();
        assert_eq!(draws, [4, 6, 6, 0, 3, 2, 1, 1]);
    }
}

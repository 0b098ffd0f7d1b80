//! One thread's own small table, for the many nodes near the end of the search. Their results are
//! needed again soon or never, and this stays in the processor's cache where the main table cannot.

use super::bounds::Bounds;
use super::key::Key;
use super::word::Word;
use crate::search::memory::prefetch;

/// The fewest and the most slots.
const SLOTS: (usize, usize) = (1 << 10, 1 << 14);

/// The latest result for each slot.
pub struct Cache<W>(Box<[(Key<W>, Bounds)]>);

impl<W: Word> Cache<W> {
    /// No key is all zeros.
    const EMPTY: (Key<W>, Bounds) = (Key(W::NONE, W::NONE), Bounds::exactly(0));

    /// An empty cache, to go with a table of `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(vec![Self::EMPTY; (bytes / 1000).clamp(SLOTS.0, SLOTS.1)].into())
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.0.fill(Self::EMPTY);
    }

    /// Starts fetching the slot of `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: Key<W>) {
        prefetch(&self.0[self.slot(key)]);
    }

    /// What is known of `key`.
    #[inline(always)]
    pub fn get(&self, key: Key<W>) -> Bounds {
        let (stored, bounds) = self.0[self.slot(key)];
        std::hint::select_unpredictable(
            (stored.0 ^ key.0 | stored.1 ^ key.1).any(),
            Bounds::UNKNOWN,
            bounds,
        )
    }

    /// Records `bounds`.
    #[inline(always)]
    pub fn put(&mut self, key: Key<W>, bounds: Bounds) {
        self.0[self.slot(key)] = (key, bounds.meet(self.get(key)));
    }

    #[inline(always)]
    fn slot(&self, key: Key<W>) -> usize {
        (((key.spread() >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

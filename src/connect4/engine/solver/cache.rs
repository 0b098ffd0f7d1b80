//! One thread's own small table, for the many nodes near the end of the search. Their results are
//! needed again soon or never, and this stays in the processor's cache where the main table cannot.

use super::bounds::Bounds;
use super::key::Key;
use super::word::Word;
use crate::search::memory::prefetch;

const SLOT_BITS: u32 = 14;

/// The latest result for each slot.
pub struct Cache<W>(Box<[(Key<W>, Bounds)]>);

impl<W: Word> Cache<W> {
    /// No key is all zeros.
    const EMPTY: (Key<W>, Bounds) = (Key(W::NONE, W::NONE), Bounds::exactly(0));

    /// An empty cache.
    pub fn new() -> Self {
        Self(vec![Self::EMPTY; 1 << SLOT_BITS].into())
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.0.fill(Self::EMPTY);
    }

    /// Starts fetching the slot of `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: Key<W>) {
        prefetch(&self.0[slot(key)]);
    }

    /// What is known of `key`.
    #[inline(always)]
    pub fn get(&self, key: Key<W>) -> Bounds {
        let (stored, bounds) = self.0[slot(key)];
        std::hint::select_unpredictable(
            (stored.0 ^ key.0 | stored.1 ^ key.1).any(),
            Bounds::UNKNOWN,
            bounds,
        )
    }

    /// Records `bounds`.
    #[inline(always)]
    pub fn put(&mut self, key: Key<W>, bounds: Bounds) {
        self.0[slot(key)] = (key, bounds.meet(self.get(key)));
    }
}

#[inline(always)]
fn slot<W: Word>(key: Key<W>) -> usize {
    (key.spread() >> (64 - SLOT_BITS)) as usize
}

//! The table of searched positions, shared by all threads.
//!
//! A bucket is one cache line: two entries with their whole keys, behind a sequence lock. Nobody
//! waits for it. A reader that meets a writer finds nothing, and a second writer gives up.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::super::memory::{self, prefetch};
use super::INFINITY;

const NO_SQUARE: u16 = 1023;

/// How thorough a search was: deeper is better, and at equal depth more certain is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft(u16);

impl Draft {
    /// For a search of `depth` plies at one of eight degrees of certainty.
    #[inline(always)]
    pub fn new(depth: usize, certainty: usize) -> Self {
        Self((depth << 3 | certainty) as u16)
    }

    /// The plies searched.
    #[inline(always)]
    pub fn depth(self) -> usize {
        usize::from(self.0 >> 3)
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
    /// The move that proved the lower bound.
    pub best: Option<usize>,
    /// The search that these come from.
    pub draft: Draft,
}

impl Entry {
    /// The entry for a search between `alpha` and `beta` that returned `score`.
    #[inline(always)]
    pub fn new(score: i32, alpha: i32, beta: i32, best: Option<usize>, draft: Draft) -> Self {
        let lower = if score > alpha { score } else { -INFINITY };
        let upper = if score < beta { score } else { INFINITY };
        Self {
            lower,
            upper,
            best,
            draft,
        }
    }

    /// The result of a search between `alpha` and `beta`, if this entry makes it needless.
    #[inline(always)]
    pub fn settles(&self, alpha: i32, beta: i32, draft: Draft) -> Option<i32> {
        if self.draft < draft {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// What is known after `newer` is learnt about the same position.
    #[inline(always)]
    fn merged(self, newer: Self) -> Self {
        let (lower, upper) = (self.lower.max(newer.lower), self.upper.min(newer.upper));
        let best = newer.best.or(self.best);
        if self.draft > newer.draft {
            self
        } else if self.draft == newer.draft && lower <= upper {
            Self {
                lower,
                upper,
                best,
                ..newer
            }
        } else {
            Self { best, ..newer }
        }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | self.best.map_or(NO_SQUARE.into(), |square| square as u64) << 32
            | u64::from(self.draft.0) << 42
            | u64::from(age) << 56
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let best = (word >> 32) as u16 & NO_SQUARE;
        Self {
            lower: (word as i16).into(),
            upper: ((word >> 16) as i16).into(),
            best: (best != NO_SQUARE).then_some(best.into()),
            draft: Draft((word >> 42) as u16 & 0x3fff),
        }
    }
}

#[repr(C, align(64))]
struct Bucket {
    /// Odd while a thread writes.
    version: AtomicU64,
    /// Each is the two words of a key and a packed entry.
    slots: [[AtomicU64; 3]; 2],
}

/// Mixes a key into one well-spread word.
#[inline(always)]
pub fn hash([a, b]: [u64; 2]) -> u64 {
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    fold(a, 0x9e37_79b9_7f4a_7c15).wrapping_add(fold(b, 0xc2b2_ae3d_27d4_eb4f))
}

/// The table. Its memory is only claimed from the system as it is first written.
pub struct Table {
    memory: memmap2::MmapRaw,
    age: u8,
}

impl Table {
    /// An empty table of `bytes`, or less if the system will not give that much.
    pub fn new(bytes: usize) -> Self {
        let memory = memory::zeroed(bytes, size_of::<Bucket>());
        Self {
            memory: memory.into(),
            age: 1,
        }
    }

    /// Marks what is stored so far as the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    #[inline(always)]
    fn bucket(&self, key: [u64; 2]) -> &Bucket {
        let buckets = self.memory.len() / size_of::<Bucket>();
        let index = ((u128::from(hash(key)) * buckets as u128) >> 64) as usize;
        // SAFETY: the index is below `buckets`, the mapping is aligned to a page and lives as long
        // as `self`, zeroes are a valid `Bucket`, and it is only ever reached through its atomics.
        unsafe { &*self.memory.as_mut_ptr().cast::<Bucket>().add(index) }
    }

    /// Starts to fetch the bucket of `key` into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, key: [u64; 2]) {
        prefetch(self.bucket(key));
    }

    /// What is known about a position.
    #[inline(always)]
    pub fn get(&self, key: [u64; 2]) -> Option<Entry> {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let word = bucket.slots.iter().find(|slot| holds(slot, key))?[2].load(Relaxed);
        fence(Acquire);
        let intact = version & 1 == 0 && bucket.version.load(Relaxed) == version;
        (intact && word != 0).then(|| Entry::unpack(word))
    }

    /// Adds to what is known about a position, in place of the older or shallower entry.
    #[inline(always)]
    pub fn put(&self, key: [u64; 2], mut entry: Entry) {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket
            .version
            .compare_exchange(version, version + 1, Acquire, Relaxed)
            .is_err()
        {
            return;
        }
        fence(Release);
        let slot = if let Some(slot) = bucket.slots.iter().find(|slot| holds(slot, key)) {
            entry = Entry::unpack(slot[2].load(Relaxed)).merged(entry);
            slot
        } else {
            let worth = |slot: usize| {
                let word = bucket.slots[slot][2].load(Relaxed);
                ((word >> 56) as u8 == self.age, Entry::unpack(word).draft)
            };
            &bucket.slots[usize::from(worth(1) < worth(0))]
        };
        slot[0].store(key[0], Relaxed);
        slot[1].store(key[1], Relaxed);
        slot[2].store(entry.pack(self.age), Relaxed);
        bucket.version.store(version + 2, Release);
    }
}

#[inline(always)]
fn holds(slot: &[AtomicU64; 3], key: [u64; 2]) -> bool {
    slot[0].load(Relaxed) == key[0] && slot[1].load(Relaxed) == key[1]
}

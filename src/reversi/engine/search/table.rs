//! The table of searched positions, shared by all threads.
//!
//! A bucket is one cache line: two entries with their whole keys, behind a sequence lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::INFINITY;
use crate::search::memory::{self, SharedWords, prefetch};
use crate::search::seqlock;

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

/// The lock's word, two slots, and a word to fill the cache line.
type Bucket = [AtomicU64; 8];

/// The two words of a key, and a packed entry.
type Slot = [AtomicU64; 3];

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
pub struct TranspositionTable {
    memory: SharedWords,
    age: u8,
}

impl TranspositionTable {
    /// An empty table of `bytes`, or less if the system will not give that much.
    pub fn new(bytes: usize) -> Self {
        let memory = memory::zeroed_or_less(bytes, size_of::<Bucket>());
        Self {
            memory: SharedWords::new(memory),
            age: 1,
        }
    }

    /// Marks what is stored so far as the first to be replaced.
    pub fn next_generation(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    #[inline(always)]
    fn bucket(&self, key: [u64; 2]) -> &Bucket {
        let (buckets, _) = self.memory.words().as_chunks();
        &buckets[((u128::from(hash(key)) * buckets.len() as u128) >> 64) as usize]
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
        let word = seqlock::read(
            &bucket[0],
            #[inline(always)]
            || Some(slot_of(bucket, key)?[2].load(Relaxed)),
        )?;
        (word != 0).then(|| Entry::unpack(word))
    }

    /// Adds to what is known about a position, in place of the older or shallower entry.
    #[inline(always)]
    pub fn put(&self, key: [u64; 2], entry: Entry) {
        let bucket = self.bucket(key);
        seqlock::write(
            &bucket[0],
            #[inline(always)]
            |head| {
                self.write(bucket, key, entry);
                head
            },
        );
    }

    /// Writes to a bucket that no other thread is writing to.
    #[inline(always)]
    fn write(&self, bucket: &Bucket, key: [u64; 2], mut entry: Entry) {
        let slot = if let Some(slot) = slot_of(bucket, key) {
            entry = Entry::unpack(slot[2].load(Relaxed)).merged(entry);
            slot
        } else {
            let slots = slots(bucket);
            let worth = |slot: usize| {
                let word = slots[slot][2].load(Relaxed);
                ((word >> 56) as u8 == self.age, Entry::unpack(word).draft)
            };
            &slots[usize::from(worth(1) < worth(0))]
        };
        slot[0].store(key[0], Relaxed);
        slot[1].store(key[1], Relaxed);
        slot[2].store(entry.pack(self.age), Relaxed);
    }
}

#[inline(always)]
fn slots(bucket: &Bucket) -> &[Slot] {
    bucket[1..].as_chunks().0
}

/// The slot that holds `key`, if one does.
#[inline(always)]
fn slot_of(bucket: &Bucket, key: [u64; 2]) -> Option<&Slot> {
    slots(bucket)
        .iter()
        .find(|slot| slot[0].load(Relaxed) == key[0] && slot[1].load(Relaxed) == key[1])
}

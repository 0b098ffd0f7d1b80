//! The transposition table: bounds on the scores of positions seen before, shared by all threads.
//!
//! An entry holds its whole key, and each bucket has a sequence lock, so a reader gets either that
//! very position's bounds or nothing. The table starts small and grows in place as it fills: an
//! easy position stays in the processor's cache, and touches little memory.

use std::io;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::bounds::Bounds;
use super::key::Key;
use super::word::Word;
use crate::search::memory::{self, SharedWords, prefetch};
use crate::search::seqlock::{self, COUNTER_BITS};

/// Entries in a bucket.
const WAYS: usize = 3;
/// The buckets of a new table.
const FIRST_BUCKETS: usize = 1 << 10;
/// Moving fewer buckets than this is not worth a thread.
const LEAST_SHARE: usize = 1 << 12;

/// A table for keys of word `W`.
///
/// A bucket is a word with the lock and each entry's work (a byte each), a word with each entry's
/// bounds (two bytes each), and the keys.
pub struct TranspositionTable<W> {
    memory: SharedWords,
    buckets: usize,
    word: PhantomData<W>,
}

/// An entry on its way into a bucket.
#[derive(Clone, Copy)]
struct Entry<W> {
    key: Key<W>,
    bounds: Bounds,
    /// The number of bits in the count of nodes that it took; 0 in an empty slot.
    work: u8,
}

impl<W: Word> TranspositionTable<W> {
    const BUCKET_WORDS: usize = 8 * W::LIMBS;

    /// An empty table that will grow to at most `bytes`.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let most = (bytes / 8 / Self::BUCKET_WORDS).max(1);
        let memory = SharedWords::new(memory::zeroed(8 * most * Self::BUCKET_WORDS)?);
        Ok(Self {
            memory,
            buckets: most.min(FIRST_BUCKETS),
            word: PhantomData,
        })
    }

    /// Forgets everything, and shrinks to the first size.
    pub fn clear(&mut self) {
        self.memory.zero(0..self.buckets * Self::BUCKET_WORDS);
        self.buckets = self.buckets.min(FIRST_BUCKETS);
    }

    /// How many entries fit now, or `None` once the table has its full size.
    pub fn room(&self) -> Option<u64> {
        (self.buckets < self.most_buckets()).then_some((self.buckets * WAYS) as u64)
    }

    fn most_buckets(&self) -> usize {
        self.memory.words().len() / Self::BUCKET_WORDS
    }

    /// Makes the table four times as large, if there is room, and keeps its entries.
    pub fn grow(&mut self, threads: usize) {
        let old = self.buckets;
        self.buckets = (4 * old).min(self.most_buckets());
        let (table, mut end) = (&*self, old);
        loop {
            // The entries of `start..end` land past `end`, so they can move in any order.
            let start = (end as u128 * old as u128).div_ceil(table.buckets as u128) as usize;
            let share = (end - start).div_ceil(threads).max(LEAST_SHARE);
            if end - start <= share {
                break;
            }
            thread::scope(|scope| {
                for first in (start..end).step_by(share) {
                    let work = move || table.move_up(first..end.min(first + share));
                    if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                        work();
                    }
                }
            });
            end = start;
        }
        table.move_up(0..end);
    }

    /// Moves the entries of some buckets to their places in a table that has grown.
    fn move_up(&self, buckets: Range<usize>) {
        // Entries only move up, so going down never meets one that has moved.
        for index in buckets.rev() {
            let bucket = &self.memory.words()[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
            let (head, scores) = (bucket[0].load(Relaxed), bucket[1].load(Relaxed));
            let entries: [_; WAYS] = std::array::from_fn(|way| Entry {
                key: Self::key_at(bucket, way),
                bounds: bounds_at(scores, way),
                work: work_at(head, way),
            });
            bucket.iter().for_each(|word| word.store(0, Relaxed));
            for entry in entries.into_iter().filter(|entry| entry.work > 0) {
                self.insert(entry);
            }
        }
    }

    /// Starts fetching the bucket of `key` from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: Key<W>) {
        let bucket = self.bucket(key);
        for line in 0..W::LIMBS {
            prefetch(&bucket[8 * line]);
        }
    }

    /// What is known of `key`.
    #[inline(always)]
    pub fn get(&self, key: Key<W>) -> Bounds {
        let bucket = self.bucket(key);
        let found = seqlock::read(
            &bucket[0],
            #[inline(always)]
            || {
                let ways = Self::matches(bucket, key);
                if ways == 0 {
                    return None;
                }
                Some(bounds_at(
                    bucket[1].load(Relaxed),
                    ways.trailing_zeros() as usize,
                ))
            },
        );
        found.unwrap_or(Bounds::UNKNOWN)
    }

    /// Records `bounds`, found in `nodes` nodes, in place of the entry that took least work.
    #[inline(always)]
    pub fn put(&self, key: Key<W>, bounds: Bounds, nodes: u64) {
        let work = (nodes | 1).ilog2() as u8 + 1;
        self.insert(Entry { key, bounds, work });
    }

    /// Gives up if another thread is writing to the bucket.
    #[inline(always)]
    fn insert(&self, entry: Entry<W>) {
        let bucket = self.bucket(entry.key);
        seqlock::write(
            &bucket[0],
            #[inline(always)]
            |head| Self::write(bucket, head, entry),
        );
    }

    /// Writes `entry` to a bucket that nobody else is writing to, and returns its next head.
    #[inline(always)]
    fn write(bucket: &[AtomicU64], head: u64, entry: Entry<W>) -> u64 {
        let Entry {
            key,
            mut bounds,
            mut work,
        } = entry;
        let scores = bucket[1].load(Relaxed);
        let found = Self::matches(bucket, key);
        let way = if found == 0 {
            let rank = |way: usize| usize::from(work_at(head, way)) << 2 | way;
            rank(0).min(rank(1)).min(rank(2)) & 3
        } else {
            let way = found.trailing_zeros() as usize;
            bounds = bounds.meet(bounds_at(scores, way));
            work = work.max(work_at(head, way));
            way
        };
        for limb in 0..W::LIMBS {
            bucket[2 + 2 * (way * W::LIMBS + limb)].store(key.0.limb(limb), Relaxed);
            bucket[3 + 2 * (way * W::LIMBS + limb)].store(key.1.limb(limb), Relaxed);
        }
        let packed = u64::from(bounds.lower as u8) | u64::from(bounds.upper as u8) << 8;
        bucket[1].store(
            scores & !(0xffff << (16 * way)) | packed << (16 * way),
            Relaxed,
        );
        let shift = COUNTER_BITS + 8 * way as u32;
        head & !(0xff << shift) | u64::from(work) << shift
    }

    #[inline(always)]
    fn bucket(&self, key: Key<W>) -> &[AtomicU64] {
        let index = ((u128::from(key.spread()) * self.buckets as u128) >> 64) as usize;
        &self.memory.words()[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
    }

    /// A bit for each way that holds `key`. No key is all zeros, as an empty slot is.
    #[inline(always)]
    fn matches(bucket: &[AtomicU64], key: Key<W>) -> u32 {
        let mut found = 0;
        for way in 0..WAYS {
            let stored = Self::key_at(bucket, way);
            found |= u32::from(!(stored.0 ^ key.0 | stored.1 ^ key.1).any()) << way;
        }
        found
    }

    #[inline(always)]
    fn key_at(bucket: &[AtomicU64], way: usize) -> Key<W> {
        let (mut first, mut second) = (0, 0);
        for limb in 0..W::LIMBS {
            first |=
                u128::from(bucket[2 + 2 * (way * W::LIMBS + limb)].load(Relaxed)) << (64 * limb);
            second |=
                u128::from(bucket[3 + 2 * (way * W::LIMBS + limb)].load(Relaxed)) << (64 * limb);
        }
        Key(W::narrow(first), W::narrow(second))
    }
}

#[inline(always)]
fn bounds_at(scores: u64, way: usize) -> Bounds {
    let packed = scores >> (16 * way);
    Bounds {
        lower: (packed as i8).into(),
        upper: ((packed >> 8) as i8).into(),
    }
}

#[inline(always)]
fn work_at(head: u64, way: usize) -> u8 {
    (head >> (COUNTER_BITS + 8 * way as u32)) as u8
}

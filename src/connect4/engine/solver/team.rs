//! What the threads of one search share beside the table.
//!
//! They all search the same tree in the same order, but each puts off a move that another is busy
//! with, and by the time it comes back the answer is usually in the table (Weill's ABDADA).

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const SLOT_BITS: u32 = 12;

/// The positions that threads are busy with, by hash. A collision costs only a little time.
pub struct Team {
    busy: Box<[AtomicU64]>,
    done: AtomicBool,
    helper_nodes: AtomicU64,
}

impl Team {
    /// A team that has not begun.
    pub fn new() -> Self {
        Self {
            busy: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect(),
            done: AtomicBool::new(false),
            helper_nodes: AtomicU64::new(0),
        }
    }

    /// Whether some thread is searching the position with this hash.
    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// Says that this thread begins on a position.
    #[inline(always)]
    pub fn enter(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    /// Says that this thread is done with a position.
    #[inline(always)]
    pub fn leave(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> (64 - SLOT_BITS)) as usize]
    }

    /// Tells every thread to end.
    pub fn finish(&self) {
        self.done.store(true, Relaxed);
    }

    /// Whether to end.
    pub fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }

    /// Counts nodes searched by a thread other than the first.
    pub fn add_nodes(&self, nodes: u64) {
        self.helper_nodes.fetch_add(nodes, Relaxed);
    }

    /// The sum of [`Self::add_nodes`].
    pub fn nodes(&self) -> u64 {
        self.helper_nodes.load(Relaxed)
    }
}

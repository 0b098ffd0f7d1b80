//! The positions that threads are searching now.
//!
//! All threads search the same tree in the same order. Each puts off a move that another is busy
//! with, and by the time it comes back the answer is usually in the table (Weill's ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOT_BITS: u32 = 12;

/// A set of hashes. It is only advice: a collision or a race costs some repeated work, and never
/// changes a score.
pub struct BusySet(Box<[AtomicU64]>);

impl BusySet {
    /// An empty set.
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks the position with this well-mixed hash as busy, unless it is already.
    #[inline(always)]
    pub fn claim(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = &self.0[(hash >> (64 - SLOT_BITS)) as usize];
        if slot.load(Relaxed) == hash {
            return None;
        }
        slot.store(hash, Relaxed);
        Some(Claim(slot))
    }
}

/// The mark on a busy position, which is removed when this is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_busy_while_its_claim_lives() {
        let busy = BusySet::new();
        let claim = busy.claim(7);
        assert!(claim.is_some() && busy.claim(7).is_none());
        assert!(busy.claim(u64::MAX).is_some());
        drop(claim);
        assert!(busy.claim(7).is_some());
    }
}

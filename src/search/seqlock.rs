//! A sequence lock for one bucket of a table. Nobody ever waits for it: a reader that meets a writer
//! finds nothing, and a second writer gives up.
//!
//! The lock is a counter in the low bits of the bucket's first word, its head, and is odd during a
//! write. The bits above the counter are the table's own. All other words of the bucket are read and
//! written with relaxed ordering, inside [`read`] and [`write`].

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

/// The low bits of a head that hold the counter.
pub const COUNTER_BITS: u32 = 40;

const COUNTER: u64 = (1 << COUNTER_BITS) - 1;

/// What `load` finds in the bucket, unless a write overlapped it.
#[inline(always)]
pub fn read<T>(head: &AtomicU64, load: impl FnOnce() -> Option<T>) -> Option<T> {
    let before = head.load(Acquire);
    let found = load()?;
    fence(Acquire);
    (before & 1 == 0 && head.load(Relaxed) == before).then_some(found)
}

/// Lets `store` change the bucket, unless another thread is writing to it. `store` is given the
/// head and returns the new one, of which only the bits above the counter are kept.
#[inline(always)]
pub fn write(head: &AtomicU64, store: impl FnOnce(u64) -> u64) {
    let before = head.load(Relaxed);
    if before & 1 == 1 || (head.compare_exchange(before, before + 1, Acquire, Relaxed)).is_err() {
        return;
    }
    fence(Release);
    let after = store(before) & !COUNTER | before.wrapping_add(2) & COUNTER;
    head.store(after, Release);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_overlaps_a_write_comes_to_nothing() {
        let head = AtomicU64::new(0);
        write(&head, |_| {
            assert_eq!(read(&head, || Some(())), None);
            write(&head, |_| unreachable!("a second writer gives up"));
            0
        });
        assert_eq!(read(&head, || Some(())), Some(()));
        let overlapped = read(&head, || {
            write(&head, |head| head);
            Some(())
        });
        assert_eq!(overlapped, None);
    }

    #[test]
    fn the_counter_wraps_without_touching_the_bits_above_it() {
        let head = AtomicU64::new(5 << COUNTER_BITS | (COUNTER - 1));
        write(&head, |head| head);
        assert_eq!(head.into_inner(), 5 << COUNTER_BITS);
    }
}

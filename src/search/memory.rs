//! Memory for tables that are read at random, where most of the time goes in waiting for it.
//!
//! `unsafe` is needed to view a mapping as atomic words, and for the prefetch instruction.

use std::alloc::{Layout, handle_alloc_error};
use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// The usual size of a huge page. Linux aligns a mapping to it if its length is a multiple.
pub const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory on huge pages where the system has them. It costs nothing until it is touched.
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // A refusal does not matter: the table works as well, but each probe also misses the TLB.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// As [`zeroed`], but while the system refuses it asks for half as much, down to `least` bytes.
pub fn zeroed_or_less(bytes: usize, least: usize) -> MmapMut {
    (0..usize::BITS)
        .find_map(|halvings| zeroed((bytes >> halvings).max(least)).ok())
        .unwrap_or_else(|| {
            handle_alloc_error(Layout::array::<u8>(least).unwrap_or(Layout::new::<u8>()))
        })
}

/// A mapping that threads share as 64-bit words. The first word starts a cache line.
pub struct SharedWords(MmapRaw);

impl SharedWords {
    /// Takes over memory from [`zeroed`] or [`zeroed_or_less`].
    pub fn new(map: MmapMut) -> Self {
        Self(map.into())
    }

    /// All the words.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, writable, page-aligned and lives as long as `self`, any
        // bits are a valid `AtomicU64`, and while it is shared it is reached only through atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }

    /// Sets some words back to zero.
    #[inline]
    pub fn zero(&mut self, words: Range<usize>) {
        // SAFETY: as in `words`, and `&mut self` shuts out every other user.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr(), self.0.len()) };
        bytes[8 * words.start..8 * words.end].fill(0);
    }
}

/// Starts to fetch `item` into the processor's cache, where there is a stable way to ask.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

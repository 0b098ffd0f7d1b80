//! Memory for the table: zeroed, in huge pages where the system has them, and not paid for until
//! it is touched. The `unsafe` here only views it as atomics and hints at the cache.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Words that threads share.
pub struct Memory(MmapRaw);

impl Memory {
    /// `words` zeros.
    pub fn zeroed(words: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(8 * words)?;
        // Only a hint: without it the table works as well, but each probe misses the TLB too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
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

/// Asks for the cache line of `item`, where the processor has a stable way to ask.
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

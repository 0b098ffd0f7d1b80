//! Memory for tables that are read at random, where the time goes in waiting for it.

use std::alloc::{Layout, handle_alloc_error};

use memmap2::MmapMut;

/// The usual size of a huge page. Linux aligns a mapping to it if its length is a multiple.
pub const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory that is only claimed as it is first written, on huge pages where they exist.
/// If the system will not give `bytes`, it is halved, but not below `least`.
pub fn zeroed(bytes: usize, least: usize) -> MmapMut {
    let mut sizes = (0..usize::BITS).map(|halvings| (bytes >> halvings).max(least));
    let Some(memory) = sizes.find_map(|size| MmapMut::map_anon(size).ok()) else {
        handle_alloc_error(Layout::array::<u8>(least).unwrap_or(Layout::new::<u8>()));
    };
    // Huge pages only make it faster, so a refusal does not matter.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory
}

/// Asks the processor to fetch `value` into its cache, where there is an instruction for that.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let _address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

//! The few operations that the search spends its time in, once for each instruction set.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

use super::board::Board;
use super::network::{Head, Rows};
use super::patterns::Indices;

/// One instruction set. Holding a value proves that this processor has it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Calls `work` in a function compiled for this instruction set. Only code inlined into
    /// `work` benefits, so hot closures and what they call are `#[inline(always)]`.
    fn tuned<T>(self, work: impl FnOnce() -> T) -> T;

    /// The legal squares of the side to move.
    fn moves(self, board: Board) -> u64;

    /// The disks that a disk on the empty `square` would reverse.
    fn flips(self, board: Board, square: usize) -> u64;

    /// What each pattern sees.
    fn indices(self, board: Board) -> Indices;

    /// The network's output for the rows that the patterns and the four corners' mobility select.
    fn forward(self, rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32;
}

/// The instruction sets, as a value to choose by at run time.
#[derive(Clone, Copy)]
pub enum AnyKernel {
    /// Plain integer code.
    Portable(Portable),
    /// AVX2 with BMI2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512 with VBMI.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl AnyKernel {
    /// Those that this processor runs, slowest first.
    pub fn available() -> Vec<Self> {
        let kernels = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest that this processor runs.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable(Portable))
    }

    /// Its name, for benchmarks.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
        }
    }
}

/// Evaluates `$body` with `$kernel` bound to the [`Kernel`] inside an [`AnyKernel`].
macro_rules! with_kernel {
    ($any:expr, $kernel:ident => $body:expr) => {
        match $any {
            AnyKernel::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

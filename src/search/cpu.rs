//! Chooses vector instructions at run time, so that one binary runs on every processor.
//!
//! Calling code that was compiled for instructions the processor may lack is `unsafe`. Each
//! instruction set is therefore a token that only detection can make, and a call through it is safe.

/// One instruction set. Holding a value proves that this processor has it.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work` in a function compiled for this instruction set. Only code that is inlined
    /// into `work` benefits, so hot closures and all that they call are `#[inline(always)]`.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
}

/// The instructions that every processor has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! token {
    ($(#[$doc:meta])* $name:ident, [$($feature:tt),*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Cpu for $name {
            #[inline(always)]
            fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])*
                fn call<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: `detect` found these features, or `self` would not exist.
                unsafe { call(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
token! {
    /// AVX2 with the bit instructions of its generation.
    Avx2, ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"]
}

#[cfg(target_arch = "x86_64")]
token! {
    /// AVX-512 as in Ice Lake, Zen 4 and later.
    Avx512,
    ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512vl", "avx512bw", "avx512cd",
        "avx512dq", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "gfni"]
}

/// Any of the instruction sets, as a value.
#[derive(Clone, Copy)]
pub enum AnyCpu {
    /// Plain integer code.
    Portable(Portable),
    /// AVX2 with BMI2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512 with VBMI.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$cpu` bound to the token inside an [`AnyCpu`]. The body is compiled once
/// for each instruction set.
macro_rules! with_cpu {
    ($any:expr, $cpu:ident => $body:expr) => {
        match $any {
            $crate::search::cpu::AnyCpu::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::search::cpu::AnyCpu::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::search::cpu::AnyCpu::Avx512($cpu) => $body,
        }
    };
}
pub(crate) use with_cpu;

impl AnyCpu {
    /// Those that this processor runs, slowest first.
    pub fn available() -> Vec<Self> {
        let all = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        all.into_iter().flatten().collect()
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

impl Cpu for AnyCpu {
    #[inline(always)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        with_cpu!(self, cpu => cpu.vectorize(work))
    }
}

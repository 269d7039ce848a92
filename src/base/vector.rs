//! The processor's vector instructions, chosen at run time.

use std::fmt;
use std::sync::OnceLock;

use super::error::{Error, Result, excerpt};

/// An implementation of the inner loops. All of them give the same results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any processor.
    Portable,
    /// 256-bit x86 vectors.
    Avx2,
    /// 512-bit x86 vectors.
    Avx512,
}

impl Kernel {
    const FASTEST_FIRST: [Kernel; 3] = [Kernel::Avx512, Kernel::Avx2, Kernel::Portable];

    /// The kernels that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Kernel> {
        Kernel::FASTEST_FIRST
            .into_iter()
            .filter(|kernel| kernel.is_supported())
    }

    /// The kernel in use: the one named by the environment variable `SIMTB_KERNEL`, or else the
    /// fastest.
    ///
    /// # Errors
    /// If the variable names none that this processor can run. The portable kernel is then used.
    pub fn selected() -> Result<Kernel> {
        let wanted = std::env::var("SIMTB_KERNEL").unwrap_or_default();
        Kernel::available()
            .find(|kernel| wanted.is_empty() || wanted.eq_ignore_ascii_case(&kernel.to_string()))
            .ok_or_else(|| {
                let names: Vec<String> = Kernel::available()
                    .map(|kernel| kernel.to_string())
                    .collect();
                Error::setting(format!(
                    "SIMTB_KERNEL is `{}`, and this processor can run: {}",
                    excerpt(&wanted),
                    names.join(", ")
                ))
            })
    }

    /// Always one that `is_supported`.
    #[inline]
    pub(crate) fn active() -> Kernel {
        static ACTIVE: OnceLock<Kernel> = OnceLock::new();
        #[cfg(test)]
        if let Some(forced) = FORCED.get().filter(|kernel| kernel.is_supported()) {
            return forced;
        }
        *ACTIVE.get_or_init(|| Kernel::selected().unwrap_or(Kernel::Portable))
    }

    fn is_supported(self) -> bool {
        match self {
            Kernel::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("popcnt")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => {
                Kernel::Avx2.is_supported()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512cd")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kernel::Portable => "portable",
            Kernel::Avx2 => "avx2",
            Kernel::Avx512 => "avx512",
        })
    }
}

#[cfg(test)]
thread_local! {
    /// Lets a test choose the kernel of its own thread.
    pub(crate) static FORCED: std::cell::Cell<Option<Kernel>> = const { std::cell::Cell::new(None) };
}

/// Runs `work`, compiled for the kernel in use. It must be marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    match Kernel::active() {
        // SAFETY: `active` returns only a kernel whose processor features were detected.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => unsafe { with_avx512(work) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => unsafe { with_avx2(work) },
        _ => portably(work),
    }
}

/// As [`vectorised`], for long work that gains nothing from 512 bits, and so is spared a third copy.
#[inline(always)]
pub(crate) fn vectorised_to_256<T>(work: impl FnOnce() -> T) -> T {
    match Kernel::active() {
        // SAFETY: `active` returns either of these only if the features of the AVX2 kernel were detected.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 | Kernel::Avx2 => unsafe { with_avx2(work) },
        _ => portably(work),
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512vl,popcnt,lzcnt,bmi1,bmi2")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Asks for a line of memory that will soon be needed, on a processor where Rust can.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Shows that the processor can gather and place the bits under a mask in one quick step.
#[derive(Clone, Copy)]
pub(crate) struct BitMover(
    #[cfg(target_arch = "x86_64")] (),
    #[cfg(not(target_arch = "x86_64"))] std::convert::Infallible,
);

#[cfg(target_arch = "x86_64")]
impl BitMover {
    #[inline(always)]
    pub fn get() -> Option<BitMover> {
        // AMD's processors, which alone have SSE4a, took hundreds of cycles until Zen 3 brought VAES.
        let is_quick = !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes");
        (Kernel::active() != Kernel::Portable && is_quick).then_some(BitMover(()))
    }

    #[inline(always)]
    pub fn gather(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: every kernel but the portable one has BMI2.
        unsafe { std::arch::x86_64::_pext_u64(bits, mask) }
    }

    #[inline(always)]
    pub fn place(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: as above.
        unsafe { std::arch::x86_64::_pdep_u64(bits, mask) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl BitMover {
    pub fn get() -> Option<BitMover> {
        None
    }

    pub fn gather(self, _: u64, _: u64) -> u64 {
        match self.0 {}
    }

    pub fn place(self, _: u64, _: u64) -> u64 {
        match self.0 {}
    }
}

//! Chooses a kernel at run time.

use std::fmt;
use std::sync::OnceLock;

use super::images::{Images, PackedRow};
use super::steps::Step;
use super::{Block, Key, Ranks, portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, avx512_bytes};
use crate::base::error::{Error, Result, excerpt};
use crate::game::symmetry::Perm;

/// An implementation of the inner loops. All of them give the same tables.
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
        Kernel::FASTEST_FIRST.into_iter().filter(|kernel| kernel.is_supported())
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
                let names: Vec<String> = Kernel::available().map(|kernel| kernel.to_string()).collect();
                Error::setting(format!(
                    "SIMTB_KERNEL is `{}`, and this processor can run: {}",
                    excerpt(&wanted),
                    names.join(", ")
                ))
            })
    }

    /// Always one that `is_supported`.
    #[inline]
    fn active() -> Kernel {
        static ACTIVE: OnceLock<Kernel> = OnceLock::new();
        #[cfg(test)]
        if let Some(forced) = super::tests::FORCED.get().filter(|kernel| kernel.is_supported()) {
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

macro_rules! dispatch {
    ($name:ident($($argument:expr),*)) => {
        match Kernel::active() {
            // SAFETY: `active` returns only a kernel whose processor features were detected.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { avx512::$name($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { avx2::$name($($argument),*) },
            _ => portable::$name($($argument),*),
        }
    };
}

/// Runs `work`, compiled for the kernel in use. It must be marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(run(work))
}

/// As [`vectorised`], for long work that gains nothing from 512 bits, and so is spared a third copy.
#[inline(always)]
pub(crate) fn vectorised_to_256<T>(work: impl FnOnce() -> T) -> T {
    match Kernel::active() {
        // SAFETY: `active` returns either of these only if the features of the AVX2 kernel were detected.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 | Kernel::Avx2 => unsafe { avx2::run(work) },
        _ => portable::run(work),
    }
}

/// Shows that the processor can gather and place the bits under a mask in one quick step.
#[derive(Clone, Copy)]
pub(super) struct BitMover(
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

impl Key for u32 {
    fn narrow(bits: u64) -> u32 {
        bits as u32
    }

    fn select(chosen: &[u64], lows: &[[u16; 64]], prefix: u32, keys: &mut Vec<u32>) {
        dispatch!(select(chosen, lows, prefix, keys));
    }

    fn spread(keys: &[u32], scores: &[u8], perm: &Perm, ranks: &Ranks, lookup: &mut [u8]) {
        dispatch!(spread(keys, scores, perm, ranks, lookup));
    }

    fn raise(keys: &[u32], scores: &mut [u8], perm: &Perm, barred: u64, ranks: &Ranks, lookup: &[u8]) {
        dispatch!(raise(keys, scores, perm, barred, ranks, lookup));
    }
}

impl Key for u64 {
    fn narrow(bits: u64) -> u64 {
        bits
    }

    fn select(chosen: &[u64], lows: &[[u16; 64]], prefix: u64, keys: &mut Vec<u64>) {
        if Kernel::active() == Kernel::Portable {
            return portable::select(chosen, lows, prefix, keys);
        }
        let mut narrow = Vec::with_capacity(64 * (chosen.len() + 1));
        u32::select(chosen, lows, 0, &mut narrow);
        vectorised(
            #[inline(always)]
            || keys.extend(narrow.iter().map(|&low| prefix | u64::from(low))),
        );
    }

    fn spread(keys: &[u64], scores: &[u8], perm: &Perm, ranks: &Ranks, lookup: &mut [u8]) {
        dispatch!(spread(keys, scores, perm, ranks, lookup));
    }

    fn raise(keys: &[u64], scores: &mut [u8], perm: &Perm, barred: u64, ranks: &Ranks, lookup: &[u8]) {
        dispatch!(raise(keys, scores, perm, barred, ranks, lookup));
    }
}

/// Whether the kernel in use is AVX-512, on a processor that can also compress bytes.
#[cfg(target_arch = "x86_64")]
#[inline]
fn compresses_bytes() -> bool {
    Kernel::active() == Kernel::Avx512 && is_x86_feature_detected!("avx512vbmi2")
}

/// Appends the blocks that are not empty, as a [`Packed`](super::Packed) set holds them.
#[inline]
pub(super) fn pack(blocks: &[Block], packed: &mut Vec<u8>) {
    match Kernel::active() {
        // SAFETY: its processor features were detected.
        #[cfg(target_arch = "x86_64")]
        _ if compresses_bytes() => unsafe { avx512_bytes::pack(blocks, packed) },
        // SAFETY: both kernels have the features of AVX2.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 | Kernel::Avx2 => unsafe { avx2::pack(blocks, packed) },
        _ => portable::pack(blocks, packed),
    }
}

/// Adds the image of each key of each row to `images`, and calls `drain` after the row.
pub(super) fn relabel_rows<'a>(
    rows: impl Iterator<Item = PackedRow<'a>>,
    perm: &Perm,
    images: &mut Images,
    drain: impl FnMut(&mut Images),
) {
    match Kernel::active() {
        // SAFETY: its processor features were detected.
        #[cfg(target_arch = "x86_64")]
        _ if compresses_bytes() => unsafe { avx512_bytes::relabel_rows(rows, perm, images, drain) },
        // SAFETY: both kernels have the features of AVX2.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 | Kernel::Avx2 => unsafe { avx2::relabel_rows(rows, perm, images, drain) },
        _ => portable::relabel_rows(rows, perm, images, drain),
    }
}

/// The arguments of [`row_minimiser`]'s function: a row's classes, its children's rows by a high move
/// and by a low one, the steps to the latter, and the scores to append to.
type RowMinimiser = fn(&[u64], &[&[u8]], &[u8], &[Vec<Step>], &mut Vec<u8>);

/// A way to find the least child of 64 keys at a time, if the kernel has one.
pub(super) fn row_minimiser() -> Option<RowMinimiser> {
    #[cfg(target_arch = "x86_64")]
    if compresses_bytes() {
        // SAFETY: its processor features were detected.
        return Some(|classes, high_rows, own_row, steps, scores| unsafe {
            avx512_bytes::least_children(classes, high_rows, own_row, steps, scores)
        });
    }
    None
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

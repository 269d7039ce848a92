//! Calls the inner loops of the kernel in use.

use crate::base::vector::{Kernel, vectorised};
use crate::game::symmetry::Perm;
#[cfg(target_arch = "x86_64")]
use crate::table::kernel::avx2;
#[cfg(target_arch = "x86_64")]
use crate::table::kernel::avx512;
#[cfg(target_arch = "x86_64")]
use crate::table::kernel::avx512_bytes;
use crate::table::kernel::images::{Images, PackedRow};
use crate::table::kernel::steps::Step;
use crate::table::kernel::{Block, Key, Ranks, portable};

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

    fn raise(
        keys: &[u32],
        scores: &mut [u8],
        perm: &Perm,
        barred: u64,
        ranks: &Ranks,
        lookup: &[u8],
    ) {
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

    fn raise(
        keys: &[u64],
        scores: &mut [u8],
        perm: &Perm,
        barred: u64,
        ranks: &Ranks,
        lookup: &[u8],
    ) {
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

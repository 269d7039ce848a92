//! Zeroed words that threads share, on huge pages where the system has them.

use std::sync::atomic::AtomicU64;

#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;
#[cfg(not(target_family = "wasm"))]
use memmap2::MmapRaw;

/// Below this, getting a huge page takes longer than it saves.
#[cfg(target_os = "linux")]
const HUGE_FROM_BYTES: usize = 4 << 20;

#[cfg(not(target_family = "wasm"))]
pub(crate) struct Mapping(MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Mapping {
    /// `None` if the system refuses the memory.
    pub fn new(words: usize) -> Option<Mapping> {
        let memory = MmapMut::map_anon(words.checked_mul(size_of::<AtomicU64>())?).ok()?;
        #[cfg(target_os = "linux")]
        if memory.len() >= HUGE_FROM_BYTES {
            memory.advise(memmap2::Advice::HugePage).ok();
        }
        Some(Mapping(memory.into()))
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned to a page, starts as zeros, lives as long as `self`, and is
        // reached only through this slice, whose elements may be written by any thread.
        unsafe {
            std::slice::from_raw_parts(
                self.0.as_mut_ptr().cast(),
                self.0.len() / size_of::<AtomicU64>(),
            )
        }
    }
}

/// A web page has no mappings.
#[cfg(target_family = "wasm")]
pub(crate) struct Mapping(Vec<AtomicU64>);

#[cfg(target_family = "wasm")]
impl Mapping {
    pub fn new(words: usize) -> Option<Mapping> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(words).ok()?;
        memory.resize_with(words, AtomicU64::default);
        Some(Mapping(memory))
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.0
    }
}

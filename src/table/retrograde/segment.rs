//! Zeroed memory for lookups.

use std::io;
use std::ops::{Deref, DerefMut};

use crate::base::error::{Error, Remedy, Result};

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// A web page has no mappings, so there it is blocks on the heap.
#[cfg(target_family = "wasm")]
type Memory = Vec<crate::table::kernel::Block>;
#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;

pub(super) struct Segment(Memory);

impl Segment {
    /// Of at least `length` bytes.
    pub fn new(length: usize) -> Result<Segment> {
        let memory = zeroed(length).map_err(|cause| {
            Error::too_large(format!("out of memory ({cause})")).or_try(Remedy::LowerBudget)
        })?;
        // Lookups are read at random, and with small pages most reads would miss the address cache as well. A small
        // build does without, since getting a huge page can take milliseconds.
        #[cfg(target_os = "linux")]
        if length > HUGE_PAGE / 4 {
            memory.advise(memmap2::Advice::HugePage).ok();
        }
        Ok(Segment(memory))
    }
}

#[cfg(not(target_family = "wasm"))]
fn zeroed(length: usize) -> io::Result<Memory> {
    Memory::map_anon(length.next_multiple_of(HUGE_PAGE))
}

#[cfg(target_family = "wasm")]
fn zeroed(length: usize) -> io::Result<Memory> {
    let blocks = length.next_multiple_of(HUGE_PAGE) / size_of::<crate::table::kernel::Block>();
    bytemuck::try_zeroed_vec(blocks).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

impl Deref for Segment {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Segment {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

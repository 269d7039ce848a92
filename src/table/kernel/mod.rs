//! The inner loops, over lists of keys: portable, and with AVX2 or AVX-512 where the processor has them.
//!
//! A key is the second player's set, with the bits of the first player's cells squeezed out.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512_bytes;
mod bitmap;
mod block;
mod classes;
mod dense;
#[allow(unsafe_code)]
mod dispatch;
mod hashed;
mod images;
mod key;
mod lows;
mod moves;
mod packed;
mod packer;
mod portable;
mod push;
mod ranks;
mod row;
mod steps;

pub(crate) use bitmap::BitmapLayout;
pub(crate) use block::{Block, combine, count_common, has_slot};
pub(crate) use classes::RowClasses;
pub(crate) use hashed::Hashed;
pub(crate) use key::Key;
pub(crate) use lows::{LOW_BITS, MAX_BLOCKS};
pub(crate) use packed::Packed;
pub(crate) use packer::Packer;
pub(crate) use push::Pusher;
pub(crate) use ranks::Ranks;
pub(crate) use row::{Comparison, Limits, Row};

/// Slots are worked out for this many keys, and then read or written, so that many reads are in flight at once.
const BATCH: usize = 512;

#[cfg(test)]
mod tests;

//! The keys that are on their way from a packed set to a bitmap.

use crate::table::kernel::lows::Lows;
use crate::table::kernel::{Block, MAX_BLOCKS};

pub(super) const BATCH: usize = 1024;
/// Less than a batch, then a whole row, and the overshoot of a vector.
const ROOM: usize = BATCH + MAX_BLOCKS * Block::BITS + 64;

/// The image of a row's prefix, the row's low words, and its packed blocks.
pub(super) type PackedRow<'a> = (u64, &'static Lows, &'a [u8]);

/// Keys of up to 48 bits, in two parts.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Images {
    /// The bits above the low ones.
    pub highs: [u32; ROOM],
    /// The slot of each key's low bits. A kernel may use the room for the low bits themselves at first.
    pub slots: [u16; ROOM],
    pub count: usize,
}

impl Images {
    pub fn new() -> Box<Images> {
        bytemuck::zeroed_box()
    }
}

/// For each byte, the places of its bits.
pub(super) static PLACES: [[u16; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte as u32;
        let mut count = 0;
        while rest != 0 {
            places[byte][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    places
};

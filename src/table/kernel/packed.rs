//! A sparse set of keys: the rows of a bitmap, without their empty blocks and bytes.
//!
//! ```text
//! the number of rows, and the length of their blocks     4 bytes each
//! for each row: its prefix shifted down, and its end     4 bytes each
//! for each block: its number in the row, a mask of its bytes that are not 0, and those bytes
//! ```

use crate::table::kernel::LOW_BITS;

#[derive(Clone, Copy)]
pub(crate) struct Packed<'a> {
    pub(super) rows: &'a [[u8; 8]],
    pub(super) blocks: &'a [u8],
}

fn halves(entry: [u8; 8]) -> [usize; 2] {
    let both = u64::from_le_bytes(entry);
    [both as u32 as usize, (both >> 32) as usize]
}

impl<'a> Packed<'a> {
    /// Takes one set from the front of `bytes`.
    pub fn read(bytes: &mut &'a [u8]) -> Option<Packed<'a>> {
        let [rows, length] = halves(*bytes.split_off(..8)?.first_chunk()?);
        Some(Packed {
            rows: bytes.split_off(..8 * rows)?.as_chunks().0,
            blocks: bytes.split_off(..length)?,
        })
    }

    pub fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    /// Each row's prefix, and where its blocks are.
    pub(super) fn rows(self) -> impl Iterator<Item = (u64, [u32; 2])> {
        self.rows.iter().scan(0, |start, &entry| {
            let [high, end] = halves(entry);
            Some((
                (high as u64) << LOW_BITS,
                [std::mem::replace(start, end as u32), end as u32],
            ))
        })
    }

    #[inline(always)]
    pub(super) fn blocks(self, [start, end]: [u32; 2]) -> &'a [u8] {
        &self.blocks[start as usize..end as usize]
    }
}

/// Calls `visit` with each of one row's `blocks`: its number, the mask of its bytes, and those bytes.
#[inline(always)]
pub(super) fn for_each_block(mut blocks: &[u8], mut visit: impl FnMut(usize, u64, &[u8])) {
    while let Some((&[number, used @ ..], rest)) = blocks.split_first_chunk::<9>() {
        let used = u64::from_le_bytes(used);
        let (bytes, rest) = rest.split_at(used.count_ones() as usize);
        visit(number.into(), used, bytes);
        blocks = rest;
    }
}

/// Appends a block whose bytes that are not 0 are the first of `bytes`.
#[inline(always)]
pub(super) fn put_block(number: usize, used: u64, bytes: &[u8; 64], packed: &mut Vec<u8>) {
    packed.push(number as u8);
    packed.extend_from_slice(&used.to_le_bytes());
    // A copy of fixed length is quicker than one of the right length.
    packed.extend_from_slice(bytes);
    packed.truncate(packed.len() - used.count_zeros() as usize);
}

//! Makes a [`Packed`] set, a row at a time.

use crate::table::kernel::{Block, LOW_BITS, Packed, dispatch};

#[derive(Default)]
pub(crate) struct Packer {
    rows: Vec<[u32; 2]>,
    blocks: Vec<u8>,
}

impl Packer {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.blocks.clear();
    }

    pub fn add_row(&mut self, prefix: u64, blocks: &[Block]) {
        let before = self.blocks.len();
        dispatch::pack(blocks, &mut self.blocks);
        if self.blocks.len() > before {
            self.rows.push([
                ((prefix >> LOW_BITS) as u32).to_le(),
                (self.blocks.len() as u32).to_le(),
            ]);
        }
    }

    pub fn packed(&self) -> Packed<'_> {
        Packed {
            rows: bytemuck::cast_slice(&self.rows),
            blocks: &self.blocks,
        }
    }

    pub fn bytes(&self) -> usize {
        8 + 8 * self.rows.len() + self.blocks.len()
    }

    /// Fills the first [`Packer::bytes`] of `out`, and returns the rest.
    pub fn write<'a>(&self, mut out: &'a mut [u8]) -> &'a mut [u8] {
        let lengths =
            [self.rows.len(), self.blocks.len()].map(|length| (length as u32).to_le_bytes());
        for piece in [
            lengths.as_flattened(),
            bytemuck::cast_slice(&self.rows),
            &self.blocks,
        ] {
            let (room, rest) = out.split_at_mut(piece.len());
            room.copy_from_slice(piece);
            out = rest;
        }
        out
    }
}

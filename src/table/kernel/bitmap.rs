//! A bit for every key of one width and size: the rows in order, each filled up to whole blocks.

use std::ops::Range;

use crate::game::bits::{below, choose, has, members, size};
use crate::table::kernel::block::{combine, one_at_a_time};
use crate::table::kernel::lows::Lows;
use crate::table::kernel::{Block, LOW_BITS, MAX_BLOCKS};

/// Up to this many high bits have one table of row starts. More have two.
const ONE_TABLE_BITS: usize = 20;
const MAX_WIDTH: usize = 48;

/// Where each key's bit is. Padding the rows keeps the recurrence of the colex rank, so a row's
/// start is still a sum of one term for each bit of its prefix.
pub(crate) struct BitmapLayout {
    pub width: usize,
    pub size: usize,
    blocks: usize,
    middle_bits: usize,
    /// For the bits above the middle ones: what they add, and where their part of `middles` begins.
    tops: Vec<(u32, u32)>,
    /// What the middle bits add, for each number of bits that the top ones leave.
    pub(super) middles: Vec<u32>,
}

/// `lengths[n][k]` is the number of blocks for the keys of `k` bits out of `low_bits + n`.
fn lengths(width: usize, size: usize) -> Vec<Vec<u64>> {
    let row = |k| choose(width.min(LOW_BITS), k).div_ceil(Block::BITS as u64);
    let wider = |last: &Vec<u64>| {
        Some(
            (0..=size)
                .map(|k| last[k] + if k > 0 { last[k - 1] } else { 0 })
                .collect(),
        )
    };
    std::iter::successors(Some((0..=size).map(row).collect()), wider)
        .take(width.saturating_sub(LOW_BITS) + 1)
        .collect()
}

impl BitmapLayout {
    /// The bytes of a bitmap, unless its bits would be too many to number in 32 bits.
    pub fn bytes_for(width: usize, size: usize) -> Option<usize> {
        let blocks = lengths(width, size).last()?[size];
        (width <= MAX_WIDTH && blocks * (Block::BITS as u64) < 1 << 32)
            .then(|| blocks as usize * size_of::<Block>())
    }

    pub fn new(width: usize, key_size: usize) -> Option<BitmapLayout> {
        let blocks = BitmapLayout::bytes_for(width, key_size)? / size_of::<Block>();
        let lengths = lengths(width, key_size);
        let high_bits = width.saturating_sub(LOW_BITS);
        let middle_bits = if high_bits <= ONE_TABLE_BITS {
            high_bits
        } else {
            high_bits.div_ceil(2)
        };
        // Each entry extends the one that lacks its lowest bit. Those of no real prefix are never read.
        let starts = |bits: usize, shift: usize, left: usize| {
            let mut starts = vec![0_u32; 1 << bits];
            for part in 1..starts.len() {
                let term = (left + 1)
                    .checked_sub(size(part as u64))
                    .map_or(0, |k| lengths[shift + part.trailing_zeros() as usize][k]);
                starts[part] =
                    starts[part & (part - 1)].wrapping_add((term * Block::BITS as u64) as u32);
            }
            starts
        };
        let most_top = key_size.min(high_bits - middle_bits);
        let middles = (0..=most_top)
            .flat_map(|top| starts(middle_bits, 0, key_size - top))
            .collect();
        let tops = starts(high_bits - middle_bits, middle_bits, key_size)
            .into_iter()
            .zip(0..);
        let tops = tops
            .map(|(start, top)| (start, (size(top).min(most_top) << middle_bits) as u32))
            .collect();
        Some(BitmapLayout {
            width,
            size: key_size,
            blocks,
            middle_bits,
            tops,
            middles,
        })
    }

    pub fn bytes(&self) -> usize {
        self.blocks * size_of::<Block>()
    }

    /// Whether `middles` alone gives the start of each row.
    pub(super) fn has_one_table(&self) -> bool {
        self.tops.len() == 1
    }

    /// The first bit of the row whose prefix, shifted down, is `high`.
    #[inline(always)]
    pub(super) fn row_start(&self, high: usize) -> u32 {
        let (start, middles) = self.tops[high >> self.middle_bits];
        start + self.middles[middles as usize + (high & ((1 << self.middle_bits) - 1))]
    }

    /// The first block of the row with `prefix`.
    #[inline(always)]
    pub fn row(&self, prefix: u64) -> usize {
        self.row_start((prefix >> LOW_BITS) as usize) as usize / Block::BITS
    }

    fn row_slots(&self, prefix: u64) -> usize {
        choose(self.width.min(LOW_BITS), self.size - size(prefix)) as usize
    }

    /// The blocks of the row with `prefix`.
    #[inline(always)]
    pub fn span(&self, prefix: u64) -> Range<usize> {
        let start = self.row(prefix);
        start..start + self.row_slots(prefix).div_ceil(Block::BITS)
    }

    /// The keys of a row that `bitmap` does not have.
    #[inline(always)]
    pub fn unmarked<'a>(
        &self,
        prefix: u64,
        bitmap: &[Block],
        room: &'a mut [Block; MAX_BLOCKS],
    ) -> &'a [Block] {
        let row = &bitmap[self.span(prefix)];
        let keys = &mut room[..row.len()];
        combine(keys, row, |_, marks| !marks);
        if let [before @ .., last] = keys {
            *last = *last & Block::below(self.row_slots(prefix) - before.len() * Block::BITS);
        }
        keys
    }

    /// Marks every key of a row that is not in `exceptions`, unless it has the bit `barred`. The padding is marked too.
    #[inline(always)]
    pub fn mark_all_but(
        &self,
        prefix: u64,
        exceptions: &[Block],
        barred: Option<usize>,
        bitmap: &mut [Block],
    ) {
        let span = self.span(prefix);
        let row = &mut bitmap[span.clone()];
        let exceptions = &exceptions[span];
        match barred {
            Some(bit) if bit < LOW_BITS => {
                let columns = &Lows::of_size(self.size - size(prefix)).columns;
                for ((marks, &exceptions), columns) in row.iter_mut().zip(exceptions).zip(columns) {
                    *marks = *marks | !(exceptions | columns[bit]);
                    one_at_a_time();
                }
            }
            Some(bit) if has(prefix, bit) => {}
            _ => combine(row, exceptions, |marks, exceptions| marks | !exceptions),
        }
    }

    /// The bits above the low ones that `prefix` lacks.
    #[inline(always)]
    pub(super) fn free_high_bits(&self, prefix: u64) -> impl Iterator<Item = usize> {
        members(below(self.width) & !below(LOW_BITS) & !prefix)
    }

    #[cfg(test)]
    pub fn place(&self, key: u64) -> usize {
        self.row(key) * Block::BITS + usize::from(Lows::slots()[key as u16 as usize])
    }
}

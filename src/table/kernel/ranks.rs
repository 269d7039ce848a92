//! The colex rank of a key: its place among all keys of the same width and size.

use crate::game::bits::choose;

/// Ranks a key in two look-ups, one for each half.
///
/// ```text
/// key 0b011010 has bits 1, 3, 4:   C(1,1)  +  C(3,2) + C(4,3)  =  8
///                                  low[0b010]    high[0b011]
/// ```
#[derive(Debug)]
pub(crate) struct Ranks {
    /// Each table's length is a power of two, so a masked index is always in range.
    pub(super) low: Vec<u32>,
    pub(super) high: Vec<u32>,
    pub(super) low_bits: u32,
    /// For each bit of a key from the highest, what it adds, by the number of zeros above it: in 32
    /// bits, and in 36.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(super) columns: [Vec<[u32; 32]>; 2],
    pub(super) width: usize,
    slots: usize,
}

impl Ranks {
    const MAX_WIDTH: usize = 36;

    /// The number of keys of `size` bits out of `width`, unless that is too many to give each a slot.
    pub fn slot_count(width: usize, size: usize) -> Option<usize> {
        let slots = choose(width, size);
        (width <= Ranks::MAX_WIDTH && slots < 1 << 30).then_some(slots as usize)
    }

    pub fn new(width: usize, size: usize) -> Option<Ranks> {
        let slots = Ranks::slot_count(width, size)?;
        let low_bits = width.div_ceil(2).max(width.min(4));
        // Each entry extends the one that lacks its highest bit (low half) or its lowest (high half).
        let mut low = vec![0_u32; 1 << low_bits];
        for half in 1..low.len() {
            let top = half.ilog2() as usize;
            low[half] = low[half ^ 1 << top] + choose(top, half.count_ones() as usize) as u32;
        }
        let mut high = vec![0_u32; 1 << (width - low_bits)];
        for half in 1..high.len() {
            if let Some(lower_bits) = size.checked_sub(half.count_ones() as usize) {
                high[half] = high[half & (half - 1)]
                    .wrapping_add(
                        choose(low_bits + half.trailing_zeros() as usize, lower_bits + 1) as u32,
                    );
            }
        }
        let columns = [31, 35].map(|top| {
            (1..=size)
                .rev()
                .map(|bit| std::array::from_fn(|zeros| choose(top - zeros, bit) as u32))
                .collect()
        });
        Some(Ranks {
            low,
            high,
            low_bits: low_bits as u32,
            columns,
            width,
            slots,
        })
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The rank of a key of the right size. Another key gets some number, and does no harm.
    #[inline(always)]
    pub fn of(&self, key: u64) -> u32 {
        let entry = |table: &[u32], half: u64| table[half as usize & (table.len() - 1)];
        entry(&self.low, key).wrapping_add(entry(&self.high, key >> self.low_bits))
    }
}

//! Every 16-bit word with a given number of bits, laid out for working on 512 words at a time.

use std::sync::OnceLock;

use crate::game::bits::{below, choose, members};
use crate::table::kernel::Block;

/// The bits in which the keys of a row differ.
pub(crate) const LOW_BITS: usize = 16;
/// The blocks of the longest row, which has 16 choose 8 keys.
pub(crate) const MAX_BLOCKS: usize = 26;
/// After the column of each low bit come one of zeros and one of ones, for the bits of a prefix.
pub(super) const COLUMNS: usize = LOW_BITS + 2;

/// The words ascend, so those of a smaller width come first. A word's place is its **slot**.
pub(crate) struct Lows {
    pub size: usize,
    /// Filled up with zeros to whole blocks.
    pub(super) words: Vec<u16>,
    /// For each block and each bit, which of the words have that bit.
    pub(super) columns: Vec<[Block; COLUMNS]>,
    /// For each block, the bits that all its words have.
    pub(super) common: Vec<u16>,
}

impl Lows {
    pub fn of_size(size: usize) -> &'static Lows {
        static ALL: [OnceLock<Lows>; LOW_BITS + 1] = [const { OnceLock::new() }; LOW_BITS + 1];
        ALL[size].get_or_init(|| Lows::new(size))
    }

    fn new(size: usize) -> Lows {
        let count = choose(LOW_BITS, size) as usize;
        let blocks = count.div_ceil(Block::BITS);
        let mut words = vec![0; blocks * Block::BITS];
        let mut common = vec![u16::MAX; blocks];
        let mut columns =
            vec![std::array::from_fn(|column| Block::all_if(column == COLUMNS - 1)); blocks];
        let mut word = below(size);
        for slot in 0..count {
            words[slot] = word as u16;
            common[slot / Block::BITS] &= word as u16;
            members(word).for_each(|bit| {
                columns[slot / Block::BITS][bit].0[slot / 64 % 8] |= 1 << (slot % 64)
            });
            // The next greater number with as many bits.
            let carried = word + (word & word.wrapping_neg());
            word = carried | (word ^ carried).unbounded_shr(word.trailing_zeros() + 2);
        }
        Lows {
            size,
            words,
            columns,
            common,
        }
    }

    /// The slot of every word among those of its size.
    pub(super) fn slots() -> &'static [u16; 1 << LOW_BITS] {
        static SLOTS: OnceLock<Box<[u16; 1 << LOW_BITS]>> = OnceLock::new();
        SLOTS.get_or_init(|| {
            let mut slots = Box::new([0; 1 << LOW_BITS]);
            let mut next = [0; LOW_BITS + 1];
            for (word, slot) in slots.iter_mut().enumerate() {
                *slot = next[word.count_ones() as usize];
                next[word.count_ones() as usize] += 1;
            }
            slots
        })
    }
}

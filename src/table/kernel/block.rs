//! 512 bits, and the operations on them that compile to vector instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::game::bits::below;

/// A bit for each of 512 keys.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [u64; 8]);

impl Block {
    pub const BITS: usize = 512;
    pub const NONE: Block = Block([0; 8]);
    pub const ALL: Block = Block([u64::MAX; 8]);

    #[inline(always)]
    pub fn all_if(condition: bool) -> Block {
        Block([u64::from(condition).wrapping_neg(); 8])
    }

    /// The `count` lowest bits.
    #[inline(always)]
    pub fn below(count: usize) -> Block {
        Block(std::array::from_fn(|word| {
            below(count.saturating_sub(64 * word))
        }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum::<u64>() as usize
    }
}

/// Sets each block to `operation` of itself and its partner.
#[inline(always)]
pub(crate) fn combine(
    blocks: &mut [Block],
    others: &[Block],
    operation: impl Fn(Block, Block) -> Block,
) {
    for (block, &other) in blocks.iter_mut().zip(others) {
        *block = operation(*block, other);
        one_at_a_time();
    }
}

/// Ends a turn of a loop over blocks. Without it the compiler takes eight blocks abreast, by gathers.
#[inline(always)]
pub(super) fn one_at_a_time() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}

/// How many bits are set in both.
#[inline(always)]
pub(crate) fn count_common(blocks: &[Block], others: &[Block]) -> usize {
    // An iterator's `sum` may not be inlined, and is then compiled with no instruction to count bits.
    let mut count = 0;
    for (&block, &other) in blocks.iter().zip(others) {
        count += (block & other).count();
        one_at_a_time();
    }
    count
}

/// The blocks as one run of words.
#[inline(always)]
pub(crate) fn words(blocks: &[Block]) -> &[u64] {
    bytemuck::cast_slice(blocks)
}

#[inline(always)]
pub(crate) fn words_mut(blocks: &mut [Block]) -> &mut [u64] {
    bytemuck::cast_slice_mut(blocks)
}

#[inline(always)]
pub(crate) fn has_slot(blocks: &[Block], slot: usize) -> bool {
    words(blocks)[slot / 64] >> (slot % 64) & 1 == 1
}

macro_rules! word_by_word {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for Block {
            type Output = Block;

            #[inline(always)]
            fn $method(mut self, other: Block) -> Block {
                for word in 0..8 {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Block {
    type Output = Block;

    #[inline(always)]
    fn not(self) -> Block {
        self ^ Block::ALL
    }
}

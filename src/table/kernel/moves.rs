//! Moves that need no relabelling, for all the keys of a row at once.

use crate::base::vector::{BitMover, vectorised};
use crate::game::bits::{below, choose, members, size};
use crate::table::kernel::block::{combine, one_at_a_time, words, words_mut};
use crate::table::kernel::lows::Lows;
use crate::table::kernel::steps::{Step, steps};
use crate::table::kernel::{BitmapLayout, Block, LOW_BITS, MAX_BLOCKS, Row};

impl Row {
    /// Marks the keys that lack one of `bits`.
    #[inline(always)]
    pub fn mark_lacking(&self, bits: u64, marks: &mut [Block]) {
        if bits & !below(self.low_bits) & !self.prefix != 0 {
            return marks.fill(Block::ALL);
        }
        for bit in members(bits & below(self.low_bits)) {
            for (marks, columns) in marks.iter_mut().zip(&self.lows.columns) {
                *marks = *marks | !columns[bit];
                one_at_a_time();
            }
        }
    }

    /// Leaves in `keys` only those for which every key with one more bit is `value` in `children`.
    pub fn retain_where_all_children(
        &self,
        keys: &mut [Block],
        layout: &BitmapLayout,
        children: &[Block],
        value: bool,
    ) {
        vectorised(
            #[inline(always)]
            || {
                let flip = Block::all_if(!value);
                // A move in the high bits leads to the same slot of another row.
                for bit in layout.free_high_bits(self.prefix) {
                    let child_row = &children[layout.row(self.prefix | 1 << bit)..];
                    combine(keys, child_row, |keys, children| keys & (children ^ flip));
                }
                if self.lows.size < self.low_bits {
                    let child_row = words(&children[layout.row(self.prefix)..]);
                    match BitMover::get() {
                        Some(mover) if self.low_bits == LOW_BITS => {
                            self.low_moves_by_word(words_mut(keys), child_row, flip.0[0], mover)
                        }
                        _ => self.low_moves_by_key(words_mut(keys), child_row, flip.0[0]),
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn low_moves_by_word(&self, keys: &mut [u64], children: &[u64], flip: u64, mover: BitMover) {
        // A table of fixed length needs no check of the index.
        let mut refuting = [0; 256];
        let length = (choose(LOW_BITS, self.lows.size + 1) as usize).div_ceil(64);
        refuting
            .iter_mut()
            .zip(&children[..length])
            .for_each(|(refuting, children)| *refuting = !(children ^ flip));
        for (keys, steps) in keys
            .iter_mut()
            .zip(steps(self.lows.size))
            .filter(|(keys, _)| **keys != 0)
        {
            let refuted = |step: &Step| {
                mover.place(
                    mover.gather(refuting[usize::from(step.child_word)], step.gather),
                    step.place,
                )
            };
            *keys &= !steps.iter().fold(0, |all, step| all | refuted(step));
        }
    }

    #[inline(always)]
    fn low_moves_by_key(&self, keys: &mut [u64], children: &[u64], flip: u64) {
        let slots = Lows::slots();
        let moves = self.low_bits - self.lows.size;
        for (keys, lows) in keys.iter_mut().zip(self.lows.words.as_chunks::<64>().0) {
            for at in members(*keys) {
                let low = lows[at];
                let mut free = !lows[at];
                let mut all = 1;
                for _ in 0..moves {
                    let child = usize::from(slots[usize::from(low | free & free.wrapping_neg())]);
                    all &= (children[child / 64] ^ flip) >> (child % 64);
                    free &= free.wrapping_sub(1);
                }
                *keys ^= (all ^ 1) << at;
            }
        }
    }

    /// Appends a byte for each class: 255 if it is in `high`, or else 128 if it is in `middle`, or else 0.
    pub fn append_levels(&self, high: &[Block], middle: Option<&[Block]>, levels: &mut Vec<u8>) {
        /// For each byte, a word with a byte of ones for each of its bits.
        static SPREAD: [u64; 256] = {
            let mut spread = [0; 256];
            let mut byte = 1;
            while byte < 256 {
                spread[byte] = spread[byte / 2] << 8 | (byte as u64 % 2 * 0xff);
                byte += 1;
            }
            spread
        };
        let mut at = levels.len();
        let end = at + self.class_count;
        levels.resize(end + 64, 0);
        let (high, middle) = (words(high), words(middle.unwrap_or(high)));
        vectorised(
            #[inline(always)]
            || {
                let mover = BitMover::get();
                for (word, &classes) in words(self.classes())
                    .iter()
                    .enumerate()
                    .filter(|(_, classes)| **classes != 0)
                {
                    let gather = |bits: u64| match mover {
                        Some(mover) => mover.gather(bits, classes),
                        None => members(classes)
                            .zip(0..)
                            .fold(0, |gathered, (bit, to)| gathered | (bits >> bit & 1) << to),
                    };
                    let high_bits = gather(high[word]);
                    let middle_bits = if middle[word] == high[word] {
                        high_bits
                    } else {
                        gather(middle[word])
                    };
                    let bytes = levels[at..at + size(classes).next_multiple_of(16)]
                        .as_chunks_mut::<8>()
                        .0;
                    for ((bytes, high), middle) in bytes
                        .iter_mut()
                        .zip(high_bits.to_le_bytes())
                        .zip(middle_bits.to_le_bytes())
                    {
                        *bytes = (SPREAD[usize::from(high)]
                            | SPREAD[usize::from(middle)] & 0x8080_8080_8080_8080)
                            .to_le_bytes();
                    }
                    at += size(classes);
                }
            },
        );
        levels.truncate(end);
    }

    /// Undoes [`Row::append_levels`], and marks nothing but classes.
    pub fn read_levels(&self, mut levels: &[u8], [high, middle]: &mut [[Block; MAX_BLOCKS]; 2]) {
        let marks = words_mut(high).iter_mut().zip(words_mut(middle));
        vectorised(
            #[inline(always)]
            || {
                let mover = BitMover::get();
                for ((high, middle), &classes) in marks.zip(words(self.classes())) {
                    let mut next = [0; 64];
                    match levels.first_chunk() {
                        Some(&whole) => next = whole,
                        None => next[..levels.len()].copy_from_slice(levels),
                    }
                    let at_least = |least: u8| {
                        (0..64).fold(0, |bits, at| bits | u64::from(next[at] >= least) << at)
                    };
                    let place = |bits: u64| match mover {
                        Some(mover) => mover.place(bits, classes),
                        None => members(classes)
                            .zip(0..)
                            .fold(0, |placed, (to, bit)| placed | (bits >> bit & 1) << to),
                    };
                    (*high, *middle, levels) = (
                        place(at_least(255)),
                        place(at_least(128)),
                        &levels[size(classes)..],
                    );
                }
            },
        );
    }
}

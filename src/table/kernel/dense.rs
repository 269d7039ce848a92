//! A lookup with a byte for every key, at the key's rank, and a spare byte that is always 0.

use crate::game::bits::{below, choose, members, size};
use crate::table::kernel::block::words;
use crate::table::kernel::steps::steps;
use crate::table::kernel::{Key, LOW_BITS, Ranks, Row, dispatch};

impl Ranks {
    /// Gives every key the score `dead`.
    pub fn clear(&self, lookup: &mut [u8], dead: u8) {
        lookup.fill(dead);
        lookup[self.slots()] = 0;
    }

    /// As [`Ranks::least_child`], for the classes of one row, appending their scores. It does nothing
    /// unless the kernel has a quicker way for whole rows.
    pub fn try_least_child_of_row(&self, lookup: &[u8], row: &Row, scores: &mut Vec<u8>) {
        let Some(minimise) = dispatch::row_minimiser().filter(|_| row.low_bits == LOW_BITS) else {
            return;
        };
        let mut high_rows = [&lookup[..0]; 64 - LOW_BITS];
        let mut count = 0;
        let low_size = row.lows.size;
        for bit in members(below(self.width) & !below(LOW_BITS) & !row.prefix) {
            high_rows[count] = &lookup[self.of(row.prefix | 1 << bit | below(low_size)) as usize..];
            count += 1;
        }
        let (own_row, steps) = match low_size {
            LOW_BITS => Default::default(),
            _ => (
                &lookup[self.of(row.prefix | below(low_size + 1)) as usize..],
                steps(low_size),
            ),
        };
        minimise(
            words(row.classes()),
            &high_rows[..count],
            own_row,
            steps,
            scores,
        );
    }

    /// Sets each key's score to the least among the keys with one more of the `width` bits.
    ///
    /// Keys with the same high half have their children in the same few rows: one for all the moves
    /// in the low half, and one for each move in the high half, at the key's own place in the row.
    pub fn least_child<K: Key>(
        &self,
        lookup: &[u8],
        mut keys: &[K],
        mut scores: &mut [u8],
        width: usize,
    ) {
        let low_bits = self.low_bits as usize;
        let low_mask = self.low.len() - 1;
        let mut merged = Vec::new();
        while let Some(first) = keys.first().map(|&key| key.into()) {
            let high = first >> low_bits;
            let low_size = size(first & below(low_bits));
            let row_length = choose(low_bits, low_size) as usize;
            let count = keys[..row_length.min(keys.len())]
                .partition_point(|&key| key.into() >> low_bits == high);
            let row = |high: u64| &lookup[self.high[high as usize] as usize..];
            merged.clear();
            merged.resize(row_length, u8::MAX);
            for bit in members(below(width - low_bits) & !high) {
                merged
                    .iter_mut()
                    .zip(row(high | 1 << bit))
                    .for_each(|(least, &score)| *least = score.min(*least));
            }
            let own_row = if low_size < low_bits { row(high) } else { &[] };
            for (&key, score) in keys[..count].iter().zip(&mut *scores) {
                let low = key.into() as usize & low_mask;
                let mut least = merged[self.low[low] as usize];
                let mut free = !low;
                for _ in low_size..low_bits {
                    least = least.min(
                        own_row[self.low[(low | free & free.wrapping_neg()) & low_mask] as usize],
                    );
                    free &= free - 1;
                }
                *score = least;
            }
            (keys, scores) = (&keys[count..], &mut scores[count..]);
        }
    }
}

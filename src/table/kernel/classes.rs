//! The classes of one row, kept as a mask so that a probe never lists their keys.

use crate::game::bits::{below, has, members, size};
use crate::table::kernel::Row;
use crate::table::kernel::block::words;
use crate::table::kernel::lows::Lows;

pub(crate) struct RowClasses {
    pub prefix: u64,
    /// The number of low bits in each key.
    size: usize,
    /// Each word of the mask, and the number of classes before it.
    words: Vec<(u64, u32)>,
}

impl RowClasses {
    pub fn of(row: &Row) -> RowClasses {
        let mut count = 0;
        let counted = |&word: &u64| {
            count += word.count_ones();
            (word, count - word.count_ones())
        };
        RowClasses {
            prefix: row.prefix,
            size: row.lows.size,
            words: words(row.classes()).iter().map(counted).collect(),
        }
    }

    /// A row with no low bits.
    pub fn only(key: u64) -> RowClasses {
        RowClasses {
            prefix: key,
            size: 0,
            words: vec![(1, 0)],
        }
    }

    /// The place among the classes of the key that adds `low` to the prefix.
    #[inline]
    pub fn place_of(&self, low: u16) -> Option<usize> {
        let slot = usize::from(Lows::slots()[usize::from(low)]);
        let &(word, before) = self
            .words
            .get(slot / 64)
            .filter(|_| size(low.into()) == self.size)?;
        has(word, slot % 64).then(|| before as usize + size(word & below(slot % 64)))
    }

    /// The inverse of [`RowClasses::place_of`], with the prefix.
    pub fn key_at(&self, place: usize) -> Option<u64> {
        let at = self
            .words
            .partition_point(|&(_, before)| before as usize <= place)
            .checked_sub(1)?;
        let (word, before) = self.words[at];
        let slot = 64 * at + members(word).nth(place - before as usize)?;
        Some(self.prefix | u64::from(Lows::of_size(self.size).words[slot]))
    }
}

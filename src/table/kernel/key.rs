//! The operations on lists of keys, for either key width.

use std::ops::{BitAnd, BitOr, Not};

use crate::game::symmetry::Perm;
use crate::table::kernel::Ranks;

/// `u32`, or `u64` for a shape with more than 32 free cells.
pub(crate) trait Key:
    bytemuck::Pod
    + Ord
    + Default
    + Into<u64>
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
    /// Keeps the low bits.
    fn narrow(bits: u64) -> Self;

    /// Appends `prefix | lows[i]` for every bit `i` that is set in `chosen`.
    fn select(chosen: &[u64], lows: &[[u16; 64]], prefix: Self, keys: &mut Vec<Self>);

    /// Gives each key's image the key's score, in a dense lookup.
    fn spread(keys: &[Self], scores: &[u8], perm: &Perm, ranks: &Ranks, lookup: &mut [u8]);

    /// Raises the score of each key without the bit `barred` to that of its image in a dense lookup.
    fn raise(
        keys: &[Self],
        scores: &mut [u8],
        perm: &Perm,
        barred: u64,
        ranks: &Ranks,
        lookup: &[u8],
    );
}

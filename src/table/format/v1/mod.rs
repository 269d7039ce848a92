//! Format version 1. **This folder is frozen**: released tables are read by it.
//!
//! Version 2 builds on these parts, and adds to them in its own folder.

pub(super) mod block;
mod canonical;
pub(super) mod definition;

pub(crate) use canonical::Symmetry;

use crate::table::format::varint::Cursor;
use crate::table::format::{Decoded, Layer};

pub(super) fn layer(ply: usize, cursor: &mut Cursor) -> Decoded<Layer> {
    let [first_wins, second_wins, draws]: [u64; 3] =
        [cursor.number()?, cursor.number()?, cursor.number()?];
    let positions: u128 = cursor.number()?;
    // Far above any real count, and low enough that sums cannot overflow.
    if (first_wins | second_wins | draws) >> 56 != 0 || positions >> 112 != 0 {
        return Err(cursor.fault("has a count out of range"));
    }
    let classes = first_wins + second_wins + draws;
    Ok(Layer {
        ply,
        classes,
        positions,
        first_wins,
        second_wins,
        draws,
        won_positions: None,
    })
}

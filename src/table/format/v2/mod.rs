//! Format version 2: outcome tables, further rules, and labelled counts by winner.

pub(super) mod block;
pub(super) mod definition;
mod figure;

use crate::table::format::varint::{self, Cursor};
use crate::table::format::{Decoded, Layer, v1};

pub(super) fn put_layer(bytes: &mut Vec<u8>, layer: &Layer) {
    let classes = [layer.first_wins, layer.second_wins, layer.draws].map(u128::from);
    let numbers = classes
        .into_iter()
        .chain([layer.positions])
        .chain(layer.won_positions.unwrap_or_default());
    numbers.for_each(|number| varint::put(bytes, number));
}

pub(super) fn layer(ply: usize, cursor: &mut Cursor) -> Decoded<Layer> {
    let layer = v1::layer(ply, cursor)?;
    let [first, second]: [u128; 2] = [cursor.number()?, cursor.number()?];
    if first.saturating_add(second) > layer.positions {
        return Err(cursor.fault("has more wins than positions"));
    }
    Ok(Layer {
        won_positions: Some([first, second]),
        ..layer
    })
}

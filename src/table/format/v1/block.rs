//! A block of scores: a palette, and a zstd frame of codes for its entries.

use std::cell::RefCell;
use std::ops::Range;

use zstd::bulk::Decompressor;

use crate::table::format::varint::Cursor;
use crate::table::format::{Decoded, damaged};

const MAX_CLASSES: u64 = 1 << 16;
pub const MAX_PALETTE: usize = 16;
/// No position has this score, so the caller refuses a code that is outside the palette.
const IMPOSSIBLE: u8 = 127;

thread_local! {
    // Making a context takes as long as using it for one block.
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Appends the `wanted` scores of a block that holds `classes` of them. `code_bits` gives the width
/// of a code from the length of the palette: in version 1 it is always 4.
pub fn decode(
    record: &[u8],
    classes: u64,
    wanted: Range<usize>,
    scores: &mut Vec<u8>,
    code_bits: fn(usize) -> usize,
) -> Decoded<()> {
    let mut cursor = Cursor::new(record, "a block of values");
    let palette = cursor.record()?;
    if palette.len() > MAX_PALETTE || classes > MAX_CLASSES {
        return Err(cursor.fault("is too large"));
    }
    let bits = if palette.is_empty() {
        8
    } else {
        code_bits(palette.len())
    };
    if bits == 0 {
        scores.extend(wanted.map(|_| palette[0]));
        return Ok(());
    }
    let length = (classes as usize * bits).div_ceil(8);
    let packed =
        DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(cursor.rest, length));
    let packed = packed
        .ok()
        .filter(|packed| packed.len() == length)
        .ok_or_else(|| damaged("a block of values does not decompress"))?;
    if palette.is_empty() {
        scores.extend_from_slice(&packed[wanted]);
        return Ok(());
    }
    let score_of: [u8; MAX_PALETTE] =
        std::array::from_fn(|code| palette.get(code).copied().unwrap_or(IMPOSSIBLE));
    match bits {
        1 => unpack::<8>(&packed, wanted, &score_of, scores),
        2 => unpack::<4>(&packed, wanted, &score_of, scores),
        _ => unpack::<2>(&packed, wanted, &score_of, scores),
    }
    Ok(())
}

fn unpack<const IN_BYTE: usize>(
    packed: &[u8],
    wanted: Range<usize>,
    score_of: &[u8; MAX_PALETTE],
    scores: &mut Vec<u8>,
) {
    let bits = 8 / IN_BYTE;
    let of_byte =
        |byte: usize| std::array::from_fn(|at| score_of[(byte >> (at * bits)) % (1 << bits)]);
    let bytes = packed[wanted.start / IN_BYTE..wanted.end.div_ceil(IN_BYTE)]
        .iter()
        .map(|&byte| usize::from(byte));
    let whole_bytes: Vec<[u8; IN_BYTE]> = if bytes.len() > 256 {
        let table: [_; 256] = std::array::from_fn(of_byte);
        bytes.map(|byte| table[byte]).collect()
    } else {
        bytes.map(of_byte).collect()
    };
    scores.extend_from_slice(&whole_bytes.as_flattened()[wanted.start % IN_BYTE..][..wanted.len()]);
}

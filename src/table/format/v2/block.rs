//! Version 1's block of scores, with codes no wider than the palette needs.

use std::cell::RefCell;
use std::io;
use std::ops::Range;

use zstd::bulk::Compressor;

use crate::base::vector::vectorised;
use crate::game::Metric;
use crate::table::format::v1::block::MAX_PALETTE;
use crate::table::format::{Decoded, v1};

const LEVEL: i32 = 1;

thread_local! {
    // Making a context takes as long as using it for one block.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
}

/// About 4 kB before compression. Larger blocks compress a little better, and take longer for a probe to decode.
pub fn classes(metric: Metric) -> usize {
    match metric {
        Metric::Distance => 8192,
        Metric::Outcome => 32_768,
    }
}

fn code_bits(palette: usize) -> usize {
    match palette {
        ..=1 => 0,
        2 => 1,
        3..=4 => 2,
        _ => 4,
    }
}

pub fn encode(scores: &[u8]) -> io::Result<Vec<u8>> {
    let (palette, packed) = vectorised(
        #[inline(always)]
        || {
            let palette = palette(scores);
            let packed = match code_bits(palette.len()) {
                _ if palette.is_empty() => scores.to_vec(),
                0 => Vec::new(),
                1 => pack::<8>(scores, &palette),
                2 => pack::<4>(scores, &palette),
                _ => pack::<2>(scores, &palette),
            };
            (palette, packed)
        },
    );
    let mut record = [&[palette.len() as u8], palette.as_slice()].concat();
    if !packed.is_empty() {
        record.extend(COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.set_compression_level(LEVEL)?;
            compressor.compress(&packed)
        })?);
    }
    Ok(record)
}

/// The distinct scores in ascending order, or none if there are too many. Each takes one pass, which
/// vectorises where marking a table would not.
#[inline(always)]
fn palette(scores: &[u8]) -> Vec<u8> {
    let greatest = scores
        .iter()
        .fold(0, |greatest, &score| greatest.max(score));
    let mut palette = Vec::new();
    let mut floor = 0_u8;
    while palette.len() < MAX_PALETTE {
        let next = floor
            + scores.iter().fold(u8::MAX, |least, &score| {
                least.min(score.wrapping_sub(floor))
            });
        palette.push(next);
        if next == greatest {
            return palette;
        }
        floor = next + 1;
    }
    Vec::new()
}

#[inline(always)]
fn pack<const IN_BYTE: usize>(scores: &[u8], palette: &[u8]) -> Vec<u8> {
    let mut codes = vec![0_u8; scores.len().next_multiple_of(IN_BYTE)];
    for &entry in &palette[1..] {
        for (code, &score) in codes.iter_mut().zip(scores) {
            *code += u8::from(score >= entry);
        }
    }
    let mut packed = vec![0; codes.len() / IN_BYTE];
    for (byte, codes) in packed.iter_mut().zip(codes.as_chunks::<IN_BYTE>().0) {
        *byte = (0..IN_BYTE).fold(0, |byte, at| byte | codes[at] << (at * 8 / IN_BYTE));
    }
    packed
}

pub fn decode(
    record: &[u8],
    classes: u64,
    wanted: Range<usize>,
    scores: &mut Vec<u8>,
) -> Decoded<()> {
    v1::block::decode(record, classes, wanted, scores, code_bits)
}

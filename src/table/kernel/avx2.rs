//! The inner loops on 256-bit vectors. [`Key`] says what each one does.

use std::arch::x86_64::*;

use crate::game::symmetry::Perm;
use crate::table::kernel::images::{Images, PLACES, PackedRow};
use crate::table::kernel::lows::Lows;
use crate::table::kernel::packed::{for_each_block, put_block};
use crate::table::kernel::portable::{raise_from_slots, warm, write_slots};
use crate::table::kernel::{BATCH, Key, LOW_BITS, Ranks};

const LANES: usize = 8;
/// Keys are permuted in blocks that fill a vector with one byte of each.
const BLOCK: usize = 4 * LANES;
type Block = [[u32; LANES]; 4];

/// For each mask of lanes, the numbers of its lanes in order: AVX2 cannot compress by itself.
static PACKINGS: [[u32; LANES]; 256] = {
    let mut packings = [[0; LANES]; 256];
    let mut mask = 0;
    while mask < 256 {
        let mut rest = mask as u32;
        let mut place = 0;
        while rest != 0 {
            packings[mask][place] = rest.trailing_zeros();
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        mask += 1;
    }
    packings
};

/// A permutation as a table for each four bits of a key and each byte of its image.
///
/// Byte shuffles are quick on every processor with AVX2. Gathers and shuffles across lanes are not.
struct NibbleTables([[__m256i; 4]; 8]);

impl NibbleTables {
    #[target_feature(enable = "avx2")]
    fn new(image_of: impl Fn(usize) -> usize) -> NibbleTables {
        const ENTRIES_WITH_BIT: [u128; 4] = [
            0x0100_0100_0100_0100_0100_0100_0100_0100,
            0x0101_0000_0101_0000_0101_0000_0101_0000,
            0x0101_0101_0000_0000_0101_0101_0000_0000,
            0x0101_0101_0101_0101_0000_0000_0000_0000,
        ];
        let mut tables = [[0_u128; 4]; 8];
        for (bit, image) in (0..32)
            .map(|bit| (bit, image_of(bit)))
            .filter(|&(_, image)| image < 32)
        {
            tables[bit / 4][image / 8] |= ENTRIES_WITH_BIT[bit % 4] << (image % 8);
        }
        let in_both_lanes = |table: u128| {
            _mm256_broadcastsi128_si256(_mm_set_epi64x((table >> 64) as i64, table as i64))
        };
        NibbleTables(tables.map(|bytes| bytes.map(in_both_lanes)))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn apply(&self, keys: &Block) -> Block {
        join_bytes(self.apply_to_bytes(split_bytes(keys)))
    }

    /// The first `OUT` bytes of the images of keys that have `IN` bytes.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn apply_to_bytes<const IN: usize, const OUT: usize>(
        &self,
        keys: [__m256i; IN],
    ) -> [__m256i; OUT] {
        let nibble = _mm256_set1_epi8(15);
        let mut images = [_mm256_setzero_si256(); OUT];
        for (bytes, [low, high]) in keys.into_iter().zip(self.0.as_chunks().0) {
            let lows = _mm256_and_si256(bytes, nibble);
            let highs = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble);
            for at in 0..OUT {
                let both = _mm256_or_si256(
                    _mm256_shuffle_epi8(low[at], lows),
                    _mm256_shuffle_epi8(high[at], highs),
                );
                images[at] = _mm256_or_si256(images[at], both);
            }
        }
        images
    }
}

/// One vector for each byte of the keys, the lowest first.
#[target_feature(enable = "avx2")]
#[inline]
fn split_bytes(keys: &Block) -> [__m256i; 4] {
    let by_byte = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
    ));
    let grouped = |at: usize| _mm256_shuffle_epi8(to_vector(keys[at]), by_byte);
    let [a, b, c, d] = [grouped(0), grouped(1), grouped(2), grouped(3)];
    let [ab_low, ab_high] = [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)];
    let [cd_low, cd_high] = [_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d)];
    [
        _mm256_unpacklo_epi64(ab_low, cd_low),
        _mm256_unpackhi_epi64(ab_low, cd_low),
        _mm256_unpacklo_epi64(ab_high, cd_high),
        _mm256_unpackhi_epi64(ab_high, cd_high),
    ]
}

/// Undoes [`split_bytes`].
#[target_feature(enable = "avx2")]
#[inline]
fn join_bytes([a, b, c, d]: [__m256i; 4]) -> Block {
    let [ab_first, ab_last] = [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)];
    let [cd_first, cd_last] = [_mm256_unpacklo_epi8(c, d), _mm256_unpackhi_epi8(c, d)];
    [
        to_array(_mm256_unpacklo_epi16(ab_first, cd_first)),
        to_array(_mm256_unpackhi_epi16(ab_first, cd_first)),
        to_array(_mm256_unpacklo_epi16(ab_last, cd_last)),
        to_array(_mm256_unpackhi_epi16(ab_last, cd_last)),
    ]
}

/// The first block of keys, filled up with zeros.
#[inline(always)]
fn load(keys: &[u32]) -> Block {
    keys.as_chunks()
        .0
        .first_chunk()
        .copied()
        .unwrap_or_else(|| {
            let mut block = Block::default();
            block.as_flattened_mut()[..keys.len()].copy_from_slice(keys);
            block
        })
}

#[inline(always)]
fn to_vector(lanes: [u32; LANES]) -> __m256i {
    // SAFETY: both types are 32 plain bytes.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn to_array(vector: __m256i) -> [u32; LANES] {
    // SAFETY: both types are 32 plain bytes.
    unsafe { std::mem::transmute(vector) }
}

#[target_feature(enable = "avx2")]
#[inline]
fn compress(vector: __m256i, lanes: u8) -> [u32; LANES] {
    to_array(_mm256_permutevar8x32_epi32(
        vector,
        to_vector(PACKINGS[usize::from(lanes)]),
    ))
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn select(chosen: &[u64], lows: &[[u16; 64]], prefix: u32, keys: &mut Vec<u32>) {
    for (&word, lows) in chosen.iter().zip(lows).filter(|(word, _)| **word != 0) {
        let mut picked = [0; 64 + LANES];
        let mut count = 0;
        for (lanes, lows) in word
            .to_le_bytes()
            .into_iter()
            .zip(lows.as_chunks::<LANES>().0)
        {
            picked[count..count + LANES].copy_from_slice(&compress(
                to_vector(lows.map(|low| prefix | u32::from(low))),
                lanes,
            ));
            count += lanes.count_ones() as usize;
        }
        keys.extend_from_slice(&picked[..count]);
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn spread<K: Key>(
    keys: &[K],
    scores: &[u8],
    perm: &Perm,
    ranks: &Ranks,
    lookup: &mut [u8],
) {
    for_each_batch(keys, perm, 0, ranks, |start, slots| {
        write_slots(slots, &scores[start..], lookup)
    });
}

#[target_feature(enable = "avx2")]
pub(super) fn raise<K: Key>(
    keys: &[K],
    scores: &mut [u8],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    lookup: &[u8],
) {
    warm(lookup, keys.len());
    for_each_batch(keys, perm, barred, ranks, |start, slots| {
        raise_from_slots(slots, &mut scores[start..], lookup)
    });
}

/// As the portable kernel's.
#[target_feature(enable = "avx2")]
fn for_each_batch<K: Key>(
    keys: &[K],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    visit: impl FnMut(usize, &[u32]),
) {
    match size_of::<K>() {
        4 => for_each_narrow_batch(bytemuck::cast_slice(keys), perm, barred, ranks, visit),
        _ => for_each_wide_batch(bytemuck::cast_slice(keys), perm, barred, ranks, visit),
    }
}

#[target_feature(enable = "avx2")]
fn for_each_narrow_batch(
    keys: &[u32],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    mut visit: impl FnMut(usize, &[u32]),
) {
    // The halves of an image go to the halves of a word, where they are cheap to take apart.
    let low_bits = ranks.low_bits as usize;
    let in_halves = |image: usize| {
        if image < low_bits {
            image
        } else {
            image - low_bits + 16
        }
    };
    let tables = NibbleTables::new(|bit| in_halves(perm.image(bit)));
    let barred = _mm256_set1_epi32(barred as i32);
    let spare = _mm256_set1_epi32(ranks.slots() as i32);
    let in_range =
        _mm256_set1_epi32(((ranks.high.len() - 1) << 16 | (ranks.low.len() - 1) & 0xffff) as i32);
    let mut blocks = [Block::default(); BATCH / BLOCK];
    let mut slots = [Block::default(); BATCH / BLOCK];
    for (number, keys) in keys.chunks(BATCH).enumerate() {
        for (keys, images) in keys.chunks(BLOCK).zip(&mut blocks) {
            *images = tables
                .apply(&load(keys))
                .map(|images| to_array(_mm256_and_si256(to_vector(images), in_range)));
        }
        for ((keys, images), slots) in keys.chunks(BLOCK).zip(&blocks).zip(&mut slots) {
            for ((keys, images), slots) in load(keys).into_iter().zip(images).zip(slots) {
                // SAFETY: `in_range` has masked each half to its table's length, which is a power of two.
                let (low, high) = unsafe {
                    (
                        to_vector(
                            images.map(|image| *ranks.low.get_unchecked(image as usize & 0xffff)),
                        ),
                        to_vector(
                            images.map(|image| *ranks.high.get_unchecked(image as usize >> 16)),
                        ),
                    )
                };
                let is_open = _mm256_cmpeq_epi32(
                    _mm256_and_si256(to_vector(keys), barred),
                    _mm256_setzero_si256(),
                );
                *slots = to_array(_mm256_blendv_epi8(
                    spare,
                    _mm256_add_epi32(low, high),
                    is_open,
                ));
            }
        }
        visit(
            number * BATCH,
            &slots.as_flattened().as_flattened()[..keys.len()],
        );
    }
}

/// Each half of an image gets a word of its own.
#[target_feature(enable = "avx2")]
fn for_each_wide_batch(
    keys: &[u64],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    mut visit: impl FnMut(usize, &[u32]),
) {
    let low_bits = ranks.low_bits as usize;
    let halves = [
        NibbleTables::new(|bit| perm.image(bit)),
        NibbleTables::new(|bit| perm.image(bit).wrapping_sub(low_bits)),
    ];
    // The few bits past the first 32 go through a table of their own.
    let tops: [u64; 32] = std::array::from_fn(|top| perm.apply((top as u64) << 32));
    let low_ranks = ranks.low.as_slice();
    let high_ranks = ranks.high.as_slice();
    let spare = ranks.slots() as u32;
    let mut images = [[Block::default(); BATCH / BLOCK]; 2];
    let mut slots = [0; BATCH];
    for (number, keys) in keys.chunks(BATCH).enumerate() {
        for (at, keys) in keys.chunks(BLOCK).enumerate() {
            let mut block = Block::default();
            block
                .as_flattened_mut()
                .iter_mut()
                .zip(keys)
                .for_each(|(narrow, &key)| *narrow = key as u32);
            (images[0][at], images[1][at]) = (halves[0].apply(&block), halves[1].apply(&block));
        }
        let [lows, highs] = images
            .each_ref()
            .map(|half| half.as_flattened().as_flattened());
        for (((slot, &key), &low), &high) in slots.iter_mut().zip(keys).zip(lows).zip(highs) {
            let top = tops[(key >> 32) as usize % 32];
            let low = low_ranks[(low as usize | top as usize) & (low_ranks.len() - 1)];
            let high =
                high_ranks[(high as usize | (top >> low_bits) as usize) & (high_ranks.len() - 1)];
            *slot =
                std::hint::select_unpredictable(key & barred == 0, low.wrapping_add(high), spare);
        }
        visit(number * BATCH, &slots[..keys.len()]);
    }
}

#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(super) fn relabel_rows<'a>(
    rows: impl Iterator<Item = PackedRow<'a>>,
    perm: &Perm,
    images: &mut Images,
    mut drain: impl FnMut(&mut Images),
) {
    let slots = Lows::slots();
    let to_lows = NibbleTables::new(|bit| perm.image(bit));
    let to_highs = NibbleTables::new(|bit| perm.image(bit).wrapping_sub(LOW_BITS));
    for (prefix, lows, blocks) in rows {
        let start = images.count;
        let mut end = images.count;
        for_each_block(blocks, |number, used, bytes| {
            end += unpack(lows, number, used, bytes, &mut images.slots[end..]);
        });
        let low_prefix = _mm256_set1_epi16(prefix as i16);
        let high_prefix = _mm256_set1_epi32((prefix >> LOW_BITS) as i32);
        for at in (start..end).step_by(BLOCK) {
            let lows = &mut images.slots[at..at + BLOCK];
            let highs = &mut images.highs[at..at + BLOCK];
            let [a, b]: [__m256i; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(lows));
            let low_byte = _mm256_set1_epi16(0xff);
            let bytes = [
                _mm256_packus_epi16(_mm256_and_si256(a, low_byte), _mm256_and_si256(b, low_byte)),
                _mm256_packus_epi16(_mm256_srli_epi16::<8>(a), _mm256_srli_epi16::<8>(b)),
            ];
            let [first, second] = to_lows.apply_to_bytes(bytes);
            let words = [
                _mm256_unpacklo_epi8(first, second),
                _mm256_unpackhi_epi8(first, second),
            ];
            lows.copy_from_slice(bytemuck::cast_slice(&[
                _mm256_or_si256(words[0], low_prefix),
                _mm256_or_si256(words[1], low_prefix),
            ]));
            // Unpacking works within each half of a vector, so the quarters are put back in order.
            let joined = join_bytes(to_highs.apply_to_bytes(bytes));
            for (&[even, odd], highs) in joined
                .as_chunks()
                .0
                .iter()
                .zip(highs.chunks_exact_mut(2 * LANES))
            {
                let [even, odd] = [
                    _mm256_or_si256(to_vector(even), high_prefix),
                    _mm256_or_si256(to_vector(odd), high_prefix),
                ];
                highs.copy_from_slice(bytemuck::cast_slice(&[
                    _mm256_permute2x128_si256::<0x20>(even, odd),
                    _mm256_permute2x128_si256::<0x31>(even, odd),
                ]));
            }
        }
        for lows in images.slots[start..end + LANES - 1]
            .as_chunks_mut::<LANES>()
            .0
        {
            *lows = lows.map(|low| slots[usize::from(low)]);
        }
        images.count = end;
        drain(images);
    }
}

/// Writes the low words of one packed block, a byte at a time, and counts them.
#[target_feature(enable = "avx2,popcnt,bmi1")]
#[inline]
pub(super) fn unpack(
    lows: &Lows,
    number: usize,
    mut used: u64,
    bytes: &[u8],
    room: &mut [u16],
) -> usize {
    static SHUFFLES: [[u16; 8]; 256] = {
        let mut shuffles = PLACES;
        let mut at = 0;
        while at < 8 * 256 {
            shuffles[at / 8][at % 8] = shuffles[at / 8][at % 8] * 0x202 + 0x100;
            at += 1;
        }
        shuffles
    };
    // The remainder below tells the compiler that no write is out of range.
    let room = &mut room[..512 + 8];
    let mut end = 0;
    let words: &[[u16; 8]] = lows.words.as_chunks::<512>().0[number].as_chunks().0;
    for &byte in bytes {
        let words = bytemuck::cast(words[used.trailing_zeros() as usize % 64]);
        let chosen: [u16; 8] = bytemuck::cast(_mm_shuffle_epi8(
            words,
            bytemuck::cast(SHUFFLES[usize::from(byte)]),
        ));
        room[end % 512..][..8].copy_from_slice(&chosen);
        (end, used) = (
            end + byte.count_ones() as usize,
            used & used.wrapping_sub(1),
        );
    }
    end
}

#[target_feature(enable = "avx2,popcnt,bmi1")]
pub(super) fn pack(blocks: &[super::Block], packed: &mut Vec<u8>) {
    /// For each mask of eight bytes, a shuffle that puts those first.
    static SHUFFLES: [[u8; 16]; 256] = {
        let mut shuffles = [[0; 16]; 256];
        let mut at = 0;
        while at < 8 * 256 {
            shuffles[at / 8][at % 8] = PLACES[at / 8][at % 8] as u8;
            at += 1;
        }
        shuffles
    };
    for (number, &block) in blocks.iter().enumerate() {
        let zeros = |half| {
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256())) as u32)
        };
        let [low, high]: [__m256i; 2] = bytemuck::cast(block);
        let used = !(zeros(low) | zeros(high) << 32);
        if used != 0 {
            let mut kept = [0; 64];
            let mut count = 0;
            for (word, mask) in block.0.into_iter().zip(used.to_le_bytes()) {
                let bytes = _mm_shuffle_epi8(
                    _mm_cvtsi64_si128(word as i64),
                    bytemuck::cast(SHUFFLES[usize::from(mask)]),
                );
                kept[count..count + 8].copy_from_slice(&_mm_cvtsi128_si64(bytes).to_le_bytes());
                count += mask.count_ones() as usize;
            }
            put_block(number, used, &kept, packed);
        }
    }
}

//! The inner loops that compress and expand bytes and 16-bit words, which takes AVX-512 VBMI2.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use crate::game::bits::{choose, members, size};
use crate::game::symmetry::Perm;
use crate::table::kernel::images::{Images, PackedRow};
use crate::table::kernel::packed::{for_each_block, put_block};
use crate::table::kernel::steps::Step;
use crate::table::kernel::{Block, LOW_BITS, avx2};

const LANES: usize = 32;
/// A block with no more bytes than this is quicker to unpack one byte at a time.
const FEW_BYTES: usize = 8;

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn pack(blocks: &[Block], packed: &mut Vec<u8>) {
    for (number, &block) in blocks.iter().enumerate() {
        let bytes = bytemuck::cast(block);
        let used = _mm512_test_epi8_mask(bytes, bytes);
        if used != 0 {
            put_block(
                number,
                used,
                &bytemuck::cast(_mm512_maskz_compress_epi8(used, bytes)),
                packed,
            );
        }
    }
}

/// Sixteen bits of the image of a low word, by a table for each of three groups of its bits.
struct GroupTables([__m512i; 4]);

impl GroupTables {
    #[target_feature(enable = "avx512f,avx512bw")]
    fn new(perm: &Perm, shift: usize) -> GroupTables {
        let image = |bit: usize| _mm512_set1_epi16((1_u64 << perm.image(bit) >> shift) as i16);
        let table = |first_bit: usize, mut table: __m512i| {
            for (bit, entries) in (first_bit..).zip([
                0xaaaa_aaaa,
                0xcccc_cccc,
                0xf0f0_f0f0,
                0xff00_ff00,
                0xffff_0000,
            ]) {
                table = _mm512_or_si512(table, _mm512_maskz_mov_epi16(entries, image(bit)));
            }
            table
        };
        let zero = _mm512_setzero_si512();
        GroupTables([
            table(0, zero),
            table(5, zero),
            table(10, zero),
            table(10, image(15)),
        ])
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    #[inline]
    fn apply(&self, words: __m512i, prefix: __m512i) -> __m512i {
        let [first, second, third, third_with_top] = self.0;
        let low = _mm512_or_si512(
            _mm512_permutexvar_epi16(words, first),
            _mm512_permutexvar_epi16(_mm512_srli_epi16::<5>(words), second),
        );
        let high = _mm512_permutex2var_epi16(third, _mm512_srli_epi16::<10>(words), third_with_top);
        _mm512_or_si512(_mm512_or_si512(low, high), prefix)
    }
}

/// The bits of a low word in groups, each so short that it and the count of the bits below it index two registers.
const GROUPS: [usize; 7] = [0, 6, 9, 11, 13, 15, 16];

/// For each group, what it adds to the slot, and the count that it leaves for the next group's index.
/// A table of all the slots would not fit in the nearest cache.
struct SlotTables([[[__m512i; 2]; 2]; 6]);

impl SlotTables {
    fn new() -> SlotTables {
        SlotTables(std::array::from_fn(|group| {
            let first_bit = GROUPS[group];
            let bits = GROUPS[group + 1] - GROUPS[group];
            let next_bits = GROUPS
                .get(group + 2)
                .map_or(0, |end| end - GROUPS[group + 1]);
            let split = |index: usize| (index >> bits, (index % (1 << bits)) as u64);
            let term = |(below, own)| {
                members(own)
                    .zip(below + 1..)
                    .map(|(bit, count)| choose(first_bit + bit, count))
                    .sum::<u64>() as u16
            };
            let count = |(below, own): (usize, u64)| ((below + size(own)) << next_bits) as u16;
            let terms: [u16; 64] = std::array::from_fn(|index| term(split(index)));
            let counts: [u16; 64] = std::array::from_fn(|index| count(split(index)));
            bytemuck::cast([terms, counts])
        }))
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    #[inline]
    fn slots(&self, words: __m512i) -> __m512i {
        let mut slots = _mm512_setzero_si512();
        let mut below = _mm512_setzero_si512();
        for (group, &[terms, counts]) in self.0.iter().enumerate() {
            let own = _mm512_srl_epi16(words, _mm_cvtsi32_si128(GROUPS[group] as i32));
            let index = _mm512_or_si512(
                below,
                _mm512_and_si512(
                    own,
                    _mm512_set1_epi16((1 << (GROUPS[group + 1] - GROUPS[group])) - 1),
                ),
            );
            slots = _mm512_add_epi16(slots, _mm512_permutex2var_epi16(terms[0], index, terms[1]));
            below = _mm512_permutex2var_epi16(counts[0], index, counts[1]);
        }
        slots
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt,lzcnt,bmi1,bmi2")]
pub(super) fn relabel_rows<'a>(
    rows: impl Iterator<Item = PackedRow<'a>>,
    perm: &Perm,
    images: &mut Images,
    mut drain: impl FnMut(&mut Images),
) {
    let tables = [
        GroupTables::new(perm, 0),
        GroupTables::new(perm, LOW_BITS),
        GroupTables::new(perm, 2 * LOW_BITS),
    ];
    static SLOT_TABLES: LazyLock<SlotTables> = LazyLock::new(SlotTables::new);
    let slot_tables = &*SLOT_TABLES;
    // These take words from two vectors in turn, and so join the halves of 32-bit numbers.
    let joins: [__m512i; 2] = [0, 16].map(|first| {
        bytemuck::cast(std::array::from_fn::<u16, LANES, _>(|at| {
            (first + at / 2 + at % 2 * LANES) as u16
        }))
    });
    for (prefix, lows, blocks) in rows {
        let start = images.count;
        let mut end = images.count;
        for_each_block(blocks, |number, used, bytes| {
            if bytes.len() <= FEW_BYTES {
                end += avx2::unpack(lows, number, used, bytes, &mut images.slots[end..]);
                return;
            }
            // SAFETY: `bytes` has a byte for each bit of `used`, and no more are read.
            let masks: [u32; 16] = bytemuck::cast(unsafe {
                _mm512_maskz_expandloadu_epi8(used, bytes.as_ptr().cast())
            });
            let words = lows.words.as_chunks::<512>().0[number]
                .as_chunks::<LANES>()
                .0;
            let mut count = 0;
            let room = &mut images.slots[end..end + Block::BITS + LANES];
            for (&mask, &words) in masks.iter().zip(words) {
                let chosen = _mm512_maskz_compress_epi16(mask, bytemuck::cast(words));
                // SAFETY: `count` is at most the bits of a block, and there is room for a vector more.
                unsafe { _mm512_storeu_si512(room.as_mut_ptr().add(count).cast(), chosen) };
                count += mask.count_ones() as usize;
            }
            end += count;
        });
        let prefixes =
            [0, 1, 2].map(|part| _mm512_set1_epi16((prefix >> (LOW_BITS * part)) as i16));
        for at in (start..end).step_by(LANES) {
            let lows = &mut images.slots[at..at + LANES];
            let highs = &mut images.highs[at..at + LANES];
            let words = bytemuck::pod_read_unaligned(bytemuck::cast_slice(lows));
            let middle = tables[1].apply(words, prefixes[1]);
            let top = tables[2].apply(words, prefixes[2]);
            lows.copy_from_slice(bytemuck::cast_slice(&[
                slot_tables.slots(tables[0].apply(words, prefixes[0]))
            ]));
            let joined = [
                _mm512_permutex2var_epi16(middle, joins[0], top),
                _mm512_permutex2var_epi16(middle, joins[1], top),
            ];
            highs.copy_from_slice(bytemuck::cast_slice(&joined));
        }
        images.count = end;
        drain(images);
    }
}

/// Appends the least score among the children of each of a row's `classes`. Those by a move in the
/// high bits are at the same slot of `high_rows`, and the others are in `own_row`, where `steps` say.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn least_children(
    classes: &[u64],
    high_rows: &[&[u8]],
    own_row: &[u8],
    steps: &[Vec<Step>],
    scores: &mut Vec<u8>,
) {
    let none = _mm512_set1_epi8(-1);
    let load = |row: &[u8], word: usize, lanes: u64| {
        let bytes = &row[64 * word..64 * (word + 1) - lanes.leading_zeros() as usize];
        // SAFETY: the highest of `lanes` is the last of `bytes`, and no others are read.
        unsafe { _mm512_maskz_loadu_epi8(lanes, bytes.as_ptr().cast()) }
    };
    for (word, &classes) in classes
        .iter()
        .enumerate()
        .filter(|(_, classes)| **classes != 0)
    {
        let mut least = none;
        for row in high_rows {
            least = _mm512_min_epu8(least, load(row, word, classes));
        }
        for step in steps.get(word).into_iter().flatten() {
            let children = _mm512_maskz_compress_epi8(
                step.gather,
                load(own_row, step.child_word.into(), step.gather),
            );
            least = _mm512_min_epu8(least, _mm512_mask_expand_epi8(none, step.place, children));
        }
        scores.extend_from_slice(&bytemuck::cast::<_, [u8; 64]>(_mm512_maskz_compress_epi8(
            classes, least,
        )));
        scores.truncate(scores.len() - classes.count_zeros() as usize);
    }
}

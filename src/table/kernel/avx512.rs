//! The inner loops on sixteen keys at a time. [`Key`] says what each one does.

use std::arch::x86_64::*;

use crate::game::symmetry::Perm;
use crate::table::kernel::block::one_at_a_time;
use crate::table::kernel::{BATCH, Key, Ranks};

const LANES: usize = 16;

#[target_feature(enable = "avx512f,popcnt")]
pub(super) fn select(chosen: &[u64], lows: &[[u16; 64]], prefix: u32, keys: &mut Vec<u32>) {
    let prefix = _mm512_set1_epi32(prefix as i32);
    for (&word, lows) in chosen.iter().zip(lows).filter(|(word, _)| **word != 0) {
        keys.reserve(64);
        for (quarter, lows) in lows.as_chunks::<LANES>().0.iter().enumerate() {
            let lanes = (word >> (LANES * quarter)) as __mmask16;
            // SAFETY: the load is of a whole array. The four stores end within the 64 keys just
            // reserved, and the length grows only over keys that were written.
            unsafe {
                let all = _mm512_or_si512(
                    prefix,
                    _mm512_cvtepu16_epi32(_mm256_loadu_si256(lows.as_ptr().cast())),
                );
                _mm512_storeu_si512(
                    keys.as_mut_ptr().add(keys.len()).cast(),
                    _mm512_maskz_compress_epi32(lanes, all),
                );
                keys.set_len(keys.len() + lanes.count_ones() as usize);
            }
        }
    }
}

/// 32 bits of a key's image, by an in-register table for each five bits of the key.
struct GroupTables([[__m512i; 2]; 8]);

impl GroupTables {
    /// The first seven tables are for the key's low word, and the last is for its high one.
    #[target_feature(enable = "avx512f")]
    fn new(image_of: impl Fn(usize) -> u32) -> GroupTables {
        let mut tables = [[_mm512_setzero_si512(); 2]; 8];
        for ([without, with], first_bit) in tables.iter_mut().zip([0, 5, 10, 15, 20, 25, 30, 32]) {
            for (bit, entries_with_bit) in (first_bit..).zip([0xaaaa, 0xcccc, 0xf0f0, 0xff00]) {
                *without = _mm512_mask_or_epi32(
                    *without,
                    entries_with_bit,
                    *without,
                    _mm512_set1_epi32(image_of(bit) as i32),
                );
            }
            *with = _mm512_or_si512(*without, _mm512_set1_epi32(image_of(first_bit + 4) as i32));
        }
        GroupTables(tables)
    }

    #[target_feature(enable = "avx512f")]
    #[inline]
    fn apply<const GROUPS: usize>(&self, [mut low, high]: [__m512i; 2]) -> __m512i {
        let mut images = _mm512_setzero_si512();
        for (group, &[without, with]) in self.0[..GROUPS].iter().enumerate() {
            images = _mm512_or_si512(
                images,
                _mm512_permutex2var_epi32(without, if group == 7 { high } else { low }, with),
            );
            low = _mm512_srli_epi32::<5>(low);
        }
        images
    }
}

/// A longer lookup does not stay in a core's own cache.
const CACHED_SLOTS: usize = 1 << 19;
/// Ranking one vector is a chain of dependent steps, so several go side by side.
const ABREAST: usize = 4;

/// Ranks without touching memory: the j-th bit of a key adds C(its place, j), and each such column of
/// binomials fits in two registers. With `MAY_RUN_OUT`, a key can have fewer bits than there are columns.
#[target_feature(enable = "avx512f,avx512cd")]
#[inline]
fn rank<const MAY_RUN_OUT: bool>(
    mut keys: [__m512i; ABREAST],
    mut ranks: [__m512i; ABREAST],
    columns: &[[u32; 32]],
) -> [__m512i; ABREAST] {
    for &column in columns {
        let [first, second]: [__m512i; 2] = bytemuck::cast(column);
        for (keys, ranks) in keys.iter_mut().zip(&mut ranks) {
            let zeros = _mm512_lzcnt_epi32(*keys);
            let lanes = if MAY_RUN_OUT {
                _mm512_test_epi32_mask(*keys, *keys)
            } else {
                u16::MAX
            };
            *ranks = _mm512_mask_add_epi32(
                *ranks,
                lanes,
                *ranks,
                _mm512_permutex2var_epi32(first, zeros, second),
            );
            *keys =
                _mm512_andnot_si512(_mm512_rorv_epi32(_mm512_set1_epi32(i32::MIN), zeros), *keys);
        }
    }
    ranks
}

#[target_feature(enable = "avx512f,avx512cd,popcnt")]
pub(super) fn spread<K: Key>(
    keys: &[K],
    scores: &[u8],
    perm: &Perm,
    ranks: &Ranks,
    lookup: &mut [u8],
) {
    assert!(ranks.slots() < lookup.len());
    for_each_batch(keys, perm, 0, ranks, lookup.as_ptr(), |start, _, slots| {
        for (&slot, &score) in slots.as_flattened().iter().zip(&scores[start..keys.len()]) {
            // SAFETY: no slot is past the spare one, which is in `lookup`.
            unsafe { *lookup.get_unchecked_mut(slot as usize) = score };
        }
    });
}

#[target_feature(enable = "avx512f,avx512cd,popcnt")]
pub(super) fn raise<K: Key>(
    keys: &[K],
    scores: &mut [u8],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    lookup: &[u8],
) {
    assert!(ranks.slots() < lookup.len());
    let mut found = [[0_u8; LANES]; BATCH / LANES + 1];
    for_each_batch(
        keys,
        perm,
        barred,
        ranks,
        lookup.as_ptr(),
        |start, masks, slots| {
            for (found, slots) in found.iter_mut().zip(slots) {
                for (found, &slot) in found.iter_mut().zip(slots) {
                    // SAFETY: no slot is past the spare one, which is in `lookup`.
                    *found = unsafe { *lookup.get_unchecked(slot as usize) };
                    // Plain stores are quicker than building a vector byte by byte.
                    one_at_a_time();
                }
            }
            let mut found = found.as_flattened();
            let (whole, rest) = scores[start..keys.len().min(start + BATCH)].as_chunks_mut();
            let mut last = [0; LANES];
            for (scores, &mask) in whole.iter_mut().chain([&mut last]).zip(masks) {
                let open = _mm512_cvtepu8_epi32(bytemuck::pod_read_unaligned(&found[..LANES]));
                *scores = bytemuck::cast(_mm_max_epu8(
                    bytemuck::cast(*scores),
                    _mm512_cvtepi32_epi8(_mm512_maskz_expand_epi32(mask, open)),
                ));
                found = &found[mask.count_ones() as usize..];
            }
            rest.iter_mut()
                .zip(last)
                .for_each(|(score, found)| *score = found.max(*score));
        },
    );
}

/// Calls `visit` with the place of each batch of keys, the masks of those without the bit `barred`,
/// and the ranks of their images. It starts to fetch those slots of `lookup`, which cannot fault.
#[target_feature(enable = "avx512f,avx512cd,popcnt")]
fn for_each_batch<K: Key>(
    keys: &[K],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    lookup: *const u8,
    visit: impl FnMut(usize, &[u16], &[[u32; LANES]]),
) {
    match size_of::<K>() {
        4 => for_each_narrow_batch(
            bytemuck::cast_slice(keys),
            perm,
            barred,
            ranks,
            lookup,
            visit,
        ),
        _ => for_each_wide_batch(
            bytemuck::cast_slice(keys),
            perm,
            barred,
            ranks,
            lookup,
            visit,
        ),
    }
}

#[target_feature(enable = "avx512f,avx512cd,popcnt")]
fn for_each_narrow_batch(
    keys: &[u32],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    lookup: *const u8,
    visit: impl FnMut(usize, &[u16], &[[u32; LANES]]),
) {
    let tables = GroupTables::new(|bit| (1_u64 << perm.image(bit)) as u32);
    let halves = |keys: [u32; LANES]| [bytemuck::cast(keys), _mm512_setzero_si512()];
    // A key has at most one bit more than its image.
    let is_short = ranks.width < 30;
    let rank_all = |keys: [[__m512i; 2]; ABREAST]| {
        let mut images = [_mm512_setzero_si512(); ABREAST];
        for at in 0..ABREAST {
            images[at] = if is_short {
                tables.apply::<6>(keys[at])
            } else {
                tables.apply::<7>(keys[at])
            };
        }
        rank::<false>(images, [_mm512_setzero_si512(); ABREAST], &ranks.columns[0])
    };
    rank_open_keys(keys, barred, ranks, lookup, halves, rank_all, visit);
}

/// The lowest four bits of an image are ranked apart from its other 32.
#[target_feature(enable = "avx512f,avx512cd,popcnt")]
fn for_each_wide_batch(
    keys: &[u64],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    lookup: *const u8,
    visit: impl FnMut(usize, &[u16], &[[u32; LANES]]),
) {
    let image = |bit: usize| 1_u64 << perm.image(bit);
    let to_upper = GroupTables::new(|bit| (image(bit) >> 4) as u32);
    let to_lower = GroupTables::new(|bit| image(bit) as u32);
    let lower_ranks: __m512i = bytemuck::cast(std::array::from_fn::<u32, LANES, _>(|low| {
        ranks.low.get(low).copied().unwrap_or(0)
    }));
    let words = [0, 1].map(|half| {
        bytemuck::cast(std::array::from_fn::<u32, LANES, _>(|lane| {
            2 * lane as u32 + half
        }))
    });
    let halves = |keys: [u64; LANES]| {
        let [first, second]: [__m512i; 2] = bytemuck::cast(keys);
        [
            _mm512_permutex2var_epi32(first, words[0], second),
            _mm512_permutex2var_epi32(first, words[1], second),
        ]
    };
    let rank_all = |keys: [[__m512i; 2]; ABREAST]| {
        let mut uppers = [_mm512_setzero_si512(); ABREAST];
        let mut lowers = [_mm512_setzero_si512(); ABREAST];
        for at in 0..ABREAST {
            uppers[at] = to_upper.apply::<8>(keys[at]);
            lowers[at] = _mm512_permutexvar_epi32(to_lower.apply::<8>(keys[at]), lower_ranks);
        }
        rank::<true>(uppers, lowers, &ranks.columns[1])
    };
    rank_open_keys(keys, barred, ranks, lookup, halves, rank_all, visit);
}

/// A third of the keys hold the bit `barred`. They are squeezed out before ranking.
#[target_feature(enable = "avx512f,avx512cd,popcnt")]
#[inline]
fn rank_open_keys<K: Copy + Default>(
    keys: &[K],
    barred: u64,
    ranks: &Ranks,
    lookup: *const u8,
    halves: impl Fn([K; LANES]) -> [__m512i; 2],
    rank_all: impl Fn([[__m512i; 2]; ABREAST]) -> [__m512i; ABREAST],
    mut visit: impl FnMut(usize, &[u16], &[[u32; LANES]]),
) {
    const ROOM: usize = BATCH + LANES * ABREAST;
    let barred = [
        _mm512_set1_epi32(barred as i32),
        _mm512_set1_epi32((barred >> 32) as i32),
    ];
    let spare = _mm512_set1_epi32(ranks.slots() as i32);
    let used_halves = size_of::<K>() / 4;
    let mut open = [[0_u32; ROOM]; 2];
    let mut masks = [0; BATCH / LANES];
    let is_large = ranks.slots() > CACHED_SLOTS;
    let load = |words: &[u32; ROOM], at: usize| {
        bytemuck::pod_read_unaligned::<__m512i>(bytemuck::cast_slice(&words[at..at + LANES]))
    };
    let store = |words: &mut [u32; ROOM], at: usize, vector: __m512i| {
        words[at..at + LANES].copy_from_slice(bytemuck::cast_slice(&[vector]))
    };
    for (number, keys) in keys.chunks(BATCH).enumerate() {
        let (whole, rest) = keys.as_chunks();
        let mut last = [K::default(); LANES];
        let mut count = 0;
        let last = (!rest.is_empty()).then(|| {
            last[..rest.len()].copy_from_slice(rest);
            &last
        });
        for (&keys, mask) in whole.iter().chain(last).zip(&mut masks) {
            let keys = halves(keys);
            *mask = (0..used_halves).fold(u16::MAX, |mask, half| {
                _mm512_mask_testn_epi32_mask(mask, keys[half], barred[half])
            });
            (0..used_halves).for_each(|half| {
                store(
                    &mut open[half],
                    count,
                    _mm512_maskz_compress_epi32(*mask, keys[half]),
                )
            });
            count += mask.count_ones() as usize;
        }
        for start in (0..count).step_by(LANES * ABREAST) {
            let mut keys = [[_mm512_setzero_si512(); 2]; ABREAST];
            for (at, keys) in keys.iter_mut().enumerate() {
                (0..used_halves)
                    .for_each(|half| keys[half] = load(&open[half], start + at * LANES));
            }
            for (at, ranks) in rank_all(keys).into_iter().enumerate() {
                store(
                    &mut open[0],
                    start + at * LANES,
                    _mm512_min_epu32(ranks, spare),
                );
            }
            // These miss the cache while the next keys are ranked.
            if is_large {
                for &slot in &open[0][start..start + LANES * ABREAST] {
                    _mm_prefetch::<_MM_HINT_T0>(lookup.wrapping_add(slot as usize).cast());
                }
            }
        }
        visit(
            number * BATCH,
            &masks[..keys.len().div_ceil(LANES)],
            &open[0].as_chunks().0[..count.div_ceil(LANES)],
        );
    }
}

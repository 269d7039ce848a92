//! Counts something over the sets through every cell at once, with a byte for each cell in one AVX-512 vector. It
//! gives just what `choice` and `outlasting` would find one cell at a time.
//!
//! Each cell gets a **code** for what it is: open, prized, held, or none of those. One permutation fetches for every cell the code
//! of the second cell in its first set, and another that of the third. A table of sixteen says what those two codes
//! count for. Then come the second sets, and so on.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast, pod_read_unaligned};

use super::crowding::Crowding;
use crate::base::vector::Kernel;

/// With more sets through a cell, a count would not fit in a byte.
const MOST_SETS: usize = 15;
/// It is never on the board, so its code is always 0.
const NO_CELL: u8 = 63;

/// The codes. A prized cell is an open one that counts double.
const OPEN: i8 = 1;
const PRIZED: i8 = 2;
const HELD: i8 = 3;

/// What a set counts for, by the codes of its other two cells.
type Table = [[u8; 4]; 4];
const RIVALS: Table = [[0, 0, 0, 0], [0, 2, 2, 1], [0, 2, 2, 1], [0, 1, 1, 0]];
/// As `choice::least_harmful` counts: a rival's worth, and seven times more if it would be barred.
const HARMS: Table = [[0, 0, 0, 0], [0, 2, 3, 8], [0, 3, 4, 16], [0, 8, 16, 0]];

/// A byte for each cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bytes([u8; 64]);

/// A family of sets of three, in which no two sets share two cells.
pub(crate) struct Tally {
    /// The other two cells of each cell's first set, then of its second, and so on.
    sets: Vec<[Bytes; 2]>,
}

/// Some pairs of cells, made ready for [`Tally::crowding`].
pub(super) struct Pairs {
    partners: Bytes,
    /// The third cell of the set that has both, if there is one.
    thirds: Bytes,
}

impl Tally {
    /// `None` unless the family and the processor suit it.
    pub fn new(sets: impl Iterator<Item = [usize; 3]>) -> Option<Tally> {
        if Kernel::active() != Kernel::Avx512 || !is_x86_feature_detected!("avx512vbmi") {
            return None;
        }
        let mut tally = Tally { sets: Vec::new() };
        let mut counts = [0; 64];
        let mut neighbours = [0_u64; 64];
        for [a, b, c] in sets {
            for [cell, one, other] in [[a, b, c], [b, a, c], [c, a, b]] {
                let both = 1 << one | 1 << other;
                if cell >= NO_CELL.into()
                    || counts[cell] == MOST_SETS
                    || neighbours[cell] & both != 0
                {
                    return None;
                }
                if counts[cell] == tally.sets.len() {
                    tally.sets.push([Bytes([NO_CELL; 64]); 2]);
                }
                let [seconds, thirds] = &mut tally.sets[counts[cell]];
                seconds.0[cell] = one as u8;
                thirds.0[cell] = other as u8;
                neighbours[cell] |= both;
                counts[cell] += 1;
            }
        }
        Some(tally)
    }

    /// The cells that have no rival among the `open` ones, one, and two.
    #[inline(always)]
    pub(super) fn by_rivals(&self, owned: u64, open: u64) -> [u64; 3] {
        // SAFETY: a tally is made only where the features are supported.
        unsafe { by_rivals(self, owned, open) }
    }

    /// The `open` cells that do no harm, and the first of the others that does the least for its worth.
    #[inline(always)]
    pub(super) fn least_harmful(&self, held: u64, open: u64, prized: u64) -> (u64, usize) {
        // SAFETY: as above.
        unsafe { least_harmful(self, held, open, prized) }
    }

    /// Only the `paired` cells have their `partners`.
    #[inline(always)]
    pub(super) fn pairs(&self, partners: &[u8], paired: u64) -> Pairs {
        // SAFETY: as above.
        unsafe { pairs(self, pod_read_unaligned(&partners[..64]), paired) }
    }

    /// How the `open` cells stand, where a partner is a rival too.
    #[inline(always)]
    pub(super) fn crowding(&self, owned: u64, open: u64, pairs: &Pairs) -> Crowding {
        // SAFETY: as above.
        unsafe { crowding(self, owned, open, pairs) }
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vl,bmi1,lzcnt")]
fn by_rivals(tally: &Tally, owned: u64, open: u64) -> [u64; 3] {
    let rivals = count(tally, codes(owned, open, 0), RIVALS);
    [equal(rivals, 0), equal(rivals, 1), equal(rivals, 2)]
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vl,bmi1,lzcnt")]
fn least_harmful(tally: &Tally, held: u64, open: u64, prized: u64) -> (u64, usize) {
    let harms = count(tally, codes(held, open, prized), HARMS);
    let harmless = equal(harms, 0) & open;
    // A sum that does not fit is never the least, since it bars a prized cell.
    let one_more = _mm512_adds_epu8(harms, _mm512_set1_epi8(1));
    let relative_harms = _mm512_mask_adds_epu8(harms, !prized, harms, one_more);
    let least = least_cells(relative_harms, open & !harmless);
    (harmless, least.trailing_zeros() as usize % 64)
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vl,bmi1,lzcnt")]
fn pairs(tally: &Tally, partners: __m512i, paired: u64) -> Pairs {
    let mut thirds = _mm512_set1_epi8(NO_CELL as i8);
    let partners = _mm512_mask_mov_epi8(thirds, paired, partners);
    for &[one, other] in &tally.sets {
        let [one, other]: [__m512i; 2] = [cast(one), cast(other)];
        thirds = _mm512_mask_mov_epi8(thirds, _mm512_cmpeq_epi8_mask(one, partners), other);
        thirds = _mm512_mask_mov_epi8(thirds, _mm512_cmpeq_epi8_mask(other, partners), one);
    }
    Pairs {
        partners: cast::<_, Bytes>(partners),
        thirds: cast(thirds),
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vl,bmi1,lzcnt")]
fn crowding(tally: &Tally, owned: u64, open: u64, pairs: &Pairs) -> Crowding {
    let codes = codes(owned, open, 0);
    let in_sets = count(tally, codes, RIVALS);
    let has_partner = equal(_mm512_permutexvar_epi8(cast(pairs.partners), codes), OPEN);
    let is_uncounted = equal(_mm512_permutexvar_epi8(cast(pairs.thirds), codes), 0);
    let rivals = _mm512_mask_add_epi8(
        in_sets,
        has_partner & is_uncounted,
        in_sets,
        _mm512_set1_epi8(1),
    );
    let mut crowding = Crowding {
        unrivalled: equal(rivals, 0) & open,
        with_one_rival: equal(rivals, 1) & open,
        hardest: 0,
    };
    if crowding.with_one_rival == 0 {
        let most = least_cells(_mm512_sub_epi8(_mm512_set1_epi8(64), rivals), open);
        crowding.hardest = most.checked_ilog2().unwrap_or(0) as usize;
    }
    crowding
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn codes(held: u64, open: u64, prized: u64) -> __m512i {
    let codes = _mm512_maskz_set1_epi8(open, OPEN);
    let codes = _mm512_mask_set1_epi8(codes, open & prized, PRIZED);
    _mm512_mask_set1_epi8(codes, held, HELD)
}

/// For each cell, the sum of what its sets count for.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn count(tally: &Tally, codes: __m512i, table: Table) -> __m512i {
    let table = _mm512_broadcast_i32x4(cast(table));
    let rows = _mm512_slli_epi16::<2>(codes);
    let mut sums = _mm512_setzero_si512();
    for &[one, other] in &tally.sets {
        let row = _mm512_permutexvar_epi8(cast(one), rows);
        let column = _mm512_permutexvar_epi8(cast(other), codes);
        sums = _mm512_add_epi8(
            sums,
            _mm512_shuffle_epi8(table, _mm512_or_si512(row, column)),
        );
    }
    sums
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn equal(bytes: __m512i, value: i8) -> u64 {
    _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(value))
}

/// Those of the `cells` whose byte is the least.
#[inline]
#[target_feature(enable = "avx512bw,avx512vl")]
fn least_cells(bytes: __m512i, cells: u64) -> u64 {
    let all = _mm512_mask_mov_epi8(_mm512_set1_epi8(-1), cells, bytes);
    let [low, high]: [__m256i; 2] = cast(all);
    let [low, high]: [__m128i; 2] = cast(_mm256_min_epu8(low, high));
    let sixteen = _mm_min_epu8(low, high);
    // Each word gets the lesser of its bytes.
    let eight = _mm_min_epu8(sixteen, _mm_srli_epi16::<8>(sixteen));
    let least = _mm512_broadcastb_epi8(_mm_minpos_epu16(eight));
    _mm512_cmpeq_epi8_mask(all, least) & cells
}

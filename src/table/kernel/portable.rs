//! The inner loops in plain Rust. [`Key`] says what each one does.

use crate::game::bits::members;
use crate::game::symmetry::Perm;
use crate::table::kernel::images::{Images, PLACES, PackedRow};
use crate::table::kernel::lows::Lows;
use crate::table::kernel::packed::{for_each_block, put_block};
use crate::table::kernel::{BATCH, Block, Key, LOW_BITS, Ranks};

/// Below this many keys, filling tables costs more than it saves.
const WORTH_TABLES: usize = 48;

/// A permutation as one table for each byte of a key.
struct ByteTables<K, const BYTES: usize>([[K; 256]; BYTES]);

impl<K: Key, const BYTES: usize> ByteTables<K, BYTES> {
    fn new(perm: &Perm) -> ByteTables<K, BYTES> {
        let mut tables = [[K::default(); 256]; BYTES];
        for (byte, table) in tables.iter_mut().enumerate().take(size_of::<K>()) {
            for bit in 0..8 {
                let image = K::narrow(1 << perm.image(8 * byte + bit));
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut()
                    .zip(without)
                    .for_each(|(with, without)| *with = *without | image);
            }
        }
        ByteTables(tables)
    }

    #[inline(always)]
    fn apply(&self, key: K) -> u64 {
        let key: u64 = key.into();
        (0..size_of::<K>().min(BYTES))
            .fold(K::default(), |image, byte| {
                image | self.0[byte][usize::from((key >> (8 * byte)) as u8)]
            })
            .into()
    }
}

/// Calls `visit` with the places and the images of the keys without the bit `barred`, a batch at a time.
pub(super) fn for_each_image_batch<K: Key>(
    keys: &[K],
    perm: &Perm,
    barred: u64,
    mut visit: impl FnMut(&[(usize, u64)]),
) {
    let tables = (keys.len() >= WORTH_TABLES).then(|| ByteTables::<K, 8>::new(perm));
    let mut images = [(0, 0); BATCH / 4];
    for (start, keys) in (0..).step_by(images.len()).zip(keys.chunks(images.len())) {
        let mut count = 0;
        for (at, &key) in (start..).zip(keys) {
            images[count] = (
                at,
                tables
                    .as_ref()
                    .map_or_else(|| perm.apply(key.into()), |tables| tables.apply(key)),
            );
            count += usize::from(key.into() & barred == 0);
        }
        visit(&images[..count]);
    }
}

pub(super) fn select<K: Key>(chosen: &[u64], lows: &[[u16; 64]], prefix: K, keys: &mut Vec<K>) {
    for (&word, lows) in chosen.iter().zip(lows) {
        keys.extend(members(word).map(|at| prefix | K::narrow(lows[at].into())));
    }
}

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

/// Where most lines will be read anyway, reading them in order first is quicker than missing the cache at random.
pub(super) fn warm(lookup: &[u8], reads: usize) {
    const CACHE_LINE: usize = 64;
    if reads > lookup.len() / CACHE_LINE {
        std::hint::black_box(
            lookup
                .iter()
                .step_by(CACHE_LINE)
                .fold(0, |all, &score| all ^ score),
        );
    }
}

#[inline(always)]
pub(super) fn write_slots(slots: &[u32], scores: &[u8], lookup: &mut [u8]) {
    slots
        .iter()
        .zip(scores)
        .for_each(|(&slot, &score)| lookup[slot as usize] = score);
}

#[inline(always)]
pub(super) fn raise_from_slots(slots: &[u32], scores: &mut [u8], lookup: &[u8]) {
    let mut found = [0; BATCH];
    found
        .iter_mut()
        .zip(slots)
        .for_each(|(found, &slot)| *found = lookup[slot as usize]);
    scores
        .iter_mut()
        .zip(&found[..slots.len()])
        .for_each(|(score, &found)| *score = found.max(*score));
}

/// Calls `visit` with the place of each batch of keys, and the ranks of their images. A key that
/// holds the bit `barred` gets the spare slot after the last rank.
fn for_each_batch<K: Key>(
    keys: &[K],
    perm: &Perm,
    barred: u64,
    ranks: &Ranks,
    mut visit: impl FnMut(usize, &[u32]),
) {
    // No key that is ranked has more than five bytes.
    let (tables, spare) = (ByteTables::<K, 5>::new(perm), ranks.slots() as u32);
    let mut slots = [0; BATCH];
    for (number, keys) in keys.chunks(BATCH).enumerate() {
        for (slot, &key) in slots.iter_mut().zip(keys) {
            *slot = std::hint::select_unpredictable(
                key.into() & barred == 0,
                ranks.of(tables.apply(key)),
                spare,
            );
        }
        visit(number * BATCH, &slots[..keys.len()]);
    }
}

pub(super) fn pack(blocks: &[Block], packed: &mut Vec<u8>) {
    for (number, block) in blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !block.is_empty())
    {
        let bytes: [u8; 64] = bytemuck::cast(block.0.map(u64::to_le));
        let used = block.0.iter().rev().fold(0, |used, &word| {
            // The top bit of each byte that is not 0, and then those eight bits side by side.
            const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
            let tops = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
            used << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
        });
        let mut kept = [0; 64];
        kept.iter_mut()
            .zip(members(used))
            .for_each(|(kept, at)| *kept = bytes[at % 64]);
        put_block(number, used, &kept, packed);
    }
}

pub(super) fn relabel_rows<'a>(
    rows: impl Iterator<Item = PackedRow<'a>>,
    perm: &Perm,
    images: &mut Images,
    mut drain: impl FnMut(&mut Images),
) {
    let (tables, slots) = (ByteTables::<u64, 2>::new(perm), Lows::slots());
    for (prefix, lows, blocks) in rows {
        let start = images.count;
        let mut end = images.count;
        for_each_block(blocks, |number, mut used, bytes| {
            for &byte in bytes {
                let first_slot = (Block::BITS * number) as u16 + 8 * used.trailing_zeros() as u16;
                images.slots[end..end + 8]
                    .copy_from_slice(&PLACES[usize::from(byte)].map(|place| first_slot + place));
                (end, used) = (
                    end + usize::from(SIZES[usize::from(byte)]),
                    used & used.wrapping_sub(1),
                );
            }
        });
        let words = lows.words.as_slice();
        for (low, high) in images.slots[start..end]
            .iter_mut()
            .zip(&mut images.highs[start..end])
        {
            let image = prefix | tables.apply(words[usize::from(*low)].into());
            (*low, *high) = (slots[usize::from(image as u16)], (image >> LOW_BITS) as u32);
        }
        images.count = end;
        drain(images);
    }
}

/// The number of bits of each byte. Not every processor counts them in one step.
static SIZES: [u8; 256] = {
    let mut sizes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        sizes[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    sizes
};

//! A lookup that holds only the live keys, for slices in which nearly all keys are dead.

use crate::game::bits::{below, size};
use crate::game::symmetry::Perm;
use crate::table::kernel::Key;
use crate::table::kernel::block::one_at_a_time;
use crate::table::kernel::portable::for_each_image_batch;

/// More sets take longer to try than the look-ups that they save.
const SETS_WORTH_TRYING: usize = 512;
const ABREAST: usize = 64;

/// The key's complement, so that zero means empty, and then the score.
type Entry = [u8; 9];

/// An open-addressed hash table. Its methods are those that [`Ranks`](super::Ranks) has for a dense lookup.
pub(crate) struct Hashed {
    /// The score of a key that is not in the table.
    pub dead: u8,
}

impl Hashed {
    /// Three in five of the entries stay empty.
    pub fn bytes(live: u64) -> usize {
        (5 * live as usize / 2 + 1) * size_of::<Entry>()
    }

    pub fn write<K: Key>(lookup: &mut [u8], keys: &[K], scores: &[u8], perm: &Perm) {
        let entries = lookup.as_chunks_mut().0;
        for_each_image_batch(keys, perm, 0, |images| {
            touch(entries, images);
            for &(at, key) in images {
                let [tag @ .., score] = &mut entries[place(entries, key)];
                (*tag, *score) = ((!key).to_le_bytes(), scores[at]);
            }
        });
    }

    pub fn raise<K: Key>(
        &self,
        lookup: &[u8],
        keys: &[K],
        scores: &mut [u8],
        perm: &Perm,
        barred: u64,
    ) {
        let entries = lookup.as_chunks().0;
        for_each_image_batch(keys, perm, barred, |images| {
            touch(entries, images);
            for &(at, image) in images {
                scores[at] = scores[at].max(self.get(entries, image));
            }
        });
    }

    /// Nearly every move completes one of `sets`. Those are found without a look-up, many keys at a time.
    #[inline(always)]
    pub fn least_child<K: Key>(
        &self,
        lookup: &[u8],
        keys: &[K],
        scores: &mut [u8],
        width: usize,
        sets: &[u64],
    ) {
        let sets = if sets.len() <= SETS_WORTH_TRYING {
            sets
        } else {
            &[]
        };
        let entries = lookup.as_chunks().0;
        let mut children = vec![(0, 0); keys.len().min(ABREAST) * width + 4];
        for (keys, scores) in keys.chunks(ABREAST).zip(scores.chunks_mut(ABREAST)) {
            let mut padded = [K::default(); ABREAST];
            padded[..keys.len()].copy_from_slice(keys);
            let mut completing = [K::default(); ABREAST];
            for &set in sets {
                for (completing, &key) in completing.iter_mut().zip(&padded) {
                    let gap = K::narrow(set) & !key;
                    let is_single = gap & K::narrow(gap.into().wrapping_sub(1)) == K::default();
                    *completing = *completing | if is_single { gap } else { K::default() };
                }
                one_at_a_time();
            }
            let mut count = 0;
            for (at, (&key, completing)) in keys.iter().zip(completing).enumerate() {
                let (key, completing): (u64, u64) = (key.into(), completing.into());
                scores[at] = if completing == 0 { u8::MAX } else { self.dead };
                let mut moves = below(width) & !key & !completing;
                // Four at a time, whether or not there are so many, since the number is hard to guess.
                loop {
                    let before = moves;
                    for child in &mut children[count..count + 4] {
                        (*child, moves) = (
                            (at, key | moves & moves.wrapping_neg()),
                            moves & moves.wrapping_sub(1),
                        );
                    }
                    count += size(before ^ moves);
                    if moves == 0 {
                        break;
                    }
                }
            }
            let children = &children[..count];
            touch(entries, children);
            for &(at, child) in children {
                scores[at] = scores[at].min(self.get(entries, child));
            }
        }
    }

    #[inline(always)]
    fn get(&self, entries: &[Entry], key: u64) -> u8 {
        let entry = &entries[place(entries, key)];
        if tag(entry) == !key {
            entry[8]
        } else {
            self.dead
        }
    }
}

/// Reads where each key belongs. No branch waits for these reads, so they miss the cache together.
#[inline(always)]
fn touch(entries: &[Entry], keys: &[(usize, u64)]) {
    std::hint::black_box(
        keys.iter()
            .fold(0, |all, &(_, key)| all ^ entries[home(entries, key)][8]),
    );
}

#[inline(always)]
fn home(entries: &[Entry], key: u64) -> usize {
    let hash = (key ^ key >> 19).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(hash) * entries.len() as u128) >> 64) as usize
}

fn tag(&[tag @ .., _]: &Entry) -> u64 {
    u64::from_le_bytes(tag)
}

/// The entry that holds `key`, or the empty one where it would go.
#[inline(always)]
fn place(entries: &[Entry], key: u64) -> usize {
    let next = |at: usize| if at + 1 == entries.len() { 0 } else { at + 1 };
    let is_taken = |at: usize| (tag(&entries[at]) != !key) & (tag(&entries[at]) != 0);
    let mut at = home(entries, key);
    // The first step takes no branch, which halves the wrong guesses.
    at = std::hint::select_unpredictable(is_taken(at), next(at), at);
    while is_taken(at) {
        at = next(at);
    }
    at
}

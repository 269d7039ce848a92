//! A position of a Maker-Breaker game as its residual family: what Maker still needs of each set.

use crate::base::vector::vectorised;
use crate::game::{Cells, PerCell};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::potential::weight;
use crate::prover::shared::keys::Key;

/// From this many comparisons on, supersets are found by columns.
const BY_COLUMNS_FROM: usize = 12_000;
/// Past this many, they stay. That costs only time, and looking would outlast a time limit.
const MOST_COMPARISONS: usize = u32::MAX as usize;
const LANES: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Node<const N: usize> {
    /// The sets that Breaker has not touched, whole, but without those whose rest holds another's.
    pub sets: List,
    pub free: Cells<N>,
    /// These two include cells that a short cut has given away.
    pub maker: Cells<N>,
    pub breaker: Cells<N>,
}

/// What one quick pass over the rests shows.
pub(super) struct Glance<const N: usize> {
    /// The cells of the rests.
    pub live: Cells<N>,
    /// The cells that complete a set.
    pub threats: Cells<N>,
    /// The cells that would make two threats.
    pub forks: Cells<N>,
    pub potential: u64,
}

impl<const N: usize> Node<N> {
    pub fn glance(&self, arena: &SetArena<N>) -> Glance<N> {
        let rests = self.rests(arena);
        vectorised(
            #[inline(always)]
            || {
                let mut live = Cells::EMPTY;
                let mut threats = Cells::EMPTY;
                let mut short = 0;
                let mut potential = 0;
                for rest in rests.clone() {
                    live |= rest;
                    threats |= rest.if_single();
                    short += usize::from(rest.len() == 2);
                    potential += weight(rest);
                }
                let (mut forks, mut ends) = (Cells::EMPTY, PerCell::<u8, N>::filled(0));
                let mut seen = Cells::<N>::EMPTY;
                for rest in rests
                    .take_while(|_| short > 1)
                    .filter(|rest| rest.len() == 2)
                {
                    let [low, high] = [rest.lowest(), rest.end() - 1];
                    for [cell, end] in [[low, high], [high, low]] {
                        // Where supersets were left, two sets can have one rest.
                        forks |=
                            Cells::one(cell).only_if(seen.has(cell) && ends[cell] != end as u8);
                        ends[cell] = end as u8;
                    }
                    seen |= rest;
                }
                Glance {
                    live,
                    threats,
                    forks,
                    potential,
                }
            },
        )
    }

    /// The free cells of each set.
    #[inline(always)]
    pub fn rests<'a>(
        &self,
        arena: &'a SetArena<N>,
    ) -> impl Iterator<Item = Cells<N>> + Clone + use<'a, N> {
        let free = self.free;
        arena.get(self.sets).iter().map(move |&set| set & free)
    }

    /// After Breaker has taken `cells`.
    pub fn blocked(&self, cells: Cells<N>, arena: &mut SetArena<N>) -> Node<N> {
        let sets = arena.sift(self.sets, |set| !set.meets(cells));
        Node {
            sets,
            free: self.free - cells,
            breaker: self.breaker | cells,
            ..*self
        }
    }

    /// After Maker has taken `cell`.
    pub fn taken(&self, cell: usize, arena: &mut SetArena<N>) -> Node<N> {
        let free = self.free.without(cell);
        let count = self.sets.len();
        let sets = arena.rewrite(self.sets, 2 * count + 1, |sets, room| {
            vectorised(
                #[inline(always)]
                || shortened_and_minimal(sets, cell, free, room),
            )
        });
        arena.work += (count * (2 + count / 2048)) as u64;
        Node {
            sets,
            free,
            maker: self.maker.with(cell),
            ..*self
        }
    }

    /// Maker's cells in the sets that lie within `zone`.
    pub fn used_within(&self, zone: Cells<N>, arena: &SetArena<N>) -> Cells<N> {
        let sets = arena.get(self.sets);
        let outside = self.free - zone;
        vectorised(
            #[inline(always)]
            || {
                sets.iter()
                    .map(|&set| set.only_if(!set.meets(outside)))
                    .collect::<Cells<N>>()
                    & self.maker
            },
        )
    }

    /// Those of the `candidates` that are at least as good as `cell`, for either player: put in its place, they
    /// leave each of its sets holding a set.
    pub fn dominators(
        &self,
        cell: usize,
        mut candidates: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> Cells<N> {
        let sets = arena.get(self.sets);
        let mut passes = 0;
        vectorised(
            #[inline(always)]
            || {
                for &set in sets.iter().filter(|set| set.has(cell)) {
                    if candidates.is_empty() {
                        break;
                    } else if !candidates.is_within(set) {
                        let outside = (self.free - set).with(cell);
                        let lacking = sets.iter().map(|&other| (other & outside).if_single());
                        candidates &= set | lacking.collect();
                        passes += 1;
                    }
                }
            },
        );
        arena.work += (passes * self.sets.len() / 4) as u64;
        candidates
    }
}

/// Puts the sets through `cell` at the start of `room`, and then the others that hold none of them. Gives their count.
#[inline(always)]
fn shortened_and_minimal<const N: usize>(
    sets: &[Cells<N>],
    cell: usize,
    free: Cells<N>,
    room: &mut [Cells<N>],
) -> usize {
    let (kept, others) = room.split_at_mut(sets.len() + 1);
    let mut through = 0;
    for (at, &set) in sets.iter().enumerate() {
        (kept[through], others[at - through]) = (set, set);
        through += usize::from(set.has(cell));
    }
    let (shortened, kept) = kept.split_at_mut(through);
    let others = &others[..sets.len() - through];
    let comparisons = through.saturating_mul(others.len());
    let mut count = 0;
    let shortened = if comparisons > MOST_COMPARISONS {
        &[]
    } else {
        &*shortened
    };
    let mut keep_if = |set, is_kept: bool| {
        kept[count] = set;
        count += usize::from(is_kept);
    };
    if comparisons < BY_COLUMNS_FROM {
        for chunk in others.chunks(LANES) {
            let outside: [_; LANES] =
                std::array::from_fn(|lane| free - chunk.get(lane).copied().unwrap_or_default());
            let mut least = [u64::MAX; LANES];
            for &short in shortened {
                least
                    .iter_mut()
                    .zip(outside)
                    .for_each(|(least, outside)| *least = (short & outside).folded().min(*least));
            }
            chunk
                .iter()
                .zip(least)
                .for_each(|(&set, least)| keep_if(set, least != 0));
        }
    } else {
        for chunk in others.chunks(64 * LANES) {
            let supersets = supersets(chunk, shortened, free);
            chunk.iter().enumerate().for_each(|(at, &set)| {
                keep_if(set, supersets[at % LANES] >> (at / LANES) & 1 == 0)
            });
        }
    }
    through + count
}

/// A bit for each of up to 512 sets: that of set `i` is bit `i / LANES` of lane `i % LANES`.
type Column = [u64; LANES];

/// Which of `sets` hold the free cells of one of `shortened`.
#[inline(always)]
fn supersets<const N: usize>(sets: &[Cells<N>], shortened: &[Cells<N>], free: Cells<N>) -> Column {
    let mut columns = [[[0; LANES]; 64]; N];
    for (word, block) in columns.iter_mut().enumerate() {
        block
            .as_flattened_mut()
            .iter_mut()
            .zip(sets)
            .for_each(|(place, set)| *place = set.0[word]);
        transpose(block);
    }
    let columns = columns.as_flattened();
    let absent = free - sets.iter().copied().collect();
    let mut found = [0; LANES];
    for &short in shortened.iter().filter(|short| !short.meets(absent)) {
        let mut holders = [u64::MAX; LANES];
        for cell in (short & free).members() {
            holders
                .iter_mut()
                .zip(columns[cell])
                .for_each(|(holders, column)| *holders &= column);
        }
        found
            .iter_mut()
            .zip(holders)
            .for_each(|(found, holders)| *found |= holders);
    }
    found
}

/// Transposes a square of 64 by 64 bits in each lane, by exchanging ever smaller corners.
#[inline(always)]
fn transpose(rows: &mut [Column; 64]) {
    let mut low = u64::MAX >> 32;
    for side in [32, 16, 8, 4, 2, 1] {
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper
                .as_flattened_mut()
                .iter_mut()
                .zip(lower.as_flattened_mut())
            {
                let difference = (*upper >> side ^ *lower) & low;
                (*upper, *lower) = (*upper ^ difference << side, *lower ^ difference);
            }
        }
        low ^= low << (side / 2);
    }
}

/// A hash of a family that does not depend on the order of its sets.
#[inline(always)]
pub(super) fn digest<const N: usize>(rests: impl Iterator<Item = Cells<N>>) -> Key {
    let mix = |word: u64| {
        let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = (word ^ word >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
        word ^ word >> 32
    };
    let hash = |rest: Cells<N>| {
        let mixed = rest
            .0
            .iter()
            .fold(0x2545_f491_4f6c_dd1d, |so_far, word| mix(so_far ^ word));
        // A product with a constant would add up as its factors do.
        let product = Key::from(mixed) * Key::from(mixed.rotate_left(23) ^ 0xc2b2_ae3d_27d4_eb4f);
        product ^ product << 64 ^ product >> 96
    };
    rests.map(hash).fold(0, Key::wrapping_add)
}

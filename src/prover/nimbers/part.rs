//! The parts of a position of one colour. A move in one changes no other, so their nimbers add.

use crate::game::{CellSet, Cells};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};

/// Two or more safe cells that sets join.
#[derive(Clone, Copy)]
pub(crate) struct Part<const N: usize> {
    pub cells: Cells<N>,
    /// The cells of its sets that are taken.
    pub taken: Cells<N>,
    sets: List,
    pub key: Key,
}

impl<const N: usize> Part<N> {
    /// The whole board, to be [`split`](Part::split).
    pub fn board(
        sets: &[CellSet],
        taken: Cells<N>,
        free: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> Self {
        Part {
            cells: free,
            taken,
            sets: arena.add(sets, |set| set.is_within(taken | free)),
            key: 0,
        }
    }

    /// Appends the parts that are left once `played` is taken, the largest last. Gives the safe cells that are in
    /// none of them, each of which is worth 1.
    #[inline(always)]
    pub fn split(
        &self,
        played: Cells<N>,
        arena: &mut SetArena<N>,
        canonicaliser: &Canonicaliser,
        parts: &mut Vec<Part<N>>,
    ) -> Cells<N> {
        let free = self.cells - played;
        let first = parts.len();
        let losers = arena
            .get(self.sets)
            .iter()
            .map(|&set| (set & free).if_single())
            .collect::<Cells<N>>();
        let mut reach = Cells::EMPTY;
        let sets = arena.sift(self.sets, |set| {
            reach |= set.only_if(!set.meets(losers));
            !set.meets(losers)
        });
        let mut left = reach & free;
        while !left.is_empty() {
            let mut cells = Cells::one(left.lowest());
            let mut before = Cells::EMPTY;
            while cells != before && cells != left {
                before = cells;
                cells = arena.get(sets).iter().fold(cells, |cells, &set| {
                    cells | (set & free).only_if(set.meets(cells))
                });
                arena.work += sets.len() as u64;
            }
            let mut part = Part {
                cells,
                taken: reach - free,
                sets,
                key: 0,
            };
            if cells != reach & free {
                part.sets = arena.sift(sets, |set| set.meets(cells));
                part.taken = arena.get(part.sets).iter().copied().collect::<Cells<N>>() - cells;
            }
            parts.push(Part {
                key: part.key(arena, canonicaliser).0,
                ..part
            });
            left = left - cells;
        }
        parts[first..].sort_unstable_by_key(|part| part.cells.len());
        free - losers - reach
    }

    /// Where the group is small, parts that are alike but for their place have one key too.
    #[inline(always)]
    pub fn key(&self, arena: &SetArena<N>, canonicaliser: &Canonicaliser) -> (Key, Frame) {
        canonicaliser
            .key_of_shape(self.cells, arena.get(self.sets))
            .unwrap_or_else(
                #[inline(always)]
                || {
                    canonicaliser.key(&KeyFields::new(
                        KeyKind::Part,
                        [self.taken, self.cells],
                        Cells::EMPTY,
                        [],
                    ))
                },
            )
    }
}

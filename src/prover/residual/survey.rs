//! What the rests say about each cell, and the short cuts that follow from it.

use super::family::{Node, digest};
use crate::base::vector::vectorised;
use crate::game::{Cells, PerCell};
use crate::prover::sets::arena::SetArena;
use crate::prover::shared::keys::MARKS;

/// Rests that are longer than the shortest by this much weigh next to nothing.
const LENGTHS: usize = 32;

/// What a rest weighs in the move order, by how much longer it is than the shortest. Maker's weight is in the
/// high half, and Breaker's in the low.
pub(super) struct Scale([[u32; 2]; LENGTHS]);

impl Scale {
    /// Breaker's base and Maker's, in hundredths.
    pub fn new(bases: [i32; 2]) -> Scale {
        let weight = |base: i32, extra: usize| {
            (f64::from(1_u32 << 31) * (100.0 / f64::from(base)).powi(extra as i32)) as u32
        };
        Scale(std::array::from_fn(|extra| {
            bases.map(|base| weight(base, extra))
        }))
    }
}

#[derive(Clone, Copy, Default)]
struct Around<const N: usize> {
    /// The cells that share a rest with this one, and those that some rest of it lacks.
    together: Cells<N>,
    apart: Cells<N>,
}

pub(super) struct Survey<const N: usize> {
    /// The cells of the rests.
    pub live: Cells<N>,
    around: PerCell<Around<N>, N>,
    weights: PerCell<u64, N>,
}

impl<const N: usize> Survey<N> {
    pub fn blank() -> Box<Survey<N>> {
        Box::new(Survey {
            live: Cells::EMPTY,
            around: PerCell::filled(Around::default()),
            weights: PerCell::filled(0),
        })
    }

    pub fn take(&mut self, node: &Node<N>, scale: &Scale, arena: &mut SetArena<N>) {
        arena.work += 100 + 12 * node.sets.len() as u64;
        let rests = node.rests(arena);
        vectorised(
            #[inline(always)]
            || {
                self.around.as_mut_slice().fill(Around::default());
                self.weights.as_mut_slice().fill(0);
                self.live = rests.clone().collect();
                // No sum can overflow its half.
                let shift = node.sets.len().next_power_of_two().ilog2();
                let weights = scale.0.map(|[breaker, maker]| {
                    u64::from((maker >> shift) + 1) << 32 | u64::from((breaker >> shift) + 1)
                });
                let shortest = rests.clone().map(Cells::len).min().unwrap_or(0);
                for rest in rests {
                    let weight = weights[(rest.len() - shortest).min(LENGTHS - 1)];
                    for cell in rest.members() {
                        let around = &mut self.around[cell];
                        *around = Around {
                            together: around.together | rest,
                            apart: around.apart | !rest,
                        };
                        self.weights[cell] += weight;
                    }
                }
            },
        );
    }

    /// The most promising of `cells`, which must not be empty.
    pub fn best(&self, cells: Cells<N>, is_for_maker: bool) -> usize {
        let shift = if is_for_maker { 32 } else { 0 };
        let ranked = cells
            .members()
            .map(|cell| self.weights[cell] >> shift << 32 | u64::from(!(cell as u8)));
        usize::from(!(ranked.max().unwrap_or(0) as u8))
    }

    /// The other cells that lie in every rest through this one.
    pub fn company(&self, cell: usize) -> Cells<N> {
        (!self.around[cell].apart).without(cell)
    }

    /// The cells, sorted by their weights, which no symmetry changes.
    pub fn marks(&self) -> [Cells<N>; MARKS] {
        let mut marks = [Cells::EMPTY; MARKS];
        for cell in self.live.members() {
            let hash = self.weights[cell].wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            marks[hash as usize % MARKS] |= Cells::one(cell);
        }
        marks
    }

    /// Two cells in the same rests. Breaker loses nothing by pairing them, since answering either with
    /// the other blocks every rest that Maker's cell was in.
    pub fn twins(&self) -> Option<[usize; 2]> {
        let twin = |cell| {
            self.company(cell)
                .members()
                .find(|&other| self.company(other).has(cell))
        };
        self.live
            .members()
            .find_map(|cell| Some([cell, twin(cell)?]))
    }

    /// Two cells that complete the same remainders. Maker loses nothing by pairing them, since either
    /// one is as good as both.
    pub fn captured(&self, node: &Node<N>, arena: &SetArena<N>) -> Option<[usize; 2]> {
        let remainders = |cell: usize| {
            digest(
                node.rests(arena)
                    .filter(|rest| rest.has(cell))
                    .map(|rest| rest.without(cell)),
            )
        };
        let neighbours = |cell: usize| self.around[cell].together.without(cell);
        // A cell with no neighbour is a threat, and taking it would end the game.
        self.live
            .members()
            .filter(|&cell| !neighbours(cell).is_empty())
            .find_map(|cell| {
                // Such a cell shares a rest with each of this one's neighbours, and none with this one.
                let near = neighbours(cell)
                    .members()
                    .take(3)
                    .fold(self.live, |near, other| near & neighbours(other));
                let mut others = ((near & Cells::below(cell)) - neighbours(cell)).members();
                let is_alike = |other: usize| {
                    self.weights[other] == self.weights[cell]
                        && neighbours(other) == neighbours(cell)
                };
                Some([
                    cell,
                    others
                        .find(|&other| is_alike(other) && remainders(other) == remainders(cell))?,
                ])
            })
    }

    /// A rest of two cells, of which the first is in no other. Maker loses nothing by taking the second now,
    /// since the forced reply then blocks nothing else.
    pub fn free_threat(&self) -> Option<[usize; 2]> {
        self.live.members().find_map(|cell| {
            let others = self.around[cell].together.without(cell);
            (!others.is_empty() && !others.has_several() && others == self.company(cell))
                .then(|| [cell, others.lowest()])
        })
    }

    /// The smaller of two parts that no rest joins.
    pub fn part(&self) -> Option<Cells<N>> {
        let mut part = Cells::EMPTY;
        let mut fresh = Cells::one(self.live.lowest());
        while !fresh.is_empty() && (part | fresh) != self.live {
            part |= fresh;
            fresh = fresh
                .members()
                .map(|cell| self.around[cell].together)
                .collect::<Cells<N>>()
                - part;
        }
        fresh
            .is_empty()
            .then(|| std::cmp::min_by_key(part, self.live - part, |cells| cells.len()))
    }
}

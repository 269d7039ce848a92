//! The moves that complete no set, where completing one loses.

use super::tactics::push_in_order;
use crate::game::{Cells, Game, PerCell, Player};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::state::{Side, State};

/// In the order of moves, what counts for a cell that the other side could take.
pub(crate) const SHARED_MERIT: i32 = 16;
/// What counts against a cell for each rest of two cells through it, of the mover's and of the other side's. A longer
/// rest counts 1.
pub(crate) const PAIR_HARM: [i32; 2] = [8, 3];

/// The moves that one side has left.
#[derive(Clone, Copy)]
pub(crate) struct SafeMoves<const N: usize> {
    /// The free cells that complete none of its sets.
    pub safe: Cells<N>,
    /// Its sets whose free cells are all safe, and that the other side has not touched.
    pub sets: List,
    /// Their union.
    pub reach: Cells<N>,
    /// The cells that are in two of them or more.
    overlap: Cells<N>,
}

/// Bounds on the number of safe moves that one side can make.
pub(crate) struct Count<const N: usize> {
    /// Safe cells that can all be taken together.
    pub together: Cells<N>,
    /// The cells of some disjoint sets, each of which must keep a cell back.
    pub packed: Cells<N>,
    pub packed_sets: usize,
    /// The cells in at least one set that lacks just two, and in at least two.
    pub paired: [Cells<N>; 2],
    /// The sets that lack two cells, of which 0, 1 or 2 are safe for both, and the longer ones.
    pub kinds: [i32; 4],
}

impl<const N: usize> SafeMoves<N> {
    /// Those of the first side and of the second.
    pub fn of(game: &Game, state: &State<N>, arena: &mut SetArena<N>) -> [SafeMoves<N>; 2] {
        [0, 1].map(|side| {
            let untouched = arena.add(game.set_masks(Player::BOTH[side]), |set| {
                !set.meets(state.owned[1 - side])
            });
            SafeMoves::narrowed(state.free, untouched, state.free, arena)
        })
    }

    /// Both sides', once `mover` has taken `cell` and left `free`.
    #[inline(always)]
    pub fn after(
        both: &[Self; 2],
        mover: Side,
        cell: usize,
        free: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> [Self; 2] {
        let own = &both[mover];
        let other = &both[1 - mover];
        let own = SafeMoves::narrowed(own.safe, own.sets, free, arena);
        let other = SafeMoves::new(other.safe & free, other.sets, Cells::one(cell), arena);
        if mover == 0 {
            [own, other]
        } else {
            [other, own]
        }
    }

    /// Appends some of the mover's `cells`: first those that cost it least, and that the other side could use.
    #[inline(always)]
    pub fn push_least_harmful(
        &self,
        other: &Self,
        cells: Cells<N>,
        arena: &SetArena<N>,
        moves: &mut Vec<u8>,
    ) {
        let mut harm = PerCell::<_, N>::filled(0_i32);
        for (room, pair) in [self, other].into_iter().zip(PAIR_HARM) {
            for &set in arena.get(room.sets) {
                let rest = set & room.safe;
                let weight = if rest.len() == 2 { pair } else { 1 };
                rest.members().for_each(|cell| harm[cell] += weight);
            }
        }
        let merit =
            |cell: usize| (1 << 20) + i32::from(other.safe.has(cell)) * SHARED_MERIT - harm[cell];
        push_in_order(moves, cells, |cell| merit(cell).max(0) as u32);
    }

    /// Gives up cells that it never needs. Take a set with no `shared` cell, all of whose cells but one lie in no other
    /// set. That one is no better than whichever of the others would be left.
    #[inline(always)]
    pub fn without_dominated(self, shared: Cells<N>, arena: &mut SetArena<N>) -> SafeMoves<N> {
        let loose = self.safe & !shared & self.reach & !self.overlap;
        let mut dominated = Cells::EMPTY;
        if loose.is_empty() {
            return self;
        }
        for &set in arena.get(self.sets) {
            let rest = set & self.safe;
            let others = std::hint::select_unpredictable(
                rest.is_within(loose),
                rest ^ rest.without_lowest(),
                rest & !loose,
            );
            dominated |= others.only_if(!others.has_several() & !others.meets(shared));
        }
        if dominated.is_empty() {
            self
        } else {
            SafeMoves::new(self.safe & !dominated, self.sets, dominated, arena)
        }
    }

    /// Drops the `sets` that meet `barred`.
    #[inline(always)]
    fn new(safe: Cells<N>, sets: List, barred: Cells<N>, arena: &mut SetArena<N>) -> SafeMoves<N> {
        let mut reach = Cells::EMPTY;
        let mut overlap = Cells::EMPTY;
        let sets = arena.sift(sets, |set| {
            let kept = set.only_if(!set.meets(barred));
            (reach, overlap) = (reach | kept, overlap | reach & kept);
            !set.meets(barred)
        });
        SafeMoves {
            safe,
            sets,
            reach,
            overlap,
        }
    }

    /// After its side's cells have grown, so that only `free` are left.
    #[inline(always)]
    pub fn narrowed(
        safe: Cells<N>,
        sets: List,
        free: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> SafeMoves<N> {
        let losers = arena
            .get(sets)
            .iter()
            .map(|&set| (set & free).if_single())
            .collect::<Cells<N>>();
        SafeMoves::new(safe & free & !losers, sets, losers, arena)
    }

    #[inline(always)]
    pub fn count(&self, shared: Cells<N>, arena: &SetArena<N>) -> Count<N> {
        let sets = arena.get(self.sets);
        let mut count = Count {
            together: self.safe,
            packed: Cells::EMPTY,
            packed_sets: 0,
            paired: [Cells::EMPTY; 2],
            kinds: [0; 4],
        };
        let mut once = Cells::EMPTY;
        let mut twice = Cells::EMPTY;
        for &set in sets {
            let rest = set & self.safe;
            let is_pair = !rest.without_lowest().has_several();
            let fits = is_pair & !rest.meets(count.packed);
            count.packed |= rest.only_if(fits);
            count.packed_sets += usize::from(fits);
            twice |= once & rest.only_if(is_pair);
            once |= rest.only_if(is_pair);
            count.kinds[if is_pair {
                (rest & shared).len() % 4
            } else {
                3
            }] += 1;
        }
        for &set in sets {
            let rest = set & self.safe;
            let fits = !rest.meets(count.packed);
            count.packed |= rest.only_if(fits);
            count.packed_sets += usize::from(fits);
            // A cell that the other side can take is worth half, and one in several pairs mends them all.
            let prefer = |cells: Cells<N>, liked: Cells<N>| {
                std::hint::select_unpredictable(cells.meets(liked), cells & liked, cells)
            };
            let choice = prefer(prefer(rest, shared), twice);
            count.together &=
                !(choice ^ choice.without_lowest()).only_if(rest.is_within(count.together));
        }
        Count {
            paired: [once, twice],
            ..count
        }
    }
}

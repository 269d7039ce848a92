//! Chooses slots, greedily.
//!
//! First some cells are **kept**: as many as we can take all together. A kept cell that is private is a slot. The
//! others are **single** until they are paired, and any two of them make a slot.
//!
//! A cell that is not kept can **stand in** for a single one. Take the rest `b c`, of which `b` is kept. If that is the
//! only rest that `c` would complete, we can take either but not both. So `b c` is a slot, and has cost only one kept
//! cell.

use super::sets::Sets;
use super::standoff::{Standoff, THEM, US};
use crate::game::{Cells, PerCell};

#[derive(Clone, Copy)]
pub(crate) struct Slots<const N: usize> {
    pub(super) private: Cells<N>,
    pub(super) single: Cells<N>,
    pub(super) paired: Cells<N>,
    /// Of each paired cell.
    pub(super) partners: PerCell<u8, N>,
    /// The shared cells that have no rival for the opponent, one, two, and more.
    pub(super) by_rivals: [Cells<N>; 4],
}

/// What steers the choice towards other slots than the plain ones.
#[derive(Clone, Copy)]
pub(super) struct Taste<const N: usize> {
    prized: Cells<N>,
    shunned: Cells<N>,
}

impl<const N: usize> Taste<N> {
    pub const PLAIN: Self = Taste {
        prized: Cells::EMPTY,
        shunned: Cells::EMPTY,
    };

    /// Makes room for one of the `unused` cells. The same position always gets the same tastes.
    #[inline(always)]
    pub fn at_random(
        at: &Standoff<N>,
        ours: &impl Sets<N>,
        unused: Cells<N>,
        attempt: usize,
    ) -> Self {
        let seed = (at.safe[US] ^ at.owned[THEM])
            .folded()
            .wrapping_add(attempt as u64);
        let mut random = fastrand::Rng::with_seed(seed);
        let favourite = unused
            .members()
            .nth(random.usize(..unused.len()))
            .unwrap_or(0);
        Taste {
            prized: Cells(std::array::from_fn(|_| random.u64(..))),
            shunned: ours.barred(favourite, at.owned[US]),
        }
    }
}

impl<const N: usize> Slots<N> {
    #[inline(always)]
    pub(super) fn choose(at: &Standoff<N>, sets: [&impl Sets<N>; 2], taste: Taste<N>) -> Self {
        let shared = at.shared();
        let by_rivals = by_rivals(sets[THEM], at);
        // A private cell is a whole slot, and a cell that the opponent is sure to want costs them a move.
        let prized = taste.prized | !shared | by_rivals[0];
        let kept = keep(sets[US], at.owned[US], at.safe[US] - taste.shunned, prized);
        let mut slots = Slots {
            private: kept - shared,
            single: kept & shared,
            paired: Cells::EMPTY,
            partners: PerCell::filled(0),
            by_rivals,
        };
        let mut held = at.owned[US] | kept;
        for spare in (at.safe[US] - kept).members() {
            let replaceable = sets[US].blockers(spare, held) & slots.single;
            if !replaceable.is_empty() {
                slots.pair(replaceable.lowest(), spare);
                held = held.with(spare);
            }
        }
        slots
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.private.len() + self.paired.len() / 2 + self.single.len() / 2
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> Cells<N> {
        self.private | self.single | self.paired
    }

    /// The cell's partner, as a set that may be empty.
    #[inline(always)]
    pub(super) fn partner(&self, cell: usize) -> Cells<N> {
        Cells::one(self.partners[cell].into()).only_if(self.paired.has(cell))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let both_ways = self
            .paired
            .members()
            .map(|cell| [cell, self.partners[cell].into()]);
        both_ways.filter(|[cell, partner]| cell < partner)
    }

    /// How many of some cells, with no pair among them, the opponent gets once the single ones are paired too.
    #[inline(always)]
    pub(super) fn most_taken(&self, cells: Cells<N>) -> usize {
        cells.len() - (cells & self.single).len() / 2
    }

    /// Our answer to a move of the opponent's, unless no slot is left.
    #[inline(always)]
    pub fn reply(&self, cell: usize) -> Option<usize> {
        let choices = [
            self.partner(cell),
            self.single.without(cell),
            self.private,
            self.paired,
        ];
        choices
            .into_iter()
            .find(|cells| !cells.is_empty())
            .map(Cells::lowest)
    }

    /// What is left once the opponent has taken `cell`, and we have taken `reply`.
    pub fn after(&self, cell: usize, reply: usize) -> Self {
        let gone = self.partner(reply).with(cell).with(reply);
        Slots {
            private: self.private - gone,
            single: self.single - gone,
            paired: self.paired - gone,
            ..*self
        }
    }

    /// Pairs the single cells among `wanted`, starting with those that the opponent can take most freely.
    #[inline(always)]
    pub(super) fn pair_singles_among(&mut self, wanted: Cells<N>) {
        let singles = self.single & wanted;
        if singles.has_several() {
            self.pair_singles(
                self.by_rivals
                    .into_iter()
                    .flat_map(|group| (group & singles).members()),
            );
        }
    }

    /// Pairs each two of some single cells, in order.
    #[inline(always)]
    pub(super) fn pair_singles(&mut self, mut singles: impl Iterator<Item = usize>) {
        while let (Some(one), Some(other)) = (singles.next(), singles.next()) {
            self.pair(one, other);
        }
    }

    #[inline(always)]
    fn pair(&mut self, one: usize, other: usize) {
        let both = Cells::one(one).with(other);
        self.partners[one] = other as u8;
        self.partners[other] = one as u8;
        self.paired |= both;
        self.single = self.single - both;
    }
}

/// The shared cells that have no rival for the opponent, one, two, and more.
#[inline(always)]
fn by_rivals<const N: usize>(theirs: &impl Sets<N>, at: &Standoff<N>) -> [Cells<N>; 4] {
    let shared = at.shared();
    if let Some(tally) = theirs.tally() {
        let [none, one, two] = tally.by_rivals(at.owned[THEM].narrow(), at.safe[THEM].narrow());
        let among_shared = |cells: u64| Cells([cells]).resized() & shared;
        return [
            among_shared(none),
            among_shared(one),
            among_shared(two),
            among_shared(!(none | one | two)),
        ];
    }
    let mut groups = [Cells::EMPTY; 4];
    for cell in shared.members() {
        let rivals = theirs.rivals(cell, at.owned[THEM], at.safe[THEM]);
        groups[rivals.len().min(3)] |= Cells::one(cell);
    }
    groups
}

/// Some of the `open` cells that can all be taken together. Each time it keeps those that do no harm to the others,
/// and the one that does the least.
#[inline(always)]
fn keep<const N: usize>(
    sets: &impl Sets<N>,
    owned: Cells<N>,
    mut open: Cells<N>,
    prized: Cells<N>,
) -> Cells<N> {
    let mut kept = Cells::EMPTY;
    while !open.is_empty() {
        let held = owned | kept;
        let (harmless, cell) = least_harmful(sets, held, open, prized);
        kept |= harmless;
        open = open - harmless;
        if !open.is_empty() {
            open = open.without(cell) - sets.barred(cell, held);
            kept = kept.with(cell);
        }
    }
    kept
}

/// The `open` cells that do no harm, and the first of the others that does the least for its worth. A `prized` cell
/// is worth double.
#[inline(always)]
fn least_harmful<const N: usize>(
    sets: &impl Sets<N>,
    held: Cells<N>,
    open: Cells<N>,
    prized: Cells<N>,
) -> (Cells<N>, usize) {
    if let Some(tally) = sets.tally() {
        let (harmless, cell) = tally.least_harmful(held.narrow(), open.narrow(), prized.narrow());
        return (Cells([harmless]).resized(), cell);
    }
    let worth = |cells: Cells<N>| cells.len() + (cells & prized).len();
    let mut harmless = Cells::EMPTY;
    // The harm, and below it the cell.
    let mut least = usize::MAX;
    for cell in open.members() {
        let rivals = sets.rivals(cell, held, open);
        let barred = sets.barred(cell, held) & open;
        let harm = 7 * worth(barred) + worth(rivals);
        let relative_harm = if prized.has(cell) { harm } else { 2 * harm + 1 };
        harmless |= Cells::one(cell).only_if(harm == 0);
        least = least.min(std::hint::select_unpredictable(
            harm == 0,
            usize::MAX,
            relative_harm << 8 | cell,
        ));
    }
    (harmless, least & 0xff)
}

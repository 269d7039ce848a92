//! Whether the opponent can take so many safe cells, with at most one of each pair. It is a small exact search.
//!
//! A cell's **rivals** are its partner and the other cells of its rests. Taking a cell with at most one rival is never a
//! mistake, since it can replace that rival in any safe set. Where every cell has more, the search **splits** on the
//! cell with the most: first without it, and then with it.
//!
//! Take the rests `a b`, `b c`, `a c` and `c d`, and ask for three cells. `d` has only the rival `c`, so it is taken, and
//! `c` goes. Then `a` is taken and `b` goes. That makes two, so the answer is no, with no split.

use super::choice::Slots;
use super::sets::Sets;
use super::standoff::{Standoff, THEM};
use super::tally::{Pairs, Tally};
use crate::game::Cells;

/// Past so many splits it gives up, and takes the answer to be yes. That is safe, since it claims no win.
const MOST_SPLITS: usize = 100;
/// A proof has the single cells paired, and so splits differently.
pub(super) const MOST_SPLITS_IN_PROOF: usize = 800;

/// One branch of the search.
#[derive(Clone, Copy)]
pub(super) struct Branch<const N: usize> {
    owned: Cells<N>,
    /// The cells that are still to be decided.
    open: Cells<N>,
    /// How many more are needed. It goes on past 0, to show by how much the slots fall short.
    need: isize,
}

pub(super) struct Outlasting<const N: usize> {
    /// The branches with a split cell, which wait for those without it.
    waiting: Vec<Branch<N>>,
}

impl<const N: usize> Outlasting<N> {
    pub fn new() -> Self {
        Outlasting {
            waiting: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn start(at: &Standoff<N>, need: usize) -> Branch<N> {
        Branch {
            owned: at.owned[THEM],
            open: at.safe[THEM],
            need: need as isize,
        }
    }

    /// Enough cells for the opponent, unless it is sure that there are none.
    #[inline(always)]
    pub fn cells(
        &mut self,
        sets: &impl Sets<N>,
        slots: &Slots<N>,
        start: Branch<N>,
    ) -> Option<Cells<N>> {
        self.search(sets, slots, start, MOST_SPLITS, |_| {})
    }

    /// The same, and tells `note_split` of each cell on which it splits.
    #[inline(always)]
    pub fn search(
        &mut self,
        sets: &impl Sets<N>,
        slots: &Slots<N>,
        start: Branch<N>,
        most_splits: usize,
        mut note_split: impl FnMut(usize),
    ) -> Option<Cells<N>> {
        self.waiting.clear();
        let mut branch = start;
        let mut splits = 0;
        let tally = sets.tally().map(|tally| {
            (
                tally,
                tally.pairs(slots.partners.as_slice(), slots.paired.narrow()),
            )
        });
        loop {
            if (branch.open.len() as isize) < branch.need {
                branch = self.waiting.pop()?;
                continue;
            }
            if branch.open.is_empty() || splits == most_splits {
                return Some((branch.owned | branch.open) - start.owned);
            }
            let hardest = match &tally {
                Some((tally, pairs)) => branch.take_by_tally(sets, slots, tally, pairs),
                None => branch.take_the_easy_cells(sets, slots),
            };
            if let Some(cell) = hardest {
                note_split(cell);
                splits += 1;
                branch.open = branch.open.without(cell);
                let open = branch.open - sets.barred(cell, branch.owned) - slots.partner(cell);
                self.waiting.push(Branch {
                    owned: branch.owned.with(cell),
                    open,
                    need: branch.need - 1,
                });
            }
        }
    }
}

impl<const N: usize> Branch<N> {
    /// Takes each cell that has at most one rival when its turn comes. If there is none, gives the cell with the most.
    #[inline(always)]
    fn take_the_easy_cells(&mut self, sets: &impl Sets<N>, slots: &Slots<N>) -> Option<usize> {
        let before = self.open;
        // The number of rivals, and below it the cell.
        let mut most = 0;
        for cell in before.members() {
            let rivals = self.rivals(cell, sets, slots);
            self.take_if(self.open.has(cell) & !rivals.has_several(), cell, rivals);
            most = most.max(rivals.len() << 8 | cell);
        }
        (self.open == before).then_some(most & 0xff)
    }

    /// The same, again and again until a split is needed, the cells run out or too few are left. It goes straight from
    /// each easy cell to the next.
    #[inline(always)]
    fn take_by_tally(
        &mut self,
        sets: &impl Sets<N>,
        slots: &Slots<N>,
        tally: &Tally,
        pairs: &Pairs,
    ) -> Option<usize> {
        // The cells whose turn is still to come in this pass.
        let mut ahead = u64::MAX;
        loop {
            let crowding = tally.crowding(self.owned.narrow(), self.open.narrow(), pairs);
            let unrivalled = Cells([crowding.unrivalled]).resized();
            self.owned |= unrivalled;
            self.open = self.open - unrivalled;
            self.need -= unrivalled.len() as isize;
            let easy = crowding.with_one_rival;
            if easy == 0 {
                return (!self.open.is_empty()).then_some(crowding.hardest);
            }
            let next = std::hint::select_unpredictable(easy & ahead == 0, easy, easy & ahead);
            let cell = next.trailing_zeros() as usize % 64;
            self.take_if(true, cell, self.rivals(cell, sets, slots));
            ahead = u64::MAX << cell;
            if self.open.is_empty() || (self.open.len() as isize) < self.need {
                return None;
            }
        }
    }

    #[inline(always)]
    fn rivals(&self, cell: usize, sets: &impl Sets<N>, slots: &Slots<N>) -> Cells<N> {
        sets.rivals(cell, self.owned, self.open) | slots.partner(cell) & self.open
    }

    #[inline(always)]
    fn take_if(&mut self, is_taken: bool, cell: usize, rivals: Cells<N>) {
        self.owned |= Cells::one(cell).only_if(is_taken);
        self.open = self.open - rivals.with(cell).only_if(is_taken);
        self.need -= isize::from(is_taken);
    }
}

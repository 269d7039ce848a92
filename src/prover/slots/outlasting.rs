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
use crate::game::Cells;

/// Past so many splits it gives up, and takes the answer to be yes.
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
        loop {
            if (branch.open.len() as isize) < branch.need {
                branch = self.waiting.pop()?;
                continue;
            }
            if branch.open.is_empty() || splits == most_splits {
                return Some((branch.owned | branch.open) - start.owned);
            }
            if let Some(cell) = branch.take_the_easy_cells(sets, slots) {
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
            let rivals = sets.rivals(cell, self.owned, self.open) | slots.partner(cell) & self.open;
            let is_taken = self.open.has(cell) & !rivals.has_several();
            self.owned |= Cells::one(cell).only_if(is_taken);
            self.open = self.open - rivals.with(cell).only_if(is_taken);
            self.need -= isize::from(is_taken);
            most = most.max(rivals.len() << 8 | cell);
        }
        (self.open == before).then_some(most & 0xff)
    }
}

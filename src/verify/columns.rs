//! A family of sets with a column of bits for each cell, so that 64 sets are tested at once.

use crate::game::{CellSet, Cells};

pub(crate) struct Columns<'a> {
    sets: &'a [CellSet],
    /// Bit `i` of a cell's column is set if set `i` holds the cell.
    columns: Vec<Vec<u64>>,
}

impl<'a> Columns<'a> {
    pub fn new(sets: &'a [CellSet]) -> Columns<'a> {
        let mut columns =
            vec![vec![0; sets.len().div_ceil(64)]; sets.iter().copied().collect::<CellSet>().end()];
        for (at, set) in sets.iter().enumerate() {
            set.members()
                .for_each(|cell| columns[cell][at / 64] |= 1 << (at % 64));
        }
        Columns { sets, columns }
    }

    /// The sets that have no cell outside `cells`.
    pub fn within(&self, cells: CellSet) -> impl Iterator<Item = CellSet> + use<'a> {
        let sets = self.sets;
        let words = self.avoiding(self.all(), !cells).into_iter().enumerate();
        words
            .flat_map(move |(at, word)| Cells([word]).members().map(move |bit| sets[64 * at + bit]))
    }

    /// Whether each set that has no `blocked` cell meets every one of `others`.
    pub fn are_all_met(&self, blocked: CellSet, mut others: impl Iterator<Item = CellSet>) -> bool {
        let unblocked = self.avoiding(self.all(), blocked);
        others.all(|other| {
            self.avoiding(unblocked.clone(), other)
                .iter()
                .all(|&word| word == 0)
        })
    }

    fn all(&self) -> Vec<u64> {
        (0..self.sets.len())
            .step_by(64)
            .map(|start| Cells::<1>::below(self.sets.len() - start).narrow())
            .collect()
    }

    fn avoiding(&self, mut chosen: Vec<u64>, cells: CellSet) -> Vec<u64> {
        for cell in (cells & CellSet::below(self.columns.len())).members() {
            chosen
                .iter_mut()
                .zip(&self.columns[cell])
                .for_each(|(chosen, holders)| *chosen &= !holders);
        }
        chosen
    }
}

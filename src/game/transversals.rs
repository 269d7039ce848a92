//! The minimal sets of cells that meet every one of some sets, as a dominating set meets every closed neighbourhood.
//!
//! They can be millions, so they are listed only for what cannot do without them.

use super::allowance::{Allowance, MAX_SETS};
use super::cell_set::CellSet;
use crate::base::error::Error;
use crate::base::numbers::grouped;

/// How many sets a listing may look at.
const MAX_STEPS: usize = 400_000_000;

pub(crate) fn too_many(name: &str) -> Error {
    Error::too_large(format!(
        "this needs the minimal winning sets of {name}, and they are too many to list: the limit is {}",
        grouped(MAX_SETS as u64)
    ))
}

/// The cells that would meet every set that `owned` does not.
pub(super) fn finishing_cells(sets: &[CellSet], owned: CellSet) -> CellSet {
    sets.iter()
        .copied()
        .filter(|set| !set.meets(owned))
        .reduce(|common, set| common & set)
        .unwrap_or_default()
}

/// Some minimal subsets of `owned` that meet every set: enough that a cell is in them all only if it is needed.
pub(super) fn witnesses(sets: &[CellSet], owned: CellSet) -> Vec<CellSet> {
    let meets_all = |cells: CellSet| sets.iter().all(|set| set.meets(cells));
    let lean = |cells: CellSet, cell| {
        if meets_all(cells.without(cell)) {
            cells.without(cell)
        } else {
            cells
        }
    };
    let dropping_first = |spare: usize| owned.members().fold(lean(owned, spare), lean);
    owned
        .members()
        .filter(|_| meets_all(owned))
        .map(dropping_first)
        .collect()
}

/// The minimal sets of cells that meet all of `sets`, in ascending order. `None` if they are too many to list.
pub(crate) fn transversals(sets: &[CellSet], allowance: &Allowance) -> Option<Vec<CellSet>> {
    Listing {
        sets,
        allowance,
        found: Vec::new(),
        most: MAX_SETS,
        steps_left: MAX_STEPS,
    }
    .run()
}

/// The same, if there are at most `most` and they come in a moment.
pub(super) fn few_transversals(sets: &[CellSet], most: usize) -> Option<Vec<CellSet>> {
    Listing {
        sets,
        allowance: &Allowance::default(),
        found: Vec::new(),
        most,
        steps_left: MAX_STEPS / 8,
    }
    .run()
}

struct Listing<'a> {
    sets: &'a [CellSet],
    allowance: &'a Allowance,
    found: Vec<CellSet>,
    most: usize,
    steps_left: usize,
}

impl Listing<'_> {
    fn run(mut self) -> Option<Vec<CellSet>> {
        self.extend(CellSet::EMPTY, self.sets.iter().copied().collect())?;
        self.found.sort_unstable();
        Some(self.found)
    }

    /// Adds each `allowed` cell of an unmet set in turn. The later choices go without the earlier.
    fn extend(&mut self, chosen: CellSet, mut allowed: CellSet) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(self.sets.len())?;
        // In a minimal set, each cell is alone in meeting some set.
        let needed: CellSet = self
            .sets
            .iter()
            .map(|&set| (set & chosen).if_single())
            .collect();
        if needed != chosen {
            return Some(());
        }
        let unmet = self
            .sets
            .iter()
            .filter(|set| !set.meets(chosen))
            .map(|&set| set & allowed);
        let Some(choices) = unmet.min_by_key(|cells| cells.len()) else {
            self.found.push(chosen);
            return (self.found.len() <= self.most
                && self.allowance.admits(self.found.len(), chosen.len()))
            .then_some(());
        };
        for cell in choices.members() {
            allowed = allowed.without(cell);
            self.extend(chosen.with(cell), allowed)?;
        }
        Some(())
    }
}

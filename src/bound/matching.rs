//! Pairings that need no search.

use crate::game::{CellSet, MAX_CELLS};

/// A pair of its own for each set, if there are enough cells to go round.
pub(crate) fn own_pairs(sets: &[CellSet]) -> Option<Vec<CellSet>> {
    if 2 * sets.len() > sets.iter().copied().collect::<CellSet>().len() {
        return None;
    }
    let mut holders = [None; MAX_CELLS];
    for set in (0..sets.len()).flat_map(|set| [set; 2]) {
        let mut tried = CellSet::EMPTY;
        take_a_cell(set, sets, &mut holders, &mut tried).then_some(())?;
    }
    let pair = |set| {
        (0..MAX_CELLS)
            .filter(|&cell| holders[cell] == Some(set))
            .collect()
    };
    Some((0..sets.len()).map(pair).collect())
}

/// Finds `set` one more cell, which another set may have to give up for a different one.
fn take_a_cell(
    set: usize,
    sets: &[CellSet],
    holders: &mut [Option<usize>],
    tried: &mut CellSet,
) -> bool {
    for cell in sets[set].members() {
        if !tried.has(cell) && holders[cell] != Some(set) {
            *tried = tried.with(cell);
            if holders[cell].is_none_or(|holder| take_a_cell(holder, sets, holders, tried)) {
                holders[cell] = Some(set);
                return true;
            }
        }
    }
    false
}

//! Lu's criterion: the [potential](crate::prover::sets::potential) as a defence where completing a set loses.
//!
//! Avoider takes the cell whose rests weigh least, which adds that weight to the potential. The opponent's cell then
//! removes at least as much. So the potential never grows from one of Avoider's turns to the next, and a complete set
//! would weigh 1. Avoider is safe if it is below 1, or below 1/2 if Avoider has the last turn, which nobody answers.
//!
//! Take the rests `a b` and `b c d`, with Avoider to move. They weigh 1/4 + 1/8. Avoider takes `c`, which makes that
//! 1/4 + 1/4. The opponent does best to take `a` or `d`, and still brings it down to 1/4.

use super::safe_moves::SafeMoves;
use crate::game::PerCell;
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::potential::{ONE, weight, weight_of};
use crate::prover::sets::state::{Side, State};

/// From this potential on, the criterion is too far off to steer by.
pub(super) const HOPELESS: u64 = 4 * ONE;

/// The potential, up to [`HOPELESS`]. Each free cell that is not safe counts as a rest of one cell.
#[inline(always)]
pub(super) fn of<const N: usize>(
    state: &State<N>,
    moves: &SafeMoves<N>,
    arena: &SetArena<N>,
) -> u64 {
    let of_unsafe_cells = (state.free - moves.safe).len() as u64 * weight_of(1);
    if of_unsafe_cells >= HOPELESS {
        return HOPELESS;
    }
    let sets = arena.get(moves.sets).iter();
    let of_sets: u64 = sets.map(|&set| weight(set & moves.safe)).sum();
    HOPELESS.min(of_unsafe_cells + of_sets)
}

/// Below this potential, `avoider` is safe to the end.
#[inline(always)]
pub(super) fn limit<const N: usize>(state: &State<N>, avoider: Side) -> u64 {
    if !state.steps_singly(avoider) {
        0
    } else if state.turns_of(avoider).has(state.turns - 1) {
        ONE / 2
    } else {
        ONE
    }
}

/// Avoider's move. There must be a safe cell.
pub(super) fn lightest_cell<const N: usize>(moves: &SafeMoves<N>, arena: &SetArena<N>) -> usize {
    let mut weights = PerCell::<u64, N>::filled(0);
    for &set in arena.get(moves.sets) {
        let rest = set & moves.safe;
        for cell in rest.members() {
            weights[cell] += weight(rest);
        }
    }
    let lightest = moves.safe.members().min_by_key(|&cell| weights[cell]);
    lightest.unwrap_or(0)
}

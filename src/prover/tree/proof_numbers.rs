//! The arithmetic of proof numbers.
//!
//! Suppose that the mover has two open children, which cost the mover 4 and 10, and the other side 7 and 2. The mover
//! needs only one, so the node costs the mover 4. The other side needs both, so it costs them 9. The search goes into the
//! first child, and stays until that costs the mover a little more than the second.

use crate::prover::sets::state::Side;

/// For each side, an estimate of the work that it takes to show that it succeeds.
pub(super) type Costs = [u32; 2];

pub(super) const UNLIMITED: u32 = u32::MAX;
/// How many children a node opens at first.
pub(super) const FIRST_WIDTH: usize = 3;
/// It opens another once they all cost the mover more than this, which doubles each time.
const WIDENING_COST: u32 = 30;

/// The costs of a node with these open children. Each of the moves that are still `waiting` costs the other side 1.
#[inline(always)]
pub(super) fn of_node(children: impl Iterator<Item = Costs>, mover: Side, waiting: usize) -> Costs {
    let mut cheapest = UNLIMITED;
    let mut sum = waiting as u64;
    for child in children {
        cheapest = cheapest.min(child[mover]);
        sum += u64::from(child[1 - mover]);
    }
    let mut costs = [cheapest; 2];
    costs[1 - mover] = sum.min(u64::from(UNLIMITED - 1)) as u32;
    costs
}

/// The mover's cost past which a node with `width` open children opens another.
#[inline(always)]
pub(super) fn widening_cost(width: usize) -> u32 {
    WIDENING_COST << (width - FIRST_WIDTH).min(24)
}

/// The costs at which the `child` hands back: when the node would reach its own `limits`, or when it costs the mover a
/// quarter more than the `alternative`. The quarter keeps the search from switching at every step.
#[inline(always)]
pub(super) fn child_limits(
    child: Costs,
    node: Costs,
    limits: Costs,
    mover: Side,
    alternative: u32,
) -> Costs {
    let other = 1 - mover;
    let patience = alternative
        .saturating_add(alternative / 4)
        .saturating_add(1);
    let mut child_limits = [UNLIMITED; 2];
    child_limits[mover] = limits[mover].min(patience).max(child[mover] + 1);
    child_limits[other] = (limits[other] - node[other]).saturating_add(child[other]);
    child_limits
}

//! The arithmetic of proof numbers.
//!
//! Suppose that the mover has two open children, which cost the mover 4 and 10, and the other side 7 and 2. The mover
//! needs only one, so the node costs the mover 4. The other side needs both, so it costs them 9. The search goes into the
//! first child, and stays until that costs the mover somewhat more than the second.

use crate::prover::sets::state::Side;

/// For each side, an estimate of the work that it takes to show that it succeeds. Only ratios matter.
pub(crate) type Costs = [f32; 2];

pub(crate) const UNLIMITED: f32 = f32::INFINITY;
/// The cost of a child that another thread is in counts so many times.
pub(crate) const SHUNNING: f32 = 4.0;
/// No cost is greater.
const GREATEST: f32 = 1e30;
/// A child's limits are at least this many times its costs, so that rounding cannot stall the search.
const LEAST_GROWTH: f32 = 1.001;

/// The costs of a node with these open children. The moves that still wait cost the other side `waiting_cost` in all.
#[inline(always)]
pub(crate) fn of_node(
    children: impl Iterator<Item = Costs>,
    mover: Side,
    waiting_cost: f32,
) -> Costs {
    let mut cheapest = GREATEST;
    let mut sum = waiting_cost;
    for child in children {
        cheapest = cheapest.min(child[mover]);
        sum += child[1 - mover];
    }
    let mut costs = [cheapest; 2];
    costs[1 - mover] = sum.min(GREATEST);
    costs
}

/// The place of the least of some costs, and the next least.
#[inline(always)]
pub(crate) fn cheapest(costs: impl Iterator<Item = f32>) -> (usize, f32) {
    let mut best = 0;
    let mut least = UNLIMITED;
    let mut second = UNLIMITED;
    for (place, cost) in costs.enumerate() {
        second = second.min(cost.max(least));
        best = if cost < least { place } else { best };
        least = least.min(cost);
    }
    (best, second)
}

/// The costs at which the `child` hands back: when the node would reach its own `limits`, or when it costs the mover
/// more than their `patience`.
#[inline(always)]
pub(crate) fn child_limits(
    child: Costs,
    node: Costs,
    limits: Costs,
    mover: Side,
    patience: f32,
) -> Costs {
    let other = 1 - mover;
    let mut child_limits = [UNLIMITED; 2];
    child_limits[mover] = limits[mover].min(patience).max(child[mover] * LEAST_GROWTH);
    child_limits[other] = limits[other] - node[other] + child[other] * LEAST_GROWTH;
    child_limits
}

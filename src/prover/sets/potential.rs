//! The Erdős–Selfridge potential, in fixed point.
//!
//! A set that lacks `n` cells weighs 2^-n, and the potential is the sum of the weights. Breaker, moving first, stops
//! Maker if it is below 1. Weights are rounded up, so a sum that seems small enough is so.

use crate::game::Cells;

const FRACTION_BITS: usize = 24;
/// A potential of 1.
pub(crate) const ONE: u64 = 1 << FRACTION_BITS;

/// The weight of a set that lacks `missing` cells.
#[inline(always)]
pub(crate) fn weight_of(missing: usize) -> u64 {
    ONE >> missing.min(FRACTION_BITS)
}

/// The weight of a set that lacks these cells.
#[inline(always)]
pub(crate) fn weight<const N: usize>(rest: Cells<N>) -> u64 {
    weight_of(rest.len())
}

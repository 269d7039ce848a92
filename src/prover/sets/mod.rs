//! The tools that every search works with: a position's `state`, an `arena` of lists of sets, the Erdős–Selfridge
//! `potential` of those sets, and the search for `pairs` that block them.

pub(crate) mod arena;
pub(crate) mod pairs;
pub(crate) mod potential;
pub(crate) mod state;

//! Blocking strategies that need neither a table nor a search of the game.

mod matching;
mod pairing;
mod paving;
mod potential;
mod threat;

pub(crate) use matching::own_pairs;
pub(crate) use paving::quick_paving;
pub use potential::Bound;

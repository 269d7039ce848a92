//! Blocking strategies that need neither a table nor a search of the game.

mod matching;
mod pairing;
mod potential;
mod threat;

pub(crate) use matching::own_pairs;
pub use potential::Bound;

//! Turns what the prover knows into a proof for a checker, or a [`Guide`] for a person.
//!
//! Both walk the winner's strategy from the root. Where the winner moves they ask the prover for a good move, and where
//! the loser moves they take each reply that needs an answer. `choice` has the decisions that they share. `proof` and
//! `writer` then want any strategy quickly, while `planner` looks for a small one.

mod choice;
mod connection;
mod guide;
mod lengths;
mod lines;
mod planner;
mod proof;
mod sums;
mod wording;
mod writer;

pub(crate) use choice::Leaf;
pub use guide::Guide;
pub(crate) use guide::Part;

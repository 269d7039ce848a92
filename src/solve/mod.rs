//! Chooses what answers a question: a stored table, a table solved on the spot, or the prover.
//!
//! [`Sources`] makes that choice for each position of a game, and [`Solver`] finds the quickest route to the value of
//! the empty board. The [`folder`] module says where tables are kept.

pub mod folder;
mod solver;
mod sources;

pub use solver::{Solution, Solver};
pub(crate) use sources::Choice;
pub use sources::Sources;

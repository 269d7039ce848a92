//! A tuned search for avoidance games in which both players avoid the same sets of three, on at most 64 cells. Sim is
//! one. The players must alternate until the board is full.
//!
//! It gains on the search in `tree` in four ways. `board` needs no lists of sets, since a few instructions find all the
//! sets through a cell. `network` scores every move in one pass, without making any. `search` goes where the network
//! expects the smallest proof. And `plan` steers different lines of a long search into the same positions.
//!
//! What is public here is for `benches/train.rs`, which makes the network's weights.

mod board;
mod cost;
mod drill;
mod learning;
mod network;
mod openings;
mod plan;
mod planner;
mod planning;
mod scout;
mod search;
mod set_cover;
mod sketch;
#[cfg(test)]
mod tests;

pub(crate) use board::Triples;
pub use drill::{Drill, Spot};
pub use learning::{Errors, Learner};
pub use network::{Appraisal, Move, Network};
pub(super) use plan::Plan;
pub(super) use planning::Planning;
pub(super) use search::{search, suits};

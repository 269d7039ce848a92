//! A tuned search for avoidance games in which both players avoid the same sets of three, on at most 64 cells. Sim is
//! one. The players must alternate until the board is full.
//!
//! It gains on the search in `tree` in three ways. `board` needs no lists of sets, since a few instructions find all
//! the sets through a cell. `network` scores every move in one pass, without making any. And `search` goes where the
//! network expects the smallest proof.
//!
//! What is public here is for `benches/train.rs`, which makes the network's weights.

mod board;
mod cost;
mod drill;
mod features;
mod network;
mod search;

pub(crate) use board::Triples;
pub use drill::{Drill, Spot};
pub use features::FEATURES;
pub use network::{Appraisal, EMBEDDING, HIDDEN, Move, Network, POOLED};
pub(super) use search::{search, suits};

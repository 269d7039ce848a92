//! The forward search, for games that no table can hold. This page is a tour of it.
//!
//! # From a question to queries
//!
//! A caller gives a [`Prover`] a [`Question`], such as "who wins here, and how soon?", and gets a [`Finding`]. No
//! search answers that directly. Each answers a **query**, which is a matter of yes or no: can one player, the
//! **attacker**, force the game to end in their favour within some turns? The other player is the **defender**, and
//! succeeds with anything else.
//!
//! Take tic-tac-toe. "Can the first player force a line within nine plies?" is one query, and the answer is no. So is
//! the answer for the second player, and the two together make a draw. A distance is the least limit at which the
//! answer is yes. A score is the greatest lead, and a nimber the one heap, with the right answer.
//!
//! `schedule` makes the queries and puts their answers together. It first reduces the game, if Breaker has a goal, so
//! that no search has to know of that.
//!
//! # Who searches
//!
//! | folder | searches | suits |
//! |---|---|---|
//! | `tree` | moves, depth first or by proof numbers | any query, with a file of *tactics* for each kind of game |
//! | `residual` | what is left of Maker's sets | Maker-Breaker games with alternate turns |
//! | `triples` | moves, where a small network expects the least proof | Sim, and all else that avoids sets of three |
//! | `connection` | a graph, with virtual connections | Hex, and all else in which Maker joins two vertices |
//! | `nimbers` | the parts that a position falls into | one colour |
//!
//! Nobody knows beforehand which search will settle a query. So the scheduler gives each that applies a **slice** of
//! work in turn, and doubles the slices until one succeeds. A search loses little by being stopped, since what it has
//! settled stays in the transposition table.
//!
//! They work with the tools in `sets`: a position with its turns, a stack of lists of sets, and the search for pairs
//! that block them. Avoidance games also have the pairing rule in `slots`.
//!
//! # What is shared
//!
//! `shared` has all that outlives a slice: the settings, the transposition table and its keys, and checkpoints. It also
//! has the one protocol between threads. Every thread starts at the root, steers away from the moves that another is
//! in, and leaves a node once another has settled it. The ranks of an MPI job do the same.
//!
//! # How a proof is written
//!
//! A search keeps no tree. Afterwards, [`explain`](crate::explain) walks the winner's strategy from the root, and asks
//! the `Adviser` for a move at each position. Those queries are mostly answered from the table. The residual search
//! runs once more, and this time keeps a lemma for each of its steps.
//!
//! # Where things go
//!
//! - **A pruning rule** is a variant of [`Technique`], which gives it a switch and puts it in the tests. It is used in
//!   the tactics of its kind of game, or in `residual`. There it must also name the rule of the proof format that
//!   justifies it, in `residual/grounds.rs`.
//! - **A kind of question** is a file in `schedule`, beside `winner.rs`, `score.rs` and `nimber.rs`. If it needs a new
//!   kind of query, that is a variant of `Aim`, and the compiler then asks `schedule/engine.rs` who searches for it.
//! - **A fitted number** is a field of `Tuning`.

mod as_oracle;
pub(crate) mod connection;
mod front;
pub(crate) mod nimbers;
mod question;
pub(crate) mod residual;
pub(crate) mod schedule;
pub(crate) mod sets;
pub(crate) mod shared;
pub(crate) mod slots;
mod technique;
pub(crate) mod tree;
#[doc(hidden)]
pub mod triples;
mod tuning;
#[cfg(feature = "mpi")]
mod with_mpi;

pub use front::Prover;
pub use question::{Conclusion, Finding, Question};
pub use shared::frontier::Refuted;
pub use technique::Technique;
pub(crate) use technique::Techniques;
#[doc(hidden)]
pub use tuning::Tuning;

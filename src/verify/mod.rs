//! Proof files, and their checker. The manual defines the format.
//!
//! A file's `header` states a game and an `assertion` about it, which comes to one or two claims. `lines` then checks
//! each line against those above it. A line about a position is a tree of moves, which `replay` follows down to the
//! reasons in `leaves` and `slots`; `situation` says which moves it may leave out. A line about a Maker-Breaker game is a `lemma`,
//! which `inference` checks, with the help of `paths` if the game is stated by its graph. `sums` does both jobs for one colour, and `lengths` for games of length.
//!
//! Nothing here searches or reads a table. The writer of proofs does use `situation` and `leaves`, to know what it may
//! leave out, so a mistake in those would not show as a refusal. The checkers in Python and Lean share no code with them.
//!
//! A new rule goes in `leaves` or `inference`, in the writer's `explain/choice.rs`, in the two other checkers and in the
//! manual, with a new version of the format.

mod assertion;
mod bounded;
mod certificate;
mod chain;
mod columns;
mod file;
mod header;
mod inference;
mod leaves;
mod lemma;
mod lengths;
mod limits;
mod lines;
mod named;
mod paths;
mod replay;
mod shown;
mod situation;
mod slots;
mod statement;
mod sums;

pub(crate) use assertion::Assertion;
pub(crate) use columns::Columns;
pub use file::ProofCheck;
pub(crate) use header::Header;
pub(crate) use leaves::Count;
pub(crate) use lemma::{Case, Hex, Lemma, Relabelling, Rule};
pub(crate) use lengths::{Promise, Remainder};
pub(crate) use situation::{Claim, Essence, Replies, Situation};
pub(crate) use slots::SlotsReason;
pub(crate) use sums::Part;

/// Why a proof is refused, and where.
type Fault = String;

//! Proof files, and their checker. `docs/proofs.md` defines the format.
//!
//! Nothing here searches or reads a table. It imports the rules, and nothing of the prover or the solver.

mod certificate;
mod chain;
mod columns;
mod header;
mod inference;
mod leaves;
mod lemma;
mod lines;
mod replay;
mod situation;
mod sums;
mod verify;

pub(crate) use columns::Columns;
pub(crate) use header::Header;
pub(crate) use leaves::Count;
pub(crate) use lemma::{Case, Hex, Lemma, Relabelling, Rule};
pub(crate) use situation::{Claim, Replies, Situation};
pub(crate) use sums::Part;
pub use verify::ProofCheck;

/// Why a proof is refused, and where.
type Fault = String;

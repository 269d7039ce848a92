//! The forward search. `docs/prover.md` explains it.

mod arena;
mod avoidance;
mod canonical;
pub(crate) mod certify;
mod checkpoint;
mod counting;
mod defence;
mod driver;
mod engine;
mod frontier;
mod glimpse;
mod largest;
#[allow(unsafe_code)]
mod mapping;
mod meeting;
mod monotone;
mod move_oracle;
mod nimbers;
mod offers;
mod peers;
mod portfolio;
mod prover;
mod question;
mod race;
#[cfg(feature = "mpi")]
mod ranks;
mod residual;
mod safe_moves;
mod shared;
mod state;
mod tactics;
mod technique;
mod transposition;
mod tuning;
mod vertices;
mod worker;

pub(crate) use canonical::Frame;
pub use frontier::Refuted;
pub(crate) use move_oracle::MoveOracle;
pub use prover::Prover;
pub use question::{Conclusion, Finding, Question};
pub use technique::Technique;
pub use tuning::Tuning;

//! The replies that every front end gives, ready for any serde format.
//!
//! Their field names are a promise to users, and the manual lists them. `plies` is null wherever the distance is not
//! known.

mod certificate;
mod findings;
mod games;
mod positions;
mod proofs;
mod strategies;
mod values;

pub use certificate::{certificate, check_certifiable};
pub use findings::{
    FindingReply, SolutionReply, WithOtherStart, finding, solution, with_other_start,
};
pub(crate) use games::goals;
pub use games::{
    BoundReply, BuiltReply, ClassReply, EstimateReply, FamilyReply, InfoReply, SolvedReply,
    VerifiedReply, bound, built, class, estimate, family, info, solved, verified,
};
#[cfg(feature = "cli")]
pub(crate) use positions::ranked;
pub use positions::{HistoryReply, ProbeReply, ReviewReply, history, probe, review};
pub use proofs::{GuideReply, PairingReply, ProofCheckReply, guide, pairing, proof_check};
pub use strategies::{
    AgreementReply, CheckReply, ComparisonReply, SearchReply, StrategiesReply, agreement, check,
    comparison, search, strategies,
};

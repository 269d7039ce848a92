//! The retrograde pass, and all that lets it outgrow memory and one machine.

mod build;
mod distances;
mod estimate;
mod job;
mod lookup;
mod outcomes;
mod pass;
mod plan;
mod rehearsal;
mod resources;
mod segment;
mod store;
mod work_dir;
mod worker;

pub use build::Build;
pub use estimate::Estimate;
#[cfg(feature = "cli")]
pub(crate) use resources::bytes;

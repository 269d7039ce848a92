//! Tables, which hold the value of every position of a game.
//!
//! A [`Build`] makes one in the `retrograde` pass, and a [`Table`] probes, scans and verifies it. Both number the
//! classes of positions by the same `index`, keep them in one `format`, and run their inner loops in a `kernel`.

mod cache;
pub(crate) mod format;
pub(crate) mod index;
pub(crate) mod kernel;
#[allow(unsafe_code)]
mod mapping;
mod open;
mod probe;
mod publish;
pub(crate) mod retrograde;
mod runs;
mod scan;
mod verify;

pub use format::{Info, Layer};
pub use open::Table;
pub(crate) use publish::Destination;
pub use retrograde::{Build, Estimate};
pub use scan::Class;
pub use verify::Verification;

pub use crate::base::vector::Kernel;

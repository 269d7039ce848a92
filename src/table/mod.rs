//! A table in use: probing it, scanning it, checking it and putting it in place.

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

pub use open::Table;
pub(crate) use publish::Destination;
pub use scan::Class;
pub use verify::Verification;

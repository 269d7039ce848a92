//! The table file. `docs/reference/format.md` defines it.
//!
//! The container and the directory are the same in every version. What differs is in a folder for
//! each, and the writer writes the latest.

pub(crate) mod catalogue;
mod definition;
mod info;
mod layer;
pub(crate) mod pages;
mod part;
mod v1;
mod v2;
mod varint;
mod version;
pub(crate) mod waypoints;
mod writer;

pub(crate) use definition::{Definition, slice_hash};
pub use info::Info;
pub use layer::Layer;
pub(crate) use part::{Part, PartEncoder, SolvedSlice};
pub(crate) use v1::Symmetry;
pub(crate) use writer::Writer;

use crate::base::error::TableFault;

/// The result of reading bytes that may be damaged. The caller adds the file's name.
pub(crate) type Decoded<T> = Result<T, TableFault>;

pub(crate) fn damaged(what: impl Into<String>) -> TableFault {
    TableFault::Damaged(what.into())
}

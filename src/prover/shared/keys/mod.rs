//! The keys of the transposition table.
//!
//! A search describes a node by its [`KeyFields`]: a few marked sets of cells, and some counts. The [`Canonicaliser`]
//! turns the marks to a standard orientation and hashes them, so that symmetric nodes get one key.

mod canonical;
mod fields;
#[cfg(test)]
mod tests;
mod vertices;

pub(crate) use canonical::{Canonicaliser, Frame};
pub(crate) use fields::{Key, KeyFields, KeyKind, MARKS, mixed};

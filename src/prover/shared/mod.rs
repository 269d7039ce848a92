//! What the searches and their threads share.
//!
//! | file | holds | lasts |
//! |---|---|---|
//! | `context` | the settings, the transposition table and the maker of keys | as long as the prover |
//! | `slice` | one `query`, and the work that it may take | until the threads stop |
//! | `trail` | one thread's way down from the root | as long as that thread |
//!
//! Threads never wait for each other. They store results in the `transposition` table, under `keys` that symmetric
//! positions share, and post their `whereabouts` so as not to repeat each other's work. `peers` carries both to other
//! MPI ranks, and `checkpoint` keeps the costliest results on disk.

pub(crate) mod checkpoint;
pub(crate) mod context;
pub(crate) mod frontier;
pub(crate) mod keys;
#[allow(unsafe_code)]
mod mapping;
pub(crate) mod openings;
pub(crate) mod peers;
pub(crate) mod query;
pub(crate) mod slice;
pub(crate) mod trail;
pub(crate) mod transposition;
pub(crate) mod whereabouts;

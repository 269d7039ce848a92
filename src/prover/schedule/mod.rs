//! From a question to queries, and from a query to the searches that work on it.
//!
//! ```text
//!                     ┌─ winner ─┐                        ┌─ tree
//! question ─ driver ──┼─ score ──┼── scheduler ─ engine ──┼─ residual
//!                     └─ nimber ─┤                        └─ nimbers
//! proof ─────────────── adviser ─┘
//! ```
//!
//! - The `driver` hands a question to the file for its kind, which asks queries until it knows the answer.
//! - The `scheduler` gives the methods turns at a query, in the shares that the `portfolio` sets.
//! - The `engine` runs one method for one slice, on as many threads as it turns out to need. It has the game's
//!   `reduction`, so no search ever meets a game in which Breaker has a goal.
//! - A `glimpse` settles a tiny game before any of this is set up.

pub(crate) mod adviser;
pub(super) mod driver;
pub(super) mod engine;
pub(super) mod glimpse;
mod length;
mod nimber;
mod portfolio;
mod reduction;
mod scheduler;
mod score;
pub(crate) mod slot_advice;
mod winner;

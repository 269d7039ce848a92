//! The explorer's replies, for whatever carries them: the server, or a worker in a web page.
//! `docs/how-to/explorer.md` defines them.

mod catalogue;
mod failure;
mod gallery;
mod limits;
mod replies;
mod routes;
mod served;

pub use catalogue::Catalogue;
pub use failure::{Failure, Reply};
pub use routes::{Effort, LISTS, Parameters, ROUTES, Request, Route};
pub use served::Served;

pub use crate::base::clock::set_clock;

//! What every front end shows: replies in JSON, pictures, and the explorer's routes.

#[doc(hidden)]
pub mod explorer;
pub mod json;
pub mod picture;

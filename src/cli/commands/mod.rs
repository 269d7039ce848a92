//! A file for each command: its arguments, and `run`.

pub mod bound;
pub mod build;
pub mod check;
pub mod compare;
pub mod draw;
pub mod explain;
pub mod export;
pub mod family;
pub mod info;
pub mod pair;
pub mod play;
pub mod probe;
pub mod prove;
pub mod review;
mod rows;
pub mod search;
pub mod serve;
pub mod solve;
pub mod strategies;
pub mod verify;

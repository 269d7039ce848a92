//! What commands print and write.

pub mod board;
pub mod interruptible;
pub mod output;
pub mod output_file;
pub mod results;
pub mod searching;

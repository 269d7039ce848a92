//! The time and memory that a check may use.

use std::cell::Cell;

use super::Fault;
use crate::base::cancel::Cancel;

pub(super) struct Limits<'a> {
    pub cancel: &'a Cancel,
    pub memory: u64,
    pub is_short_of_memory: Cell<bool>,
}

impl Limits<'_> {
    /// Ends the check unless so many bytes are allowed. That is an error, and no fault of the file's.
    pub fn admit(&self, bytes: u64) -> Result<(), Fault> {
        self.is_short_of_memory.set(bytes > self.memory);
        if bytes > self.memory {
            Err(Fault::new())
        } else {
            Ok(())
        }
    }
}

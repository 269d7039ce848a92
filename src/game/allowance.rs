//! How much memory and time the listing of a game's sets may take.

use std::cell::Cell;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

/// The most sets that a player can have.
pub(crate) const MAX_SETS: usize = 1_000_000;

/// What a listing may take whatever the budget, since the program itself is allowed more than it uses.
const UNCOUNTED_BYTES: u64 = 24 << 20;
/// A set as a list, without its cells, and then as each player's mask.
const BYTES_A_SET: u64 = 150;
const BYTES_A_CELL: u64 = size_of::<usize>() as u64;
/// A file's text, decoded, and then its sets.
const BYTES_A_BYTE: u64 = 8;

pub(crate) struct Allowance {
    bytes: u64,
    cancel: Cancel,
    is_short_of_memory: Cell<bool>,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance::new(None, &Cancel::new())
    }
}

impl Allowance {
    pub fn new(bytes: Option<u64>, cancel: &Cancel) -> Allowance {
        let bytes = bytes.map_or(u64::MAX, |bytes| bytes.saturating_add(UNCOUNTED_BYTES));
        Allowance {
            bytes,
            cancel: cancel.clone(),
            is_short_of_memory: false.into(),
        }
    }

    /// Whether a listing may go on to so many sets of about this size.
    pub fn admits(&self, sets: usize, size: usize) -> bool {
        sets <= MAX_SETS
            && self.has_room(sets as u64 * (BYTES_A_SET + BYTES_A_CELL * size as u64))
            && !(sets % 1024 == 1023 && self.cancel.is_cancelled())
    }

    pub fn admits_file(&self, path: &str) -> bool {
        self.has_room(
            std::fs::metadata(path).map_or(0, |file| file.len().saturating_mul(BYTES_A_BYTE)),
        )
    }

    fn has_room(&self, bytes: u64) -> bool {
        self.is_short_of_memory
            .set(self.is_short_of_memory.get() || bytes > self.bytes);
        !self.is_short_of_memory.get()
    }

    pub fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory.get()
    }

    /// The error, if it is this that has stopped the listing of the game `name`.
    pub fn check(&self, name: &str) -> Result<()> {
        if self.is_short_of_memory.get() {
            return Err(Error::too_large(format!(
                "the sets of {name} need more memory than is allowed"
            )));
        }
        self.cancel.check()
    }
}

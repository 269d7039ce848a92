//! A part of a value that is worked out only when something asks.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// Clones share it, and it takes no part in comparing or showing its owner.
#[derive(Clone)]
pub(crate) struct OnDemand<T>(Arc<OnceLock<T>>);

impl<T> OnDemand<T> {
    pub fn new() -> Self {
        OnDemand(Arc::default())
    }

    pub fn get(&self, work_out: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(work_out)
    }
}

impl<T> PartialEq for OnDemand<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for OnDemand<T> {}

impl<T> fmt::Debug for OnDemand<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

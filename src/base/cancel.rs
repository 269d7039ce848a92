//! Stopping long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::clock::now;
use crate::base::error::{Error, Result};

/// Stops long work from another thread, or at a time limit. The work ends with
/// [`Error::Cancelled`], and a build keeps its checkpoints. Clones share their state.
#[derive(Debug, Clone, Default)]
pub struct Cancel {
    is_asked: Arc<AtomicBool>,
    deadline: Option<Duration>,
}

impl Cancel {
    /// One that fires only when it is told to.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// One that also fires by itself, `limit` from now.
    pub fn after(limit: Duration) -> Cancel {
        Cancel {
            deadline: now().checked_add(limit),
            ..Cancel::default()
        }
    }

    /// One that fires with this one, and also by itself, `limit` from now.
    pub(crate) fn or_after(&self, limit: Duration) -> Cancel {
        let deadline = self
            .deadline
            .into_iter()
            .chain(now().checked_add(limit))
            .min();
        Cancel {
            deadline,
            ..self.clone()
        }
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.is_asked.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.is_asked.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| now() >= deadline)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}

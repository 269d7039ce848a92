//! Keeps slow work off the threads that answer probes.

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::report::explorer::Failure;

/// Room for so many jobs at once.
pub struct Lane {
    /// Its one thread, unless each job has its own.
    pool: Option<ThreadPool>,
    places: Semaphore,
}

impl Lane {
    pub fn in_turn(places: usize) -> anyhow::Result<Lane> {
        Ok(Lane {
            pool: Some(ThreadPoolBuilder::new().num_threads(1).build()?),
            ..Lane::side_by_side(places)
        })
    }

    pub fn side_by_side(places: usize) -> Lane {
        Lane {
            pool: None,
            places: Semaphore::new(places),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        // A client that gives up leaves the line at once, and its job is skipped.
        let _place = self.places.try_acquire().map_err(|_| Failure::busy())?;
        let (sender, receiver) = oneshot::channel();
        let work = move || {
            let result = if sender.is_closed() {
                Err(Failure::busy())
            } else {
                job()
            };
            sender.send(result).ok();
        };
        match &self.pool {
            Some(pool) => pool.spawn_fifo(work),
            None => drop(tokio::task::spawn_blocking(work)),
        }
        receiver.await.map_err(|_| Failure::busy())?
    }
}

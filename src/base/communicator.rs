//! Who does the work: one process, or the ranks of an MPI job.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::error::Result;

/// Gives the number of a task that nobody has had, until there are none.
pub(crate) type NextTask<'a> = &'a (dyn Fn() -> Option<usize> + Sync);

/// Every member calls the same methods in the same order.
pub(crate) trait Communicator {
    /// This member's number, from 0.
    fn rank(&self) -> usize;

    /// The leader owns the work folder and writes the table.
    fn is_leader(&self) -> bool {
        self.rank() == 0
    }

    fn members(&self) -> usize;

    /// Runs `work` in every member, sharing out `tasks` tasks among all their threads.
    fn share<T: Send>(&self, tasks: usize, work: impl FnOnce(NextTask) -> T + Send) -> T;

    /// Waits for all members, and is an error in all if it is in any.
    fn agree<T>(&self, result: Result<T>) -> Result<T>;

    /// Gives every member the leader's flags.
    fn announce(&self, flags: &mut [bool]);
    /// Gives what each of the other members has passed, in order of rank.
    #[cfg(feature = "mpi")]
    fn exchange(&self, words: &[u64]) -> Vec<Vec<u64>>;
}

pub(crate) struct Alone;

impl Communicator for Alone {
    fn rank(&self) -> usize {
        0
    }

    fn members(&self) -> usize {
        1
    }

    fn share<T: Send>(&self, tasks: usize, work: impl FnOnce(NextTask) -> T + Send) -> T {
        let next = AtomicUsize::new(0);
        work(&|| Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks))
    }

    fn agree<T>(&self, result: Result<T>) -> Result<T> {
        result
    }

    fn announce(&self, _: &mut [bool]) {}

    #[cfg(feature = "mpi")]
    fn exchange(&self, _: &[u64]) -> Vec<Vec<u64>> {
        Vec::new()
    }
}

/// How many copies of this process a launcher has started. Under Slurm, `mpirun` starts its own.
#[cfg(any(feature = "cli", feature = "mpi"))]
pub(crate) fn launched_tasks() -> usize {
    let count = |name| std::env::var(name).ok()?.parse().ok();
    // `srun -n 4 --pty bash` counts four tasks, and what is typed there runs once.
    let is_slurm_task = count("SLURM_PROCID").is_some() && count("SLURM_PTY_PORT").is_none();
    let by_slurm = || count("SLURM_STEP_NUM_TASKS").filter(|_| is_slurm_task);
    count("OMPI_COMM_WORLD_SIZE")
        .or_else(|| count("PMI_SIZE"))
        .or_else(by_slurm)
        .unwrap_or(1)
}

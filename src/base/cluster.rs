//! A communicator of MPI ranks. In a build only task numbers and errors travel by MPI, and slices go through the shared work folder.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use mpi::Threading;
use mpi::collective::SystemOperation;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{
    Communicator as _, CommunicatorCollectives, Destination, Equivalence, Root, Source,
};

use crate::base::communicator::{Communicator, NextTask, launched_tasks};
use crate::base::error::{Error, Result};
use crate::base::threads::Locked;

const LEADER: i32 = 0;
const PANIC_STATUS: i32 = 101;
/// MPI waits by spinning, which would take a core from the leader's own workers, so it polls.
const POLL: Duration = Duration::from_micros(200);

/// MPI is finalised when this is dropped.
pub(crate) struct Cluster(Universe);

impl Cluster {
    pub fn join() -> Result<Cluster> {
        match mpi::initialize_with_threading(Threading::Serialized) {
            Some((universe, threading)) if threading >= Threading::Serialized => {
                Cluster(universe).if_whole()
            }
            Some(_) => Err(Error::setting(
                "this MPI library cannot be called from more than one thread",
            )),
            None => Err(Error::setting(
                "MPI has already been started in this process, and it can be started only once",
            )),
        }
    }

    /// Tasks that MPI has not joined up would each be a leader, and each build the whole table.
    fn if_whole(self) -> Result<Cluster> {
        let tasks = launched_tasks();
        let ranks = self.members();
        if tasks == 1 || tasks == ranks {
            return Ok(self);
        }
        Err(Error::setting(format!(
            "{tasks} tasks were launched, and MPI counts {ranks}; the launcher must speak MPI, as `srun --mpi=pmix` does"
        )))
    }

    /// Answers each request with a task number, until every other rank has been told that none is left.
    fn serve(&self, tasks: usize, next: &AtomicUsize) {
        let world = self.0.world();
        let mut asking = world.size() - 1;
        while asking > 0 {
            let Some((request, status)) = world.any_process().immediate_matched_probe() else {
                std::thread::sleep(POLL);
                continue;
            };
            let (wants_task, _) = request.matched_receive::<bool>();
            if wants_task {
                let task = next.fetch_add(1, Ordering::Relaxed).min(tasks);
                world
                    .process_at_rank(status.source_rank())
                    .send(&(task as u64));
            } else {
                asking -= 1;
            }
        }
    }

    /// Gives every rank the text that `rank` passed.
    fn text_of(&self, rank: i32, own: String) -> String {
        let mut bytes = own.into_bytes();
        let mut length = bytes.len();
        self.broadcast(rank, std::slice::from_mut(&mut length));
        bytes.resize(length, 0);
        self.broadcast(rank, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn broadcast<T: Equivalence>(&self, from: i32, items: &mut [T]) {
        // An empty slice can have the address 1, which Open MPI takes for MPI_IN_PLACE.
        if !items.is_empty() {
            self.0.world().process_at_rank(from).broadcast_into(items);
        }
    }
}

/// A rank that panics would wait in MPI's finalising for the others, and they for it.
impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.world().abort(PANIC_STATUS);
        }
    }
}

impl Communicator for Cluster {
    fn rank(&self) -> usize {
        self.0.world().rank() as usize
    }

    fn members(&self) -> usize {
        self.0.world().size() as usize
    }

    fn share<T: Send>(&self, tasks: usize, work: impl FnOnce(NextTask) -> T + Send) -> T {
        if self.is_leader() {
            let next = AtomicUsize::new(0);
            return std::thread::scope(|scope| {
                let working = scope.spawn(|| {
                    work(&|| {
                        Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks)
                    })
                });
                self.serve(tasks, &next);
                working
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
        }
        let one_caller = Mutex::new(());
        let done = work(&|| {
            let _turn = one_caller.locked();
            let world = SimpleCommunicator::world();
            world.process_at_rank(LEADER).send(&true);
            Some(world.process_at_rank(LEADER).receive::<u64>().0 as usize)
                .filter(|&task| task < tasks)
        });
        self.0.world().process_at_rank(LEADER).send(&false);
        done
    }

    /// A launcher kills the rest once any rank has exited with an error, so each must know the cause.
    fn agree<T>(&self, result: Result<T>) -> Result<T> {
        let world = self.0.world();
        let nobody = world.size();
        let own = if result.is_err() {
            world.rank()
        } else {
            nobody
        };
        let mut failed = nobody;
        world.all_reduce_into(&own, &mut failed, SystemOperation::min());
        if failed == nobody {
            return result;
        }
        let cause = self.text_of(
            failed,
            result
                .as_ref()
                .err()
                .map(Error::to_string)
                .unwrap_or_default(),
        );
        result.and(Err(Error::setting(format!(
            "stopped, because rank {failed} failed: {cause}"
        ))))
    }

    fn announce(&self, flags: &mut [bool]) {
        self.broadcast(LEADER, flags);
    }

    fn exchange(&self, words: &[u64]) -> Vec<Vec<u64>> {
        let world = self.0.world();
        let length = words.len() as i32;
        let mut lengths = vec![0; self.members()];
        mpi::request::scope(|scope| {
            let mut gathering = world.immediate_all_gather_into(scope, &length, &mut lengths[..]);
            while let Err(unfinished) = gathering.test() {
                gathering = unfinished;
                std::thread::sleep(POLL);
            }
        });
        let starts: Vec<i32> = lengths
            .iter()
            .scan(0, |end, length| Some(std::mem::replace(end, *end + length)))
            .collect();
        let mut all = vec![0; lengths.iter().sum::<i32>() as usize];
        world.all_gather_varcount_into(
            words,
            &mut mpi::datatype::PartitionMut::new(&mut all[..], &lengths[..], &starts[..]),
        );
        let others = (0..self.members()).filter(|&rank| rank != world.rank() as usize);
        others
            .map(|rank| all[starts[rank] as usize..][..lengths[rank] as usize].to_vec())
            .collect()
    }
}

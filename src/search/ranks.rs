//! One search, shared among the ranks of an MPI job.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::peers::Peers;
use super::prover::Prover;
use super::question::{Finding, Question};
use super::shared::SharedSearch;
use crate::base::error::{Error, Result};
use crate::game::oracle::Oracle;
use crate::table::retrograde::{Cluster, Communicator};

impl Prover {
    /// Shares one question among the ranks of an MPI job, which must all call this with the same one. Rank 0 keeps
    /// the checkpoint, calls `lead` to ask the question or to write its proof, and gets the result, with the nodes of all. The others get `None`.
    ///
    /// It starts and finalises MPI, so a process can call it once. When rank 0 has ended, or any has failed, it fires the
    /// [`Cancel`](crate::Cancel) of each rank that is still searching.
    ///
    /// # Errors
    ///
    /// As `lead`, or as [`Prover::prove`] in any rank. Also if the game has `need=max`, which is several searches.
    pub fn with_mpi(
        self,
        question: Question,
        lead: impl FnOnce(&Prover) -> Result<Finding> + Send,
    ) -> Result<Option<Finding>> {
        let cluster = Cluster::join()?;
        if self.game().counted().is_some() {
            return Err(Error::setting("ranks share one search, so give need=K in place of need=max"));
        }
        let peers =
            Arc::new(Peers::new(cluster.members(), [(); 2].map(|()| SharedSearch::claims_for(cluster.members()))));
        let (is_leader, has_failed) = (cluster.is_leader(), AtomicBool::new(false));
        let (prover, cancel) = self.among(peers.clone(), is_leader);
        let found = std::thread::scope(|scope| {
            let search = || if is_leader { lead(&prover) } else { prover.prove(question) };
            let searching = scope.spawn(|| search().inspect_err(|_| has_failed.store(true, Relaxed)));
            peers.carry(&cluster, || has_failed.load(Relaxed) || is_leader && searching.is_finished());
            if !searching.is_finished() {
                cancel.cancel();
            }
            searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let found = cluster.agree(found)?;
        let others: u64 = cluster.exchange(&[found.nodes]).concat().into_iter().sum();
        Ok(is_leader.then_some(Finding { nodes: found.nodes + others, ..found }))
    }
}

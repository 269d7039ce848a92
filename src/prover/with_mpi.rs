//! One search, shared among the ranks of an MPI job.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::front::Prover;
use super::question::{Finding, Question};
use super::shared::peers::Peers;
use crate::base::cluster::Cluster;
use crate::base::communicator::Communicator;
use crate::base::error::{Error, Result};

impl Prover {
    /// Shares one question among the ranks of an MPI job, which must all call this with the same one. Rank 0 keeps
    /// the checkpoint, calls `lead` to ask the question or to write its proof, and gets the result, with the nodes of all. The others get `None`.
    ///
    /// It starts and finalises MPI, so a process can call it once. When rank 0 has ended, or any has failed, it fires the
    /// [`Cancel`](crate::Cancel) of each rank that is still searching.
    ///
    /// # Errors
    ///
    /// As `lead`, or as [`Prover::prove`] in any rank. Also if the ranks differ in their game or question, or the
    /// game has `need=max`, which is several searches.
    pub fn with_mpi(
        self,
        question: Question,
        lead: impl FnOnce(&Prover) -> Result<Finding> + Send,
    ) -> Result<Option<Finding>> {
        let cluster = Cluster::join()?;
        cluster.agree(self.admit_ranks(&cluster, question))?;
        let peers = Arc::new(Peers::new(cluster.members()));
        let is_leader = cluster.is_leader();
        let prover = self.changed(|settings| {
            settings.peers = Some(peers.clone());
            settings.work_dir.take_if(|_| !is_leader);
        });
        let has_succeeded = AtomicBool::new(false);
        let found = std::thread::scope(|scope| {
            let search = || {
                if is_leader {
                    lead(&prover)
                } else {
                    prover.prove(question)
                }
            };
            let searching =
                scope.spawn(|| search().inspect(|_| has_succeeded.store(true, Relaxed)));
            // A search that has ended with no success has failed or panicked. Either ends the job.
            peers.carry(&cluster, || {
                searching.is_finished() && (is_leader || !has_succeeded.load(Relaxed))
            });
            if !searching.is_finished() {
                prover.cancel.cancel();
            }
            searching
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let found = cluster.agree(found)?;
        let others: u64 = cluster.exchange(&[found.nodes]).concat().into_iter().sum();
        Ok(is_leader.then_some(Finding {
            nodes: found.nodes + others,
            ..found
        }))
    }

    /// Ranks take in each other's results unseen, so they must have the same game, question and keys.
    fn admit_ranks(&self, cluster: &Cluster, question: Question) -> Result<()> {
        let task = format!(
            "{question:?} {:?} {}",
            self.settings.techniques,
            super::shared::checkpoint::LAYOUT
        );
        let identity = blake3::keyed_hash(self.game.fingerprint(), task.as_bytes());
        let own: Vec<u64> = bytemuck::pod_collect_to_vec(identity.as_bytes());
        if cluster.exchange(&own).iter().any(|other| *other != own) {
            Err(Error::setting(
                "the ranks have different games, questions or releases, so they cannot share a search",
            ))
        } else if self.game.counted().is_some() {
            Err(Error::setting(
                "ranks share one search, so give need=K in place of need=max",
            ))
        } else {
            Ok(())
        }
    }
}

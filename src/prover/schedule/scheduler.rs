//! Gives the methods turns at a query.
//!
//! In each **round**, every method that applies gets work in proportion to its weight. A round has twice the work of
//! the one before, so the work that is wasted on the wrong methods is a fixed multiple of what the right one needs.

use super::engine::{Engine, Job};
use crate::base::error::{Error, Result};
use crate::prover::residual::Derivation;
use crate::prover::shared::query::{Decision, Method, Query};
use crate::prover::shared::slice::Errand;

#[derive(Clone, Copy)]
pub(super) struct Scheduler<'a> {
    pub engine: &'a Engine,
    pub errand: Errand<'a>,
}

impl Scheduler<'_> {
    /// The work for a weight of 1 in each round, without end. Where there is only one method, it gets all at once.
    pub fn shares(engine: &Engine) -> impl Iterator<Item = u64> + use<> {
        let first = if engine.game().kind().is_race() {
            engine.portfolio.first_share
        } else {
            u64::MAX
        };
        std::iter::successors(Some(first), |share| Some(share.saturating_mul(2)))
    }

    /// Runs rounds until the query is settled.
    pub fn settle(&self, query: Query) -> Result<Decision> {
        let decided =
            Scheduler::shares(self.engine).find_map(|share| self.round(query, share).transpose());
        decided.unwrap_or(Err(Error::Cancelled))
    }

    /// Gives each method one turn, unless an earlier one settles the query.
    pub fn round(&self, query: Query, share: u64) -> Result<Option<Decision>> {
        for (method, weight) in self.engine.portfolio.methods(query.attacker, &query.state) {
            if let Some(decision) = self.turn(query, method, &mut share.saturating_mul(weight))? {
                return Ok(Some(decision));
            }
        }
        Ok(None)
    }

    /// Settles the query depth first, which is best under a short limit.
    pub fn depth_first(&self, query: Query) -> Result<Decision> {
        self.turn(query, Method::DepthFirst, &mut { u64::MAX })?
            .ok_or(Error::Cancelled)
    }

    /// One method's turn, which takes what it does from `work`.
    pub fn turn(&self, query: Query, method: Method, work: &mut u64) -> Result<Option<Decision>> {
        self.engine.decide(
            Job {
                query,
                method,
                errand: self.errand,
                derivation: None,
            },
            work,
        )
    }

    /// A turn for the search of residuals, which adds its lemmas to `derivation`.
    pub fn derive(
        &self,
        query: Query,
        derivation: &Derivation,
        work: &mut u64,
    ) -> Result<Option<Decision>> {
        let job = Job {
            query,
            method: Method::Residuals,
            errand: self.errand,
            derivation: Some(derivation),
        };
        self.engine.decide(job, work)
    }
}

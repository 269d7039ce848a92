//! When a search stops to draw up a plan.

use super::board::Triples;
use super::cost::WORK_A_NODE;
use super::plan::Plan;
use super::planner::{Extent, Planner};
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::Abandoned;

/// A search that is over within this much work gets no plan.
const UNPLANNED_WORK: u64 = 2_000 * WORK_A_NODE;
/// The network may be quite wrong about a game. So a ply of a plan may take only so many times the nodes of the search so far.
const MOST_PLANNING: u64 = 16;
/// A plan is kept until the search has done so many times the work that it had done before.
const WHOLE_PLANS_GROWTH: u64 = 128;
const PART_PLANS_GROWTH: u64 = 4;

/// One query's plan, and when the next is due. A slice either draws up a plan or searches.
pub(crate) struct Planning<'a> {
    /// `None` if the query's search takes no plan.
    triples: Option<&'a Triples>,
    pub plan: Plan,
    /// The work of the slices that have searched.
    searched: u64,
    due_at: u64,
}

impl<'a> Planning<'a> {
    pub fn new(triples: Option<&'a Triples>) -> Self {
        Planning {
            triples,
            plan: Plan::default(),
            searched: 0,
            due_at: UNPLANNED_WORK,
        }
    }

    /// How much work may be done before a plan is due. `None` if one is due now.
    pub fn allowance(&self) -> Option<u64> {
        match self.triples {
            Some(_) => (self.searched < self.due_at).then(|| self.due_at - self.searched),
            None => Some(u64::MAX),
        }
    }

    pub fn count_search(&mut self, work: u64) {
        self.searched = self.searched.saturating_add(work);
    }

    /// Spends the slice on a new plan. The old one stays if the slice ends first.
    pub fn renew(&mut self, slice: &Slice, threads: usize) {
        let Some(triples) = self.triples else { return };
        let most_nodes = self.searched / WORK_A_NODE * MOST_PLANNING;
        let mut plan = Plan::default();
        let extent = Planner::new(triples, slice, threads).fill(&mut plan, most_nodes);
        if extent.is_ok() {
            self.plan = plan;
            slice.context.frontier.note_nodes_left(None);
        }
        let growth = match extent {
            Ok(Extent::Whole) => WHOLE_PLANS_GROWTH,
            Ok(Extent::Part) | Err(Abandoned) => PART_PLANS_GROWTH,
        };
        self.due_at = self.searched.saturating_mul(growth);
    }
}

//! The moves that a long search should prefer near its root, and how far it has got with them.
//!
//! A search that chooses each move by itself reaches many different positions. Often one position is a good **waypoint**
//! for several others, which lack different cells of ours. The `planner` finds such waypoints before any is searched.
//! A plan is only advice: the search still proves all that it reports, and leaves a waypoint that turns out to be bad.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use super::cost::{self, Cost, Stored};
use crate::prover::shared::keys::Key;
use crate::prover::shared::slice::Slice;

/// The favour of the last waypoints, and what it is multiplied by for each ply above them.
const LEAST_FAVOUR: f32 = 3.0;
const FAVOUR_A_PLY: f32 = 1.15;
/// The nodes between two estimates of what is left.
const NODES_AN_ESTIMATE: u64 = 1 << 16;
/// With less than this share of the milestones reached, there is no estimate.
const LEAST_SHARE: f32 = 0.01;

#[derive(Default)]
pub(crate) struct Plan {
    /// A part of each one's key. A clash would only spoil the advice.
    pub(super) waypoints: FxHashSet<u64>,
    /// How many plies below the root the last of them lie.
    pub(super) depth: usize,
    /// The waypoints of one ply, each with its cost.
    pub(super) milestones: Vec<(Key, Cost)>,
    /// How many nodes have been searched since it was made.
    nodes: AtomicU64,
}

impl Plan {
    /// How many times less the search should take a position to cost, so many plies below the root. The higher a
    /// waypoint, the more of the plan is lost if it is left.
    #[inline(always)]
    pub(super) fn favour(&self, key: Key, depth: usize) -> f32 {
        match self.depth.checked_sub(depth) {
            Some(plies) if self.waypoints.contains(&(key as u64)) => {
                LEAST_FAVOUR * FAVOUR_A_PLY.powi(plies as i32)
            }
            _ => 1.0,
        }
    }

    /// Counts more nodes, and now and then notes how many are left, going by the milestones that they have reached.
    pub(super) fn note_progress(&self, slice: &Slice, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        if before / NODES_AN_ESTIMATE == (before + nodes) / NODES_AN_ESTIMATE {
            return;
        }
        let mut reached = 0.0;
        let mut ahead = 0.0;
        for &(key, cost) in &self.milestones {
            match slice.table.get(key) {
                Some(Stored(known)) if cost::is_settled(known) => reached += cost,
                _ => ahead += cost,
            }
        }
        if reached > LEAST_SHARE * (reached + ahead) {
            let nodes_left = before as f32 * (ahead / reached);
            slice
                .context
                .frontier
                .note_nodes_left(Some(nodes_left as u64));
        }
    }
}

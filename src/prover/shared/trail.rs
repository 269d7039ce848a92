//! The protocol that every thread of every search follows.
//!
//! A thread notes each node that it [enters](Trail::enter). Every so often it [polls](Trail::poll): it reports its
//! work, and looks up the nodes above it. Suppose that it is five levels down, and finds that another thread has
//! settled the node at level two. [`Trail::goes_on`] then fails until the thread has [left](Trail::leave) that node.
//! So the search unwinds with `?` as far as level one, which finds the result in the table and carries on. When the
//! slice is over, `goes_on` fails at every level.

use std::mem::{replace, take};

use super::keys::Key;
use super::slice::Slice;
use super::transposition::Entry;

/// The work between looks at the clock and at the other threads.
pub(crate) const WORK_BETWEEN_POLLS: u64 = 100_000;

/// The slice is over, or another thread has settled this node or one above it.
pub(crate) struct Abandoned;

/// One thread's way down from the root. A `Step` is whatever its search needs to look a node up.
pub(crate) struct Trail<'a, Step> {
    slice: &'a Slice<'a>,
    steps: Vec<Step>,
    /// Only so many steps are still worth working in.
    wanted_steps: usize,
    is_stopped: bool,
    /// How many it has expanded.
    pub nodes: u64,
    reported_nodes: u64,
    /// The entries that it has put in empty places since its last report.
    filled: usize,
}

impl<'a, Step> Trail<'a, Step> {
    pub fn new(slice: &'a Slice<'a>) -> Self {
        Trail {
            slice,
            steps: Vec::new(),
            wanted_steps: usize::MAX,
            is_stopped: false,
            nodes: 0,
            reported_nodes: 0,
            filled: 0,
        }
    }

    /// How many nodes it is in.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    pub fn last(&self) -> Option<&Step> {
        self.steps.last()
    }

    #[inline(always)]
    pub fn enter(&mut self, step: Step) {
        self.steps.push(step);
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.steps.pop();
        if self.steps.len() <= self.wanted_steps {
            self.wanted_steps = usize::MAX;
        }
    }

    /// Fails if the last poll found that the node in hand is no longer worth working on.
    #[inline(always)]
    pub fn goes_on(&self) -> Result<(), Abandoned> {
        if self.is_stopped || self.steps.len() > self.wanted_steps {
            Err(Abandoned)
        } else {
            Ok(())
        }
    }

    /// Stores the entry of a node that was entered when [`Trail::nodes`] stood at `nodes_before`.
    #[inline(always)]
    pub fn store(&mut self, key: Key, entry: impl Entry, nodes_before: u64) {
        let was_empty = self
            .slice
            .table
            .store(key, entry, self.nodes - nodes_before);
        self.filled += usize::from(was_empty);
    }

    /// For a display of progress: so many of the `moves` of the node in hand are refuted.
    #[inline(always)]
    pub fn note_progress(&self, refuted: usize, moves: usize) {
        self.slice
            .context
            .frontier
            .note(self.steps.len().saturating_sub(1), refuted, moves);
    }

    /// Reports the work done, and finds out what is no longer worth doing. `is_settled` gets each step and its depth.
    #[cold]
    pub fn poll(&mut self, work: u64, arena_bytes: u64, is_settled: impl Fn(&Step, usize) -> bool) {
        let new_nodes = self.nodes - replace(&mut self.reported_nodes, self.nodes);
        self.slice.table.count_filled(take(&mut self.filled));
        self.is_stopped |= !self.slice.report(new_nodes, work, arena_bytes);
        if let Some(depth) =
            (0..self.steps.len()).find(|&depth| is_settled(&self.steps[depth], depth))
        {
            self.wanted_steps = self.wanted_steps.min(depth);
        }
    }
}

//! How far the nodes nearest the root have got, for a display of progress.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

const LEVELS: usize = 8;

/// The node nearest the root at which a search has refuted some of the moves. It is settled once all are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refuted {
    /// How many choices lie between it and the root.
    pub depth: usize,
    /// The moves that are refuted.
    pub moves: usize,
    /// All of its moves.
    pub out_of: usize,
}

/// Threads write it with no lock, since it decides nothing.
#[derive(Default)]
pub(crate) struct Frontier {
    levels: [AtomicU32; LEVELS],
    /// One more than the root's most promising move, or 0.
    favourite: AtomicU32,
    /// One more than an estimate, or 0.
    nodes_left: AtomicU64,
}

impl Frontier {
    /// Also forgets the nodes below.
    #[inline(always)]
    pub fn note(&self, depth: usize, moves: usize, out_of: usize) {
        if let Some((level, below)) = self.levels.get(depth..).and_then(<[_]>::split_first) {
            level.store((moves << 16 | out_of) as u32, Relaxed);
            below.iter().for_each(|level| level.store(0, Relaxed));
        }
    }

    pub fn note_favourite(&self, cell: usize) {
        self.favourite.store(cell as u32 + 1, Relaxed);
    }

    /// The move that the latest search would have tried next at its root, if it has said.
    pub fn take_favourite(&self) -> Option<usize> {
        (self.favourite.swap(0, Relaxed) as usize).checked_sub(1)
    }

    pub fn note_nodes_left(&self, nodes: Option<u64>) {
        self.nodes_left
            .store(nodes.map_or(0, |nodes| nodes.saturating_add(1)), Relaxed);
    }

    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes_left.load(Relaxed).checked_sub(1)
    }

    pub fn nearest(&self) -> Option<Refuted> {
        let levels = self
            .levels
            .iter()
            .map(|level| level.load(Relaxed) as usize)
            .enumerate();
        levels
            .map(|(depth, counts)| Refuted {
                depth,
                moves: counts >> 16,
                out_of: counts & 0xffff,
            })
            .find(|level| level.moves > 0)
    }
}

//! What the threads share beside the transposition table: the open nodes, and the latest wins as lemmas.
//!
//! A **lemma** says that a player wins moving second if they have some cells and a zone is free. It serves at any node
//! where they have all of those cells. Where they lack just one, it is a win for whoever of the two moves first.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::graph::Stones;
use super::node::Node;
use crate::base::threads::Locked;
use crate::base::vector::vectorised;
use crate::game::Cells;
use crate::prover::shared::keys::Key;

/// A new node reads so many of each player's latest lemmas.
const LEMMAS_READ: usize = 50_000;
/// They are read this many at a time, with no branch.
const LANES: usize = 16;

/// A [`Memory`] of the one width that a game has.
#[derive(Default)]
pub(crate) struct SharedMemory(OnceLock<Box<dyn Any + Send + Sync>>);

pub(super) type SharedNode<const N: usize> = Arc<Mutex<Node<N>>>;

#[derive(Default)]
pub(super) struct Memory<const N: usize> {
    nodes: Mutex<Nodes<N>>,
    lemmas: [RwLock<Lemmas<N, ()>>; 2],
}

/// When the newer nodes fill half of the room, the older are forgotten.
#[derive(Default)]
struct Nodes<const N: usize> {
    newer: FxHashMap<Key, SharedNode<N>>,
    older: FxHashMap<Key, SharedNode<N>>,
    newer_bytes: u64,
}

/// One player's lemmas, each with a note.
pub(super) struct Lemmas<const N: usize, Note> {
    /// How many have been dropped from the front.
    forgotten: usize,
    /// The cells that each needs, with its zone.
    extents: Vec<Cells<N>>,
    needs: Vec<(Cells<N>, Note)>,
}

/// A lemma that serves at some node.
#[derive(Clone, Copy)]
pub(super) struct Match<const N: usize, Note> {
    /// With the missing cell.
    pub zone: Cells<N>,
    pub missing: Option<usize>,
    pub note: Note,
}

impl SharedMemory {
    pub(super) fn of_width<const N: usize>(&self) -> Option<&Memory<N>> {
        self.0
            .get_or_init(|| Box::new(Memory::<N>::default()))
            .downcast_ref()
    }
}

impl<const N: usize> Memory<N> {
    pub fn node(&self, key: Key) -> Option<SharedNode<N>> {
        let nodes = self.nodes.locked();
        nodes
            .newer
            .get(&key)
            .or_else(|| nodes.older.get(&key))
            .cloned()
    }

    /// Keeps a node, within about so many bytes for all of them.
    pub fn keep(&self, node: Node<N>, most_bytes: u64) -> SharedNode<N> {
        let mut nodes = self.nodes.locked();
        if nodes.newer_bytes > most_bytes / 2 {
            nodes.older = std::mem::take(&mut nodes.newer);
            nodes.newer_bytes = 0;
        }
        nodes.newer_bytes += node.bytes();
        nodes
            .newer
            .entry(node.spot.key)
            .or_insert_with(|| Arc::new(Mutex::new(node)))
            .clone()
    }

    pub fn forget(&self, key: Key) {
        let mut nodes = self.nodes.locked();
        nodes.older.remove(&key);
        nodes.newer.remove(&key);
    }

    pub fn learn(&self, player: usize, needed: Cells<N>, zone: Cells<N>) {
        self.lemmas[player]
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .add(needed, zone, ());
    }

    /// As [`Lemmas::matches`].
    pub fn matches(
        &self,
        player: usize,
        stones: &Stones<N>,
        read: &mut usize,
    ) -> Vec<Match<N, ()>> {
        self.lemmas[player]
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .matches(player, stones, read)
    }
}

impl<const N: usize, Note> Default for Lemmas<N, Note> {
    fn default() -> Self {
        Lemmas {
            forgotten: 0,
            extents: Vec::new(),
            needs: Vec::new(),
        }
    }
}

impl<const N: usize, Note: Copy> Lemmas<N, Note> {
    pub fn add(&mut self, needed: Cells<N>, zone: Cells<N>, note: Note) {
        if self.extents.len() == 2 * LEMMAS_READ {
            self.extents.drain(..LEMMAS_READ);
            self.needs.drain(..LEMMAS_READ);
            self.forgotten += LEMMAS_READ;
        }
        self.extents.push(needed | zone);
        self.needs.push((needed, note));
    }

    /// The lemmas that serve `player`, among those after the first `read`, which then counts them all.
    pub fn matches(
        &self,
        player: usize,
        stones: &Stones<N>,
        read: &mut usize,
    ) -> Vec<Match<N, Note>> {
        let first = read
            .saturating_sub(self.forgotten)
            .max(self.extents.len().saturating_sub(LEMMAS_READ));
        *read = self.forgotten + self.extents.len();
        let open = stones.owned[player] | stones.free;
        let mut matches = Vec::new();
        vectorised(
            #[inline(always)]
            || {
                for (extents, needs) in self.extents[first..]
                    .chunks(LANES)
                    .zip(self.needs[first..].chunks(LANES))
                {
                    let fits = |any: bool, extent: &Cells<N>| any | extent.is_within(open);
                    if <&[_; LANES]>::try_from(extents)
                        .is_ok_and(|whole| !whole.iter().fold(false, fits))
                    {
                        continue;
                    }
                    for (extent, &(needed, note)) in extents.iter().zip(needs) {
                        let missing = needed & stones.free;
                        if extent.is_within(open) & !missing.has_several() {
                            matches.push(Match {
                                zone: *extent & stones.free,
                                missing: missing.members().next(),
                                note,
                            });
                        }
                    }
                }
            },
        );
        matches
    }
}

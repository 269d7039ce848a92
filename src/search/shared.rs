//! What the threads of one search share.

use std::mem::{replace, take};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use super::arena::SetArena;
use super::canonical::Canonicaliser;
use super::checkpoint::Checkpoint;
use super::frontier::Frontier;
use super::peers::{COUNT_BITS, Peers};
use super::state::{Side, State};
use super::technique::Techniques;
use super::transposition::{Entry, Key, TranspositionTable};
use super::tuning::Tuning;
use crate::base::error::Error;
use crate::game::Player;
use crate::game::oracle::Oracle;

const CLAIM_PLACES: usize = 1 << 12;
/// The work between looks at the clock and at the other threads. A unit is about the time to read a set.
pub(super) const WORK_BETWEEN_POLLS: u64 = 100_000;
/// A search for pairs cannot be stopped, so even the root's gets no more than this.
const MOST_ROOT_WORK: u64 = 100_000_000;

pub(super) struct SharedSearch<'a> {
    pub canonicaliser: &'a Canonicaliser,
    pub memory: &'a TranspositionTable,
    pub techniques: Techniques,
    pub tuning: &'a Tuning,
    pub by_numbers: bool,
    /// Whether the root's verdict must name a move.
    pub needs_move: bool,
    pub endgame: Option<Endgame<'a>>,
    /// Takes a count of new nodes, and says whether to go on.
    pub heartbeat: &'a (dyn Fn(u64) -> bool + Sync),
    /// The most that one thread's lists of sets may take.
    pub arena_bytes: u64,
    /// The most that the lemmas of a proof may take.
    pub proof_bytes: u64,
    /// Why the search has failed, if it has.
    pub fault: OnceLock<Error>,
    pub seeds: &'a AtomicU64,
    pub most_work: u64,
    pub work: AtomicU64,
    pub is_over: AtomicBool,
    /// Tags of the nodes that some thread is in. Empty for a lone thread.
    pub claims: &'a [AtomicU32],
    pub peers: Option<&'a Peers>,
    pub checkpoint: Option<&'a Checkpoint>,
    pub frontier: &'a Frontier,
}

/// A table that answers the search's question when a given number of cells is free.
#[derive(Clone, Copy)]
pub(super) struct Endgame<'a> {
    pub table: &'a dyn Oracle,
    pub free: usize,
    pub attacker: Player,
}

/// What one thread has done.
#[derive(Default)]
pub(super) struct Meter {
    pub nodes: u64,
    reported_nodes: u64,
    /// The entries that it has put in empty places since its last report.
    filled: usize,
}

/// Gives up a claim when it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU32);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl SharedSearch<'_> {
    pub fn claims_for(threads: usize) -> Vec<AtomicU32> {
        (0..if threads > 1 { CLAIM_PLACES } else { 0 }).map(|_| AtomicU32::new(0)).collect()
    }

    /// Claims only steer the threads apart, so one that is lost in a race does no harm.
    #[inline(always)]
    pub fn claim(&self, key: Key) -> Option<Claim<'_>> {
        let place = self.claims.get(key as usize % CLAIM_PLACES).filter(|place| place.load(Relaxed) == 0)?;
        place.store(tag(key), Relaxed);
        Some(Claim(place))
    }

    #[inline(always)]
    pub fn is_claimed(&self, key: Key) -> bool {
        let is_in = |claims: &[AtomicU32]| {
            claims.get(key as usize % CLAIM_PLACES).is_some_and(|place| place.load(Relaxed) | COUNT_BITS == tag(key))
        };
        is_in(self.claims) || self.peers.is_some_and(|peers| is_in(&peers.claims[1]))
    }

    /// How many lower ranks are in a node. So many of its best unclaimed moves are left to them, since they may be
    /// choosing at this moment.
    #[inline(always)]
    pub fn ranks_ahead(&self, key: Key) -> usize {
        let heard = self.peers.and_then(|peers| peers.claims[1].get(key as usize % CLAIM_PLACES));
        let heard = heard.map(|place| place.load(Relaxed)).filter(|heard| heard | COUNT_BITS == tag(key));
        heard.map_or(0, |heard| (heard & COUNT_BITS) as usize)
    }

    /// The side that succeeds, if the endgame table knows.
    #[inline(always)]
    pub fn endgame<const N: usize>(&self, state: &State<N>) -> Option<Side> {
        let Endgame { table, attacker, .. } = self.endgame.filter(|endgame| endgame.free == state.free.len())?;
        let answer = table.answer(state.position()).map_err(|error| self.fault.set(error)).ok()?;
        Some(if answer.winner == attacker.into() { attacker } else { attacker.opponent() } as Side)
    }

    pub fn has_others(&self) -> bool {
        !self.claims.is_empty()
    }

    /// A seed that no other search of this prover has had.
    pub fn seed(&self) -> u64 {
        self.seeds.fetch_add(1, Relaxed)
    }

    /// How many more steps the search for pairs gets at a root with so many sets.
    pub fn root_steps(&self, sets: usize) -> usize {
        (self.most_work / 32).min(MOST_ROOT_WORK) as usize / (200 + 4 * sets)
    }

    pub fn admit_derivation(&self, bytes: u64) {
        if bytes > self.proof_bytes {
            self.fault.set(needs_memory("the proof")).ok();
        }
    }

    /// Stores the entry of a node that was entered when the `meter` stood at `entered`.
    #[inline(always)]
    pub fn store(&self, key: Key, entry: Entry, meter: &mut Meter, entered: u64) {
        meter.filled += usize::from(self.memory.store(key, entry, meter.nodes - entered));
    }

    /// Takes in what a thread has done since it last said. Returns whether to go on.
    pub fn report<const N: usize>(&self, meter: &mut Meter, arena: &mut SetArena<N>) -> bool {
        let (nodes, work) = (meter.nodes - replace(&mut meter.reported_nodes, meter.nodes), take(&mut arena.work));
        self.memory.count_filled(take(&mut meter.filled));
        if arena.bytes() > self.arena_bytes {
            self.fault.set(needs_memory("a search with so many sets")).ok();
        }
        self.peers.inspect(|peers| self.memory.absorb(&peers.receive()));
        if let Some(Err(fault)) = self.checkpoint.map(|checkpoint| checkpoint.save_if_due(self.memory)) {
            self.fault.set(fault).ok();
        }
        let is_spent = self.work.fetch_add(work, Relaxed) + work > self.most_work;
        if !(self.heartbeat)(nodes) || is_spent || self.fault.get().is_some() || self.memory.wants_to_grow() {
            self.is_over.store(true, Relaxed);
        }
        !self.is_over.load(Relaxed)
    }
}

pub(super) fn needs_memory(what: &str) -> Error {
    Error::too_large(format!("{what} needs more memory than it is allowed"))
}

#[inline(always)]
fn tag(key: Key) -> u32 {
    (key >> 32) as u32 | COUNT_BITS
}

//! One spell of work on one query, by one or more threads.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::checkpoint::Checkpoint;
use super::context::{Context, needs_memory};
use super::openings::Openings;
use super::query::Query;
use super::transposition::TranspositionTable;
use super::whereabouts::Whereabouts;
use crate::base::error::Error;
use crate::game::Game;
use crate::oracle::Oracle;
use crate::prover::sets::state::{Side, State};
use crate::prover::technique::Techniques;
use crate::prover::tuning::Tuning;

/// A search for pairs cannot be stopped, so even the root's gets no more work than this.
const MOST_ROOT_WORK: u64 = 100_000_000;

/// Takes a count of new nodes, and says whether to go on.
pub(crate) type Heartbeat<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// What the asker of a query lends to its searches.
#[derive(Clone, Copy)]
pub(crate) struct Errand<'a> {
    /// The most to use.
    pub threads: usize,
    /// Only where the winner of the game is the answer to the query.
    pub endgame: Option<Endgame<'a>>,
    pub checkpoint: Option<&'a Checkpoint>,
    pub openings: Option<&'a Openings>,
    pub heartbeat: Heartbeat<'a>,
}

/// A table that knows the winner from some ply on.
#[derive(Clone, Copy)]
pub(crate) struct Endgame<'a> {
    pub table: &'a dyn Oracle,
    pub from_ply: usize,
}

pub(crate) struct Slice<'a> {
    pub context: &'a Context,
    pub table: &'a TranspositionTable,
    pub whereabouts: Whereabouts<'a>,
    /// The game in which the query is asked. Breaker has no goal in it.
    pub game: &'a Game,
    pub query: &'a Query,
    errand: &'a Errand<'a>,
    /// The endgame table is asked where just so many cells are free.
    endgame_free: Option<usize>,
    most_work: u64,
    work: AtomicU64,
    is_over: AtomicBool,
    /// Why the search has failed, if it has.
    fault: OnceLock<Error>,
}

impl<'a> Slice<'a> {
    pub fn new(
        context: &'a Context,
        table: &'a TranspositionTable,
        game: &'a Game,
        query: &'a Query,
        errand: &'a Errand<'a>,
        most_work: u64,
    ) -> Slice<'a> {
        let below_root = query.state.free.len().saturating_sub(1);
        Slice {
            context,
            table,
            whereabouts: context.whereabouts(errand.threads),
            game,
            query,
            errand,
            endgame_free: errand
                .endgame
                .map(|endgame| below_root.min(game.model().cells - endgame.from_ply)),
            most_work,
            work: 0.into(),
            is_over: false.into(),
            fault: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn techniques(&self) -> Techniques {
        self.context.settings.techniques
    }

    #[inline(always)]
    pub fn tuning(&self) -> &'a Tuning {
        &self.context.settings.tuning
    }

    #[inline(always)]
    pub fn attacker(&self) -> Side {
        self.query.attacker as Side
    }

    /// The most that one thread's lists of sets may take.
    pub fn arena_bytes(&self) -> u64 {
        self.context.arena_bytes(self.table)
    }

    /// The most that a search may keep for all of its threads, beside the transposition table.
    pub fn shared_bytes(&self) -> u64 {
        self.context.kept_for_lists / 2
    }

    pub fn openings(&self) -> Option<&'a Openings> {
        self.errand.openings
    }

    pub fn has_endgame(&self) -> bool {
        self.errand.endgame.is_some()
    }

    /// The side that succeeds, if the endgame table knows.
    #[inline(always)]
    pub fn endgame<const N: usize>(&self, state: &State<N>) -> Option<Side> {
        let table = self
            .errand
            .endgame
            .filter(|_| self.endgame_free == Some(state.free.len()))?
            .table;
        let answer = table
            .answer(state.position())
            .map_err(|error| self.fail(error))
            .ok()?;
        let attacker_wins = answer.winner == self.query.attacker.into();
        Some(if attacker_wins {
            self.attacker()
        } else {
            1 - self.attacker()
        })
    }

    /// How many more steps the search for pairs gets at a root with so many sets.
    pub fn root_steps(&self, sets: usize) -> usize {
        (self.most_work / 32).min(MOST_ROOT_WORK) as usize / (200 + 4 * sets)
    }

    /// Tells every thread to stop.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Ends the slice with an error. The first one is kept.
    pub fn fail(&self, fault: Error) {
        self.fault.set(fault).ok();
    }

    /// For work that has no nodes to count: does the chores that are due, and says whether to go on.
    pub fn goes_on(&self) -> bool {
        self.report(0, 0, 0)
    }

    /// Takes in what a thread has done since it last said, and does the chores that are due. Returns whether to go on.
    pub(super) fn report(&self, nodes: u64, work: u64, arena_bytes: u64) -> bool {
        if arena_bytes > self.arena_bytes() {
            self.fail(needs_memory("a search with so many sets"));
        }
        if let Some(peers) = &self.context.settings.peers {
            self.table.absorb(&peers.receive());
        }
        if let Some(Err(fault)) = self
            .errand
            .checkpoint
            .map(|checkpoint| checkpoint.save_if_due(self.table))
        {
            self.fail(fault);
        }
        let is_spent = self.work.fetch_add(work, Relaxed) + work > self.most_work;
        let is_wanted = (self.errand.heartbeat)(nodes);
        if is_spent || !is_wanted || self.fault.get().is_some() || self.table.wants_to_grow() {
            self.end();
        }
        !self.is_over.load(Relaxed)
    }

    /// The work that was done, and the fault if there was one.
    pub fn finish(self) -> (u64, Option<Error>) {
        (self.work.into_inner(), self.fault.into_inner())
    }
}

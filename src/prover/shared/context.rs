//! All that a prover's searches share, from its first question to its last.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::checkpoint::Checkpoint;
use super::frontier::Frontier;
use super::keys::Canonicaliser;
use super::openings::Openings;
use super::peers::Peers;
use super::transposition::TranspositionTable;
use super::whereabouts::{Posts, Whereabouts};
use crate::base::error::{Error, Result};
use crate::base::machine::available_memory;
use crate::base::threads::thread_count;
use crate::game::{CellSet, Game, with_width};
use crate::prover::technique::{Technique, Techniques};
use crate::prover::tuning::Tuning;

const DEFAULT_MOST_BYTES: u64 = 8 << 30;
/// What a game and each thread's lists of sets may take without counting against the budget.
const UNCOUNTED_BYTES: u64 = 4 << 20;

/// What the caller has chosen. `None` leaves it to the machine.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub memory: Option<u64>,
    pub threads: Option<usize>,
    pub techniques: Techniques,
    pub tuning: Tuning,
    pub work_dir: Option<PathBuf>,
    pub openings: Option<PathBuf>,
    pub peers: Option<Arc<Peers>>,
}

impl Settings {
    pub fn memory(&self) -> u64 {
        self.memory
            .unwrap_or_else(|| (available_memory() / 2).min(DEFAULT_MOST_BYTES))
    }
}

pub(crate) struct Context {
    pub settings: Settings,
    pub threads: usize,
    pub keys: Canonicaliser,
    /// Whether it is an avoidance game in which every colouring is known to complete a set.
    pub is_never_filled: bool,
    pub frontier: Frontier,
    /// All that its searches have done. A unit is about the time to read a set.
    pub work: AtomicU64,
    seeds: AtomicU64,
    posts: Posts,
    /// The bytes for the table and the lists of sets together.
    budget: u64,
    /// What the table leaves of that, even at its largest.
    pub(super) kept_for_lists: u64,
    /// Searches share it for reading, and store through atomics. It is locked for writing only to grow or to load.
    table: RwLock<TranspositionTable>,
}

impl Context {
    /// The memory goes to the game, to lists of sets as far as they could need it, and to the table.
    pub fn new(game: &Game, settings: Settings) -> Result<Context> {
        let threads = settings.threads.unwrap_or_else(thread_count);
        let cells = game.model().cells as u64;
        let width = with_width!(cells, N => N);
        let sets = sets_held(game);

        let copies = if game.is_scored() { 2 } else { 1 };
        let game_bytes =
            (copies * sets * size_of::<CellSet>() as u64).saturating_sub(UNCOUNTED_BYTES);
        let budget = settings
            .memory()
            .checked_sub(game_bytes)
            .ok_or_else(|| needs_memory("a game with so many sets"))?;
        // Sixteen lists of every set, at every ply.
        let deepest_lists = (16 * cells * sets * 8 * width as u64).saturating_sub(UNCOUNTED_BYTES);
        // A search of a graph has few nodes, and keeps much of each.
        let wanted = if game.connections().is_some() {
            budget
        } else {
            deepest_lists * threads as u64
        };
        let kept_for_lists = wanted.clamp(budget / 32, budget / 4 * 3);

        // A race's entries hold a zone, and those of one colour a nimber or bounds.
        let payload_words = if game.kind().is_race() {
            width
        } else {
            game.kind().has_one_colour().into()
        };
        let table = TranspositionTable::new(budget - kept_for_lists, payload_words)
            .ok_or_else(|| Error::too_large("the system gives the prover no memory"))?
            .shared_with(settings.peers.clone());
        Ok(Context {
            threads,
            keys: Canonicaliser::new(game, settings.techniques.has(Technique::Symmetry)),
            is_never_filled: game.kind().is_avoidance() && game.is_never_filled(),
            frontier: Frontier::default(),
            work: 0.into(),
            seeds: 0.into(),
            posts: Posts::for_searchers(threads),
            budget,
            kept_for_lists,
            table: RwLock::new(table),
            settings,
        })
    }

    pub fn table(&self) -> RwLockReadGuard<'_, TranspositionTable> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn table_to_change(&self) -> RwLockWriteGuard<'_, TranspositionTable> {
        self.table.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves to a larger table if this one is half full. That waits until no search is running.
    pub fn grow_table(&self, goes_on: impl Fn() -> bool) {
        if !self.table().wants_to_grow() {
            return;
        }
        let mut table = self.table_to_change();
        // Another thread may have got here first.
        if table.wants_to_grow() {
            table.grow(goes_on);
        }
    }

    /// What `table` leaves of the memory.
    pub fn spare_bytes(&self, table: &TranspositionTable) -> u64 {
        self.budget.saturating_sub(table.bytes())
    }

    /// The most that one thread's lists of sets may take beside `table`.
    pub fn arena_bytes(&self, table: &TranspositionTable) -> u64 {
        self.spare_bytes(table) / self.threads as u64 + UNCOUNTED_BYTES
    }

    /// Where the `threads` of one slice post the nodes that they are in.
    pub fn whereabouts(&self, threads: usize) -> Whereabouts<'_> {
        match &self.settings.peers {
            Some(peers) => Whereabouts::among_ranks(&peers.own_posts, &peers.heard_posts),
            None if threads > 1 => Whereabouts::among_threads(&self.posts),
            None => Whereabouts::ALONE,
        }
    }

    /// A seed that no other search of this prover has had.
    pub fn seed(&self) -> u64 {
        self.seeds.fetch_add(1, Relaxed)
    }

    /// Runs `search` from the checkpoint of `game` in the work folder, if there is such a folder, and then saves it.
    pub fn resume<T>(
        &self,
        game: &Game,
        openings: Option<&Openings>,
        goes_on: impl Fn() -> bool,
        search: impl FnOnce(Option<&Checkpoint>) -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = &self.settings.work_dir else {
            return search(None);
        };
        let checkpoint = Checkpoint::claim(folder, game, openings.map_or(&[], Openings::trusted))?;
        checkpoint.load(&mut self.table_to_change(), &goes_on)?;
        if !goes_on() {
            // What is only partly loaded must not replace the whole.
            return search(None);
        }
        let found = search(Some(&checkpoint));
        let saved = checkpoint.save_last(&self.table(), goes_on());
        // A search that has ended has no need of the checkpoint, so a failure to save it is then no error.
        if goes_on() { found } else { saved.and(found) }
    }
}

/// How many sets a search starts from. With one colour, where completing a set wins, it keeps two copies of each set
/// less each of its cells.
fn sets_held(game: &Game) -> u64 {
    let mut sets = game.set_count();
    if game.kind().has_nimbers() && game.completing_wins() {
        sets += 2 * game.model().sets[0]
            .iter()
            .map(|set| set.len())
            .sum::<usize>();
    }
    sets as u64
}

pub(crate) fn needs_memory(what: &str) -> Error {
    Error::too_large(format!("{what} needs more memory than it is allowed"))
}

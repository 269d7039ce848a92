//! Answers one yes-or-no question, with as many threads and as much memory as it turns out to need.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::avoidance::Avoidance;
use super::canonical::Canonicaliser;
use super::checkpoint::Checkpoint;
use super::counting::Counting;
use super::frontier::Frontier;
use super::largest::Largest;
use super::meeting::Meeting;
use super::monotone::Monotone;
use super::nimbers::Nimbers;
use super::offers::Offering;
use super::peers::Peers;
use super::portfolio::{Method, Portfolio};
use super::race::Race;
use super::residual::{Derivation, Residual};
use super::shared::{Endgame, SharedSearch, needs_memory};
use super::state::{Side, State};
use super::tactics::Verdict;
use super::technique::{Technique, Techniques};
use super::transposition::TranspositionTable;
use super::tuning::Tuning;
use super::worker::Worker;
use crate::base::error::{Error, Result};
use crate::check::{Case, Columns};
use crate::game::oracle::Oracle;
use crate::game::{Cell, CellSet, Game, Kind, Phase, Player, Position, Scoring, Status, with_width};

/// One thread does this much before the others start: a few milliseconds.
const LONE_WORK: u64 = 2_000_000;
/// What a game and each thread's lists of sets may take without counting against the budget.
const UNCOUNTED_BYTES: u64 = 4 << 20;

/// Can the attacker force the game to end in their favour, by a set or on the score, within the state's turns?
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub attacker: Player,
    pub state: State<4>,
    pub phase: Phase,
    /// In a scoring game, how far ahead the attacker must end. With one colour, the size of a Nim heap beside the board.
    pub margin: i32,
    pub method: Method,
    pub needs_move: bool,
    /// The most threads to use.
    pub threads: usize,
    /// A table that answers this query, and its first ply.
    pub endgame: Option<(&'a dyn Oracle, usize)>,
    /// Where a search of residuals is to keep its lemmas.
    pub derivation: Option<&'a Derivation>,
    pub checkpoint: Option<&'a Checkpoint>,
    /// Takes a count of new nodes, and says whether to go on.
    pub heartbeat: &'a (dyn Fn(u64) -> bool + Sync),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Decision {
    pub attacker_wins: bool,
    /// Where the mover succeeds, a move that does, or `None` if any will.
    pub cell: Option<Cell>,
    /// From a search of residuals: its verdict's zone, and its place in the derivation.
    pub grounds: Option<(CellSet, Case)>,
}

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub work_dir: Option<PathBuf>,
    pub peers: Option<Arc<Peers>>,
    pub techniques: Techniques,
    pub tuning: Tuning,
    pub threads: usize,
    pub search_bytes: u64,
    pub proof_bytes: u64,
}

pub(super) struct Engine {
    pub game: Game,
    /// Where the goal is to meet every set, the race that has the same winner.
    dual: Option<Game>,
    /// With one colour, the sets that no safe move completes.
    pub avoided: Vec<CellSet>,
    pub settings: Settings,
    pub canonicaliser: Canonicaliser,
    pub portfolio: Portfolio,
    /// All that it has done.
    pub work: AtomicU64,
    seeds: AtomicU64,
    pub frontier: Frontier,
    claims: Vec<AtomicU32>,
    /// For the table and the lists of sets together.
    budget: u64,
    memory: RwLock<TranspositionTable>,
}

impl Engine {
    /// The budget goes to the game, to lists of sets as far as they could need it, and to the table.
    pub fn new(game: Game, settings: Settings) -> Result<Engine> {
        let (cells, threads) = (game.rules().cells as u64, settings.threads as u64);
        let (has_nimbers, width) = (game.kind().has_one_colour(), with_width!(cells, N => N));
        let lacking_one =
            game.rules().sets[0].iter().map(|set| set.len()).filter(|_| has_nimbers && game.completing_wins());
        let sets = (game.set_count() + 2 * lacking_one.sum::<usize>()) as u64;
        let game_bytes =
            (sets * size_of::<CellSet>() as u64 * (1 + u64::from(game.is_scored()))).saturating_sub(UNCOUNTED_BYTES);
        let budget =
            settings.search_bytes.checked_sub(game_bytes).ok_or_else(|| needs_memory("a game with so many sets"))?;
        let deepest = (sets * 8 * width as u64 * cells * 16).saturating_sub(UNCOUNTED_BYTES);
        let kept_for_lists = (deepest * threads).clamp(budget / 32, budget / 4 * 3);
        let memory = TranspositionTable::new(
            budget - kept_for_lists,
            if game.kind().is_race() { width } else { has_nimbers.into() },
        )
        .ok_or_else(|| Error::too_large("the system gives the prover no memory"))?
        .shared_with(settings.peers.clone());
        let canonicaliser = Canonicaliser::new(&game, settings.techniques.has(Technique::Symmetry));
        Ok(Engine {
            portfolio: Portfolio::new(&game, settings.techniques, &canonicaliser),
            dual: game.dual(),
            avoided: if has_nimbers { game.avoided_sets().into() } else { Vec::new() },
            game,
            frontier: Frontier::default(),
            claims: SharedSearch::claims_for(settings.threads),
            settings,
            canonicaliser,
            work: 0.into(),
            seeds: 0.into(),
            budget,
            memory: RwLock::new(memory),
        })
    }

    pub fn memory_bytes(&self) -> u64 {
        self.memory.read().unwrap_or_else(PoisonError::into_inner).bytes()
    }

    /// Runs `search` from the checkpoint in the work folder, if there is such a folder, and then saves it.
    pub fn resume<T>(
        &self,
        goes_on: impl Fn() -> bool,
        search: impl FnOnce(Option<&Checkpoint>) -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = &self.settings.work_dir else { return search(None) };
        let checkpoint = Checkpoint::claim(folder, &self.game)?;
        checkpoint.load(&mut self.memory.write().unwrap_or_else(PoisonError::into_inner), &goes_on)?;
        // What is only partly loaded must not replace the whole.
        let is_loaded = goes_on();
        let found = search(Some(&checkpoint).filter(|_| is_loaded));
        let saved = if is_loaded {
            checkpoint.save_last(&self.memory.read().unwrap_or_else(PoisonError::into_inner))
        } else {
            Ok(())
        };
        // A search that has ended has no need of it.
        if goes_on() { found } else { saved.and(found) }
    }

    /// A plain search of `state`, whose cells are those of `position`, on every thread and for no move.
    pub fn query<'a>(
        &self,
        attacker: Player,
        position: Position,
        state: State<4>,
        heartbeat: &'a (dyn Fn(u64) -> bool + Sync),
    ) -> Query<'a> {
        Query {
            attacker,
            state,
            phase: position.phase,
            margin: self.game.margin(attacker),
            method: Method::DepthFirst,
            needs_move: false,
            threads: self.settings.threads,
            endgame: None,
            derivation: None,
            checkpoint: None,
            heartbeat,
        }
    }

    /// Takes what it does from `work`. Gives `None` when that runs out, or the method cannot settle the query.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if the heartbeat says to stop, and [`Error::TooLarge`] if the memory is too small.
    pub fn decide(&self, query: Query<'_>, work: &mut u64) -> Result<Option<Decision>> {
        if let Some(dual) =
            self.dual.as_ref().filter(|_| self.is_to_meet(&query) && query.state.turns == query.state.free.len())
        {
            let decision = match dual.completer(query.state.position()) {
                Some(_) => Some(Decision { attacker_wins: true, cell: None, grounds: None }),
                None => self.decide(Query { attacker: query.attacker.opponent(), ..query }, work)?,
            };
            return Ok(decision.map(|decision| Decision { attacker_wins: !decision.attacker_wins, ..decision }));
        } else if query.state.position() == Position::START && self.game.rules().restricts_first_move() {
            return self.decide_first_move(query, work);
        }
        // Starting again costs most where there are many sets.
        let is_long = *work > 16 * LONE_WORK || self.game.set_count() as u64 > LONE_WORK / 100;
        let mut threads = if is_long && self.work.load(Relaxed) > LONE_WORK { query.threads } else { 1 };
        while *work > 0 {
            let memory = self.memory.read().unwrap_or_else(PoisonError::into_inner);
            let most_work = if threads < query.threads { LONE_WORK.min(*work) } else { *work };
            let shared = self.share(&query, &memory, threads, most_work);
            let decision = with_width!(self.game.rules().cells + self.game.end_of_turn().iter().len(), N => self.search::<N>(&query, &shared, threads));
            let (done, fault) = (shared.work.into_inner(), shared.fault.into_inner());
            *work = work.saturating_sub(done);
            self.work.fetch_add(done, Relaxed);
            let wants_to_grow = memory.wants_to_grow();
            drop(memory);
            if wants_to_grow {
                let mut memory = self.memory.write().unwrap_or_else(PoisonError::into_inner);
                if memory.wants_to_grow() {
                    memory.grow(|| (query.heartbeat)(0));
                }
            }
            match (fault, decision) {
                (Some(fault), _) => return Err(fault),
                (None, Some(decision)) => {
                    return Ok(Some(decision).filter(|decision| self.is_conclusive(&query, decision)));
                }
                (None, None) if !(query.heartbeat)(0) => return Err(Error::Cancelled),
                (None, None) if done >= LONE_WORK => threads = query.threads,
                (None, None) => {}
            }
        }
        Ok(None)
    }

    fn is_to_meet(&self, query: &Query<'_>) -> bool {
        self.game.sets_to_meet(query.attacker).is_some()
    }

    /// The game whose sets a race is for.
    fn raced(&self) -> &Game {
        self.dual.as_ref().unwrap_or(&self.game)
    }

    fn share<'a>(
        &'a self,
        query: &Query<'a>,
        memory: &'a TranspositionTable,
        threads: usize,
        most_work: u64,
    ) -> SharedSearch<'a> {
        SharedSearch {
            canonicaliser: &self.canonicaliser,
            memory,
            techniques: self.settings.techniques,
            tuning: &self.settings.tuning,
            by_numbers: query.method == Method::ProofNumbers,
            needs_move: query.needs_move,
            endgame: query.endgame.map(|(table, from_ply)| Endgame {
                table,
                free: query.state.free.len().saturating_sub(1).min(self.game.rules().cells - from_ply),
                attacker: query.attacker,
            }),
            heartbeat: query.heartbeat,
            // The table grows only between searches, when no lists are held.
            arena_bytes: self.budget.saturating_sub(memory.bytes()) / self.settings.threads as u64 + UNCOUNTED_BYTES,
            proof_bytes: self.settings.proof_bytes,
            fault: OnceLock::new(),
            seeds: &self.seeds,
            most_work,
            work: 0.into(),
            is_over: false.into(),
            claims: match &self.settings.peers {
                Some(peers) => &peers.claims[0],
                None if threads > 1 => &self.claims,
                None => &[],
            },
            peers: self.settings.peers.as_deref(),
            checkpoint: query.checkpoint,
            frontier: &self.frontier,
        }
    }

    /// Breaker's win always stops the attacker. Maker's needs every turn, and a defender who cannot finish first:
    /// one whose sets each block all of Maker's, as in Hex.
    fn is_conclusive(&self, query: &Query<'_>, decision: &Decision) -> bool {
        let Some((zone, _)) = decision.grounds.filter(|_| decision.attacker_wins) else { return true };
        let (State { owned, free, turns, .. }, defender) = (query.state, query.attacker.opponent());
        let owned = owned[query.attacker as Side];
        let sets = self.raced().set_masks(query.attacker).iter().filter(|set| set.is_within(owned | zone));
        turns == free.len()
            && Columns::new(self.raced().set_masks(defender)).are_all_met(owned, sets.map(|&set| set & zone))
    }

    /// The search takes every free cell to be legal, so a restricted first move is made here.
    fn decide_first_move(&self, query: Query<'_>, work: &mut u64) -> Result<Option<Decision>> {
        let mover_attacks = query.attacker == Player::First;
        for cell in self.game.moves(Position::START) {
            let state = query.state.after(cell.index());
            let attacker_wins = match self.game.completer(state.position()) {
                Some(_) => self.game.status(state.position()) == Status::Finished(query.attacker.into()),
                None if state.turns == 0 => false,
                None => match self.decide(Query { state, needs_move: false, ..query }, work)? {
                    Some(decision) => decision.attacker_wins,
                    None => return Ok(None),
                },
            };
            if attacker_wins == mover_attacks {
                return Ok(Some(Decision { attacker_wins, cell: Some(cell), grounds: None }));
            }
        }
        Ok(Some(Decision { attacker_wins: !mover_attacks, cell: None, grounds: None }))
    }

    /// Every thread starts at the root, and the first to settle it stops the rest.
    fn search<const N: usize>(&self, query: &Query<'_>, shared: &SharedSearch<'_>, threads: usize) -> Option<Decision> {
        let found = OnceLock::new();
        let search = || {
            if let Some(decision) = self.search_alone::<N>(query, shared) {
                found.set(decision).ok();
                shared.is_over.store(true, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses only makes the search slower.
            (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, search)));
            search();
        });
        found.into_inner()
    }

    fn search_alone<const N: usize>(&self, query: &Query<'_>, shared: &SharedSearch<'_>) -> Option<Decision> {
        let (game, attacker, state) = (self.raced(), query.attacker, query.state.narrowed::<N>());
        let at = |cell: Option<u8>| cell.map(|cell| Cell::at(cell.into()));
        if query.method == Method::Residuals {
            let verdict = Residual::new(shared, game, attacker, query.derivation).run(game, state)?;
            let grounds = Some((verdict.zone.resized(), verdict.as_case()));
            return Some(Decision { attacker_wins: verdict.maker_wins, cell: at(verdict.cell), grounds });
        }
        let Verdict { side, cell, .. } = match (self.game.sets_to_meet(attacker), game.kind()) {
            (Some(sets), _) => Worker::run(Meeting { sets, attacker, techniques: shared.techniques }, shared, state),
            (None, Kind::Race) => Worker::run(Race::new(game, attacker, shared), shared, state),
            (None, Kind::Avoidance) => Worker::run(Avoidance::new(game, attacker, shared), shared, state),
            (None, Kind::Scoring(Scoring::Sets)) => Worker::run(
                Counting { game, attacker: attacker as Side, margin: query.margin, techniques: shared.techniques },
                shared,
                state,
            ),
            (None, Kind::Monotone(bias)) => Worker::run(
                Monotone { game, attacker: attacker as Side, bias, phase: query.phase, techniques: shared.techniques },
                shared,
                state,
            ),
            (None, Kind::Offers(offers)) => {
                Worker::run(Offering::new(game, offers, query.phase, shared.techniques), shared, state)
            }
            (None, Kind::OneColour) => Nimbers::run(shared, &self.avoided, state, query.margin as u32)
                .map(|(mover_wins, cell)| Verdict { cell, ..Verdict::of(state.mover() ^ Side::from(!mover_wins)) }),
            (None, Kind::Scoring(Scoring::Clique | Scoring::Degree)) => {
                Worker::run(Largest::new(game, attacker, query.margin, shared.techniques), shared, state)
            }
        }?;
        Some(Decision { attacker_wins: side == attacker as Side, cell: at(cell), grounds: None })
    }
}

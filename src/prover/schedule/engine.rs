//! Works on one query by one method, with as many threads and as much memory as that turns out to need.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::portfolio::Portfolio;
use super::reduction::{Reduction, Restated};
use crate::base::error::{Error, Result};
use crate::base::threads::on_each_of;
use crate::game::{
    CellSet, Cells, Game, MAX_SETS_TO_MEET, Player, Position, Scoring, Status, with_width,
};
use crate::prover::connection::{self, SharedMemory};
use crate::prover::residual::{self, Derivation};
use crate::prover::sets::state::Side;
use crate::prover::shared::context::{Context, Settings};
use crate::prover::shared::query::{Aim, Decision, Method, Query};
use crate::prover::shared::slice::{Errand, Slice};
use crate::prover::technique::Technique;
use crate::prover::tree::{
    Avoidance, Counting, Hastening, Largest, LastMove, Meeting, Monotone, Offering, Race,
    Saturation,
};
use crate::prover::triples::{self, Plan, Planning, Triples};
use crate::prover::{nimbers, tree};
use crate::verify::Columns;

/// One thread does this much before the others start: a few milliseconds.
const LONE_WORK: u64 = 2_000_000;

pub(crate) struct Engine {
    pub context: Context,
    pub(super) reduction: Reduction,
    pub(super) portfolio: Portfolio,
    /// With one colour, the sets that no safe move completes.
    pub(super) avoided: Vec<CellSet>,
    /// With one colour, a few sets that are all met just when one of the game's is complete, if there are such.
    pub(super) few_to_meet: Option<Vec<CellSet>>,
    /// If the game suits the tuned search for sets of three.
    pub(super) triples: Option<Triples>,
    /// What a search of a graph keeps between slices.
    graph_memory: SharedMemory,
}

/// A method at work on a query.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub query: Query,
    pub method: Method,
    pub errand: Errand<'a>,
    /// Where a search of residuals is to keep its lemmas.
    pub derivation: Option<&'a Derivation>,
}

impl Engine {
    pub fn new(game: &Game, settings: Settings) -> Result<Engine> {
        let reduction = Reduction::new(game);
        let context = Context::new(reduction.main_game(), settings)?;
        Ok(Engine {
            portfolio: Portfolio::new(&reduction, &context),
            few_to_meet: game
                .few_to_meet()
                .filter(|_| context.settings.techniques.has(Technique::Transversals)),
            avoided: if game.kind().has_nimbers() {
                game.avoided_sets().into()
            } else {
                Vec::new()
            },
            triples: Triples::of(game)
                .filter(|_| context.settings.techniques.has(Technique::Triples)),
            graph_memory: SharedMemory::default(),
            reduction,
            context,
        })
    }

    pub fn game(&self) -> &Game {
        &self.reduction.whole
    }

    /// Takes what it does from `work`. Gives `None` when that runs out, or the method cannot settle the query.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if the heartbeat says to stop, and [`Error::TooLarge`] if the memory is too small.
    pub(super) fn decide(&self, job: Job, work: &mut u64) -> Result<Option<Decision>> {
        let Restated {
            game,
            query,
            is_reversed,
        } = self.reduction.restated(job.query);
        if query.state.position() == Position::START && game.model().restricts_first_move() {
            return self.decide_first_move(job, work);
        }
        let decision = self.in_slices(game, Job { query, ..job }, work)?;
        let conclusive = decision.filter(|decision| is_conclusive(game, &query, decision));
        Ok(conclusive.map(|decision| Decision {
            attacker_wins: decision.attacker_wins != is_reversed,
            ..decision
        }))
    }

    /// The game's sets of three, if the tuned search is to take the job.
    fn triples_for(&self, job: &Job) -> Option<&Triples> {
        self.triples
            .as_ref()
            .filter(|_| triples::suits(&job.query, &job.errand))
    }

    /// A slice ends early when the table has to grow, when a plan is due, and when one thread has shown that the search
    /// is worth more.
    fn in_slices(&self, game: &Game, job: Job, work: &mut u64) -> Result<Option<Decision>> {
        let goes_on = || (job.errand.heartbeat)(0);
        // Starting again costs most where there are many sets.
        let is_long = *work > 16 * LONE_WORK || game.set_count() as u64 > LONE_WORK / 100;
        let mut threads = if is_long && self.context.work.load(Relaxed) > LONE_WORK {
            job.errand.threads
        } else {
            1
        };
        let takes_plan = self.context.settings.techniques.has(Technique::Plan);
        let mut planning = Planning::new(self.triples_for(&job).filter(|_| takes_plan));
        self.context.frontier.note_nodes_left(None);
        while *work > 0 {
            let allowance = planning.allowance();
            let mut most_work = allowance.unwrap_or(u64::MAX).min(*work);
            if threads < job.errand.threads {
                most_work = most_work.min(LONE_WORK);
            }
            let errand = Errand {
                threads,
                ..job.errand
            };
            let table = self.context.table();
            let slice = Slice::new(&self.context, &table, game, &job.query, &errand, most_work);
            let decision = if allowance.is_some() {
                self.on_threads(&slice, &job, &planning.plan, threads)
            } else {
                planning.renew(&slice, threads);
                None
            };
            let (done, fault) = slice.finish();
            drop(table);

            *work = work.saturating_sub(done);
            if allowance.is_some() {
                planning.count_search(done);
            }
            self.context.work.fetch_add(done, Relaxed);
            self.context.grow_table(goes_on);
            if let Some(fault) = fault {
                return Err(fault);
            } else if decision.is_some() {
                return Ok(decision);
            } else if !goes_on() {
                return Err(Error::Cancelled);
            } else if done >= LONE_WORK {
                threads = job.errand.threads;
            }
        }
        Ok(None)
    }

    /// The searches take every free cell to be legal, so a restricted first move is made here.
    fn decide_first_move(&self, job: Job, work: &mut u64) -> Result<Option<Decision>> {
        let game = self.game();
        let mover_attacks = job.query.attacker == Player::First;
        for cell in game.moves(Position::START) {
            let state = job.query.state.after(cell.index());
            let attacker_wins = if game.completer(state.position()).is_some() {
                game.status(state.position()) == Status::Finished(job.query.attacker.into())
            } else if state.turns == 0 {
                false
            } else {
                let query = Query {
                    state,
                    needs_move: false,
                    ..job.query
                };
                let Some(decision) = self.decide(Job { query, ..job }, work)? else {
                    return Ok(None);
                };
                decision.attacker_wins
            };
            if attacker_wins == mover_attacks {
                return Ok(Some(Decision {
                    attacker_wins,
                    cell: Some(cell),
                    grounds: None,
                }));
            }
        }
        Ok(Some(Decision::new(!mover_attacks, None)))
    }

    /// Every thread starts at the root, and the first to settle it stops the rest.
    fn on_threads(
        &self,
        slice: &Slice,
        job: &Job,
        plan: &Plan,
        threads: usize,
    ) -> Option<Decision> {
        let moves = slice.game.model().cells + usize::from(slice.game.end_of_turn().is_some());
        // Where a search has a bit for each set that is to be met, those need room too.
        let to_meet = slice
            .game
            .sets_to_meet(Player::First)
            .filter(|_| slice.game.has_length());
        let moves = moves.max(to_meet.map_or(0, <[_]>::len));
        let found = OnceLock::new();
        let search = || {
            if let Some(decision) = with_width!(moves, N => self.search::<N>(slice, job, plan)) {
                found.set(decision).ok();
                slice.end();
            }
        };
        on_each_of(threads, &search);
        found.into_inner()
    }

    /// One thread's search, on sets of `N` words. `None` if it was stopped first.
    fn search<const N: usize>(&self, slice: &Slice, job: &Job, plan: &Plan) -> Option<Decision> {
        let method = job.method;
        match job.query.aim {
            Aim::Complete if method == Method::Residuals => {
                residual::search::<N>(slice, job.derivation)
            }
            Aim::Complete => tree::search::<_, N>(Race::new(slice, method), slice, method),
            Aim::Join => {
                connection::search::<N>(slice.game.connections()?.1, &self.graph_memory, slice)
            }
            Aim::MeetAll => tree::search::<_, N>(Meeting::new(slice), slice, method),
            Aim::Strand => match self.triples_for(job) {
                Some(triples) => triples::search(triples, plan, slice),
                None => tree::search::<_, N>(Avoidance::new(slice), slice, method),
            },
            Aim::StrandInMonotoneTurns { bias, phase } => {
                tree::search::<_, N>(Monotone::new(slice, bias, phase), slice, method)
            }
            Aim::ClientCompletes { offers, phase } => {
                tree::search::<_, N>(Offering::new(slice, offers, phase), slice, method)
            }
            Aim::Lead {
                scoring: Scoring::Sets,
                points,
            } => tree::search::<_, N>(Counting::new(slice, points), slice, method),
            Aim::Lead {
                scoring: Scoring::Clique | Scoring::Degree,
                points,
            } => tree::search::<_, N>(Largest::new(slice, points), slice, method),
            Aim::End if slice.game.model().goal.meeter().is_none() => {
                tree::search::<_, N>(Saturation::new(slice), slice, method)
            }
            Aim::End if slice.game.model().sets[0].len() <= Cells::<N>::CAPACITY => {
                tree::search::<_, N>(Hastening::<N>::new(slice), slice, method)
            }
            Aim::End => tree::search::<_, 4>(
                Hastening::<{ MAX_SETS_TO_MEET / 64 }>::new(slice),
                slice,
                method,
            ),
            Aim::MeetLast => tree::search::<_, N>(
                LastMove::<N>::new(slice, self.few_to_meet.as_ref()?),
                slice,
                method,
            ),
            Aim::WinBeside { heap } => nimbers::search::<N>(slice, &self.avoided, heap),
        }
    }
}

/// Whether a decision answers the query. A search of residuals ignores the limit on turns and the defender's sets.
/// Neither can help the attacker, so Breaker's win stands. Maker's needs every turn, and a defender who cannot finish
/// first: one whose sets each block all of Maker's, as in Hex.
fn is_conclusive(game: &Game, query: &Query, decision: &Decision) -> bool {
    let Some(grounds) = decision.grounds.filter(|_| decision.attacker_wins) else {
        return true;
    };
    let owned = query.state.owned[query.attacker as Side];
    let used_sets = game
        .set_masks(query.attacker)
        .iter()
        .filter(|set| set.is_within(owned | grounds.zone));
    let defenders_sets = Columns::new(game.set_masks(query.attacker.opponent()));
    query.state.fills_board()
        && defenders_sets.are_all_met(owned, used_sets.map(|&set| set & grounds.zone))
}

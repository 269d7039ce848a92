//! The prover as the writers of proofs and guides use it: for many small queries below one question.

use std::sync::atomic::Ordering::Relaxed;

use super::engine::Engine;
use super::scheduler::Scheduler;
use super::slot_advice::{Look, SlotAdvice};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Game, Player, Position, Winner};
use crate::prover::question::Question;
use crate::prover::residual::Derivation;
use crate::prover::sets::state::State;
use crate::prover::shared::keys::Canonicaliser;
use crate::prover::shared::query::{Aim, Decision, Method, Query};
use crate::prover::shared::slice::{Endgame, Errand};
use crate::verify::{Case, Claim, Situation};

/// How often a lemma is sought again, with four times the work.
const LEMMA_TRIES: usize = 16;

pub(crate) struct Adviser<'a> {
    engine: &'a Engine,
    endgame: Option<Endgame<'a>>,
    start: Position,
    /// From `start` on.
    pub turns: Vec<Player>,
    pub cancel: Cancel,
    /// For each query.
    pub threads: usize,
    /// Symmetries of which every other is a short product.
    pub steps: Vec<WidePerm>,
}

impl<'a> Adviser<'a> {
    pub fn new(
        engine: &'a Engine,
        endgame: Option<Endgame<'a>>,
        question: Question,
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Adviser {
            engine,
            endgame: endgame.filter(|_| question.to_move.is_none()),
            start: question.position,
            turns: engine
                .game()
                .turns_from(question.position, question.to_move)?,
            cancel: cancel.clone(),
            threads: engine.context.threads,
            steps: engine.context.keys.steps(),
        })
    }

    pub fn game(&self) -> &'a Game {
        self.engine.game()
    }

    pub fn keys(&self) -> &'a Canonicaliser {
        &self.engine.context.keys
    }

    /// With one colour, the sets that no safe move completes.
    pub fn avoided(&self) -> &'a [CellSet] {
        &self.engine.avoided
    }

    /// The symmetry that some of the `steps` make.
    pub fn symmetry(&self, route: &[usize]) -> WidePerm {
        route.iter().fold(WidePerm::IDENTITY, |so_far, &step| {
            so_far.then(&self.steps[step])
        })
    }

    /// Whether the claim's attacker succeeds within `turns`. The game must not be over.
    pub fn ask(&self, claim: &Claim, position: Position, turns: &[Player]) -> Result<Decision> {
        let query = query(claim.game, claim.attacker(), position, turns);
        let has_every_turn = self.has_every_turn(position, turns);
        self.scheduled(
            self.threads,
            has_every_turn,
            |scheduler| match has_every_turn {
                true => scheduler.settle(query),
                false => scheduler.depth_first(query),
            },
        )
    }

    /// With one colour, whether the mover wins on the `free` cells beside a Nim heap, and with which cell unless the
    /// move is in the heap.
    pub fn beside_heap(
        &self,
        taken: CellSet,
        free: CellSet,
        heap: u32,
    ) -> Result<(bool, Option<Cell>)> {
        let state = State::new(
            Position::of(taken, CellSet::EMPTY),
            free,
            [Player::First].into_iter(),
        );
        let query = Query {
            attacker: Player::First,
            aim: Aim::WinBeside { heap },
            state,
            needs_move: true,
        };
        let decision = self.scheduled(self.threads, false, |scheduler| {
            scheduler.depth_first(query)
        })?;
        Ok((decision.attacker_wins, decision.cell))
    }

    /// Whether `attacker` wins any position with these `turns`, by every method and with no endgame table.
    pub fn ask_in_full(
        &self,
        attacker: Player,
        position: Position,
        turns: &[Player],
    ) -> Result<Decision> {
        self.scheduled(self.threads, false, |scheduler| {
            scheduler.settle(query(self.game(), attacker, position, turns))
        })
    }

    /// What the pairing rule of avoidance games does for the claim's side. The opponent is to move.
    pub fn slots(&self, situation: &Situation, look: Look) -> SlotAdvice {
        self.engine.slot_advice(situation, look)
    }

    /// Whether its move is already the one whose proof seems the smallest.
    pub fn seeks_small_proofs(&self, situation: &Situation) -> bool {
        self.engine.triples.is_some()
            && self.endgame.is_none()
            && situation.turns.len() == situation.free.len()
    }

    /// If a search of residuals shows the claim, a move for its side and a lemma in `derivation`. Past the opening it
    /// looks only where the search has been, or has little to do.
    pub fn lemma(&self, situation: &Situation, derivation: &Derivation) -> Result<Option<Case>> {
        let claim = situation.claim;
        let query = query(
            claim.game,
            claim.attacker(),
            situation.position,
            situation.turns,
        );
        let is_opening = situation.position.ply() <= self.start.ply() + 1;
        let is_contested = !is_opening && !situation.their_rests().is_empty();
        let could_attack = query.state.fills_board()
            && !is_contested
            && self.engine.portfolio.suits_lemmas(claim.side);
        if claim.attacks && !could_attack || !self.has_residuals(&query) {
            return Ok(None);
        }
        let mut work = 2 * self.engine.portfolio.first_share;
        let mut threads = self.threads;
        if is_opening {
            work += 2 * self.engine.context.work.load(Relaxed);
            threads = self.engine.context.threads;
        }
        self.scheduled(threads, false, |scheduler| {
            // Keeping lemmas is slow, so it is done only for a search that is known to succeed.
            let trial = scheduler.turn(query, Method::Residuals, &mut { work })?;
            if trial.is_none_or(|decision| decision.attacker_wins != claim.attacks) {
                return Ok(None);
            }
            for _ in 0..LEMMA_TRIES {
                let mut left = work;
                let decision = scheduler.derive(query, derivation, &mut left)?;
                // With work left and no decision, Maker's zone has come out otherwise, and is not conclusive.
                if decision.is_some() || left > 0 {
                    return Ok(decision
                        .and_then(|decision| decision.grounds)
                        .map(|grounds| grounds.case));
                }
                work = work.saturating_mul(4);
            }
            Ok(None)
        })
    }

    /// Whether a search of residuals soon shows the win of the question's position.
    pub fn has_lemmas(&self, winner: Winner) -> bool {
        let Some(attacker) = winner
            .player()
            .filter(|&player| self.engine.portfolio.suits_lemmas(player))
        else {
            return false;
        };
        let query = query(self.game(), attacker, self.start, &self.turns);
        let is_open = !self.turns.is_empty() && self.game().completer(self.start).is_none();
        let mut work =
            8 * self.engine.portfolio.first_share + 2 * self.engine.context.work.load(Relaxed);
        let search = |scheduler: &Scheduler| scheduler.turn(query, Method::Residuals, &mut work);
        is_open
            && self.has_residuals(&query)
            && self
                .scheduled(self.threads, false, search)
                .is_ok_and(|found| found.is_some())
    }

    fn has_residuals(&self, query: &Query) -> bool {
        let methods = self.engine.portfolio.methods(query.attacker, &query.state);
        methods
            .iter()
            .any(|&(method, _)| method == Method::Residuals)
    }

    fn has_every_turn(&self, position: Position, turns: &[Player]) -> bool {
        position.ply() + turns.len() == self.start.ply() + self.turns.len()
    }

    /// Runs `search` within the time limit. The endgame table knows nothing of a limit on the turns.
    fn scheduled<T>(
        &self,
        threads: usize,
        has_endgame: bool,
        search: impl FnOnce(&Scheduler) -> Result<T>,
    ) -> Result<T> {
        self.cancel.check()?;
        let heartbeat = |_| !self.cancel.is_cancelled();
        let endgame = self.endgame.filter(|_| has_endgame);
        let errand = Errand {
            threads,
            endgame,
            checkpoint: None,
            openings: None,
            heartbeat: &heartbeat,
        };
        search(&Scheduler {
            engine: self.engine,
            errand,
        })
    }
}

fn query(game: &Game, attacker: Player, position: Position, turns: &[Player]) -> Query {
    let state = State::new(position, game.free(position), turns.iter().copied());
    Query {
        needs_move: true,
        ..Query::new(game, attacker, position, state)
    }
}

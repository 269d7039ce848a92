//! The prover as the writers of proofs and explanations use it: for many small questions.

use std::sync::atomic::Ordering::Relaxed;

use super::canonical::Frame;
use super::engine::{Decision, Engine, Query};
use super::portfolio::Method;
use super::residual::Derivation;
use super::state::State;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::check::{Case, Situation};
use crate::game::oracle::Oracle;
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Player, Position, Winner};

pub(crate) struct MoveOracle<'a> {
    pub(super) engine: &'a Engine,
    pub(super) endgame: Option<(&'a dyn Oracle, usize)>,
    /// The turns from the question's position on.
    pub turns: Vec<Player>,
    pub(super) start_ply: usize,
    pub cancel: Cancel,
    pub(super) heartbeat: Box<dyn Fn(u64) -> bool + Send + Sync>,
    /// For each question.
    pub threads: usize,
    /// Symmetries of which every other is a short product.
    pub steps: Vec<WidePerm>,
}

impl MoveOracle<'_> {
    /// Whether the attacker can force the game to end in their favour within `turns`, and a move with which
    /// the mover succeeds, unless any will do. The game must not be over.
    pub fn ask(&self, attacker: Player, position: Position, turns: &[Player]) -> Result<(bool, Option<Cell>)> {
        let query = self.query(attacker, position, turns);
        let methods = match query.state.turns + position.ply() == self.start_ply + self.turns.len() {
            true => self.engine.portfolio.methods(attacker, &query.state),
            false => vec![(Method::DepthFirst, 1)],
        };
        let mut slice = if self.engine.game.kind().is_race() { self.engine.portfolio.first_slice } else { u64::MAX };
        loop {
            for &(method, weight) in &methods {
                if let Some(decision) = self.decide(Query { method, ..query }, slice.saturating_mul(weight))? {
                    return Ok((decision.attacker_wins, decision.cell));
                }
            }
            slice = slice.saturating_mul(2);
        }
    }

    /// If a search of residuals shows that `side` succeeds, a move for it and a lemma in `derivation`. Past the
    /// opening it looks only where the search has been, or has little to do.
    pub(super) fn lemma(&self, situation: &Situation, derivation: &Derivation) -> Result<Option<Case>> {
        let (claim, position) = (situation.claim, situation.position);
        let query = self.query(claim.attacker(), position, situation.turns);
        let (query, is_opening) = (Query { method: Method::Residuals, ..query }, position.ply() <= self.start_ply + 1);
        let is_cut_short = situation.turns.len() < situation.free.len();
        let is_contested = !is_opening && !situation.their_rests().is_empty();
        let is_hopeless =
            claim.attacks && (is_cut_short || is_contested || !self.engine.portfolio.suits_lemmas(claim.side));
        let query = if is_opening { Query { threads: self.engine.settings.threads, ..query } } else { query };
        let mut work =
            2 * self.engine.portfolio.first_slice + if is_opening { 2 * self.engine.work.load(Relaxed) } else { 0 };
        if !self.applies(&query)
            || is_hopeless
            || self.decide(query, work)?.is_none_or(|found| found.attacker_wins != claim.attacks)
        {
            return Ok(None);
        }
        // Maker's zone can come out otherwise, and then need not be conclusive.
        for _ in 0..16 {
            let (mut left, query) = (work, Query { derivation: Some(derivation), ..query });
            match self.engine.decide(query, &mut left)? {
                None if left == 0 => work = work.saturating_mul(4),
                decision => return Ok(decision.and_then(|decision| Some(decision.grounds?.1))),
            }
        }
        Ok(None)
    }

    /// Whether a search of residuals soon shows the win of the question's position.
    pub fn has_lemmas(&self, start: Position, winner: Winner) -> bool {
        let Some(attacker) = winner.player().filter(|&player| self.engine.portfolio.suits_lemmas(player)) else {
            return false;
        };
        let query = Query { method: Method::Residuals, ..self.query(attacker, start, &self.turns) };
        let is_open = !self.turns.is_empty() && self.engine.game.completer(start).is_none();
        let work = 8 * self.engine.portfolio.first_slice + 2 * self.engine.work.load(Relaxed);
        is_open && self.applies(&query) && self.engine.decide(query, &mut { work }).is_ok_and(|found| found.is_some())
    }

    fn applies(&self, query: &Query) -> bool {
        self.engine.portfolio.methods(query.attacker, &query.state).iter().any(|&(method, _)| method == query.method)
    }

    fn query(&self, attacker: Player, position: Position, turns: &[Player]) -> Query<'_> {
        let is_whole = position.ply() + turns.len() == self.start_ply + self.turns.len();
        let state = State::new(position, self.engine.game.free(position), turns.iter().copied());
        let query = self.engine.query(attacker, position, state, &*self.heartbeat);
        Query { needs_move: true, threads: self.threads, endgame: self.endgame.filter(|_| is_whole), ..query }
    }

    /// With one colour, whether the mover wins on the `free` cells beside a Nim heap, and with which cell unless the
    /// move is in the heap.
    pub fn beside_heap(
        &self,
        taken: CellSet,
        free: CellSet,
        heap: u32,
        needs_move: bool,
    ) -> Result<(bool, Option<Cell>)> {
        let position = Position::of(taken, CellSet::EMPTY);
        let state = State::new(position, free, [Player::First].into_iter());
        let query = Query { state, margin: heap as i32, needs_move, ..self.query(Player::First, position, &[]) };
        let decision = self.decide(query, u64::MAX)?.ok_or(Error::Cancelled)?;
        Ok((decision.attacker_wins, decision.cell))
    }

    fn decide(&self, query: Query, mut work: u64) -> Result<Option<Decision>> {
        self.cancel.check()?;
        self.engine.decide(query, &mut work)
    }

    /// The symmetry between two positions that have one key, as places in `steps`.
    pub fn route(&self, from: &Frame, to: &Frame) -> Vec<usize> {
        self.engine.canonicaliser.route(from, to)
    }

    pub fn symmetry(&self, route: &[usize]) -> WidePerm {
        route.iter().fold(WidePerm::IDENTITY, |so_far, &step| so_far.then(&self.steps[step]))
    }
}

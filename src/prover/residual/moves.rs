//! Tries a node's moves, until one wins or the zones of the refutations leave none.

use super::cache::Match;
use super::family::Node;
use super::search::{Found, Residual, Turn};
use super::survey::Survey;
use super::win::Win;
use crate::game::Cells;
use crate::prover::shared::keys::Key;
use crate::prover::shared::trail::Abandoned;
use crate::prover::technique::Technique;
use crate::verify::Rule;

/// Threads part at a node once its moves have taken this many nodes.
const SHARED_FROM: u64 = 8;

/// The loser's moves at a node, as they are refuted.
struct Refutations<const N: usize> {
    open: Cells<N>,
    zone: Cells<N>,
    /// Where they start in [`Residual::refutations`].
    first: usize,
}

impl<const N: usize> Residual<'_, N> {
    /// Tries the mover's cells, the heaviest first. Maker has a double threat at each of `forks`.
    pub(super) fn by_moves(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        forks: Cells<N>,
        turn: Turn<N>,
    ) -> Found<N> {
        let mut refuted = Refutations {
            open: survey.live,
            zone: Cells::EMPTY,
            first: self.refutations.len(),
        };
        if !turn.is_makers && self.techniques.has(Technique::Threats) {
            for cell in forks.members() {
                let fork = self.fork(node, cell);
                self.refute(&mut refuted, fork, Cells::EMPTY);
            }
        }
        let found = self.try_moves(node, survey, turn, &mut refuted).map(|win| {
            win.unwrap_or_else(|| {
                let cases = || {
                    Rule::Cases(
                        self.refutations[refuted.first..]
                            .iter()
                            .map(Win::as_case)
                            .collect(),
                    )
                };
                self.derived(node, !turn.is_makers, None, refuted.zone, cases)
            })
        });
        self.refutations.truncate(refuted.first);
        found
    }

    /// The mover's win, or `None` once every move is refuted.
    fn try_moves(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        turn: Turn<N>,
        refuted: &mut Refutations<N>,
    ) -> Result<Option<Win<N>>, Abandoned> {
        let is_makers = turn.is_makers;
        let nodes = self.trail.nodes;
        let top = self.arena.top;
        let mut lemmas_seen = 0;
        let mut put_off = Cells::EMPTY;
        let key = self.trail.last().copied().unwrap_or(0);
        let mut passed = 0;
        let whereabouts = self.slice.whereabouts;
        // Threads post only their moves. Ranks post the node too, so as to take its moves in turn.
        let _presence = whereabouts.has_ranks().then(|| whereabouts.enter(key));
        loop {
            let lemmas = self.caches[usize::from(!is_makers)].added;
            if lemmas != std::mem::replace(&mut lemmas_seen, lemmas) {
                self.refute_by_lemmas(node, survey.live, !is_makers, refuted);
            }
            self.trail
                .note_progress((survey.live - refuted.open).len(), survey.live.len());
            if refuted.open.is_empty() {
                return Ok(None);
            }
            let is_last_resort = refuted.open.is_within(put_off);
            let cell = survey.best(refuted.open - put_off.only_if(!is_last_resort), is_makers);
            if let Some(refutation) = self.by_dominance(node, survey, cell, refuted) {
                self.refute(refuted, refutation, Cells::one(cell));
                continue;
            }
            // Threads share a node's first move, since it often settles the node, and then part.
            let move_key = key.wrapping_mul(2 * cell as Key + 3);
            if !is_last_resort && self.trail.nodes - nodes >= SHARED_FROM {
                let is_occupied = whereabouts.is_occupied(move_key);
                if is_occupied || passed < whereabouts.ranks_ahead(key) % refuted.open.len() {
                    (put_off, passed) = (
                        put_off | Cells::one(cell),
                        passed + usize::from(!is_occupied),
                    );
                    continue;
                }
            }
            let presence = whereabouts.enter(move_key);
            let child = match is_makers {
                true => node.taken(cell, &mut self.arena),
                false => node.blocked(Cells::one(cell), &mut self.arena),
            };
            // Breaker's search for pairs has chosen among all the moves.
            let after = self.solve(
                &child,
                Turn {
                    is_makers: !is_makers,
                    has_tried_pairs: !is_makers,
                    ..turn
                },
            )?;
            drop(presence);
            if after.maker_wins == is_makers {
                let is_needed = !is_makers || child.used_within(after.zone, &self.arena).has(cell);
                return Ok(Some(if is_needed { after.by(cell) } else { after }));
            }
            self.arena.top = top;
            self.refute(refuted, after, Cells::one(cell));
        }
    }

    /// Takes in a win that the opponent has after the move `tried`, and after any other outside its zone.
    fn refute(&mut self, refuted: &mut Refutations<N>, win: Win<N>, tried: Cells<N>) {
        let answered = if self.techniques.has(Technique::Zones) {
            refuted.open - win.zone
        } else {
            tried
        };
        if !answered.is_empty() {
            refuted.open = refuted.open - answered;
            refuted.zone |= win.zone;
            self.refutations.push(win);
        }
    }

    /// Takes the opponent's known wins, first those that answer the most moves for the fewest new cells of zone.
    fn refute_by_lemmas(
        &mut self,
        node: &Node<N>,
        live: Cells<N>,
        is_makers: bool,
        refuted: &mut Refutations<N>,
    ) {
        if !self.techniques.has(Technique::Zones) {
            return;
        }
        self.find_lemmas(node, is_makers);
        loop {
            let useful = self
                .matches
                .iter()
                .filter(|found| !refuted.open.is_within(found.zone));
            let cost = |found: &&Match<N>| {
                256 * ((found.zone & live) - refuted.zone).len() / (refuted.open - found.zone).len()
            };
            let Some(&found) = useful.min_by_key(cost) else {
                return;
            };
            let win = self.by_lemma(node, is_makers, found, live);
            self.refute(refuted, win, Cells::EMPTY);
        }
    }

    pub(super) fn find_lemmas(&mut self, node: &Node<N>, are_makers: bool) {
        let [own, opposed] = if are_makers {
            [node.maker, node.breaker]
        } else {
            [node.breaker, node.maker]
        };
        self.arena.work +=
            self.caches[usize::from(are_makers)].find(own, opposed, &mut self.matches);
    }

    /// If a move that is at least as good as `cell` has been refuted, that refutation with the two exchanged.
    fn by_dominance(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        cell: usize,
        refuted: &Refutations<N>,
    ) -> Option<Win<N>> {
        let closed =
            (survey.live - refuted.open).only_if(self.techniques.has(Technique::Dominance));
        let mut better = survey.company(cell) & closed;
        if better.is_empty() && !closed.is_empty() {
            better = node.dominators(cell, closed, &mut self.arena);
        }
        let better = (better & refuted.zone)
            .members()
            .chain(better.members())
            .next()?;
        let win = *self.refutations[refuted.first..]
            .iter()
            .find(|win| !win.zone.has(better))?;
        Some(self.exchanged(node, win, [cell, better]))
    }
}

//! Maker-Breaker games with alternate turns and no limit on them, searched depth first on the residual family.
//!
//! Every verdict has a zone: the winner still wins if the loser is given every free cell outside it. So one
//! refutation answers all the moves outside its zone.

mod cache;
mod derivation;
mod family;
mod memory;
mod survey;
mod verdict;

use cache::{LemmaCache, Match};
pub(crate) use derivation::{Derivation, LemmaId};
use family::{Glance, Node};
use survey::{Scale, Survey};
pub(super) use verdict::Verdict;

use super::arena::SetArena;
use super::defence::{Defender, MOST_RESTS, Odds, Pairing};
use super::shared::{Meter, SharedSearch, WORK_BETWEEN_POLLS};
use super::state::{Side, State};
use super::technique::{Technique, Techniques};
use super::transposition::Key;
use super::tuning::Tuning;
use crate::base::threads::with_stack;
use crate::check::Rule;
use crate::game::{CellSet, Cells, Game, Player};

/// Threads part at a node once its moves have taken this many nodes.
const SHARED_FROM: u64 = 8;

/// Whether there are so many sets for each cell that Breaker wins by cutting them, and seldom by pairs.
pub(super) fn is_dense(sets: &[CellSet], cells: usize) -> bool {
    sets.len() > 12 * cells
}

/// The search must stop, or another thread has settled a node above.
struct Abandoned;

type Found<const N: usize> = Result<Verdict<N>, Abandoned>;

/// How a node is reached.
#[derive(Clone, Copy)]
struct Turn<'a, const N: usize> {
    is_makers: bool,
    /// The best pairs of the node above.
    pairing: &'a Pairing<N>,
    /// Whether a search for pairs has already failed here, or in effect here.
    has_tried_pairs: bool,
}

/// The loser's moves at a node, as they are refuted.
struct Refutations<const N: usize> {
    open: Cells<N>,
    zone: Cells<N>,
    /// Where they start in [`Residual::refutations`].
    first: usize,
}

pub(super) struct Residual<'a, const N: usize> {
    shared: &'a SharedSearch<'a>,
    maker: Player,
    is_dense: bool,
    techniques: Techniques,
    tuning: &'a Tuning,
    derivation: Option<&'a Derivation>,
    arena: SetArena<N>,
    scale: Scale,
    /// One for each level of the search, kept off the stack.
    surveys: Vec<Box<Survey<N>>>,
    defender: Defender<N>,
    odds: Odds,
    /// Breaker's and Maker's.
    caches: [LemmaCache<N>; 2],
    matches: Vec<Match<N>>,
    refutations: Vec<Verdict<N>>,
    /// The keys from the root down.
    path: Vec<Key>,
    /// Nodes at this depth or below are to be abandoned.
    abandon_from: usize,
    meter: Meter,
}

impl<'a, const N: usize> Residual<'a, N> {
    pub fn new(shared: &'a SharedSearch<'a>, game: &Game, maker: Player, derivation: Option<&'a Derivation>) -> Self {
        let (techniques, tuning) = (shared.techniques, shared.tuning);
        let is_dense = is_dense(game.set_masks(maker), game.rules().cells);
        Residual {
            shared,
            maker,
            is_dense,
            techniques,
            tuning,
            derivation,
            arena: SetArena::new(),
            scale: Scale::new([if is_dense { tuning.cutting_base } else { tuning.pairing_base }, tuning.maker_base]),
            surveys: Vec::new(),
            defender: Defender::new(techniques, shared.seed()),
            odds: Odds::default(),
            caches: [(); 2].map(|()| LemmaCache::new(tuning.lemmas.max(1) as usize)),
            matches: Vec::new(),
            refutations: Vec::new(),
            path: Vec::new(),
            abandon_from: usize::MAX,
            meter: Meter::default(),
        }
    }

    /// `None` if the search was stopped first. Maker must have no complete set.
    pub fn run(mut self, game: &Game, state: State<N>) -> Option<Verdict<N>> {
        let (owned, breaker) = (state.owned[self.maker as Side], state.owned[self.maker.opponent() as Side]);
        let sets = self.arena.add(game.set_masks(self.maker), |set| !set.meets(breaker));
        let mut node = Node { sets, free: state.free | owned, maker: Cells::EMPTY, breaker };
        for cell in owned.members() {
            node = node.taken(cell, &mut self.arena);
            node.sets = self.arena.keep_only(node.sets);
        }
        let turn =
            Turn { is_makers: state.mover() == self.maker as Side, pairing: &Pairing::new(), has_tried_pairs: false };
        let verdict = self.solve(&node, turn).ok();
        self.poll();
        verdict
    }

    fn solve(&mut self, node: &Node<N>, turn: Turn<N>) -> Found<N> {
        self.meter.nodes += 1;
        self.arena.work += 100;
        if self.arena.work + self.defender.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        if self.path.len() > self.abandon_from || self.abandon_from == 0 {
            return Err(Abandoned);
        }
        let top = self.arena.top;
        let found = with_stack(|| self.by_short_cuts(node, turn));
        self.arena.top = top;
        found
    }

    /// The tests that need no survey, the cheapest first.
    fn by_short_cuts(&mut self, node: &Node<N>, turn: Turn<N>) -> Found<N> {
        let glance = node.glance(&self.arena);
        if glance.live.is_empty() {
            return Ok(self.by_pairs(node, &Pairing::new(), Cells::EMPTY));
        } else if let Some(found) = self.by_threats(node, &glance, turn)? {
            return Ok(found);
        }
        if self.techniques.has(Technique::Lemmas) {
            self.find_lemmas(node, turn.is_makers);
            if let Some(&found) = self.matches.iter().min_by_key(|found| (found.zone & glance.live).len()) {
                return Ok(self.by_lemma(node, turn.is_makers, found, glance.live));
            }
        }
        let mut pairing = *turn.pairing;
        if !turn.has_tried_pairs && node.sets.len() <= MOST_RESTS {
            let mut patience = if self.is_dense { 0 } else { glance.live.len() * self.tuning.patience as usize / 100 };
            // The root is worth a share of all the work, since pairs there settle everything.
            let is_root = self.meter.nodes == 1 && !self.is_dense;
            patience += if is_root { self.shared.root_steps(node.sets.len()) } else { 0 };
            if is_root || self.odds.is_worth_trying(glance.potential) {
                let zone =
                    self.defender.search(self.arena.get(node.sets), node.free, &mut pairing, !turn.is_makers, patience);
                self.odds.record(glance.potential, zone.is_some());
                if let Some(zone) = zone {
                    return Ok(self.by_pairs(node, &pairing, zone));
                }
            }
        }
        let mut survey = self.surveys.pop().unwrap_or_else(Survey::blank);
        survey.take(node, &self.scale, &mut self.arena);
        let turn = Turn { pairing: &pairing, has_tried_pairs: true, ..turn };
        let found = match self.by_reduction(node, &survey, turn) {
            Ok(None) => self.by_memory_or_moves(node, &survey, glance.forks, turn),
            Ok(Some(verdict)) => Ok(verdict),
            Err(Abandoned) => Err(Abandoned),
        };
        self.surveys.push(survey);
        found
    }

    /// Wins at once, double threats and forced moves.
    fn by_threats(
        &mut self,
        node: &Node<N>,
        glance: &Glance<N>,
        turn: Turn<N>,
    ) -> Result<Option<Verdict<N>>, Abandoned> {
        let (threats, is_forcing) = (glance.threats, self.techniques.has(Technique::ForcedMoves));
        Ok(match turn.is_makers {
            true if !threats.is_empty() => Some(self.completion(node, threats.lowest())),
            true if is_forcing && !glance.forks.is_empty() => Some(self.fork(node, glance.forks.lowest())),
            false if is_forcing && threats.has_several() => {
                let cases = [threats, threats.without_lowest()].map(|cells| self.completion(node, cells.lowest()));
                Some(self.by_cases(node, None, &cases))
            }
            false if is_forcing && !threats.is_empty() => {
                let blocked = node.blocked(threats, &mut self.arena);
                let after = self.solve(&blocked, Turn { is_makers: true, has_tried_pairs: false, ..turn })?;
                Some(match after.maker_wins {
                    true => {
                        let cases = [self.completion(node, threats.lowest()), after];
                        self.by_cases(node, None, &cases)
                    }
                    false => after.by(threats.lowest()),
                })
            }
            _ => None,
        })
    }

    /// Replaces the game with a smaller one that has the same winner.
    fn by_reduction(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        turn: Turn<N>,
    ) -> Result<Option<Verdict<N>>, Abandoned> {
        let techniques = self.techniques;
        let both = |pair: [usize; 2]| pair.into_iter().collect::<Cells<N>>();
        if techniques.has(Technique::Twins)
            && let Some(pair) = survey.twins()
        {
            let reduced = node.blocked(both(pair), &mut self.arena);
            let found = self.solve(&reduced, turn)?;
            return Ok(Some(if found.maker_wins { found } else { self.with_pair(node, pair, found) }));
        }
        if techniques.has(Technique::Captures)
            && let Some(pair) = survey.captured(node, &self.arena)
        {
            // The second cell is now in no set.
            let reduced = node.taken(pair[0], &mut self.arena);
            let reduced = Node { free: node.free - both(pair), maker: node.maker | both(pair), ..reduced };
            let found = self.solve(&reduced, turn)?;
            let is_used = found.maker_wins && reduced.used_within(found.zone, &self.arena).has(pair[0]);
            return Ok(Some(if is_used { self.with_pair(node, pair, found) } else { found }));
        }
        if turn.is_makers
            && techniques.has(Technique::Threats)
            && let Some([reply, threat]) = survey.free_threat()
        {
            let threatening = node.taken(threat, &mut self.arena);
            let reduced = threatening.blocked(Cells::one(reply), &mut self.arena);
            let found = self.solve(&reduced, turn)?;
            return Ok(Some(if !found.maker_wins {
                self.with_pair(node, [reply, threat], found)
            } else if reduced.used_within(found.zone, &self.arena).has(threat) {
                let cases = [self.completion(&threatening, reply), found];
                self.by_cases(node, Some(threat), &cases)
            } else {
                found
            }));
        }
        if turn.is_makers
            && techniques.has(Technique::Parts)
            && let Some(part) = survey.part()
        {
            let mut lemmas = [Verdict::default(); 2];
            for (other, lemma) in [survey.live - part, part].into_iter().zip(&mut lemmas) {
                let alone = node.blocked(other, &mut self.arena);
                *lemma = self.solve(&alone, Turn { has_tried_pairs: false, ..turn })?;
                if lemma.maker_wins {
                    return Ok(Some(*lemma));
                }
            }
            let parts = || Rule::Block { pairs: Vec::new(), parts: lemmas.map(|part| part.lemma).to_vec() };
            return Ok(Some(self.derived(node, false, None, lemmas[0].zone | lemmas[1].zone, parts)));
        }
        Ok(None)
    }

    /// Tries the mover's cells, the heaviest first. Maker has a double threat at each of `forks`.
    fn by_moves(&mut self, node: &Node<N>, survey: &Survey<N>, forks: Cells<N>, turn: Turn<N>) -> Found<N> {
        let mut refuted = Refutations { open: survey.live, zone: Cells::EMPTY, first: self.refutations.len() };
        if !turn.is_makers && self.techniques.has(Technique::Threats) {
            for cell in forks.members() {
                let fork = self.fork(node, cell);
                self.refute(&mut refuted, fork, Cells::EMPTY);
            }
        }
        let found = self.try_moves(node, survey, turn, &mut refuted).map(|win| {
            win.unwrap_or_else(|| {
                let cases = || Rule::Cases(self.refutations[refuted.first..].iter().map(Verdict::as_case).collect());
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
    ) -> Result<Option<Verdict<N>>, Abandoned> {
        let (is_makers, nodes, top) = (turn.is_makers, self.meter.nodes, self.arena.top);
        let (mut lemmas_seen, mut put_off) = (0, Cells::EMPTY);
        let (key, mut passed) = (self.path.last().copied().unwrap_or(0), 0);
        let _presence = self.shared.peers.and_then(|_| self.shared.claim(key));
        loop {
            let lemmas = self.caches[usize::from(!is_makers)].added;
            if lemmas != std::mem::replace(&mut lemmas_seen, lemmas) {
                self.refute_by_lemmas(node, survey.live, !is_makers, refuted);
            }
            self.shared.frontier.note(self.path.len() - 1, (survey.live - refuted.open).len(), survey.live.len());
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
            if !is_last_resort && self.meter.nodes - nodes >= SHARED_FROM {
                let is_claimed = self.shared.is_claimed(move_key);
                if is_claimed || passed < self.shared.ranks_ahead(key) % refuted.open.len() {
                    (put_off, passed) = (put_off | Cells::one(cell), passed + usize::from(!is_claimed));
                    continue;
                }
            }
            let claim = self.shared.claim(move_key);
            let child = match is_makers {
                true => node.taken(cell, &mut self.arena),
                false => node.blocked(Cells::one(cell), &mut self.arena),
            };
            // Breaker's search for pairs has chosen among all the moves.
            let after = self.solve(&child, Turn { is_makers: !is_makers, has_tried_pairs: !is_makers, ..turn })?;
            drop(claim);
            if after.maker_wins == is_makers {
                let is_needed = !is_makers || child.used_within(after.zone, &self.arena).has(cell);
                return Ok(Some(if is_needed { after.by(cell) } else { after }));
            }
            self.arena.top = top;
            self.refute(refuted, after, Cells::one(cell));
        }
    }

    /// Takes in a win that the opponent has after the move `tried`, and after any other outside its zone.
    fn refute(&mut self, refuted: &mut Refutations<N>, win: Verdict<N>, tried: Cells<N>) {
        let answered = if self.techniques.has(Technique::Zones) { refuted.open - win.zone } else { tried };
        if !answered.is_empty() {
            refuted.open = refuted.open - answered;
            refuted.zone |= win.zone;
            self.refutations.push(win);
        }
    }

    /// Takes the opponent's known wins, first those that answer the most moves for the fewest new cells of zone.
    fn refute_by_lemmas(&mut self, node: &Node<N>, live: Cells<N>, is_makers: bool, refuted: &mut Refutations<N>) {
        if !self.techniques.has(Technique::Zones) {
            return;
        }
        self.find_lemmas(node, is_makers);
        loop {
            let useful = self.matches.iter().filter(|found| !refuted.open.is_within(found.zone));
            let cost = |found: &&Match<N>| {
                256 * ((found.zone & live) - refuted.zone).len() / (refuted.open - found.zone).len()
            };
            let Some(&found) = useful.min_by_key(cost) else { return };
            let win = self.by_lemma(node, is_makers, found, live);
            self.refute(refuted, win, Cells::EMPTY);
        }
    }

    fn find_lemmas(&mut self, node: &Node<N>, are_makers: bool) {
        let [own, opposed] = if are_makers { [node.maker, node.breaker] } else { [node.breaker, node.maker] };
        self.arena.work += self.caches[usize::from(are_makers)].find(own, opposed, &mut self.matches);
    }

    /// If a move that is at least as good as `cell` has been refuted, that refutation with the two exchanged.
    fn by_dominance(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        cell: usize,
        refuted: &Refutations<N>,
    ) -> Option<Verdict<N>> {
        let closed = (survey.live - refuted.open).only_if(self.techniques.has(Technique::Dominance));
        let mut better = survey.company(cell) & closed;
        if better.is_empty() && !closed.is_empty() {
            better = node.dominators(cell, closed, &mut self.arena);
        }
        let better = (better & refuted.zone).members().chain(better.members()).next()?;
        let win = *self.refutations[refuted.first..].iter().find(|win| !win.zone.has(better))?;
        Some(self.exchanged(node, win, [cell, better]))
    }
}

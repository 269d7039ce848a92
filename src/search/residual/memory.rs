//! What the search remembers, and how its threads hear of each other.

use super::derivation::Remembered;
use super::family::{Node, digest};
use super::survey::Survey;
use super::{Abandoned, Found, Residual, Turn, Verdict};
use crate::check::{Relabelling, Rule};
use crate::game::Cells;
use crate::search::canonical::Frame;
use crate::search::technique::Technique;
use crate::search::transposition::{Entry, Key};

/// Turning a family costs as much as a survey. With a small group, that pays for a large one only near the root.
const ALWAYS_TURNED: usize = 64;
const TURNED_DEPTH: usize = 4;

impl<const N: usize> Residual<'_, N> {
    pub(super) fn by_memory_or_moves(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        forks: Cells<N>,
        turn: Turn<N>,
    ) -> Found<N> {
        let (key, frame) = self.key(node, survey, turn.is_makers);
        let (depth, nodes) = (self.path.len(), self.meter.nodes);
        let verdict = loop {
            if let Some(verdict) = self.recall(node, key, &frame) {
                return Ok(verdict);
            }
            self.path.push(key);
            let found = self.by_moves(node, survey, forks, turn);
            self.path.pop();
            let is_settled_elsewhere = self.abandon_from == depth && depth > 0;
            if is_settled_elsewhere {
                self.abandon_from = usize::MAX;
            }
            match found {
                Ok(verdict) => break verdict,
                Err(Abandoned) if is_settled_elsewhere => {}
                Err(Abandoned) => return Err(Abandoned),
            }
        };
        self.remember(key, &frame, verdict, nodes);
        if self.techniques.has(Technique::Lemmas) {
            let stones = if verdict.maker_wins { node.used_within(verdict.zone, &self.arena) } else { node.breaker };
            let stones = verdict.cell.map_or(stones, |cell| stones.with(cell.into()));
            self.caches[usize::from(verdict.maker_wins)].add(stones, verdict.zone, verdict.lemma);
        }
        Ok(verdict)
    }

    /// A hash of the rests, turned to a standard orientation where that pays.
    fn key(&mut self, node: &Node<N>, survey: &Survey<N>, is_makers_turn: bool) -> (Key, Frame) {
        let (canonicaliser, rests) = (self.shared.canonicaliser, node.rests(&self.arena));
        let is_cheap = node.sets.len() <= ALWAYS_TURNED || self.path.len() <= TURNED_DEPTH;
        let (key, frame) = if canonicaliser.is_large() || is_cheap && !canonicaliser.generators().is_empty() {
            let frame = canonicaliser.frame(&survey.marks());
            let images = canonicaliser.images(&frame, survey.live);
            (
                digest(rests.map(|rest| rest.members().map(|cell| usize::from(images[cell])).collect::<Cells<N>>())),
                frame,
            )
        } else {
            (digest(rests), Frame::default())
        };
        self.arena.work += 200 + 4 * node.sets.len() as u64;
        // A lemma is about one player's sets, though a verdict holds for any that are equal.
        let maker = if self.derivation.is_some() { self.maker as u8 } else { 0 };
        (
            key ^ Key::from(2 * maker + u8::from(is_makers_turn))
                .wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645),
            frame,
        )
    }

    fn recall(&self, node: &Node<N>, key: Key, frame: &Frame) -> Option<Verdict<N>> {
        let known = self.known(key)?;
        let back = |cells: Cells<N>| self.shared.canonicaliser.turned(frame, cells, true);
        let (zone, cell) = (back(known.zone.resized()), known.cell.map(|cell| back(Cells::one(cell.into())).lowest()));
        let rule = || {
            let route = self.shared.canonicaliser.route(&known.frame, frame);
            Rule::Like { lemma: known.lemma, relabelling: Relabelling::Symmetries(route) }
        };
        Some(self.derived(node, known.maker_wins, cell, zone, rule))
    }

    fn known(&self, key: Key) -> Option<Remembered> {
        if let Some(derivation) = self.derivation {
            return derivation.lock().remembered.get(&key).copied();
        }
        let Entry::Settled { side, zone, cell } = self.shared.memory.get(key)? else { return None };
        Some(Remembered { maker_wins: side == 1, zone, cell, lemma: 0, frame: Frame::default() })
    }

    fn remember(&mut self, key: Key, frame: &Frame, verdict: Verdict<N>, entered: u64) {
        let turned = |cells: Cells<N>| self.shared.canonicaliser.turned(frame, cells, false);
        let Verdict { maker_wins, lemma, .. } = verdict;
        let (zone, cell) =
            (turned(verdict.zone).resized(), verdict.cell.map(|cell| turned(Cells::one(cell.into())).lowest() as u8));
        match self.derivation {
            Some(derivation) => drop(
                derivation.lock().remembered.insert(key, Remembered { maker_wins, zone, cell, lemma, frame: *frame }),
            ),
            None => {
                self.shared.store(key, Entry::Settled { side: maker_wins.into(), zone, cell }, &mut self.meter, entered)
            }
        }
    }

    /// Reports the work done, and finds out what is no longer worth doing.
    #[cold]
    pub(super) fn poll(&mut self) {
        self.arena.work += std::mem::take(&mut self.defender.work);
        if let Some(derivation) = self.derivation {
            self.shared.admit_derivation(derivation.lock().bytes());
        }
        let goes_on = self.shared.report(&mut self.meter, &mut self.arena);
        let settled = self.path.iter().skip(1).position(|&key| self.shared.has_others() && self.known(key).is_some());
        self.abandon_from =
            self.abandon_from.min(if goes_on { settled.map_or(usize::MAX, |depth| depth + 1) } else { 0 });
    }
}

//! What the search of residuals remembers under its keys.

use super::derivation::{Derivation, Remembered};
use super::family::{Node, digest};
use super::search::{Found, Residual, Turn};
use super::survey::Survey;
use super::win::Win;
use crate::game::Cells;
use crate::prover::shared::context::needs_memory;
use crate::prover::shared::keys::{Frame, Key, KeyKind, mixed};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::Technique;
use crate::verify::{Relabelling, Rule};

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
        let nodes = self.trail.nodes;
        let win = loop {
            if let Some(win) = self.recall(node, key, &frame) {
                return Ok(win);
            }
            self.trail.enter(key);
            let found = self.by_moves(node, survey, forks, turn);
            self.trail.leave();
            if let Ok(win) = found {
                break win;
            }
            // Unless more than this node is abandoned, another thread has settled it, and it can be recalled.
            self.trail.goes_on()?;
        };
        self.remember(key, &frame, win, nodes);
        if self.techniques.has(Technique::Lemmas) {
            let stones = if win.maker_wins {
                node.used_within(win.zone, &self.arena)
            } else {
                node.breaker
            };
            let stones = win.cell.map_or(stones, |cell| stones.with(cell.into()));
            self.caches[usize::from(win.maker_wins)].add(stones, win.zone, win.lemma);
        }
        Ok(win)
    }

    /// A hash of the rests, turned to a standard orientation where that pays.
    fn key(&mut self, node: &Node<N>, survey: &Survey<N>, is_makers_turn: bool) -> (Key, Frame) {
        let canonicaliser = &self.slice.context.keys;
        let rests = node.rests(&self.arena);
        let is_cheap = node.sets.len() <= ALWAYS_TURNED || self.trail.depth() <= TURNED_DEPTH;
        let (key, frame) =
            if canonicaliser.is_large() || is_cheap && !canonicaliser.generators().is_empty() {
                let frame = canonicaliser.frame(&survey.marks());
                let images = canonicaliser.images(&frame, survey.live);
                (
                    digest(rests.map(|rest| {
                        rest.members()
                            .map(|cell| usize::from(images[cell]))
                            .collect::<Cells<N>>()
                    })),
                    frame,
                )
            } else {
                (digest(rests), Frame::default())
            };
        self.arena.work += 200 + 4 * node.sets.len() as u64;
        // A lemma is about one player's sets, though a win holds for any that are equal.
        let maker = if self.derivation.is_some() {
            self.maker as Key
        } else {
            0
        };
        let kind = if is_makers_turn {
            KeyKind::MakersTurn
        } else {
            KeyKind::BreakersTurn
        };
        (kind.applied_to(key ^ mixed(maker)), frame)
    }

    fn recall(&self, node: &Node<N>, key: Key, frame: &Frame) -> Option<Win<N>> {
        let known = remembered(self.slice, self.derivation, key)?;
        let keys = &self.slice.context.keys;
        let zone = keys.turned_back(frame, known.zone.resized());
        let cell = known.cell.map(|cell| {
            keys.turned_back(frame, Cells::<N>::one(cell.into()))
                .lowest()
        });
        let rule = || {
            let route = keys.route(&known.frame, frame);
            Rule::Like {
                lemma: known.lemma,
                relabelling: Relabelling::Symmetries(route),
            }
        };
        Some(self.derived(node, known.maker_wins, cell, zone, rule))
    }

    fn remember(&mut self, key: Key, frame: &Frame, win: Win<N>, nodes_before: u64) {
        let turned = |cells: Cells<N>| self.slice.context.keys.turned(frame, cells);
        let entry = Remembered {
            maker_wins: win.maker_wins,
            zone: turned(win.zone).resized(),
            cell: win
                .cell
                .map(|cell| turned(Cells::one(cell.into())).lowest() as u8),
            lemma: win.lemma,
            frame: *frame,
        };
        match self.derivation {
            Some(derivation) => drop(derivation.lock().remembered.insert(key, entry)),
            None => self.trail.store(key, entry, nodes_before),
        }
    }

    /// The root is never abandoned, since nothing above it would recall it.
    pub(super) fn poll(&mut self) {
        self.arena.work += std::mem::take(&mut self.pair_search.work);
        if self.derivation.is_some_and(Derivation::is_too_large) {
            self.slice.fail(needs_memory("the proof"));
        }
        let is_settled = |key| remembered(self.slice, self.derivation, key).is_some();
        self.trail.poll(
            std::mem::take(&mut self.arena.work),
            self.arena.bytes(),
            |&key, depth| depth > 0 && is_settled(key),
        );
    }
}

fn remembered(slice: &Slice, derivation: Option<&Derivation>, key: Key) -> Option<Remembered> {
    match derivation {
        Some(derivation) => derivation.lock().remembered.get(&key).copied(),
        None => slice.table.get(key),
    }
}

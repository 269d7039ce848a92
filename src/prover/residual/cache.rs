//! Recent wins, kept in a form that other positions can use.

use super::derivation::LemmaId;
use crate::base::vector::vectorised;
use crate::game::Cells;

const RUN: usize = 16;

/// Each entry says that a player who has its stones wins moving second, if the opponent has no cell of its zone.
pub(super) struct LemmaCache<const N: usize> {
    stones: Vec<Cells<N>>,
    /// With the stones.
    zones: Vec<Cells<N>>,
    lemmas: Vec<LemmaId>,
    capacity: usize,
    /// How many have ever been added.
    pub added: usize,
}

/// An entry that applies once the player takes `missing`, which is one cell or none.
#[derive(Clone, Copy)]
pub(super) struct Match<const N: usize> {
    pub missing: Cells<N>,
    pub zone: Cells<N>,
    pub lemma: LemmaId,
}

impl<const N: usize> LemmaCache<N> {
    pub fn new(capacity: usize) -> Self {
        LemmaCache {
            stones: Vec::new(),
            zones: Vec::new(),
            lemmas: Vec::new(),
            capacity,
            added: 0,
        }
    }

    /// The oldest entry makes room.
    pub fn add(&mut self, stones: Cells<N>, zone: Cells<N>, lemma: LemmaId) {
        let at = self.added % self.capacity;
        if at == self.stones.len() {
            // An empty place needs every cell, so nothing matches it.
            self.stones.resize(at + RUN, !Cells::EMPTY);
            self.zones.resize(at + RUN, !Cells::EMPTY);
            self.lemmas.resize(at + RUN, lemma);
        }
        (self.stones[at], self.zones[at], self.lemmas[at]) = (stones, stones | zone, lemma);
        self.added += 1;
    }

    /// Replaces `matches` with those for a player who has `own`, against `opposed`. Gives the work done.
    pub fn find(&self, own: Cells<N>, opposed: Cells<N>, matches: &mut Vec<Match<N>>) -> u64 {
        matches.clear();
        let misfit = |stones: Cells<N>, zone: Cells<N>| {
            ((stones - own).without_lowest() | zone & opposed).folded()
        };
        let runs = self
            .stones
            .as_chunks::<RUN>()
            .0
            .iter()
            .zip(self.zones.as_chunks::<RUN>().0);
        vectorised(
            #[inline(always)]
            || {
                for (run, (stones, zones)) in runs.enumerate() {
                    if (0..RUN).fold(u64::MAX, |least, at| {
                        least.min(misfit(stones[at], zones[at]))
                    }) == 0
                    {
                        for at in (0..RUN).filter(|&at| misfit(stones[at], zones[at]) == 0) {
                            let lemma = self.lemmas[run * RUN + at];
                            matches.push(Match {
                                missing: stones[at] - own,
                                zone: zones[at] - own,
                                lemma,
                            });
                        }
                    }
                }
            },
        );
        self.stones.len() as u64 / 4
    }
}

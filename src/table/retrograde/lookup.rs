//! A finished slice in the form that its parents read: a score for every key, not only for classes.
//!
//! Each class's score is written to its whole orbit, so a parent never canonicalises a child.

use crate::base::vector::vectorised;
use crate::game::Player;
use crate::game::symmetry::Perm;
use crate::table::index::Shape;
use crate::table::kernel::{Hashed, Key, Ranks, Row};
use crate::table::retrograde::job::StageJob;

/// A slice gets a slot for every key while at least one key in this many is live.
const DENSE_UP_TO: u64 = 48;
/// Orbits are written for this many keys at a time, which stay in the nearest cache meanwhile.
const BATCH: usize = 4096;

/// What the lookups of one ply share. Each is dense or hashed, and its length tells which.
pub(super) struct Layout {
    ranks: Option<Ranks>,
    hashed: Hashed,
}

impl Layout {
    /// For each ply of a stage, and the one after it.
    pub fn of_stage(job: &StageJob) -> Vec<Layout> {
        let game = &job.definition.game;
        let layout = |ply| {
            let [first, second] = game.counts(ply);
            // A key that is not live is one with which the second player has just completed a set.
            let dead = job
                .definition
                .metric
                .kept(game.score_by_set(Player::Second, ply))
                .0;
            Layout {
                ranks: Ranks::new(game.model().cells - first, second),
                hashed: Hashed { dead },
            }
        };
        (*job.plies().start()..=game.turns().min(job.plies().end() + 1))
            .map(layout)
            .collect()
    }

    pub fn is_dense(slots: Option<usize>, live: u64) -> bool {
        slots.is_some_and(|slots| {
            slots as u64 <= live.saturating_mul(DENSE_UP_TO) || slots < Hashed::bytes(live)
        })
    }

    /// The length of the lookup of a slice with `live` keys, where a dense one has `slots`. A hashed
    /// one is always the shorter.
    pub fn bytes(slots: Option<usize>, live: u64) -> usize {
        slots
            .filter(|_| Layout::is_dense(slots, live))
            .map_or_else(|| Hashed::bytes(live), |slots| slots + 1)
    }

    pub fn bytes_for(&self, live: u64) -> usize {
        Layout::bytes(self.ranks.as_ref().map(Ranks::slots), live)
    }

    fn dense(&self, lookup: &[u8]) -> Option<&Ranks> {
        self.ranks
            .as_ref()
            .filter(|ranks| ranks.slots() + 1 == lookup.len())
    }

    /// Makes `lookup`, which is `bytes_for` long, that of these classes.
    pub fn fill<K: Key>(&self, lookup: &mut [u8], shape: &Shape, keys: &[K], scores: &[u8]) {
        let dense = self.dense(lookup);
        match dense {
            Some(ranks) => ranks.clear(lookup, self.hashed.dead),
            None => lookup.fill(0),
        }
        let mut write = |keys: &[K], scores: &[u8], perm: &Perm| match dense {
            Some(ranks) => K::spread(keys, scores, perm, ranks, lookup),
            None => Hashed::write(lookup, keys, scores, perm),
        };
        if let Some(relabellings) = shape.listed_relabellings() {
            for (keys, scores) in keys.chunks(BATCH).zip(scores.chunks(BATCH)) {
                relabellings
                    .clone()
                    .chain([&Perm::IDENTITY])
                    .for_each(|perm| write(keys, scores, perm));
            }
        } else {
            for (&key, &score) in keys.iter().zip(scores) {
                let orbit: Vec<K> = shape.orbit(key.into()).into_iter().map(K::narrow).collect();
                write(&orbit, &vec![score; orbit.len()], &Perm::IDENTITY);
            }
        }
    }

    /// One first-player move: it takes the cell with the key bit `taken`, and `relabel` turns a key
    /// into the child's.
    pub fn raise<K: Key>(
        &self,
        child: &[u8],
        keys: &[K],
        scores: &mut [u8],
        relabel: &Perm,
        taken: u64,
    ) {
        match self.dense(child) {
            Some(ranks) => K::raise(keys, scores, relabel, taken, ranks, child),
            None => self.hashed.raise(child, keys, scores, relabel, taken),
        }
    }

    /// Appends the scores of a row's classes after all of the second player's moves, where that is
    /// quicker by rows. It does so for every row of a slice, or for none.
    pub fn try_least_child_of_row(&self, child: &[u8], row: &Row, scores: &mut Vec<u8>) {
        self.dense(child)
            .into_iter()
            .for_each(|ranks| ranks.try_least_child_of_row(child, row, scores));
    }

    /// All of the second player's moves.
    pub fn least_child<K: Key>(&self, child: &[u8], keys: &[K], scores: &mut [u8], shape: &Shape) {
        match self.dense(child) {
            Some(ranks) => ranks.least_child(child, keys, scores, shape.width()),
            None => vectorised(
                #[inline(always)]
                || {
                    self.hashed
                        .least_child(child, keys, scores, shape.width(), &shape.sets)
                },
            ),
        }
    }
}

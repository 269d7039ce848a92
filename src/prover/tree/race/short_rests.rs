//! The attacker's short rests, as bits, so that a move updates all of them in a few steps.
//!
//! Each rest has a number. A [`Levels`] has a bit for each rest that lacks two cells, and so on. Taking a cell moves the
//! bits of the rests through it down a level, and the defender's reply clears those through its own.

use crate::game::{Cells, PerCell};

/// A bit for each rest. Leaving out the rests that do not fit can hide a run, but never makes one.
type Members = Cells<2>;

/// The rests that lack two cells, three and four. A longer one seldom takes part in a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels {
    pub pairs: Members,
    pub triples: Members,
    pub quadruples: Members,
}

pub(super) struct ShortRests<const N: usize> {
    rests: PerCell<Cells<N>, 2>,
    through: PerCell<Members, N>,
    /// As they were loaded.
    pub levels: Levels,
    pub has_every_pair: bool,
}

impl<const N: usize> ShortRests<N> {
    pub fn new() -> Self {
        ShortRests {
            rests: PerCell::filled(Cells::EMPTY),
            through: PerCell::filled(Members::EMPTY),
            levels: Levels::default(),
            has_every_pair: true,
        }
    }

    /// Numbers the rests of at most `longest` cells, the shortest first. With no pair there is no threat, so it stops.
    #[inline(always)]
    pub fn load(&mut self, sets: &[Cells<N>], free: Cells<N>, longest: usize) {
        let pairs = self.append(0, sets, free, 2);
        self.has_every_pair = pairs < Members::CAPACITY - 1;
        self.levels = Levels {
            pairs: Members::below(pairs),
            ..Levels::default()
        };
        if pairs == 0 {
            return;
        }
        let triples = if longest >= 3 {
            self.append(pairs, sets, free, 3)
        } else {
            pairs
        };
        let all = if longest >= 4 {
            self.append(triples, sets, free, 4)
        } else {
            triples
        };
        self.levels.triples = Members::below(triples) - Members::below(pairs);
        self.levels.quadruples = Members::below(all) - Members::below(triples);
        self.through = PerCell::filled(Members::EMPTY);
        for number in 0..all {
            for cell in self.rests[number].members() {
                self.through[cell] |= Members::one(number);
            }
        }
    }

    /// Gives the next free number. The last place is only ever written to, which spares a branch.
    #[inline(always)]
    fn append(
        &mut self,
        mut next: usize,
        sets: &[Cells<N>],
        free: Cells<N>,
        length: usize,
    ) -> usize {
        for &set in sets {
            self.rests[next] = set & free;
            next += usize::from(((set & free).len() == length) & (next < Members::CAPACITY - 1));
        }
        next
    }

    #[inline(always)]
    pub fn rest(&self, number: usize) -> Cells<N> {
        self.rests[number]
    }

    #[inline(always)]
    pub fn through(&self, cell: usize) -> Members {
        self.through[cell]
    }

    /// Their cells as they were loaded, of which some may no longer be free.
    #[inline(always)]
    pub fn cells_of(&self, members: Members) -> Cells<N> {
        members.members().map(|number| self.rests[number]).collect()
    }

    /// After the defender has taken `cell`.
    #[inline(always)]
    pub fn blocked(&self, levels: Levels, cell: usize) -> Levels {
        let gone = self.through[cell];
        Levels {
            pairs: levels.pairs - gone,
            triples: levels.triples - gone,
            quadruples: levels.quadruples - gone,
        }
    }

    /// After the attacker has threatened with `cell`, and the defender has blocked at `reply`.
    #[inline(always)]
    pub fn after_threat(&self, levels: Levels, cell: usize, reply: usize) -> Levels {
        let Levels {
            pairs,
            triples,
            quadruples,
        } = self.blocked(levels, reply);
        let shortened = self.through[cell];
        Levels {
            pairs: pairs | triples & shortened,
            triples: (triples - shortened) | quadruples & shortened,
            quadruples: quadruples - shortened,
        }
    }
}

//! Maker's graph on the free cells alone. Two cells are adjacent in it if Maker's cells, or an end, join them.
//!
//! A cell is **dead** if its neighbours are all adjacent to each other, since any path through it could skip it. A move
//! **kills** a cell if it makes it dead. If one player's move to `a` kills `b`, and their move to `b` kills `a`, they have
//! **captured** the pair: they answer either with the other, and the opponent's cell counts for nothing. So they may as
//! well have both. The two cells between a stone and its own border, in Hex, are such a pair.

use super::graph::{BREAKER, Graph, MAKER, Stones};
use crate::game::{Cells, PerCell};
use crate::prover::shared::keys::{Key, KeyKind, mixed};

#[derive(Clone, Copy)]
pub(super) struct Reduced<const N: usize> {
    pub stones: Stones<N>,
    /// Each holds its own cell, and may hold cells that are no longer free.
    adjacent: PerCell<Cells<N>, N>,
    /// The cells next to each end.
    rims: [Cells<N>; 2],
    pub is_joined: bool,
}

/// A pair that is filled in.
#[derive(Clone, Copy)]
pub(super) struct Capture<const N: usize> {
    pub captor: usize,
    pub cells: [usize; 2],
    pub before: Stones<N>,
}

impl<const N: usize> Reduced<N> {
    #[inline(always)]
    pub fn of(graph: &Graph<N>, stones: Stones<N>) -> Self {
        let owned = stones.owned[MAKER];
        let ends = graph.end_groups(owned);
        let mut reduced = Reduced {
            stones,
            adjacent: graph.neighbours,
            rims: ends.map(|end| end.rim),
            is_joined: ends[0].cells.meets(ends[1].cells),
        };
        for cell in stones.free.members() {
            reduced.adjacent[cell] |= Cells::one(cell);
        }
        for group in ends
            .into_iter()
            .chain(graph.groups(owned - ends[0].cells - ends[1].cells))
        {
            reduced.make_clique(group.rim & stones.free);
        }
        reduced
    }

    #[inline(always)]
    fn make_clique(&mut self, cells: Cells<N>) {
        for cell in cells.members() {
            self.adjacent[cell] |= cells;
        }
    }

    #[inline(always)]
    fn around(&self, cell: usize) -> Cells<N> {
        self.adjacent[cell] & self.stones.free.without(cell)
    }

    #[inline(always)]
    pub fn take(&mut self, player: usize, cell: usize) {
        self.stones.owned[player] |= Cells::one(cell);
        self.stones.free = self.stones.free.without(cell);
        if player == MAKER {
            let around = self.around(cell);
            self.make_clique(around);
            self.is_joined |= self.rims[0].has(cell) & self.rims[1].has(cell);
            self.rims = self.rims.map(|rim| rim | around.only_if(rim.has(cell)));
        }
    }

    #[inline(always)]
    fn bury(&mut self, dead: Cells<N>) {
        self.stones.owned = self.stones.owned.map(|owned| owned | dead);
        self.stones.free = self.stones.free - dead;
    }

    /// The moves with which each player kills `cell`. `None` if it is dead already.
    ///
    /// A neighbour is **loose** if it is not adjacent to all the others. Maker's move must be adjacent to every loose one,
    /// and so join them up. Breaker's must remove one of every two that are apart.
    #[inline(always)]
    fn killers(&self, cell: usize) -> Option<[Cells<N>; 2]> {
        let around = self.around(cell);
        let touches = self.rims.map(|rim| rim.has(cell));
        let mut killers = [self.stones.free.without(cell); 2];
        let mut is_any_loose = false;
        // The cells that are apart from an end which this one touches.
        let mut off_an_end = Cells::EMPTY;
        for end in 0..2 {
            let apart = (around - self.rims[end]).only_if(touches[end]);
            let touches_both = touches[0] & touches[1];
            if touches_both || !apart.is_empty() {
                is_any_loose = true;
                off_an_end |= apart;
                killers[MAKER] &= self.rims[end];
                killers[BREAKER] &= apart.if_single().only_if(!touches_both);
            }
        }
        for neighbour in around.members() {
            let apart = around - self.adjacent[neighbour];
            let is_off_an_end = off_an_end.has(neighbour);
            if is_off_an_end || !apart.is_empty() {
                is_any_loose = true;
                killers[MAKER] &= self.adjacent[neighbour];
                killers[BREAKER] &= apart.if_single().only_if(!is_off_an_end).with(neighbour);
                if (killers[MAKER] | killers[BREAKER]).is_empty() {
                    break;
                }
            }
        }
        is_any_loose.then_some(killers)
    }

    /// The free cells that a path from one end can reach. It has no reason to go on from a neighbour of the other.
    #[inline(always)]
    fn reach(&self, from: usize) -> Cells<N> {
        let mut seen = Cells::EMPTY;
        let mut touched = self.rims[from];
        loop {
            let fresh = (touched & self.stones.free) - seen;
            if fresh.is_empty() {
                return seen;
            }
            seen |= fresh;
            touched |= (fresh - self.rims[1 - from])
                .members()
                .map(|cell| self.adjacent[cell])
                .collect();
        }
    }

    /// Fills in the dead cells, and with `has_captures` the captured pairs, of which it tells `note`. The winner stays
    /// the same. If the game is over, it leaves no free cell.
    #[inline(always)]
    pub fn fill(&mut self, has_captures: bool, mut note: impl FnMut(Capture<N>)) {
        loop {
            let before = self.stones.free;
            if self.is_joined {
                return self.bury(before);
            }
            self.bury(before - (self.reach(0) & self.reach(1)));
            let mut doubtful = self.stones.free;
            while !self.is_joined
                && let Some(cell) = (doubtful & self.stones.free).members().next()
            {
                doubtful = doubtful.without(cell);
                let Some(killers) = self.killers(cell) else {
                    self.bury(Cells::one(cell));
                    doubtful |= self.adjacent[cell];
                    continue;
                };
                if let Some(capture) = self.capture(cell, killers).filter(|_| has_captures) {
                    note(capture);
                    for cell in capture.cells {
                        self.take(capture.captor, cell);
                        doubtful |= self.adjacent[cell];
                    }
                }
            }
            if self.stones.free == before {
                return;
            }
        }
    }

    #[inline(always)]
    fn capture(&self, cell: usize, killers: [Cells<N>; 2]) -> Option<Capture<N>> {
        for other in (killers[MAKER] | killers[BREAKER]).members() {
            let Some(back) = self.killers(other) else {
                continue;
            };
            for captor in [MAKER, BREAKER] {
                if killers[captor].has(other) && back[captor].has(cell) {
                    return Some(Capture {
                        captor,
                        cells: [cell, other],
                        before: self.stones,
                    });
                }
            }
        }
        None
    }

    /// Whether the two have the same graph. They must have the same free cells.
    #[inline(always)]
    pub fn is_like(&self, other: &Self) -> bool {
        let free = self.stones.free;
        let rims = (self.rims[0] ^ other.rims[0]) | (self.rims[1] ^ other.rims[1]);
        let edges: Cells<N> = free
            .members()
            .map(|cell| self.adjacent[cell] ^ other.adjacent[cell])
            .collect();
        self.is_joined == other.is_joined && (self.is_joined || !(rims | edges).meets(free))
    }

    /// The same for two positions with one graph and one mover.
    #[inline(always)]
    pub fn key(&self, mover: usize) -> Key {
        let free = self.stones.free;
        let rows = [free, self.rims[0] & free, self.rims[1] & free].into_iter();
        let words = rows
            .chain(free.members().map(|cell| self.around(cell)))
            .flat_map(|row| row.0);
        let start = (mover + 2 * usize::from(self.is_joined)) as Key;
        KeyKind::Connection
            .applied_to(words.fold(mixed(start + 1), |key, word| mixed(key ^ Key::from(word))))
    }
}

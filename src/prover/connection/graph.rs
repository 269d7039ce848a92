//! A player's graph, on sets as narrow as the board.

use crate::game::{Cells, Connection, PerCell};

/// Each player as an index.
pub(super) const MAKER: usize = 0;
pub(super) const BREAKER: usize = 1;

pub(super) struct Graph<const N: usize> {
    pub neighbours: PerCell<Cells<N>, N>,
    /// The cells next to each end.
    pub ends: [Cells<N>; 2],
    pub board: Cells<N>,
}

/// Some cells of one player's that are joined to each other, or to an end.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    pub cells: Cells<N>,
    /// All the cells that are next to it, free or not.
    pub rim: Cells<N>,
}

/// A position. A dead cell belongs to both players, since its colour cannot matter.
#[derive(Clone, Copy)]
pub(super) struct Stones<const N: usize> {
    pub owned: [Cells<N>; 2],
    pub free: Cells<N>,
}

impl<const N: usize> Graph<N> {
    pub fn of(connection: &Connection) -> Self {
        let mut neighbours = PerCell::filled(Cells::EMPTY);
        for (cell, around) in connection.neighbours.iter().enumerate() {
            neighbours[cell] = around.resized();
        }
        Graph {
            neighbours,
            ends: connection.ends.map(Cells::resized),
            board: Cells::below(connection.neighbours.len()),
        }
    }

    /// The group that grows from a `rim` by way of `owned` cells.
    #[inline(always)]
    fn grown(&self, mut rim: Cells<N>, owned: Cells<N>) -> Group<N> {
        let mut cells = Cells::EMPTY;
        loop {
            let fresh = (rim & owned) - cells;
            if fresh.is_empty() {
                return Group { cells, rim };
            }
            cells |= fresh;
            rim |= fresh.members().map(|cell| self.neighbours[cell]).collect();
        }
    }

    /// The group at each end. They share cells just if the ends are joined.
    #[inline(always)]
    pub fn end_groups(&self, owned: Cells<N>) -> [Group<N>; 2] {
        [
            self.grown(self.ends[0], owned),
            self.grown(self.ends[1], owned),
        ]
    }

    /// The groups of some `owned` cells, which must be whole ones.
    #[inline(always)]
    pub fn groups(&self, mut owned: Cells<N>) -> impl Iterator<Item = Group<N>> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let group = self.grown(Cells::one(owned.members().next()?), owned);
                owned = owned - group.cells;
                Some(group)
            },
        )
    }
}

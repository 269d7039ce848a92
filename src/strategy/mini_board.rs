//! Mini-boards and safe sets, as Wrzos-Kamińska defines them for Sim on a complete graph.
//!
//! A safe set is a set of free edges that a player could take all together without a triangle. A
//! mini-board is a smallest complete subgraph that holds every drawn edge and a safe move.

use crate::game::{CellSet, MAX_CELLS};
use crate::strategy::view::View;

/// Each edge's record on the mini-boards, at its best.
pub(super) struct MiniBoards {
    /// The mover's safe moves that lie on a mini-board.
    pub candidates: CellSet,
    /// How many maximum safe sets hold the edge: the mover's, then the opponent's.
    pub counts: [[u64; MAX_CELLS]; 2],
    /// The candidates that are left after the mover's count, then after both.
    pub kept: [CellSet; 2],
}

impl MiniBoards {
    pub fn of(view: &View) -> MiniBoards {
        let mut found = MiniBoards {
            candidates: CellSet::EMPTY,
            counts: [[0; MAX_CELLS]; 2],
            kept: [CellSet::EMPTY; 2],
        };
        let safe = view.neutral | view.reserved;
        for board in boards(view, safe) {
            let mut kept = board & safe;
            found.candidates |= kept;
            for (step, owned) in [view.own, view.other].into_iter().enumerate() {
                let counts = SafeSets::count(view, owned, board & view.free);
                let most = kept.members().map(|edge| counts[edge]).max();
                kept = kept
                    .members()
                    .filter(|&edge| Some(counts[edge]) == most)
                    .collect();
                found.kept[step] |= kept;
                found.counts[step]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(best, count)| *best = count.max(*best));
            }
        }
        found
    }
}

/// The edges of each mini-board: the vertices that are in use, and the fewest others that give a safe move.
fn boards(view: &View, safe: CellSet) -> Vec<CellSet> {
    let unused: Vec<CellSet> = view
        .geometry
        .stars
        .iter()
        .copied()
        .filter(|star| !star.meets(view.position.taken()))
        .collect();
    let within = |added: [usize; 2]| {
        (0..unused.len())
            .filter(|vertex| !added.contains(vertex))
            .fold(view.game.all_cells(), |inside, vertex| {
                inside - unused[vertex]
            })
    };
    let vertices = || 0..unused.len();
    let by_size: [Vec<CellSet>; 3] = [
        vec![within([usize::MAX; 2])],
        vertices().map(|one| within([one; 2])).collect(),
        vertices()
            .flat_map(|one| (0..one).map(move |two| within([one, two])))
            .collect(),
    ];
    by_size
        .into_iter()
        .find(|boards| boards.iter().any(|board| board.meets(safe)))
        .unwrap_or_default()
}

/// A search for the largest safe sets.
struct SafeSets<'a> {
    view: &'a View<'a>,
    largest: usize,
    counts: [u64; MAX_CELLS],
}

impl SafeSets<'_> {
    /// For each of the `free` edges, how many of the largest safe sets among them hold it.
    fn count(view: &View, owned: CellSet, free: CellSet) -> [u64; MAX_CELLS] {
        let mut search = SafeSets {
            view,
            largest: 0,
            counts: [0; MAX_CELLS],
        };
        let closing = owned
            .members()
            .map(|edge| search.closed_by(owned, edge))
            .collect();
        search.extend(owned, CellSet::EMPTY, free - closing);
        search.counts
    }

    /// The edges that would close a triangle with `edge` and one of `owned`.
    fn closed_by(&self, owned: CellSet, edge: usize) -> CellSet {
        self.view
            .pairs(edge)
            .iter()
            .filter(|pair| pair.meets(owned))
            .map(|&pair| pair - owned)
            .collect()
    }

    fn extend(&mut self, owned: CellSet, added: CellSet, open: CellSet) {
        if (added | open).len() < self.largest {
            return;
        }
        if let Some(edge) = open.members().next() {
            let rest = open.without(edge);
            self.extend(
                owned.with(edge),
                added.with(edge),
                rest - self.closed_by(owned, edge),
            );
            return self.extend(owned, added, rest);
        }
        if added.len() > self.largest {
            (self.largest, self.counts) = (added.len(), [0; MAX_CELLS]);
        }
        added.members().for_each(|edge| self.counts[edge] += 1);
    }
}

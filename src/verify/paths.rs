//! Lemmas about a game that is stated by its graph, where Maker wants a path between two vertices.
//!
//! The sets are never listed. Two games are compared by which of their free cells Maker's cells already link. Take a
//! lemma in which Maker has `m`, between the free cells `a` and `b`. It settles a game in which `m` is Breaker's, if `a`
//! and `b` are linked there by some other way.

use super::statement::Statement;
use crate::game::{CellSet, Connection};

/// Some vertices: cells, and the two ends.
#[derive(Clone, Copy, Default, PartialEq)]
struct Vertices {
    cells: CellSet,
    /// A bit for each end.
    ends: u8,
}

pub(super) struct Paths<'a>(pub &'a Connection);

impl Vertices {
    fn with(self, other: Vertices) -> Vertices {
        Vertices {
            cells: self.cells | other.cells,
            ends: self.ends | other.ends,
        }
    }

    fn among(self, other: Vertices) -> Vertices {
        Vertices {
            cells: self.cells & other.cells,
            ends: self.ends & other.ends,
        }
    }

    fn less(self, other: Vertices) -> Vertices {
        Vertices {
            cells: self.cells - other.cells,
            ends: self.ends & !other.ends,
        }
    }

    fn is_within(self, other: Vertices) -> bool {
        self.less(other) == Vertices::default()
    }
}

impl From<CellSet> for Vertices {
    fn from(cells: CellSet) -> Vertices {
        Vertices { cells, ends: 0 }
    }
}

impl Paths<'_> {
    fn cells(&self) -> usize {
        self.0.neighbours.len()
    }

    /// The two vertices that a lemma is about, the lower first. The ends have the two numbers after the last cell.
    fn goal(&self, game: Statement) -> [usize; 2] {
        let [one, other] = game
            .between
            .map_or([self.cells(), self.cells() + 1], |between| {
                between.map(usize::from)
            });
        [one.min(other), one.max(other)]
    }

    fn one(&self, vertex: usize) -> Vertices {
        match vertex.checked_sub(self.cells()) {
            Some(end) => Vertices {
                cells: CellSet::EMPTY,
                ends: 1 << end.min(2),
            },
            None => CellSet::one(vertex).into(),
        }
    }

    /// The vertices that a path may use for nothing.
    fn held(&self, game: Statement) -> Vertices {
        let [one, other] = self.goal(game);
        Vertices {
            cells: game.owned,
            ends: 0b11,
        }
        .with(self.one(one))
        .with(self.one(other))
    }

    /// Whether the vertices that it is about exist, and are not in its zone.
    pub fn is_well_formed(&self, game: Statement) -> bool {
        let is_named_rightly =
            self.goal(game)[1] <= self.cells() + 1 && (game.maker_wins || game.between.is_none());
        is_named_rightly && !self.held(game).cells.meets(game.zone)
    }

    fn neighbours(&self, vertices: Vertices) -> Vertices {
        let mut around: Vertices = vertices
            .cells
            .members()
            .map(|cell| self.0.neighbours[cell])
            .collect::<CellSet>()
            .into();
        for (end, &next_to_it) in self.0.ends.iter().enumerate() {
            around.cells |= next_to_it.only_if(vertices.ends >> end & 1 == 1);
            around.ends |= u8::from(next_to_it.meets(vertices.cells)) << end;
        }
        around
    }

    /// The vertices that a path from `vertex` reaches, if all its inner vertices are `held`.
    fn linked(&self, vertex: usize, held: Vertices) -> Vertices {
        let mut reached = self.one(vertex);
        let mut fresh = reached;
        while fresh != Vertices::default() {
            let around = self.neighbours(fresh);
            fresh = around.less(reached).among(held);
            reached = reached.with(around);
        }
        reached
    }

    fn joins(&self, game: Statement, held: Vertices) -> bool {
        let [one, other] = self.goal(game);
        self.one(other).is_within(self.linked(one, held))
    }

    pub fn is_won(&self, game: Statement) -> bool {
        self.joins(game, self.held(game))
    }

    /// Whether even the whole zone would not make a path.
    pub fn is_lost(&self, game: Statement) -> bool {
        !self.joins(game, self.held(game).with(game.zone.into()))
    }

    /// Whether any cells that make a path in the `worse` game make one in the `better`. A path in the worse is a chain of
    /// links between its free cells, and each of those links is there in the better too.
    pub fn is_no_better(&self, worse: Statement, better: Statement) -> bool {
        if self.goal(worse) != self.goal(better) {
            return false;
        }
        let [worse_held, better_held] = [self.held(worse), self.held(better)];
        let has_the_cells = worse.zone.is_within(better.zone | better_held.cells);
        let has_the_links = || {
            let [one, other] = self.goal(worse);
            let stops = self.one(one).with(self.one(other)).with(worse.zone.into());
            let keeps_links = |vertex| {
                self.linked(vertex, worse_held)
                    .among(stops)
                    .is_within(self.linked(vertex, better_held))
            };
            worse.zone.members().chain([one, other]).all(keeps_links)
        };
        has_the_cells && (worse_held.is_within(better_held) || has_the_links())
            || self.is_won(better)
            || self.is_lost(worse)
    }

    /// Whether two wins of Maker's meet at a vertex that Maker holds. Their zones share no cell, so Maker can answer in
    /// whichever one Breaker has moved.
    pub fn are_in_series(&self, game: Statement, parts: [Statement; 2]) -> bool {
        let held = self.held(game);
        let far_end = |part: Statement, near: usize| match self.goal(part) {
            [one, other] if one == near => Some(other),
            [one, other] if other == near => Some(one),
            _ => None,
        };
        let [one, other] = game
            .between
            .map_or(self.goal(game), |between| between.map(usize::from));
        let middle =
            far_end(parts[0], one).filter(|&middle| far_end(parts[1], other) == Some(middle));
        let fits = |part: Statement| {
            part.maker_wins && part.owned.is_within(held.cells) && part.zone.is_within(game.zone)
        };
        middle.is_some_and(|middle| self.one(middle).is_within(held))
            && parts.into_iter().all(fits)
            && !parts[0].zone.meets(parts[1].zone)
    }
}

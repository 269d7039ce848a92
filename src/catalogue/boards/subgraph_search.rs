//! Lists a graph's cycles, Hamilton paths, perfect matchings, spanning trees, cliques and stars, each once.

use crate::catalogue::boards::Graph;
use crate::game::Allowance;

/// How many edges a search may look at or list.
const MAX_STEPS: usize = 50_000_000;

/// Each method gives `None` if there are too many to list.
pub(super) struct Search<'a> {
    allowance: &'a Allowance,
    /// For each vertex, its neighbours in order and the edges to them.
    around: Vec<Vec<(usize, usize)>>,
    is_used: Vec<bool>,
    chosen: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    pub fn run(
        graph: &Graph,
        allowance: &Allowance,
        search: impl FnOnce(&mut Search) -> Option<()>,
    ) -> Option<Vec<Vec<usize>>> {
        let mut around = vec![Vec::new(); graph.vertices];
        for (edge, &(u, v)) in graph.edges.iter().enumerate() {
            around[u].push((v, edge));
            around[v].push((u, edge));
        }
        let is_used = vec![false; graph.vertices];
        let mut state = Search {
            allowance,
            around,
            is_used,
            chosen: Vec::new(),
            found: Vec::new(),
            steps: 0,
        };
        search(&mut state).map(|()| state.found)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= MAX_STEPS).then_some(())
    }

    fn keep(&mut self, last_edge: Option<usize>) -> Option<()> {
        self.found
            .push(self.chosen.iter().copied().chain(last_edge).collect());
        self.allowance
            .admits(self.found.len(), self.chosen.len())
            .then_some(())?;
        self.spend(self.chosen.len())
    }

    /// Chooses each edge from `vertex` to an unused one in turn, and goes on from its other end.
    fn each_step(
        &mut self,
        vertex: usize,
        next: &impl Fn(&mut Search, usize) -> Option<()>,
    ) -> Option<()> {
        self.spend(self.around[vertex].len())?;
        for at in 0..self.around[vertex].len() {
            let (other, edge) = self.around[vertex][at];
            if !self.is_used[other] {
                self.is_used[other] = true;
                self.chosen.push(edge);
                next(self, other)?;
                self.chosen.pop();
                self.is_used[other] = false;
            }
        }
        Some(())
    }

    /// Visits the end of every path that goes on from `last` through unused vertices.
    fn paths(
        &mut self,
        last: usize,
        visit: &impl Fn(&mut Search, usize) -> Option<()>,
    ) -> Option<()> {
        visit(self, last)?;
        self.each_step(last, &|search, other| search.paths(other, visit))
    }

    /// The cycles through `start` of at least `shortest` edges. No later call uses `start`.
    pub fn cycles_from(&mut self, start: usize, shortest: usize) -> Option<()> {
        self.is_used[start] = true;
        self.paths(start, &|search, last| {
            match search.around[last]
                .iter()
                .find(|&&(other, _)| other == start)
            {
                // Of the two ways round, the one that starts with the lesser edge.
                Some(&(_, edge))
                    if search.chosen.len() + 1 >= shortest && search.chosen[0] < edge =>
                {
                    search.keep(Some(edge))
                }
                _ => Some(()),
            }
        })
    }

    pub fn hamilton_paths(&mut self) -> Option<()> {
        let vertices = self.around.len();
        for start in 0..vertices {
            self.is_used[start] = true;
            self.paths(start, &|search, last| {
                if start < last && search.chosen.len() + 1 == vertices {
                    search.keep(None)
                } else {
                    Some(())
                }
            })?;
            self.is_used[start] = false;
        }
        Some(())
    }

    /// Every vertex before `least` is matched.
    pub fn matchings_from(&mut self, least: usize) -> Option<()> {
        let Some(vertex) = (least..self.around.len()).find(|&vertex| !self.is_used[vertex]) else {
            return self.keep(None);
        };
        self.is_used[vertex] = true;
        self.each_step(vertex, &|search, _| search.matchings_from(vertex + 1))?;
        self.is_used[vertex] = false;
        Some(())
    }

    pub fn stars(&mut self) -> Option<()> {
        let stars = self.around.iter().filter(|around| !around.is_empty());
        self.found = stars
            .map(|around| around.iter().map(|&(_, edge)| edge).collect())
            .collect();
        Some(())
    }

    /// Those with at least one edge.
    pub fn cliques(&mut self) -> Option<()> {
        (0..self.around.len()).try_for_each(|vertex| self.cliques_from(&mut vec![vertex]))
    }

    /// Adds each later vertex that is joined to all the `members`.
    fn cliques_from(&mut self, members: &mut Vec<usize>) -> Option<()> {
        let last = members[members.len() - 1];
        let before = self.chosen.len();
        for at in
            self.around[last].partition_point(|&(other, _)| other < last)..self.around[last].len()
        {
            self.spend(members.len())?;
            let next = self.around[last][at].0;
            let around = &self.around[next];
            let edge = |member: &usize| {
                Some(
                    around[around
                        .binary_search_by_key(member, |&(other, _)| other)
                        .ok()?]
                    .1,
                )
            };
            self.chosen.extend(members.iter().map_while(edge));
            if self.chosen.len() == before + members.len() {
                self.keep(None)?;
                members.push(next);
                self.cliques_from(members)?;
                members.pop();
            }
            self.chosen.truncate(before);
        }
        Some(())
    }

    pub fn spanning_trees(&mut self) -> Option<()> {
        self.grow(0, &[])
    }

    /// Adds `vertex` to a tree, which can go on by its edges or those of `border`. Once an edge has been tried,
    /// the trees that follow are those without it.
    fn grow(&mut self, vertex: usize, border: &[(usize, usize)]) -> Option<()> {
        if self.chosen.len() + 1 == self.around.len() {
            return self.keep(None);
        }
        self.is_used[vertex] = true;
        let mut border: Vec<_> = border
            .iter()
            .chain(&self.around[vertex])
            .copied()
            .filter(|&(other, _)| !self.is_used[other])
            .collect();
        while let Some((other, edge)) = border.pop() {
            self.spend(1 + border.len())?;
            let before = self.found.len();
            self.chosen.push(edge);
            self.grow(other, &border)?;
            self.chosen.pop();
            // With fewer edges there would be no tree either.
            if self.found.len() == before {
                break;
            }
        }
        self.is_used[vertex] = false;
        Some(())
    }
}

//! The chains that join two borders of a graph, as in Hex.

use std::collections::{BTreeSet, VecDeque};

use super::allowance::Allowance;

/// How many neighbours the search for chains may look at.
const MAX_STEPS: usize = 200_000_000;

/// A graph whose vertices are cells, with two more vertices for the borders.
pub(crate) struct Chains {
    neighbours: Vec<BTreeSet<usize>>,
}

impl Chains {
    pub fn new(cells: usize) -> Chains {
        Chains {
            neighbours: vec![BTreeSet::new(); cells + 2],
        }
    }

    pub fn borders(&self) -> [usize; 2] {
        [self.neighbours.len() - 2, self.neighbours.len() - 1]
    }

    pub fn join(&mut self, u: usize, v: usize) {
        if u != v {
            self.neighbours[u].insert(v);
            self.neighbours[v].insert(u);
        }
    }

    /// Takes out a cell that no chain may use, and gives the neighbours that it had.
    pub fn block(&mut self, cell: usize) -> BTreeSet<usize> {
        let around = std::mem::take(&mut self.neighbours[cell]);
        for &other in &around {
            self.neighbours[other].remove(&cell);
        }
        around
    }

    /// Takes out the cells that every chain may use for nothing. Whatever touches one group of them is joined.
    pub fn bridge(&mut self, is_owned: &[bool]) {
        for cell in (0..is_owned.len()).filter(|&cell| is_owned[cell]) {
            let mut pending = vec![cell];
            let mut around = BTreeSet::new();
            while let Some(member) = pending.pop() {
                for other in self.block(member) {
                    if is_owned.get(other) == Some(&true) {
                        pending.push(other);
                    } else {
                        around.insert(other);
                    }
                }
            }
            for &u in &around {
                self.neighbours[u].extend(around.iter().filter(|&&v| v != u));
            }
        }
    }

    pub fn are_borders_joined(&self) -> bool {
        let [start, end] = self.borders();
        self.neighbours[start].contains(&end)
    }

    /// The minimal chains of at most `longest` cells; `None` if there are too many to list.
    pub fn list(&self, longest: usize, allowance: &Allowance) -> Option<Vec<Vec<usize>>> {
        let [start, end] = self.borders();
        let mut search = Search {
            allowance,
            neighbours: self
                .neighbours
                .iter()
                .map(|around| around.iter().copied().collect())
                .collect(),
            distances: self.distances_to(end),
            touches: vec![0; self.neighbours.len()],
            longest,
            path: Vec::new(),
            chains: Vec::new(),
            steps: 0,
        };
        search.extend(start)?;
        Some(search.chains)
    }

    fn distances_to(&self, end: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.neighbours.len()];
        let mut pending = VecDeque::from([(end, 0)]);
        while let Some((vertex, distance)) = pending.pop_front() {
            if distances[vertex].is_none() {
                distances[vertex] = Some(distance);
                pending.extend(
                    self.neighbours[vertex]
                        .iter()
                        .map(|&other| (other, distance + 1)),
                );
            }
        }
        distances
    }
}

/// A chain is minimal just when it is an induced path, so each cell may touch only the one before it.
struct Search<'a> {
    allowance: &'a Allowance,
    neighbours: Vec<Vec<usize>>,
    /// To the end border.
    distances: Vec<Option<usize>>,
    /// How many vertices of the path each vertex touches.
    touches: Vec<usize>,
    longest: usize,
    path: Vec<usize>,
    chains: Vec<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    fn extend(&mut self, last: usize) -> Option<()> {
        let is_complete = self.distances[last] == Some(1);
        self.steps += if is_complete {
            self.path.len()
        } else {
            self.neighbours[last].len()
        };
        if self.steps > MAX_STEPS {
            return None;
        }
        if is_complete {
            self.chains.push(self.path.clone());
            return self
                .allowance
                .admits(self.chains.len(), self.path.len())
                .then_some(());
        }
        self.neighbours[last]
            .iter()
            .for_each(|&other| self.touches[other] += 1);
        self.touches[last] += 1;
        for at in 0..self.neighbours[last].len() {
            let next = self.neighbours[last][at];
            if self.touches[next] == 1
                && self.distances[next].is_some_and(|left| self.path.len() + left <= self.longest)
            {
                self.path.push(next);
                self.extend(next)?;
                self.path.pop();
            }
        }
        self.touches[last] -= 1;
        self.neighbours[last]
            .iter()
            .for_each(|&other| self.touches[other] -= 1);
        Some(())
    }
}

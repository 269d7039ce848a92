//! Graphs, and the copies of one in another.

use std::collections::{BTreeSet, HashMap};

use crate::game::Allowance;

/// How many partial embeddings the search for copies may try.
const MAX_STEPS: usize = 30_000_000;

/// A larger graph could have more cuts than a game has sets.
const MOST_VERTICES_TO_CUT: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Graph {
    pub vertices: usize,
    /// In lexicographic order.
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    pub(super) fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &(u, v) in &self.edges {
            neighbours[u].push(v);
            neighbours[v].push(u);
        }
        neighbours
    }

    /// The least sets of edges whose removal splits it: those between two connected sides. `None` unless it is connected,
    /// and small enough to try every side.
    pub fn minimal_cuts(&self) -> Option<Vec<Vec<usize>>> {
        (2..=MOST_VERTICES_TO_CUT)
            .contains(&self.vertices)
            .then_some(())?;
        let as_bits =
            |around: &Vec<usize>| around.iter().fold(0_u32, |bits, vertex| bits | 1 << vertex);
        let neighbours: Vec<u32> = self.neighbours().iter().map(as_bits).collect();
        let is_connected = |side: u32| {
            let mut reached = side & side.wrapping_neg();
            let mut fresh = reached;
            while fresh != 0 {
                let found = neighbours[fresh.trailing_zeros() as usize] & side & !reached;
                reached |= found;
                fresh = fresh & (fresh - 1) | found;
            }
            reached == side
        };
        let all = (1 << self.vertices) - 1;
        let crossing = |side: u32| {
            let crosses =
                |&edge: &usize| (side >> self.edges[edge].0 ^ side >> self.edges[edge].1) & 1 == 1;
            (0..self.edges.len()).filter(crosses).collect()
        };
        let sides = (1..=all / 2).filter(|&side| is_connected(side) && is_connected(all ^ side));
        is_connected(all).then(|| sides.map(crossing).collect())
    }

    /// The edge sets of the subgraphs that are isomorphic to `target`, which has no more vertices than this graph;
    /// `None` if there are too many to list.
    pub fn copies_of(&self, target: &Graph, allowance: &Allowance) -> Option<Vec<Vec<usize>>> {
        let mut search = Embedder {
            allowance,
            neighbours: self.neighbours(),
            edge_numbers: self
                .edges
                .iter()
                .zip(0..)
                .flat_map(|(&(u, v), number)| [((u, v), number), ((v, u), number)])
                .collect(),
            plan: placement_plan(target),
            placed: Vec::new(),
            edges: Vec::new(),
            copies: BTreeSet::new(),
            steps: 0,
        };
        search.extend()?;
        Some(search.copies.into_iter().collect())
    }
}

/// One vertex of the target. Both fields name earlier steps.
struct Placement {
    joined_to: Vec<usize>,
    /// A vertex that can swap places with this one; one of the two orders is enough.
    twin: Option<usize>,
}

/// Orders the target's vertices so that each has a placed neighbour where possible.
fn placement_plan(target: &Graph) -> Vec<Placement> {
    let neighbours = target.neighbours();
    let mut order: Vec<usize> = Vec::new();
    let mut step_of = vec![None; target.vertices];
    for root in (0..target.vertices).filter(|&root| !neighbours[root].is_empty()) {
        let mut pending = vec![root];
        while let Some(vertex) = pending.pop() {
            if step_of[vertex].is_none() {
                step_of[vertex] = Some(order.len());
                order.push(vertex);
                pending.extend(&neighbours[vertex]);
            }
        }
    }
    let others = |u: usize, v: usize| neighbours[u].iter().filter(move |&&w| w != v);
    let placement = |(step, &vertex): (usize, &usize)| Placement {
        joined_to: neighbours[vertex]
            .iter()
            .filter_map(|&other| step_of[other])
            .filter(|&earlier| earlier < step)
            .collect(),
        twin: order[..step]
            .iter()
            .rposition(|&other| others(vertex, other).eq(others(other, vertex))),
    };
    let mut plan: Vec<Placement> = order.iter().enumerate().map(placement).collect();
    // Components that are placed alike can swap places too, so their first vertices go in order.
    let roots: Vec<usize> = (0..plan.len())
        .filter(|&step| plan[step].joined_to.is_empty())
        .chain([plan.len()])
        .collect();
    for bounds in roots.windows(3) {
        let joins = |root: usize, end: usize| -> Vec<Vec<usize>> {
            plan[root..end]
                .iter()
                .map(|step| {
                    step.joined_to
                        .iter()
                        .map(|earlier| earlier - root)
                        .collect()
                })
                .collect()
        };
        if joins(bounds[0], bounds[1]) == joins(bounds[1], bounds[2]) {
            plan[bounds[1]].twin = Some(bounds[0]);
        }
    }
    plan
}

struct Embedder<'a> {
    allowance: &'a Allowance,
    neighbours: Vec<Vec<usize>>,
    edge_numbers: HashMap<(usize, usize), usize, rustc_hash::FxBuildHasher>,
    plan: Vec<Placement>,
    placed: Vec<usize>,
    edges: Vec<usize>,
    copies: BTreeSet<Vec<usize>>,
    steps: usize,
}

impl Embedder<'_> {
    fn extend(&mut self) -> Option<()> {
        let depth = self.placed.len();
        let Some(step) = self.plan.get(depth) else {
            let mut copy = self.edges.clone();
            copy.sort_unstable();
            self.steps += copy.len();
            self.copies.insert(copy);
            return self
                .allowance
                .admits(self.copies.len(), self.edges.len())
                .then_some(());
        };
        let least = step.twin.map_or(0, |twin| self.placed[twin] + 1);
        let candidates = match step.joined_to.first() {
            Some(&anchor) => self.neighbours[self.placed[anchor]].clone(),
            None => (0..self.neighbours.len()).collect(),
        };
        for vertex in candidates {
            self.steps += 1 + depth / 8;
            if self.steps > MAX_STEPS {
                return None;
            }
            if vertex < least || self.placed.contains(&vertex) {
                continue;
            }
            let before = self.edges.len();
            let joined_to = &self.plan[depth].joined_to;
            self.edges.extend(
                joined_to
                    .iter()
                    .map_while(|&earlier| self.edge_numbers.get(&(self.placed[earlier], vertex))),
            );
            if self.edges.len() == before + joined_to.len() {
                self.placed.push(vertex);
                self.extend()?;
                self.placed.pop();
            }
            self.edges.truncate(before);
        }
        Some(())
    }
}

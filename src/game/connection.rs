//! The goal of joining two vertices of a graph, as in Hex. Its paths can be millions, so they are listed only for what
//! cannot do without them.
//!
//! The graph's vertices are the cells, and two **ends** that nobody can take. In Hex the ends are the top border and the
//! bottom one. Where the cells are a graph's edges, two cells are neighbours if they share a vertex.

use super::allowance::Allowance;
use super::cell_set::CellSet;
use super::chains::Chains;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Connection {
    /// Of each cell.
    pub neighbours: Vec<CellSet>,
    /// The cells next to each end.
    pub ends: [CellSet; 2],
}

/// Maker joins the ends of one graph. Breaker cuts them apart, which on some boards is to join the ends of another.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Connections {
    pub makers: Connection,
    /// Its minimal paths must be just the minimal cuts of Maker's.
    pub breakers: Option<Connection>,
}

impl Connection {
    /// On so many cells, with no edge yet.
    pub fn new(cells: usize) -> Connection {
        Connection {
            neighbours: vec![CellSet::EMPTY; cells],
            ends: [CellSet::EMPTY; 2],
        }
    }

    /// The one whose cells are the `edges` of a graph, for a path between two of its vertices.
    pub fn of_edges(edges: &[(usize, usize)], ends: [usize; 2]) -> Connection {
        let touching = |vertex: usize| -> CellSet {
            (0..edges.len())
                .filter(|&cell| edges[cell].0 == vertex || edges[cell].1 == vertex)
                .collect()
        };
        let neighbours =
            |(cell, &(u, v)): (usize, &(usize, usize))| (touching(u) | touching(v)).without(cell);
        Connection {
            neighbours: edges.iter().enumerate().map(neighbours).collect(),
            ends: ends.map(touching),
        }
    }

    pub fn add_edge(&mut self, one: usize, other: usize) {
        self.neighbours[one] |= CellSet::one(other).without(one);
        self.neighbours[other] |= CellSet::one(one).without(other);
    }

    /// Each once, with its lower cell first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let higher = |cell: usize| {
            (self.neighbours[cell] - CellSet::below(cell))
                .members()
                .map(move |other| [cell, other])
        };
        (0..self.neighbours.len()).flat_map(higher)
    }

    /// Whether it is a graph on so many cells, in which a path joins the ends.
    pub(super) fn fits(&self, cells: usize) -> bool {
        let board = CellSet::below(cells);
        let is_on_board = self
            .neighbours
            .iter()
            .chain(&self.ends)
            .all(|set| set.is_within(board));
        let is_mutual = |cell: usize| {
            self.neighbours[cell]
                .members()
                .all(|other| other != cell && self.neighbours[other].has(cell))
        };
        self.neighbours.len() == cells
            && is_on_board
            && (0..cells).all(is_mutual)
            && self.is_joined_by(board)
    }

    fn around(&self, cells: CellSet) -> CellSet {
        cells.members().map(|cell| self.neighbours[cell]).collect()
    }

    /// The `held` cells at each distance from one end, by way of held cells.
    fn layers(&self, end: usize, held: CellSet) -> impl Iterator<Item = CellSet> {
        let mut unseen = held;
        let mut touched = self.ends[end];
        std::iter::from_fn(move || {
            let layer = touched & unseen;
            unseen = unseen - layer;
            touched = self.around(layer);
            (!layer.is_empty()).then_some(layer)
        })
    }

    pub fn is_joined_by(&self, held: CellSet) -> bool {
        self.layers(0, held).any(|layer| layer.meets(self.ends[1]))
    }

    /// A shortest path of `held` cells.
    pub fn path(&self, held: CellSet) -> Option<CellSet> {
        let layers: Vec<CellSet> = self.layers(0, held).collect();
        let last = layers.iter().position(|layer| layer.meets(self.ends[1]))?;
        let mut path = CellSet::EMPTY;
        let mut touched = self.ends[1];
        for &layer in layers[..=last].iter().rev() {
            let cell = (layer & touched).lowest();
            path = path.with(cell);
            touched = self.neighbours[cell];
        }
        Some(path)
    }

    /// The cells that would join the ends, together with the `held` ones.
    pub fn joining_cells(&self, held: CellSet) -> CellSet {
        let [near_one, near_other] =
            [0, 1].map(|end| self.ends[end] | self.around(self.layers(end, held).collect()));
        (near_one & near_other) - held
    }

    /// The cells that lie on every path of `open` cells, if there is a path.
    pub fn cutting_cells(&self, open: CellSet) -> CellSet {
        let path = self.path(open).unwrap_or_default();
        path.members()
            .filter(|&cell| !self.is_joined_by(open.without(cell)))
            .collect()
    }

    /// Some of the `blocked` cells that keep the ends apart, with none to spare.
    pub fn cut(&self, blocked: CellSet) -> Option<CellSet> {
        let board = CellSet::below(self.neighbours.len());
        let separates = |cells: CellSet| !self.is_joined_by(board - cells);
        let leaner = |cut: CellSet, cell: usize| {
            if separates(cut.without(cell)) {
                cut.without(cell)
            } else {
                cut
            }
        };
        separates(blocked).then(|| blocked.members().fold(blocked, leaner))
    }

    /// Its minimal paths, in ascending order. `None` if they are too many to list.
    pub fn paths(&self, allowance: &Allowance) -> Option<Vec<CellSet>> {
        let cells = self.neighbours.len();
        let mut graph = Chains::new(cells);
        self.edges().for_each(|[one, other]| graph.join(one, other));
        for (border, next_to_it) in graph.borders().into_iter().zip(self.ends) {
            next_to_it
                .members()
                .for_each(|cell| graph.join(cell, border));
        }
        let chains = graph.list(cells, allowance)?;
        let mut paths: Vec<CellSet> = chains
            .into_iter()
            .map(|chain| chain.into_iter().collect())
            .collect();
        paths.sort_unstable();
        Some(paths)
    }

    /// Two sorted families whose symmetries are the graph's: its edges, and the cells next to each end.
    pub(super) fn skeleton(&self) -> [Vec<CellSet>; 2] {
        let mut families = [
            self.edges()
                .map(|edge| edge.into_iter().collect())
                .collect(),
            self.ends.to_vec(),
        ];
        families
            .iter_mut()
            .for_each(|sets: &mut Vec<CellSet>| sets.sort_unstable());
        families
    }
}

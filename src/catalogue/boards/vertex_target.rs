//! The targets on a graph's vertices.

use std::collections::VecDeque;
use std::fmt;

use crate::catalogue::Family;
use crate::catalogue::boards::Graph;
use crate::game::{Board, CellSet, Figure, Goal, Player, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VertexTarget {
    /// Both ends of an edge. It is the target of a graph that names none.
    Edge,
    Dominating,
    TotalDominating,
    Resolving,
}

impl VertexTarget {
    pub const NAMED: [VertexTarget; 3] = [
        VertexTarget::Dominating,
        VertexTarget::TotalDominating,
        VertexTarget::Resolving,
    ];

    pub fn parse(text: &str) -> Option<VertexTarget> {
        VertexTarget::NAMED
            .into_iter()
            .find(|target| target.as_str().eq_ignore_ascii_case(text))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            VertexTarget::Edge => "",
            VertexTarget::Dominating => "dominating-set",
            VertexTarget::TotalDominating => "total-dominating-set",
            VertexTarget::Resolving => "resolving-set",
        }
    }

    /// `points` place the vertices, unless there are none.
    pub fn family(
        self,
        graph: Graph,
        board: Board,
        points: Vec<[f64; 2]>,
        rules: Rules,
    ) -> Result<Family, String> {
        let keeps_supersets = rules.have_length();
        let (goal, sets) = match self {
            VertexTarget::Edge => (
                Goal::HoldOne,
                graph.edges.iter().map(|&(u, v)| vec![u, v]).collect(),
            ),
            VertexTarget::Dominating => {
                let mut closed = graph.neighbours();
                closed
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(around, vertex)| around.push(vertex));
                (Goal::MeetAll(Player::First), closed)
            }
            VertexTarget::TotalDominating => (Goal::MeetAll(Player::First), graph.neighbours()),
            VertexTarget::Resolving if graph.vertices < 2 => {
                return Err("a resolving set needs two vertices to tell apart".into());
            }
            VertexTarget::Resolving => (
                Goal::MeetAll(Player::First),
                resolvers(&graph, keeps_supersets),
            ),
        };
        // Nothing meets an empty set.
        let (goal, sets) = if sets.iter().any(Vec::is_empty) {
            (Goal::HoldOne, Vec::new())
        } else {
            (goal, sets)
        };
        let family = Family::new(board, sets);
        let family = if self == VertexTarget::Resolving || keeps_supersets {
            family
        } else {
            family.minimal()
        };
        Ok(Family {
            goal,
            ..family.drawn_as(Figure::Network {
                edges: graph.edges,
                points,
            })
        })
    }
}

/// For each two vertices, those at different distances from them. Having no path counts as a distance.
fn resolvers(graph: &Graph, keeps_supersets: bool) -> Vec<Vec<usize>> {
    let neighbours = graph.neighbours();
    let from = |source: usize| {
        let mut distances = vec![None; graph.vertices];
        let mut pending = VecDeque::from([(source, 0)]);
        while let Some((vertex, distance)) = pending.pop_front() {
            if distances[vertex].is_none() {
                distances[vertex] = Some(distance);
                pending.extend(
                    neighbours[vertex]
                        .iter()
                        .map(|&other| (other, distance + 1)),
                );
            }
        }
        distances
    };
    let distances: Vec<Vec<Option<usize>>> = (0..graph.vertices).map(from).collect();
    let pairs = (0..graph.vertices).flat_map(|v| (0..v).map(move |u| (u, v)));
    let telling = |(u, v): (usize, usize)| {
        (0..graph.vertices)
            .filter(|&at| distances[u][at] != distances[v][at])
            .collect()
    };
    // These sets are so large that masks compare them far sooner than lists do.
    let (mut sets, mut minimal): (Vec<CellSet>, Vec<CellSet>) =
        (pairs.map(telling).collect(), Vec::new());
    sets.sort_by_key(|set| set.len());
    for set in sets {
        if keeps_supersets || !minimal.iter().any(|smaller| smaller.is_within(set)) {
            minimal.push(set);
        }
    }
    minimal
        .into_iter()
        .map(|set| set.members().collect())
        .collect()
}

/// With its colon, so that a graph with no target has no trace of one.
impl fmt::Display for VertexTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == VertexTarget::Edge {
            Ok(())
        } else {
            write!(f, ":{}", self.as_str())
        }
    }
}

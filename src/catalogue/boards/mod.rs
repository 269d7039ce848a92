//! The boards that have names, as lists of sets.

mod erdos_selfridge;
mod graph;
mod graph6;
mod graph_name;
mod grid;
mod hex;
pub(crate) mod paths;
mod plane;
mod polyomino;
mod subgraph;
mod subgraph_search;
mod triples;
mod vertex_target;

pub(crate) use graph::Graph;
pub(crate) use graph_name::GraphName;
pub(crate) use grid::{Grid, Pattern};
pub(crate) use hex::Hex;
pub(crate) use plane::Plane;
pub(crate) use subgraph::Subgraph;
pub(crate) use triples::Triples;
pub(crate) use vertex_target::VertexTarget;

/// What stands between the sides of a board.
const TIMES: [char; 3] = ['x', 'X', '×'];

/// What follows `prefix`, in any letter case.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

//! The targets on a graph's edges.

use std::fmt;

use num_bigint::BigUint;

use crate::catalogue::boards::subgraph_search::Search;
use crate::catalogue::boards::{Graph, GraphName, VertexTarget};
use crate::game::{Allowance, Scoring};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Subgraph {
    Copy(GraphName),
    HamiltonCycle,
    HamiltonPath,
    PerfectMatching,
    SpanningTree,
    /// Of any length.
    Cycle,
    /// Of any size, for a score.
    Clique,
    /// All the edges at a vertex, for a score.
    Degree,
    /// The same, to be held whole.
    IsolatedVertex,
}

impl Subgraph {
    const KINDS: [Subgraph; 8] = [
        Subgraph::HamiltonCycle,
        Subgraph::HamiltonPath,
        Subgraph::PerfectMatching,
        Subgraph::SpanningTree,
        Subgraph::Cycle,
        Subgraph::Clique,
        Subgraph::Degree,
        Subgraph::IsolatedVertex,
    ];

    pub fn parse(text: &str) -> Result<Subgraph, String> {
        let names = Subgraph::KINDS.map(|kind| kind.to_string());
        if let Some(at) = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text))
        {
            return Ok(Subgraph::KINDS[at].clone());
        }
        let names = [
            &names[..],
            &VertexTarget::NAMED.map(|target| target.as_str().to_owned()),
        ]
        .concat();
        if VertexTarget::parse(text).is_some() {
            return Err(format!("{text} stands alone, with no -or- or -vs-"));
        }
        if ["vertex-path", "edge-path"]
            .iter()
            .any(|path| text.eq_ignore_ascii_case(path))
        {
            return Err(format!("{text} needs its two ends, as in {text}=1-8"));
        }
        let has_size = text.contains(|c: char| c.is_ascii_digit());
        let with_hint = |reason| {
            if has_size {
                reason
            } else {
                format!(
                    "{reason}; a target can also be {}, vertex-path=A-B or edge-path=A-B",
                    names.join(", ")
                )
            }
        };
        match GraphName::parse(text).map_err(with_hint)? {
            graph if graph.edge_count() == 0 => Err("a target graph needs an edge".into()),
            graph => Ok(Subgraph::Copy(graph)),
        }
    }

    pub fn scoring(&self) -> Option<Scoring> {
        match self {
            Subgraph::Clique => Some(Scoring::Clique),
            Subgraph::Degree => Some(Scoring::Degree),
            _ => None,
        }
    }

    /// Its edges, in a graph with so many vertices, unless that varies.
    pub fn size(&self, vertices: usize) -> Option<usize> {
        match self {
            Subgraph::Copy(graph) => Some(graph.edge_count()),
            Subgraph::HamiltonCycle => Some(vertices),
            Subgraph::HamiltonPath | Subgraph::SpanningTree => Some(vertices - 1),
            Subgraph::PerfectMatching => Some(vertices / 2),
            Subgraph::Cycle | Subgraph::Clique | Subgraph::Degree | Subgraph::IsolatedVertex => {
                None
            }
        }
    }

    /// How many there are in Kn, where a formula tells it.
    pub fn count_in_complete(&self, n: usize) -> Option<BigUint> {
        // The ways to place the target's vertices, over the target's own symmetries.
        let copies = |graph: &GraphName| {
            let symmetries = graph.symmetries()?;
            let placings: BigUint = (0..graph.vertex_count())
                .map(|taken| BigUint::from(n.saturating_sub(taken)))
                .product();
            Some(placings / symmetries)
        };
        match self {
            Subgraph::Copy(graph) => copies(graph),
            Subgraph::HamiltonCycle if n >= 3 => copies(&GraphName::Cycle(n)),
            Subgraph::HamiltonPath => copies(&GraphName::Path(n)),
            Subgraph::PerfectMatching if n.is_multiple_of(2) => {
                copies(&GraphName::Copies(n / 2, Box::new(GraphName::Complete(2))))
            }
            Subgraph::HamiltonCycle | Subgraph::PerfectMatching => Some(BigUint::ZERO),
            Subgraph::SpanningTree => Some(BigUint::from(n).pow(n as u32 - 2)),
            Subgraph::Cycle | Subgraph::Clique | Subgraph::Degree | Subgraph::IsolatedVertex => {
                None
            }
        }
    }

    /// The edge sets of those in `board`; `None` if there are too many to list.
    pub fn list(&self, board: &Graph, allowance: &Allowance) -> Option<Vec<Vec<usize>>> {
        // These also keep a search from going deeper than the board has edges.
        if board.edges.is_empty() || self.size(board.vertices) > Some(board.edges.len()) {
            return Some(Vec::new());
        }
        match self {
            Subgraph::Copy(graph) if graph.vertex_count() > board.vertices => Some(Vec::new()),
            Subgraph::Copy(graph) => board.copies_of(&graph.graph(), allowance),
            Subgraph::HamiltonCycle => Search::run(board, allowance, |search| {
                search.cycles_from(0, board.vertices.max(3))
            }),
            Subgraph::HamiltonPath => {
                Search::run(board, allowance, |search| search.hamilton_paths())
            }
            Subgraph::PerfectMatching if board.vertices % 2 == 1 => Some(Vec::new()),
            Subgraph::PerfectMatching => {
                Search::run(board, allowance, |search| search.matchings_from(0))
            }
            Subgraph::Clique => Search::run(board, allowance, |search| search.cliques()),
            Subgraph::Degree | Subgraph::IsolatedVertex => {
                Search::run(board, allowance, |search| search.stars())
            }
            Subgraph::SpanningTree => {
                Search::run(board, allowance, |search| search.spanning_trees())
            }
            Subgraph::Cycle => Search::run(board, allowance, |search| {
                (0..board.vertices).try_for_each(|least| search.cycles_from(least, 3))
            }),
        }
    }
}

impl fmt::Display for Subgraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Subgraph::Copy(graph) => return graph.fmt(f),
            Subgraph::HamiltonCycle => "hamilton-cycle",
            Subgraph::HamiltonPath => "hamilton-path",
            Subgraph::PerfectMatching => "perfect-matching",
            Subgraph::SpanningTree => "spanning-tree",
            Subgraph::Cycle => "cycle",
            Subgraph::Clique => "clique",
            Subgraph::Degree => "degree",
            Subgraph::IsolatedVertex => "isolated-vertex",
        })
    }
}

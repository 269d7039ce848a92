//! Graphs by name, as boards and as targets.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::boards::{Graph, TIMES, after};
use crate::game::Figure;

const MAX_FACTORS: usize = 30;
const MAX_VERTICES: usize = 1_000_000_000;

/// A graph by name. It may be far too large to list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GraphName {
    Complete(usize),
    /// Without the edge between its last two vertices.
    LessAnEdge(usize),
    /// Complete, with two or more parts of these sizes.
    Multipartite(Vec<usize>),
    Cycle(usize),
    Path(usize),
    /// Vertices are joined if their numbers from 0 differ in one of so many bits.
    Cube(usize),
    Petersen,
    /// A cycle of `n` vertices, each joined to one of `n` more, which are joined in steps of `k`.
    GeneralisedPetersen {
        n: usize,
        k: usize,
    },
    /// Cartesian, numbered with the last factor running fastest.
    Product(Vec<GraphName>),
    /// Disjoint, one after another.
    Copies(usize, Box<GraphName>),
    Graph6(String, Graph),
}

impl GraphName {
    pub fn parse(text: &str) -> Result<GraphName, String> {
        // Any letter can be part of graph6.
        let factors: Vec<&str> = if text.contains('=') {
            vec![text]
        } else {
            text.split(|c| TIMES.contains(&c) || c == '□').collect()
        };
        let graph = match factors[..] {
            [_] => GraphName::parse_copies(text)?,
            _ if factors.len() > MAX_FACTORS => {
                return Err(format!("a product has at most {MAX_FACTORS} factors"));
            }
            _ => GraphName::Product(
                factors
                    .into_iter()
                    .map(GraphName::parse_copies)
                    .collect::<Result<_, _>>()?,
            ),
        };
        if graph.vertex_count() > MAX_VERTICES {
            return Err("a graph has at most 1,000,000,000 vertices".into());
        }
        Ok(graph)
    }

    fn parse_copies(text: &str) -> Result<GraphName, String> {
        let name = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let unknown = || {
            format!(
                "`{}` is not a graph: write Kn, Kn-e, Ka,b,…, Cn, Pn, Qn, petersen, GPn,k, g6=GRAPH6, copies such as 2K2 or a product such as P2xP5, or @ before a file's name",
                excerpt(text)
            )
        };
        let graph = GraphName::parse_one(name).ok_or_else(unknown)??;
        let graph = match &text[..text.len() - name.len()] {
            "" | "1" => graph,
            copies => GraphName::Copies(
                number(copies).filter(|&n| n > 0).ok_or_else(unknown)?,
                Box::new(graph),
            ),
        };
        Ok(graph)
    }

    fn parse_one(text: &str) -> Option<Result<GraphName, String>> {
        if let Some(code) = after(text, "g6=").map(|code| code.trim_start_matches(">>graph6<<")) {
            return Some(
                Graph::from_graph6(code).and_then(|graph| match graph.vertices {
                    0 => Err("a graph6 graph needs a vertex".into()),
                    _ => Ok(GraphName::Graph6(code.to_owned(), graph)),
                }),
            );
        }
        let upper = text.to_ascii_uppercase();
        if upper == "PETERSEN" {
            return Some(Ok(GraphName::Petersen));
        }
        if let Some((n, k)) = upper
            .strip_prefix("GP")
            .and_then(|sizes| sizes.split_once(','))
        {
            let n = number(n)?;
            let k = number(k)?;
            let misfit = || {
                format!(
                    "in `{}` the second number must be at least 1, and less than half the first",
                    excerpt(text)
                )
            };
            return Some(
                (k >= 1 && k.saturating_mul(2) < n)
                    .then_some(GraphName::GeneralisedPetersen { n, k })
                    .ok_or_else(misfit),
            );
        }
        let whole = upper.strip_suffix("-E");
        let (kind, sizes) = whole.unwrap_or(&upper).split_at_checked(1)?;
        let sizes: Vec<usize> = sizes.split(',').map(number).collect::<Option<_>>()?;
        let (graph, least) = match (kind, sizes.as_slice(), whole) {
            ("K", &[n], Some(_)) => (GraphName::LessAnEdge(n), 3),
            ("K", &[n], None) => (GraphName::Complete(n), 1),
            ("K", _, None) => (GraphName::Multipartite(sizes.clone()), 1),
            ("C", &[n], None) => (GraphName::Cycle(n), 3),
            ("P", &[n], None) => (GraphName::Path(n), 1),
            ("Q", &[n], None) => (GraphName::Cube(n), 1),
            _ => return None,
        };
        Some(if sizes.iter().all(|&size| size >= least) {
            Ok(graph)
        } else {
            Err(format!("`{}` has too few vertices", excerpt(text)))
        })
    }

    /// Saturating.
    pub fn vertex_count(&self) -> usize {
        match self {
            GraphName::Complete(n)
            | GraphName::LessAnEdge(n)
            | GraphName::Cycle(n)
            | GraphName::Path(n) => *n,
            GraphName::Multipartite(sizes) => {
                sizes.iter().fold(0, |sum, &size| size.saturating_add(sum))
            }
            GraphName::Cube(bits) => 2_usize.saturating_pow((*bits).min(64) as u32),
            GraphName::Petersen => 10,
            GraphName::GeneralisedPetersen { n, .. } => n.saturating_mul(2),
            GraphName::Product(factors) => factors
                .iter()
                .map(GraphName::vertex_count)
                .fold(1, usize::saturating_mul),
            GraphName::Copies(copies, graph) => copies.saturating_mul(graph.vertex_count()),
            GraphName::Graph6(_, graph) => graph.vertices,
        }
    }

    pub fn edge_count(&self) -> usize {
        let vertices = self.vertex_count();
        let pairs = |n: usize| n.saturating_mul(n - 1) / 2;
        match self {
            GraphName::Complete(_) => pairs(vertices),
            GraphName::LessAnEdge(_) => pairs(vertices) - 1,
            GraphName::Multipartite(sizes) => {
                pairs(vertices) - sizes.iter().map(|&size| pairs(size)).sum::<usize>()
            }
            GraphName::Cycle(_) => vertices,
            GraphName::Path(_) => vertices - 1,
            GraphName::Cube(bits) => bits.saturating_mul(vertices / 2),
            GraphName::Petersen => 15,
            GraphName::GeneralisedPetersen { n, .. } => 3 * n,
            GraphName::Product(factors) => factors
                .iter()
                .map(|factor| {
                    factor
                        .edge_count()
                        .saturating_mul(vertices / factor.vertex_count())
                })
                .fold(0, usize::saturating_add),
            GraphName::Copies(copies, graph) => copies.saturating_mul(graph.edge_count()),
            GraphName::Graph6(_, graph) => graph.edges.len(),
        }
    }

    /// How many permutations of the vertices keep the edges, where the name tells it.
    pub fn symmetries(&self) -> Option<BigUint> {
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        let interchangeable =
            |count: usize, each: BigUint| factorial(count) * each.pow(count as u32);
        Some(match *self {
            GraphName::Complete(n) => factorial(n),
            GraphName::LessAnEdge(n) => factorial(n - 2) * 2_u8,
            GraphName::Multipartite(ref sizes) => {
                let mut counts = BTreeMap::new();
                sizes
                    .iter()
                    .for_each(|&size| *counts.entry(size).or_default() += 1);
                counts
                    .into_iter()
                    .map(|(size, count)| interchangeable(count, factorial(size)))
                    .product()
            }
            GraphName::Cycle(n) => (2 * n).into(),
            GraphName::Path(n) => n.min(2).into(),
            GraphName::Cube(bits) => factorial(bits) << bits,
            GraphName::Petersen => 120_u8.into(),
            // Only graph6 can name a graph that is not connected.
            GraphName::Copies(copies, ref graph) => interchangeable(copies, graph.symmetries()?),
            GraphName::Graph6(..)
            | GraphName::GeneralisedPetersen { .. }
            | GraphName::Product(_) => return None,
        })
    }

    /// Lists the edges, of which there must be at most `MAX_SETS`.
    pub fn graph(&self) -> Graph {
        let vertices = self.vertex_count();
        let pairs = || (0..vertices).flat_map(|u| (u + 1..vertices).map(move |v| (u, v)));
        let mut edges: Vec<(usize, usize)> = match self {
            GraphName::Complete(_) | GraphName::LessAnEdge(_) => {
                pairs().take(self.edge_count()).collect()
            }
            GraphName::Multipartite(sizes) => {
                let parts: Vec<usize> = sizes
                    .iter()
                    .zip(0..)
                    .flat_map(|(&size, part)| vec![part; size])
                    .collect();
                pairs().filter(|&(u, v)| parts[u] != parts[v]).collect()
            }
            GraphName::Cycle(n) => (1..*n).map(|v| (v - 1, v)).chain([(0, n - 1)]).collect(),
            GraphName::Path(n) => (1..*n).map(|v| (v - 1, v)).collect(),
            GraphName::Cube(_) => pairs().filter(|(u, v)| (u ^ v).is_power_of_two()).collect(),
            GraphName::Petersen => return GraphName::GeneralisedPetersen { n: 5, k: 2 }.graph(),
            &GraphName::GeneralisedPetersen { n, k } => {
                let ends =
                    (0..n).flat_map(|v| [(v, (v + 1) % n), (v, v + n), (v + n, (v + k) % n + n)]);
                ends.map(|(u, v)| (u.min(v), u.max(v))).collect()
            }
            GraphName::Product(factors) => {
                let mut edges = Vec::new();
                let mut stride = vertices;
                for factor in factors.iter().map(GraphName::graph) {
                    stride /= factor.vertices;
                    for start in (0..vertices)
                        .filter(|vertex| (vertex / stride).is_multiple_of(factor.vertices))
                    {
                        edges.extend(
                            factor
                                .edges
                                .iter()
                                .map(|(u, v)| (start + u * stride, start + v * stride)),
                        );
                    }
                }
                edges
            }
            GraphName::Copies(_, graph) => {
                let one = graph.graph();
                let copy =
                    |start: usize| one.edges.iter().map(move |(u, v)| (start + u, start + v));
                (0..vertices).step_by(one.vertices).flat_map(copy).collect()
            }
            GraphName::Graph6(_, graph) => graph.edges.clone(),
        };
        edges.sort_unstable();
        Graph { vertices, edges }
    }

    pub fn figure(&self) -> Figure {
        match *self {
            GraphName::Multipartite(ref sizes) => Figure::Parts(sizes.clone()),
            GraphName::Petersen => Figure::Petersen,
            // Squares, one inside another.
            GraphName::Cube(bits @ (2 | 3)) => {
                let side =
                    |vertex: usize, bit: usize| if vertex >> bit & 1 == 1 { 1.0 } else { -1.0 };
                let point = |vertex: usize| {
                    [side(vertex, 0), -side(vertex, 1)].map(|at| at / (1 + vertex / 4) as f64)
                };
                Figure::Vertices((0..1 << bits).map(point).collect())
            }
            GraphName::GeneralisedPetersen { .. } | GraphName::Product(_) => Some(self.points())
                .filter(|points| !points.is_empty())
                .map_or(Figure::Plain, Figure::Vertices),
            _ => Figure::Plain,
        }
    }

    /// Where a picture of the vertices as cells puts them. It is empty where a circle will do.
    pub fn points(&self) -> Vec<[f64; 2]> {
        let rings = |rings: usize, each: usize| {
            let point = |vertex: usize| {
                let (sin, cos) =
                    (std::f64::consts::TAU * (vertex % each) as f64 / each as f64).sin_cos();
                let radius = (rings - 1 - vertex / each) as f64 + (each as f64 / 5.0).max(1.2);
                [radius * sin, radius * cos]
            };
            (0..rings * each).map(point).collect()
        };
        let rows = |columns: usize| {
            (0..self.vertex_count())
                .map(|at| [(at % columns) as f64, -((at / columns) as f64)])
                .collect()
        };
        match self {
            GraphName::Petersen => rings(2, 5),
            &GraphName::GeneralisedPetersen { n, .. } => rings(2, n),
            &GraphName::Path(n) if n <= 12 => rows(n),
            GraphName::Product(factors) => match factors[..] {
                [GraphName::Path(_), GraphName::Path(columns)] => rows(columns),
                [GraphName::Path(count), GraphName::Cycle(each)] => rings(count, each),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for GraphName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GraphName::Complete(n) => write!(f, "K{n}"),
            GraphName::LessAnEdge(n) => write!(f, "K{n}-e"),
            GraphName::Multipartite(sizes) => {
                write!(
                    f,
                    "K{}",
                    sizes
                        .iter()
                        .map(usize::to_string)
                        .collect::<Vec<_>>()
                        .join(",")
                )
            }
            GraphName::Cycle(n) => write!(f, "C{n}"),
            GraphName::Path(n) => write!(f, "P{n}"),
            GraphName::Cube(bits) => write!(f, "Q{bits}"),
            GraphName::Petersen => f.write_str("petersen"),
            GraphName::GeneralisedPetersen { n, k } => write!(f, "GP{n},{k}"),
            GraphName::Product(factors) => f.write_str(
                &factors
                    .iter()
                    .map(GraphName::to_string)
                    .collect::<Vec<_>>()
                    .join("x"),
            ),
            GraphName::Copies(copies, graph) => write!(f, "{copies}{graph}"),
            GraphName::Graph6(code, _) => write!(f, "g6={code}"),
        }
    }
}

//! Files that hold a graph: graph6, sparse6, DIMACS, adjacency matrices and edge lists.

use std::borrow::Cow;

use super::edge_columns;
use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::catalogue::boards::paths::{self, PathTarget};
use crate::catalogue::boards::{Graph, VertexTarget};
use crate::catalogue::family::{MAX_FAMILY_CELLS, check_size};
use crate::catalogue::read::collector::Collector;
use crate::catalogue::read::text::{self, Fault, data_lines, unquoted, words};
use crate::catalogue::read::{coordinates, heading, hgr, marks};
use crate::game::{Board, Figure, Rules};

/// A graph board has at most this many vertices.
const MAX_NUMBERED: usize = 128;

pub(crate) struct GraphFile {
    pub graph: Graph,
    /// `None` where the format has no names for the vertices.
    names: Option<Vec<String>>,
    /// Where the file puts each vertex.
    points: Option<Vec<[f64; 2]>>,
}

impl GraphFile {
    pub fn encoded(text: &str) -> Result<GraphFile, Fault> {
        let mut lines =
            data_lines(text).filter(|(_, line)| ![">>graph6<<", ">>sparse6<<"].contains(line));
        let (number, line) = lines
            .next()
            .ok_or((1, "the file holds no graph".to_owned()))?;
        let graph =
            Graph::decode(line.trim_matches(text::separates)).map_err(|reason| (number, reason))?;
        match lines.next() {
            Some((number, _)) => Err((
                number,
                "the file holds more than one graph, which only `solve`, `prove` and `bound` take"
                    .into(),
            )),
            None => {
                let numbers: Vec<String> = (1..=graph.vertices)
                    .map(|vertex| vertex.to_string())
                    .collect();
                Ok(GraphFile {
                    graph,
                    names: None,
                    points: coordinates::in_comments(text, &numbers)?,
                })
            }
        }
    }

    /// `p PROBLEM VERTICES EDGES`, and then an edge a line, after an `e` or not. Vertices count from 1.
    pub fn dimacs(text: &str) -> Result<GraphFile, Fault> {
        let mut lines = data_lines(text).filter(|(_, line)| !hgr::is_pace_comment(line));
        let (first, header) = lines.next().unwrap_or((1, ""));
        let counts = match words(header).collect::<Vec<_>>()[..] {
            ["p", problem, vertices, edges] if problem != "sp" => {
                number(vertices).zip(number(edges))
            }
            _ => None,
        };
        let (vertices, promised) = counts.ok_or((
            first,
            "the header must be as in `p edge 6 8`, of an undirected graph".to_owned(),
        ))?;
        check_size(vertices, 0).map_err(|reason| (first, reason))?;
        let vertex = |word: &str| number(word).filter(|vertex| (1..=vertices).contains(vertex));
        let edge = |(at, line): (usize, &str)| {
            let ends = match words(line).collect::<Vec<_>>()[..] {
                ["e", u, v] | ["e", u, v, _] | [u, v] => {
                    vertex(u).zip(vertex(v)).filter(|(u, v)| u != v)
                }
                _ => None,
            };
            let misfit = || {
                (
                    at,
                    format!(
                        "`{}` is not an edge between two of the vertices 1 to {vertices}",
                        excerpt(line)
                    ),
                )
            };
            ends.map(|(u, v)| (u.min(v) - 1, u.max(v) - 1))
                .ok_or_else(misfit)
        };
        // Lines that start with `n` give weights.
        let mut edges: Vec<_> = lines
            .filter(|(_, line)| !line.starts_with("n "))
            .map(edge)
            .collect::<Result<_, _>>()?;
        let written = edges.len();
        edges.sort_unstable();
        edges.dedup();
        // Some files give each edge both ways, and count it either once or twice.
        if ![written, edges.len(), 2 * edges.len()].contains(&promised) {
            return Err((
                first,
                format!(
                    "the header promises {promised} edges, but there are {}",
                    edges.len()
                ),
            ));
        }
        Ok(GraphFile {
            graph: Graph { vertices, edges },
            names: None,
            points: None,
        })
    }

    /// A row a line, of 0s and 1s with or without spaces.
    pub fn matrix(text: &str) -> Result<GraphFile, Fault> {
        let row = |(at, line): (usize, &str)| {
            let entries = line
                .split(|c| text::separates(c) || "[]{}".contains(c))
                .flat_map(matrix_entries);
            let row: Option<Vec<bool>> = entries.collect();
            row.map(|row| (at, row)).ok_or((
                at,
                "an adjacency matrix is text, with only 0 and 1 as entries".to_owned(),
            ))
        };
        // A printed list of lists may have several rows on a line.
        let pieces = data_lines(text)
            .flat_map(|(at, line)| line.split([']', '}']).map(move |piece| (at, piece)));
        let pieces = pieces.filter(|(_, piece)| piece.contains(char::is_alphanumeric));
        let rows: Vec<(usize, Vec<bool>)> = pieces
            .take(MAX_FAMILY_CELLS + 1)
            .map(row)
            .collect::<Result<_, _>>()?;
        let vertices = rows.len();
        check_size(vertices, 0).map_err(|reason| (1, reason))?;
        if let Some((at, row)) = rows.iter().find(|(_, row)| row.len() != vertices) {
            return Err((
                *at,
                format!(
                    "the matrix has {vertices} rows, and this one has {} entries; a file holds one square matrix",
                    row.len()
                ),
            ));
        }
        let pairs = || (0..vertices).flat_map(|u| (u..vertices).map(move |v| (u, v)));
        if let Some((u, _)) =
            pairs().find(|&(u, v)| rows[u].1[v] != rows[v].1[u] || u == v && rows[u].1[u])
        {
            return Err((
                rows[u].0,
                "an adjacency matrix must be symmetric, with 0 on its diagonal".into(),
            ));
        }
        let edges = pairs().filter(|&(u, v)| rows[u].1[v]).collect();
        Ok(GraphFile {
            graph: Graph { vertices, edges },
            names: None,
            points: None,
        })
    }

    /// An edge a line. Weights and attributes are ignored, and so is an edge's second mention.
    pub fn edge_list(text: &str) -> Result<GraphFile, Fault> {
        if marks::has_dimacs_header(text) {
            return GraphFile::dimacs(text);
        } else if let Some(mark) = marks::of_another_graph_format(text) {
            return Err(mark);
        }
        let columns = edge_columns::find(text)?;
        // Joined files repeat their header.
        let header = data_lines(text)
            .find(|&(number, _)| Some(number) == columns.header_line)
            .map(|(_, line)| line);
        let mut collector = Collector::default();
        let mut lines = Vec::new();
        for (number, line) in data_lines(text).filter(|&(_, line)| Some(line) != header) {
            match columns
                .ends
                .filter(|&ends| ends != [0, 1] || line.contains([',', ';', '\t']))
            {
                Some(ends) => add_named_ends(&mut collector, line, ends),
                None => add_edge(&mut collector, line),
            }
            .map_err(|reason| (number, reason))?;
            lines.push(number);
        }
        if lines.is_empty() {
            return Err((1, "the file holds no edges".into()));
        }
        // An edge with attributes is no header.
        let first = data_lines(text)
            .next()
            .filter(|(_, line)| !line.contains('{') && header.is_none());
        let title = heading::find(&collector, |row| row == 0 && first.is_some())
            .map(|(row, doubt)| (lines[row], doubt));
        if let Some((line, doubt)) = title.or_else(|| marks::counts_header(text)) {
            return Err((
                line,
                format!("{doubt}, or put {{}} after it if it is an edge"),
            ));
        }
        // Numbered vertices go in order, and others as they first appear.
        let mut order: Vec<usize> = (0..collector.names.len()).collect();
        order.sort_by_key(|&vertex| number(&collector.names[vertex]));
        let mut places = vec![0; order.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(place, &vertex)| places[vertex] = place);
        let ends = collector
            .sets
            .iter()
            .map(|edge| (places[edge[0]], places[edge[1]]));
        let mut edges: Vec<_> = ends.map(|(u, v)| (u.min(v), u.max(v))).collect();
        edges.sort_unstable();
        edges.dedup();
        let names: Vec<String> = order
            .iter()
            .map(|&vertex| collector.names[vertex].clone())
            .collect();
        let points = coordinates::in_comments(text, &names)?;
        Ok(GraphFile {
            graph: Graph {
                vertices: order.len(),
                edges,
            },
            names: Some(names),
            points,
        })
    }

    /// The vertices as cells.
    pub fn into_family(self, target: VertexTarget, rules: Rules) -> Result<Family, String> {
        check_size(self.graph.vertices, self.graph.edges.len())?;
        // Vertices with no names are numbered as a row of points is, from 1 or from 0.
        let board = self.names.map_or(
            Board::Grid {
                sides: vec![self.graph.vertices],
            },
            |names| Board::Named { names },
        );
        target.family(self.graph, board, self.points.unwrap_or_default(), rules)
    }

    pub fn with_path(&self, target: &PathTarget) -> Result<Family, String> {
        let names = self
            .names
            .clone()
            .unwrap_or_else(|| target.numbers(self.graph.vertices));
        let ends = target.ends(&names)?;
        match target.is_of_edges {
            true => paths::on_edges(&self.graph, self.edge_board()?, ends),
            false => paths::on_vertices(
                &self.graph,
                &names,
                self.points.as_deref().unwrap_or_default(),
                ends,
            ),
        }
    }

    /// The edges as cells. They keep the file's names for their ends, so that a position means what it says.
    pub fn edge_board(&self) -> Result<(Board, Figure), String> {
        let Graph { vertices, edges } = &self.graph;
        let counts_from_one = |names: &&Vec<String>| {
            names.len() <= MAX_NUMBERED
                && names
                    .iter()
                    .zip(1..)
                    .all(|(name, vertex)| *name == format!("{vertex}"))
        };
        let Some(names) = self.names.as_ref().filter(|names| !counts_from_one(names)) else {
            let figure = self.points.clone().map_or(Figure::Plain, Figure::Vertices);
            return Ok((
                Board::Graph {
                    vertices: *vertices,
                    edges: edges.clone(),
                },
                figure,
            ));
        };
        let mut cells = Collector::default();
        for (at, &(u, v)) in edges.iter().enumerate() {
            let name = format!("{}-{}", names[u], names[v]);
            if cells.cell(&name, true)? != at {
                return Err(format!(
                    "two edges would both be named `{name}`: rename the vertices that hold a dash"
                ));
            }
        }
        let midpoints = |points: &Vec<[f64; 2]>| -> Vec<_> {
            edges
                .iter()
                .map(|&(u, v)| [0, 1].map(|axis| points[u][axis].midpoint(points[v][axis])))
                .collect()
        };
        let points = self
            .points
            .as_ref()
            .map(midpoints)
            .filter(|points| Figure::can_place(points));
        Ok((
            Board::Named { names: cells.names },
            points.map_or(Figure::Plain, Figure::Cells),
        ))
    }
}

/// NetworkX writes the vertices of a grid as `(0, 1) (1, 1)`, which become `0_1 1_1`.
fn with_tuples_joined(ends: &str) -> Cow<'_, str> {
    // Any other spacing is likelier to be two edges.
    let is_as_written =
        ends.contains(") (") && ends.matches(',').count() == ends.matches(", ").count();
    if !ends.starts_with('(') || ends.matches('(').count() != 2 || !is_as_written {
        return ends.into();
    }
    let piece = |piece: &str| match piece.split_once(')') {
        Some((parts, after)) => words(parts).map(unquoted).collect::<Vec<_>>().join("_") + after,
        None => piece.to_owned(),
    };
    ends.split('(').map(piece).collect::<String>().into()
}

fn add_edge(collector: &mut Collector, line: &str) -> Result<(), String> {
    if line.starts_with(['[', '{']) || words(line).next().is_some_and(|word| word.ends_with(':')) {
        return Err(
            "this looks like a printed list of edges, or an adjacency list: write one edge a line, as `1 3`".into()
        );
    }
    let plain = with_tuples_joined(line.split('{').next().unwrap_or_default());
    let mut words = words(&plain).map(unquoted);
    let ends = words
        .next()
        .zip(words.next())
        .filter(|_| words.clone().all(|weight| weight.parse::<f64>().is_ok()));
    let could_be_vertex = |word| number(word).is_some_and(|vertex| vertex <= MAX_FAMILY_CELLS);
    if words.clone().count() > 1 && words.all(could_be_vertex) {
        return Err(format!(
            "`{}` looks like several edges, or a vertex and its neighbours: write one edge a line, with one weight at most",
            excerpt(line)
        ));
    }
    let (u, v) = ends.ok_or_else(|| {
        format!(
            "`{}` is not an edge: write two vertices, and then only weights or {{attributes}}; a comment starts with #",
            excerpt(line)
        )
    })?;
    join(collector, u, v)
}

/// A header has said which fields are the ends, so the others may be anything.
fn add_named_ends(collector: &mut Collector, line: &str, ends: [usize; 2]) -> Result<(), String> {
    let fields = edge_columns::fields(line);
    match ends.map(|place| fields.get(place).filter(|name| !name.is_empty())) {
        [Some(u), Some(v)] => join(collector, u, v),
        _ => Err(format!(
            "`{}` lacks one of the two ends that the header names",
            excerpt(line)
        )),
    }
}

/// A word of a matrix is one number, as in `1.0e+00`, or a run of digits.
fn matrix_entries(word: &str) -> Vec<Option<bool>> {
    let bit = |value: f64| (value == 0.0 || value == 1.0).then_some(value == 1.0);
    match word.contains(['.', 'e', 'E']) {
        true => vec![word.parse().ok().and_then(bit)],
        false => word
            .chars()
            .map(|digit| digit.to_digit(2).map(|digit| digit == 1))
            .collect(),
    }
}

fn join(collector: &mut Collector, u: &str, v: &str) -> Result<(), String> {
    let edge = vec![collector.cell(u, true)?, collector.cell(v, true)?];
    if edge[0] == edge[1] {
        Err(format!("the edge joins `{u}` to itself"))
    } else {
        collector.add(edge)
    }
}

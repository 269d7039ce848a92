//! The boards on which Maker joins two vertices of a graph: the games of Shannon, and Bridg-It.

use std::fmt;

use super::{Graph, after};
use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::game::{Board, Connection, Connections, Figure, MAX_CELLS};

/// In a target, it says that numbered vertices count from 0.
const ZERO_BASED: &str = "zero-based-";
/// That of a larger board would have more bridges than a game has cells.
const LARGEST_BRIDGIT: usize = 11;

/// A target such as `vertex-path=1-8`.
#[derive(Clone)]
pub(crate) struct PathTarget {
    /// Whether the cells are the graph's edges. If not, they are its other vertices.
    pub is_of_edges: bool,
    /// The two names, with a dash between. A name may have dashes of its own.
    ends: String,
    first_number: usize,
}

/// The same name, in which the ends of any path count from 0.
#[cfg(feature = "cli")]
pub(crate) fn counting_from_zero(name: &str) -> String {
    match name
        .rsplit_once(':')
        .filter(|_| name.to_ascii_lowercase().contains("-path="))
    {
        Some((board, target))
            if PathTarget::parse(target).is_some_and(|target| target.first_number == 1) =>
        {
            format!("{board}:{ZERO_BASED}{target}")
        }
        Some((earlier, suffix)) => format!("{}:{suffix}", counting_from_zero(earlier)),
        None => name.to_owned(),
    }
}

impl PathTarget {
    pub fn parse(text: &str) -> Option<PathTarget> {
        let (text, first_number) = after(text, ZERO_BASED).map_or((text, 1), |rest| (rest, 0));
        let of_edges = after(text, "edge-path=");
        let ends = of_edges.or_else(|| after(text, "vertex-path="))?;
        Some(PathTarget {
            is_of_edges: of_edges.is_some(),
            ends: ends.to_owned(),
            first_number,
        })
    }

    pub fn ends_in_words(&self) -> String {
        self.ends.replacen('-', " and ", 1)
    }

    /// The names of so many vertices that have none of their own.
    pub fn numbers(&self, vertices: usize) -> Vec<String> {
        (self.first_number..)
            .take(vertices)
            .map(|vertex| vertex.to_string())
            .collect()
    }

    /// The two vertices, among those with these `names`.
    pub fn ends(&self, names: &[String]) -> Result<[usize; 2], String> {
        let vertex = |name: &str| names.iter().position(|known| known == name.trim());
        let reading = |(at, _)| Some([vertex(&self.ends[..at])?, vertex(&self.ends[at + 1..])?]);
        let text = excerpt(&self.ends);
        match self
            .ends
            .match_indices('-')
            .filter_map(reading)
            .collect::<Vec<_>>()[..]
        {
            [[one, other]] if one == other => Err(format!("the two ends of `{text}` must differ")),
            [ends] => Ok(ends),
            [] => {
                let example = names
                    .first()
                    .zip(names.last())
                    .map(|(first, last)| format!(", as in {first}-{last}"));
                Err(format!(
                    "`{text}` is not two of the graph's vertices with a dash between{}",
                    example.unwrap_or_default()
                ))
            }
            _ => Err(format!(
                "`{text}` can be read as two vertices in several ways: rename those that hold a dash"
            )),
        }
    }
}

/// The game in which the cells are the vertices other than the `ends`. `points` place all of them, unless there are none.
pub(crate) fn on_vertices(
    graph: &Graph,
    names: &[String],
    points: &[[f64; 2]],
    ends: [usize; 2],
) -> Result<Family, String> {
    check_room(graph.vertices - 2)?;
    let inner: Vec<usize> = (0..graph.vertices)
        .filter(|vertex| !ends.contains(vertex))
        .collect();
    let mut connection = Connection::new(inner.len());
    for (u, v) in graph.edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]) {
        match (inner.binary_search(&u), inner.binary_search(&v)) {
            (Ok(one), Ok(other)) => connection.add_edge(one, other),
            (Ok(cell), Err(_)) => {
                let next_to_end = &mut connection.ends[usize::from(v == ends[1])];
                *next_to_end = next_to_end.with(cell);
            }
            (Err(_), Ok(_)) => {}
            (Err(_), Err(_)) => {
                return Err(format!(
                    "{} and {} are adjacent, so the path needs no vertex",
                    names[u], names[v]
                ));
            }
        }
    }
    let figure = Figure::Network {
        edges: connection.edges().map(Into::into).collect(),
        points: inner
            .iter()
            .filter_map(|&vertex| points.get(vertex).copied())
            .collect(),
    };
    let board = Board::Named {
        names: inner.iter().map(|&vertex| names[vertex].clone()).collect(),
    };
    joining(
        board,
        figure,
        Connections {
            makers: connection,
            breakers: None,
        },
    )
}

/// The game in which the cells are the edges, which make up the `board`.
pub(crate) fn on_edges(
    graph: &Graph,
    (board, figure): (Board, Figure),
    ends: [usize; 2],
) -> Result<Family, String> {
    check_room(graph.edges.len())?;
    joining(
        board,
        figure,
        Connections {
            makers: Connection::of_edges(&graph.edges, ends),
            breakers: None,
        },
    )
}

fn check_room(cells: usize) -> Result<(), String> {
    if cells <= MAX_CELLS {
        Ok(())
    } else {
        Err(format!(
            "it has {cells} cells, and the limit is {MAX_CELLS}"
        ))
    }
}

fn joining(board: Board, figure: Figure, connections: Connections) -> Result<Family, String> {
    let all = (0..board.cells()).collect();
    if !connections.makers.is_joined_by(all) {
        return Err("no path joins those two vertices".into());
    }
    Ok(Family::joining(board, connections).drawn_as(figure))
}

impl fmt::Display for PathTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.first_number == 0 {
            ZERO_BASED
        } else {
            ""
        };
        write!(
            f,
            "{prefix}{}-path={}",
            if self.is_of_edges { "edge" } else { "vertex" },
            self.ends
        )
    }
}

/// Gale's game. Maker's dots stand in so many columns, and each border is one vertex.
#[derive(Clone, Copy)]
pub(crate) struct Bridgit(usize);

impl Bridgit {
    /// `None` if the text names another kind of board.
    pub fn parse(text: &str) -> Option<Result<Bridgit, String>> {
        let size =
            number(after(text, "bridgit")?).filter(|size| (2..=LARGEST_BRIDGIT).contains(size));
        Some(size.map(Bridgit).ok_or_else(|| {
            format!("write Bridg-It as bridgit5, with a size from 2 to {LARGEST_BRIDGIT}")
        }))
    }

    pub fn cell_count(self) -> usize {
        self.0.pow(2) + (self.0 - 1).pow(2)
    }

    /// Each of Maker's bridges crosses one of Breaker's, which joins the two faces beside it.
    pub fn family(self) -> Result<Family, String> {
        let size = self.0;
        let last = size * (size - 1) + 1;
        let dot = |column: usize, row: usize| {
            if row == 0 {
                0
            } else {
                (1 + (row - 1) * size + column).min(last)
            }
        };
        // The face to the left of a column and below a row. It is the same board, turned on its side.
        let face = |column: usize, row: usize| dot(row, column);
        let mut bridges = Vec::new();
        for (row, column) in (0..size).flat_map(|row| (0..size).map(move |column| (row, column))) {
            bridges.push((
                (dot(column, row), dot(column, row + 1)),
                (face(column, row), face(column + 1, row)),
            ));
            if row > 0 && column > 0 {
                bridges.push((
                    (dot(column - 1, row), dot(column, row)),
                    (face(column, row - 1), face(column, row)),
                ));
            }
        }
        bridges.sort_unstable();
        let (edges, crossings): (Vec<_>, Vec<_>) = bridges.into_iter().unzip();
        let middle = (size - 1) as f64 / 2.0;
        let inner = (0..last - 1).map(|at| [(at % size) as f64, -((at / size) as f64)]);
        let rise = 1.0 + middle / 2.0;
        let points = [[middle, rise]]
            .into_iter()
            .chain(inner)
            .chain([[middle, 2.0 - size as f64 - rise]])
            .collect();
        let makers = Connection::of_edges(&edges, [0, last]);
        let breakers = Some(Connection::of_edges(&crossings, [0, last]));
        joining(
            Board::Graph {
                vertices: last + 1,
                edges,
            },
            Figure::Vertices(points),
            Connections { makers, breakers },
        )
    }
}

impl fmt::Display for Bridgit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bridgit{}", self.0)
    }
}

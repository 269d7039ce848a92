//! What a true picture of a board shows.

use crate::game::Board;

/// Keeps the differences of coordinates, and their squares, finite.
const MAX_COORDINATE: f64 = 1e12;

/// What a picture needs beyond the [`Board`]. No value, digest or file name depends on it.
///
/// Rows, columns, cells and vertices count from 0 here.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Figure {
    /// The board says it all.
    Plain,
    /// The `[x, y]` that a file gives each cell of a `Named` board, or of a `Grid` with one side.
    /// The scale is the file's, y points up, and no two are the same.
    Cells(Vec<[f64; 2]>),
    /// The same, for each vertex of a `Graph`.
    Vertices(Vec<[f64; 2]>),
    /// A rhombus of hexagons: a `Named` board, `a1 b1 …` in reading order. Each row lies half a cell to the right of
    /// the one above. The sets join the top row to the bottom one, so a full board without one has a chain from
    /// left to right.
    Hex { rows: usize, columns: usize },
    /// A `Grid` whose opposite borders are joined.
    Torus,
    /// A `Grid` with one side, whose cells stand for their own numbers.
    NumberLine,
    /// A `Grid` with one side. The first `order + 1` cells are the line at infinity, and the rest are the
    /// affine plane in reading order. Order 2 is the Fano plane, where three cells are a line if their
    /// numbers from 1 have an exclusive or of 0: with 1, 2 and 4 as corners, 3, 5 and 6 halve the sides and 7 is the centre.
    ProjectivePlane { order: usize },
    /// A square `Grid`. Its rows and columns are among its lines.
    AffinePlane { order: usize },
    /// A `Graph` whose vertices fall, in order, into two or more parts of these sizes, with no edge inside a part.
    Parts(Vec<usize>),
    /// A `Graph`: the vertices 0 to 4 go round the outside, and `v + 5` is the point of the star next to `v`.
    Petersen,
    /// A graph whose vertices are the cells of a `Named` board, or of a `Grid` with one side. Its `points` are as
    /// for `Cells`, or empty for a circle.
    Network {
        edges: Vec<(usize, usize)>,
        points: Vec<[f64; 2]>,
    },
}

/// A figure that [`Figure::fits`] holds no NaN.
impl Eq for Figure {}

impl Figure {
    /// Whether it is a board of Hex that holds the square of side 8, whose chains are more than a game can list.
    pub fn has_too_many_paths(&self) -> bool {
        matches!(*self, Figure::Hex { rows, columns } if rows.min(columns) >= 8)
    }

    pub fn is_in_range(coordinate: f64) -> bool {
        coordinate.abs() <= MAX_COORDINATE
    }

    /// Whether the points are in range, and all different.
    pub fn can_place(points: &[[f64; 2]]) -> bool {
        // Adding 0 makes -0 into 0.
        let distinct: std::collections::HashSet<_> = points
            .iter()
            .map(|point| point.map(|c| (c + 0.0).to_bits()))
            .collect();
        distinct.len() == points.len()
            && points
                .as_flattened()
                .iter()
                .copied()
                .all(Figure::is_in_range)
    }

    /// Whether it is of the kind and size of `board`, as each variant says.
    pub fn fits(&self, board: &Board) -> bool {
        let cells = board.cells();
        let (vertices, sides) = match board {
            Board::Graph { vertices, .. } => (Some(*vertices), &[][..]),
            Board::Grid { sides } => (None, &sides[..]),
            Board::Named { .. } => (None, &[][..]),
        };
        let is_named = matches!(board, Board::Named { .. });
        match self {
            Figure::Plain => true,
            Figure::Cells(points) => {
                (is_named || sides.len() == 1) && points.len() == cells && Figure::can_place(points)
            }
            Figure::Vertices(points) => vertices == Some(points.len()) && Figure::can_place(points),
            Figure::Hex { rows, columns } => is_named && rows.checked_mul(*columns) == Some(cells),
            Figure::Torus => !sides.is_empty(),
            Figure::NumberLine => sides.len() == 1,
            Figure::ProjectivePlane { order } => {
                (2..cells).contains(order) && sides == [order * order + order + 1]
            }
            Figure::AffinePlane { order } => sides == [*order; 2],
            Figure::Parts(sizes) => {
                let total = sizes
                    .iter()
                    .fold(0_usize, |total, &size| total.saturating_add(size));
                sizes.len() >= 2 && !sizes.contains(&0) && vertices == Some(total)
            }
            Figure::Network { edges, points } => {
                let is_placed =
                    points.is_empty() || points.len() == cells && Figure::can_place(points);
                (is_named || sides.len() == 1)
                    && is_placed
                    && edges.iter().all(|&(u, v)| u.max(v) < cells)
            }
            Figure::Petersen => vertices == Some(10),
        }
    }
}

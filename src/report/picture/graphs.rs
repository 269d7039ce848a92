//! Where a graph's vertices and edges go.

use crate::game::Figure;
use crate::report::picture::layout::{
    CellPlace, Fitted, Guide, Label, Layout, MARGIN, WIDTH, on_circle,
};
use crate::report::picture::{Point, edge_labels};

const CENTRE: Point = [WIDTH / 2.0; 2];
const RADIUS: f64 = WIDTH / 2.0 - MARGIN;

pub fn graph(
    figure: &Figure,
    vertices: usize,
    edges: &[(usize, usize)],
    first_number: usize,
) -> Layout {
    let placed = match figure {
        Figure::Parts(sizes) => Some(match sizes[..] {
            [left, right] => two_sides([left, right]),
            _ => ([WIDTH; 2], arcs(sizes)),
        }),
        Figure::Petersen => {
            let point = |v: u8| {
                on_circle(
                    CENTRE,
                    if v < 5 { RADIUS } else { RADIUS * 0.56 },
                    f64::from(v) / 5.0,
                )
            };
            Some(([WIDTH, WIDTH - 50.0], (0..10).map(point).collect()))
        }
        Figure::Vertices(points) => Fitted::new(points).map(|fitted| (fitted.size, fitted.points)),
        _ => None,
    };
    let is_on_circle = placed.is_none();
    let round = |vertex| on_circle(CENTRE, RADIUS, vertex as f64 / vertices as f64);
    let (size, points) = placed.unwrap_or_else(|| ([WIDTH; 2], (0..vertices).map(round).collect()));
    // Chords of one length, taken clockwise, slide their labels together, which keeps the picture symmetric.
    let chord = |(number, &(u, v)): (usize, &(usize, usize))| match is_on_circle {
        true if 2 * (v - u) <= vertices => (v - u, [points[u], points[v]]),
        true => (vertices + u - v, [points[v], points[u]]),
        false => (number + 2, [points[u], points[v]]),
    };
    let (labels, diameter) = edge_labels::place(
        &points,
        &edges.iter().enumerate().map(chord).collect::<Vec<_>>(),
    );
    let place = |(at, &(u, v)): (Point, &(usize, usize))| CellPlace {
        edge: Some([points[u], points[v]]),
        ..CellPlace::disc(at, diameter)
    };
    let layout = Layout::sized(size, labels.into_iter().zip(edges).map(place));
    let label = |(vertex, at): (usize, Point)| Label {
        text: vertex.to_string(),
        at,
    };
    Layout {
        vertices: (first_number..).zip(points).map(label).collect(),
        ..layout
    }
}

/// A graph whose vertices are the cells.
pub fn network(vertices: usize, edges: &[(usize, usize)], points: &[Point]) -> Layout {
    const FILL: f64 = 0.62;
    let round: Vec<Point> = (0..vertices)
        .map(|vertex| on_circle([0.0; 2], 1.0, vertex as f64 / vertices as f64))
        .map(|[x, y]| [x, -y])
        .collect();
    let placed = Some(points)
        .filter(|points| !points.is_empty())
        .and_then(Fitted::new)
        .or_else(|| Fitted::new(&round));
    // Too many to fit round a circle of the usual kind get a larger one.
    let Fitted {
        points,
        size,
        pitch,
    } = placed.unwrap_or_else(|| {
        let pitch = 52.0;
        let radius = 52.0 * vertices as f64 / std::f64::consts::TAU;
        let half = radius + pitch;
        Fitted {
            points: round
                .iter()
                .map(|[x, y]| [half + radius * x, half - radius * y])
                .collect(),
            size: [2.0 * half; 2],
            pitch,
        }
    });
    let guides = edges
        .iter()
        .map(|&(u, v)| Guide::through([points[u], points[v]]))
        .collect();
    Layout {
        guides,
        ..Layout::sized(
            size,
            points.iter().map(|&at| CellPlace::disc(at, pitch * FILL)),
        )
    }
}

fn two_sides(sizes: [usize; 2]) -> (Point, Vec<Point>) {
    let gaps = (sizes[0].max(sizes[1]) - 1).max(1) as f64;
    let pitch = (2.0 * RADIUS / gaps).clamp(52.0, 200.0);
    let height = pitch * gaps + 2.0 * MARGIN;
    let side = |(size, x): (usize, f64)| {
        (0..size).map(move |place| {
            [
                x,
                height / 2.0 + pitch * (place as f64 - (size - 1) as f64 / 2.0),
            ]
        })
    };
    (
        [WIDTH, height],
        sizes
            .into_iter()
            .zip([MARGIN, WIDTH - MARGIN])
            .flat_map(side)
            .collect(),
    )
}

/// Round a circle, with a gap after each part.
fn arcs(sizes: &[usize]) -> Vec<Point> {
    let places = (sizes.iter().sum::<usize>() + sizes.len()) as f64;
    let parts = sizes
        .iter()
        .enumerate()
        .flat_map(|(part, &size)| std::iter::repeat_n(part, size));
    let start = (sizes[0] - 1) as f64 / 2.0;
    parts
        .enumerate()
        .map(|(v, part)| on_circle(CENTRE, RADIUS, ((v + part) as f64 - start) / places))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::report::picture::arrange::arrange;
    use crate::report::picture::layout::distance;

    #[test]
    fn labels_are_legible_and_apart() {
        let others = ["K3,3", "K4,4", "K3,5", "K2,2,2", "petersen"]
            .map(|board| format!("achieve:{board}:P3"));
        for name in (3..=10)
            .map(|vertices| format!("sim{vertices}"))
            .chain(others)
        {
            let cells = arrange(name.parse::<crate::Game>().unwrap().notation()).cells;
            for (number, cell) in cells.iter().enumerate() {
                assert!(cell.size[0] >= 28.0, "{name}: {}", cell.size[0]);
                assert!(
                    cells[..number]
                        .iter()
                        .all(|other| distance(cell.at, other.at) > cell.size[0]),
                    "{name}"
                );
            }
        }
    }
}

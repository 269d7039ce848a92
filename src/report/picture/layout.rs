//! Where the parts of a board go. `draw`, the terminal and the web page share it.

use serde::Serialize;

use crate::report::picture::Point;

pub const WIDTH: f64 = 640.0;
pub const MARGIN: f64 = 30.0;

#[derive(Serialize, Default)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// In board order.
    pub cells: Vec<CellPlace>,
    pub vertices: Vec<Label>,
    pub captions: Vec<Label>,
    pub guides: Vec<Guide>,
}

#[derive(Serialize, Default)]
pub struct CellPlace {
    pub name: String,
    /// The centre of a tile, or of an edge's label.
    pub at: Point,
    /// The size of the tile or label.
    pub size: Point,
    /// The radius of a tile's corners, which can make it a disc.
    pub corner: f64,
    /// The corners of a tile that is not a rectangle.
    pub outline: Option<Vec<Point>>,
    pub edge: Option<[Point; 2]>,
}

#[derive(Serialize)]
pub struct Label {
    pub text: String,
    pub at: Point,
}

/// A line under the cells.
#[derive(Serialize)]
pub struct Guide {
    pub points: Vec<Point>,
    /// The player whose side of the board it is.
    pub border_of: Option<&'static str>,
}

impl CellPlace {
    pub fn tile(at: Point, size: Point) -> CellPlace {
        CellPlace {
            at,
            size,
            corner: 7.0,
            ..CellPlace::default()
        }
    }

    pub fn disc(at: Point, diameter: f64) -> CellPlace {
        CellPlace {
            at,
            size: [diameter; 2],
            corner: diameter / 2.0,
            ..CellPlace::default()
        }
    }

    pub fn is_round(&self) -> bool {
        self.outline.is_some() || 2.0 * self.corner >= self.size[1]
    }
}

impl Guide {
    pub fn through(points: impl Into<Vec<Point>>) -> Guide {
        Guide {
            points: points.into(),
            border_of: None,
        }
    }
}

impl Layout {
    pub fn sized([width, height]: Point, cells: impl IntoIterator<Item = CellPlace>) -> Layout {
        Layout {
            width,
            height,
            cells: cells.into_iter().collect(),
            ..Layout::default()
        }
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub fn along([from, to]: [Point; 2], share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Clockwise from the top, by a share of a whole turn.
pub fn on_circle(centre: Point, radius: f64, turn: f64) -> Point {
    let (sin, cos) = (std::f64::consts::TAU * turn).sin_cos();
    [centre[0] + radius * sin, centre[1] - radius * cos]
}

/// A file's points, whose y points up, brought to the scale of a board.
pub struct Fitted {
    pub points: Vec<Point>,
    pub size: Point,
    /// The least distance between two of them.
    pub pitch: f64,
}

impl Fitted {
    /// `None` if some are so close, beside the size of the whole, that no picture could tell them apart.
    pub fn new(points: &[Point]) -> Option<Fitted> {
        const MOST_PITCHES: f64 = 60.0;
        let values = |axis: usize| points.iter().map(move |point| point[axis]);
        let [low, high] =
            [f64::min, f64::max].map(|pick| [0, 1].map(|axis| values(axis).fold(f64::NAN, pick)));
        let gaps = points
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| points[..at].iter().map(move |&b| distance(a, b)));
        let gap = gaps.reduce(f64::min).unwrap_or(1.0);
        let span = [0, 1].map(|axis| (high[axis] - low[axis]) / gap);
        let pitches = span[0].max(span[1]);
        let pitch = ((WIDTH - MARGIN) / (pitches + 1.0)).clamp(52.0, 130.0);
        let size = [
            (pitch * (span[0] + 1.0) + MARGIN).max(WIDTH),
            pitch * (span[1] + 1.0) + MARGIN,
        ];
        let place = |&[x, y]: &Point| {
            [
                size[0] / 2.0 + pitch * ((x - low[0]) / gap - span[0] / 2.0),
                size[1] / 2.0 - pitch * ((y - low[1]) / gap - span[1] / 2.0),
            ]
        };
        (pitches <= MOST_PITCHES).then(|| Fitted {
            points: points.iter().map(place).collect(),
            size,
            pitch,
        })
    }
}

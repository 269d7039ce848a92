//! What is drawn, apart from any format.

use crate::report::picture::Point;

pub type Colour = [u8; 3];
pub const INK: Colour = [20, 20, 20];
pub const RED: Colour = [200, 30, 40];
pub const FAINT: Colour = [190, 190, 190];
pub const GREY: Colour = [95, 95, 95];
pub const GLOW: Colour = [255, 215, 110];
pub const PAPER: Colour = [255, 255, 255];

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    /// The lengths of dashes and gaps in turn.
    pub dashes: &'static [f64],
}

pub enum Item {
    Line {
        ends: [Point; 2],
        pen: Pen,
    },
    /// With a fill it is closed.
    Path {
        points: Vec<Point>,
        fill: Option<Colour>,
        pen: Pen,
    },
    /// A rectangle with rounded corners, which is a disc if they are round enough.
    Tile {
        at: Point,
        size: Point,
        corner: f64,
        fill: Colour,
        pen: Pen,
    },
    Text {
        at: Point,
        size: f64,
        colour: Colour,
        text: String,
    },
}

#[derive(Default)]
pub struct Canvas {
    pub size: Point,
    pub items: Vec<Item>,
    /// Where the panel in hand starts.
    pub origin: Point,
}

pub fn solid(colour: Colour, width: f64) -> Pen {
    Pen {
        colour,
        width,
        dashes: &[],
    }
}

impl Canvas {
    fn placed(&self, point: Point) -> Point {
        [self.origin[0] + point[0], self.origin[1] + point[1]]
    }

    pub fn line(&mut self, ends: [Point; 2], pen: Pen) {
        self.items.push(Item::Line {
            ends: ends.map(|end| self.placed(end)),
            pen,
        });
    }

    pub fn path(&mut self, points: &[Point], fill: Option<Colour>, pen: Pen) {
        self.items.push(Item::Path {
            points: points.iter().map(|&point| self.placed(point)).collect(),
            fill,
            pen,
        });
    }

    pub fn tile(&mut self, at: Point, size: Point, corner: f64, fill: Colour, pen: Pen) {
        self.items.push(Item::Tile {
            at: self.placed(at),
            size,
            corner,
            fill,
            pen,
        });
    }

    pub fn text(&mut self, at: Point, size: f64, colour: Colour, text: &str) {
        self.items.extend((!text.is_empty()).then(|| Item::Text {
            at: self.placed(at),
            size,
            colour,
            text: text.to_owned(),
        }));
    }
}

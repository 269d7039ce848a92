//! Grids and tori, and the patterns in them.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::boards::polyomino::{Polyomino, Squares};
use crate::catalogue::boards::{TIMES, after};
use crate::game::MAX_SETS;

const MAX_DIMENSIONS: usize = 1000;

/// It may be far too large to list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Grid {
    pub sides: Vec<usize>,
    /// Whether it is a torus.
    pub wraps: bool,
    /// Written `4^3`, not `4x4x4`.
    as_power: bool,
}

/// A target in a grid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// So many consecutive points in a straight line.
    Line(usize),
    Polyomino(Polyomino),
    /// So many terms.
    Progression(usize),
}

impl Pattern {
    pub fn parse(text: &str, grid: &Grid) -> Result<Pattern, String> {
        let positive = |text| number(text).filter(|&count| count >= 1);
        if let Some(terms) = after(text, "AP").and_then(positive) {
            let is_row = grid.sides.len() == 1 && !grid.wraps;
            return is_row
                .then_some(Pattern::Progression(terms))
                .ok_or("a progression needs a plain number as its board, as in 26:AP5".into());
        }
        if let Some(polyomino) = Polyomino::parse(text).transpose()? {
            let is_flat = grid.sides.len() == 2;
            return is_flat
                .then_some(Pattern::Polyomino(polyomino))
                .ok_or("a polyomino needs a grid with two sides, as in 7x7:I4".into());
        }
        positive(text).map(Pattern::Line).ok_or_else(|| {
            format!(
                "a grid's target is the length of a line, such as 3, a progression such as AP5, or a polyomino: In {}, or rows as in shape=xxx/.x.",
                Polyomino::names()
            )
        })
    }

    pub fn size(&self) -> usize {
        match self {
            Pattern::Line(size) | Pattern::Progression(size) => *size,
            Pattern::Polyomino(polyomino) => polyomino.size(),
        }
    }
}

impl Grid {
    /// `None` if the text names another kind of board.
    pub fn parse(text: &str) -> Option<Result<Grid, String>> {
        if let Some(sides) = after(text, "torus") {
            return Some(Grid::of_sides(sides, true));
        }
        // `2K3` is a graph.
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_graph = rest.starts_with(|c: char| c.is_ascii_alphabetic() && !TIMES.contains(&c));
        (rest.len() < text.len() && !is_graph).then(|| Grid::of_sides(text, false))
    }

    fn of_sides(text: &str, wraps: bool) -> Result<Grid, String> {
        let unknown = || {
            format!(
                "`{}` is not a grid: write 3x4, 3x3x3, 4^3 or torus5x5",
                excerpt(text)
            )
        };
        let power = text.split_once('^');
        let sides: Vec<usize> = match power {
            Some((side, dimensions)) => {
                let (side, dimensions) =
                    number(side).zip(number(dimensions)).ok_or_else(unknown)?;
                vec![side; dimensions.min(MAX_DIMENSIONS + 1)]
            }
            None => text
                .split(TIMES)
                .map(number)
                .collect::<Option<_>>()
                .ok_or_else(unknown)?,
        };
        if !(1..=MAX_DIMENSIONS).contains(&sides.len()) || sides.contains(&0) {
            return Err(format!(
                "a grid has 1 to {MAX_DIMENSIONS} sides, each at least 1 long"
            ));
        }
        Ok(Grid {
            sides,
            wraps,
            as_power: power.is_some(),
        })
    }

    /// The target that need not be written, if the sides are equal.
    pub fn whole_side(&self) -> Option<Pattern> {
        self.sides
            .iter()
            .all(|&side| side == self.sides[0])
            .then(|| Pattern::Line(self.sides[0]))
    }

    pub fn with_sides_spelled_out(self) -> Grid {
        Grid {
            as_power: false,
            ..self
        }
    }

    pub fn point_count(&self) -> BigUint {
        self.sides.iter().map(|&side| BigUint::from(side)).product()
    }

    /// How many sets the pattern gives. A torus has no formula, as different placements can be one set.
    pub fn count(&self, pattern: &Pattern) -> Option<BigUint> {
        Some(match *pattern {
            _ if pattern.size() == 1 => self.point_count(),
            _ if self.wraps => return None,
            // Along each side a line is constant, rises or falls. Leave out the lines that are constant
            // along all, and halve for the two directions. For k^n this is ((k+2)^n - k^n)/2.
            Pattern::Line(run) => {
                let courses = |&side: &usize| {
                    BigUint::from(side) + BigUint::from(side.saturating_sub(run - 1)) * 2u8
                };
                (self.sides.iter().map(courses).product::<BigUint>() - self.point_count()) / 2u8
            }
            Pattern::Polyomino(ref polyomino) => {
                let corners = |squares| {
                    self.corners(squares)
                        .into_iter()
                        .map(BigUint::from)
                        .product::<BigUint>()
                };
                polyomino.orientations().iter().map(corners).sum()
            }
            // The difference d leaves n - d(terms - 1) first terms.
            Pattern::Progression(terms) => {
                let widest = BigUint::from((self.sides[0] - 1) / (terms - 1));
                &widest * self.sides[0] - &widest * (&widest + 1_u8) / 2_u8 * (terms - 1)
            }
        })
    }

    /// For whole lines of a cube: those through its centre, or through a corner if it has no centre.
    pub fn most_through_a_point(&self, pattern: &Pattern) -> Option<BigUint> {
        let side = self.sides[0];
        let dimensions = self.sides.len() as u32;
        (!self.wraps && side > 1 && self.whole_side().as_ref() == Some(pattern)).then(|| match side
            % 2
        {
            0 => BigUint::from(2_u8).pow(dimensions) - 1_u8,
            _ => BigUint::from(3_u8).pow(dimensions) / 2_u8,
        })
    }

    /// The pattern's sets; `None` if there are too many. The caller has checked that there are few enough points.
    pub fn list(&self, pattern: &Pattern) -> Option<Vec<Vec<usize>>> {
        let points: usize = self.sides.iter().product();
        if self.count(pattern) > Some(MAX_SETS.into()) {
            return None;
        }
        match *pattern {
            _ if pattern.size() > points => Some(Vec::new()),
            _ if pattern.size() == 1 => Some((0..points).map(|point| vec![point]).collect()),
            Pattern::Line(run) if self.wraps => self.wrapped_lines(run),
            Pattern::Line(run) => Some(self.lines(run)),
            Pattern::Polyomino(ref polyomino) => without_overlaps(
                polyomino
                    .orientations()
                    .iter()
                    .flat_map(|squares| self.placements(squares)),
            ),
            Pattern::Progression(terms) => {
                let from = |first: usize| {
                    (1..=(points - 1 - first) / (terms - 1))
                        .map(move |step| (first..).step_by(step).take(terms).collect())
                };
                Some((0..points).flat_map(from).collect())
            }
        }
    }

    /// How many rows and columns the top left corner of these squares can be in.
    fn corners(&self, squares: &Squares) -> [usize; 2] {
        let reach = |axis: usize| {
            squares
                .iter()
                .map(|square| square[axis])
                .max()
                .filter(|_| !self.wraps)
                .unwrap_or(0)
        };
        [0, 1].map(|axis| self.sides[axis].saturating_sub(reach(axis)))
    }

    fn placements(&self, squares: &Squares) -> impl Iterator<Item = Vec<usize>> {
        let [down, across] = self.corners(squares);
        let [rows, columns] = [self.sides[0], self.sides[1]];
        (0..down * across).map(move |corner| {
            let top = corner / across;
            let left = corner % across;
            squares
                .iter()
                .map(|[row, column]| (top + row) % rows * columns + (left + column) % columns)
                .collect()
        })
    }

    fn lines(&self, run: usize) -> Vec<Vec<usize>> {
        // Each course is a first point and the step between points, in reading order.
        let mut courses = vec![(0_isize, 0_isize)];
        for &side in &self.sides {
            let starts = side.saturating_sub(run - 1) as isize;
            let side = side as isize;
            let mut along: Vec<(isize, isize)> = (0..side).map(|start| (start, 0)).collect();
            along.extend((0..starts).flat_map(|start| [(start, 1), (side - 1 - start, -1)]));
            let combine = |&(start, step): &(isize, isize)| {
                along
                    .iter()
                    .map(move |&(from, by)| (start * side + from, step * side + by))
            };
            courses = courses.iter().flat_map(combine).collect();
        }
        let points = |(start, step): (isize, isize)| {
            (0..run as isize)
                .map(|at| (start + at * step) as usize)
                .collect()
        };
        courses
            .into_iter()
            .filter(|&(_, step)| step > 0)
            .map(points)
            .collect()
    }

    fn wrapped_lines(&self, run: usize) -> Option<Vec<Vec<usize>>> {
        let sides: Vec<usize> = self
            .sides
            .iter()
            .copied()
            .filter(|&side| side > 1)
            .collect();
        // A direction is written as the point that it leads to from point 0.
        let directions = sides.iter().fold(vec![0], |directions, &side| {
            let steps = BTreeSet::from([0, 1, side - 1]);
            directions
                .iter()
                .flat_map(|direction| steps.iter().map(move |step| direction * side + step))
                .collect()
        });
        let moved = |point: usize, direction: usize| {
            let along = |(sum, unit): (usize, usize), &side: &usize| {
                (
                    sum + (point / unit + direction / unit) % side * unit,
                    unit * side,
                )
            };
            sides.iter().rev().fold((0, 1), along).0
        };
        let line = |start: usize, direction: usize| -> Vec<usize> {
            std::iter::successors(Some(start), |&point| Some(moved(point, direction)))
                .take(run)
                .collect()
        };
        let is_open = |&&direction: &&usize| !line(0, direction)[1..].contains(&0);
        let from_all =
            |&direction| (0..sides.iter().product()).map(move |start| line(start, direction));
        without_overlaps(directions.iter().filter(is_open).flat_map(from_all))
    }
}

/// The different sets, less those that wrap round onto themselves; `None` if there are too many.
fn without_overlaps(placements: impl Iterator<Item = Vec<usize>>) -> Option<Vec<Vec<usize>>> {
    let mut sets = BTreeSet::new();
    for mut set in placements {
        set.sort_unstable();
        if set.is_sorted_by(|a, b| a < b) && sets.insert(set) && sets.len() > MAX_SETS {
            return None;
        }
    }
    Some(sets.into_iter().collect())
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.wraps { "torus" } else { "" })?;
        if self.as_power {
            write!(f, "{}^{}", self.sides[0], self.sides.len())
        } else {
            f.write_str(
                &self
                    .sides
                    .iter()
                    .map(usize::to_string)
                    .collect::<Vec<_>>()
                    .join("x"),
            )
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pattern::Line(run) => run.fmt(f),
            Pattern::Polyomino(polyomino) => polyomino.fmt(f),
            Pattern::Progression(terms) => write!(f, "AP{terms}"),
        }
    }
}

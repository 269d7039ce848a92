//! Slides each edge's label along the edge, away from crossings and from other labels.

use crate::report::picture::Point;
use crate::report::picture::layout::{along, distance};

const LARGEST: f64 = 44.0;
const VERTEX_RADIUS: f64 = 20.0;

/// The centre of each label, and the largest diameter at which none touches another.
///
/// Each chord has a group, whose labels slide together. Those of group 1 stay in the middle.
pub fn place(points: &[Point], chords: &[(usize, [Point; 2])]) -> (Vec<Point>, f64) {
    let mut centres: Vec<Point> = chords.iter().map(|&(_, line)| along(line, 0.5)).collect();
    let mut groups: Vec<usize> = chords
        .iter()
        .map(|chord| chord.0)
        .filter(|&group| group > 1)
        .collect();
    groups.sort_unstable_by(|a, b| b.cmp(a));
    groups.dedup();
    for &group in groups.iter().cycle().take(3 * groups.len()) {
        let members: Vec<usize> = (0..chords.len())
            .filter(|&number| chords[number].0 == group)
            .collect();
        let mut slide = |share: f64| {
            members
                .iter()
                .for_each(|&number| centres[number] = along(chords[number].1, share));
            (
                members
                    .iter()
                    .map(|&number| crowding(points, chords, &centres, number))
                    .sum::<f64>(),
                share,
            )
        };
        let best = (6..=44)
            .map(|step| slide(f64::from(step) / 50.0))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        slide(best.map_or(0.5, |best| best.1));
    }
    let gaps = centres.iter().enumerate().flat_map(|(number, &centre)| {
        centres[..number]
            .iter()
            .map(move |&other| distance(centre, other))
    });
    let diameter = gaps.fold(LARGEST + 3.0, f64::min) - 3.0;
    (
        centres,
        diameter.clamp(4.0, if chords.len() > 21 { 34.0 } else { LARGEST }),
    )
}

fn crowding(
    points: &[Point],
    chords: &[(usize, [Point; 2])],
    centres: &[Point],
    number: usize,
) -> f64 {
    let centre = centres[number];
    let by_edge = |other: usize| {
        // Two labels of one group meet twice in the group's sum.
        let weight = if chords[other].0 == chords[number].0 {
            1.0
        } else {
            2.0
        };
        weight * (LARGEST / (distance(centre, centres[other]) + 1.0)).powi(8)
            + (LARGEST / 2.0 / (distance_to_line(centre, chords[other].1) + 8.0)).powi(4)
    };
    let by_vertex = |&vertex: &Point| {
        ((LARGEST / 2.0 + VERTEX_RADIUS) / (distance(centre, vertex) + 1.0)).powi(8)
    };
    (0..chords.len())
        .filter(|&other| other != number)
        .map(by_edge)
        .chain(points.iter().map(by_vertex))
        .sum()
}

fn distance_to_line(point: Point, [from, to]: [Point; 2]) -> f64 {
    let overlap: f64 = (0..2)
        .map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis]))
        .sum();
    distance(
        point,
        along(
            [from, to],
            (overlap / distance(from, to).powi(2)).clamp(0.0, 1.0),
        ),
    )
}

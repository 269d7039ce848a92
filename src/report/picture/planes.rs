//! The projective planes.

use crate::report::picture::layout::{CellPlace, Guide, Label, Layout, MARGIN, WIDTH, on_circle};

/// A triangle with its medians and its inscribed circle.
pub fn fano() -> Layout {
    const RADIUS: f64 = 304.0;
    const CENTRE: [f64; 2] = [WIDTH / 2.0, RADIUS + 56.0];
    // The points 1 to 7, as a share of the radius and as sixths of a turn.
    let points = [
        (1.0, 0),
        (1.0, 4),
        (0.5, 5),
        (1.0, 2),
        (0.5, 1),
        (0.5, 3),
        (0.0, 0),
    ]
    .map(|(share, sixths)| on_circle(CENTRE, RADIUS * share, f64::from(sixths) / 6.0));
    let straight = [(1, 2), (1, 4), (2, 4), (1, 6), (2, 5), (4, 3)]
        .map(|(a, b)| vec![points[a - 1], points[b - 1]]);
    let circle = (0..=72)
        .map(|step| on_circle(CENTRE, RADIUS / 2.0, f64::from(step) / 72.0))
        .collect();
    Layout {
        guides: straight
            .into_iter()
            .chain([circle])
            .map(Guide::through)
            .collect(),
        ..Layout::sized(
            [WIDTH, 1.5 * RADIUS + 112.0],
            points.map(|at| CellPlace::disc(at, 88.0)),
        )
    }
}

/// The line at infinity, over the affine plane with its rows and columns.
pub fn projective(order: usize) -> Layout {
    let pitch = ((WIDTH - MARGIN) / (order + 1) as f64).clamp(52.0, 120.0);
    let width = pitch * (order + 1) as f64 + MARGIN;
    let far = |point: usize| {
        [
            MARGIN / 2.0 + pitch * (point as f64 + 0.5),
            40.0 + pitch / 2.0,
        ]
    };
    let near = |row: usize, column: usize| {
        [
            MARGIN / 2.0 + pitch * (column + 1) as f64,
            60.0 + pitch * (row as f64 + 1.5),
        ]
    };
    let points = (0..=order)
        .map(far)
        .chain((0..order * order).map(|point| near(point / order, point % order)));
    let lines = (0..order).flat_map(|at| {
        [
            [near(at, 0), near(at, order - 1)],
            [near(0, at), near(order - 1, at)],
        ]
    });
    Layout {
        guides: lines
            .chain([[far(0), far(order)]])
            .map(Guide::through)
            .collect(),
        captions: vec![Label {
            text: "the line at infinity".into(),
            at: [width / 2.0, 22.0],
        }],
        ..Layout::sized(
            [width, width + 40.0],
            points.map(|at| CellPlace::disc(at, pitch * 0.8)),
        )
    }
}

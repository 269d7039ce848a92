//! Boards whose cells are tiles: in a grid, on a line, where a file puts them, or in plain rows.

use std::collections::HashSet;

use crate::base::numbers::number;
use crate::report::picture::Point;
use crate::report::picture::layout::{CellPlace, Fitted, Guide, Label, Layout, MARGIN, WIDTH};

/// A tile's share of the distance to the next.
const FILL: f64 = 0.93;

/// The last two sides make a layer, and the layers stand side by side.
pub fn grid(sides: &[usize]) -> Layout {
    let columns = sides[sides.len() - 1];
    let rows = sides.iter().rev().nth(1).copied().unwrap_or(1);
    let layers = sides.iter().product::<usize>() / (rows * columns);
    let across = if layers * columns <= 9 {
        layers
    } else {
        layers.isqrt().max(2).min(layers)
    };
    let (gap, heading) = if layers > 1 { (24.0, 34.0) } else { (0.0, 0.0) };
    let pitch = ((WIDTH - MARGIN - gap * (across - 1) as f64) / (across * columns) as f64)
        .min((WIDTH - MARGIN) / rows as f64)
        .clamp(44.0, 150.0);
    let layer_size = [
        pitch * columns as f64 + gap,
        pitch * rows as f64 + gap + heading,
    ];
    let corner = |layer: usize| {
        [
            MARGIN / 2.0 + layer_size[0] * (layer % across) as f64,
            MARGIN / 2.0 + heading + layer_size[1] * (layer / across) as f64,
        ]
    };
    let place = |cell: usize| {
        let [x, y] = corner(cell / (rows * columns));
        let at = [
            x + pitch * ((cell % columns) as f64 + 0.5),
            y + pitch * ((cell / columns % rows) as f64 + 0.5),
        ];
        CellPlace::tile(at, [pitch * FILL; 2])
    };
    let caption = |layer: usize| Label {
        text: format!("layer {}", layer + 1),
        at: [
            corner(layer)[0] + pitch * columns as f64 / 2.0,
            corner(layer)[1] - 16.0,
        ],
    };
    let size = [
        layer_size[0] * across as f64,
        layer_size[1] * layers.div_ceil(across) as f64,
    ];
    Layout {
        captions: (0..layers).filter(|_| layers > 1).map(caption).collect(),
        ..Layout::sized(
            size.map(|side| side + MARGIN - gap),
            (0..layers * rows * columns).map(place),
        )
    }
}

/// A grid whose rows and columns run on past its sides.
pub fn torus(sides: &[usize]) -> Layout {
    let mut layout = grid(sides);
    let columns = sides[sides.len() - 1];
    let layer = columns * sides.iter().rev().nth(1).copied().unwrap_or(1);
    for (cell, &CellPlace { at, size, .. }) in layout.cells.iter().enumerate() {
        let column = cell % columns;
        let place = cell % layer;
        let reach = size[0] / 2.0 + 12.0;
        let ways = [
            (column == 0, [-reach, 0.0]),
            (column + 1 == columns, [reach, 0.0]),
            (sides.len() > 1 && place < columns, [0.0, -reach]),
            (sides.len() > 1 && place + columns >= layer, [0.0, reach]),
        ];
        let stubs = ways
            .into_iter()
            .filter(|way| way.0)
            .map(|(_, [x, y])| [at, [at[0] + x, at[1] + y]]);
        layout.guides.extend(stubs.map(Guide::through));
    }
    let at = [layout.width / 2.0, layout.height + 14.0];
    layout.captions.push(Label {
        text: "opposite sides are joined".into(),
        at,
    });
    Layout {
        height: layout.height + MARGIN,
        ..layout
    }
}

pub fn number_line(cells: usize) -> Layout {
    let pitch = ((WIDTH - MARGIN) / cells as f64).clamp(56.0, 100.0);
    let size = [pitch * cells as f64 + MARGIN, pitch + 2.0 * MARGIN];
    let place = |cell| {
        CellPlace::disc(
            [MARGIN / 2.0 + pitch * (cell as f64 + 0.5), size[1] / 2.0],
            pitch * 0.88,
        )
    };
    let line = Guide::through([[4.0, size[1] / 2.0], [size[0] - 4.0, size[1] / 2.0]]);
    Layout {
        guides: vec![line],
        ..Layout::sized(size, (0..cells).map(place))
    }
}

pub fn at_points(points: &[Point]) -> Option<Layout> {
    let Fitted {
        points,
        size,
        pitch,
    } = Fitted::new(points)?;
    Some(Layout::sized(
        size,
        points
            .into_iter()
            .map(|at| CellPlace::disc(at, pitch * FILL)),
    ))
}

/// A grid, if the names are like `b2`: the column's letter, then the row from the top. Squares may be missing.
pub fn by_names(names: &[String]) -> Option<Layout> {
    let square = |name: &String| {
        let (letter, row) = name.split_at_checked(1)?;
        let column = letter
            .bytes()
            .next()
            .filter(u8::is_ascii_alphabetic)?
            .to_ascii_lowercase();
        Some([usize::from(column), number(row).filter(|&row| row < 1000)?])
    };
    let squares: Vec<[usize; 2]> = names.iter().map(square).collect::<Option<_>>()?;
    let values = |axis: usize| squares.iter().map(move |square| square[axis]);
    let low = [values(0).min()?, values(1).min()?];
    let [columns, rows] = [values(0).max()? + 1 - low[0], values(1).max()? + 1 - low[1]];
    // Names such as v1 to v9, or a1 and z9, only look like squares.
    let is_board = columns.min(rows) > 1 && columns * rows <= 4 * names.len();
    if !is_board || squares.iter().collect::<HashSet<_>>().len() < names.len() {
        return None;
    }
    let whole = grid(&[rows, columns]);
    // The sets go under it, and need the room.
    let width = whole.width.max(WIDTH);
    let place = |&[column, row]: &[usize; 2]| {
        let tile = &whole.cells[(row - low[1]) * columns + column - low[0]];
        CellPlace::tile(
            [tile.at[0] + (width - whole.width) / 2.0, tile.at[1]],
            tile.size,
        )
    };
    Some(Layout::sized(
        [width, whole.height],
        squares.iter().map(place),
    ))
}

/// For cells that have no place of their own.
pub fn rows(names: &[String]) -> Layout {
    let letters = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(1) as f64;
    let side = if names.len() > 35 { 60.0 } else { 84.0 };
    let pitch = [(letters * 12.0 + 24.0).max(side), side];
    let across = names
        .len()
        .div_ceil(names.len().div_ceil(((WIDTH - MARGIN) / pitch[0]) as usize));
    let corner = [(WIDTH - pitch[0] * across as f64) / 2.0, MARGIN / 2.0];
    let place = |cell: usize| {
        let steps = [cell % across, cell / across];
        let at = [0, 1].map(|axis| corner[axis] + pitch[axis] * (steps[axis] as f64 + 0.5));
        CellPlace::tile(at, pitch.map(|side| side - 8.0))
    };
    Layout::sized(
        [
            WIDTH,
            MARGIN + pitch[1] * names.len().div_ceil(across) as f64,
        ],
        (0..names.len()).map(place),
    )
}

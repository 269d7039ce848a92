//! The extension that says how to draw the board: a number for the kind of figure, and its measures.

use crate::game::Figure;
use crate::table::format::Decoded;
use crate::table::format::varint::{self, Cursor};

/// `None` where there is nothing to say.
pub fn encode(figure: &Figure) -> Option<Vec<u8>> {
    let (numbers, points): (Vec<usize>, &[[f64; 2]]) = match figure {
        Figure::Plain => return None,
        Figure::Cells(points) => (vec![0], points),
        Figure::Vertices(points) => (vec![1], points),
        Figure::Hex { rows, columns } => (vec![2, *rows, *columns], &[]),
        Figure::Torus => (vec![3], &[]),
        Figure::NumberLine => (vec![4], &[]),
        Figure::ProjectivePlane { order } => (vec![5, *order], &[]),
        Figure::AffinePlane { order } => (vec![6, *order], &[]),
        Figure::Parts(sizes) => ([&[7], &sizes[..]].concat(), &[]),
        Figure::Petersen => (vec![8], &[]),
        Figure::Network { edges, points } => (
            [9, edges.len()]
                .into_iter()
                .chain(edges.iter().flat_map(|&(u, v)| [u, v]))
                .collect(),
            points,
        ),
    };
    let mut bytes = Vec::new();
    numbers
        .into_iter()
        .for_each(|number| varint::put(&mut bytes, number as u64));
    bytes.extend(
        points
            .as_flattened()
            .iter()
            .flat_map(|coordinate| coordinate.to_le_bytes()),
    );
    Some(bytes)
}

/// A kind from a later release is drawn plainly.
pub fn decode(cursor: &mut Cursor) -> Decoded<Figure> {
    let point =
        |cursor: &mut Cursor| Ok([cursor.array()?, cursor.array()?].map(f64::from_le_bytes));
    Ok(match cursor.number::<u64>()? {
        0 => Figure::Cells(all(cursor, point)?),
        1 => Figure::Vertices(all(cursor, point)?),
        2 => Figure::Hex {
            rows: cursor.number()?,
            columns: cursor.number()?,
        },
        3 => Figure::Torus,
        4 => Figure::NumberLine,
        5 => Figure::ProjectivePlane {
            order: cursor.number()?,
        },
        6 => Figure::AffinePlane {
            order: cursor.number()?,
        },
        7 => Figure::Parts(all(cursor, |cursor| cursor.number())?),
        8 => Figure::Petersen,
        9 => Figure::Network {
            edges: (0..cursor.number::<usize>()?)
                .map(|_| Ok((cursor.number()?, cursor.number()?)))
                .collect::<Decoded<_>>()?,
            points: all(cursor, point)?,
        },
        _ => Figure::Plain,
    })
}

fn all<T>(cursor: &mut Cursor, item: impl Fn(&mut Cursor) -> Decoded<T>) -> Decoded<Vec<T>> {
    std::iter::from_fn(|| (!cursor.rest.is_empty()).then(|| item(cursor))).collect()
}

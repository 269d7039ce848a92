//! Which picture each kind of board gets.

use crate::catalogue::Notation;
use crate::game::{Board, Figure, Game};
use crate::report::picture::layout::Layout;
use crate::report::picture::{graphs, hex, planes, tiles};

pub fn arrange(notation: Notation) -> Layout {
    let game = notation.game();
    let names: Vec<String> = game.cells().map(|cell| notation.cell_name(cell)).collect();
    let mut layout = match (game.figure(), game.board()) {
        (figure, Board::Graph { vertices, edges }) => {
            graphs::graph(figure, *vertices, edges, notation.first_number())
        }
        (&Figure::Hex { rows, columns }, _) => hex::rhombus(game, rows, columns),
        (Figure::ProjectivePlane { order: 2 }, _) => planes::fano(),
        (&Figure::ProjectivePlane { order }, _) => planes::projective(order),
        (Figure::Network { edges, points }, _) => graphs::network(names.len(), edges, points),
        (Figure::NumberLine, _) => tiles::number_line(names.len()),
        (Figure::Cells(points), _) => {
            tiles::at_points(points).unwrap_or_else(|| tiles::rows(&names))
        }
        (Figure::Torus, Board::Grid { sides }) => tiles::torus(sides),
        (_, Board::Grid { sides }) if !is_bare_list(game) => tiles::grid(sides),
        _ => tiles::by_names(&names).unwrap_or_else(|| tiles::rows(&names)),
    };
    layout
        .cells
        .iter_mut()
        .zip(names)
        .for_each(|(place, name)| place.name = name);
    layout
}

/// Whether the sets must be listed, because the picture and the rules do not show them.
pub fn lists_sets(game: &Game) -> bool {
    match (game.figure(), game.board()) {
        (Figure::Hex { .. } | Figure::Network { .. }, _) | (_, Board::Graph { .. }) => false,
        (Figure::ProjectivePlane { .. } | Figure::AffinePlane { .. }, _)
        | (_, Board::Named { .. }) => true,
        (_, Board::Grid { .. }) => is_bare_list(game),
    }
}

/// A file whose cells are numbers has a grid with one side as its board, though they lie in no row.
fn is_bare_list(game: &Game) -> bool {
    matches!(game.board(), Board::Grid { sides } if sides.len() == 1) && game.file().is_some()
}

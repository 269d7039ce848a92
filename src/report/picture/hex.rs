//! The board of Hex, and the chain across it that no set stands for.

use std::collections::VecDeque;

use crate::game::{CellSet, Figure, Game, Player, Position};
use crate::report::picture::layout::{CellPlace, Guide, Layout, MARGIN, WIDTH, on_circle};

pub fn rhombus(game: &Game, rows: usize, columns: usize) -> Layout {
    let across = columns as f64 + (rows - 1) as f64 / 2.0;
    let pitch = ((WIDTH - MARGIN) / across).clamp(52.0, 130.0);
    let radius = pitch / 3_f64.sqrt();
    let centre = |row: usize, column: usize| {
        let x = pitch * (column as f64 + 0.5 + row as f64 / 2.0);
        [
            MARGIN / 2.0 + x,
            MARGIN / 2.0 + radius * (1.0 + 1.5 * row as f64),
        ]
    };
    // Clockwise from the top.
    let corner =
        |row, column, sixths: u8| on_circle(centre(row, column), radius, f64::from(sixths) / 6.0);
    let place = |cell: usize| CellPlace {
        outline: Some(
            (0..6)
                .map(|sixths| corner(cell / columns, cell % columns, sixths))
                .collect(),
        ),
        ..CellPlace::disc(centre(cell / columns, cell % columns), pitch)
    };
    let along_row = |row, corners: [u8; 3]| {
        (0..columns)
            .flat_map(|at| corners.map(|c| corner(row, at, c)))
            .collect()
    };
    let down = |column, corners: [u8; 2]| {
        (0..rows)
            .flat_map(|at| corners.map(|c| corner(at, column, c)))
            .collect()
    };
    let border = |points, owner: Option<Player>| Guide {
        points,
        border_of: owner.map(Player::as_str),
    };
    let (crosser, maker) = (crosser(game), crosser(game).map(Player::opponent));
    let ends = [along_row(0, [5, 0, 1]), along_row(rows - 1, [4, 3, 2])]
        .map(|points| border(points, maker));
    let sides = [down(0, [5, 4]), down(columns - 1, [1, 2])].map(|points| border(points, crosser));
    let size = [
        pitch * across + MARGIN,
        radius * (0.5 + 1.5 * rows as f64) + MARGIN,
    ];
    Layout {
        guides: ends
            .into_iter()
            .chain(sides.into_iter().filter(|_| crosser.is_some()))
            .collect(),
        ..Layout::sized(size, (0..rows * columns).map(place))
    }
}

/// The player who has the left and right sides, unless both players have the top and bottom.
pub fn crosser(game: &Game) -> Option<Player> {
    let [first, second] = &game.model().sets;
    game.only_holder()
        .map(Player::opponent)
        .or((first != second || game.connections().is_some()).then_some(Player::Second))
}

/// A shortest chain from left to right of a player with no sets, which decides the game before the rules end it.
pub fn crossing(game: &Game, position: Position) -> Option<(Player, CellSet)> {
    let &Figure::Hex { rows, columns } = game.figure() else {
        return None;
    };
    let player = crosser(game).filter(|&player| !game.has_sets(player))?;
    let mut unseen = position.mask(player);
    let mut queue: VecDeque<_> = (0..rows).map(|row| (row, 0, CellSet::EMPTY)).collect();
    while let Some((row, column, before)) = queue.pop_front() {
        if row >= rows || column >= columns || !unseen.has(row * columns + column) {
            continue;
        }
        unseen = unseen.without(row * columns + column);
        let chain = before.with(row * columns + column);
        if column + 1 == columns {
            return Some((player, chain));
        }
        let steps = [(0, 1), (-1, 1), (1, 0), (-1, 0), (1, -1), (0, -1)];
        queue.extend(steps.map(|(down, right)| {
            (
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
                chain,
            )
        }));
    }
    None
}

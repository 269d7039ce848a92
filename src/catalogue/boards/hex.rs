//! The board of Hex.

use std::fmt;

use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::catalogue::boards::{Connections, TIMES, after};
use crate::game::{Allowance, Board, Figure};

/// A column is named by a letter.
const MAX_SIDE: usize = 26;
/// A square of this side has more chains than a family takes, and so has any board that holds it.
const TOO_LONG: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Hex {
    pub rows: usize,
    pub columns: usize,
}

impl Hex {
    /// `None` if the text names another kind of board.
    pub fn parse(text: &str) -> Option<Result<Hex, String>> {
        let sides = after(text, "hex")?;
        let (rows, columns) = sides.split_once(TIMES).unwrap_or((sides, sides));
        let side = |text| number(text).filter(|side| (1..=MAX_SIDE).contains(side));
        let hex = side(rows)
            .zip(side(columns))
            .map(|(rows, columns)| Hex { rows, columns });
        Some(hex.ok_or_else(|| {
            format!("write a Hex board as hex4x6, rows first, with sides from 1 to {MAX_SIDE}")
        }))
    }

    /// The first player's sets join the top row to the bottom one. With `has_two_goals` the second player's join
    /// the left column to the right one. `None` if there are too many to list.
    pub fn family(self, has_two_goals: bool, allowance: &Allowance) -> Option<Family> {
        let Hex { rows, columns } = self;
        let down = self.chains(allowance)?;
        // A chain across is one down the transposed board.
        let turned_back = |chain: &Vec<usize>| {
            chain
                .iter()
                .map(|cell| cell % rows * columns + cell / rows)
                .collect()
        };
        let across = match has_two_goals {
            false => None,
            true if rows == columns => Some(down.iter().map(turned_back).collect()),
            true => Some(
                Hex {
                    rows: columns,
                    columns: rows,
                }
                .chains(allowance)?
                .iter()
                .map(turned_back)
                .collect(),
            ),
        };
        let name = |cell: usize| {
            format!(
                "{}{}",
                char::from(b'a' + (cell % columns) as u8),
                cell / columns + 1
            )
        };
        let board = Board::Named {
            names: (0..rows * columns).map(name).collect(),
        };
        Some(
            Family::new(board, down)
                .against(across)
                .drawn_as(Figure::Hex { rows, columns }),
        )
    }

    /// The minimal chains from the top row to the bottom one.
    fn chains(self, allowance: &Allowance) -> Option<Vec<Vec<usize>>> {
        let Hex { rows, columns } = self;
        if rows.min(columns) >= TOO_LONG {
            return None;
        }
        let cells = rows * columns;
        let mut graph = Connections::new(cells);
        let [top, bottom] = graph.borders();
        for cell in 0..cells {
            let row = cell / columns;
            let column = cell % columns;
            graph.join(cell, if row == 0 { top } else { cell - columns });
            if row + 1 == rows {
                graph.join(cell, bottom);
            }
            if column + 1 < columns {
                graph.join(cell, cell + 1);
                if row > 0 {
                    graph.join(cell, cell + 1 - columns);
                }
            }
        }
        graph.chains(cells, allowance)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hex{}x{}", self.rows, self.columns)
    }
}

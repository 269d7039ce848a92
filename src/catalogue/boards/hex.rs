//! The board of Hex.

use std::fmt;

use super::{TIMES, after};
use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::game::{Allowance, Board, Chains, Connection, Connections, Figure};

/// A column is named by a letter.
const MAX_SIDE: usize = 26;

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

    /// The game by its graphs, which lists nothing. A game must have room for its cells.
    pub fn by_graphs(self) -> Family {
        let mut graph = Connection::new(self.rows * self.columns);
        self.edges()
            .for_each(|[one, other]| graph.add_edge(one, other));
        let [down, across] = self.borders().map(|borders| Connection {
            ends: borders.map(|cells| cells.into_iter().collect()),
            ..graph.clone()
        });
        Family::joining(
            self.board(),
            Connections {
                makers: down,
                breakers: Some(across),
            },
        )
        .drawn_as(self.figure())
    }

    /// The first player's sets join the top row to the bottom one. With `has_two_goals` the second player's join
    /// the left column to the right one. `None` if there are too many to list.
    pub fn family(self, has_two_goals: bool, allowance: &Allowance) -> Option<Family> {
        if self.figure().has_too_many_paths() {
            return None;
        }
        let [down, across] = self.borders();
        let second_sets = if has_two_goals {
            Some(self.chains(across, allowance)?)
        } else {
            None
        };
        Some(
            Family::new(self.board(), self.chains(down, allowance)?)
                .against(second_sets)
                .drawn_as(self.figure()),
        )
    }

    fn board(self) -> Board {
        let name = |cell: usize| {
            format!(
                "{}{}",
                char::from(b'a' + (cell % self.columns) as u8),
                cell / self.columns + 1
            )
        };
        Board::Named {
            names: (0..self.rows * self.columns).map(name).collect(),
        }
    }

    fn figure(self) -> Figure {
        Figure::Hex {
            rows: self.rows,
            columns: self.columns,
        }
    }

    /// Each cell is next to the one above it, the one to its right, and the one above that.
    fn edges(self) -> impl Iterator<Item = [usize; 2]> {
        let Hex { rows, columns } = self;
        (0..rows * columns).flat_map(move |cell| {
            let above = cell.checked_sub(columns);
            let has_right = cell % columns + 1 < columns;
            let right = [Some(cell + 1), above.map(|above| above + 1)]
                .map(|other| other.filter(|_| has_right));
            right
                .into_iter()
                .chain([above])
                .flatten()
                .map(move |other| [cell, other])
        })
    }

    /// The top row and the bottom one, and then the left column and the right one.
    fn borders(self) -> [[Vec<usize>; 2]; 2] {
        let Hex { rows, columns } = self;
        let row = |row: usize| (0..columns).map(|column| row * columns + column).collect();
        let column = |column: usize| (0..rows).map(|row| row * columns + column).collect();
        [[row(0), row(rows - 1)], [column(0), column(columns - 1)]]
    }

    /// The minimal chains between two borders.
    fn chains(self, borders: [Vec<usize>; 2], allowance: &Allowance) -> Option<Vec<Vec<usize>>> {
        let cells = self.rows * self.columns;
        let mut graph = Chains::new(cells);
        self.edges().for_each(|[one, other]| graph.join(one, other));
        for (border, cells) in graph.borders().into_iter().zip(borders) {
            cells.into_iter().for_each(|cell| graph.join(cell, border));
        }
        graph.list(cells, allowance)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hex{}x{}", self.rows, self.columns)
    }
}

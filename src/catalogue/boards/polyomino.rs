//! Polyominoes, by name or as rows.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::numbers::number;
use crate::catalogue::boards::after;
use crate::catalogue::family::MAX_FAMILY_CELLS;

/// Besides these, `In` is a bar of any length.
const NAMED: [(&str, &str); 17] = [
    ("V3", "x./xx"),
    ("L4", "xxx/x.."),
    ("O4", "xx/xx"),
    ("T4", "xxx/.x."),
    ("Z4", "xx./.xx"),
    ("F5", ".xx/xx./.x."),
    ("L5", "xxxx/x..."),
    ("N5", "xxx./..xx"),
    ("P5", "xxx/xx."),
    ("T5", "xxx/.x./.x."),
    ("U5", "x.x/xxx"),
    ("V5", "x../x../xxx"),
    ("W5", "x../xx./.xx"),
    ("X5", ".x./xxx/.x."),
    ("Y5", "xxxx/.x.."),
    ("Z5", "xx./.x./.xx"),
    ("snaky", "xxxx./...xx"),
];

/// Rows and columns, in order, with the least of each at 0.
pub(crate) type Squares = Vec<[usize; 2]>;

/// Its squares need not touch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Polyomino {
    name: String,
    squares: Squares,
}

impl Polyomino {
    /// `None` if the text names none, and is not meant as rows.
    pub fn parse(text: &str) -> Option<Result<Polyomino, String>> {
        let (name, rows) = if let Some(rows) = after(text, "shape=").map(str::to_ascii_lowercase) {
            if !rows.contains('x')
                || rows.len() > MAX_FAMILY_CELLS
                || rows.contains(|c| !"x./".contains(c))
            {
                return Some(Err(format!(
                    "write a shape as in shape=xxx/.x. with x for a square, . for a gap and / between rows, in at most {MAX_FAMILY_CELLS} characters"
                )));
            }
            (format!("shape={rows}"), rows)
        } else if let Some(length) = after(text, "I")
            .and_then(number)
            .filter(|n| (1..=MAX_FAMILY_CELLS).contains(n))
        {
            (format!("I{length}"), "x".repeat(length))
        } else {
            let (name, rows) = NAMED
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(text))?;
            (name.to_string(), rows.to_string())
        };
        let squares = rows.split('/').zip(0..).flat_map(|(marks, row)| {
            marks
                .match_indices('x')
                .map(move |(column, _)| [row, column])
        });
        Some(Ok(Polyomino {
            name,
            squares: cornered(squares.collect()),
        }))
    }

    pub fn names() -> String {
        NAMED.map(|(name, _)| name).join(" ")
    }

    pub fn size(&self) -> usize {
        self.squares.len()
    }

    /// As `shape=` writes it.
    pub fn rows(&self) -> String {
        let [height, width] = [0, 1].map(|axis| {
            self.squares
                .iter()
                .map(|square| square[axis] + 1)
                .max()
                .unwrap_or(0)
        });
        let row = |row| {
            (0..width)
                .map(|column| {
                    if self.squares.contains(&[row, column]) {
                        'x'
                    } else {
                        '.'
                    }
                })
                .collect()
        };
        (0..height).map(row).collect::<Vec<String>>().join("/")
    }

    /// Its different rotations and reflections.
    pub fn orientations(&self) -> BTreeSet<Squares> {
        let far = self.squares.iter().flatten().copied().max().unwrap_or(0);
        let oriented = |choice: u8| {
            let flipped = |axis: usize, at: usize| {
                if choice >> axis & 1 == 1 {
                    far - at
                } else {
                    at
                }
            };
            let square = |&[row, column]: &[usize; 2]| {
                let [row, column] = [flipped(0, row), flipped(1, column)];
                if choice < 4 {
                    [row, column]
                } else {
                    [column, row]
                }
            };
            cornered(self.squares.iter().map(square).collect())
        };
        (0..8).map(oriented).collect()
    }
}

fn cornered(mut squares: Squares) -> Squares {
    for axis in 0..2 {
        let least = squares.iter().map(|square| square[axis]).min().unwrap_or(0);
        squares.iter_mut().for_each(|square| square[axis] -= least);
    }
    squares.sort_unstable();
    squares
}

impl fmt::Display for Polyomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

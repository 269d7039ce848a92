//! Cells, and lists of them, as a position writes them.

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::read::spelling;
use crate::catalogue::read::text::{closer, in_brackets, separates, unquoted, words};
use crate::game::{Board, Cell, END, Figure};

/// Each cell, with the text that named it.
pub(crate) type CellList<'t> = Vec<(Cell, &'t str)>;

#[derive(Clone, Copy)]
pub(crate) struct CellReader<'a> {
    pub board: &'a Board,
    pub figure: &'a Figure,
    /// The number of the first vertex, grid cell, row or column.
    pub first_number: usize,
    /// The move that ends a turn, if the game has one.
    pub end: Option<Cell>,
}

impl CellReader<'_> {
    /// A list, perhaps in one pair of brackets.
    pub fn list(self, text: &str) -> Result<CellList<'_>, String> {
        let text = text.trim();
        // Round brackets hold one edge or point, unless there are more brackets in them.
        let is_list = |inner: &&str| {
            !text.starts_with('(') || inner.is_empty() || inner.contains(['(', '[', '{'])
        };
        match in_brackets(text)
            .filter(|_| group_end(text) == Some(text.len()))
            .filter(is_list)
        {
            None => self.bare_list(text),
            // A name can have brackets of its own.
            Some(inner) if matches!(self.board, Board::Named { .. }) => {
                self.bare_list(text).or_else(|_| self.bare_list(inner))
            }
            Some(inner) => self
                .bare_list(inner)
                .or_else(|problem| self.bare_list(text).map_err(|_| problem)),
        }
    }

    fn bare_list(self, mut rest: &str) -> Result<CellList<'_>, String> {
        self.refuse_bare_points(rest)?;
        let mut cells = Vec::with_capacity(rest.len().min(64) / 2);
        loop {
            rest = rest.trim_start_matches(separates);
            if rest.is_empty() {
                return Ok(cells);
            }
            if let Some((cell, length)) = self.plain_edge(rest) {
                cells.push((cell, &rest[..length]));
                rest = &rest[length..];
                continue;
            }
            let token;
            (token, rest) = rest.split_at(self.token_end(rest));
            let problem = |problem: String| misreading(token).map_or(problem, str::to_owned);
            let cell = self
                .cell(token)
                .map_err(|cause| format!("`{}` {}", excerpt(token), problem(cause)))?;
            cells.push((Cell::at(cell), token));
        }
    }

    /// An edge at the start of the text that is written `12` or `1-2`, and its length. A large batch is mostly these.
    fn plain_edge(self, text: &str) -> Option<(Cell, usize)> {
        let Board::Graph { edges, .. } = self.board else {
            return None;
        };
        let (ends, length) = match *text.as_bytes() {
            [u, b'-', v] | [u, b'-', v, b' ', ..] => ([u, v], 3),
            [u, v] | [u, v, b' ', ..] => ([u, v], 2),
            _ => return None,
        };
        let [u, v] = ends
            .map(|digit| (char::from(digit).to_digit(10)? as usize).checked_sub(self.first_number));
        let edge = (u?.min(v?), u?.max(v?));
        Some((
            Cell::at(edges.iter().position(|&known| known == edge)?),
            length,
        ))
    }

    /// `2,3 1,4` may be two points or four cells.
    fn refuse_bare_points(self, text: &str) -> Result<(), String> {
        let Board::Grid { sides } = self.board else {
            return Ok(());
        };
        let is_point = |word: &str| {
            let parts = word
                .trim_end_matches(',')
                .split(',')
                .map(number)
                .collect::<Option<Vec<usize>>>();
            parts.is_some_and(|parts| parts.len() == sides.len() && parts.len() > 1)
        };
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [first, ref others @ ..]
                if !others.is_empty()
                    && is_point(first)
                    && others.iter().all(|word| is_point(word)) =>
            {
                Err(format!(
                    "`{first}` may be one point or several cells: write ({first}), or spaces between cells"
                ))
            }
            _ => Ok(()),
        }
    }

    /// A token runs to the next separator, unless that is in its brackets or in a cell's name.
    fn token_end(self, text: &str) -> usize {
        if let Board::Named { names } = self.board {
            let word = text
                .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
                .next()
                .unwrap_or_default();
            if names.iter().any(|name| name == word) {
                return word.len();
            }
        }
        group_end(text)
            .or_else(|| text.find(separates))
            .unwrap_or(text.len())
    }

    fn cell(self, token: &str) -> Result<usize, String> {
        if let Some(end) = self
            .end
            .filter(|_| unquoted(token).eq_ignore_ascii_case(END))
        {
            return Ok(end.index());
        }
        match self.board {
            Board::Graph { vertices, edges } => {
                let edge = self.edge(unquoted(token), *vertices)?;
                edges
                    .iter()
                    .position(|&known| known == edge)
                    .ok_or_else(|| "is not an edge of this board".to_owned())
            }
            Board::Grid { sides } => self.point(unquoted(token), sides),
            Board::Named { names } => spelling::find(names, token)
                .or_else(|| spelling::find(names, unquoted(token)))
                .or_else(|| match *self.figure {
                    Figure::Hex { rows, columns } => {
                        self.on_flat_grid(unquoted(token), [rows, columns])
                    }
                    _ => named_edge(names, token).or_else(|| named_triple(names, token)),
                })
                .ok_or_else(|| format!("is not a cell: they are {}", excerpt(&names.join(" ")))),
        }
    }

    /// Which of `count` things a number names.
    fn place(self, text: &str, count: usize) -> Option<usize> {
        whole_number(text)?
            .checked_sub(self.first_number)
            .filter(|&place| place < count)
    }

    /// `b2` or `(2,2)`.
    fn on_flat_grid(self, token: &str, [rows, columns]: [usize; 2]) -> Option<usize> {
        let (row, column) = match pair(token) {
            Some((row, column)) => (self.place(row, rows)?, self.place(column, columns)?),
            None => {
                let (column, row) = token.split_at_checked(1)?;
                (number(row)?.checked_sub(1)?, letter(column)?)
            }
        };
        (row < rows && column < columns).then(|| row * columns + column)
    }

    fn point(self, token: &str, sides: &[usize]) -> Result<usize, String> {
        let cells = self.board.cells();
        let first = self.first_number;
        let on_flat_grid = || self.on_flat_grid(token, sides.try_into().ok()?);
        let by_coordinates = || {
            let parts: Vec<&str> = words(token.strip_prefix('(')?.strip_suffix(')')?).collect();
            let inward = |cell: usize, (part, &side): (&&str, &usize)| {
                Some(cell * side + self.place(part, side)?)
            };
            parts
                .iter()
                .zip(sides)
                .try_fold(0, inward)
                .filter(|_| parts.len() == sides.len() && sides.len() > 2)
        };
        self.place(token, cells)
            .or_else(on_flat_grid)
            .or_else(by_coordinates)
            .ok_or_else(|| {
                let others = if sides.len() == 2 {
                    format!(", and the first is also a1 or ({first},{first})")
                } else if sides.len() > 2 {
                    format!(
                        ", and the first is also ({})",
                        vec![first.to_string(); sides.len()].join(",")
                    )
                } else {
                    String::new()
                };
                format!(
                    "is not a cell: they are numbered {first} to {}{others}",
                    cells + first - 1
                )
            })
    }

    fn edge(self, token: &str, vertices: usize) -> Result<(usize, usize), String> {
        let inner = in_brackets(token).unwrap_or(token).trim();
        let ends = inner
            .split_once(['-', '–', ',', ' '])
            .or_else(|| inner.split_at_checked(1).filter(|_| inner.len() == 2));
        let misspelled = || match number(inner) {
            Some(_) if inner.len() > 2 => {
                "is ambiguous: an edge has two digits, or a separator as in 1-10".to_owned()
            }
            _ => "is not an edge: write one as 12, 1-2, (1,2) or AB".to_owned(),
        };
        let vertex = |name: &str| {
            let index = match letter(name) {
                Some(index) => Some(index).filter(|&index| index < vertices),
                None => whole_number(name)
                    .ok_or_else(misspelled)
                    .map(|_| self.place(name, vertices))?,
            };
            let first = self.first_number;
            let last = vertices + self.first_number - 1;
            index.ok_or_else(|| {
                format!(
                    "has the unknown vertex {}: the vertices are {first} to {last}",
                    excerpt(name)
                )
            })
        };
        let (u, v) = ends.ok_or_else(misspelled)?;
        let u = vertex(unquoted(u.trim()))?;
        let v = vertex(unquoted(v.trim()))?;
        if u == v {
            Err("joins a vertex to itself".into())
        } else {
            Ok((u.min(v), u.max(v)))
        }
    }
}

/// What a token that is no cell was, before a program changed it or in its own place.
fn misreading(token: &str) -> Option<&'static str> {
    const MONTHS: [&str; 12] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ];
    if token.contains('-') && token.split('-').any(|part| MONTHS.contains(&part)) {
        return Some(
            "is a date, which a spreadsheet has made of an edge such as 2-3: format the column as text, and type it again",
        );
    }
    (token.starts_with("http:") || token.starts_with("https:"))
        .then_some("starts a link, which is not read: write its moves, as in `c1 b2`")
}

/// `123`, `(3, 1, 2)` or `3-1-2` for the cell `1-2-3`, if every name is three numbers in ascending order.
fn named_triple(names: &[String], token: &str) -> Option<usize> {
    let numbers = |text: &str| {
        text.split(|c| c == '-' || separates(c))
            .filter(|part| !part.is_empty())
            .map(number)
            .collect::<Option<Vec<_>>>()
    };
    let is_triple =
        |name: &String| numbers(name).is_some_and(|points| points.len() == 3 && points.is_sorted());
    let mut points = match numbers(in_brackets(token).unwrap_or(token))?[..] {
        [digits @ 100..=999] => vec![digits / 100, digits / 10 % 10, digits % 10],
        ref points => points.to_vec(),
    };
    points.sort_unstable();
    names
        .iter()
        .position(|name| numbers(name).as_ref() == Some(&points))
        .filter(|_| names.iter().all(is_triple))
}

/// Where the bracket that the text starts with is closed.
fn group_end(text: &str) -> Option<usize> {
    let open = text.chars().next()?;
    let close = closer(open)?;
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    text.find(closes).map(|at| at + 1)
}

fn whole_number(text: &str) -> Option<usize> {
    number(text).or_else(|| number(&spelling::meaning(text)))
}

/// A single letter's place in the alphabet.
fn letter(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A'))
        }
        _ => None,
    }
}

/// The two parts of `(a, b)`.
fn pair(token: &str) -> Option<(&str, &str)> {
    let mut parts = words(token.strip_prefix('(')?.strip_suffix(')')?).map(unquoted);
    parts
        .next()
        .zip(parts.next())
        .filter(|_| parts.next().is_none())
}

/// `(a, b)` for the cell `a-b`. Either way round will do, if every name is of that form and none is another's reverse.
fn named_edge(names: &[String], token: &str) -> Option<usize> {
    let (u, v) = pair(token).or_else(|| token.split_once(['-', '–']))?;
    let joined = |u: &str, v: &str| spelling::find(names, &format!("{u}-{v}"));
    let is_edge = |name: &String| {
        name.split_once('-')
            .is_some_and(|(u, v)| !names.contains(&format!("{v}-{u}")))
    };
    joined(u, v).or_else(|| joined(v, u).filter(|_| names.iter().all(is_edge)))
}

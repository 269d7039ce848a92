//! Which two words of each line of an edge list are its ends.
//!
//! `2 5 7` may be an edge with a weight, a numbered row, or a vertex with its neighbours. A header says which. Without
//! one it is an edge with a weight, unless the whole file fits one of the other readings too.

use std::collections::HashSet;

use super::text::{self, Fault, data_lines, unquoted, words};
use crate::base::error::excerpt;
use crate::base::numbers::number;

/// What programs and people call the two ends, in lower case and without spaces, dashes or underscores.
const END_NAMES: [[&str; 2]; 16] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["fromnodeid", "tonodeid"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["v1", "v2"],
    ["x1", "x2"],
    ["u", "v"],
    ["i", "j"],
    ["x", "y"],
    ["a", "b"],
];
/// These could be the names of two vertices.
const FIRST_AMBIGUOUS: usize = 7;

pub(super) struct Columns {
    /// The places of the two ends among a line's fields, if a header names them.
    pub ends: Option<[usize; 2]>,
    /// The number of the line that is a header, unless it is a comment.
    pub header_line: Option<usize>,
}

/// Reads any header. Refuses a file that has none and can be read in two ways.
pub(super) fn find(text: &str) -> Result<Columns, Fault> {
    let mut lines = data_lines(text);
    let Some((first_number, first)) = lines.next() else {
        return Ok(Columns {
            ends: None,
            header_line: None,
        });
    };
    if let Some((_, row)) = lines.clone().next()
        && let Some(header) = Header::of(first, row)
        && header
            .is_no_edge(first, lines.map(|(_, line)| line))
            .map_err(|doubt| (first_number, doubt))?
    {
        return Ok(Columns {
            ends: Some(header.ends),
            header_line: Some(first_number),
        });
    }
    let comment = text::whole_lines(text)
        .take_while(|&(number, _)| number < first_number)
        .last();
    let comment = comment.map(|(_, line)| {
        line.trim_start()
            .trim_start_matches(['#', '%'])
            .trim_start()
    });
    match comment.and_then(|comment| Header::of(comment, first)) {
        Some(header) => Ok(Columns {
            ends: Some(header.ends),
            header_line: None,
        }),
        None => match other_reading(text) {
            Some(reading) => Err((first_number, two_readings(first, reading))),
            None => Ok(Columns {
                ends: None,
                header_line: None,
            }),
        },
    }
}

/// A line's fields. Where commas, semicolons or tabs part them, one may be empty or hold spaces.
pub(super) fn fields(line: &str) -> Vec<&str> {
    let line = line.split('{').next().unwrap_or_default();
    match [',', ';', '\t']
        .into_iter()
        .find(|&separator| line.contains(separator))
    {
        Some(separator) => line
            .split(separator)
            .map(|field| unquoted(field.trim()))
            .collect(),
        None => words(line).map(unquoted).collect(),
    }
}

struct Header {
    ends: [usize; 2],
    /// Its two names, if they could be those of vertices.
    could_be_vertices: Option<[String; 2]>,
}

impl Header {
    /// `None` unless `line` names the two ends of a `row`.
    fn of(line: &str, row: &str) -> Option<Header> {
        if line.contains('{') {
            return None;
        }
        let titles = fields(line);
        let plain: Vec<String> = titles
            .iter()
            .map(|title| title.to_lowercase().replace([' ', '-', '_'], ""))
            .collect();
        let row = fields(row);
        // pandas numbers the columns that have no names, and leaves that of the row numbers blank.
        if plain.len() > 2 && plain[..3] == ["", "0", "1"] && !row[0].is_empty() {
            return Some(Header {
                ends: [1, 2],
                could_be_vertices: None,
            });
        }
        let place = |name: &str| plain.iter().position(|title| title == name);
        let named =
            |(kind, [one, other]): (usize, &[&str; 2])| Some((kind, [place(one)?, place(other)?]));
        let (kind, places) = END_NAMES.iter().enumerate().find_map(named)?;
        // R gives the column of row names no title at all.
        let untitled = usize::from(row.len() == titles.len() + 1 && line.starts_with('"'));
        let could_be_vertices = kind >= FIRST_AMBIGUOUS && places == [0, 1] && titles.len() == 2;
        (row.len() >= titles.len() + untitled || places == [0, 1]).then(|| Header {
            ends: places.map(|place| place + untitled),
            could_be_vertices: could_be_vertices
                .then(|| places.map(|place| titles[place].to_owned())),
        })
    }

    /// A line of two names is an edge if another line has one of them, and a header if all the others are numbers.
    fn is_no_edge<'a>(
        &self,
        line: &str,
        later: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<bool, String> {
        let Some(names) = &self.could_be_vertices else {
            return Ok(true);
        };
        let mut ends = later
            .filter(|&other| other != line)
            .flat_map(|other| words(other).take(2))
            .map(unquoted);
        if ends.clone().any(|end| names.iter().any(|name| name == end)) {
            Ok(false)
        } else if ends.all(|end| number(end).is_some()) {
            Ok(true)
        } else {
            let line = excerpt(line);
            Err(format!(
                "`{line}` may be a header or an edge: write `source target` for a header, or put {{}} after an edge"
            ))
        }
    }
}

/// What else the lines could all be, where some have a whole number after their first two names.
fn other_reading(text: &str) -> Option<&'static str> {
    let rows = || {
        data_lines(text)
            .map(|(_, line)| words(line.split('{').next().unwrap_or_default()).map(unquoted))
    };
    let rows: Vec<Vec<&str>> = rows()
        .any(|row| row.count() == 3)
        .then(|| rows().map(Vec::from_iter).collect())?;
    if rows.len() < 2 || rows.iter().any(|row| row.len() < 2) {
        return None;
    }
    let first_number = number(rows[0][0]).filter(|&first| first <= 1);
    let is_numbered = |(at, row): (usize, &Vec<&str>)| {
        let could_be_edge = row.len() == 3 && row[1] != row[2] && number(row[2]).is_some();
        could_be_edge
            && number(row[0]).is_some()
            && number(row[0]) == first_number.map(|first| first + at)
    };
    let firsts: HashSet<&str> = rows.iter().map(|row| row[0]).collect();
    let names: HashSet<&str> = rows.iter().flat_map(|row| &row[..2]).copied().collect();
    let has_neighbours = |row: &Vec<&str>| {
        row[2..]
            .iter()
            .all(|name| names.contains(name) && !row[..2].contains(name))
    };
    if firsts.len() == rows.len() && rows.iter().all(has_neighbours) {
        Some("a vertex and its neighbours")
    } else {
        rows.iter()
            .enumerate()
            .all(is_numbered)
            .then_some("a row number and an edge")
    }
}

fn two_readings(line: &str, other: &str) -> String {
    format!(
        "`{}` may be an edge and a weight, or {other}: write one edge a line, or add a header such as `source target weight` or `row source target`",
        excerpt(line)
    )
}

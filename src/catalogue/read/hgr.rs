//! Hypergraphs as hMETIS and the PACE challenge write them.

use crate::base::error::excerpt;
use crate::base::numbers::{counted, number};
use crate::catalogue::Family;
use crate::catalogue::family::check_size;
use crate::catalogue::read::coordinates;
use crate::catalogue::read::text::{Fault, data_lines, separates, words};
use crate::game::Board;

struct Header {
    vertices: usize,
    sets: usize,
    is_pace: bool,
    has_set_weights: bool,
    has_vertex_weights: bool,
}

impl Header {
    fn parse(line: &str) -> Option<Header> {
        let (vertices, sets, weights, is_pace) = match words(line).take(5).collect::<Vec<_>>()[..] {
            // In the other problems of PACE the lines are not the sets of a hypergraph.
            ["p", "hs" | "htd", vertices, sets] => (vertices, sets, "0", true),
            [sets, vertices] => (vertices, sets, "0", false),
            [sets, vertices, weights] => (vertices, sets, weights, false),
            _ => return None,
        };
        let weights = number(weights).filter(|code| [0, 1, 10, 11].contains(code))?;
        Some(Header {
            vertices: number(vertices)?,
            sets: number(sets)?,
            is_pace,
            // In `p htd` each set starts with its own number, which is skipped as a weight is.
            has_set_weights: weights % 10 == 1 || words(line).nth(1) == Some("htd"),
            has_vertex_weights: weights >= 10,
        })
    }

    fn set(&self, line: &str) -> Result<Vec<usize>, String> {
        let vertex = |word| {
            let vertex = number(word).filter(|vertex| (1..=self.vertices).contains(vertex));
            vertex.map(|vertex| vertex - 1).ok_or_else(|| {
                format!(
                    "`{}` is not a vertex: the header numbers them 1 to {}",
                    excerpt(word),
                    self.vertices
                )
            })
        };
        let set: Vec<usize> = words(line)
            .skip(self.has_set_weights.into())
            .map(vertex)
            .collect::<Result<_, _>>()?;
        if set.is_empty() {
            Err("a set needs at least one vertex after its weight".into())
        } else {
            Ok(set)
        }
    }
}

pub(crate) fn is_pace_comment(line: &str) -> bool {
    words(line)
        .next()
        .and_then(|word| word.strip_prefix('c'))
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // A number is no name, so a comment may follow it with no space.
    let lines = data_lines(text)
        .map(|(number, line)| (number, line.split(['#', '%']).next().unwrap_or_default()));
    lines.filter(|(_, line)| !is_pace_comment(line))
}

fn parse(text: &str) -> Result<(Header, Vec<Vec<usize>>), Fault> {
    let mut lines = lines(text);
    let (first, opening) = lines.next().unwrap_or((1, ""));
    let header = Header::parse(opening).ok_or_else(|| {
        (
            first,
            "the header must be `SETS VERTICES`, with 1, 10 or 11 after it for weights, or `p hs VERTICES SETS`".into(),
        )
    })?;
    check_size(header.vertices, header.sets).map_err(|reason| (first, reason))?;
    let weights = if header.has_vertex_weights {
        header.vertices
    } else {
        0
    };
    let found = lines.clone().count();
    if found != header.sets + weights {
        let promised = counted(header.sets as u64, "set", "sets");
        let weights =
            (weights > 0).then(|| format!(" and {}", counted(weights as u64, "weight", "weights")));
        let found = counted(found as u64, "line follows", "lines follow");
        return Err((
            first,
            format!(
                "the header promises {promised}{}, but {found}",
                weights.unwrap_or_default()
            ),
        ));
    }
    let set = |(number, line)| header.set(line).map_err(|reason| (number, reason));
    let sets = lines
        .by_ref()
        .take(header.sets)
        .map(set)
        .collect::<Result<_, _>>()?;
    match lines.find(|(_, line)| line.trim_matches(separates).parse::<f64>().is_err()) {
        Some((number, _)) => Err((
            number,
            "after the sets, each line holds the weight of one vertex".into(),
        )),
        None => Ok((header, sets)),
    }
}

/// The cells are the vertices, by their numbers. Weights are ignored.
pub(crate) fn read(text: &str) -> Result<Family, Fault> {
    let (header, sets) = parse(text)?;
    let names = (1..=header.vertices)
        .map(|vertex| vertex.to_string())
        .collect();
    coordinates::place(Family::new(Board::Named { names }, sets), text)
}

/// Whether the first line is more likely a header than a set.
pub(crate) fn has_header(text: &str) -> bool {
    let Some((_, opening)) = lines(text).next() else {
        return false;
    };
    let Some(header) = Header::parse(opening) else {
        return false;
    };
    // Any list of sets matches a count of vertices that is too high, so that needs a second sign.
    let is_telling = |set: &Vec<usize>| {
        set.contains(&(header.vertices - 1)) || set.len() != words(opening).count()
    };
    header.is_pace || parse(text).is_ok_and(|(_, sets)| sets.iter().any(is_telling))
}

//! The marks of other formats, in a file whose name says that it holds one set or one edge a line.

use std::collections::HashSet;

use crate::base::numbers::number;
use crate::catalogue::boards::Graph;
use crate::catalogue::read::hgr;
use crate::catalogue::read::text::{self, Fault, data_lines, words};

/// More rows than a matrix or a list of vertices can have, with some edges after them.
const MOST_ROWS: usize = 10_000;

/// The line that gives the format away, and what to do about it.
pub(crate) fn of_another_format(text: &str) -> Option<Fault> {
    let or_braces =
        |(line, reason): Fault| (line, reason + "; if the line is a set, put braces round it");
    let lines = data_lines(text);
    let (first, opening) = lines.clone().next()?;
    let is_section = |line: &str| {
        ["#blackturns", "#blackwins"]
            .iter()
            .any(|name| line.trim().eq_ignore_ascii_case(name))
    };
    if let Some((line, _)) = text::whole_lines(text).find(|(_, line)| is_section(line)) {
        return Some(rename(
            line,
            "a section of a whole game",
            ".pg, and give no rules before the @",
        ));
    }
    if opening.starts_with("(;") {
        return Some((
            first,
            "this looks like an SGF record, which is a position and no family of sets: give it to `probe --batch`"
                .into(),
        ));
    }
    let is_link = |line: &str| {
        ["<->", "->", "Edge]", "Edge[", "\u{f3d4}"]
            .iter()
            .any(|link| line.contains(link))
    };
    if let Some((line, _)) = lines.clone().find(|(_, line)| is_link(line)) {
        let advice = "write an edge a line, as `1 3`, in a file whose name ends in .edgelist";
        return Some((
            line,
            format!("this looks like a graph's edges as Mathematica writes them: {advice}"),
        ));
    }
    let is_bit = |word: &str| word == "0" || word == "1";
    if words(opening).count() > 2
        && lines.clone().count() > 1
        && lines.clone().all(|(_, line)| words(line).all(is_bit))
    {
        return Some((first, "this looks like a matrix: write each set as the names of its cells, or end the file's name in .mat if it is a graph's adjacency matrix".into()));
    }
    if opening.starts_with('{') && text.contains("\"incidences\"") {
        return Some(rename(first, "the Hypergraph Interchange Format", ".json"));
    }
    if let Some(mark) = of_encoded_graphs(text).or_else(|| of_matrix_market(text)) {
        return Some(mark);
    }
    if has_patoh_header(text) {
        let reason =
            "this looks like the header of a PaToH hypergraph: start it with # if it is one";
        return Some(or_braces((first, reason.into())));
    }
    if let Some((line, _)) = lines.clone().find(|(_, line)| has_attributes(line)) {
        return Some(rename(line, "an edge with attributes", ".edgelist"));
    }
    if are_weighted_edges(lines.clone().map(|(_, line)| words(line)))
        && !opening.starts_with(['{', '[', '('])
    {
        return Some(or_braces(rename(
            first,
            "an edge with a weight",
            ".edgelist",
        )));
    }
    if let Some(line) = weighted_line(text) {
        return Some(or_braces((
            line,
            "this looks like a set with a weight: remove the weights, or write the file as .hgr"
                .into(),
        )));
    }
    if let Some((line, _)) = lines.clone().find(|(_, line)| !hgr::is_pace_comment(line))
        && hgr::has_header(text)
    {
        return Some(or_braces(rename(
            line,
            "the header of an hMETIS or PACE hypergraph",
            ".hgr",
        )));
    }
    counts_header(text).map(or_braces)
}

/// The same for an edge list.
pub(super) fn of_another_graph_format(text: &str) -> Option<Fault> {
    let rows: Vec<(usize, Vec<&str>)> = data_lines(text)
        .take(MOST_ROWS)
        .map(|(at, line)| (at, words(line).collect()))
        .collect();
    let &(first, _) = rows.first()?;
    if let Some(mark) = of_encoded_graphs(text).or_else(|| of_matrix_market(text)) {
        return Some(mark);
    }
    if rows.len() > 1
        && rows
            .iter()
            .all(|(_, row)| matches!(row[..], ["e", u, v] if number(u).and(number(v)).is_some()))
    {
        return Some((
            first,
            "this looks like DIMACS, which needs its line `p edge N M`, with no # before it".into(),
        ));
    }
    let is_matrix_row = |(at, (_, row)): (usize, &(usize, Vec<&str>))| {
        row.len() == rows.len() && row[at].parse() == Ok(0.0)
    };
    if rows.len() > 2 && rows.iter().enumerate().all(is_matrix_row) {
        return Some(rename(first, "an adjacency matrix", ".mat"));
    }
    // In the Trivial Graph Format, a lone # ends the list of the vertices that the edges join.
    let (divider, _) =
        text::whole_lines(text).find(|&(at, line)| at > first && line.trim() == "#")?;
    let (vertices, edges) = rows.split_at(rows.partition_point(|&(at, _)| at < divider));
    let listed: HashSet<&str> = vertices.iter().map(|(_, row)| row[0]).collect();
    let are_listed = edges
        .iter()
        .all(|(_, row)| row.iter().take(2).all(|end| listed.contains(end)));
    (listed.len() == vertices.len() && !edges.is_empty() && are_listed).then(|| {
        let advice =
            "remove the lines up to this # if they list vertices, or only the # if they are edges";
        (
            divider,
            format!("this looks like the Trivial Graph Format: {advice}"),
        )
    })
}

/// Whether the first line that is no comment is as in `p edge 6 8`.
pub(super) fn has_dimacs_header(text: &str) -> bool {
    let header = data_lines(text).find(|(_, line)| !hgr::is_pace_comment(line));
    let header: Vec<&str> = header
        .into_iter()
        .flat_map(|(_, line)| words(line))
        .collect();
    matches!(header[..], ["p", problem, vertices, edges] if number(problem).is_none() && number(vertices).and(number(edges)).is_some())
}

fn rename(line: usize, what: &str, extension: &str) -> Fault {
    (
        line,
        format!("this looks like {what}: to read it so, end the file's name in {extension}"),
    )
}

fn of_encoded_graphs(text: &str) -> Option<Fault> {
    let (first, opening) = data_lines(text).next()?;
    let (format, extension) = if opening.contains(':') {
        ("sparse6", ".s6")
    } else {
        ("graph6", ".g6")
    };
    data_lines(text)
        .all(|(_, line)| Graph::decode(line).is_ok())
        .then(|| rename(first, format, extension))
}

fn of_matrix_market(text: &str) -> Option<Fault> {
    let (first, opening) = text::whole_lines(text).next()?;
    let advice =
        "remove its first line and its line of sizes, and end the file's name in .edgelist";
    let is_marked = opening
        .trim_start()
        .to_ascii_lowercase()
        .starts_with("%%matrixmarket");
    is_marked.then(|| {
        (
            first,
            format!("simtb does not read Matrix Market: {advice}"),
        )
    })
}

/// A first line with the first cell's number, and the counts of the cells, of the lines after it and of their words.
fn has_patoh_header(text: &str) -> bool {
    let mut lines = data_lines(text).map(|(_, line)| line);
    let header: Option<Vec<usize>> = lines
        .next()
        .and_then(|line| words(line).take(6).map(number).collect());
    let Some(&[0 | 1, _, sets, members, ..]) = header.as_deref().filter(|header| header.len() < 6)
    else {
        return false;
    };
    sets > 1 && lines.clone().count() == sets && lines.flat_map(words).count() == members
}

/// `0 1 {}` or `0 1 {'weight': 2}`, as NetworkX writes an edge.
fn has_attributes(line: &str) -> bool {
    line.split_once('{').is_some_and(|(ends, attributes)| {
        words(ends).count() == 2
            && (attributes == "}" || attributes.contains("':") || attributes.contains("\":"))
    })
}

fn is_decimal(name: &str) -> bool {
    name.trim_end_matches('.').contains('.') && name.parse::<f64>().is_ok()
}

/// The first line with a weight, where the only decimals are all first on their lines, or all last.
/// As with edges, every line has one, or one has a fraction.
fn weighted_line(text: &str) -> Option<usize> {
    let mut ends = [true; 2];
    let mut first = None;
    let mut all_have_points = true;
    let mut has_fraction = false;
    for (line, content) in data_lines(text).filter(|(_, line)| !line.starts_with(['{', '[', '('])) {
        let count = words(content).count();
        let mut has_point = false;
        for (at, name) in words(content)
            .enumerate()
            .filter(|(_, name)| is_decimal(name))
        {
            ends = [ends[0] && at == 0, ends[1] && at + 1 == count];
            has_fraction |= name.parse::<f64>().is_ok_and(|value| value.fract() != 0.0);
            (has_point, first) = (true, first.or(Some(line)));
        }
        all_have_points &= has_point;
    }
    first.filter(|_| ends.contains(&true) && (has_fraction || all_have_points))
}

/// Every row has two names and then a number. Those numbers all have a point, or one has a fraction.
pub(crate) fn are_weighted_edges<'a>(
    rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
) -> bool {
    let mut all_have_points = None;
    let mut has_fraction = false;
    for row in rows {
        let [u, v, weight] = row.take(4).collect::<Vec<_>>()[..] else {
            return false;
        };
        let Some(value) = weight
            .parse::<f64>()
            .ok()
            .filter(|_| !is_decimal(u) && !is_decimal(v))
        else {
            return false;
        };
        *all_have_points.get_or_insert(true) &= is_decimal(weight);
        has_fraction |= is_decimal(weight) && value.fract() != 0.0;
    }
    has_fraction || all_have_points == Some(true)
}

/// A first line that gives the number of vertices and the number of lines after it, in either order.
pub(crate) fn counts_header(text: &str) -> Option<Fault> {
    let mut lines = data_lines(text);
    let (first, header) = lines.next()?;
    let [one, other] = words(header)
        .take(3)
        .map(number)
        .collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    let sets = lines.clone().count();
    let vertices = if other == sets { one } else { other };
    if sets < 2 || ![one, other].contains(&sets) {
        return None;
    }
    let mut names = lines.flat_map(|(_, line)| words(line)).map(number);
    let (least, most) = names.try_fold((usize::MAX, 0), |(least, most), name| {
        Some((least.min(name?), most.max(name?)))
    })?;
    // The last vertices may be in no line, but then the count of them is too high to be one.
    let leaves_some_out = other == sets && most < vertices;
    (least <= 1 && (most - least == vertices.checked_sub(1)? || leaves_some_out)).then(|| {
        (
            first,
            format!("`{one} {other}` looks like a count of the vertices and the lines: start it with # if it is one"),
        )
    })
}

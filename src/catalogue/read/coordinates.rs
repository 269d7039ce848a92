//! The comments with which a file places its cells: `# @at NAME X Y`.

use std::collections::HashMap;

use crate::base::error::excerpt;
use crate::catalogue::Family;
use crate::catalogue::read::spelling::meaning;
use crate::catalogue::read::text::{Fault, unquoted, whole_lines, words};
use crate::game::Figure;

const KEYWORD: &str = "@at";

pub(crate) fn comment(name: &str, [x, y]: [f64; 2]) -> String {
    format!("# {KEYWORD} {name} {x} {y}\n")
}

/// The family, with its cells where the comments of `text` put them.
pub(crate) fn place(family: Family, text: &str) -> Result<Family, Fault> {
    let points = in_comments(text, &family.cells())?;
    Ok(family.drawn_as(points.map_or(Figure::Plain, Figure::Cells)))
}

/// A point for each of `names`, unless the text gives none at all.
pub(crate) fn in_comments(
    text: &str,
    names: &[impl AsRef<str>],
) -> Result<Option<Vec<[f64; 2]>>, Fault> {
    let mut lines = whole_lines(text)
        .filter_map(|(number, line)| Some((number, entry(line)?)))
        .peekable();
    let Some(&(first, _)) = lines.peek() else {
        return Ok(None);
    };
    let spellings: HashMap<&str, usize> = names.iter().map(AsRef::as_ref).zip(0..).collect();
    let meanings: HashMap<String, usize> = names
        .iter()
        .map(|name| meaning(name.as_ref()))
        .zip(0..)
        .collect();
    let mut points = vec![None; names.len()];
    for (number, entry) in lines {
        let (name, point) = parse(entry).ok_or_else(|| {
            (number, format!("write `{KEYWORD} NAME X Y`, with two numbers that have a point for any decimals"))
        })?;
        let place = spellings.get(name).or_else(|| meanings.get(&meaning(name)));
        let place = place.ok_or_else(|| {
            (
                number,
                format!(
                    "`{}` has coordinates, and is not on the board",
                    excerpt(name)
                ),
            )
        })?;
        if points[*place].replace(point).is_some() {
            return Err((number, format!("`{name}` has coordinates twice")));
        }
    }
    let point = |(point, name): (Option<_>, &str)| {
        point.ok_or_else(|| {
            (
                first,
                format!("`{name}` has no coordinates: give them for all, or for none"),
            )
        })
    };
    let points: Vec<_> = points
        .into_iter()
        .zip(names.iter().map(AsRef::as_ref))
        .map(point)
        .collect::<Result<_, _>>()?;
    if Figure::can_place(&points) {
        Ok(Some(points))
    } else {
        Err((first, "two names have the same coordinates".into()))
    }
}

/// What follows the keyword, on a line that is such a comment. A spreadsheet may have quoted it.
fn entry(line: &str) -> Option<&str> {
    let comment = line
        .trim_start()
        .trim_start_matches('"')
        .strip_prefix(['#', '%'])?
        .trim_start();
    let (keyword, rest) = comment.split_at_checked(KEYWORD.len())?;
    (keyword.eq_ignore_ascii_case(KEYWORD) && !rest.starts_with(char::is_alphanumeric))
        .then_some(rest)
}

fn parse(entry: &str) -> Option<(&str, [f64; 2])> {
    let [name, x, y] = words(entry).take(4).collect::<Vec<_>>()[..] else {
        return None;
    };
    let coordinate = |text: &str| {
        text.replace('−', "-")
            .parse()
            .ok()
            .filter(|&value| Figure::is_in_range(value))
    };
    Some((unquoted(name), [coordinate(x)?, coordinate(y)?]))
}

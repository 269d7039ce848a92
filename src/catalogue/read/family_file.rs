//! The set-family file: one set a line, or a nested list.

use std::collections::HashSet;
use std::fmt;

use crate::base::error::{Error, Result};
use crate::catalogue::Family;
use crate::catalogue::read::collector::Collector;
use crate::catalogue::read::row::{Row, lone_name};
use crate::catalogue::read::text::{self, Fault};
use crate::catalogue::read::{coordinates, heading, marks, nested};
use crate::game::{Figure, Scoring};

impl Family {
    /// Reads the text of a set-family file. `origin` names it in errors.
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] if the text holds no sets or too many, has the marks of another format, or
    /// has a line that could mean something other than a set.
    pub fn from_text(text: &str, origin: &str) -> Result<Family> {
        let family = read(&text::visible(text))
            .map_err(|(line, reason)| Error::syntax(origin, line, reason))?;
        Ok(family.minimal())
    }
}

pub(crate) fn read(text: &str) -> Result<Family, Fault> {
    if let Some(mark) = marks::of_another_format(text) {
        return Err(mark);
    }
    // On several lines, `{1, 2} {1, 3}` may be one set of edges. A file of one such line is a family.
    let mut lines = text::data_lines(text);
    let only_line = lines.next().filter(|(_, line)| {
        line.starts_with('{') && line.matches('}').count() > 1 && lines.next().is_none()
    });
    let collector = match only_line {
        _ if nested::is_nested(text) => nested::read(text),
        Some((number, line)) => {
            nested::read(&format!("[{line}]")).map_err(|(_, reason)| (number, reason))
        }
        None => read_rows(text),
    }?;
    coordinates::place(collector.finish().map_err(|reason| (1, reason))?, text)
}

fn read_rows(text: &str) -> Result<Collector, Fault> {
    let mut collector = Collector::default();
    let mut lines = Vec::new();
    let mut brackets = Vec::new();
    for (number, line) in text::whole_lines(text) {
        let at_line = |reason| (number, reason);
        let Some(Row { names, bracket }) = Row::parse(line).map_err(at_line)? else {
            continue;
        };
        let set: Result<_, _> = names
            .iter()
            .map(|name| collector.cell(name, bracket.is_some()))
            .collect();
        set.and_then(|set| collector.add(set)).map_err(at_line)?;
        lines.push(number);
        brackets.push(bracket);
    }
    // Among lines with no brackets, `[Rows]` or `(end)` is a remark.
    let is_remark = |row: &usize| collector.sets[*row].len() == 1 && brackets[*row] != Some('{');
    if let Some(row) = (0..lines.len())
        .find(is_remark)
        .filter(|_| brackets.contains(&None))
    {
        return Err((
            lines[row],
            lone_name(&collector.names[collector.sets[row][0]]),
        ));
    }
    if let [line] = lines[..]
        && could_be_sets(&collector.names)
    {
        return Err((
            line,
            format!(
                "this may be one set, or several such as `{}` written without spaces: write one set a line with spaces between its cells, or put two pairs of braces round one set",
                collector.names[0]
            ),
        ));
    }
    match heading::find(&collector, |row| brackets[row].is_none()) {
        Some((row, doubt)) => Err((
            lines[row],
            format!("{doubt}, or put braces round the line if it is a set"),
        )),
        None => Ok(collector),
    }
}

/// Whether each name could be a run of different digits or letters, as in `123 147` and `abc cde`.
fn could_be_sets(names: &[String]) -> bool {
    let is_run = |name: &String| {
        let is_uniform =
            name.chars().all(char::is_numeric) || name.chars().all(char::is_alphabetic);
        let distinct = name.chars().collect::<HashSet<char>>().len();
        is_uniform && distinct > 1 && distinct == name.chars().count()
    };
    names.len() > 1 && names.iter().all(is_run)
}

impl Family {
    fn to_text(&self, is_all_braced: bool) -> String {
        let names = self.cells();
        let line = |set: &[usize]| {
            let line = set
                .iter()
                .map(|&cell| names[cell].as_str())
                .collect::<Vec<_>>()
                .join(" ");
            if is_all_braced || set.len() == 1 {
                format!("{{{line}}}")
            } else {
                line
            }
        };
        let mut text: String = self.sets.iter().map(|set| line(set) + "\n").collect();
        let used: HashSet<usize> = self.sets.iter().flatten().copied().collect();
        if is_all_braced
            && self.sets.len() == 1
            && (used.len() == names.len() || self.scoring.is_some())
        {
            text = format!("{{{}}}\n", text.trim_end());
        }
        if let Some(first) = self.sets.first().filter(|_| used.len() < names.len()) {
            let unused = (0..names.len()).filter(|cell| !used.contains(cell));
            if self.scoring.is_some() {
                // Here a superset would count.
                text += &format!(
                    "# The game also has cells that are in no set: {}\n",
                    line(&unused.collect::<Vec<_>>())
                );
            } else {
                text += &line(&first.iter().copied().chain(unused).collect::<Vec<_>>());
                text += "  # a superset changes no value; this one names the cells that are in no set\n";
            }
        }
        text += match self.scoring {
            Some(Scoring::Clique) => {
                "# Those are the cliques. A score is the vertices of the largest, and not a count of sets.\n"
            }
            Some(Scoring::Degree) => {
                "# Those are the edges at each vertex. A score is the most in one, and not a count of sets.\n"
            }
            Some(Scoring::Sets) | None => "",
        };
        if let Some(sets) = &self.second_sets {
            text += "# Those are the first player's sets. The second player's are:\n";
            text.extend(sets.iter().map(|set| format!("# {}\n", line(set))));
        }
        if let Figure::Cells(points) | Figure::Network { points, .. } = &self.figure
            && !points.is_empty()
        {
            let listed =
                (0..names.len()).filter(|cell| self.scoring.is_none() || used.contains(cell));
            text.extend(listed.map(|cell| coordinates::comment(&names[cell], points[cell])));
        }
        text
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The reader is the judge of whether these names are safe without braces.
        let plain = self.to_text(false);
        let reads_back = read(&plain).is_ok_and(|read| read.sets.len() == self.sets.len());
        f.write_str(&if reads_back {
            plain
        } else {
            self.to_text(true)
        })
    }
}

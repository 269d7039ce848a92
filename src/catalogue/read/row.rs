//! One line of a set-family file.

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::family::MAX_FAMILY_CELLS;
use crate::catalogue::read::text::{
    closer, in_brackets, separates, spreadsheet_error, unquoted, words,
};

pub(crate) struct Row<'a> {
    pub names: Vec<&'a str>,
    /// The bracket that the set opens with.
    pub bracket: Option<char>,
}

impl Row<'_> {
    /// `None` for a line with no set on it. Refuses whatever could be read as another set than was meant.
    pub fn parse(line: &str) -> Result<Option<Row<'_>>, String> {
        if is_decoration(line.trim_matches(separates)) {
            return Ok(None);
        }
        let content = without_comment(line)?;
        let quoted_phrase = content
            .split('"')
            .skip(1)
            .step_by(2)
            .find(|field| field.trim_matches(separates).contains(separates));
        let content = content.trim_matches(separates);
        if let Some(phrase) =
            quoted_phrase.filter(|phrase| phrase.trim_matches(separates) != content)
        {
            return Err(format!(
                "the cell name `{}` cannot be written in a position, because it holds a separator",
                excerpt(phrase)
            ));
        }
        let inner = in_brackets(content);
        // One more than a family can have is enough to get the line refused.
        let names: Vec<&str> = words(inner.unwrap_or(content))
            .take(MAX_FAMILY_CELLS + 1)
            .map(unquoted)
            .collect();
        if names.iter().any(|name| has_stray_bracket(name)) {
            return Err(
                "write one set a line, in one pair of brackets or none, with nothing outside them"
                    .into(),
            );
        }
        if inner.is_none() {
            check_bare(&names)?;
        }
        if names.iter().any(|name| {
            ["..", "...", "…"].contains(&name.trim_matches(|c: char| c.is_ascii_digit()))
        }) {
            return Err("dots do not stand for cells: list every cell of the set".into());
        }
        let bracket = inner.and(content.chars().next());
        Ok((!content.is_empty()).then_some(Row { names, bracket }))
    }
}

/// A ruled line, or a comment as other formats write one.
fn is_decoration(line: &str) -> bool {
    let is_ruled = line.len() >= 3 && line.chars().all(|c| "-=*_~—─".contains(c));
    is_ruled
        || line.starts_with("//")
        || words(line)
            .next()
            .is_some_and(|word| word.chars().all(|c| c == '%'))
}

fn has_stray_bracket(name: &str) -> bool {
    let is_unpaired =
        |(open, close): (char, char)| name.matches(open).count() != name.matches(close).count();
    name.contains(['{', '}'])
        || name.starts_with(|c| closer(c).is_some())
        || name.contains(['[', ']', '(', ')'])
            && [('[', ']'), ('(', ')')].into_iter().any(is_unpaired)
}

/// Without brackets to vouch for it, a line must look like a set and like nothing else.
fn check_bare(names: &[&str]) -> Result<(), String> {
    if let [name] = names {
        return Err(lone_name(name));
    }
    if let Some(label) = label(names) {
        return Err(format!(
            "`{}` looks like a label: remove it, or put braces round the line if it is a cell",
            excerpt(label)
        ));
    }
    let is_mark = |name: &&&str| {
        name.starts_with('%')
            || name
                .chars()
                .all(|c| c.is_ascii_punctuation() || "–—→•·…".contains(c))
    };
    if let Some(mark) = names.iter().find(is_mark).filter(|name| !name.is_empty()) {
        return Err(format!(
            "`{}` looks like punctuation: separate cells with spaces or commas and start a comment with #, or put braces round the line if it is a cell",
            excerpt(mark)
        ));
    }
    let is_setting = |name: &&&str| {
        name.split_once('=')
            .is_some_and(|(name, value)| !name.is_empty() && !value.is_empty())
    };
    if let Some(setting) = names.iter().find(is_setting) {
        return Err(format!(
            "`{}` looks like a setting: start the line with # if it is one, or put braces round the line if it is a cell",
            excerpt(setting)
        ));
    }
    if let Some(gap) = names
        .iter()
        .find(|name| ["NA", "NaN", "nan", "None", "null", "NULL"].contains(name))
    {
        return Err(format!(
            "`{gap}` looks like a missing value: leave the field empty, or put braces round the line if it is a cell"
        ));
    }
    Ok(())
}

/// Why a line of one name is refused, with the likeliest fix first.
pub(crate) fn lone_name(name: &str) -> String {
    let name = excerpt(name);
    let parts: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect();
    let fix = match parts[..] {
        [_, _, ..] => format!("write `{}` if it is several cells", parts.join(" ")),
        [digits] if digits.len() > 1 && number(digits).is_some() => "put spaces between its cells".to_owned(),
        _ => "start the line with # if it is a heading, put spaces between its cells if it has several".to_owned(),
    };
    format!(
        "`{name}` alone would be a set of one cell: {fix}, or write `{{{name}}}` if that is meant"
    )
}

/// The `S1:`, `1.`, `-` or `=` that people put before a set.
fn label<'a>(names: &[&'a str]) -> Option<&'a str> {
    let is_label = |name: &&str| {
        name.ends_with([':', '：'])
            || name.strip_suffix('.').and_then(number).is_some()
            || ["-", "*", "•"].contains(name)
    };
    names.first().copied().filter(is_label).or(names
        .get(1)
        .copied()
        .filter(|name| ["=", ":", ":="].contains(name)))
}

/// Refuses a `#` that looks like part of a cell, since dropping the rest of the line would change the set.
fn without_comment(line: &str) -> Result<&str, String> {
    let Some((content, comment)) = line.split_once('#') else {
        return Ok(line);
    };
    let word = comment.split(separates).next().unwrap_or_default();
    if let Some(error) = spreadsheet_error(&line[content.len()..]) {
        let error = excerpt(error);
        return Err(format!(
            "`{error}` looks like a spreadsheet error: mend it, or put a space after the #"
        ));
    }
    let opens_a_field = content.trim_end_matches('"').ends_with([',', ';'])
        && word.starts_with(char::is_alphanumeric);
    if opens_a_field || content.ends_with(char::is_alphanumeric) {
        return Err("a name cannot hold `#`; put spaces round the # that starts a comment".into());
    }
    Ok(content)
}

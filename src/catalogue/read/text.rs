//! Users' text files.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::numbers::grouped;
use crate::game::board::is_invisible;

const MAX_BYTES: u64 = 4 << 20;
/// Room for the most sets that a family can have, as long as the chains of Hex.
const MAX_GAME_BYTES: u64 = 128 << 20;

/// Of those that are not blank. Readers go over a file several times.
const MAX_LINES: usize = 5_000_000;

/// The number of a line, and why it is refused.
pub(crate) type Fault = (usize, String);

pub(crate) const SPREADSHEET: &str =
    "this is a spreadsheet or an archive, not text; export the sheet as CSV";

/// Whether a file starts as `.xlsx` and `.ods` files do, or as `.xls` files do.
pub(crate) fn is_spreadsheet(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0")
}

/// A short file's text, decoded as its byte-order mark says.
pub(crate) fn read(path: &Path) -> Result<String> {
    read_within(path, MAX_BYTES)
}

/// As `read`, for a file that lists a game's sets.
pub(crate) fn read_game(path: &str) -> Result<String> {
    read_within(Path::new(path), MAX_GAME_BYTES)
}

fn read_within(path: &Path, limit: u64) -> Result<String> {
    let file = File::open(path)
        .map_err(|cause| with_hint(path, cause))
        .map_err(Error::io(path))?;
    if file.metadata().is_ok_and(|found| found.len() > limit) {
        return Err(too_large(path, limit));
    }
    // A pipe has no length to ask for.
    let mut bytes = Vec::new();
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io(path))?;
    decoded(path, &bytes, limit)
}

/// As `read_game`, for a file that has been read already.
pub(crate) fn decode_game(path: &str, bytes: &[u8]) -> Result<String> {
    decoded(Path::new(path), bytes, MAX_GAME_BYTES)
}

fn too_large(path: &Path, limit: u64) -> Error {
    Error::too_large(format!(
        "{} is larger than the limit of {} MiB",
        path.display(),
        limit >> 20
    ))
}

fn decoded(path: &Path, bytes: &[u8], limit: u64) -> Result<String> {
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    if is_spreadsheet(bytes) {
        return Err(Error::syntax(&path.display().to_string(), 1, SPREADSHEET));
    }
    let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    if whole_lines(&text).nth(MAX_LINES).is_some() {
        let most = grouped(MAX_LINES as u64);
        return Err(Error::too_large(format!(
            "{} has more than the limit of {most} lines",
            path.display()
        )));
    }
    Ok(text)
}

fn with_hint(path: &Path, cause: io::Error) -> io::Error {
    let name = path.to_string_lossy();
    let hint = match name.rsplit_once(':') {
        _ if cause.kind() != io::ErrorKind::NotFound => return cause,
        _ if name.starts_with('~') => {
            "a shell does not expand ~ after @, so write $HOME or the whole path"
        }
        Some((file, _)) if Path::new(file).is_file() => {
            "only a graph's target, a way to play, :need=K and :bias=P-Q can follow a file's name"
        }
        _ => return cause,
    };
    io::Error::new(cause.kind(), format!("there is no such file; {hint}"))
}

/// Without the byte-order marks of joined files and the zero-width characters of pasted text.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    // These shape the letters or emoji beside them, so a name keeps them.
    let is_noise = |c: char| {
        is_invisible(c) && !matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
    };
    if text.is_ascii() || !text.contains(is_noise) {
        text.into()
    } else {
        text.replace(is_noise, "").into()
    }
}

/// The lines that are not blank, numbered from 1, whichever way they end.
pub(crate) fn whole_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut rest = text;
    let mut number = 1;
    std::iter::from_fn(move || {
        let blank = &rest[..rest.len() - rest.trim_ascii_start().len()];
        let (skipped, later) = rest.split_at(blank.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        number += line_ends(skipped);
        let line;
        (line, rest) = later.split_at(later.find(['\n', '\r']).unwrap_or(later.len()));
        (!line.is_empty()).then_some((number, line))
    })
}

fn line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let pairs = bytes
        .iter()
        .zip(bytes.iter().skip(1))
        .filter(|&(&one, &next)| (one == b'\r') & (next == b'\n'));
    bytes
        .iter()
        .filter(|&&byte| (byte == b'\n') | (byte == b'\r'))
        .count()
        - pairs.count()
}

/// As `whole_lines`, each cut at the `comment` character.
pub(crate) fn lines(text: &str, comment: char) -> impl Iterator<Item = (usize, &str)> {
    whole_lines(text)
        .map(move |(number, line)| (number, line.split(comment).next().unwrap_or_default()))
}

/// The lines that hold data, trimmed, each cut at a `#` or `%` that is not inside a name.
pub(crate) fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = whole_lines(text).map(|(number, line)| {
        let starts_comment =
            |&(at, _): &(usize, &str)| !line[..at].ends_with(char::is_alphanumeric);
        (
            number,
            line[..line
                .match_indices(['#', '%'])
                .find(starts_comment)
                .map_or(line.len(), |(at, _)| at)]
                .trim(),
        )
    });
    lines.filter(|(_, line)| words(line).next().is_some())
}

/// The line that holds `part`, which is a slice of `text`.
pub(crate) fn line_of(text: &str, part: &str) -> usize {
    1 + line_ends(&text[..part.as_ptr().addr() - text.as_ptr().addr()])
}

/// The error that the text starts with, where a spreadsheet has put one such as `#NAME?` in place of a value.
pub(crate) fn spreadsheet_error(text: &str) -> Option<&str> {
    let word = text.split(separates).next()?;
    let name = word.strip_prefix('#')?;
    let is_shouted = name.starts_with(char::is_uppercase) && name == name.to_uppercase();
    (name == "N/A" || name.ends_with(['!', '?']) && is_shouted).then_some(word)
}

/// Whether this comes between names. Chinese and Japanese keyboards type commas of their own.
pub(crate) fn separates(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '，' | '；' | '、')
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(separates).filter(|word| !word.is_empty())
}

/// The bracket that closes `open`.
pub(crate) fn closer(open: char) -> Option<char> {
    [('{', '}'), ('[', ']'), ('(', ')')]
        .into_iter()
        .find_map(|pair| (pair.0 == open).then_some(pair.1))
}

/// What is between the first and last characters, if those are a pair of brackets.
pub(crate) fn in_brackets(text: &str) -> Option<&str> {
    let close = closer(text.chars().next()?)?;
    text[1..].strip_suffix(close)
}

/// Without one pair of quotes, straight or as a word processor curls them.
pub(crate) fn unquoted(name: &str) -> &str {
    let pairs = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    pairs
        .into_iter()
        .find_map(|(open, close)| name.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(name)
}

//! Finds the positions in a batch, a piece of the input at a time.

mod entry;
pub mod lines;
mod record;
mod sheet;

pub use entry::Entry;
use lines::{LONGEST_LINE, Lines};
use sheet::Sheet;

use crate::base::error::excerpt;
use crate::catalogue::read::sgf;
use crate::catalogue::read::text::{
    SPREADSHEET, is_spreadsheet, separates, spreadsheet_error, visible, whole_lines,
};

const LONGEST_RECORD: usize = 4 << 20;

pub struct Splitter {
    lines: Lines,
    /// `None` until a header of several columns comes. Until then a whole line is a position.
    sheet: Option<Sheet>,
    /// A record of Hex whose brackets are still open, with its first line.
    record: Option<(u64, String)>,
    /// Known from the first bytes.
    is_text: Option<bool>,
}

impl Splitter {
    pub fn new() -> Splitter {
        Splitter {
            lines: Lines::new(),
            sheet: None,
            record: None,
            is_text: None,
        }
    }

    /// The entries that these bytes complete. No bytes means the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Entry> {
        let mut entries = Vec::new();
        if self.is_text.is_none() && is_spreadsheet(bytes) {
            entries.push(Entry {
                line: 1,
                position: Err(SPREADSHEET.into()),
            });
        }
        if !*self.is_text.get_or_insert(entries.is_empty()) {
            return entries;
        }
        self.lines.feed(bytes, |number, line| {
            if self.record.is_some() || self.sheet.is_none() && sgf::is_sgf(line) {
                return add_to_record(&mut self.record, number, line, &mut entries);
            }
            if let Some(sheet) = &mut self.sheet {
                if sheet.is_continued_by(line) {
                    return entries.extend(sheet.feed(number, line));
                }
                entries.extend(sheet.abandon());
            }
            entries.extend(entry(&mut self.sheet, number, line));
        });
        if bytes.is_empty() {
            entries.extend(self.sheet.as_mut().and_then(Sheet::abandon));
            entries.extend(self.record.take().map(|(line, text)| Entry {
                line,
                position: Ok(text),
            }));
        }
        entries
    }
}

/// The entries of a whole file of SGF: one for each record.
pub fn records(text: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut record = None;
    for (number, line) in whole_lines(text) {
        add_to_record(&mut record, number as u64, line, &mut entries);
    }
    entries.extend(record.map(|(line, text)| Entry {
        line,
        position: Ok(text),
    }));
    if entries.is_empty() {
        entries.push(Entry {
            line: 1,
            position: Err("the file holds no SGF record".into()),
        });
    }
    entries
}

/// Adds a line to the open `record`, and makes an entry of each record that it closes.
fn add_to_record(
    record: &mut Option<(u64, String)>,
    number: u64,
    line: &str,
    entries: &mut Vec<Entry>,
) {
    let (mut first_line, mut text) = record.take().unwrap_or((number, String::new()));
    text += line;
    text.push('\n');
    while let Some((whole, later)) = line
        .contains(')')
        .then(|| sgf::split_first(&text))
        .flatten()
    {
        entries.push(Entry {
            line: first_line,
            position: Ok(whole.trim().to_owned()),
        });
        first_line = number;
        text = if later.trim_start().starts_with('(') {
            later.to_owned()
        } else {
            String::new()
        };
    }
    if text.len() > LONGEST_RECORD {
        entries.push(Entry {
            line: first_line,
            position: Err("the SGF record is never closed".into()),
        });
    } else if !text.is_empty() {
        *record = Some((first_line, text));
    }
}

/// Reads a line that is not inside quotes. `None` for a blank line, a comment, a header or an unfinished row.
fn entry(sheet: &mut Option<Sheet>, number: u64, line: &str) -> Option<Entry> {
    let found = |position| {
        Some(Entry {
            line: number,
            position,
        })
    };
    if line.len() > LONGEST_LINE {
        return found(Err(format!("the line is longer than {LONGEST_LINE} bytes")));
    }
    // Joined files have byte-order marks in the middle.
    let line = line.trim_start_matches('\u{feff}');
    let content = line.trim_matches(separates);
    if visible(content).is_empty() || content.starts_with("sep=") || content.starts_with("# ") {
        return None;
    }
    if let Some(error) = spreadsheet_error(content)
        && !sheet
            .as_mut()
            .is_some_and(|sheet| sheet.is_numbered_row(line))
    {
        let advice =
            "format the column as text, since a position that starts with - is taken for a formula";
        return found(Err(format!(
            "`{}` is a spreadsheet's error, and no position: {advice}",
            excerpt(error)
        )));
    }
    if let Some(sheet) = sheet {
        return (!content.starts_with('#') || sheet.is_numbered_row(line))
            .then(|| sheet.feed(number, line))?;
    }
    if let Some(headed) = Sheet::headed(line.split(" # ").next().unwrap_or_default()) {
        *sheet = Some(headed).filter(|sheet| sheet.columns() > 1);
        return None;
    }
    let text = line.split('#').next().unwrap_or_default();
    match text.matches('"').count() % 2 {
        _ if content.starts_with('#') => None,
        0 => found(Ok(unescaped(text.trim_matches(separates)))),
        _ => found(Err(
            "a quote on this line is never closed; close it or remove it".into(),
        )),
    }
}

/// `export` and spreadsheets put an apostrophe before text that looks like a formula.
fn unescaped(text: &str) -> String {
    text.strip_prefix('\'')
        .filter(|rest| !rest.contains('\'') || rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(text)
        .to_owned()
}

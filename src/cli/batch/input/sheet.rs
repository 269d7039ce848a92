//! The rows of a CSV file that has a `position` column.

use crate::cli::batch::input::entry::Entry;
use crate::cli::batch::input::lines::LONGEST_LINE;
use crate::cli::batch::input::record::Record;

pub struct Sheet {
    /// The header's names, in lower case.
    names: Vec<String>,
    column: usize,
    row: Record,
    /// For looking at one line while `row` is open.
    spare: Record,
    open: Option<OpenRow>,
}

/// A row that has a quote still to close.
struct OpenRow {
    first_line: u64,
    last_line: u64,
    /// Whether its position has words in it, as where the cells are named Ann and Bob.
    has_words: bool,
}

fn is_position(name: &str) -> bool {
    name.eq_ignore_ascii_case("position")
}

fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic() || "xobXOB".contains(c))
        .any(|run| run.chars().count() > 2)
}

impl Sheet {
    /// The sheet that this line is the header of, if it is one.
    pub fn headed(line: &str) -> Option<Sheet> {
        if !line
            .as_bytes()
            .windows(8)
            .any(|word| word.eq_ignore_ascii_case(b"position"))
        {
            return None;
        }
        b",;\t|".iter().find_map(|&separator| {
            let mut row = Record::new(separator);
            row.start(line);
            let column = row.fields().position(is_position)?;
            let names = row.fields().map(str::to_lowercase).collect();
            Some(Sheet {
                names,
                column,
                row,
                spare: Record::new(separator),
                open: None,
            })
        })
    }

    pub fn columns(&self) -> usize {
        self.names.len()
    }

    /// Whether a line that starts with `#` is a row all the same, as where the first column holds `#1`.
    pub fn is_numbered_row(&mut self, line: &str) -> bool {
        self.column > 0 && self.alone(line).is_some()
    }

    /// The position on this line, if the line by itself is a row with every column.
    fn alone(&mut self, line: &str) -> Option<&str> {
        let is_full = self.spare.start(line) && self.spare.fields().len() == self.names.len();
        self.spare.fields().nth(self.column).filter(|_| is_full)
    }

    /// Whether this line goes on with a quoted field, and is not a row that a stray quote would swallow.
    pub fn is_continued_by(&mut self, line: &str) -> bool {
        let Some(OpenRow {
            has_words: expects_words,
            ..
        }) = self.open
        else {
            return false;
        };
        // With an odd number of quotes the line closes the field, so only its start is inside.
        let inside = line
            .split_once('"')
            .filter(|_| line.matches('"').count() % 2 == 1)
            .map_or(line, |parts| parts.0);
        let is_row = self
            .alone(inside)
            .is_some_and(|text| !text.is_empty() && (expects_words || !has_words(text)));
        !is_row && self.row.bytes() + line.len() <= LONGEST_LINE
    }

    /// Gives up the row that is open, if one is.
    pub fn abandon(&mut self) -> Option<Entry> {
        let OpenRow {
            first_line,
            last_line,
            ..
        } = self.open.take()?;
        let lost = if last_line > first_line {
            format!("lines {first_line} to {last_line} were")
        } else {
            "it was".into()
        };
        let problem = format!(
            "a quote on this line is never closed, so {lost} not read; close it or remove it"
        );
        Some(Entry {
            line: first_line,
            position: Err(problem),
        })
    }

    /// The entry that this line completes.
    pub fn feed(&mut self, number: u64, line: &str) -> Option<Entry> {
        let open = self.open.take();
        let is_whole = if open.is_some() {
            self.row.extend(line)
        } else {
            self.row.start(line)
        };
        if !is_whole {
            let open = open.unwrap_or_else(|| {
                let has_words = self.alone(&line.replace('"', "")).is_some_and(has_words);
                OpenRow {
                    first_line: number,
                    last_line: number,
                    has_words,
                }
            });
            self.open = Some(OpenRow {
                last_line: number,
                ..open
            });
            return None;
        }
        if self.row.fields().all(str::is_empty) || self.takes_header() {
            return None;
        }
        Some(Entry {
            line: open.map_or(number, |open| open.first_line),
            position: self.position(),
        })
    }

    /// Joined files repeat the header, perhaps in another order. Any other row that says `position` is data.
    fn takes_header(&mut self) -> bool {
        let Some(column) = self.row.fields().position(is_position) else {
            return false;
        };
        let names: Vec<String> = self.row.fields().map(str::to_lowercase).collect();
        let is_header =
            names.len() == self.names.len() && self.names.iter().all(|name| names.contains(name));
        if is_header {
            (self.names, self.column) = (names, column);
        }
        is_header
    }

    fn position(&self) -> Result<String, String> {
        let mut fields = self.row.fields();
        if fields
            .clone()
            .skip(self.columns())
            .any(|field| !field.is_empty())
        {
            return Err(format!(
                "the row has {} fields and the header {}; put quotes round a position that holds the separator",
                fields.len(),
                self.columns()
            ));
        }
        let field = fields.nth(self.column).filter(|field| !field.is_empty());
        field
            .map(super::unescaped)
            .ok_or_else(|| "the row has no position; the empty board is /".into())
    }
}

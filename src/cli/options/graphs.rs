//! A stream of graphs, from standard input or a file, as one game for each.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result};

use crate::Cancel;
use crate::catalogue::boards::Graph;
use crate::catalogue::family::MAX_FAMILY_CELLS;
use crate::catalogue::read::format::{Format, STANDARD_INPUT};
use crate::catalogue::read::spec::Spec;
use crate::catalogue::read::text::{separates, visible};
use crate::cli::batch::input::lines::Lines;
use crate::cli::terminal::interruptible::{Interruptible, PIECE_BYTES};

/// A game whose board is each graph of a file in turn.
pub struct Graphs {
    pub path: String,
    /// The game's name, before the board and after it.
    around: [String; 2],
}

/// A line that should hold a graph.
pub struct Entry {
    pub line: u64,
    code: String,
}

impl Graphs {
    /// `None` unless the name is of standard input, or of a file with several graphs, or of any file of graphs if
    /// a stream `is_wanted`.
    pub fn named(name: &str, is_wanted: bool) -> Option<Graphs> {
        let spec = Spec::parse(name).ok()?;
        let path = spec
            .file()
            .filter(|&path| Format::of(path) == Format::Graph6)?;
        let (before, after) = name.trim().split_once(&format!("@{path}"))?;
        let graphs = Graphs {
            path: path.to_owned(),
            around: [before, after].map(String::from),
        };
        // Looking into a pipe would use it up.
        let is_file = path != STANDARD_INPUT && std::fs::metadata(path).ok()?.is_file();
        (is_wanted || !is_file || graphs.entries(&Cancel::new()).ok()?.nth(1).is_some())
            .then_some(graphs)
    }

    /// They end early if `cancel` fires while a pipe has nothing to read.
    pub fn entries(&self, cancel: &Cancel) -> Result<Entries> {
        let input: Box<dyn Read + Send> = match self.path.as_str() {
            STANDARD_INPUT => Box::new(io::stdin()),
            path => Box::new(File::open(path).with_context(|| path.to_owned())?),
        };
        Ok(Entries {
            input: BufReader::with_capacity(PIECE_BYTES, Interruptible::new(input, cancel)?),
            lines: Some(Lines::new()),
            follows_sparse6: false,
            ready: Default::default(),
        })
    }

    /// The line's graph as graph6, and the name of the game on it.
    pub fn game(&self, entry: &Entry) -> Result<(String, String), String> {
        let graph = Graph::decode(&entry.code)?;
        if graph.vertices > MAX_FAMILY_CELLS {
            return Err(format!(
                "a graph in a stream has at most {MAX_FAMILY_CELLS} vertices"
            ));
        }
        let code = graph.to_graph6();
        let [before, after] = &self.around;
        let name = format!("{before}g6={code}{after}");
        Ok((code, name))
    }
}

pub struct Entries {
    input: BufReader<Interruptible>,
    /// `None` once the input has ended.
    lines: Option<Lines>,
    follows_sparse6: bool,
    ready: std::collections::VecDeque<Entry>,
}

impl Entries {
    /// How many can be had without waiting for more input.
    pub fn ready(&self) -> usize {
        self.ready.len()
    }
}

impl Iterator for Entries {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        while self.ready.is_empty() {
            let lines = self.lines.as_mut()?;
            let bytes = match self.input.fill_buf() {
                Ok(bytes) => bytes,
                Err(cause) => return Some(Err(cause)),
            };
            lines.feed(bytes, |line, text| {
                let text = visible(text);
                // After a graph in sparse6, a semicolon is no empty column: it starts a list of changes.
                let is_incremental =
                    self.follows_sparse6 && text.starts_with(';') && !text.contains(':');
                let code = if is_incremental {
                    text.trim()
                } else {
                    text.trim_matches(separates)
                }
                .to_owned();
                self.follows_sparse6 = is_incremental || code.contains(':');
                let is_data = !["", ">>graph6<<", ">>sparse6<<"].contains(&code.as_str())
                    && !code.starts_with(['#', '%']);
                self.ready.extend(is_data.then_some(Entry { line, code }));
            });
            match bytes.len() {
                0 => self.lines = None,
                length => self.input.consume(length),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

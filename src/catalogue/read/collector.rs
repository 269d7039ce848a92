//! Gathers the cells and sets of a file, whatever its format.

use std::collections::{HashMap, HashSet};

use crate::base::error::excerpt;
use crate::catalogue::Family;
use crate::catalogue::family::check_size;
use crate::catalogue::read::spelling::{look, meaning};
use crate::catalogue::read::text::{closer, unquoted};
use crate::game::Board;
use crate::game::board::check_name;

/// Cells are numbered as they first appear, and each goes by its shortest spelling.
#[derive(Default)]
pub(crate) struct Collector {
    by_spelling: HashMap<String, usize>,
    by_meaning: HashMap<String, usize>,
    by_look: HashMap<String, usize>,
    tuples: HashSet<Vec<String>>,
    pub names: Vec<String>,
    /// Each in the order written.
    pub sets: Vec<Vec<usize>>,
}

impl Collector {
    /// The cell's number. Unless the name `is_deliberate`, it may not look like another cell's.
    pub fn cell(&mut self, name: &str, is_deliberate: bool) -> Result<usize, String> {
        if let Some(&cell) = self.by_spelling.get(name) {
            return Ok(cell);
        }
        check_name(name)?;
        if name.starts_with(|c| closer(c).is_some()) || unquoted(name) != name {
            return Err(format!(
                "the cell name `{}` cannot start with a bracket or a quote",
                excerpt(name)
            ));
        }
        let cell = *self
            .by_meaning
            .entry(meaning(name))
            .or_insert(self.names.len());
        if cell == self.names.len() {
            let alike = *self.by_look.entry(look(name)).or_insert(cell);
            if alike != cell && !is_deliberate {
                return Err(format!(
                    "`{name}` looks like the cell `{}`: spell them alike, or put braces round the sets if they are two cells",
                    self.names[alike]
                ));
            }
            check_size(cell + 1, 0)?;
            self.names.push(name.to_owned());
        } else if name.len() < self.names[cell].len() {
            self.names[cell] = name.to_owned();
        }
        self.by_spelling.insert(name.to_owned(), cell);
        Ok(cell)
    }

    /// The cell that is written as a list, such as the edge `(1, 2)`, which is named `1-2`.
    pub fn tuple(&mut self, parts: Vec<String>) -> Result<usize, String> {
        let reversed: Vec<String> = parts.iter().rev().cloned().collect();
        if parts.len() == 2 && reversed != parts && self.tuples.contains(&reversed) {
            let [one, other] = [&parts, &reversed].map(|parts| excerpt(&parts.join(", ")));
            return Err(format!(
                "({one}) and ({other}) may be one edge or two points: write an edge one way round, or give the points names"
            ));
        }
        let cell = self.cell(&parts.join("-"), true)?;
        self.tuples.insert(parts);
        Ok(cell)
    }

    pub fn add(&mut self, set: Vec<usize>) -> Result<(), String> {
        if set.is_empty() {
            return Err("a set needs at least one cell".into());
        }
        let mut sorted = set.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("`{}` is twice in one set", self.names[pair[0]]));
        }
        self.sets.push(set);
        check_size(self.names.len(), self.sets.len())
    }

    pub fn finish(self) -> Result<Family, String> {
        if self.sets.is_empty() {
            return Err("the file holds no sets".into());
        }
        Ok(Family::new(Board::Named { names: self.names }, self.sets))
    }
}

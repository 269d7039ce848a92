//! The numbered lines of a proof, as they are written.

use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::threads::with_stack;
use crate::check::Lemma;
use crate::game::CellSet;
use crate::search::canonical::Frame;
use crate::search::residual::LemmaId;
use crate::search::transposition::Key;

/// The lines so far.
pub(super) struct Lines<'a> {
    pub out: &'a mut (dyn Write + Send),
    pub path: &'a Path,
    pub count: u32,
    /// For each position of this claim that has a line: its number, and its frame and zone.
    pub positions: FxHashMap<Key, (u32, Frame, CellSet)>,
    pub lemmas: FxHashMap<LemmaId, u32>,
}

impl Lines<'_> {
    /// Gives its number.
    pub fn add(&mut self, line: impl std::fmt::Display) -> Result<u32> {
        writeln!(self.out, "{line}").map_err(Error::io(self.path))?;
        self.count += 1;
        Ok(self.count)
    }

    /// The line of a lemma, which is written now, after those that it rests on, unless it has been.
    pub fn lemma(&mut self, id: LemmaId, all: &[Lemma]) -> Result<u32> {
        if let Some(&line) = self.lemmas.get(&id) {
            return Ok(line);
        }
        let mut lemma = all[id as usize].clone();
        for premise in lemma.rule.premises() {
            *premise = with_stack(|| self.lemma(*premise, all))?;
        }
        let line = self.add(lemma)?;
        self.lemmas.insert(id, line);
        Ok(line)
    }

    /// With the room that its table needs to grow.
    pub fn bytes(&self) -> u64 {
        (4 * self.positions.capacity() * size_of::<(Key, (u32, Frame, CellSet))>()) as u64
    }
}

pub(super) fn list(words: &mut String, word: &str, numbers: impl Iterator<Item = usize>) {
    write!(words, " {word}").ok();
    numbers.enumerate().for_each(|(at, number)| _ = write!(words, "{}{number}", if at > 0 { "," } else { "" }));
}

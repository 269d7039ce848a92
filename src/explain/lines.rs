//! The numbered lines of a proof, as they are written.

use std::fmt::{Display, Write as _};
use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::threads::with_stack;
use crate::game::{CellSet, Player};
use crate::prover::residual::LemmaId;
use crate::prover::shared::context::needs_memory;
use crate::prover::shared::keys::{Frame, Key};
use crate::verify::Lemma;

/// A position or a part that has a line.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub line: u32,
    pub frame: Frame,
    pub zone: CellSet,
}

/// The lines so far.
pub(super) struct Lines<'a> {
    out: &'a mut (dyn Write + Send),
    path: &'a Path,
    count: u32,
    /// Those of the claim in hand.
    positions: FxHashMap<Key, Written>,
    lemmas: FxHashMap<LemmaId, u32>,
    most_bytes: u64,
}

impl<'a> Lines<'a> {
    /// `out` has the header, which is line 1.
    pub fn new(out: &'a mut (dyn Write + Send), path: &'a Path, most_bytes: u64) -> Self {
        Lines {
            out,
            path,
            count: 1,
            positions: FxHashMap::default(),
            lemmas: FxHashMap::default(),
            most_bytes,
        }
    }

    pub fn position(&self, key: Key) -> Option<Written> {
        self.positions.get(&key).copied()
    }

    /// Gives its number.
    pub fn add_position(
        &mut self,
        text: impl Display,
        key: Key,
        frame: Frame,
        zone: CellSet,
    ) -> Result<u32> {
        let line = self.add(text)?;
        self.positions.insert(key, Written { line, frame, zone });
        // The table needs room to grow.
        self.admit((4 * self.positions.capacity() * size_of::<(Key, Written)>()) as u64)
            .map(|()| line)
    }

    /// Refuses a proof whose writer needs too many bytes.
    pub fn admit(&self, bytes: u64) -> Result<()> {
        if bytes > self.most_bytes {
            Err(needs_memory("the proof"))
        } else {
            Ok(())
        }
    }

    /// The positions so far are of this claim, and no use to another.
    pub fn add_claim(&mut self, side: Player, words: &str) -> Result<()> {
        self.positions.clear();
        self.add(format_args!("claim {side}{words}")).map(drop)
    }

    /// Gives its number.
    pub fn add(&mut self, line: impl Display) -> Result<u32> {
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
}

pub(super) fn list(words: &mut String, word: &str, numbers: impl Iterator<Item = usize>) {
    write!(words, " {word}").ok();
    numbers
        .enumerate()
        .for_each(|(at, number)| _ = write!(words, "{}{number}", if at > 0 { "," } else { "" }));
}

//! Writes the proof of a game of one colour: a line for each part whose nimber it needs.

use std::fmt::Write as _;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::choice::contradiction;
use super::lines::{Lines, list};
use crate::base::error::Result;
use crate::base::threads::Locked;
use crate::game::{Cell, CellSet};
use crate::prover::nimbers;
use crate::prover::schedule::adviser::Adviser;
use crate::prover::sets::arena::SetArena;
use crate::prover::shared::keys::Frame;
use crate::verify::{Claim, Hex, Part};

/// Threads share out the cases of a part that has lost no more than this share of the board's cells.
const SHARED_FROM: f64 = 0.7;

pub(super) struct SumWriter<'a, 'b> {
    pub adviser: &'a Adviser<'a>,
    pub lines: &'a Mutex<Lines<'b>>,
}

impl<'b> SumWriter<'_, 'b> {
    fn lines(&self) -> MutexGuard<'_, Lines<'b>> {
        self.lines.locked()
    }

    /// Writes the lines that the claim rests on, and gives its own words.
    pub fn claim(&self, claim: &Claim) -> Result<String> {
        let Claim { game, start, .. } = *claim;
        let mut words = String::new();
        if game.completer(start).is_some()
            || game.free(start).is_empty()
            || game.finishing_cell(start).is_some()
        {
            return Ok(words);
        }
        let mut taken = start.first;
        let mut board = Part::of(self.adviser.avoided(), taken, game.free(start));
        if claim.mover(start) == claim.side && claim.nimber.is_none() {
            let cell = self.move_to(taken, &board, 0)?.ok_or_else(contradiction)?;
            write!(words, " {cell}").ok();
            taken = taken.with(cell);
            board = board.after(cell);
        }
        self.sum(taken, &board, &mut words)?;
        Ok(words)
    }

    fn move_to(&self, taken: CellSet, part: &Part, nimber: u32) -> Result<Option<usize>> {
        Ok(self
            .adviser
            .beside_heap(taken, part.cells, nimber)?
            .1
            .map(Cell::index))
    }

    /// Adds a word for each part, whose line is written now unless it has been.
    fn sum(&self, taken: CellSet, whole: &Part, words: &mut String) -> Result<()> {
        let keys = self.adviser.keys();
        let mut arena = SetArena::new();
        let mut parts = Vec::new();
        let board = nimbers::Part::board(self.adviser.avoided(), taken, whole.cells, &mut arena);
        board.split(CellSet::EMPTY, &mut arena, keys, &mut parts);
        parts.sort_unstable_by_key(|part| part.cells.lowest());
        for part in parts {
            let route = keys.route(&part.key(&arena, keys).1, &Frame::default());
            let known = self.lines().position(part.key);
            let line = match known {
                Some(written) => written.line,
                None => {
                    let symmetry = self.adviser.symmetry(&route);
                    let text =
                        self.nimber_line(symmetry.moved(part.taken), symmetry.moved(part.cells))?;
                    self.lines()
                        .add_position(text, part.key, Frame::default(), CellSet::EMPTY)?
                }
            };
            list(words, "=", [line as usize].into_iter().chain(route));
        }
        Ok(())
    }

    fn nimber_line(&self, taken: CellSet, cells: CellSet) -> Result<String> {
        let part = Part::of(self.adviser.avoided(), taken, cells);
        let mut to_smaller = Vec::new();
        while let (true, cell) = self
            .adviser
            .beside_heap(taken, cells, to_smaller.len() as u32)?
        {
            to_smaller.push(cell.ok_or_else(contradiction)?.index());
        }
        let nimber = to_smaller.len() as u32;
        let case = |cell: usize| {
            let taken = taken.with(cell);
            let after = part.after(cell);
            let reply = if to_smaller.contains(&cell) {
                None
            } else {
                self.move_to(taken, &after, nimber)?
            };
            let mut words =
                reply.map_or_else(|| format!(" {cell}"), |reply| format!(" {cell}:{reply}"));
            match reply {
                Some(reply) => self.sum(taken.with(reply), &after.after(reply), &mut words),
                None => self.sum(taken, &after, &mut words),
            }
            .map(|()| words)
        };
        let is_shared =
            cells.len() as f64 >= SHARED_FROM * self.adviser.game().model().cells as f64;
        let cases: Result<String> = match is_shared {
            true => cells
                .members()
                .collect::<Vec<_>>()
                .into_par_iter()
                .map(case)
                .collect(),
            false => cells.members().map(case).collect(),
        };
        Ok(format!(
            "nimber {} {} {nimber}{}",
            Hex(taken),
            Hex(cells),
            cases?
        ))
    }
}

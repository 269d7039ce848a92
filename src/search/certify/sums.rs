//! Writes the proof of a game of one colour: a line for each part whose nimber it needs.

use std::fmt::Write as _;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::choice::contradiction;
use super::lines::{Lines, list};
use crate::base::error::Result;
use crate::base::threads::Locked;
use crate::check::{Claim, Hex, Part};
use crate::game::{Cell, CellSet};
use crate::search::arena::SetArena;
use crate::search::shared::needs_memory;
use crate::search::{Frame, MoveOracle, nimbers};

/// Threads share out the cases of a part that has lost no more than this share of the board's cells.
const SHARED_FROM: f64 = 0.7;

pub(super) struct SumWriter<'a, 'b> {
    pub oracle: &'a MoveOracle<'a>,
    pub lines: &'a Mutex<Lines<'b>>,
}

impl<'b> SumWriter<'_, 'b> {
    fn lines(&self) -> MutexGuard<'_, Lines<'b>> {
        self.lines.locked()
    }

    pub fn claim(&self, claim: &Claim, words: &mut String) -> Result<()> {
        let (game, start) = (claim.game, claim.start);
        let (mut taken, free) = (start.first, game.free(start));
        if game.completer(start).is_some() || free.is_empty() || game.finishing_cell(start).is_some() {
            return Ok(());
        }
        let mut board = Part::of(&self.oracle.engine.avoided, taken, free);
        if claim.mover(start) == claim.side {
            let cell = self.move_to(taken, &board, 0)?.ok_or_else(contradiction)?;
            write!(words, " {cell}").ok();
            (taken, board) = (taken.with(cell), board.after(cell));
        }
        self.sum(taken, &board, words)
    }

    fn move_to(&self, taken: CellSet, part: &Part, nimber: u32) -> Result<Option<usize>> {
        Ok(self.oracle.beside_heap(taken, part.cells, nimber, true)?.1.map(Cell::index))
    }

    /// Adds a word for each part, whose line is written now unless it has been.
    fn sum(&self, taken: CellSet, whole: &Part, words: &mut String) -> Result<()> {
        let (engine, mut arena, mut parts) = (self.oracle.engine, SetArena::new(), Vec::new());
        let board = nimbers::Part::board(&engine.avoided, taken, whole.cells, &mut arena);
        board.split(CellSet::EMPTY, &mut arena, &engine.canonicaliser, &mut parts);
        parts.sort_unstable_by_key(|part| part.cells.lowest());
        for part in parts {
            let route = self.oracle.route(&part.key(&arena, &engine.canonicaliser).1, &Frame::default());
            let known = self.lines().positions.get(&part.key).map(|&(line, ..)| line);
            let line = match known {
                Some(line) => line,
                None => {
                    let symmetry = self.oracle.symmetry(&route);
                    let text = self.nimber_line(symmetry.moved(part.taken), symmetry.moved(part.cells))?;
                    let mut lines = self.lines();
                    let line = lines.add(text)?;
                    lines.positions.insert(part.key, (line, Frame::default(), CellSet::EMPTY));
                    if lines.bytes() > engine.settings.proof_bytes {
                        return Err(needs_memory("the proof"));
                    }
                    line
                }
            };
            list(words, "=", [line as usize].into_iter().chain(route));
        }
        Ok(())
    }

    fn nimber_line(&self, taken: CellSet, cells: CellSet) -> Result<String> {
        let part = Part::of(&self.oracle.engine.avoided, taken, cells);
        let mut to_smaller = Vec::new();
        while let (true, cell) = self.oracle.beside_heap(taken, cells, to_smaller.len() as u32, true)? {
            to_smaller.push(cell.ok_or_else(contradiction)?.index());
        }
        let nimber = to_smaller.len() as u32;
        let case = |cell: usize| {
            let (taken, after) = (taken.with(cell), part.after(cell));
            let reply = if to_smaller.contains(&cell) { None } else { self.move_to(taken, &after, nimber)? };
            let mut words = reply.map_or_else(|| format!(" {cell}"), |reply| format!(" {cell}:{reply}"));
            match reply {
                Some(reply) => self.sum(taken.with(reply), &after.after(reply), &mut words),
                None => self.sum(taken, &after, &mut words),
            }
            .map(|()| words)
        };
        let is_shared = cells.len() as f64 >= SHARED_FROM * self.oracle.engine.game.rules().cells as f64;
        let cases: Result<String> = match is_shared {
            true => cells.members().collect::<Vec<_>>().into_par_iter().map(case).collect(),
            false => cells.members().map(case).collect(),
        };
        Ok(format!("nimber {} {} {nimber}{}", Hex(taken), Hex(cells), cases?))
    }
}

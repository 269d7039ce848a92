//! Writes one side's claim in the proof of a length.

use std::fmt::Write as _;

use rustc_hash::FxHashMap;

use super::choice::contradiction;
use super::lines::{Lines, list};
use crate::base::error::Result;
use crate::base::threads::with_stack;
use crate::game::{CellSet, Position, alternating};
use crate::prover::schedule::adviser::Adviser;
use crate::prover::shared::keys::Frame;
use crate::verify::{Claim, Essence, Hex, Promise, Remainder};

pub(super) struct LengthWriter<'a, 'b> {
    claim: &'a Claim<'a>,
    adviser: &'a Adviser<'a>,
    lines: &'a mut Lines<'b>,
    is_min: bool,
    /// The best bound that has a line, and that line.
    written: FxHashMap<Essence, (isize, u32)>,
}

impl<'a, 'b> LengthWriter<'a, 'b> {
    pub fn new(claim: &'a Claim<'a>, adviser: &'a Adviser<'a>, lines: &'a mut Lines<'b>) -> Self {
        LengthWriter {
            claim,
            adviser,
            lines,
            is_min: claim.game.min() == Some(claim.side),
            written: FxHashMap::default(),
        }
    }

    /// Writes the lines that the claim rests on, and gives its own words.
    pub fn claim(&mut self, length: usize) -> Result<String> {
        let promise = Promise {
            side: self.claim.side,
            taken: self.claim.start.taken(),
            bound: length as isize,
        };
        let mut words = String::new();
        match self.adviser.turns.first() == Some(&promise.side) {
            true => self.own_turn(promise, &mut words)?,
            false => self.opponents_turn(promise, &mut words)?,
        }
        Ok(words)
    }

    fn is_counted(&self, promise: Promise) -> bool {
        Remainder::of(self.claim.game, promise.taken).is_counted(self.is_min, promise.bound)
    }

    fn own_turn(&mut self, promise: Promise, words: &mut String) -> Result<()> {
        if self.is_counted(promise) {
            *words += " count";
            return Ok(());
        }
        let cell = self.choose(promise)?;
        write!(words, " {cell}").ok();
        self.opponents_turn(promise.after(cell), words)
    }

    /// Max's bound is the least limit that Min is to fail, plus one. With no turn at all, any move keeps it.
    fn choose(&self, promise: Promise) -> Result<usize> {
        let game = self.claim.game;
        let min = if self.is_min {
            promise.side
        } else {
            promise.side.opponent()
        };
        let position = Position::of(promise.taken, CellSet::EMPTY);
        let limit = usize::try_from(promise.bound - isize::from(!self.is_min))
            .map_err(|_| contradiction())?;
        let turns = alternating(promise.side, [1, 1], limit.min(game.free(position).len()));
        let decision = self.adviser.ask_in_full(min, position, &turns)?;
        let any = || game.legal(position).members().next();
        let cell = decision.cell.map(|cell| cell.index()).or_else(any);
        cell.filter(|_| decision.attacker_wins == self.is_min)
            .ok_or_else(contradiction)
    }

    /// Lines are written for positions in the standard orientation, so that symmetric ones share them.
    fn opponents_turn(&mut self, promise: Promise, words: &mut String) -> Result<()> {
        if self.is_counted(promise) {
            *words += " count";
            return Ok(());
        }
        let keys = self.adviser.keys();
        let moves = Remainder::of(self.claim.game, promise.taken).moves;
        let is_to_meet = self.claim.game.model().goal.meeter().is_some();
        let (_, frame) =
            keys.key_of_position(Position::of(moves, promise.taken.only_if(!is_to_meet)));
        let route = keys.route(&frame, &Frame::default());
        let turned = Promise {
            taken: self.adviser.symmetry(&route).moved(promise.taken),
            ..promise
        };
        let line = with_stack(|| self.line(turned))?;
        list(words, "=", [line as usize].into_iter().chain(route));
        Ok(())
    }

    fn line(&mut self, promise: Promise) -> Result<u32> {
        let remainder = Remainder::of(self.claim.game, promise.taken);
        let essence = remainder.essence();
        let is_enough = |bound: isize| {
            if self.is_min {
                bound <= promise.bound
            } else {
                bound >= promise.bound
            }
        };
        if let Some(&(_, line)) = self
            .written
            .get(&essence)
            .filter(|&&(bound, _)| is_enough(bound))
        {
            return Ok(line);
        } else if remainder.moves.is_empty() {
            return Err(contradiction());
        }
        self.adviser.cancel.check()?;
        self.lines
            .admit((3 * self.written.capacity() * size_of::<(Essence, (isize, u32))>()) as u64)?;
        let mut text = format!(
            "length {} {} {}",
            promise.side,
            Hex(promise.taken),
            promise.bound
        );
        for cell in remainder.moves.members() {
            write!(text, " {cell}").ok();
            self.own_turn(promise.after(cell), &mut text)?;
        }
        let line = self.lines.add(text)?;
        self.written.insert(essence, (promise.bound, line));
        Ok(line)
    }
}

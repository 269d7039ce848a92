//! Writes the proof of a game that is stated by its graph.

use std::fmt::Write as _;

use super::choice::contradiction;
use super::lines::Lines;
use crate::base::error::Result;
use crate::game::{Cell, Connections, Player, Position, alternating};
use crate::prover::connection::{Scribe, derive};
use crate::prover::residual::LemmaId;
use crate::prover::schedule::adviser::Adviser;
use crate::verify::{Case, Claim, Lemma};

pub(super) struct ConnectionWriter<'a, 'b> {
    pub claim: &'a Claim<'a>,
    pub adviser: &'a Adviser<'a>,
    pub lines: &'a mut Lines<'b>,
}

impl ConnectionWriter<'_, '_> {
    /// Writes the lemmas that the claim rests on, and gives its own words.
    pub fn claim(&mut self, maker: Player, connections: &Connections) -> Result<String> {
        let Claim {
            game, side, start, ..
        } = *self.claim;
        let mut words = String::new();
        let Some(mover) = self
            .adviser
            .turns
            .first()
            .copied()
            .filter(|_| game.completer(start).is_none())
        else {
            return Ok(words);
        };
        let Case { cell, lemma } = derive(connections, [maker, mover, side], start, self)?;
        if mover == side {
            // A win that needs no move is as good after any.
            let cell = Cell::at(cell.map_or(game.free(start).lowest(), usize::from));
            write!(words, " {}", cell.index()).ok();
            if game.completer(start.with(side, cell)).is_some() {
                return Ok(words);
            }
        }
        Ok(format!("{words} @{lemma}"))
    }
}

impl Scribe for ConnectionWriter<'_, '_> {
    fn winning_move(&mut self, position: Position, mover: Player) -> Result<Option<Cell>> {
        let turns = alternating(mover, [1, 1], self.claim.game.free(position).len());
        let decision = self
            .adviser
            .ask_in_full(self.claim.side, position, &turns)?;
        decision
            .attacker_wins
            .then_some(decision.cell)
            .ok_or_else(contradiction)
    }

    fn write(&mut self, lemma: Lemma) -> Result<LemmaId> {
        self.lines.add(lemma)
    }

    fn admit(&self, bytes: u64) -> Result<()> {
        self.adviser.cancel.check()?;
        self.lines.admit(bytes)
    }
}

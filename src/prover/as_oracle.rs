//! The prover as an [`Oracle`], which answers any position of its game.

use super::front::Prover;
use super::question::Question;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::threads::Locked;
use crate::game::{Answer, Cell, Game, Position, Status};
use crate::oracle::{ClassKey, Oracle, Probe, Source, ranked};

impl Prover {
    /// The answer to a question, or the reason why there is none.
    fn answered(&self, question: Question, limit: &Cancel) -> Result<Answer> {
        self.find(question, limit, false)?
            .answer()
            .ok_or_else(|| self.stoppage())
    }

    /// The answer to a handicap and to each of its moves, where the turns alternate.
    #[cfg(feature = "cli")]
    pub(crate) fn probe_handicap(&self, question: Question) -> Result<Probe> {
        let game = self.game();
        let limit = self.limit();
        let value = self.answered(question, &limit)?;
        let Some(mover) = question.mover(game) else {
            return Ok(ranked(game, None, value, Vec::new()));
        };
        let after = |cell: Cell| {
            let position = question.position.with(mover, cell);
            let answer = match game.completer(position) {
                Some(player) => Answer {
                    winner: game.winner_by_set(player),
                    plies: Some(0),
                },
                None => self.answered(
                    Question {
                        position,
                        to_move: Some(mover.opponent()),
                        ..question
                    },
                    &limit,
                )?,
            };
            Ok((cell, answer.earlier_by(1)))
        };
        let moves = Cell::all_in(game.free(question.position))
            .map(after)
            .collect::<Result<_>>()?;
        Ok(ranked(game, Some(mover), value, moves))
    }
}

impl Oracle for Prover {
    fn game(&self) -> &Game {
        &self.game
    }

    fn source(&self) -> Source {
        Source::Prover
    }

    fn answer(&self, position: Position) -> Result<Answer> {
        self.answered(Question::at(position), &self.limit())
    }

    fn class_key(&self, position: Position) -> Result<Option<ClassKey>> {
        self.game.admit(position)?;
        if self.game.completer(position).is_some() {
            return Ok(None);
        }
        let (key, _) = self.engine()?.context.keys.key_of_position(position);
        let mut numbers = self.class_numbers.locked();
        let next = numbers.len() as u64;
        Ok(Some(ClassKey(*numbers.entry(key).or_insert(next))))
    }

    fn generators(&self) -> Vec<Vec<Cell>> {
        let generators = self
            .engine()
            .map_or(&[][..], |engine| engine.context.keys.generators());
        generators
            .iter()
            .map(|perm| {
                self.game
                    .cells()
                    .map(|cell| Cell::at(perm.image(cell.index())))
                    .collect()
            })
            .collect()
    }

    /// The position and its moves share one time limit.
    fn probe(&self, position: Position) -> Result<Probe> {
        let limit = self.limit();
        let value = self.answered(Question::at(position), &limit)?;
        let to_move = self.game.status(position).to_move();
        let is_lost = to_move.is_some_and(|mover| value.winner == mover.opponent().into());
        let after = |cell| {
            let child = self.game.play(position, cell)?;
            let answer = match self.game.status(child) {
                Status::ToMove(_) if is_lost => value,
                _ => self
                    .answered(Question::at(child), &limit)?
                    .earlier_by(child.ply() - position.ply()),
            };
            Ok((cell, answer))
        };
        let moves: Vec<(Cell, Answer)> = self
            .game
            .moves(position)
            .map(after)
            .collect::<Result<_>>()?;
        // A win at once is the one distance that needs no search.
        let at_once = Answer {
            plies: Some(1),
            ..value
        };
        let wins_at_once =
            to_move == value.winner.player() && moves.iter().any(|&(_, after)| after == at_once);
        Ok(ranked(
            &self.game,
            to_move,
            if wins_at_once { at_once } else { value },
            moves,
        ))
    }

    fn line(&self, mut position: Position) -> Result<Vec<Cell>> {
        let limit = self.limit();
        let mut line = Vec::new();
        loop {
            let finding = self.find(Question::at(position), &limit, true)?;
            finding.answer().ok_or_else(|| self.stoppage())?;
            let Some(cell) = finding.cell else {
                return Ok(line);
            };
            line.push(cell);
            position = self.game.play(position, cell)?;
        }
    }
}

//! The parts that many replies have.

use serde::Serialize;

use crate::catalogue::Notation;
use crate::game::{Answer, Cell, Game, Role};
use crate::prover::Question;

#[derive(Debug, Serialize)]
pub(super) struct Valued {
    winner: &'static str,
    plies: Option<usize>,
}

impl From<Answer> for Valued {
    fn from(answer: Answer) -> Valued {
        Valued {
            winner: answer.winner.as_str(),
            plies: answer.plies,
        }
    }
}

/// An answer in the field's terms too.
#[derive(Debug, Serialize)]
pub(super) struct Judged {
    winner: Option<&'static str>,
    plies: Option<usize>,
    role: Option<&'static str>,
    winner_moves: Option<usize>,
}

impl Judged {
    pub fn new(game: &Game, question: Question, answer: Option<Answer>) -> Judged {
        Judged {
            winner: answer.map(|answer| answer.winner.as_str()),
            plies: answer.and_then(|answer| answer.plies),
            role: answer
                .and_then(|answer| game.winning_role(answer.winner))
                .map(Role::as_str),
            winner_moves: answer.and_then(|answer| question.winner_moves(game, answer)),
        }
    }
}

pub(super) fn names(notation: Notation, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells
        .into_iter()
        .map(|cell| notation.cell_name(cell))
        .collect()
}

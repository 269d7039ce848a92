//! The parts that many replies have.

use serde::Serialize;

use crate::catalogue::Notation;
use crate::game::{Answer, Cell, Game, Role};
use crate::prover::Question;

#[derive(Debug, Serialize)]
pub(super) struct Valued {
    winner: Option<&'static str>,
    plies: Option<usize>,
    /// Only in a game of length, which has neither of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<usize>>,
}

impl Valued {
    pub fn new(game: &Game, answer: impl Into<Option<Answer>>) -> Valued {
        let answer = answer.into();
        let plies = answer.and_then(|answer| answer.plies);
        match game.has_length() {
            true => Valued {
                winner: None,
                plies: None,
                length: Some(plies),
            },
            false => Valued {
                winner: answer.map(|answer| answer.winner.as_str()),
                plies,
                length: None,
            },
        }
    }
}

/// An answer in the field's terms too.
#[derive(Debug, Serialize)]
pub(super) struct Judged {
    #[serde(flatten)]
    value: Valued,
    role: Option<&'static str>,
    winner_moves: Option<usize>,
}

impl Judged {
    pub fn new(game: &Game, question: Question, answer: Option<Answer>) -> Judged {
        Judged {
            value: Valued::new(game, answer),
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

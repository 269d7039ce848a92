//! The replies that every front end gives, ready for any serde format.
//!
//! Their field names are a promise to users, and `docs/commands.md` lists them. `plies` is null
//! wherever the distance is not known.

mod certificate;
mod findings;
mod games;
mod positions;
mod proofs;
mod strategies;

pub use certificate::certificate;
pub use findings::{finding, solution, with_other_start};
pub(crate) use games::goals;
pub use games::{bound, built, class, estimate, family, info, solved, verified};
#[cfg(feature = "cli")]
pub(crate) use positions::ranked;
pub use positions::{history, probe, review};
pub use proofs::{guide, pairing, proof_check};
use serde::Serialize;
pub use strategies::{agreement, check, comparison, search, strategies};

use crate::game::read::Notation;
use crate::game::{Answer, Cell, Game, Role};
use crate::search::Question;

#[derive(Serialize)]
struct Valued {
    winner: &'static str,
    plies: Option<usize>,
}

impl From<Answer> for Valued {
    fn from(answer: Answer) -> Valued {
        Valued { winner: answer.winner.as_str(), plies: answer.plies }
    }
}

/// An answer in the field's terms too.
#[derive(Serialize)]
struct Judged {
    winner: Option<&'static str>,
    plies: Option<usize>,
    role: Option<&'static str>,
    winner_moves: Option<usize>,
}

impl Judged {
    fn new(game: &Game, question: Question, answer: Option<Answer>) -> Judged {
        Judged {
            winner: answer.map(|answer| answer.winner.as_str()),
            plies: answer.and_then(|answer| answer.plies),
            role: answer.and_then(|answer| game.winning_role(answer.winner)).map(Role::as_str),
            winner_moves: answer.and_then(|answer| question.winner_moves(game, answer)),
        }
    }
}

fn names(notation: Notation, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| notation.cell_name(cell)).collect()
}

//! What the prover is asked, and its explanations.

use std::path::PathBuf;

use pyo3::prelude::*;
use simtb::picture::Picture;
use simtb::{Prover, Question, json};

use crate::errors::{Result, text};
use crate::game::{Game, Position, cells, player, rendered};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Query {
    /// A handicap: each player's cells, and who moves.
    handicap: Option<([Vec<usize>; 2], String)>,
    position: Py<Position>,
    exact: bool,
    within: Option<usize>,
    proof: Option<PathBuf>,
}

impl Query {
    pub fn run(&self, game: &Game, prover: &Prover) -> Result<String> {
        let question = match &self.handicap {
            Some(([first, second], starter)) => {
                Question::handicap(&cells(&game.inner, first)?, &cells(&game.inner, second)?, player(starter)?)
            }
            None => Question::at(self.position.get().0),
        };
        let question = question.exact(self.exact).within(self.within);
        let finding = match &self.proof {
            Some(path) => prover.write_proof(question, path, game.is_zero_based)?,
            None => prover.prove(question)?,
        };
        text(json::finding(game.notation(), &game.inner, question, &finding))
    }
}

#[pyclass(frozen, module = "simtb._native")]
pub struct Guide {
    pub inner: simtb::Guide,
    pub is_zero_based: bool,
}

#[pymethods]
impl Guide {
    fn reply(&self) -> Result<String> {
        text(json::guide(&self.inner, self.is_zero_based))
    }

    fn text(&self, decisions: usize) -> String {
        self.inner.shortened(decisions).text(self.is_zero_based)
    }

    fn draw(&self, decisions: usize, columns: usize, is_tikz: bool) -> String {
        rendered(
            &Picture::of_guide(&self.inner.shortened(decisions), self.is_zero_based, columns),
            "A strategy",
            is_tikz,
        )
    }
}

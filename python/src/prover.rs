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
            Some(([first, second], starter)) => Question::handicap(
                &cells(&game.inner, first)?,
                &cells(&game.inner, second)?,
                player(starter)?,
            ),
            None => Question::at(self.position.get().0),
        };
        let question = question.exact(self.exact).within(self.within);
        let finding = match &self.proof {
            Some(path) => prover.write_proof(question, path, game.notation())?,
            None => prover.prove(question)?,
        };
        text(json::finding(game.notation(), question, &finding))
    }
}

#[pyclass(frozen, module = "simtb._native")]
pub struct Guide {
    pub inner: simtb::explain::Guide,
    pub game: Py<Game>,
}

#[pymethods]
impl Guide {
    fn reply(&self) -> Result<String> {
        text(json::guide(&self.inner, self.game.get().notation()))
    }

    fn text(&self, decisions: usize) -> String {
        self.inner
            .shortened(decisions)
            .text(self.game.get().notation())
    }

    fn draw(&self, decisions: usize, columns: usize, is_tikz: bool) -> String {
        rendered(
            &Picture::of_guide(
                &self.inner.shortened(decisions),
                self.game.get().notation(),
                columns,
            ),
            "A strategy",
            is_tikz,
        )
    }
}

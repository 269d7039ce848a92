//! `simtb._native`. Cells cross as indices and replies as JSON, and `python/simtb` makes objects of them.

mod errors;
mod game;
mod job;
mod moves;
mod oracle;
mod prover;
mod strategy;
mod table;

use std::ffi::OsString;
use std::path::PathBuf;

use errors::{Result, text};
use pyo3::prelude::*;
use simtb::bound::Bound;
use simtb::{ProofCheck, json};

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn run(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| simtb::run(arguments))
}

#[pyfunction]
fn expand_range(name: &str) -> Result<Vec<String>> {
    Ok(simtb::catalogue::expand_range(name)?)
}

#[derive(FromPyObject)]
enum Subject {
    Name(String),
    Game(Py<game::Game>),
}

#[pyfunction]
fn bound(py: Python, subject: Subject) -> Result<String> {
    let bound = py.detach(|| match &subject {
        Subject::Name(name) => Bound::of(name),
        Subject::Game(game) => Bound::of_game(&game.get().inner),
    });
    text(json::bound(&bound?))
}

#[pyfunction]
fn strategies() -> Result<String> {
    text(json::strategies())
}

#[pyfunction]
fn verify_proof(
    py: Python,
    job: &job::Job,
    path: PathBuf,
    game: Option<&game::Game>,
) -> Result<String> {
    py.detach(|| {
        text(json::proof_check(&ProofCheck::of_file(
            path,
            game.map(|game| &game.inner),
            &job.cancel,
        )?))
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::bound;
    #[pymodule_export]
    use super::expand_range;
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::game::Position;
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::oracle::Oracle;
    #[pymodule_export]
    use super::prover::Guide;
    #[pymodule_export]
    use super::run;
    #[pymodule_export]
    use super::strategies;
    #[pymodule_export]
    use super::table::Build;
    #[pymodule_export]
    use super::table::Scan;
    #[pymodule_export]
    use super::verify_proof;
}

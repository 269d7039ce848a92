//! A table or a prover. Python has a class for each, over this one.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use simtb::picture::Panel;
use simtb::solve::folder;
use simtb::{Oracle as _, Prover, Sources, Table, json};

use crate::errors::{Result, bad_input, text};
use crate::game::{Game, Position, cells, player};
use crate::job::Job;
use crate::moves;
use crate::prover::{Guide, Query};
use crate::strategy::{self, Given, SearchSettings};
use crate::table::{self, Build, Scan, coded};

#[pyclass(frozen, module = "simtb._native")]
pub struct Oracle {
    game: Py<Game>,
    source: Source,
}

enum Source {
    Tables(Sources),
    /// Each job takes it out, to give it that job's way of being stopped.
    Prover(Mutex<Option<Box<Prover>>>),
}

impl Oracle {
    fn tables(&self) -> Result<&Sources> {
        let Source::Tables(tables) = &self.source else {
            return Err(bad_input("this needs a table, and not a prover"));
        };
        tables.check_unchanged()?;
        Ok(tables)
    }

    /// For work on a whole table.
    fn table(&self) -> Result<&Arc<Table>> {
        Ok(self.tables()?.required_table()?)
    }

    fn with_prover<T>(&self, job: &Job, work: impl FnOnce(&Prover) -> Result<T>) -> Result<T> {
        let Source::Prover(slot) = &self.source else {
            return Err(bad_input("this needs a prover, and not a table"));
        };
        let slot = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        let prover = slot()
            .take()
            .ok_or_else(|| bad_input("the prover is busy with another question"))?;
        let done = job.done.clone();
        let prover = prover
            .cancelled_by(&job.cancel)
            .on_progress(move |finding| done.store(finding.nodes, Relaxed));
        let result = work(&prover);
        *slot() = Some(prover.into());
        result
    }

    fn with_either<T>(
        &self,
        job: &Job,
        work: impl FnOnce(&dyn simtb::Oracle) -> Result<T>,
    ) -> Result<T> {
        match self.source {
            Source::Tables(_) => work(self.tables()?),
            Source::Prover(_) => self.with_prover(job, |prover| work(prover)),
        }
    }
}

#[pymethods]
impl Oracle {
    /// Without a path, the game's table in the tables folder.
    #[staticmethod]
    fn open(py: Python, path: Option<PathBuf>, game: Option<Py<Game>>) -> PyResult<Oracle> {
        let wanted = game.as_ref().map(|game| &game.get().inner);
        let tables: Sources = py.detach(|| match (path, wanted) {
            (Some(path), _) => Ok(Table::open(path)?.into()),
            (None, Some(game)) => Ok(Sources::tables(&folder::from_env(), game)?),
            (None, None) => Err(bad_input("give a path or a game")),
        })?;
        if wanted.is_some_and(|game| !game.is_same_as(tables.game())) {
            return Err(bad_input(format!(
                "the table holds another game, {}",
                tables.game().name()
            ))
            .into());
        }
        let own = || {
            Py::new(
                py,
                Game {
                    inner: tables.game().clone(),
                    is_zero_based: false,
                },
            )
        };
        Ok(Oracle {
            game: game.map_or_else(own, Ok)?,
            source: Source::Tables(tables),
        })
    }

    #[staticmethod]
    fn solved(py: Python, job: &Job, build: &Build) -> Result<Oracle> {
        build.table(py, job).map(|(game, table)| Oracle {
            game,
            source: Source::Tables(table.into()),
        })
    }

    #[staticmethod]
    fn prover(
        game: Py<Game>,
        seconds: Option<f64>,
        threads: Option<usize>,
        memory: Option<u64>,
        endgame: Option<&Oracle>,
        work_dir: Option<PathBuf>,
    ) -> Result<Oracle> {
        let mut prover = Prover::new(&game.get().inner);
        if let Some(seconds) = seconds {
            prover = prover.time(Duration::try_from_secs_f64(seconds).map_err(bad_input)?);
        }
        prover = memory.into_iter().fold(
            threads.into_iter().fold(prover, Prover::threads),
            Prover::memory,
        );
        prover = work_dir.into_iter().fold(prover, Prover::work_dir);
        prover = match endgame.map(Oracle::table).transpose()? {
            Some(table) => prover.endgame(table.clone(), table.info().from_ply)?,
            None => folder::with_endgame(&folder::from_env(), prover)?,
        };
        Ok(Oracle {
            game,
            source: Source::Prover(Mutex::new(Some(prover.into()))),
        })
    }

    fn game(&self, py: Python) -> Py<Game> {
        self.game.clone_ref(py)
    }

    fn probe(&self, py: Python, job: &Job, position: &Position, with_line: bool) -> Result<String> {
        let notation = self.game.get().notation();
        py.detach(|| {
            self.with_either(job, |oracle| {
                text(json::probe(oracle, notation, position.0, with_line)?)
            })
        })
    }

    fn draw(&self, py: Python, job: &Job, position: &Position, is_tikz: bool) -> Result<String> {
        let mut panel = Panel::of(position.0);
        panel.values =
            Some(py.detach(|| self.with_either(job, |oracle| Ok(oracle.probe(position.0)?)))?);
        self.game.get().picture(panel, is_tikz)
    }

    fn review(&self, py: Python, job: &Job, start: &Position, moves: Vec<usize>) -> Result<String> {
        let notation = self.game.get().notation();
        let moves = cells(&self.game.get().inner, &moves)?;
        py.detach(|| {
            self.with_either(job, |oracle| {
                text(json::review(oracle, notation, start.0, &moves)?)
            })
        })
    }

    /// The reply, and the certificate if one is wanted.
    fn check(
        &self,
        py: Python,
        job: &Job,
        strategy: Given,
        side: &str,
        start: &Position,
        extras: (bool, bool),
    ) -> Result<(String, Option<String>)> {
        let game = self.game.get();
        let side = player(side)?;
        let check = strategy::Check {
            strategy: &*strategy.for_game(game)?,
            notation: game.notation(),
            side,
            start: start.0,
            extras,
            job,
        };
        py.detach(|| match self.source {
            Source::Tables(_) => check.run(self.tables()?),
            Source::Prover(_) => self.with_prover(job, |prover| check.run(prover)),
        })
    }

    fn compare_at(
        &self,
        py: Python,
        job: &Job,
        strategy: Given,
        position: &Position,
    ) -> Result<String> {
        let strategy = &*strategy.for_game(self.game.get())?;
        let notation = self.game.get().notation();
        py.detach(|| {
            self.with_either(job, |oracle| {
                text(json::comparison(oracle, notation, strategy, position.0)?)
            })
        })
    }

    fn compare(&self, py: Python, job: &Job, strategy: Given, side: &str) -> Result<String> {
        let strategy = &*strategy.for_game(self.game.get())?;
        py.detach(|| strategy::agreement(self.table()?, strategy, player(side)?, job))
    }

    fn search(
        &self,
        py: Python,
        job: &Job,
        side: &str,
        settings: SearchSettings,
    ) -> Result<String> {
        let notation = self.game.get().notation();
        py.detach(|| strategy::search(self.table()?, notation, player(side)?, settings, job))
    }

    /// Each mask is `width` bytes, the lowest first. Out come the winners and then the plies, each a row a position.
    fn move_values<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        first: &[u8],
        second: &[u8],
        width: usize,
    ) -> Result<Bound<'py, PyByteArray>> {
        let coded = py.detach(|| {
            self.with_either(job, |oracle| {
                moves::values(oracle, [first, second], width, &job.cancel)
            })
        })?;
        Ok(PyByteArray::new(py, &coded))
    }

    fn info(&self) -> Result<String> {
        let table = self.table()?;
        text(json::built(table.game(), table.path(), table.info()))
    }

    fn value(&self, position: &Position) -> Result<(i8, i8)> {
        Ok(coded(self.tables()?.answer(position.0)?).into())
    }

    /// Native 64-bit masks in, and the winners and then the plies out.
    fn values<'py>(
        &self,
        py: Python<'py>,
        first: &[u8],
        second: &[u8],
    ) -> Result<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(
            py,
            &py.detach(|| table::values(self.tables()?, first, second))?,
        ))
    }

    fn scan(&self, size: usize) -> Result<Scan> {
        Ok(Scan::start(self.table()?.clone(), size))
    }

    fn verify(&self, py: Python, job: &Job, sample: Option<u64>, seed: u64) -> Result<String> {
        let table = self.table()?;
        let found = py.detach(|| match sample {
            Some(count) => table.verify_sample(count, seed, &job.cancel),
            None => table.verify(&job.cancel),
        })?;
        text(json::verified(&found.faults, found.checked))
    }

    fn prove(&self, py: Python, job: &Job, query: Query) -> Result<String> {
        py.detach(|| self.with_prover(job, |prover| query.run(self.game.get(), prover)))
    }

    fn explain(&self, py: Python, job: &Job, position: &Position) -> Result<Guide> {
        let inner =
            py.detach(|| self.with_prover(job, |prover| Ok(prover.explain(position.0)?)))?;
        Ok(Guide {
            inner,
            game: self.game.clone_ref(py),
        })
    }
}

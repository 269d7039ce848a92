//! Building tables, and reading them in bulk.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use simtb::oracle::Source;
use simtb::solve::folder;
use simtb::table::Class;
use simtb::{Answer, Metric, Player, Prover, Solver, Sources, Table, Winner, json};

use crate::errors::{Result, bad_input, text};
use crate::game::Game;
use crate::job::Job;

/// The winner as 1, -1 or 0, and the plies, which are -1 where they are not known.
pub fn coded(answer: Answer) -> [i8; 2] {
    let winner =
        i8::from(answer.winner == Winner::First) - i8::from(answer.winner == Winner::Second);
    [winner, answer.plies.map_or(-1, |plies| plies as i8)]
}

pub fn values(tables: &Sources, first: &[u8], second: &[u8]) -> Result<Vec<u8>> {
    let [first, second] =
        [first, second].map(|bytes| bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes));
    let mut out = vec![0; 2 * first.len()];
    let (winners, plies) = out.split_at_mut(first.len());
    for ((first, second), (winner, plies)) in first.zip(second).zip(winners.iter_mut().zip(plies)) {
        let table = tables
            .table_at((first | second).count_ones() as usize)
            .map_or_else(|| tables.required_table(), Ok)?;
        [*winner, *plies] = coded(table.answer_for_masks(first, second)?).map(i8::cast_unsigned);
    }
    Ok(out)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    outcomes: bool,
    from_ply: usize,
    threads: Option<usize>,
    memory: Option<u64>,
    work_dir: Option<PathBuf>,
    force: bool,
}

#[pyclass(frozen, module = "simtb._native")]
pub struct Build {
    game: Py<Game>,
    settings: Settings,
}

impl Build {
    fn metric(&self) -> Metric {
        if self.settings.outcomes {
            Metric::Outcome
        } else {
            Metric::Distance
        }
    }

    fn under<'a>(&'a self, job: &'a Job) -> simtb::Build<'a> {
        self.of_game(&self.game.get().inner, job)
    }

    fn of_game<'a>(&self, game: &'a simtb::Game, job: &'a Job) -> simtb::Build<'a> {
        let Settings {
            from_ply,
            threads,
            memory,
            ref work_dir,
            force,
            ..
        } = self.settings;
        let mut build = simtb::Build::new(game)
            .metric(self.metric())
            .from_ply(from_ply)
            .force(force);
        build = memory.into_iter().fold(
            threads.into_iter().fold(build, simtb::Build::threads),
            simtb::Build::memory,
        );
        build = work_dir.iter().fold(build, simtb::Build::work_dir);
        build
            .cancelled_by(&job.cancel)
            .on_progress(|share| _ = job.done.fetch_max((share * 1000.0) as u64, Relaxed))
    }

    pub fn table(&self, py: Python, job: &Job) -> Result<(Py<Game>, Table)> {
        Ok((
            self.game.clone_ref(py),
            py.detach(|| self.under(job).table())?,
        ))
    }
}

#[pymethods]
impl Build {
    #[new]
    fn new(game: Py<Game>, settings: Settings) -> Build {
        Build { game, settings }
    }

    /// The game's value by the quickest route, or by `method`, and perhaps that of its other start.
    fn solve(
        &self,
        py: Python,
        job: &Job,
        method: Option<&str>,
        time: Option<f64>,
        both_starts: bool,
    ) -> Result<String> {
        let source = |name| {
            [Source::Table, Source::Prover]
                .into_iter()
                .find(|source| source.as_str() == name)
        };
        let method = method
            .map(|name| source(name).ok_or_else(|| bad_input("`method` is 'table' or 'prover'")))
            .transpose()?;
        let time = time
            .map(Duration::try_from_secs_f64)
            .transpose()
            .map_err(bad_input)?;
        let solution = |game: &simtb::Game| {
            let prover = self
                .settings
                .threads
                .into_iter()
                .fold(Prover::new(game), Prover::threads);
            let prover = folder::with_endgame(
                &folder::from_env(),
                self.settings
                    .memory
                    .into_iter()
                    .fold(prover, Prover::memory),
            )?;
            let solver = Solver::using(self.of_game(game, job), prover).metric(self.metric());
            solver
                .method(method)
                .time(time)
                .cancelled_by(&job.cancel)
                .solve()
        };
        py.detach(|| {
            let game = &self.game.get().inner;
            let other = both_starts.then(|| game.other_start()).transpose()?;
            let own = solution(game)?;
            let other = other
                .map(|other| solution(&other).map(|solved| (other.clone(), solved.answer())))
                .transpose()?;
            text(json::with_other_start(
                json::solution(game, &own),
                game,
                own.answer(),
                other.as_ref(),
            ))
        })
    }

    fn estimate(&self, py: Python, job: &Job) -> Result<String> {
        text(json::estimate(
            &self.game.get().inner,
            &py.detach(|| self.under(job).estimate())?,
            None,
        ))
    }

    /// Without a path, to the game's place in the tables folder.
    fn write(&self, py: Python, job: &Job, path: Option<PathBuf>) -> Result<PathBuf> {
        let usual = || {
            folder::path(
                &folder::from_env(),
                &self.game.get().inner,
                self.metric(),
                self.settings.from_ply,
            )
        };
        let path = path.unwrap_or_else(usual);
        py.detach(|| self.under(job).write(&path))?;
        Ok(path)
    }
}

/// A table's classes, some at a time. A thread reads them, since an iterator would have to borrow the table.
#[pyclass(frozen, module = "simtb._native")]
pub struct Scan(Mutex<Receiver<simtb::Result<Vec<u8>>>>);

impl Scan {
    pub fn start(table: Arc<Table>, size: usize) -> Scan {
        let (sender, receiver) = sync_channel(0);
        std::thread::spawn(move || {
            let mut classes = table.classes();
            loop {
                let records = table.check_unchanged().and_then(|()| {
                    classes
                        .by_ref()
                        .take(size)
                        .try_fold(Vec::new(), |records, class| {
                            Ok(with_record(records, &class?))
                        })
                });
                if records.as_ref().is_ok_and(Vec::is_empty) || sender.send(records).is_err() {
                    return;
                }
            }
        });
        Scan(Mutex::new(receiver))
    }
}

/// As `_RECORD` in `table.py`.
fn with_record(mut records: Vec<u8>, class: &Class) -> Vec<u8> {
    let [first, second] = Player::BOTH.map(|player| class.position.bits(player) as u64);
    [class.index, first, second, class.orbit]
        .iter()
        .for_each(|word| records.extend(word.to_ne_bytes()));
    records.extend(coded(class.value).map(i8::cast_unsigned));
    records.push(class.position.ply() as u8);
    records
}

#[pymethods]
impl Scan {
    fn next<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyByteArray>>> {
        let records = py
            .detach(|| {
                self.0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .recv()
                    .ok()
            })
            .transpose()?;
        Ok(records.map(|records| PyByteArray::new(py, &records)))
    }
}

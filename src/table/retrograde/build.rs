//! The settings of a build, and the ways to run it.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use crate::base::cancel::Cancel;
use crate::base::communicator::{Alone, Communicator};
use crate::base::error::{Error, Remedy, Result};
use crate::base::machine::available_memory;
use crate::base::threads::Pool;
use crate::game::bits::WORD_CELLS;
use crate::game::{Game, Metric, Winner};
use crate::table::format::{Definition, Info};
use crate::table::retrograde::pass::Pass;
use crate::table::retrograde::plan::Plan;
use crate::table::retrograde::resources::{DiskNeeds, memory_shortfall};
use crate::table::retrograde::work_dir::WorkDir;
use crate::table::retrograde::{Estimate, rehearsal};
use crate::table::{Destination, Table};

/// A build that takes more processor time than this keeps checkpoints without being asked.
const WORTH_CHECKPOINTS: f64 = 5.0;
const MAX_THREADS: usize = 1024;
/// Allows for the error of an estimate.
const MARGIN: f64 = 1.25;
/// With no budget set, only a build that seems to need this many times the memory is refused.
const MEMORY_SLACK: f64 = 1.5;

/// Solves a game, with settings.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("sim7.simtb");
/// let info = simtb::Build::new(&"sim7".parse()?).threads(2).write(&path)?;
/// assert_eq!(info.classes, 77_608);
/// # Ok::<(), simtb::Error>(())
/// ```
pub struct Build<'a> {
    game: &'a Game,
    threads: Option<usize>,
    memory: Option<u64>,
    work_dir: Option<PathBuf>,
    from_ply: usize,
    metric: Metric,
    is_forced: bool,
    progress: Box<dyn Fn(f64) + Send + Sync + 'a>,
    on_start: Box<dyn Fn(&Estimate) + Send + Sync + 'a>,
    cancel: Cancel,
}

/// A build whose settings have been checked.
struct Prepared {
    definition: Definition,
    pool: Pool,
    estimate: Estimate,
    budget: u64,
}

impl<'a> Build<'a> {
    /// A build of the whole game, on every core, within the memory that is available.
    pub fn new(game: &'a Game) -> Build<'a> {
        Build {
            game,
            threads: None,
            memory: None,
            work_dir: None,
            from_ply: 0,
            metric: Metric::Distance,
            is_forced: false,
            progress: Box::new(|_| ()),
            on_start: Box::new(|_| ()),
            cancel: Cancel::new(),
        }
    }

    /// The number of threads. The table's bytes do not depend on it.
    pub fn threads(self, threads: usize) -> Build<'a> {
        Build {
            threads: Some(threads),
            ..self
        }
    }

    /// Keeps the peak resident memory under `bytes`. [`Build::write`] puts what does not fit in the
    /// work folder; the other ways to run are refused if they would not fit.
    pub fn memory(self, bytes: u64) -> Build<'a> {
        Build {
            memory: Some(bytes),
            ..self
        }
    }

    /// Where [`Build::write`] keeps checkpoints and slices. By default a long or large build uses
    /// the table's path with `.work` added, and a small one uses none.
    pub fn work_dir(self, folder: impl Into<PathBuf>) -> Build<'a> {
        Build {
            work_dir: Some(folder.into()),
            ..self
        }
    }

    /// What to find for each position. By default it is the distance as well as the winner.
    pub fn metric(self, metric: Metric) -> Build<'a> {
        Build { metric, ..self }
    }

    /// Starts the build even if the estimate says that it cannot fit.
    pub fn force(self, is_forced: bool) -> Build<'a> {
        Build { is_forced, ..self }
    }

    /// Makes an endgame table, of the positions with at least `ply` cells taken.
    pub fn from_ply(self, ply: usize) -> Build<'a> {
        Build {
            from_ply: ply,
            ..self
        }
    }

    /// Calls `report` from the worker threads with the share of the work that is done, from 0 to 1.
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'a) -> Build<'a> {
        Build {
            progress: Box::new(report),
            ..self
        }
    }

    /// Calls `report` with the quick estimate once the build has been accepted, before any solving.
    pub fn on_start(self, report: impl Fn(&Estimate) + Send + Sync + 'a) -> Build<'a> {
        Build {
            on_start: Box::new(report),
            ..self
        }
    }

    /// Lets `cancel` stop the build between one shape and the next. Checkpoints are kept.
    pub fn cancelled_by(self, cancel: &Cancel) -> Build<'a> {
        Build {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// What the build would take, from a large sample. This takes a second or so.
    ///
    /// # Errors
    /// If a setting is out of range, or the game has more than 64 cells.
    pub fn estimate(&self) -> Result<Estimate> {
        let Prepared {
            definition,
            pool,
            estimate,
            ..
        } = self.prepare()?;
        // An estimate should not take longer than the build.
        let population = (estimate.cpu_seconds * 30_000.0).clamp(4096.0, 65_536.0) as usize;
        Ok(pool.install(|| Estimate::sample(&definition, pool.threads(), population)))
    }

    /// As [`Build::estimate`], but with the time projected from solving four real shapes of each
    /// size on this machine. For Sim on K10 this takes minutes.
    ///
    /// # Errors
    /// As [`Build::estimate`], or if even one shape would not fit in memory.
    pub fn measured_estimate(&self) -> Result<Estimate> {
        let prepared = self.prepare()?;
        let estimate = self.estimate()?;
        self.admit(&prepared, |estimate| {
            self.memory_shortfall(2.0 * estimate.least_memory_bytes, &prepared)
        })?;
        let Prepared {
            definition, pool, ..
        } = prepared;
        let plan = pool.install(|| Plan::new(&definition, &self.cancel))?;
        let stage_seconds = (0..plan.stages.len())
            .map(|size| rehearsal::stage_seconds(&definition, &plan, size, &self.cancel))
            .collect::<Result<Vec<f64>>>()?;
        Ok(Estimate {
            cpu_seconds: stage_seconds.iter().sum(),
            stage_seconds,
            ..estimate
        })
    }

    /// The rougher estimate that a build makes before it starts. This takes milliseconds.
    ///
    /// # Errors
    /// As [`Build::estimate`].
    pub fn quick_estimate(&self) -> Result<Estimate> {
        Ok(self.prepare()?.estimate)
    }

    /// Solves the game and keeps only the summary.
    ///
    /// # Errors
    /// As [`Build::estimate`], or if it would not fit in memory or is cancelled.
    pub fn summary(&self) -> Result<Info> {
        Ok(Info {
            bytes: 0,
            ..self.in_memory(false, io::empty())?
        })
    }

    /// Solves the game into a table in memory.
    ///
    /// # Errors
    /// As [`Build::summary`].
    pub fn table(&self) -> Result<Table> {
        let mut file = Cursor::new(Vec::new());
        self.in_memory(true, &mut file)?;
        Table::from_bytes(file.into_inner())
    }

    /// Solves the game and writes the table to `path`, going on from any checkpoints.
    ///
    /// The file appears whole or not at all, and a file that is not a table is never replaced.
    ///
    /// # Errors
    /// As [`Build::summary`], or if the disk is too small or the table or work folder cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Info> {
        self.write_with(&Alone, path.as_ref())?
            .ok_or_else(super::store::lost)
    }

    /// As [`Build::write`], shared among the ranks of an MPI job, which must all call it and see
    /// the same work folder. Rank 0 writes the table, and the others get `None`.
    ///
    /// It starts and finalises MPI, so a process can call it once.
    ///
    /// # Errors
    /// As [`Build::write`], in any rank. Also if the launcher started more tasks than MPI has ranks.
    #[cfg(feature = "mpi")]
    pub fn write_with_mpi(&self, path: impl AsRef<Path>) -> Result<Option<Info>> {
        self.write_with(&crate::base::cluster::Cluster::join()?, path.as_ref())
    }

    fn prepare(&self) -> Result<Prepared> {
        let name = self.game.name();
        let cells = self.game.model().cells;
        if self.game.model().turns.have_phases() {
            let reason = format!(
                "{name} has no table, since a ply does not say who moves in it; the prover answers"
            );
            return Err(Error::too_large(reason).or_try(Remedy::Prove(name.to_owned())));
        } else if self.game.has_length() {
            let reason = format!(
                "{name} has no table, since a table holds winners; the prover finds its length"
            );
            return Err(Error::too_large(reason).or_try(Remedy::Prove(name.to_owned())));
        } else if cells > WORD_CELLS {
            let reason = format!(
                "{name} is too large for a table: it has {cells} cells, and the limit is {WORD_CELLS}"
            );
            return Err(self
                .game
                .ways_without_a_table()
                .fold(Error::too_large(reason), Error::or_try));
        }
        if self.from_ply > self.game.turns() {
            return Err(Error::setting(format!(
                "a table cannot start at ply {}: {} has {} turns",
                self.from_ply,
                self.game.name(),
                self.game.turns()
            )));
        }
        if self
            .threads
            .is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads))
        {
            return Err(Error::setting(format!(
                "the number of threads must be from 1 to {MAX_THREADS}"
            )));
        }
        let pool = Pool::new(self.threads.unwrap_or(0));
        let pool =
            pool.map_err(|cause| Error::setting(format!("cannot start the threads: {cause}")))?;
        let definition = Definition::new(
            self.game
                .listed()
                .map_err(|error| error.or_try(Remedy::Prove(name.to_owned())))?,
            self.metric,
            self.from_ply,
        );
        let sample = |population| Estimate::sample(&definition, pool.threads(), population);
        let memory = self.memory;
        let (estimate, budget) = pool.install(|| {
            rayon::join(
                || {
                    Some(sample(64))
                        .filter(|rough| rough.cpu_seconds < 0.5)
                        .unwrap_or_else(|| sample(4096))
                },
                || memory.unwrap_or_else(|| available_memory() / 10 * 9),
            )
        });
        Ok(Prepared {
            definition,
            pool,
            estimate,
            budget,
        })
    }

    fn in_memory(&self, keeps_values: bool, out: impl io::Write + io::Seek) -> Result<Info> {
        let prepared = self.prepare()?;
        let tables = if keeps_values { 2.0 } else { 0.0 };
        self.admit(&prepared, |estimate| {
            self.memory_shortfall(
                estimate.memory_bytes + tables * estimate.table_bytes,
                &prepared,
            )
        })?;
        self.run(&prepared, None, u64::MAX, keeps_values, |pass| {
            pass.write(pass.solve(&Alone)?, out, Path::new("memory"))
        })
    }

    fn write_with(&self, communicator: &impl Communicator, path: &Path) -> Result<Option<Info>> {
        let prepared = communicator.agree(self.prepare())?;
        let Prepared {
            definition,
            estimate,
            budget,
            ..
        } = &prepared;
        let is_shared = communicator.members() > 1;
        let is_small = estimate.cpu_seconds < WORTH_CHECKPOINTS
            && (estimate.memory_bytes + estimate.table_bytes) * 2.0 < *budget as f64;
        let folder = self
            .work_dir
            .clone()
            .or_else(|| (is_shared || !is_small).then(|| path.with_added_extension("work")));
        let is_new_folder = folder
            .as_ref()
            .is_some_and(|folder| !folder.exists() || self.work_dir.is_none());
        let stage_memory = stage_memory(estimate, *budget, is_shared);
        let shortfall = |estimate: &Estimate| {
            self.shortfall(&prepared, estimate, path, folder.as_deref(), is_shared)
        };
        communicator.agree(self.admit(&prepared, shortfall))?;
        let claim = || self.claim(definition, path, folder.as_deref());
        let (destination, claimed) = communicator
            .agree(communicator.is_leader().then(claim).transpose())?
            .unzip();
        let join = || {
            folder
                .as_deref()
                .map(|folder| WorkDir::join(folder, definition))
                .transpose()
        };
        let work_dir = communicator.agree(claimed.map_or_else(join, Ok))?;

        let info = self.run(
            &prepared,
            work_dir.as_ref(),
            stage_memory as u64,
            true,
            |pass| {
                let solved = pass.solve(communicator)?;
                destination
                    .map(|destination| {
                        destination.publish(|out| pass.write(solved, out, destination.path()))
                    })
                    .transpose()
            },
        );
        let info = communicator.agree(info)?;
        if let Some((work_dir, folder)) = work_dir.zip(folder).filter(|_| communicator.is_leader())
        {
            work_dir.clear()?;
            if is_new_folder {
                // It stays if someone has put other files in it.
                std::fs::remove_dir(folder).ok();
            }
        }
        Ok(info)
    }

    /// The wall time of [`Build::summary`] and its processor time, by the quick estimate, unless it would be refused.
    pub(crate) fn seconds_in_memory(&self) -> Result<[f64; 2]> {
        let prepared = self.prepare()?;
        if let Some(lack) = self.memory_shortfall(prepared.estimate.memory_bytes, &prepared) {
            return Err(Error::too_large(lack));
        }
        Ok([
            prepared.estimate.cpu_seconds / prepared.pool.threads() as f64,
            prepared.estimate.cpu_seconds,
        ])
    }

    /// Whether [`Build::write`] would start.
    pub(crate) fn would_fit(&self, path: &Path) -> bool {
        let work = self
            .work_dir
            .clone()
            .unwrap_or_else(|| path.with_added_extension("work"));
        self.prepare().is_ok_and(|prepared| {
            self.shortfall(&prepared, &prepared.estimate, path, Some(&work), false)
                .is_none()
        })
    }

    /// Refuses a build that has a `shortfall`, and offers outcomes if they would have none.
    fn admit(
        &self,
        prepared: &Prepared,
        shortfall: impl Fn(&Estimate) -> Option<String>,
    ) -> Result<()> {
        let Prepared {
            definition,
            pool,
            estimate,
            ..
        } = prepared;
        let name = self.game.name();
        let Some(lack) = shortfall(estimate).filter(|_| !self.is_forced) else {
            return Ok(());
        };
        let mut refusal = Error::too_large(format!(
            "{name} is too large here: {lack}. Estimated: {estimate}"
        ));
        let of_outcomes = Definition {
            metric: Metric::Outcome,
            ..definition.clone()
        };
        let estimate_outcomes = || Estimate::sample(&of_outcomes, pool.threads(), 4096);
        if self.metric == Metric::Distance && shortfall(&pool.install(estimate_outcomes)).is_none()
        {
            refusal = refusal.or_try(Remedy::Outcomes);
        }
        Err(self
            .game
            .ways_without_a_table()
            .fold(refusal, Error::or_try)
            .or_try(Remedy::Force))
    }

    /// A budget that was set is a promise, so it gets no slack.
    fn memory_shortfall(&self, needed: f64, prepared: &Prepared) -> Option<String> {
        memory_shortfall(
            needed,
            prepared.budget,
            if self.memory.is_some() {
                1.0
            } else {
                MEMORY_SLACK
            },
        )
    }

    /// What writing the table would lack, even if the estimate is as far too high as it has been seen to be.
    fn shortfall(
        &self,
        prepared: &Prepared,
        estimate: &Estimate,
        table: &Path,
        work: Option<&Path>,
        is_shared: bool,
    ) -> Option<String> {
        // The values of a lopsided game compress far better than those of a close one.
        let is_close = !self.game.completing_wins() && self.game.out_of_turns() == Winner::Draw;
        let lookups = estimate.work_bytes - estimate.table_bytes;
        let disk = DiskNeeds {
            table,
            table_bytes: estimate.table_bytes / if is_close { 1.5 } else { 40.0 },
            work,
            spilled_bytes: lookups / 2.0 - 2.0 * stage_memory(estimate, prepared.budget, is_shared),
            held_bytes: work.map_or(0, |folder| {
                WorkDir::bytes_held(folder, &prepared.definition)
            }) as f64,
        };
        self.memory_shortfall(estimate.least_memory_bytes, prepared)
            .or_else(|| disk.shortfall())
    }

    /// Makes sure of the output and the work folder before any solving.
    fn claim(
        &self,
        definition: &Definition,
        path: &Path,
        folder: Option<&Path>,
    ) -> Result<(Destination, Option<WorkDir>)> {
        if self.work_dir.as_deref() == Some(path) {
            return Err(Error::setting(format!(
                "{} cannot be both the table and its work folder",
                path.display()
            )));
        }
        Ok((
            Destination::claim(path)?,
            folder
                .map(|folder| WorkDir::claim(folder, definition))
                .transpose()?,
        ))
    }

    fn run<T>(
        &self,
        prepared: &Prepared,
        work_dir: Option<&WorkDir>,
        stage_memory: u64,
        keeps_values: bool,
        body: impl FnOnce(&Pass) -> Result<T>,
    ) -> Result<T> {
        let Prepared {
            definition,
            pool,
            estimate,
            ..
        } = prepared;
        (self.on_start)(estimate);
        let report = &self.progress;
        let progress = |size: usize, share: f64| {
            let seconds = &estimate.stage_seconds;
            report(
                (seconds[size + 1..].iter().sum::<f64>() + share * seconds[size])
                    / estimate.cpu_seconds,
            );
        };
        let segments = 16 * pool.threads() as u64;
        let segment_length =
            (stage_memory.min(estimate.memory_bytes as u64) / segments).min(64 << 20) as usize;
        // A work folder may be shared by ranks, which must not leave one at a time.
        let cancel = if work_dir.is_some() {
            &Cancel::new()
        } else {
            &self.cancel
        };
        let plan = &pool.install(|| Plan::new(definition, cancel))?;
        body(&Pass {
            definition,
            plan,
            pool,
            work_dir,
            stage_memory,
            segment_length,
            keeps_values,
            progress: &progress,
            cancel: &self.cancel,
        })
    }
}

/// The memory for one stage's lookups. Two stages are held at once. Ranks read each other's lookups,
/// so theirs all go to disk.
fn stage_memory(estimate: &Estimate, budget: u64, is_shared: bool) -> f64 {
    if is_shared {
        0.0
    } else {
        (budget as f64 - estimate.least_memory_bytes * MARGIN).max(0.0) / 2.0
    }
}

impl Table {
    /// Solves a game in memory. [`Build`] has the settings, and writes files.
    ///
    /// # Errors
    /// As [`Build::summary`].
    pub fn solve(game: &Game) -> Result<Table> {
        Build::new(game).table()
    }
}

//! The retrograde pass: stage by stage from the fullest board, each stage's chunks in parallel.

use std::io::{Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rayon::prelude::*;

use crate::base::cancel::Cancel;
use crate::base::communicator::{Communicator, NextTask};
use crate::base::error::{Error, Result};
use crate::base::threads::Pool;
use crate::table::format::{Definition, Info, Part, Writer};
use crate::table::retrograde::job::StageJob;
use crate::table::retrograde::outcomes::Outcomes;
use crate::table::retrograde::plan::Plan;
use crate::table::retrograde::store::{Room, Shelf, Store};
use crate::table::retrograde::work_dir::WorkDir;
use crate::table::retrograde::worker::{Layouts, Worker};

pub(super) struct Pass<'a> {
    pub definition: &'a Definition,
    pub plan: &'a Plan,
    pub pool: &'a Pool,
    pub work_dir: Option<&'a WorkDir>,
    /// The memory for one stage's lookups, where there is a work folder for the rest.
    pub stage_memory: u64,
    /// The memory that a worker takes at a time for lookups.
    pub segment_length: usize,
    pub keeps_values: bool,
    /// Is told a stage, and the share of it that is done or in hand.
    pub progress: &'a (dyn Fn(usize, f64) + Sync),
    pub cancel: &'a Cancel,
}

/// The parts of each chunk of each stage. Those that are in the work folder are left empty.
pub(super) type Solved = Vec<Vec<Vec<Part>>>;

/// A chunk to solve, or to restore from its checkpoint.
struct Task {
    chunk: usize,
    is_saved: bool,
    /// The share of the stage's work in the tasks before this one.
    share_before: f64,
}

type Output = (Shelf, Vec<(usize, Vec<Part>)>);

impl Pass<'_> {
    pub fn solve(&self, communicator: &impl Communicator) -> Result<Solved> {
        let saved = self.saved_chunks(communicator);
        let mut solved: Solved = self
            .plan
            .chunks
            .iter()
            .map(|chunks| chunks.iter().map(|_| Vec::new()).collect())
            .collect();
        let uses_bitmaps = Outcomes::suit(self.definition, &self.plan.stages);
        let mut children = Store::default();
        let mut spare = Vec::new();
        for (size, chunks) in self
            .plan
            .chunks
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, chunks)| !chunks.is_empty())
        {
            let job = StageJob {
                definition: self.definition,
                stages: &self.plan.stages,
                chunks,
                room: Room {
                    size,
                    work_dir: self.work_dir,
                    memory: AtomicU64::new(self.stage_memory),
                    segment_length: self.segment_length,
                    spare: spare.into(),
                },
                children: &children,
                keeps_values: self.keeps_values,
                cancel: self.cancel,
                is_needed: size > 0 && saved[size - 1].contains(&false),
            };
            let tasks = tasks(&job, &saved[size]);
            let layouts = Layouts::new(&job, uses_bitmaps)?;
            let outputs = communicator.share(tasks.len(), |next| {
                self.run_threads(&job, &layouts, &tasks, next)
            });
            let mut shelves = Vec::new();
            for (shelf, parts) in communicator.agree(outputs)? {
                shelves.push(shelf);
                parts
                    .into_iter()
                    .for_each(|(chunk, parts)| solved[size][chunk] = parts);
            }
            drop(job);
            spare = std::mem::replace(
                &mut children,
                Store::new(size, self.work_dir, chunks, shelves),
            )
            .into_segments();
            communicator.agree(
                self.work_dir
                    .filter(|_| communicator.is_leader())
                    .map_or(Ok(()), |work_dir| work_dir.remove_lookups(size + 1)),
            )?;
        }
        Ok(solved)
    }

    /// Writes the table. `path` names `out` in errors.
    pub fn write(&self, solved: Solved, out: impl Write + Seek, path: &Path) -> Result<Info> {
        let mut writer = Writer::new(self.definition, out).map_err(Error::io(path))?;
        for (size, chunks) in solved.into_iter().enumerate() {
            for (chunk, in_memory) in chunks.into_iter().enumerate() {
                let parts = self
                    .work_dir
                    .map_or(Ok(in_memory), |work_dir| work_dir.load(size, chunk))?;
                parts
                    .into_iter()
                    .try_for_each(|part| writer.append(part))
                    .map_err(Error::io(path))?;
            }
        }
        writer.finish(&self.plan.stages).map_err(Error::io(path))
    }

    /// Which chunks have an intact checkpoint.
    fn saved_chunks(&self, communicator: &impl Communicator) -> Vec<Vec<bool>> {
        let work_dir = self.work_dir.filter(|_| communicator.is_leader());
        let of_stage = |(size, chunks): (usize, &Vec<_>)| {
            let mut saved: Vec<bool> = (0..chunks.len())
                .map(|chunk| work_dir.is_some_and(|work_dir| work_dir.load(size, chunk).is_ok()))
                .collect();
            communicator.announce(&mut saved);
            saved
        };
        self.plan.chunks.iter().enumerate().map(of_stage).collect()
    }

    fn run_threads(
        &self,
        job: &StageJob,
        layouts: &Layouts,
        tasks: &[Task],
        next: NextTask,
    ) -> Result<Vec<Output>> {
        let has_failed = AtomicBool::new(false);
        let next_task = || {
            if has_failed.load(Ordering::Relaxed) {
                None
            } else {
                next().map(|task| &tasks[task])
            }
        };
        let run = |_| {
            self.run_thread(job, layouts, &next_task)
                .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        };
        self.pool.install(|| {
            (0..self.pool.threads().min(tasks.len()))
                .into_par_iter()
                .map(run)
                .collect()
        })
    }

    fn run_thread<'t>(
        &self,
        job: &StageJob,
        layouts: &Layouts,
        next_task: &impl Fn() -> Option<&'t Task>,
    ) -> Result<Output> {
        let size = job.room.size;
        let mut worker = Worker::new(job, layouts);
        let mut solved = Vec::new();
        while let Some(&Task {
            chunk,
            is_saved,
            share_before,
        }) = next_task()
        {
            (self.progress)(size, share_before);
            match self.work_dir {
                Some(work_dir) if is_saved => {
                    worker.restore(chunk, &work_dir.load(size, chunk)?)?
                }
                Some(work_dir) => work_dir.save(size, chunk, &worker.solve(chunk)?)?,
                None => solved.push((chunk, worker.solve(chunk)?)),
            }
        }
        Ok((worker.shelf, solved))
    }
}

/// The stage's tasks, the heaviest first, so that the threads finish together.
fn tasks(job: &StageJob, saved: &[bool]) -> Vec<Task> {
    let mut chunks: Vec<usize> = (0..saved.len())
        .filter(|&chunk| !saved[chunk] || job.is_needed)
        .collect();
    chunks.sort_by_key(|&chunk| std::cmp::Reverse(job.chunks[chunk].weight));
    let total: u64 = chunks.iter().map(|&chunk| job.chunks[chunk].weight).sum();
    let task = |before: &mut u64, chunk: usize| {
        let share_before = *before as f64 / total as f64;
        *before += job.chunks[chunk].weight;
        Some(Task {
            chunk,
            is_saved: saved[chunk],
            share_before,
        })
    };
    chunks.into_iter().scan(0, task).collect()
}

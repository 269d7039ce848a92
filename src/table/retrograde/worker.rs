//! Solves the shapes of one chunk after another.

use crate::base::error::{Error, Result};
use crate::table::format::{Part, PartEncoder, SolvedSlice};
use crate::table::index::Shape;
use crate::table::kernel::BitmapLayout;
use crate::table::retrograde::distances::Distances;
use crate::table::retrograde::job::{Method, StageJob};
use crate::table::retrograde::lookup::Layout;
use crate::table::retrograde::outcomes::Outcomes;
use crate::table::retrograde::store::{Shelf, lost};

/// The tables that a stage's workers share, for each of its plies. They decide the [`Method`].
pub(super) enum Layouts {
    Scores(Vec<Layout>),
    Bitmaps(Vec<BitmapLayout>),
}

impl Layouts {
    pub fn new(job: &StageJob, uses_bitmaps: bool) -> Result<Layouts> {
        Ok(if uses_bitmaps {
            Layouts::Bitmaps(Outcomes::layouts(job).ok_or_else(lost)?)
        } else {
            Layouts::Scores(Layout::of_stage(job))
        })
    }

    pub fn method<'a>(&'a self, job: &'a StageJob) -> Box<dyn Method + 'a> {
        match self {
            Layouts::Scores(layouts) if job.width() <= 32 => {
                Box::new(Distances::<u32>::new(job, layouts))
            }
            Layouts::Scores(layouts) => Box::new(Distances::<u64>::new(job, layouts)),
            Layouts::Bitmaps(layouts) => Box::new(Outcomes::new(job, layouts)),
        }
    }
}

pub(super) struct Worker<'a> {
    job: &'a StageJob<'a>,
    method: Box<dyn Method + 'a>,
    solved: SolvedSlice,
    pub shelf: Shelf,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a StageJob<'a>, layouts: &'a Layouts) -> Worker<'a> {
        Worker {
            job,
            method: layouts.method(job),
            solved: SolvedSlice::default(),
            shelf: Shelf::default(),
        }
    }

    /// Returns a part for each ply, the earliest first.
    pub fn solve(&mut self, chunk: usize) -> Result<Vec<Part>> {
        let job = self.job;
        let mut encoders: Vec<PartEncoder> = job
            .plies()
            .map(|ply| PartEncoder::new(job.definition, ply, job.keeps_values))
            .collect();
        for number in job.chunks[chunk].shapes.clone() {
            job.cancel.check()?;
            let shape = job.shape(number);
            for (ply, encoder) in job.plies().rev().zip(encoders.iter_mut().rev()) {
                self.solved.start(job.definition, &shape);
                self.method.solve(&shape, ply, &mut self.solved)?;
                encoder
                    .push(&shape, &self.solved)
                    .map_err(compression_failed)?;
            }
            if job.is_needed {
                self.publish(chunk, number, &shape)?;
            }
        }
        self.shelf.end_chunk()?;
        encoders
            .into_iter()
            .map(|encoder| encoder.finish().map_err(compression_failed))
            .collect()
    }

    /// Makes a chunk's lookups again from its checkpoint.
    pub fn restore(&mut self, chunk: usize, parts: &[Part]) -> Result<()> {
        let all_scores = parts.first().and_then(Part::scores).ok_or_else(lost)?;
        let mut rest = all_scores.as_slice();
        for number in self.job.chunks[chunk].shapes.clone() {
            self.job.cancel.check()?;
            let shape = self.job.shape(number);
            self.method.recall(&shape, &mut rest)?;
            self.publish(chunk, number, &shape)?;
        }
        self.shelf.end_chunk()
    }

    fn publish(&mut self, chunk: usize, number: usize, shape: &Shape) -> Result<()> {
        let length = self.method.lookup_length();
        self.shelf
            .put(&self.job.room, chunk, number, length, |lookup| {
                self.method.fill_lookup(shape, lookup)
            })
    }
}

fn compression_failed(cause: std::io::Error) -> Error {
    Error::too_large(format!("zstd could not compress a block: {cause}"))
}

//! Times a few real slices of each stage, to project a build that is too large to try.
//!
//! Every child is stood in for by one real lookup with made-up values. The work for distances does
//! not depend on them, so the time is that of the real slice, without the reading of children from
//! disk. The work for outcomes grows with the first player's wins, which are taken to be a third.

use std::sync::Mutex;
use std::time::Instant;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::game::{Score, Winner};
use crate::table::format::Definition;
use crate::table::retrograde::job::StageJob;
use crate::table::retrograde::outcomes::Outcomes;
use crate::table::retrograde::plan::{Chunk, Plan, weights};
use crate::table::retrograde::store::{Room, Store};
use crate::table::retrograde::worker::{Layouts, Worker};

const SHAPES_A_STAGE: u64 = 4;

/// The processor time of one stage, on this machine.
pub(super) fn stage_seconds(
    definition: &Definition,
    plan: &Plan,
    size: usize,
    cancel: &Cancel,
) -> Result<f64> {
    let weights = weights(definition, size, &plan.stages[size]);
    let total: u64 = weights.iter().sum();
    // Shapes are drawn in proportion to their weights, at even steps.
    let ends: Vec<u64> = weights
        .iter()
        .scan(0, |end, weight| {
            Some(*end + weight).inspect(|&next| *end = next)
        })
        .collect();
    let draw = |step: u64| {
        ends.partition_point(|&end| end <= total / (2 * SHAPES_A_STAGE) * (2 * step + 1))
    };
    let chunks: Vec<Chunk> = (0..SHAPES_A_STAGE)
        .map(draw)
        .filter_map(|shape| {
            Some(Chunk {
                shapes: shape..shape + 1,
                weight: *weights.get(shape)?,
            })
        })
        .collect();
    if chunks.is_empty() {
        return Ok(0.0);
    }
    let uses_bitmaps = Outcomes::suit(definition, &plan.stages);
    let job = |size, children| StageJob {
        definition,
        stages: &plan.stages,
        chunks: &chunks,
        room: Room {
            size,
            work_dir: None,
            memory: 0.into(),
            segment_length: 0,
            spare: Mutex::default(),
        },
        children,
        keeps_values: true,
        cancel,
        is_needed: true,
    };
    let none = Store::default();
    let children = stand_in(&job(size + 1, &none), uses_bitmaps)?;
    let job = job(size, &children);
    let layouts = Layouts::new(&job, uses_bitmaps)?;
    let mut worker = Worker::new(&job, &layouts);
    let mut sum = 0.0;
    for (number, chunk) in chunks.iter().enumerate() {
        let started = Instant::now();
        worker.solve(number)?;
        sum += started.elapsed().as_secs_f64() / chunk.weight as f64;
    }
    Ok(sum / chunks.len() as f64 * total as f64)
}

/// A store in which every shape of the job's size has the lookup of the least symmetric one.
fn stand_in<'a>(job: &StageJob, uses_bitmaps: bool) -> Result<Store<'a>> {
    let symmetries = job
        .stages
        .get(job.room.size)
        .map_or(&[][..], |stage| &stage.symmetries);
    let Some((_, number)) = symmetries.iter().zip(0..).min() else {
        return Ok(Store::default());
    };
    let shape = job.shape(number);
    let mut classes = 0;
    job.slice(&shape, *job.plies().start())
        .rows(|row| classes += row.class_count);
    let made_up =
        [Winner::First, Winner::Second, Winner::Second].map(|winner| Score::ending(winner, 0).0);
    let scores: Vec<u8> = made_up.into_iter().cycle().take(classes).collect();
    let layouts = Layouts::new(job, uses_bitmaps)?;
    let mut method = layouts.method(job);
    method.recall(&shape, &mut scores.as_slice())?;
    Store::repeating(symmetries.len(), method.lookup_length(), |lookup| {
        method.fill_lookup(&shape, lookup)
    })
}

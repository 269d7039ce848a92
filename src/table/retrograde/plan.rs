//! Cuts a game into chunks. The cut depends on the game alone, so every build has the same one.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::game::bits::{choose, mask_of, members};
use crate::game::{Game, Player, Position};
use crate::table::format::{Definition, Symmetry};
use crate::table::index::{self, Stage};

/// Enough to keep a machine's cores level, and few enough that short last blocks cost nothing.
const CHUNKS_IN_STAGE: u64 = 128;
/// The weights of about a fifth of a millisecond, and of a few seconds.
const CHUNK_WEIGHTS: RangeInclusive<u64> = 1 << 18..=1 << 31;

/// A run of one stage's shapes, with all their slices: the unit of work for threads, ranks and checkpoints.
pub(super) struct Chunk {
    pub shapes: Range<usize>,
    pub weight: u64,
}

pub(super) struct Plan {
    pub stages: Vec<Stage>,
    /// For each stage, its chunks: none where the table starts later.
    pub chunks: Vec<Vec<Chunk>>,
}

impl Plan {
    pub fn new(definition: &Definition, cancel: &Cancel) -> Result<Plan> {
        let stages = stages(&definition.game, &definition.symmetry, cancel)?;
        let chunks = stages
            .iter()
            .enumerate()
            .map(|(size, stage)| cut(weights(definition, size, stage)))
            .collect();
        Ok(Plan { stages, chunks })
    }
}

/// The plies of a stage that the table covers.
pub(super) fn covered_plies(definition: &Definition, size: usize) -> RangeInclusive<usize> {
    let plies = index::stage_plies(&definition.game, size);
    definition.from_ply.max(*plies.start())..=*plies.end()
}

/// A measure of the work of each of a stage's shapes. It is empty where the table starts later.
pub(super) fn weights(definition: &Definition, size: usize, stage: &Stage) -> Vec<u64> {
    let slots: u64 = covered_plies(definition, size)
        .map(|ply| choose(definition.game.model().cells - size, ply - size).min(1 << 32))
        .sum();
    // Listing and storing take time for every key, and solving for every class.
    let weight =
        |&symmetries: &u64| 4096 + 256 * symmetries.min(slots) + slots + 8 * slots / symmetries;
    stage
        .symmetries
        .iter()
        .filter(|_| slots > 0)
        .map(weight)
        .collect()
}

fn cut(weights: Vec<u64>) -> Vec<Chunk> {
    let enough = (weights.iter().sum::<u64>() / CHUNKS_IN_STAGE)
        .clamp(*CHUNK_WEIGHTS.start(), *CHUNK_WEIGHTS.end());
    let mut chunks: Vec<Chunk> = Vec::new();
    for (shape, weight) in weights.into_iter().enumerate() {
        match chunks.last_mut().filter(|chunk| chunk.weight < enough) {
            Some(chunk) => (chunk.shapes.end, chunk.weight) = (shape + 1, chunk.weight + weight),
            None => chunks.push(Chunk {
                shapes: shape..shape + 1,
                weight,
            }),
        }
    }
    chunks
}

/// The stages, from the empty shape to the largest size that the turns give.
fn stages(game: &Game, symmetry: &Symmetry, cancel: &Cancel) -> Result<Vec<Stage>> {
    let largest = game.counts(game.turns())[0];
    let mut stages = Vec::new();
    let mut shapes = vec![0];
    for size in 0..=largest {
        let grow = |&shape: &u64| {
            let stabiliser = symmetry.stabiliser(shape);
            let safe = (game.legal(Position::of_words(shape, 0))
                - game.completing(Player::First, shape.into()))
            .narrow();
            let cells = if size < largest {
                mask_of(stabiliser.orbit_leaders(safe))
            } else {
                0
            };
            let larger: Vec<u64> = members(cells)
                .map(|cell| symmetry.canonical(shape | 1 << cell).0)
                .collect();
            (stabiliser.order(), larger)
        };
        let mut symmetries = Vec::with_capacity(shapes.len());
        let mut next = Vec::new();
        // Most shapes are reached many times, so the list is thinned as it grows.
        for batch in shapes.chunks((shapes.len() / 8).max(1 << 14)) {
            for part in batch.chunks(1 << 12) {
                cancel.check()?;
                for (order, larger) in part.par_iter().map(grow).collect::<Vec<_>>() {
                    symmetries.push(order);
                    next.extend(larger);
                }
            }
            next.par_sort_unstable();
            next.dedup();
        }
        next.shrink_to_fit();
        stages.push(Stage {
            shapes: std::mem::replace(&mut shapes, next),
            symmetries,
        });
    }
    Ok(stages)
}

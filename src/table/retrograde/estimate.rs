//! Estimates the size and cost of a build by random play.
//!
//! A population of positions is advanced a ply at a time, each by a random move that completes no
//! set, and is resampled in proportion to the number of such moves. The product of the mean numbers
//! of moves counts the move orders that stay live, and dividing by the orders of one position
//! counts the positions.

use fastrand::Rng;
use rayon::prelude::*;

use crate::game::bits::{choose, members, size};
use crate::game::{Metric, Player, Position};
use crate::table::format::{Definition, Symmetry};
use crate::table::kernel::{BitmapLayout, Ranks};
use crate::table::retrograde::lookup::Layout;
use crate::table::retrograde::plan::covered_plies;

/// Nanoseconds on the machine of `docs/results/performance.md`, fitted to its builds.
const PER_SLOT: f64 = 0.05;
const PER_LIVE_KEY: f64 = 1.5;
const PER_DENSE_MOVE: f64 = 1.4;
const PER_HASHED_MOVE: f64 = 4.0;
const PER_OUTCOME: f64 = 4.0;
const PER_SHAPE_CELL: f64 = 700.0;

/// Bytes of the file for each class.
const DISTANCE_BYTES: f64 = 0.23;
const OUTCOME_BYTES: f64 = 0.045;
/// Bytes of a packed lookup, for each class and at most for each key of a bitmap.
const PACKED_CLASS_BYTES: f64 = 0.25;
const PACKED_SLOT_BYTES: f64 = 0.15;
/// The work of weighing one ply, for each 4,096 of the population. A position costs as many units
/// as its stabiliser's order has bits, so only very symmetric plies reach this. The bound is not a
/// time, because a busy machine must give the same estimate as an idle one.
const WEIGHING_WORK: u32 = 1024;
/// The program, its threads' stacks and the buffers of files.
const BASE_MEMORY: f64 = 16e6;

/// What a build would take, by sampling. The classes are usually right to a tenth, and the memory
/// and the time to a factor of two on a recent processor. The table of a lopsided game, or of an endgame, can be many times smaller than estimated.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of classes.
    pub classes: f64,
    /// The length of the table file.
    pub table_bytes: f64,
    /// The peak memory, if no slice goes to disk.
    pub memory_bytes: f64,
    /// The peak memory of one process, if every finished slice goes to disk.
    pub least_memory_bytes: f64,
    /// The peak size of the work folder in that case.
    pub work_bytes: f64,
    /// The processor time, over all threads.
    pub cpu_seconds: f64,
    pub(super) stage_seconds: Vec<f64>,
}

/// One ply's positions, up to the symmetries of the whole position and of the first player's set.
#[derive(Default, Clone, Copy)]
struct Census {
    classes: f64,
    keys: f64,
}

impl Estimate {
    pub(super) fn sample(definition: &Definition, threads: usize, population: usize) -> Estimate {
        let game = &definition.game;
        let cells = game.model().cells;
        // Each step looks at every set.
        let sets = Player::BOTH.map(|player| game.ending_sets(player).len());
        let population = population
            .min(population * 400 / (sets[0] + sets[1] + 1))
            .max(32);
        let takers: Vec<Player> = (0..).map_while(|ply| definition.taker(ply)).collect();
        let (plies, shapes) = rayon::join(
            || census(definition, &takers, definition.from_ply, population),
            || {
                census(
                    definition,
                    &vec![Player::First; game.counts(game.turns())[0]],
                    0,
                    population,
                )
            },
        );

        let mut classes = 0.0;
        let mut table_bytes = 0.0;
        let mut slices = 0.0;
        let mut scratch = 0.0_f64;
        let mut stage_seconds = Vec::new();
        let mut stage_bytes = vec![0.0];
        let is_outcome = definition.metric == Metric::Outcome;
        for (size, shapes) in shapes.iter().map(|census| census.keys).enumerate() {
            let width = cells - size;
            let mut nanoseconds = shapes * width as f64 * PER_SHAPE_CELL;
            let mut kept = 0.0;
            for ply in covered_plies(definition, size).rev() {
                let census = plies[ply];
                let key_size = ply - size;
                let bitmap = BitmapLayout::bytes_for(width, key_size).filter(|_| is_outcome);
                let cost = match bitmap {
                    Some(bytes) => census.as_bits(shapes, width, key_size, bytes as f64),
                    None => census.as_scores(shapes, width, key_size),
                };
                let all_keys = shapes * choose(width, key_size) as f64;
                nanoseconds += cost.nanoseconds
                    + all_keys.min(1000.0 * census.keys) * PER_SLOT
                    + census.keys * PER_LIVE_KEY;
                classes += census.classes;
                slices += shapes;
                let (class_bytes, run_keys) = if is_outcome {
                    (OUTCOME_BYTES, 50_000.0)
                } else {
                    (DISTANCE_BYTES, 4096.0)
                };
                table_bytes += census.classes * class_bytes
                    + 3.0 * census.classes.min(all_keys / run_keys)
                    + 12.0 * shapes;
                scratch = scratch.max(cost.scratch_bytes);
                kept = if ply > definition.from_ply {
                    cost.lookup_bytes
                } else {
                    0.0
                };
            }
            stage_seconds.push(nanoseconds / 1e9);
            stage_bytes.push(kept);
        }
        let lookups = stage_bytes
            .windows(2)
            .map(|pair| pair[0] + pair[1])
            .fold(0.0, f64::max);
        let directory = 100.0 * slices
            + 40.0 * shapes.iter().map(|census| census.keys).sum::<f64>()
            + table_bytes / 50.0;
        let least_memory_bytes = BASE_MEMORY + directory + threads as f64 * (scratch + 5e6);
        Estimate {
            classes,
            table_bytes,
            memory_bytes: least_memory_bytes + lookups,
            least_memory_bytes,
            work_bytes: lookups + table_bytes,
            cpu_seconds: stage_seconds.iter().sum(),
            stage_seconds,
        }
    }
}

/// What one ply takes, beyond listing its keys.
struct Cost {
    nanoseconds: f64,
    /// Of all the shapes.
    lookup_bytes: f64,
    /// Of one thread.
    scratch_bytes: f64,
}

impl Census {
    /// The live keys of the mean slice, and of the largest, which has several times as many.
    fn live_keys(self, shapes: f64, width: usize, size: usize) -> [f64; 2] {
        [1.0, 3.0]
            .map(|times| (times * self.keys / shapes.max(1.0)).min(choose(width, size) as f64))
    }

    fn as_scores(self, shapes: f64, width: usize, size: usize) -> Cost {
        let slots = Ranks::slot_count(width, size);
        let [live, most_live] = self.live_keys(shapes, width, size);
        let lookup = |live: f64| Layout::bytes(slots, live.min(1e15) as u64) as f64;
        let per_move = if Layout::is_dense(slots, live.min(1e15) as u64) {
            PER_DENSE_MOVE
        } else {
            PER_HASHED_MOVE
        };
        Cost {
            nanoseconds: (self.keys + self.classes * (width - size) as f64) * per_move,
            lookup_bytes: shapes * lookup(live),
            scratch_bytes: most_live * if width <= 32 { 6.0 } else { 10.0 }
                + 2.0 * lookup(most_live),
        }
    }

    fn as_bits(self, shapes: f64, width: usize, size: usize, bitmap_bytes: f64) -> Cost {
        let packed = (self.classes * PACKED_CLASS_BYTES)
            .min(shapes * choose(width, size) as f64 * PACKED_SLOT_BYTES);
        Cost {
            nanoseconds: self.classes * PER_OUTCOME,
            lookup_bytes: packed + 64.0 * shapes,
            // Up to four bitmaps, the packed copy of one, the tables of row starts, and a byte a class.
            scratch_bytes: 5.0 * bitmap_bytes + 4e6 + self.live_keys(shapes, width, size)[1],
        }
    }
}

/// Each player's cells. A sample is large, and a table's positions fit in two words.
type Owned = [u64; 2];

/// The census before each of `movers` moves, and after the last. Those before `first` are left empty.
fn census(
    definition: &Definition,
    movers: &[Player],
    first: usize,
    population: usize,
) -> Vec<Census> {
    let game = &definition.game;
    let mut random = Rng::with_seed(1);
    let mut positions = vec![Owned::default(); population];
    let mut samples = vec![(1.0, vec![Owned::default()])];
    let mut count = 1.0;
    for &mover in movers {
        let sets: Vec<u64> = game
            .ending_sets(mover)
            .iter()
            .map(|set| set.narrow())
            .collect();
        let safe_moves = |owned: &Owned| {
            let gaps = sets.iter().map(|set| set & !owned[mover as usize]);
            let completing = gaps
                .filter(|gap| gap & gap.wrapping_sub(1) == 0)
                .fold(0, |all, gap| all | gap);
            game.legal(Position::of_words(owned[0], owned[1])).narrow() & !completing
        };
        let safe: Vec<u64> = positions.iter().map(safe_moves).collect();
        let moves: usize = safe.iter().copied().map(size).sum();
        let owned = positions
            .first()
            .map_or(0, |owned| size(owned[mover as usize]));
        count *= moves as f64 / positions.len().max(1) as f64 / (owned + 1) as f64;
        let mut children = Vec::with_capacity(moves);
        for (position, cells) in positions.iter().zip(safe) {
            children.extend(members(cells).map(|cell| {
                let mut child = *position;
                child[mover as usize] |= 1 << cell;
                child
            }));
        }
        positions = (0..population)
            .filter_map(|_| random.choice(&children).copied())
            .collect();
        samples.push((
            count,
            positions.iter().take(population / 16).copied().collect(),
        ));
    }
    let most_work = WEIGHING_WORK * population.div_ceil(4096) as u32;
    let weigh = |(step, (count, sample)): (usize, (f64, Vec<Owned>))| {
        let sample = if step < first { &[] } else { &sample[..] };
        weigh(definition, count, sample, most_work)
    };
    samples.into_par_iter().enumerate().map(weigh).collect()
}

/// A class of labelled positions has (group order / its own symmetries) members.
fn weigh(definition: &Definition, positions: f64, sample: &[Owned], most_work: u32) -> Census {
    let Definition { game, symmetry, .. } = definition;
    let mut census = Census::default();
    let mut weighed = 0;
    let mut work = 0;
    for &[first, second] in sample {
        if work > most_work {
            break;
        }
        weighed += 1;
        let stabiliser = symmetry.stabiliser(first);
        let symmetries = stabiliser.order();
        work += symmetries.ilog2();
        // Counting an orbit is the quicker way while the stabiliser is small.
        let own = match symmetries {
            _ if symmetries == 1 || second == 0 => symmetries,
            ..=16 => symmetries / stabiliser.orbit(second).len() as u64,
            _ => Symmetry::new(stabiliser, game.model().cells)
                .stabiliser(second)
                .order(),
        };
        census.keys += symmetries as f64;
        census.classes += own as f64;
    }
    let scale = positions / symmetry.group().order() as f64 / f64::from(weighed.max(1));
    Census {
        classes: census.classes * scale,
        keys: census.keys * scale,
    }
}

//! The pieces of a slice that a probe lists and decodes, and the caches that keep them.

use std::ops::Range;

use crate::game::Metric;
use crate::game::bits::{below, size};
use crate::game::symmetry::Perm;
use crate::table::cache::Cache;
use crate::table::format::waypoints::Waypoints;
use crate::table::format::{Decoded, Definition, damaged};
use crate::table::index::{Shape, Slice};
use crate::table::kernel::{LOW_BITS, RowClasses};

/// On a board of up to this many cells, each first-player set has a slot of its own.
pub(super) const SHAPE_BITS: usize = 15;

pub(super) struct Caches {
    /// By the first player's set: the place of its shape, and the symmetry that gives it.
    pub shapes: Cache<u64, (u64, Perm)>,
    pub slices: Cache<u64, OpenSlice>,
    /// By slice and prefix.
    pub runs: Cache<(u64, u64), ReadRun>,
}

impl Caches {
    pub fn new(definition: &Definition) -> Caches {
        let cells = definition.game.model().cells;
        // A run of outcomes on a large board has sixteen rows.
        let has_long_runs = definition.metric == Metric::Outcome && cells > 21;
        Caches {
            shapes: Cache::new(1 << cells.min(SHAPE_BITS)),
            // The list of a slice's runs doubles with each cell.
            slices: Cache::new(if cells <= 36 { 2048 } else { 128 }),
            runs: Cache::new(if has_long_runs { 256 } else { 2048 }),
        }
    }
}

/// Spreads numbers that differ in any bits over the low ones.
pub(super) fn scattered(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(16)
}

/// A slice with its runs located, and none of them listed yet.
pub(super) struct OpenSlice {
    pub number: u64,
    pub ply: usize,
    pub shape: Shape,
    pub waypoints: Waypoints,
}

/// The classes of one run.
pub(super) struct ReadRun {
    pub first_index: u64,
    /// The bits in which the keys of one row differ.
    low_bits: u64,
    /// Each row, after the number of classes before it.
    rows: Vec<(usize, RowClasses)>,
    /// Empty at a ply that is not stored.
    pub scores: Vec<u8>,
}

impl ReadRun {
    #[inline]
    pub fn place_of(&self, key: u64) -> Option<usize> {
        let at = self
            .rows
            .binary_search_by_key(&(key & !self.low_bits), |(_, row)| row.prefix)
            .ok()?;
        let (before, row) = &self.rows[at];
        Some(before + row.place_of((key & self.low_bits) as u16)?)
    }

    pub fn key_at(&self, place: usize) -> Option<u64> {
        let (before, row) = self.rows.iter().rfind(|&&(before, _)| before <= place)?;
        row.key_at(place - before)
    }
}

impl OpenSlice {
    /// `scores` decodes the scores of some classes.
    pub fn read(
        &self,
        run: usize,
        scores: impl FnOnce(Range<u64>) -> Decoded<Vec<u8>>,
    ) -> Decoded<ReadRun> {
        let prefix = self.waypoints.prefixes[run];
        let bits = self.waypoints.run_bits;
        let classes = self.waypoints.classes(run..run + 1);
        let mut rows = Vec::new();
        let mut count = 0;
        match bits {
            0 => (rows, count) = (vec![(0, RowClasses::only(prefix))], 1),
            _ => self.lister().rows_under(prefix, bits, |row| {
                rows.push((count, RowClasses::of(row)));
                count += row.class_count;
            }),
        }
        self.check_count(count, &classes)?;
        Ok(ReadRun {
            first_index: classes.start,
            low_bits: below(bits.min(LOW_BITS)),
            rows,
            scores: scores(classes)?,
        })
    }

    /// Appends the keys of a run.
    pub fn list(&self, run: usize, keys: &mut Vec<u64>) -> Decoded<()> {
        let prefix = self.waypoints.prefixes[run];
        let before = keys.len();
        match self.waypoints.run_bits {
            0 => keys.push(prefix),
            bits => self
                .lister()
                .rows_under(prefix, bits, |row| row.append_classes(keys)),
        }
        self.check_count(keys.len() - before, &self.waypoints.classes(run..run + 1))
    }

    fn check_count(&self, count: usize, classes: &Range<u64>) -> Decoded<()> {
        if count as u64 == classes.end - classes.start {
            Ok(())
        } else {
            Err(self.mismatch())
        }
    }

    fn lister(&self) -> Slice<'_> {
        Slice {
            shape: &self.shape,
            size: self.ply - size(self.shape.cells),
        }
    }

    pub fn mismatch(&self) -> crate::base::error::TableFault {
        damaged(format!(
            "a row of slice {} does not have the classes that the game gives it",
            self.number
        ))
    }
}

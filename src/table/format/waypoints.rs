//! Where each run of a slice's classes starts, so that a probe lists one run and not the whole slice.

use std::ops::Range;

use crate::game::Metric;
use crate::game::bits::{below, choose, size};
use crate::table::format::Decoded;
use crate::table::format::varint::{self, Cursor};
use crate::table::index::{MAX_LISTED, Shape, Slice};
use crate::table::kernel::{LOW_BITS, Row};

const MAX_RUN_BITS: usize = 24;

/// A **run** is the classes whose keys differ only in their lowest `run_bits` bits.
pub(crate) struct Waypoints {
    pub run_bits: usize,
    /// The bits that each run's keys share, in ascending order.
    pub prefixes: Vec<u64>,
    /// The index of each run's first class, and then the end of the slice.
    starts: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct WaypointWriter {
    run_bits: usize,
    /// What each run's keys share, shifted down, and its number of classes.
    runs: Vec<(u64, u64)>,
}

impl WaypointWriter {
    pub fn start(&mut self, shape: &Shape, metric: Metric) {
        let wanted = match metric {
            // Listing is slow under so many symmetries, and there are few classes to name.
            _ if shape.symmetries() > MAX_LISTED => 0,
            // Beside one bit a class, a waypoint for every row would be a fifth of the file.
            Metric::Outcome if shape.symmetries() <= 32 => LOW_BITS + 4,
            Metric::Outcome | Metric::Distance => LOW_BITS,
        };
        self.run_bits = wanted.min(shape.width());
        self.runs.clear();
    }

    pub fn add(&mut self, row: &Row) {
        if self.run_bits == 0 {
            return self
                .runs
                .extend(row.class_slots().map(|slot| (row.key(slot), 1)));
        }
        let run = row.prefix >> self.run_bits;
        match self.runs.last_mut() {
            Some((last, classes)) if *last == run => *classes += row.class_count as u64,
            _ => self
                .runs
                .extend((row.class_count > 0).then_some((run, row.class_count as u64))),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.run_bits as u8];
        let mut previous = 0;
        for &(run, classes) in &self.runs {
            varint::put(&mut bytes, run - std::mem::replace(&mut previous, run));
            varint::put(&mut bytes, classes);
        }
        bytes
    }
}

impl Waypoints {
    pub fn decode(record: &[u8], slice: Slice, classes: Range<u64>) -> Decoded<Waypoints> {
        let mut cursor = Cursor::new(record, "a slice's list of runs");
        let run_bits: usize = cursor.number()?;
        if run_bits > MAX_RUN_BITS.min(slice.shape.width()) || classes.end >> 62 != 0 {
            return Err(cursor.fault("is out of range"));
        }
        let last_run = below(slice.shape.width()) >> run_bits;
        let mut prefixes = Vec::with_capacity(record.len() / 2);
        let mut starts = Vec::with_capacity(record.len() / 2 + 1);
        let mut run = 0_u64;
        let mut start = classes.start;
        while !cursor.rest.is_empty() {
            let (step, count): (u64, u64) = (cursor.number()?, cursor.number()?);
            run = run.saturating_add(step);
            let room = slice
                .size
                .checked_sub(size(run))
                .map_or(0, |missing| choose(run_bits, missing));
            if run > last_run
                || (step == 0 && !prefixes.is_empty())
                || !(1..=room).contains(&count)
                || start >= classes.end
            {
                return Err(cursor.fault("has a run that cannot be"));
            }
            prefixes.push(run << run_bits);
            starts.push(start);
            start += count;
        }
        starts.push(start);
        if start != classes.end {
            return Err(cursor.fault("does not add up to the slice's classes"));
        }
        Ok(Waypoints {
            run_bits,
            prefixes,
            starts,
        })
    }

    pub fn run_of_key(&self, key: u64) -> Option<usize> {
        self.prefixes
            .binary_search(&(key & !below(self.run_bits)))
            .ok()
    }

    pub fn run_of_index(&self, index: u64) -> Option<usize> {
        self.starts
            .partition_point(|&start| start <= index)
            .checked_sub(1)
            .filter(|&run| run < self.prefixes.len())
    }

    /// The indices of the classes in these runs.
    pub fn classes(&self, runs: Range<usize>) -> Range<u64> {
        self.starts[runs.start]..self.starts[runs.end]
    }
}

//! The defender's rests, listed by cell, so that a move reads only those through its own cell.

use crate::game::{Cells, PerCell};

/// A row is read this many rests at a time, with no branch. Empty rests fill it up, and count for nothing.
const LANES: usize = 4;

pub(super) struct Rows<const N: usize> {
    all: Vec<Cells<N>>,
    /// Where each cell's row starts among the chunks, and where it ends.
    bounds: PerCell<[u32; 2], N>,
    chunks: Vec<[Cells<N>; LANES]>,
}

impl<const N: usize> Rows<N> {
    pub fn new() -> Self {
        Rows {
            all: Vec::new(),
            bounds: PerCell::filled([0; 2]),
            chunks: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, rests: impl Iterator<Item = Cells<N>>) {
        self.all.clear();
        self.all.extend(rests);
        let mut counts = PerCell::<usize, N>::filled(0);
        let mut reach = Cells::EMPTY;
        for &rest in &self.all {
            reach |= rest;
            rest.members().for_each(|cell| counts[cell] += 1);
        }
        // Each count becomes the place of the row's next rest.
        self.bounds = PerCell::filled([0; 2]);
        let mut top = 0;
        for cell in reach.members() {
            let end = top + counts[cell].div_ceil(LANES);
            self.bounds[cell] = [top as u32, end as u32];
            counts[cell] = top * LANES;
            top = end;
        }
        self.chunks.clear();
        self.chunks.resize(top, [Cells::EMPTY; LANES]);
        let places = self.chunks.as_flattened_mut();
        for &rest in &self.all {
            for cell in rest.members() {
                places[counts[cell]] = rest;
                counts[cell] += 1;
            }
        }
    }

    /// What it took to fill.
    #[inline(always)]
    pub fn work(&self) -> u64 {
        (self.chunks.len() * LANES) as u64
    }

    #[inline(always)]
    pub fn all(&self) -> &[Cells<N>] {
        &self.all
    }

    /// Has `read` see what is `free` of each rest through `cell`, or nothing if the rest has a `blocked` cell.
    #[inline(always)]
    fn each(&self, cell: usize, blocked: Cells<N>, free: Cells<N>, mut read: impl FnMut(Cells<N>)) {
        let [start, end] = self.bounds[cell];
        for chunk in &self.chunks[start as usize..end as usize] {
            for &rest in chunk {
                read((rest & free).only_if(!rest.meets(blocked)));
            }
        }
    }

    /// The cells that are all that is left of a rest through `cell`.
    #[inline(always)]
    pub fn singles(&self, cell: usize, blocked: Cells<N>, free: Cells<N>) -> Cells<N> {
        let mut singles = Cells::EMPTY;
        self.each(cell, blocked, free, |left| singles |= left.if_single());
        singles
    }

    /// The cells of the rests through `cell` that have at most two left.
    #[inline(always)]
    pub fn pairs(&self, cell: usize, blocked: Cells<N>, free: Cells<N>) -> Cells<N> {
        let mut pairs = Cells::EMPTY;
        self.each(cell, blocked, free, |left| {
            pairs |= left.only_if(!left.without_lowest().has_several())
        });
        pairs
    }
}

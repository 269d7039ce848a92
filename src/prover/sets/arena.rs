//! A stack of lists of sets, so that a search allocates nothing.

use crate::game::{CellSet, Cells};

/// An allocator copies a block that grows between these sizes, and keeps the old one, which no budget would count.
const COPIED_BYTES: std::ops::Range<usize> = 1 << 20..33 << 20;

/// A list on a [`SetArena`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct List {
    start: u32,
    end: u32,
}

impl List {
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

pub(crate) struct SetArena<const N: usize> {
    sets: Vec<Cells<N>>,
    /// Lowering it gives up every list that was made since it was that low.
    pub top: usize,
    /// How many sets have been read. It measures work in the same way on every machine.
    pub work: u64,
}

impl<const N: usize> SetArena<N> {
    pub fn new() -> SetArena<N> {
        SetArena {
            sets: Vec::new(),
            top: 0,
            work: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, list: List) -> &[Cells<N>] {
        &self.sets[list.start as usize..list.end as usize]
    }

    /// A new list of those of a game's sets that are wanted.
    pub fn add(&mut self, sets: &[CellSet], is_wanted: impl Fn(Cells<N>) -> bool) -> List {
        self.sets.truncate(self.top);
        self.sets.extend(
            sets.iter()
                .map(|set| set.resized())
                .filter(|&set| is_wanted(set)),
        );
        self.close(self.sets.len() - self.top)
    }

    /// A new list of the sets that are wanted.
    #[inline(always)]
    pub fn sift(&mut self, list: List, mut is_wanted: impl FnMut(Cells<N>) -> bool) -> List {
        if self.sets.len() < self.top + list.len() {
            self.lengthen(self.top + list.len());
        }
        let (held, room) = self.sets.split_at_mut(self.top);
        let mut kept = 0;
        for &set in &held[list.start as usize..list.end as usize] {
            room[kept] = set;
            kept += usize::from(is_wanted(set));
        }
        self.work += list.len() as u64;
        self.close(kept)
    }

    /// A new list, which `write` puts at the start of `room` places. It gives the length.
    #[inline(always)]
    pub fn rewrite(
        &mut self,
        list: List,
        room: usize,
        write: impl FnOnce(&[Cells<N>], &mut [Cells<N>]) -> usize,
    ) -> List {
        if self.sets.len() < self.top + room {
            self.lengthen(self.top + room);
        }
        let (held, free) = self.sets.split_at_mut(self.top);
        let length = write(
            &held[list.start as usize..list.end as usize],
            &mut free[..room],
        );
        self.close(length)
    }

    /// Gives up every other list.
    pub fn keep_only(&mut self, list: List) -> List {
        self.sets
            .copy_within(list.start as usize..list.end as usize, 0);
        self.top = 0;
        self.close(list.len())
    }

    /// The most that it has held.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.sets[..]) as u64
    }

    #[cold]
    fn lengthen(&mut self, length: usize) {
        if COPIED_BYTES.contains(&(length * size_of::<Cells<N>>())) {
            // Pages that are never written take no memory.
            self.sets
                .try_reserve_exact(COPIED_BYTES.end / size_of::<Cells<N>>() - self.sets.len())
                .ok();
        }
        self.sets.resize(length, Cells::EMPTY);
    }

    #[inline(always)]
    fn close(&mut self, length: usize) -> List {
        self.top += length;
        List {
            start: (self.top - length) as u32,
            end: self.top as u32,
        }
    }
}

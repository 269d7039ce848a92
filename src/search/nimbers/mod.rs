//! Games of one colour, by their nimbers.
//!
//! To know who wins a sum, it is enough to know the nimbers of all its parts but the largest, and whether that
//! one's is what they add up to. So the search asks whether a part has one given nimber, as Lemoine and Viennot do.

mod part;

use std::ops::Range;

pub(super) use part::Part;

use super::arena::SetArena;
use super::canonical::mixed;
use super::shared::{Meter, SharedSearch, WORK_BETWEEN_POLLS};
use super::state::State;
use super::transposition::{Entry, Key};
use crate::base::threads::with_stack;
use crate::game::{CellSet, Cells};
use crate::table::kernel::vectorised;

/// What a move costs beside the sets that it reads.
const WORK_A_MOVE: u64 = 60;

/// What is known of a part's nimber.
#[derive(Clone, Copy, Default)]
struct Known {
    /// It has moves to every nimber below this.
    least: u32,
    /// Whether it has none to `least`, which is then its own.
    is_exact: bool,
    /// Bit `i` is set if it has a move to the nimber `i`.
    reached: u32,
}

impl Known {
    /// Whether its nimber is `nimber`, if that is known.
    fn has(self, nimber: u32) -> Option<bool> {
        let is_reached = nimber < self.least || self.reached.unbounded_shr(nimber) & 1 == 1;
        (self.is_exact || is_reached).then_some(self.is_exact && nimber == self.least)
    }
}

/// A move, and the sum that it leads to.
#[derive(Clone)]
struct Child {
    cell: u8,
    parts: Range<usize>,
    /// The nimber of the cells that are in no part.
    spare: u32,
    /// The same for two equal sums.
    key: Key,
    cells: usize,
}

/// The question at this depth has been settled by another thread, or at 0 the search must stop.
struct Abandoned(usize);

pub(super) struct Nimbers<'a, const N: usize> {
    shared: &'a SharedSearch<'a>,
    arena: SetArena<N>,
    parts: Vec<Part<N>>,
    children: Vec<Child>,
    /// The questions from the root down.
    path: Vec<(Key, u32)>,
    meter: Meter,
}

impl<'a, const N: usize> Nimbers<'a, N> {
    /// Whether the mover wins the position beside a Nim heap, and the cell to take, unless the move is in the
    /// heap. `None` if the search was stopped first.
    pub fn run(
        shared: &'a SharedSearch<'a>,
        sets: &[CellSet],
        state: State<N>,
        heap: u32,
    ) -> Option<(bool, Option<u8>)> {
        let (arena, parts, children, path) = (SetArena::new(), Vec::new(), Vec::new(), Vec::new());
        let mut search = Nimbers { shared, arena, parts, children, path, meter: Meter::default() };
        let board = Part::board(sets, state.owned[0], state.free, &mut search.arena);
        let spare = board.split(Cells::EMPTY, &mut search.arena, shared.canonicaliser, &mut search.parts);
        let found = search.root(spare, heap).ok();
        search.poll().ok();
        found
    }

    fn root(&mut self, spare: Cells<N>, heap: u32) -> Result<(bool, Option<u8>), Abandoned> {
        let (parts, mut excess) = (self.parts.clone(), heap ^ (spare.len() as u32 % 2));
        if self.adds_up(0..parts.len(), excess)? {
            return Ok((false, None));
        } else if !self.shared.needs_move {
            return Ok((true, None));
        }
        for (at, part) in parts.iter().enumerate() {
            // The largest may be known only to have a move to what the others add up to.
            if at + 1 == parts.len()
                && !self.known(part.key).is_exact
                && let Some(cell) = self.move_to(part, excess)?
            {
                return Ok((true, Some(cell)));
            }
            excess ^= self.nimber(part)?;
        }
        for part in &parts {
            let nimber = self.nimber(part)?;
            if nimber ^ excess < nimber {
                return Ok((true, self.move_to(part, nimber ^ excess)?));
            }
        }
        Ok((true, spare.only_if(excess == 1).members().next().map(|cell| cell as u8)))
    }

    fn adds_up(&mut self, parts: Range<usize>, mut sum: u32) -> Result<bool, Abandoned> {
        let Some(largest) = parts.clone().next_back() else { return Ok(sum == 0) };
        for at in parts.start..largest {
            sum ^= self.nimber(&{ self.parts[at] })?;
        }
        Ok(self.settle(&{ self.parts[largest] }, sum)?.has(sum) == Some(true))
    }

    fn nimber(&mut self, part: &Part<N>) -> Result<u32, Abandoned> {
        self.settle(part, u32::MAX).map(|known| known.least)
    }

    /// Finds out whether the part's nimber is `wanted`. If it is less, this finds what it is.
    fn settle(&mut self, part: &Part<N>, wanted: u32) -> Result<Known, Abandoned> {
        let (known, nodes) = (self.known(part.key), self.meter.nodes);
        if known.has(wanted).is_some() {
            return Ok(known);
        }
        let _claim = self.shared.claim(part.key);
        self.path.push((part.key, wanted));
        let found = with_stack(|| self.with_children(part, |search, children| search.climb(children, known, wanted)));
        self.path.pop();
        match found {
            Ok(Known { least, is_exact, reached }) => {
                let entry = match is_exact {
                    true => Entry::Settled { side: 0, zone: u64::from(least).into(), cell: None },
                    false => Entry::Open { costs: [least, reached] },
                };
                self.shared.store(part.key, entry, &mut self.meter, nodes);
                found
            }
            Err(Abandoned(depth)) if depth > self.path.len() => self.settle(part, wanted),
            Err(_) => found,
        }
    }

    fn climb(&mut self, children: Range<usize>, mut known: Known, wanted: u32) -> Result<Known, Abandoned> {
        if wanted > known.least && wanted < u32::BITS && self.known_child(children.clone(), wanted).is_some() {
            known.reached |= 1 << wanted;
        }
        while known.has(wanted).is_none() {
            known.is_exact =
                known.has(known.least).is_none() && self.child_with(children.clone(), known.least)?.is_none();
            known.least += u32::from(!known.is_exact);
        }
        Ok(known)
    }

    fn move_to(&mut self, part: &Part<N>, nimber: u32) -> Result<Option<u8>, Abandoned> {
        self.with_children(part, |search, children| search.child_with(children, nimber))
    }

    /// Threads share a part's first move, since it often settles the question, and then part.
    fn child_with(&mut self, children: Range<usize>, nimber: u32) -> Result<Option<u8>, Abandoned> {
        if let Some(cell) = self.known_child(children.clone(), nimber) {
            return Ok(Some(cell));
        }
        let (mut waiting, count) = (Vec::new(), children.len());
        for turn in 0.. {
            let Some(&at) = (turn < count).then_some(&(children.start + turn)).or_else(|| waiting.get(turn - count))
            else {
                break;
            };
            self.shared.frontier.note(self.path.len().saturating_sub(1), turn - waiting.len(), count);
            let Child { cell, parts, spare, .. } = self.children[at].clone();
            if (1..count).contains(&turn)
                && self.parts[parts.clone()].last().is_some_and(|part| self.shared.is_claimed(part.key))
            {
                waiting.push(at);
            } else if self.adds_up(parts, nimber ^ spare)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// A move that is already known to lead to the nimber.
    fn known_child(&self, children: Range<usize>, nimber: u32) -> Option<u8> {
        let exact = |part: &Part<N>| Some(self.known(part.key)).filter(|known| known.is_exact).map(|known| known.least);
        let sum = |child: &Child| {
            self.parts[child.parts.clone()].iter().try_fold(child.spare, |sum, part| Some(sum ^ exact(part)?))
        };
        self.children[children].iter().find(|child| sum(child) == Some(nimber)).map(|child| child.cell)
    }

    /// Lists the part's moves for `work`, those that leave the least first, and each sum once.
    fn with_children<T>(
        &mut self,
        part: &Part<N>,
        work: impl FnOnce(&mut Self, Range<usize>) -> Result<T, Abandoned>,
    ) -> Result<T, Abandoned> {
        let (top, first_part, first_child) = (self.arena.top, self.parts.len(), self.children.len());
        self.meter.nodes += 1;
        let listed = vectorised(
            #[inline(always)]
            || {
                for cell in part.cells.members() {
                    self.add_child(part, cell, first_child);
                    if self.arena.work > WORK_BETWEEN_POLLS {
                        self.poll()?;
                    }
                }
                Ok(())
            },
        );
        self.children[first_child..].sort_unstable_by_key(|child| (child.cells, child.key));
        let found = listed.and_then(|()| work(self, first_child..self.children.len()));
        self.arena.top = top;
        self.parts.truncate(first_part);
        self.children.truncate(first_child);
        found
    }

    #[inline(always)]
    fn add_child(&mut self, part: &Part<N>, cell: usize, first_child: usize) {
        let (top, first) = (self.arena.top, self.parts.len());
        let spare =
            part.split(Cells::one(cell), &mut self.arena, self.shared.canonicaliser, &mut self.parts).len() as u32 % 2;
        self.arena.work += WORK_A_MOVE;
        let parts = &self.parts[first..];
        // Keys are themselves sums, so two could add up to a third unless they are mixed first.
        let key = parts.iter().fold(Key::from(spare), |sum, part| sum.wrapping_add(mixed(part.key)));
        if self.children[first_child..].iter().any(|other| other.key == key) {
            self.arena.top = top;
            return self.parts.truncate(first);
        }
        parts.iter().for_each(|part| self.shared.memory.prefetch(part.key));
        let cells = parts.last().map_or(0, |largest| largest.cells.len());
        self.children.push(Child { cell: cell as u8, parts: first..self.parts.len(), spare, key, cells });
    }

    #[inline(always)]
    fn known(&self, key: Key) -> Known {
        match self.shared.memory.get(key) {
            Some(Entry::Settled { zone, .. }) => Known { least: zone.narrow() as u32, is_exact: true, reached: 0 },
            Some(Entry::Open { costs: [least, reached] }) => Known { least, is_exact: false, reached },
            None => Known::default(),
        }
    }

    /// Reports the work done, and finds out what is no longer worth doing.
    #[cold]
    fn poll(&mut self) -> Result<(), Abandoned> {
        if !self.shared.report(&mut self.meter, &mut self.arena) {
            return Err(Abandoned(0));
        }
        let settled = self.path.iter().position(|&(key, wanted)| self.known(key).has(wanted).is_some());
        settled.map_or(Ok(()), |at| Err(Abandoned(at + 1)))
    }
}

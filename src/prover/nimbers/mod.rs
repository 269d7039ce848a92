//! Games of one colour, by their nimbers.
//!
//! Take a row of seven cells, in which taking two neighbours loses. After a move in the middle, its neighbours are out
//! of play, and two rows of two cells are left. A move in one changes nothing in the other, so they are **parts**. Each
//! part has a **nimber**: the least number that is not the nimber of a position that it has a move to. A row of two has
//! only moves to nothing, whose nimber is 0, so its own is 1. The mover loses just when the exclusive or of the parts'
//! nimbers is 0, as it is here.
//!
//! So to know who wins a sum, it is enough to know the nimbers of all its parts but the largest, and whether that
//! one's is what they add up to. The search therefore asks whether a part has one given nimber, as Lemoine and Viennot
//! do, and often need not find out what it is.

mod part;

use std::ops::Range;

pub(crate) use part::Part;

use crate::base::threads::with_stack;
use crate::base::vector::vectorised;
use crate::game::{CellSet, Cells};
use crate::prover::sets::arena::SetArena;
use crate::prover::shared::keys::{Key, mixed};
use crate::prover::shared::query::Decision;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::shared::transposition::{Entry, Record};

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

impl Entry for Known {
    #[inline(always)]
    fn to_record(self) -> Record {
        match self.is_exact {
            true => Record::Final {
                flag: false,
                cell: None,
                payload: u64::from(self.least).into(),
            },
            false => Record::Provisional([self.least, self.reached]),
        }
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Known> {
        Some(match record {
            Record::Final { payload, .. } => Known {
                least: payload.narrow() as u32,
                is_exact: true,
                reached: 0,
            },
            Record::Provisional([least, reached]) => Known {
                least,
                is_exact: false,
                reached,
            },
            Record::Estimate(_) => return None,
        })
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

struct Nimbers<'a, const N: usize> {
    slice: &'a Slice<'a>,
    arena: SetArena<N>,
    parts: Vec<Part<N>>,
    children: Vec<Child>,
    /// Each step is a part's key, and the nimber that it is asked about.
    trail: Trail<'a, (Key, u32)>,
}

/// Whether the mover wins beside a Nim heap, where no move may complete one of the `avoided` sets. The decision has no
/// cell if the winning move is in the heap. `None` if the search was stopped first.
pub(crate) fn search<const N: usize>(
    slice: &Slice,
    avoided: &[CellSet],
    heap: u32,
) -> Option<Decision> {
    let mut search = Nimbers::<N> {
        slice,
        arena: SetArena::new(),
        parts: Vec::new(),
        children: Vec::new(),
        trail: Trail::new(slice),
    };
    let state = slice.query.state.narrowed();
    let board = Part::board(avoided, state.owned[0], state.free, &mut search.arena);
    let spare = board.split(
        Cells::EMPTY,
        &mut search.arena,
        &slice.context.keys,
        &mut search.parts,
    );
    let found = search.root(spare, heap);
    search.poll();
    found
        .ok()
        .map(|(mover_wins, cell)| Decision::new(mover_wins, cell))
}

impl<const N: usize> Nimbers<'_, N> {
    /// `spare` are the safe cells that are in no part.
    fn root(&mut self, spare: Cells<N>, heap: u32) -> Result<(bool, Option<u8>), Abandoned> {
        let parts = self.parts.clone();
        let mut excess = heap ^ (spare.len() as u32 % 2);
        if self.adds_up(0..parts.len(), excess)? {
            return Ok((false, None));
        } else if !self.slice.query.needs_move {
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
        Ok((
            true,
            spare
                .only_if(excess == 1)
                .members()
                .next()
                .map(|cell| cell as u8),
        ))
    }

    fn adds_up(&mut self, parts: Range<usize>, mut sum: u32) -> Result<bool, Abandoned> {
        let Some(largest) = parts.clone().next_back() else {
            return Ok(sum == 0);
        };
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
        let known = self.known(part.key);
        let nodes = self.trail.nodes;
        if known.has(wanted).is_some() {
            return Ok(known);
        }
        let _presence = self.slice.whereabouts.enter(part.key);
        self.trail.enter((part.key, wanted));
        let found = with_stack(|| {
            self.with_children(part, |search, children| {
                search.climb(children, known, wanted)
            })
        });
        self.trail.leave();
        let Ok(known) = found else {
            // Unless more than this part is abandoned, another thread has settled it, and the table knows.
            self.trail.goes_on()?;
            return self.settle(part, wanted);
        };
        self.trail.store(part.key, known, nodes);
        Ok(known)
    }

    /// Looks for a child with each nimber from the least that is in doubt, until `wanted` is settled.
    fn climb(
        &mut self,
        children: Range<usize>,
        mut known: Known,
        wanted: u32,
    ) -> Result<Known, Abandoned> {
        if wanted > known.least
            && wanted < u32::BITS
            && self.known_child(children.clone(), wanted).is_some()
        {
            known.reached |= 1 << wanted;
        }
        while known.has(wanted).is_none() {
            known.is_exact = known.has(known.least).is_none()
                && self.child_with(children.clone(), known.least)?.is_none();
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
        let count = children.len();
        let mut put_off = Vec::new();
        for (turn, at) in children.enumerate() {
            self.trail.note_progress(turn - put_off.len(), count);
            let largest = self.parts[self.children[at].parts.clone()].last();
            if turn > 0 && largest.is_some_and(|part| self.slice.whereabouts.is_occupied(part.key))
            {
                put_off.push(at);
            } else if self.child_has(at, nimber)? {
                return Ok(Some(self.children[at].cell));
            }
        }
        for at in put_off {
            if self.child_has(at, nimber)? {
                return Ok(Some(self.children[at].cell));
            }
        }
        Ok(None)
    }

    fn child_has(&mut self, at: usize, nimber: u32) -> Result<bool, Abandoned> {
        let Child { parts, spare, .. } = self.children[at].clone();
        self.adds_up(parts, nimber ^ spare)
    }

    /// A move that is already known to lead to the nimber.
    fn known_child(&self, children: Range<usize>, nimber: u32) -> Option<u8> {
        let exact = |part: &Part<N>| {
            Some(self.known(part.key))
                .filter(|known| known.is_exact)
                .map(|known| known.least)
        };
        let sum = |child: &Child| {
            self.parts[child.parts.clone()]
                .iter()
                .try_fold(child.spare, |sum, part| Some(sum ^ exact(part)?))
        };
        self.children[children]
            .iter()
            .find(|child| sum(child) == Some(nimber))
            .map(|child| child.cell)
    }

    /// Lists the part's moves for `work`, those that leave the least first, and each sum once.
    fn with_children<T>(
        &mut self,
        part: &Part<N>,
        work: impl FnOnce(&mut Self, Range<usize>) -> Result<T, Abandoned>,
    ) -> Result<T, Abandoned> {
        let top = self.arena.top;
        let first_part = self.parts.len();
        let first_child = self.children.len();
        self.trail.nodes += 1;
        let listed = vectorised(
            #[inline(always)]
            || {
                for cell in part.cells.members() {
                    self.add_child(part, cell, first_child);
                    if self.arena.work > WORK_BETWEEN_POLLS {
                        self.poll();
                        self.trail.goes_on()?;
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
        let top = self.arena.top;
        let first = self.parts.len();
        let spare = part
            .split(
                Cells::one(cell),
                &mut self.arena,
                &self.slice.context.keys,
                &mut self.parts,
            )
            .len() as u32
            % 2;
        self.arena.work += WORK_A_MOVE;
        let parts = &self.parts[first..];
        // Keys are themselves sums, so two could add up to a third unless they are mixed first.
        let key = parts.iter().fold(Key::from(spare), |sum, part| {
            sum.wrapping_add(mixed(part.key))
        });
        if self.children[first_child..]
            .iter()
            .any(|other| other.key == key)
        {
            self.arena.top = top;
            return self.parts.truncate(first);
        }
        parts
            .iter()
            .for_each(|part| self.slice.table.prefetch(part.key));
        let cells = parts.last().map_or(0, |largest| largest.cells.len());
        self.children.push(Child {
            cell: cell as u8,
            parts: first..self.parts.len(),
            spare,
            key,
            cells,
        });
    }

    #[inline(always)]
    fn known(&self, key: Key) -> Known {
        self.slice.table.get(key).unwrap_or_default()
    }

    fn poll(&mut self) {
        let table = self.slice.table;
        let is_settled = |key, wanted| {
            table
                .get(key)
                .is_some_and(|known: Known| known.has(wanted).is_some())
        };
        self.trail.poll(
            std::mem::take(&mut self.arena.work),
            self.arena.bytes(),
            |&(key, wanted), _| is_settled(key, wanted),
        );
    }
}

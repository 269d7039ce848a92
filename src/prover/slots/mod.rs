//! The pairing rule of avoidance games.
//!
//! One player, *we*, would like to show that the opponent runs out of safe moves first. A **slot** is a move that we
//! are sure of: a **private** cell, which is safe for us alone, or a pair of cells in which we answer either with the
//! other. The slots must be such that one cell from each is always safe.
//!
//! Suppose that we have the private cell `a` and the pair `b c`, and that the opponent is to move with the safe cells
//! `b c d e` and the rest `d e`. We have two moves, so the opponent needs three. They get one of `b c` and one of `d e`,
//! which is only two. So we win, with no search.
//!
//! `choice` finds slots, and `outlasting` asks whether the opponent can outlast them. Where the opponent can, it is
//! often only by starting with certain cells, and the slots still answer all the others.

mod choice;
mod crowding;
mod outlasting;
mod sets;
mod standoff;
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), path = "no_tally.rs")]
mod tally;

pub(crate) use choice::Slots;
use choice::Taste;
use outlasting::Outlasting;
pub(crate) use sets::Sets;
pub(crate) use standoff::{Standoff, THEM, US};
pub(crate) use tally::Tally;

use crate::game::Cells;
use crate::verify::SlotsReason;

/// How many other slots are tried, where the first are just one move short.
const RETRIES: usize = 2;

/// The rule, with the room that it works in.
pub(crate) struct SlotRule<const N: usize> {
    outlasting: Outlasting<N>,
}

/// What some slots do for us.
#[derive(Clone, Copy)]
pub(crate) enum Cover<const N: usize> {
    /// The opponent cannot outlast them.
    Whole,
    /// The opponent cannot outlast them after any of these moves.
    Moves(Cells<N>),
}

impl<const N: usize> SlotRule<N> {
    pub fn new() -> Self {
        SlotRule {
            outlasting: Outlasting::new(),
        }
    }

    /// The first slots that come to hand, if they win. The opponent is to move.
    #[inline(always)]
    pub fn winning(&mut self, at: &Standoff<N>, sets: [&impl Sets<N>; 2]) -> Option<Slots<N>> {
        let mut slots = Slots::choose(at, sets, Taste::PLAIN);
        self.escape(&mut slots, at, sets[THEM])
            .is_none()
            .then_some(slots)
    }

    /// Those of the opponent's `moves` that no slots answer. `note` is told of each choice of slots that does some good.
    #[inline(always)]
    pub fn unanswered(
        &mut self,
        at: &Standoff<N>,
        sets: [&impl Sets<N>; 2],
        mut moves: Cells<N>,
        mut note: impl FnMut(&Slots<N>, Cover<N>),
    ) -> Cells<N> {
        let mut taste = Taste::PLAIN;
        for attempt in 0..=RETRIES {
            let mut slots = Slots::choose(at, sets, taste);
            let Some(escape) = self.escape(&mut slots, at, sets[THEM]) else {
                note(&slots, Cover::Whole);
                return Cells::EMPTY;
            };
            let answered = self.answered(&slots, at, sets[THEM], moves, escape);
            note(&slots, Cover::Moves(answered));
            moves = moves - answered;

            let is_far_short = attempt == 0 && slots.most_taken(escape) > slots.count() + 1;
            let unused = at.safe[US] - slots.cells();
            if moves.is_empty() || unused.is_empty() || is_far_short {
                break;
            }
            taste = Taste::at_random(at, sets[US], unused, attempt);
        }
        moves
    }

    /// The slots as a proof states them. `None` unless they win. The opponent is to move.
    pub fn reason(
        &mut self,
        slots: &Slots<N>,
        at: &Standoff<N>,
        theirs: &impl Sets<N>,
    ) -> Option<SlotsReason> {
        let mut slots = *slots;
        slots.pair_singles(slots.single.members());
        let mut splits = Vec::new();
        if let Some(need) = at.moves_to_outlast(slots.count()) {
            let open = Outlasting::start(at, need);
            let found = self.outlasting.search(
                theirs,
                &slots,
                open,
                outlasting::MOST_SPLITS_IN_PROOF,
                |cell| splits.push(cell),
            );
            found.is_none().then_some(())?;
        }
        Some(SlotsReason {
            private: slots.private.resized(),
            pairs: slots.pairs().collect(),
            splits,
        })
    }

    /// Cells with which the opponent outlasts the slots, if there are any. It pairs the single cells so as to spoil
    /// each such set that it finds.
    #[inline(always)]
    fn escape(
        &mut self,
        slots: &mut Slots<N>,
        at: &Standoff<N>,
        theirs: &impl Sets<N>,
    ) -> Option<Cells<N>> {
        let need = at.moves_to_outlast(slots.count())?;
        let mut wanted = slots.by_rivals[0];
        loop {
            slots.pair_singles_among(wanted);
            wanted = self
                .outlasting
                .cells(theirs, slots, Outlasting::start(at, need))?;
            if slots.most_taken(wanted) >= need {
                return Some(wanted);
            }
        }
    }

    /// Those of the `moves` after which the opponent cannot outlast the slots, though they can with `escape`.
    #[inline(always)]
    fn answered(
        &mut self,
        slots: &Slots<N>,
        at: &Standoff<N>,
        theirs: &impl Sets<N>,
        moves: Cells<N>,
        escape: Cells<N>,
    ) -> Cells<N> {
        let has_odd_single = slots.single.len() % 2 == 1;
        if at.turns <= 2 || escape.len() > slots.count() + 1 + usize::from(has_odd_single) {
            return Cells::EMPTY;
        }
        let mut answered = Cells::EMPTY;
        let mut escapes = escape;
        for cell in moves.members() {
            // We then have time to take the odd cell, which is one more slot.
            let gains_a_slot = has_odd_single && !slots.cells().has(cell);
            if escapes.has(cell) && !gains_a_slot {
                continue;
            }
            let Some(reply) = slots.reply(cell) else {
                continue;
            };
            let mut later = at.after(THEM, cell, theirs);
            later.safe[THEM] = later.safe[THEM].without(reply);
            later.turns -= 1;
            let need = later.moves_to_outlast(slots.count() + usize::from(gains_a_slot) - 1);
            let found = match need {
                Some(need) => self
                    .outlasting
                    .cells(theirs, slots, Outlasting::start(&later, need)),
                None => None,
            };
            match found {
                Some(cells) => escapes |= cells.only_if(!gains_a_slot),
                None => answered = answered.with(cell),
            }
        }
        answered
    }
}

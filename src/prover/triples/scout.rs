//! What the search, its plan and the trainer all ask of a position.

use super::board::{Bits, Triples};
use crate::base::vector::vectorised;
use crate::prover::shared::keys::{Canonicaliser, Key};
use crate::prover::shared::slice::Slice;
use crate::prover::slots::{SlotRule, Standoff, THEM, US};
use crate::prover::technique::{Technique, Techniques};

/// A position in which we are to move, and the game is not over.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub at: Standoff<1>,
    pub key: Key,
}

/// One thread's.
pub(super) struct Scout<'a> {
    pub triples: &'a Triples,
    keys: &'a Canonicaliser,
    is_never_filled: bool,
    techniques: Techniques,
    slot_rule: SlotRule<1>,
}

impl<'a> Scout<'a> {
    pub fn new(
        triples: &'a Triples,
        keys: &'a Canonicaliser,
        is_never_filled: bool,
        techniques: Techniques,
    ) -> Self {
        Scout {
            triples,
            keys,
            is_never_filled,
            techniques,
            slot_rule: SlotRule::new(),
        }
    }

    pub fn of(triples: &'a Triples, slice: &Slice<'a>) -> Self {
        let context = slice.context;
        Scout::new(
            triples,
            &context.keys,
            context.is_never_filled,
            slice.techniques(),
        )
    }

    #[inline(never)]
    pub fn key(&self, at: &Standoff<1>, mover: usize) -> Key {
        vectorised(
            #[inline(always)]
            || self.triples.key(self.keys, at, mover, self.is_never_filled),
        )
    }

    /// Sets `replies` to the positions after the opponent's moves that need a search, one for each key. Gives the
    /// number of those moves, or `None` if one of them beats us at once.
    pub fn list_replies(&mut self, at: &Standoff<1>, replies: &mut Vec<Reply>) -> Option<usize> {
        replies.clear();
        if let Some(has_succeeded) = at.ending(THEM) {
            return has_succeeded.then_some(0);
        }
        let moves = self.unanswered(at);
        for cell in moves.members() {
            let after = at.after(THEM, cell, self.triples);
            match after.ending(US) {
                Some(true) => continue,
                Some(false) => return None,
                None => {}
            }
            let key = self.key(&after, US);
            if replies.iter().all(|reply| reply.key != key) {
                replies.push(Reply { at: after, key });
            }
        }
        Some(moves.len())
    }

    /// The opponent's moves that need a search. The game must not be over.
    #[inline(never)]
    pub fn unanswered(&mut self, at: &Standoff<1>) -> Bits {
        let triples = self.triples;
        vectorised(
            #[inline(always)]
            || {
                let mut moves = at.safe[THEM];
                if self.techniques.has(Technique::Dominance) {
                    moves = triples.undominated(at, THEM);
                }
                if self.techniques.has(Technique::Slots) {
                    moves = self
                        .slot_rule
                        .unanswered(at, [triples; 2], moves, |_, _| {});
                }
                moves
            },
        )
    }

    /// Whether the first slots that come to hand win, once we have taken `cell`.
    #[inline(never)]
    pub fn wins_by_slots(&mut self, at: &Standoff<1>, cell: usize) -> bool {
        let after = at.after(US, cell, self.triples);
        self.techniques.has(Technique::Slots)
            && after.turns > 0
            && vectorised(
                #[inline(always)]
                || self.slot_rule.winning(&after, [self.triples; 2]).is_some(),
            )
    }
}

//! A position of an avoidance game with alternate turns, as one player sees it.

use super::sets::Sets;
use crate::game::Cells;

/// The player whose success is to be shown, as an index.
pub(crate) const US: usize = 0;
/// The opponent.
pub(crate) const THEM: usize = 1;

/// Each pair is ours and then the opponent's. Who is to move is known from elsewhere.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Standoff<const N: usize> {
    pub owned: [Cells<N>; 2],
    /// The free cells that complete none of the player's sets.
    pub safe: [Cells<N>; 2],
    pub turns: usize,
    /// Whether we fail if the turns run out.
    pub attacks: bool,
}

impl<const N: usize> Standoff<N> {
    /// After `mover`, who avoids `sets`, has taken a safe cell.
    #[inline(always)]
    pub fn after(&self, mover: usize, cell: usize, sets: &impl Sets<N>) -> Self {
        let mut next = *self;
        next.safe[mover] = self.safe[mover] - sets.barred(cell, self.owned[mover]);
        next.safe = next.safe.map(|safe| safe.without(cell));
        next.owned[mover] = self.owned[mover].with(cell);
        next.turns -= 1;
        next
    }

    /// As the opponent sees it.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Standoff {
            owned: [self.owned[THEM], self.owned[US]],
            safe: [self.safe[THEM], self.safe[US]],
            turns: self.turns,
            attacks: !self.attacks,
        }
    }

    /// If the game is over, whether we have succeeded.
    #[inline(always)]
    pub fn ending(&self, mover: usize) -> Option<bool> {
        if self.turns == 0 {
            return Some(!self.attacks);
        }
        self.safe[mover].is_empty().then_some(mover == THEM)
    }

    /// The cells that are safe for both.
    #[inline(always)]
    pub fn shared(&self) -> Cells<N> {
        self.safe[US] & self.safe[THEM]
    }

    /// How many safe moves the opponent, who is to move, needs against so many slots. `None` if no number is enough.
    #[inline(always)]
    pub(super) fn moves_to_outlast(&self, slots: usize) -> Option<usize> {
        let their_turns = self.turns.div_ceil(2);
        let our_turns = self.turns / 2;
        if self.attacks {
            return Some(their_turns.min(slots + 1));
        }
        (our_turns > slots).then_some(slots + 1)
    }
}

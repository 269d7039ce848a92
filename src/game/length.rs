//! Games whose value is their length. The players add to one set of cells, Min to end the game soon and Max to prolong it.
//!
//! In the domination game each move must meet a set that is still unmet. In a saturation game no move may complete a set.
//! Either way the game ends when no move is left.

use super::cell_set::CellSet;
use super::definition::Game;
use super::value::Player;

impl Game {
    /// Whether the game has a length for its value, and no winner. Its [`Answer`](crate::Answer)s are then draws, whose
    /// `plies` are that length.
    pub fn has_length(&self) -> bool {
        self.min().is_some()
    }

    /// In a game of length, the player who wants it short.
    pub(crate) fn min(&self) -> Option<Player> {
        self.ending_rule().min()
    }

    /// In a game of length, the moves that are left once these cells are `taken`.
    pub(super) fn moves_left(&self, taken: CellSet) -> CellSet {
        let sets = self.model().sets[0].iter();
        match self.model().goal.meeter() {
            Some(_) => sets.map(|&set| set.only_if(!set.meets(taken))).collect(),
            None => self.all_cells() - taken - sets.map(|&set| (set - taken).if_single()).collect(),
        }
    }

    /// Where sets are to be met, whether no order of these cells lets each meet a set that is still unmet.
    ///
    /// A cell that is alone in some set can come last, whatever the order of the others. So it is taken back.
    pub(crate) fn has_idle_move(&self, mut taken: CellSet) -> bool {
        if !self.has_length() || self.model().goal.meeter().is_none() {
            return false;
        }
        while !taken.is_empty() {
            let sets = self.model().sets[0].iter();
            let could_be_last: CellSet = sets.map(|&set| (set & taken).if_single()).collect();
            if could_be_last.is_empty() {
                return true;
            }
            taken = taken - could_be_last;
        }
        false
    }

    /// Whether these cells hold a set that no move may complete.
    pub(crate) fn is_past_saturation(&self, taken: CellSet) -> bool {
        let avoids = self.has_length() && self.model().goal.meeter().is_none();
        avoids && self.model().sets[0].iter().any(|set| set.is_within(taken))
    }
}

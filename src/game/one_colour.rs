//! A game of one colour, as the game in which whoever has no safe move loses.

use std::borrow::Cow;

use crate::game::Game;
use crate::game::cell_set::CellSet;
use crate::game::position::Position;
use crate::game::value::Player;

impl Game {
    /// The sets that no safe move completes. Where completing a set wins, they are the sets less any one cell, since
    /// the opponent would then take that cell.
    pub(crate) fn avoided_sets(&self) -> Cow<'_, [CellSet]> {
        let sets = self.set_masks(Player::First);
        if !self.completing_wins() {
            return sets.into();
        }
        let mut lacking: Vec<CellSet> = sets
            .iter()
            .flat_map(|&set| set.members().map(move |cell| set.without(cell)))
            .collect();
        lacking.sort_unstable();
        lacking.dedup();
        lacking.into()
    }

    /// A cell with which the mover wins at once. The avoided sets say nothing of a position that has one.
    pub(crate) fn finishing_cell(&self, position: Position) -> Option<usize> {
        self.completing(Player::First, position.first)
            .only_if(self.completing_wins())
            .members()
            .next()
    }
}

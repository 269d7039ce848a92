//! A game of one colour, as the game in which whoever has no safe move loses.

use std::borrow::Cow;

use super::model::Model;
use super::transversals::few_transversals;
use crate::game::Game;
use crate::game::cell_set::CellSet;
use crate::game::position::Position;
use crate::game::value::Player;

/// With fewer sets for each cell, a game is searched on its own sets.
const SETS_A_CELL: usize = 3;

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

    /// Where completing one of very many sets wins, a few that are all met just then, as the neighbourhoods of a graph are
    /// by its dominating sets. They are the transversals of the game's sets. `None` unless they are found at once.
    pub(crate) fn few_to_meet(&self) -> Option<Vec<CellSet>> {
        let Model {
            cells,
            sets: [sets, _],
            ..
        } = self.model();
        let is_promising =
            self.kind().has_nimbers() && self.completing_wins() && sets.len() > SETS_A_CELL * cells;
        is_promising.then(|| few_transversals(sets, *cells))?
    }

    /// A cell with which the mover wins at once. The avoided sets say nothing of a position that has one.
    pub(crate) fn finishing_cell(&self, position: Position) -> Option<usize> {
        self.completing(Player::First, position.first)
            .only_if(self.completing_wins())
            .members()
            .next()
    }
}

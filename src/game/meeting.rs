//! The goal of meeting every set, as Dominator must meet every closed neighbourhood.
//!
//! The minimal sets of cells that do so can be millions, so they are listed only for what cannot do without them.

use std::sync::Arc;

use super::{Allowance, CellSet, Game, Goal, Play, Player};
use crate::base::error::{Error, Result};
use crate::base::numbers::grouped;
use crate::game::family::MAX_SETS;

/// How many sets a listing may look at.
const MAX_STEPS: usize = 400_000_000;

impl Game {
    /// The sets that `player` must all meet, if that is their goal.
    pub(crate) fn sets_to_meet(&self, player: Player) -> Option<&[CellSet]> {
        match self.rules().goal {
            Goal::HoldOne | Goal::Lead(_) => None,
            Goal::MeetAll => Some(&self.rules().sets[player as usize][..]).filter(|sets| !sets.is_empty()),
        }
    }

    /// The same game, with a goal of holding one of some listed sets.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if those are too many to list.
    pub(crate) fn listed(&self) -> Result<&Game> {
        let list = || {
            let [first, second] = self.rules().sets.each_ref().map(|sets| match sets.is_empty() {
                true => Some(Vec::new()),
                false => transversals(sets, &Allowance::default()),
            });
            self.played_as(Play { sets: [first?, second?], goal: Goal::HoldOne, ..self.rules().clone() }).map(Arc::new)
        };
        match self.rules().goal {
            Goal::HoldOne | Goal::Lead(_) => Ok(self),
            Goal::MeetAll => self.listing().get(list).as_deref().ok_or_else(|| too_many(self.name())),
        }
    }

    /// Where one player must meet every set, the game in which the other must hold one. It has the same winner
    /// everywhere, but ends at other plies.
    pub(crate) fn dual(&self) -> Option<Game> {
        let meeter = Player::BOTH.into_iter().find(|&player| self.sets_to_meet(player).is_some())?;
        let [first, second] = self.rules().sets.clone();
        self.played_as(Play {
            sets: [second, first],
            goal: Goal::HoldOne,
            out_of_turns: meeter.into(),
            ..self.rules().clone()
        })
    }
}

pub(crate) fn too_many(name: &str) -> Error {
    Error::too_large(format!(
        "this needs the minimal winning sets of {name}, and they are too many to list: the limit is {}",
        grouped(MAX_SETS as u64)
    ))
}

/// The cells that would meet every set that `owned` does not.
pub(super) fn finishing_cells(sets: &[CellSet], owned: CellSet) -> CellSet {
    sets.iter().copied().filter(|set| !set.meets(owned)).reduce(|common, set| common & set).unwrap_or_default()
}

/// Some minimal subsets of `owned` that meet every set: enough that a cell is in them all only if it is needed.
pub(super) fn witnesses(sets: &[CellSet], owned: CellSet) -> Vec<CellSet> {
    let meets_all = |cells: CellSet| sets.iter().all(|set| set.meets(cells));
    let lean = |cells: CellSet, cell| if meets_all(cells.without(cell)) { cells.without(cell) } else { cells };
    let dropping_first = |spare: usize| owned.members().fold(lean(owned, spare), lean);
    owned.members().filter(|_| meets_all(owned)).map(dropping_first).collect()
}

/// The minimal sets of cells that meet all of `sets`, in ascending order. `None` if they are too many to list.
pub(crate) fn transversals(sets: &[CellSet], allowance: &Allowance) -> Option<Vec<CellSet>> {
    let mut listing = Listing { sets, allowance, found: Vec::new(), steps: 0 };
    listing.extend(CellSet::EMPTY, sets.iter().copied().collect())?;
    listing.found.sort_unstable();
    Some(listing.found)
}

struct Listing<'a> {
    sets: &'a [CellSet],
    allowance: &'a Allowance,
    found: Vec<CellSet>,
    steps: usize,
}

impl Listing<'_> {
    /// Adds each `allowed` cell of an unmet set in turn. The later choices go without the earlier.
    fn extend(&mut self, chosen: CellSet, mut allowed: CellSet) -> Option<()> {
        self.steps += self.sets.len();
        (self.steps <= MAX_STEPS).then_some(())?;
        // In a minimal set, each cell is alone in meeting some set.
        let needed: CellSet = self.sets.iter().map(|&set| (set & chosen).if_single()).collect();
        if needed != chosen {
            return Some(());
        }
        let unmet = self.sets.iter().filter(|set| !set.meets(chosen)).map(|&set| set & allowed);
        let Some(choices) = unmet.min_by_key(|cells| cells.len()) else {
            self.found.push(chosen);
            return self.allowance.admits(self.found.len(), chosen.len()).then_some(());
        };
        for cell in choices.members() {
            allowed = allowed.without(cell);
            self.extend(chosen.with(cell), allowed)?;
        }
        Some(())
    }
}

//! Maker-Breaker games in which Breaker has a goal too, and the game ends as soon as either side has its own.
//!
//! In Hex, Maker wants a chain from top to bottom, and Breaker one from left to right. In the domination game, Maker
//! wants to meet every closed neighbourhood, and Breaker to hold a whole one. In both, each goal is just the other's
//! failure: exactly one of them is reached on a full board, and reaching one puts the other out of reach.
//!
//! So either goal alone decides who wins, and the winner's own goal decides how soon. [`Game::for_goal_of`] drops the
//! other, which leaves a plain Maker-Breaker game for the prover, for proofs and for pairings.

use std::borrow::Cow;
use std::sync::Arc;

use super::allowance::{Allowance, MAX_SETS};
use super::cell_set::CellSet;
use super::connection::Connection;
use super::definition::Game;
use super::ending::Goal;
use super::model::Model;
use super::transversals::{too_many, transversals};
use super::value::Player;
use crate::base::error::{Error, Result};
use crate::base::numbers::grouped;

impl Game {
    /// Breaker, if Breaker has a goal. Only a `.pg` file gives both players sets and no draws in any other way.
    pub(crate) fn breaker_with_goal(&self) -> Option<Player> {
        let both_have_sets = Player::BOTH.into_iter().all(|player| self.has_sets(player));
        let applies = self.kind().is_race() && both_have_sets && self.black().is_none();
        self.out_of_turns().player().filter(|_| applies)
    }

    /// The player whose goal is the quicker way to find the winner, where there is a choice. Against a player who must
    /// meet every set, it is the other, who need only hold one. If both must hold a set, it is Maker.
    pub(crate) fn decider(&self) -> Option<Player> {
        if let Some(maker) = self.model().goal.joiner() {
            return Some(maker);
        }
        let meeter = self.model().goal.meeter().filter(|_| self.kind().is_race());
        meeter.or(self.breaker_with_goal()).map(Player::opponent)
    }

    /// The game in which only `player` has a goal, and loses on a full board. It has the same winner everywhere, and
    /// the same distances where `player` wins. A game in which Breaker has no goal stays as it is, and so does one on a graph.
    pub(crate) fn for_goal_of(&self, player: Player) -> Cow<'_, Game> {
        if self.decider().is_none() || self.connections().is_some() {
            return Cow::Borrowed(self);
        }
        let both = self.model();
        let mut sets = [Vec::new(), Vec::new()];
        // To stop a player from meeting every set is to hold one of them, even where the rules do not end the game then.
        sets[player as usize] = both.sets[both.goal.meeter().unwrap_or(player) as usize].clone();
        let alone = Model {
            sets,
            goal: if both.goal.meeter() == Some(player) {
                both.goal
            } else {
                Goal::HoldOne
            },
            turns: both.turns.clone(),
            out_of_turns: player.opponent().into(),
            ..*both
        };
        self.played_as(alone)
            .map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// Where Maker must meet every set, the game that runs on to a full board after Breaker has taken one.
    pub(crate) fn without_breakers_goal(&self) -> Game {
        self.model()
            .goal
            .meeter()
            .map_or(Cow::Borrowed(self), |maker| self.for_goal_of(maker))
            .into_owned()
    }

    /// The plainest game that has the same winner everywhere.
    pub(crate) fn for_the_winner(&self) -> Cow<'_, Game> {
        if let Some(maker) = self.model().goal.joiner().filter(|_| self.can_be_drawn()) {
            // In Hex the second player joins their own borders just if the first fails to.
            let without_draws = Model {
                out_of_turns: maker.opponent().into(),
                ..self.model().clone()
            };
            return self
                .played_as(without_draws)
                .map_or(Cow::Borrowed(self), Cow::Owned);
        }
        self.decider()
            .map_or(Cow::Borrowed(self), |decider| self.for_goal_of(decider))
    }

    /// The sets that `player` must all meet, if that is their goal.
    pub(crate) fn sets_to_meet(&self, player: Player) -> Option<&[CellSet]> {
        (self.model().goal.meeter() == Some(player))
            .then(|| &self.model().sets[player as usize][..])
    }

    /// The same game, with sets in place of any graph. Maker's are its paths. Breaker's are those of Breaker's own graph
    /// where that is cheap, and otherwise Breaker must meet all of Maker's.
    ///
    /// # Errors
    /// [`Error::TooLarge`](crate::Error::TooLarge) if the paths are too many to list.
    pub(crate) fn unfolded(&self) -> Result<&Game> {
        let Some((maker, connections)) = self.connections() else {
            return Ok(self);
        };
        let list = || {
            let allowance = Allowance::default();
            let paths = (!self.figure().has_too_many_paths())
                .then(|| connections.makers.paths(&allowance))??;
            // The paths between longer borders are the shorter, and so the fewer.
            let has_few_paths =
                |graph: &&Connection| graph.ends[0].len() >= connections.makers.ends[0].len();
            let (goal, breakers_sets) = match connections
                .breakers
                .as_ref()
                .filter(|graph| has_few_paths(graph) || self.can_be_drawn())
            {
                Some(graph) => (Goal::HoldOne, graph.paths(&allowance)?),
                None => (Goal::MeetAll(maker.opponent()), paths.clone()),
            };
            let mut sets = [paths, breakers_sets];
            sets.rotate_left(maker as usize);
            self.played_as(Model {
                sets,
                goal,
                ..self.model().clone()
            })
            .map(Arc::new)
        };
        self.listing().get(list).as_deref().ok_or_else(|| {
            let limit = grouped(MAX_SETS as u64);
            Error::too_large(format!(
                "the paths of {} are too many to list (the limit is {limit}), so only its winners are known: a distance, a table, a bias, `explain` or `pair` needs the list",
                self.name()
            ))
        })
    }

    /// The same game, in which every goal is to hold one of some listed sets.
    ///
    /// # Errors
    /// [`Error::TooLarge`](crate::Error::TooLarge) if those are too many to list.
    pub(crate) fn listed(&self) -> Result<&Game> {
        if self.connections().is_some() {
            return self.unfolded()?.listed();
        }
        let Some(meeter) = self.model().goal.meeter().filter(|_| !self.has_length()) else {
            return Ok(self);
        };
        let list = || {
            let mut listed = Model {
                goal: Goal::HoldOne,
                ..self.model().clone()
            };
            let sets = &mut listed.sets[meeter as usize];
            *sets = transversals(sets, &Allowance::default())?;
            self.played_as(listed).map(Arc::new)
        };
        self.listing()
            .get(list)
            .as_deref()
            .ok_or_else(|| too_many(self.name()))
    }
}

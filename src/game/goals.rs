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

use super::allowance::Allowance;
use super::cell_set::CellSet;
use super::definition::Game;
use super::ending::Goal;
use super::model::Model;
use super::transversals::{too_many, transversals};
use super::value::Player;
use crate::base::error::Result;

impl Game {
    /// Breaker, if Breaker has a goal. Only a `.pg` file gives both players sets and no draws in any other way.
    pub(crate) fn breaker_with_goal(&self) -> Option<Player> {
        let both_have_sets = Player::BOTH.into_iter().all(|player| self.has_sets(player));
        let applies = self.kind().is_race() && both_have_sets && self.black().is_none();
        self.out_of_turns().player().filter(|_| applies)
    }

    /// Where Breaker has a goal, the player whose goal is the quicker way to find the winner: one who must hold a
    /// listed set, and Maker if both must.
    pub(crate) fn decider(&self) -> Option<Player> {
        let breaker = self.breaker_with_goal()?;
        Some(
            self.model()
                .goal
                .meeter()
                .map_or(breaker.opponent(), Player::opponent),
        )
    }

    /// The game in which only `player` has a goal, and loses on a full board. It has the same winner everywhere, and
    /// the same distances where `player` wins. A game in which Breaker has no goal stays as it is.
    pub(crate) fn for_goal_of(&self, player: Player) -> Cow<'_, Game> {
        if self.breaker_with_goal().is_none() {
            return Cow::Borrowed(self);
        }
        let both = self.model();
        let mut sets = [Vec::new(), Vec::new()];
        sets[player as usize] = both.sets[player as usize].clone();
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

    /// The plainest game that has the same winner everywhere.
    pub(crate) fn for_the_winner(&self) -> Cow<'_, Game> {
        self.decider()
            .map_or(Cow::Borrowed(self), |decider| self.for_goal_of(decider))
    }

    /// The sets that `player` must all meet, if that is their goal.
    pub(crate) fn sets_to_meet(&self, player: Player) -> Option<&[CellSet]> {
        (self.model().goal.meeter() == Some(player))
            .then(|| &self.model().sets[player as usize][..])
    }

    /// The same game, in which every goal is to hold one of some listed sets.
    ///
    /// # Errors
    /// [`Error::TooLarge`](crate::Error::TooLarge) if those are too many to list.
    pub(crate) fn listed(&self) -> Result<&Game> {
        let Some(meeter) = self.model().goal.meeter() else {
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

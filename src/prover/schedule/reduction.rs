//! Restates each query in a game where only one player has a goal. This is the one place in the prover that knows of
//! Breaker's.
//!
//! In the domination game, "can Dominator meet every neighbourhood?" is the opposite of "can Staller hold one?", as long
//! as both have every turn. The second is a plain Maker-Breaker game, for which there are far better searches. Under a
//! limit on the turns the two are no longer opposites, and each player's own goal is searched.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::game::{Game, Player};
use crate::prover::shared::query::{Aim, Query};

pub(super) struct Reduction {
    pub whole: Game,
    /// For each player, the game in which only they have a goal, unless that is the whole one.
    by_goal: [OnceLock<Option<Game>>; 2],
}

/// A query as it is searched.
pub(super) struct Restated<'a> {
    pub game: &'a Game,
    pub query: Query,
    /// Whether its attacker is the defender of the query that was asked.
    pub is_reversed: bool,
}

impl Reduction {
    pub fn new(game: &Game) -> Reduction {
        Reduction {
            whole: game.clone(),
            by_goal: Default::default(),
        }
    }

    /// The game that is searched when `attacker` attacks.
    pub fn game_of(&self, attacker: Player) -> &Game {
        let reduce = || match self.whole.for_goal_of(attacker) {
            Cow::Borrowed(_) => None,
            Cow::Owned(game) => Some(game),
        };
        self.by_goal[attacker as usize]
            .get_or_init(reduce)
            .as_ref()
            .unwrap_or(&self.whole)
    }

    /// The game that is searched for the winner. It has the symmetries of the whole.
    pub fn main_game(&self) -> &Game {
        self.whole
            .decider()
            .map_or(&self.whole, |decider| self.game_of(decider))
    }

    pub fn restated(&self, query: Query) -> Restated<'_> {
        let defender = query.attacker.opponent();
        let is_reversed = self.whole.decider() == Some(defender) && query.state.fills_board();
        let aim = if self.whole.connections().is_some() {
            Aim::Join
        } else {
            Aim::Complete
        };
        let query = if is_reversed {
            Query {
                attacker: defender,
                aim,
                ..query
            }
        } else {
            query
        };
        Restated {
            game: self.game_of(query.attacker),
            query,
            is_reversed,
        }
    }
}

//! A result in the field's terms: the winner's role and own moves, and the class of a board.

use crate::game::kind::Kind;
use crate::game::{Answer, Game, Player, Winner};

/// A side of a game in which only one player has sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Wins by completing a set.
    Maker,
    /// Wins by stopping Maker.
    Breaker,
    /// Loses by completing a set.
    Avoider,
    /// Wins by making Avoider complete one.
    Enforcer,
    /// Offers the cells.
    Waiter,
    /// Keeps one cell of each offer.
    Client,
    /// Wants the game short.
    Min,
    /// Wants it long.
    Max,
}

impl Role {
    /// Its name in JSON, such as `maker`.
    pub fn as_str(self) -> &'static str {
        match self {
            Role::Maker => "maker",
            Role::Breaker => "breaker",
            Role::Avoider => "avoider",
            Role::Enforcer => "enforcer",
            Role::Waiter => "waiter",
            Role::Client => "client",
            Role::Min => "min",
            Role::Max => "max",
        }
    }

    /// Its name in a sentence.
    pub(crate) fn title(self) -> String {
        self.as_str()[..1].to_ascii_uppercase() + &self.as_str()[1..]
    }
}

/// Who wins a board, over both ways to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// This role wins either way.
    Role(Role),
    /// Whoever starts wins.
    Starter,
    /// Whoever starts loses.
    Follower,
}

impl OutcomeClass {
    /// Its name in JSON: a role's, `starter` or `follower`.
    pub fn as_str(self) -> &'static str {
        match self {
            OutcomeClass::Role(role) => role.as_str(),
            OutcomeClass::Starter => "starter",
            OutcomeClass::Follower => "follower",
        }
    }
}

impl Game {
    /// A player's role, in a game that has them.
    pub fn role(&self, player: Player) -> Option<Role> {
        if let Some(min) = self.min() {
            return Some(if player == min { Role::Min } else { Role::Max });
        }
        let holder = self.only_holder()?;
        let (roles, full_board) = match self.kind() {
            Kind::OneColour | Kind::Length(_) => return None,
            Kind::Offers(_) => ([Role::Waiter, Role::Client], Player::Second),
            Kind::Race | Kind::Scoring(_) => ([Role::Breaker, Role::Maker], holder.opponent()),
            Kind::Avoidance | Kind::Monotone(_) => ([Role::Enforcer, Role::Avoider], holder),
        };
        (self.out_of_turns() == full_board.into()).then_some(roles[usize::from(player == holder)])
    }

    /// The role of the winner.
    pub(crate) fn winning_role(&self, winner: Winner) -> Option<Role> {
        self.role(winner.player()?)
    }

    /// The player who has sets, if only one does, or Maker if Breaker has a goal. On a board too small for any set, the
    /// rules still tell.
    pub(crate) fn only_holder(&self) -> Option<Player> {
        match Player::BOTH.map(|player| self.has_sets(player)) {
            _ if self.is_scored() && self.can_be_drawn() || self.kind().has_one_colour() => None,
            [true, false] => Some(Player::First),
            [false, true] => Some(Player::Second),
            [true, true] => self.breaker_with_goal().map(Player::opponent),
            [false, false] => self.out_of_turns().player().map(|winner| {
                if self.completing_wins() {
                    winner.opponent()
                } else {
                    winner
                }
            }),
        }
    }

    /// How many more cells the winner takes, where `turns` are those to come, or in Waiter-Client how many more rounds
    /// there are. `None` if the distance is not known, or if the game is won only because the turns run out.
    pub(crate) fn winner_moves(&self, answer: Answer, turns: &[Player]) -> Option<usize> {
        let winner = answer.winner.player()?;
        let plies = answer.plies?;
        let is_by_set = answer.winner != self.out_of_turns() || self.breaker_with_goal().is_some();
        let own_turns = turns
            .iter()
            .take(plies)
            .filter(|&&mover| mover == winner)
            .count();
        match self.kind() {
            Kind::Race | Kind::Avoidance => is_by_set.then_some(own_turns),
            Kind::OneColour => self.has_sets(winner).then_some(own_turns),
            Kind::Offers(offers) if offers.are_exact() => is_by_set.then_some(plies / offers.most),
            // Where the turns vary in length, the plies do not say.
            Kind::Scoring(_) | Kind::Monotone(_) | Kind::Offers(_) | Kind::Length(_) => None,
        }
    }

    /// The class of the board, from the winner of this game and that of its [`other_start`](Game::other_start).
    pub fn outcome_class(&self, winner: Winner, other_winner: Winner) -> Option<OutcomeClass> {
        match (winner.player()?, other_winner.player()?) {
            (Player::First, Player::First) => Some(OutcomeClass::Starter),
            (Player::Second, Player::Second) => Some(OutcomeClass::Follower),
            (player, _) => self.role(player).map(OutcomeClass::Role),
        }
    }
}

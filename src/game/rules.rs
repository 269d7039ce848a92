//! The rule sets that have names.

use crate::game::ending::{Ending, Goal};
use crate::game::model::Model;
use crate::game::turns::{Offers, Turns, alternating};
use crate::game::{CellSet, Player, Scoring, Winner};

/// What completing a set does, and who wins on a full board. The role named first is the first player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Whoever completes a set loses. A full board is a draw.
    Avoid,
    /// Whoever completes a set wins. A full board is a draw.
    Achieve,
    /// Maker wins by completing a set, and Breaker on a full board.
    MakerBreaker,
    /// As `MakerBreaker`, with Breaker moving first.
    BreakerMaker,
    /// Avoider loses by completing a set, and wins on a full board.
    AvoiderEnforcer,
    /// As `AvoiderEnforcer`, with Enforcer moving first.
    EnforcerAvoider,
    /// The board is filled, and whoever has completed more sets wins. Equal scores draw.
    Score,
    /// Waiter offers q + 1 cells, of which Client keeps one. Waiter wins if Client completes a set.
    WaiterClient,
    /// Waiter offers up to q + 1 cells, of which Client keeps one. Client wins by completing a set.
    ClientWaiter,
    /// The players add to one set of cells until no move is left. Min moves first and wants few moves, and Max many.
    MinMax,
    /// As `MinMax`, with Max moving first.
    MaxMin,
}

impl Rules {
    /// In a sentence or two.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Rules::Avoid => "Whoever completes a target in their own colour loses.",
            Rules::Achieve => "Whoever first completes a target in their own colour wins.",
            Rules::MakerBreaker => {
                "Maker moves first, and wants to complete a target. Breaker only has to stop that."
            }
            Rules::BreakerMaker => {
                "Breaker moves first, and only has to stop Maker from completing a target."
            }
            Rules::AvoiderEnforcer => "Avoider moves first, and loses by completing a target.",
            Rules::EnforcerAvoider => {
                "Enforcer moves first, and wins if Avoider has to complete a target."
            }
            Rules::Score => "The board is filled, and whoever has completed more targets wins.",
            Rules::WaiterClient => {
                "Waiter offers cells, and Client keeps one. Waiter wins if Client completes a target."
            }
            Rules::ClientWaiter => {
                "Waiter offers cells, and Client keeps one. Client wins by completing a target."
            }
            Rules::MinMax => {
                "Both add to one set until no move is left. Min moves first and hurries, and Max delays."
            }
            Rules::MaxMin => {
                "Both add to one set until no move is left. Max moves first and delays, and Min hurries."
            }
        }
    }

    /// Every rule set.
    pub const ALL: &[Rules] = &[
        Rules::Avoid,
        Rules::Achieve,
        Rules::MakerBreaker,
        Rules::BreakerMaker,
        Rules::AvoiderEnforcer,
        Rules::EnforcerAvoider,
        Rules::Score,
        Rules::WaiterClient,
        Rules::ClientWaiter,
        Rules::MinMax,
        Rules::MaxMin,
    ];

    /// The name that a game's string starts with.
    pub fn as_str(self) -> &'static str {
        match self {
            Rules::Avoid => "avoid",
            Rules::Achieve => "achieve",
            Rules::MakerBreaker => "maker-breaker",
            Rules::BreakerMaker => "breaker-maker",
            Rules::AvoiderEnforcer => "avoider-enforcer",
            Rules::EnforcerAvoider => "enforcer-avoider",
            Rules::Score => "score",
            Rules::WaiterClient => "waiter-client",
            Rules::ClientWaiter => "client-waiter",
            Rules::MinMax => "min-max",
            Rules::MaxMin => "max-min",
        }
    }

    pub(crate) fn ending(self) -> Ending {
        match self {
            Rules::Achieve | Rules::MakerBreaker | Rules::BreakerMaker | Rules::ClientWaiter => {
                Ending::Race
            }
            Rules::Avoid
            | Rules::AvoiderEnforcer
            | Rules::EnforcerAvoider
            | Rules::WaiterClient => Ending::Avoidance,
            Rules::Score => Ending::Scoring(Scoring::Sets),
            Rules::MinMax => Ending::Length(Player::First),
            Rules::MaxMin => Ending::Length(Player::Second),
        }
    }

    /// Whether a game's value is its length.
    pub(crate) fn have_length(self) -> bool {
        self.ending().min().is_some()
    }

    /// The player who makes the offers, if these rules have any.
    fn waiter(self) -> Option<Player> {
        match self {
            Rules::WaiterClient => Some(Player::First),
            Rules::ClientWaiter => Some(Player::Second),
            Rules::Avoid
            | Rules::Achieve
            | Rules::Score
            | Rules::MakerBreaker
            | Rules::BreakerMaker
            | Rules::AvoiderEnforcer
            | Rules::EnforcerAvoider
            | Rules::MinMax
            | Rules::MaxMin => None,
        }
    }

    /// Refuses a bias that these rules cannot have.
    pub(crate) fn check_bias(self, bias: [usize; 2]) -> Result<(), &'static str> {
        if bias.contains(&0) {
            Err("each player takes at least one cell a turn")
        } else if self.have_length() && bias != [1, 1] {
            Err("in a game of length the players alternate, so there can be no bias")
        } else if self.waiter().is_some() && bias[0] != 1 {
            Err(
                "Client keeps one cell of each offer, so write bias=1-q, where Waiter keeps up to q",
            )
        } else {
            Ok(())
        }
    }

    /// Whether both players have sets, which may then differ.
    pub(crate) fn gives_both_sets(self) -> bool {
        self.full_board() == Winner::Draw && !self.have_length()
    }

    /// These rules on `cells` cells, with `bias[0]` cells a turn for the first player and
    /// `bias[1]` for the second.
    pub(crate) fn play(
        self,
        cells: usize,
        [first, second]: [Vec<CellSet>; 2],
        bias: [usize; 2],
    ) -> Model {
        let sets = match self {
            Rules::Avoid | Rules::Achieve | Rules::Score | Rules::MinMax | Rules::MaxMin => {
                [first, second]
            }
            Rules::MakerBreaker | Rules::AvoiderEnforcer | Rules::ClientWaiter => {
                [first, Vec::new()]
            }
            Rules::BreakerMaker | Rules::EnforcerAvoider | Rules::WaiterClient => {
                [Vec::new(), second]
            }
        };
        let ending = self.ending();
        let turns = self.turns(bias, cells);
        let out_of_turns = self.full_board();
        Model {
            cells,
            sets,
            goal: Goal::HoldOne,
            ending,
            turns,
            out_of_turns,
            first_moves: CellSet::below(cells),
        }
    }

    pub(crate) fn turns(self, bias: [usize; 2], cells: usize) -> Turns {
        match self.waiter() {
            Some(waiter) => Turns::Offers(Offers {
                waiter,
                most: bias[1].saturating_add(1),
            }),
            None if self.have_length() => Turns::OneColour,
            None => Turns::Listed(alternating(Player::First, bias, cells)),
        }
    }

    /// The result if the board fills up with no set complete.
    pub(crate) fn full_board(self) -> Winner {
        match self {
            Rules::Avoid | Rules::Achieve | Rules::Score | Rules::MinMax | Rules::MaxMin => {
                Winner::Draw
            }
            Rules::BreakerMaker | Rules::AvoiderEnforcer => Winner::First,
            Rules::MakerBreaker
            | Rules::EnforcerAvoider
            | Rules::WaiterClient
            | Rules::ClientWaiter => Winner::Second,
        }
    }
}

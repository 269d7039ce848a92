//! Who moves, and what a move does.

use std::str::FromStr;

use crate::base::error::{Error, Result, excerpt};
use crate::game::cell_set::{CellSet, MAX_CELLS};
use crate::game::value::Player;

/// The name of the move that ends a turn or an offer.
pub(crate) const END: &str = "end";

/// Every move is one [`Cell`](crate::Cell). Where a player says when their turn is over, the cell after the
/// board's last stands for that.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Turns {
    /// Who takes a cell for themselves at each ply.
    Listed(Vec<Player>),
    /// The players alternate, and every cell goes to one shared set, which is kept as the first player's.
    OneColour,
    /// A turn takes at least so many cells, or all that are left.
    Monotone([usize; 2]),
    /// Waiter offers cells one by one. Client keeps one of them, and Waiter the rest.
    Offers(Offers),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Offers {
    pub waiter: Player,
    /// The most cells in an offer.
    pub most: usize,
}

impl Offers {
    pub fn client(self) -> Player {
        self.waiter.opponent()
    }

    /// Whether every offer is of the most cells, as in Waiter-Client.
    pub fn are_exact(self) -> bool {
        self.waiter == Player::First
    }
}

/// How far a turn has got, where the numbers of cells do not say. Other games leave it at the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Phase {
    /// They are still free.
    pub offered: CellSet,
    /// The cells of this monotone turn, counted as far as the bias.
    pub taken: u8,
    /// Whether the player who does not open the game is to move: the second player, or Client.
    pub is_handed_over: bool,
}

impl Phase {
    pub const START: Phase = Phase {
        offered: CellSet::EMPTY,
        taken: 0,
        is_handed_over: false,
    };

    /// The start of a monotone turn.
    pub fn turn_of(player: Player) -> Phase {
        Phase {
            is_handed_over: player == Player::Second,
            ..Phase::START
        }
    }
}

/// A way to play that a game's name adds to its rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// The players add to one shared set of cells.
    OneColour,
    /// A turn takes at least the bias, and ends when its player says.
    Monotone,
}

impl Way {
    /// Its name, as in `avoid:K6:K3:one-colour`.
    pub fn as_str(self) -> &'static str {
        match self {
            Way::OneColour => "one-colour",
            Way::Monotone => "monotone",
        }
    }
}

impl FromStr for Way {
    type Err = Error;

    fn from_str(name: &str) -> Result<Way> {
        match name.to_ascii_lowercase().as_str() {
            "one-colour" | "one-color" => Ok(Way::OneColour),
            "monotone" => Ok(Way::Monotone),
            _ => Err(Error::setting(format!(
                "a way to play is one-colour or monotone, and not `{}`",
                excerpt(name)
            ))),
        }
    }
}

impl Turns {
    /// Who moves at each ply, where the ply decides that.
    pub fn movers(&self, cells: usize) -> Vec<Player> {
        match self {
            Turns::Listed(movers) => movers.clone(),
            Turns::OneColour => alternating(Player::First, [1, 1], cells),
            Turns::Monotone(_) | Turns::Offers(_) => Vec::new(),
        }
    }

    /// Whether a position needs its [`Phase`] to say who moves.
    pub fn have_phases(&self) -> bool {
        match self {
            Turns::Listed(_) | Turns::OneColour => false,
            Turns::Monotone(_) | Turns::Offers(_) => true,
        }
    }

    /// The name of the rules or the way that they come from, unless they are the usual ones.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Turns::Listed(_) => None,
            Turns::OneColour => Some(Way::OneColour.as_str()),
            Turns::Monotone(_) => Some(Way::Monotone.as_str()),
            Turns::Offers(offers) => Some(if offers.are_exact() {
                "waiter-client"
            } else {
                "client-waiter"
            }),
        }
    }

    /// Refuses turns that a board of so many cells cannot have.
    pub fn check(&self, cells: usize) -> Result<(), String> {
        match self {
            Turns::Listed(movers)
                if movers.first() != Some(&Player::First) || movers.len() > cells =>
            {
                Err("a game needs at least one turn, and no more turns than cells".into())
            }
            Turns::Monotone([0, _] | [_, 0]) | Turns::Offers(Offers { most: ..2, .. }) => {
                Err("each player takes at least one cell a turn".into())
            }
            Turns::Monotone(_) | Turns::Offers(_) if cells >= MAX_CELLS => {
                Err(format!("such a game has at most {} cells", MAX_CELLS - 1))
            }
            Turns::Listed(_) | Turns::OneColour | Turns::Monotone(_) | Turns::Offers(_) => Ok(()),
        }
    }
}

/// The first `plies` movers, where the players take whole turns of `bias` cells.
pub(crate) fn alternating(starter: Player, bias: [usize; 2], plies: usize) -> Vec<Player> {
    let turn = |player: Player| std::iter::repeat_n(player, bias[player as usize].max(1));
    turn(starter)
        .chain(turn(starter.opponent()))
        .cycle()
        .take(plies)
        .collect()
}

/// The fewest plies between two of these, which are one player's in order. If they have only one, any number will do.
pub(crate) fn fewest_answers(mut plies: impl Iterator<Item = usize>) -> usize {
    let Some(mut earlier) = plies.next() else {
        return super::MAX_CELLS;
    };
    let gaps = plies.map(|ply| ply - std::mem::replace(&mut earlier, ply) - 1);
    gaps.min().unwrap_or(super::MAX_CELLS)
}

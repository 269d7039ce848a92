//! What a player aims at, and what reaching it does.

use super::scoring::Scoring;
use super::value::Player;

/// No score is higher, since no game has more sets.
pub(crate) const MAX_NEED: u32 = 1_000_000;

/// What a player's sets ask of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Goal {
    /// To have every cell of some set.
    HoldOne,
    /// For this player, to have a cell of every one of their sets. The other, if they have sets, must hold one.
    MeetAll(Player),
    /// In a scoring game, for the first player to end at least so far ahead, and for the second to prevent that.
    Lead(i32),
}

impl Goal {
    /// The same goal, with the players exchanged.
    pub fn exchanged(self) -> Goal {
        match self {
            Goal::HoldOne => self,
            Goal::MeetAll(meeter) => Goal::MeetAll(meeter.opponent()),
            Goal::Lead(lead) => Goal::Lead(1 - lead),
        }
    }

    /// The player who must meet every set.
    pub fn meeter(self) -> Option<Player> {
        match self {
            Goal::HoldOne | Goal::Lead(_) => None,
            Goal::MeetAll(meeter) => Some(meeter),
        }
    }

    pub fn lead(self) -> Option<i32> {
        match self {
            Goal::HoldOne | Goal::MeetAll(_) => None,
            Goal::Lead(lead) => Some(lead),
        }
    }
}

/// What reaching a goal does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Ending {
    /// It wins.
    Race,
    /// It loses.
    Avoidance,
    /// It ends nothing. Every cell has a turn. `out_of_turns` is the draw that equal scores give, or else the
    /// player who only has to prevent a [`Goal::Lead`].
    Scoring(Scoring),
}

impl Ending {
    pub fn completing_wins(self) -> bool {
        match self {
            Ending::Race | Ending::Scoring(_) => true,
            Ending::Avoidance => false,
        }
    }

    pub fn scoring(self) -> Option<Scoring> {
        match self {
            Ending::Race | Ending::Avoidance => None,
            Ending::Scoring(scoring) => Some(scoring),
        }
    }

    /// Files and fingerprints hold an ending as those two.
    pub fn from_stored(completing_wins: bool, scoring: Option<Scoring>) -> Result<Ending, String> {
        match (completing_wins, scoring) {
            (true, None) => Ok(Ending::Race),
            (false, None) => Ok(Ending::Avoidance),
            (true, Some(scoring)) => Ok(Ending::Scoring(scoring)),
            (false, Some(_)) => Err("in a scoring game, completing a set does not lose".into()),
        }
    }
}

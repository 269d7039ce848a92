//! What a player aims at, and what reaching it does.

use super::scoring::Scoring;
use super::value::Player;

/// No score is higher, since no game has more sets.
pub(crate) const MAX_NEED: u32 = 1_000_000;

/// The most sets that a game of length can have to meet.
pub(crate) const MAX_SETS_TO_MEET: usize = 4096;

/// What a player's sets ask of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Goal {
    /// To have every cell of some set.
    HoldOne,
    /// For this player, to have a cell of every one of their sets. The other, if they have sets, must hold one.
    MeetAll(Player),
    /// In a scoring game, for the first player to end at least so far ahead, and for the second to prevent that.
    Lead(i32),
    /// For this player, to join the ends of the game's graph, and for the other to cut them apart. Neither has sets.
    Join(Player),
}

impl Goal {
    /// The same goal, with the players exchanged.
    pub fn exchanged(self) -> Goal {
        match self {
            Goal::HoldOne => self,
            Goal::MeetAll(meeter) => Goal::MeetAll(meeter.opponent()),
            Goal::Lead(lead) => Goal::Lead(1 - lead),
            Goal::Join(maker) => Goal::Join(maker.opponent()),
        }
    }

    /// The player who must meet every set.
    pub fn meeter(self) -> Option<Player> {
        match self {
            Goal::HoldOne | Goal::Lead(_) | Goal::Join(_) => None,
            Goal::MeetAll(meeter) => Some(meeter),
        }
    }

    /// The player who must join two vertices.
    pub fn joiner(self) -> Option<Player> {
        match self {
            Goal::HoldOne | Goal::Lead(_) | Goal::MeetAll(_) => None,
            Goal::Join(maker) => Some(maker),
        }
    }

    pub fn lead(self) -> Option<i32> {
        match self {
            Goal::HoldOne | Goal::MeetAll(_) | Goal::Join(_) => None,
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
    /// Nobody wins. The game lasts until no move meets an unmet set or, with [`Goal::HoldOne`], until each would complete
    /// a set. This player wants that soon, and the other late.
    Length(Player),
}

impl Ending {
    pub fn completing_wins(self) -> bool {
        match self {
            Ending::Race | Ending::Scoring(_) => true,
            Ending::Avoidance | Ending::Length(_) => false,
        }
    }

    /// In a game of length, the player who wants it short.
    pub fn min(self) -> Option<Player> {
        match self {
            Ending::Race | Ending::Avoidance | Ending::Scoring(_) => None,
            Ending::Length(min) => Some(min),
        }
    }

    pub fn scoring(self) -> Option<Scoring> {
        match self {
            Ending::Race | Ending::Avoidance | Ending::Length(_) => None,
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

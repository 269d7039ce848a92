//! Who wins, and how soon.

use std::fmt;

/// One of the two players.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Player {
    /// The player who has the first turn.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// Both players, the first one first.
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];

    /// The other player.
    pub fn opponent(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }

    /// `first` or `second`.
    pub fn as_str(self) -> &'static str {
        Winner::from(self).as_str()
    }
}

/// The result of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Winner {
    /// The first player wins.
    First,
    /// The second player wins.
    Second,
    /// Neither wins.
    Draw,
}

impl Winner {
    /// The player, unless it is a draw.
    pub fn player(self) -> Option<Player> {
        match self {
            Winner::First => Some(Player::First),
            Winner::Second => Some(Player::Second),
            Winner::Draw => None,
        }
    }

    /// `first`, `second` or `draw`.
    pub fn as_str(self) -> &'static str {
        match self {
            Winner::First => "first",
            Winner::Second => "second",
            Winner::Draw => "draw",
        }
    }
}

impl From<Player> for Winner {
    fn from(player: Player) -> Winner {
        match player {
            Player::First => Winner::First,
            Player::Second => Winner::Second,
        }
    }
}

/// The value of a position under best play: the winner hurries and the loser delays.
///
/// It always names the winner, so it means the same whoever is to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Answer {
    /// Who wins.
    pub winner: Winner,
    /// How many more cells are taken, the deciding move included, if that is known. A game that nobody ends by
    /// completing a set runs until the turns run out. A finished position has 0.
    pub plies: Option<usize>,
}

impl Answer {
    /// That of a game that lasts so many more moves, and has no winner.
    pub(crate) fn of_length(length: usize) -> Answer {
        Answer {
            winner: Winner::Draw,
            plies: Some(length),
        }
    }

    /// The same, counted from before a move that took so many cells.
    pub(crate) fn earlier_by(self, cells: usize) -> Answer {
        Answer {
            plies: self.plies.map(|plies| plies + cells),
            ..self
        }
    }

    /// Greater is better for `player`. An unknown distance counts as longer than any known one.
    pub(crate) fn merit(self, player: Player) -> isize {
        let haste = self.plies.map_or(1, |plies| isize::MAX - plies as isize);
        match self.winner {
            Winner::Draw => 0,
            winner if winner == player.into() => haste,
            _ => -haste,
        }
    }
}

/// What a table holds for each position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The winner, and the plies to the end.
    #[default]
    Distance,
    /// The winner alone, which takes far less time and space.
    Outcome,
}

impl Metric {
    /// `distance` or `outcome`.
    pub fn as_str(self) -> &'static str {
        match self {
            Metric::Distance => "distance",
            Metric::Outcome => "outcome",
        }
    }

    /// As much of `score` as a table of this kind keeps.
    pub(crate) fn kept(self, score: Score) -> Score {
        match self {
            Metric::Distance => score,
            Metric::Outcome => Score::ending(score.winner(), 0),
        }
    }

    /// What a kept score says of a position at `ply`.
    pub(crate) fn answer(self, score: Score, ply: usize, turns: usize) -> Answer {
        match self {
            Metric::Distance => score.value(ply, turns),
            Metric::Outcome => Answer {
                winner: score.winner(),
                plies: None,
            },
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Winner::Draw => f.write_str("draw"),
            winner => write!(f, "{winner} player wins"),
        }?;
        self.plies.map_or(Ok(()), |plies| {
            write!(
                f,
                " in {plies} {}",
                if plies == 1 { "ply" } else { "plies" }
            )
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A value in one byte, by the ply at which the game ends:
///
/// ```text
/// 0 ..= 64      the second player wins at ply `byte`
/// 128           draw, at the last turn
/// 191 ..= 255   the first player wins at ply `255 - byte`
/// ```
///
/// The first player wants it high and the second low, and a position's score is that of its best
/// child unchanged. So the solver needs only `max` and `min`, whoever moves next. An outcome is
/// the score of an ending at ply 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub u8);

impl Score {
    const DRAW: u8 = 128;

    pub fn ending(winner: Winner, last_ply: usize) -> Score {
        Score(match winner {
            Winner::First => u8::MAX - last_ply as u8,
            Winner::Second => last_ply as u8,
            Winner::Draw => Score::DRAW,
        })
    }

    pub fn winner(self) -> Winner {
        match self.0.cmp(&Score::DRAW) {
            std::cmp::Ordering::Less => Winner::Second,
            std::cmp::Ordering::Equal => Winner::Draw,
            std::cmp::Ordering::Greater => Winner::First,
        }
    }

    /// The ply at which a game of `turns` turns ends.
    fn last_ply(self, turns: usize) -> usize {
        match self.winner() {
            Winner::First => usize::from(u8::MAX - self.0),
            Winner::Second => usize::from(self.0),
            Winner::Draw => turns,
        }
    }

    /// Whether a position at `ply` can have this score.
    pub fn ends_within(self, ply: usize, turns: usize) -> bool {
        let last_ply = self.0.min(u8::MAX - self.0);
        (self.0 == Score::DRAW) | (last_ply >= ply as u8) & (last_ply <= turns as u8)
    }

    pub fn value(self, ply: usize, turns: usize) -> Answer {
        Answer {
            winner: self.winner(),
            plies: Some(self.last_ply(turns).saturating_sub(ply)),
        }
    }

    /// Greater is better for `player`.
    pub fn merit(self, player: Player) -> u8 {
        match player {
            Player::First => self.0,
            Player::Second => u8::MAX - self.0,
        }
    }
}

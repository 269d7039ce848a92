//! A result from one player's side.

use std::fmt;

use crate::game::{Player, Winner};

/// A result as one player sees it. Greater is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The other player wins.
    Loss,
    /// Neither wins.
    Draw,
    /// This player wins.
    Win,
}

impl Outcome {
    /// What `winner` means for `side`.
    pub fn of(winner: Winner, side: Player) -> Outcome {
        match winner {
            Winner::Draw => Outcome::Draw,
            _ if winner == side.into() => Outcome::Win,
            _ => Outcome::Loss,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn as_str(self) -> &'static str {
        match self {
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
            Outcome::Win => "win",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

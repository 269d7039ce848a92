//! What a lemma says, apart from why.

use super::lemma::Lemma;
use crate::game::{CellSet, Player};

/// A Maker-Breaker game, and who is said to win it moving second.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement {
    pub maker: Player,
    pub maker_wins: bool,
    pub owned: CellSet,
    pub zone: CellSet,
    /// In a game that is stated by its graph, the two vertices that Maker is to join, unless they are its ends.
    pub between: Option<[u16; 2]>,
}

impl Statement {
    pub fn of(lemma: &Lemma) -> Statement {
        Statement {
            maker: lemma.maker,
            maker_wins: lemma.maker_wins,
            owned: lemma.owned,
            zone: lemma.zone,
            between: lemma.between,
        }
    }

    /// After the winner has taken `won`, and the loser `lost`.
    pub fn after(self, won: CellSet, lost: CellSet) -> Statement {
        Statement {
            owned: self.owned | if self.maker_wins { won } else { lost },
            zone: self.zone - won - lost,
            ..self
        }
    }
}

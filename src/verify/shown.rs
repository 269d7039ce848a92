//! What the lines above are known to show.

use super::situation::Essence;
use super::statement::Statement;
use crate::game::{CellSet, Player};

/// What a line shows, once it has been checked.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Lemma(Statement),
    Position {
        side: Player,
        essence: Essence,
        zone: CellSet,
    },
    /// Of one colour.
    Part {
        essence: Essence,
        nimber: u32,
    },
    /// That the side keeps a game's length to the bound, where the opponent is to move.
    Length {
        side: Player,
        essence: Essence,
        bound: isize,
    },
    Claim(Player),
}

impl Shown {
    /// The header is line 1.
    pub fn on_line(lines: &[Shown], line: usize) -> Option<Shown> {
        lines.get(line.checked_sub(2)?).copied()
    }
}

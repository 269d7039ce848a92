//! What the search knows of a node that it has settled.

use super::derivation::LemmaId;
use crate::game::Cells;
use crate::verify::Case;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Win<const N: usize> {
    pub maker_wins: bool,
    /// The live cells that the win needs, `cell` among them.
    pub zone: Cells<N>,
    /// The winner's move. With none, the winner wins even moving second.
    pub cell: Option<u8>,
    /// It says that the winner wins moving second, after that move.
    pub lemma: LemmaId,
}

impl<const N: usize> Win<N> {
    /// The win before the winner took `cell`.
    pub(super) fn by(self, cell: usize) -> Win<N> {
        Win {
            cell: Some(cell as u8),
            zone: self.zone.with(cell),
            ..self
        }
    }

    pub fn as_case(&self) -> Case {
        Case {
            cell: self.cell,
            lemma: self.lemma,
        }
    }
}

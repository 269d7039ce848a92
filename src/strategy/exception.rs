//! A position with its move, which comes before every rule.

use rustc_hash::FxHashSet;

use crate::base::error::{Error, Result};
use crate::catalogue::Notation;
use crate::game::{Cell, CellSet, Position};
use crate::oracle::Oracle;

/// More than a position of Sim on K10 has.
const MOST_IMAGES: usize = 4_000_000;

/// That move in that position, and their images under the symmetries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exception {
    /// Where it applies.
    pub position: Position,
    /// What to play there.
    pub cell: Cell,
}

impl Exception {
    /// As a rule list has it.
    pub fn text(&self, notation: Notation) -> String {
        format!(
            "play {} at {}",
            notation.cell_name(self.cell),
            notation.format(self.position)
        )
    }

    /// The images of its move under the symmetries that take its position to this one. There may be none.
    pub(super) fn moves_at(&self, oracle: &dyn Oracle, position: Position) -> Result<CellSet> {
        if position.ply() != self.position.ply()
            || oracle.class_key(position)? != oracle.class_key(self.position)?
        {
            return Ok(CellSet::EMPTY);
        }
        let generators = oracle.generators();
        let mut pending = vec![(self.position, self.cell)];
        let mut images: FxHashSet<_> = pending.iter().copied().collect();
        while let Some((before, cell)) = pending.pop() {
            for generator in &generators {
                let moved = |cells: CellSet| {
                    cells
                        .members()
                        .map(|cell| generator[cell].index())
                        .collect()
                };
                let image = (
                    Position::of(moved(before.first), moved(before.second)),
                    generator[cell.index()],
                );
                pending.extend(images.insert(image).then_some(image));
            }
            if images.len() > MOST_IMAGES {
                return Err(Error::too_large(format!(
                    "an exception may have at most {MOST_IMAGES} images under the symmetries"
                )));
            }
        }
        Ok(images
            .into_iter()
            .filter(|&(image, _)| image == position)
            .map(|(_, cell)| cell.index())
            .collect())
    }
}

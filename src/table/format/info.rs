//! What a table holds, in figures.

use crate::game::{Answer, Metric, Score};
use crate::table::format::{Definition, Layer};

/// A summary of a solved game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The live positions up to symmetry.
    pub classes: u64,
    /// The live positions, labelled.
    pub positions: u128,
    /// What is held for each position.
    pub metric: Metric,
    /// The value of the empty board, unless this is an endgame table.
    pub value: Option<Answer>,
    /// The order of the group that the classes are taken under.
    pub symmetries: u64,
    /// False where the game has more symmetries than are practical to use. The values are the
    /// same, and there are more classes.
    pub is_full_group: bool,
    /// The first ply that is covered: 0, except in an endgame table.
    pub from_ply: usize,
    /// One for each covered ply that has a live position.
    pub layers: Vec<Layer>,
    /// A hash of the game and its values, in hexadecimal. It is the same on every machine.
    pub digest: String,
    /// The length of the file, or 0 if the values were not kept.
    pub bytes: u64,
}

impl Info {
    pub(crate) fn new(
        definition: &Definition,
        layers: &[Layer],
        root: Option<Score>,
        digest: [u8; 32],
        bytes: u64,
    ) -> Info {
        let value = root.map(|score| definition.metric.answer(score, 0, definition.game.turns()));
        Info {
            classes: layers.iter().map(|layer| layer.classes).sum(),
            positions: layers.iter().map(|layer| layer.positions).sum(),
            metric: definition.metric,
            value,
            symmetries: definition.symmetry.group().order(),
            is_full_group: definition.is_full_group,
            from_ply: definition.from_ply,
            layers: layers
                .iter()
                .filter(|layer| layer.classes > 0)
                .copied()
                .collect(),
            digest: blake3::Hash::from(digest).to_string(),
            bytes,
        }
    }
}

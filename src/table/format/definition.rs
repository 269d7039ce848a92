//! What a table is of, and its digest.

use crate::game::symmetry::automorphisms;
use crate::game::{Game, Metric, Player};
use crate::table::format::Symmetry;

/// What a table is of: all that its index is computed from, but for the shapes.
#[derive(Debug, Clone)]
pub(crate) struct Definition {
    pub game: Game,
    pub symmetry: Symmetry,
    pub is_full_group: bool,
    pub from_ply: usize,
    pub metric: Metric,
}

impl Definition {
    pub fn new(game: &Game, metric: Metric, from_ply: usize) -> Definition {
        let (group, is_full_group) = automorphisms(game);
        Definition {
            game: game.clone(),
            symmetry: Symmetry::new(group, game.model().cells),
            is_full_group,
            from_ply,
            metric,
        }
    }

    /// Whose colour the move at `ply` adds to: the first player's is the shape, and the second's the key.
    pub fn taker(&self, ply: usize) -> Option<Player> {
        self.game.mover(ply).map(|mover| self.game.colour_of(mover))
    }

    /// Whether the file holds the scores of a covered ply. An outcome table leaves out those where
    /// the first player's turn begins, which follow from the ply after.
    pub fn stores(&self, ply: usize) -> bool {
        let movers = [ply.wrapping_sub(1), ply].map(|ply| self.taker(ply));
        self.metric == Metric::Distance
            || ply == self.from_ply
            || movers != [Some(Player::Second), Some(Player::First)]
    }

    /// The digest of a table whose slices have these hashes, in index order.
    pub(crate) fn digest<'a>(
        &self,
        slice_hashes: impl IntoIterator<Item = &'a [u8; 32]>,
    ) -> [u8; 32] {
        let mut hasher = blake3::Hasher::new();
        hasher
            .update(self.game.fingerprint())
            .update(&[self.from_ply as u8]);
        if self.metric == Metric::Outcome {
            hasher.update(b"O");
        }
        for hash in slice_hashes {
            hasher.update(hash);
        }
        hasher.finalize().into()
    }
}

pub(crate) fn slice_hash(shape: u64, scores: &[u8]) -> [u8; 32] {
    blake3::Hasher::new()
        .update(scores)
        .update(&shape.to_le_bytes())
        .finalize()
        .into()
}

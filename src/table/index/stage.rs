//! The shapes of a game, by the number of its cells.

use std::ops::RangeInclusive;

use crate::game::Game;

/// The shapes of one size.
pub(crate) struct Stage {
    /// The live shapes, in ascending order.
    pub shapes: Vec<u64>,
    /// The order of each shape's stabiliser.
    pub symmetries: Vec<u64>,
}

/// The plies at which the first player has `size` cells. The first player moves at the last of them.
pub(crate) fn stage_plies(game: &Game, size: usize) -> RangeInclusive<usize> {
    let plies_below = |size: usize| {
        (0..=game.turns())
            .take_while(|&ply| game.counts(ply)[0] < size)
            .count()
    };
    plies_below(size)..=plies_below(size + 1) - 1
}

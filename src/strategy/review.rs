//! Goes through a game that was played.

use crate::base::error::Result;
use crate::game::{Answer, Cell, Player, Position};
use crate::oracle::Oracle;

/// One move of a game, judged by an oracle.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position before the move.
    pub position: Position,
    /// Who moved.
    pub player: Player,
    /// The cell that was taken.
    pub cell: Cell,
    /// The move's value. Its plies count from `position`, the move included.
    pub value: Answer,
    /// Whether the move made the player's result worse. A slower win or a quicker loss is no mistake. In a game of length, any move that changes it is one.
    pub is_mistake: bool,
    /// The best moves.
    pub best: Vec<Cell>,
}

/// Judges each of `moves`, played from `start`. The game need not be finished.
///
/// # Errors
/// If a move is illegal, or the oracle cannot answer.
pub fn review(oracle: &dyn Oracle, start: Position, moves: &[Cell]) -> Result<Vec<ReviewedMove>> {
    let mut position = start;
    let mut judge = |&cell: &Cell| {
        let before = position;
        position = oracle.game().play(before, cell)?;
        let probe = oracle.probe(before)?;
        let value = probe
            .moves
            .iter()
            .find(|choice| choice.cell == cell)
            .map_or(probe.value, |choice| choice.value);
        Ok(ReviewedMove {
            position: before,
            player: probe.to_move.unwrap_or(Player::First),
            cell,
            value,
            is_mistake: value.winner != probe.value.winner
                || oracle.game().has_length() && value != probe.value,
            best: probe.best_moves().collect(),
        })
    };
    moves.iter().map(&mut judge).collect()
}

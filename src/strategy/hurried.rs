//! A searching player who must move in time.

use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::game::{Cell, Game, Player, Position};
use crate::oracle::Oracle;
use crate::prover::{Prover, Question};
use crate::strategy::built_in::watchful;
use crate::strategy::contract::mover;

/// The share of the time that goes to the position itself. The rest goes to its likeliest moves.
const POSITIONS_SHARE: f64 = 0.75;

/// A move within `time`, and whether it is proved to be a best one. If not, it is the likeliest move that is not
/// shown to lose.
pub(crate) fn hurried_move(
    prover: &Prover,
    position: Position,
    time: Duration,
    cancel: &Cancel,
) -> Result<(Cell, bool)> {
    let game = prover.game();
    let mover = mover(prover.game(), position)?;
    let limit = cancel.or_after(time);
    let search = |position, limit: &Cancel| prover.find(Question::at(position), limit, true);
    if !time.is_zero()
        && let Some(cell) = search(position, &cancel.or_after(time.mul_f64(POSITIONS_SHARE)))?.cell
    {
        return Ok((cell, true));
    }
    let mut moves: Vec<Cell> =
        Cell::all_in(watchful(game, position, mover, game.legal(position))).collect();
    let favourite = prover.favourite(position)?;
    moves.sort_by_cached_key(|&cell| {
        (
            Some(cell) != favourite,
            -promise(game, position, mover, cell),
        )
    });
    if game.has_length() {
        return Ok((moves[0], false));
    }
    let mut moves_lost = 0;
    for &cell in moves.iter().take_while(|_| !limit.is_cancelled()) {
        let winner = search(game.after(position, mover, cell), &limit)?
            .answer()
            .map(|answer| answer.winner);
        if winner != Some(mover.opponent().into()) {
            return Ok((cell, winner == Some(mover.into())));
        }
        moves_lost += 1;
    }
    Ok((moves[moves_lost % moves.len()], false))
}

/// The weight of the open sets through a cell, or its opposite where completing one loses.
fn promise(game: &Game, position: Position, mover: Player, cell: Cell) -> i64 {
    let weight = |player: Player| -> i64 {
        let held = game.held(position, player);
        let free = game.free(position);
        let open = game.model().sets[player as usize]
            .iter()
            .filter(|set| set.has(cell.index()) && set.is_within(held | free));
        open.map(|&set| (1_i64 << 40).unbounded_shr(2 * (set & free).len() as u32))
            .sum()
    };
    if game.completing_wins() {
        weight(mover) + weight(mover.opponent())
    } else {
        -weight(mover)
    }
}

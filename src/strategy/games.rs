//! Counts games as Table 1 of Mead, Rosa and Huang does.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::game::{Cell, Position};
use crate::oracle::{ClassKey, Oracle};
use crate::strategy::Trial;
use crate::strategy::contract::safe_moves;

/// The counts of each class, or else of each labelled position.
type Known = FxHashMap<(Option<ClassKey>, Position), [u128; 2]>;

impl<O: Oracle> Trial<'_, O> {
    /// The number of games from `start`, least and most over all ways to break the strategy's ties.
    ///
    /// A game is a labelled sequence of moves in which the opponent tries every move that does not lose
    /// at once and the strategy plays one of its tied moves. It stops when the opponent has no such move, or
    /// the game is over.
    ///
    /// # Errors
    /// If the oracle or the strategy cannot answer, there are more than 2^128 games, or the trial is cancelled.
    pub fn count_games(&self, start: Position) -> Result<RangeInclusive<u128>> {
        self.oracle.game().admit(start)?;
        let is_by_class = self.strategy.is_symmetric(self.oracle);
        self.count(start, is_by_class, &mut Known::default())
            .map(|[least, most]| least..=most)
    }

    fn count(&self, position: Position, is_by_class: bool, known: &mut Known) -> Result<[u128; 2]> {
        let game = self.oracle.game();
        let Some(mover) = game.status(position).to_move() else {
            return Ok([1, 1]);
        };
        let key = if is_by_class {
            (self.oracle.class_key(position)?, Position::START)
        } else {
            (None, position)
        };
        if let Some(&known) = known.get(&key) {
            return Ok(known);
        }
        self.cancel.check()?;
        let moves = match mover == self.side {
            true => self.strategy.choose(self.oracle, position)?,
            false => Cell::all_in(safe_moves(game, position, mover)).collect(),
        };
        let mut total: Option<[u128; 2]> = None;
        for cell in moves {
            let [least, most] =
                self.count(game.after(position, mover, cell), is_by_class, known)?;
            total = Some(match total {
                None => [least, most],
                Some(so_far) if mover == self.side => [least.min(so_far[0]), most.max(so_far[1])],
                Some(so_far) => {
                    let most = most
                        .checked_add(so_far[1])
                        .ok_or_else(|| Error::too_large("there are more than 2^128 games"))?;
                    [least + so_far[0], most]
                }
            });
        }
        let total = total.unwrap_or([1, 1]);
        known.insert(key, total);
        Ok(total)
    }
}

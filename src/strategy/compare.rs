//! A strategy's moves against optimal moves, over every class of a table.

use rayon::prelude::*;

use crate::base::error::{Error, Result};
use crate::base::threads::in_pool;
use crate::game::{Answer, Cell, Position};
use crate::strategy::{Outcome, Trial};
use crate::table::Table;

/// Slices are compared this many at a time, so that disagreements are handed over as they come.
const BATCH: usize = 32;

/// How often a strategy agrees with the table, among the classes of one ply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// The number of cells taken.
    pub ply: usize,
    /// The classes that the side to move wins.
    pub winnable: u64,
    /// Those in which every tied move keeps the win.
    pub keeps_win: u64,
    /// Those in which every tied move is also a fastest one. In an outcome table it is `keeps_win`.
    pub optimal: u64,
    /// The classes that are drawn.
    pub drawable: u64,
    /// Those in which every tied move keeps the draw.
    pub keeps_draw: u64,
}

/// A won or drawn class in which one of the strategy's moves is not a best one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The class's canonical position.
    pub position: Position,
    /// Its value.
    pub value: Answer,
    /// The strategy's moves.
    pub chosen: Vec<Cell>,
    /// The best moves.
    pub best: Vec<Cell>,
    /// The value of the worst of the strategy's moves.
    pub worst: Answer,
}

impl Agreement {
    /// The sum over several plies. Its `ply` means nothing.
    pub fn total(plies: &[Agreement]) -> Agreement {
        let sum = |count: fn(&Agreement) -> u64| plies.iter().map(count).sum();
        Agreement {
            ply: plies.first().map_or(0, |first| first.ply),
            winnable: sum(|ply| ply.winnable),
            keeps_win: sum(|ply| ply.keeps_win),
            optimal: sum(|ply| ply.optimal),
            drawable: sum(|ply| ply.drawable),
            keeps_draw: sum(|ply| ply.keeps_draw),
        }
    }
}

impl Trial<'_, Table> {
    /// Compares the strategy with the table at the canonical position of every class with its side to move,
    /// whether or not the strategy would reach it. `report` gets each disagreement, in index order.
    ///
    /// # Errors
    /// If the table or the strategy cannot answer, `report` fails, or the trial is cancelled.
    pub fn compare<E: From<Error>>(
        &self,
        mut report: impl FnMut(Disagreement) -> Result<(), E>,
    ) -> Result<Vec<Agreement>, E> {
        let table = self.oracle;
        let side = self.side;
        let mut plies = Vec::new();
        for layer in table
            .info()
            .layers
            .iter()
            .filter(|layer| table.game().mover(layer.ply) == Some(side))
        {
            let mut slices = Vec::new();
            for batch in table
                .slices_of(layer.ply)
                .collect::<Vec<u64>>()
                .chunks(BATCH)
            {
                let compared: Vec<_> = in_pool(|| {
                    batch
                        .par_iter()
                        .map(|&slice| self.compare_slice(slice))
                        .collect()
                });
                for slice in compared {
                    let (agreement, disagreements) = slice?;
                    slices.push(agreement);
                    disagreements.into_iter().try_for_each(&mut report)?;
                }
            }
            plies.push(Agreement {
                ply: layer.ply,
                ..Agreement::total(&slices)
            });
        }
        Ok(plies)
    }

    fn compare_slice(&self, slice: u64) -> Result<(Agreement, Vec<Disagreement>)> {
        let table = self.oracle;
        let side = self.side;
        let mut agreement = Agreement::default();
        let mut disagreements = Vec::new();
        table.for_each_class(slice, |position, value, moves| {
            self.cancel.check()?;
            let outcome = Outcome::of(value.winner, side);
            if outcome == Outcome::Loss {
                return Ok(());
            }
            let chosen = self.strategy.choose(table, position)?;
            let chosen_values = moves
                .iter()
                .filter(|(cell, _)| chosen.contains(cell))
                .map(|&(_, value)| value);
            let worst = chosen_values
                .min_by_key(|value| value.merit(side))
                .unwrap_or(value);
            let keeps = u64::from(worst.winner == value.winner);
            if outcome == Outcome::Win {
                agreement.winnable += 1;
                agreement.keeps_win += keeps;
                agreement.optimal += u64::from(worst == value);
            } else {
                agreement.drawable += 1;
                agreement.keeps_draw += keeps;
            }
            if worst != value {
                let best = moves
                    .iter()
                    .filter(|&&(_, other)| other == value)
                    .map(|&(cell, _)| cell)
                    .collect();
                disagreements.push(Disagreement {
                    position,
                    value,
                    chosen,
                    best,
                    worst,
                });
            }
            Ok(())
        })?;
        Ok((agreement, disagreements))
    }
}

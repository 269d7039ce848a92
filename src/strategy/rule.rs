//! One rule of a list.

use std::fmt;
use std::ops::RangeInclusive;

use super::amount::Amount;
use super::feature::{Feature, Measurer};
use crate::base::error::Result;
use crate::game::{CellSet, Cells};

/// Such as `min losers + mixed at ply 1..5`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Rule {
    pub wants_most: bool,
    /// The first is never subtracted.
    pub terms: Vec<Term>,
    pub plies: Option<RangeInclusive<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Term {
    pub is_subtracted: bool,
    pub feature: Feature,
}

impl Rule {
    pub fn applies_at(&self, ply: usize) -> bool {
        self.plies.as_ref().is_none_or(|plies| plies.contains(&ply))
    }

    pub fn measure(&self, view: &Measurer, cell: usize) -> Result<Amount> {
        self.terms.iter().try_fold(Amount::default(), |sum, term| {
            let amount = term.feature.measure(view, cell)?;
            Ok(sum + if term.is_subtracted { -amount } else { amount })
        })
    }

    /// Those of the `moves` that it likes best.
    pub fn keep(&self, view: &Measurer, moves: CellSet) -> Result<CellSet> {
        let mut failure = None;
        let measure = |cell| {
            self.measure(view, cell)
                .map_err(|error| failure = Some(error))
                .unwrap_or_default()
        };
        let kept = best_of(moves, self.wants_most, measure);
        failure.map_or(Ok(kept), Err)
    }
}

/// Those of the `moves` whose measure is the most, or else the least.
#[inline]
pub(super) fn best_of<T: PartialOrd + Copy, const N: usize>(
    moves: Cells<N>,
    wants_most: bool,
    mut measure: impl FnMut(usize) -> T,
) -> Cells<N> {
    let mut best = None;
    let mut kept = Cells::EMPTY;
    for choice in moves.members() {
        let value = measure(choice);
        if best.is_none_or(|best| {
            if wants_most {
                value > best
            } else {
                value < best
            }
        }) {
            best = Some(value);
            kept = Cells::EMPTY;
        }
        kept |= Cells::one(choice).only_if(best == Some(value));
    }
    kept
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.wants_most { "max" } else { "min" })?;
        for (place, term) in self.terms.iter().enumerate() {
            if place > 0 {
                f.write_str(if term.is_subtracted { " -" } else { " +" })?;
            }
            write!(f, " {}", term.feature.name())?;
        }
        match &self.plies {
            None => Ok(()),
            Some(plies) if plies.start() == plies.end() => write!(f, " at ply {}", plies.start()),
            Some(plies) => write!(f, " at ply {}..{}", plies.start(), plies.end()),
        }
    }
}

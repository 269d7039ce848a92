//! How far the search of a node has got, and how the transposition table keeps that.

use super::proof_numbers::Costs;
use super::tactics::Settlement;
use crate::prover::sets::state::Side;
use crate::prover::shared::transposition::{Entry, Record};

/// In the table, a zone is in the standard orientation, and no move is kept.
#[derive(Clone, Copy)]
pub(super) enum Standing<const N: usize> {
    Settled(Settlement<N>),
    Open(Costs),
}

impl<const N: usize> Entry for Standing<N> {
    #[inline(always)]
    fn to_record(self) -> Record {
        match self {
            Standing::Settled(Settlement { side, zone, .. }) => Record::Final {
                flag: side == 1,
                cell: None,
                payload: zone.resized(),
            },
            Standing::Open(costs) => Record::Provisional(costs.map(f32::to_bits)),
        }
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Self> {
        match record {
            Record::Final { flag, payload, .. } => Some(Standing::Settled(
                Settlement::of(flag.into()).using(payload.resized()),
            )),
            Record::Provisional(costs) => Some(Standing::Open(costs.map(f32::from_bits))),
            Record::Estimate(_) => None,
        }
    }
}

/// Where more turns never hurt the attacker, one entry serves for every limit. The attacker needs at least `least`
/// turns, and succeeds with `most`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    least: u32,
    most: u32,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds {
        least: 0,
        most: u32::MAX,
    };

    /// The side that succeeds with so many turns, if that is known.
    #[inline(always)]
    pub fn side(self, turns: usize, attacker: Side) -> Option<Side> {
        let turns = turns as u32;
        (turns < self.least || turns >= self.most).then_some(if turns >= self.most {
            attacker
        } else {
            1 - attacker
        })
    }

    /// Once it is known whether so many turns are enough.
    #[inline(always)]
    pub fn tightened(self, turns: usize, are_enough: bool) -> Bounds {
        match are_enough {
            true => Bounds {
                most: self.most.min(turns as u32),
                ..self
            },
            false => Bounds {
                least: self.least.max(turns as u32 + 1),
                ..self
            },
        }
    }
}

impl Entry for Bounds {
    #[inline(always)]
    fn to_record(self) -> Record {
        Record::Provisional([self.least, self.most])
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Bounds> {
        let Record::Provisional([least, most]) = record else {
            return None;
        };
        Some(Bounds { least, most })
    }
}

//! The estimated size of a proof, and how the transposition table keeps it.

use crate::game::CellSet;
use crate::prover::shared::transposition::{Entry, Record};

/// How many nodes it should take to show that we succeed.
pub(super) type Cost = f32;

pub(super) const PROVED: Cost = 0.0;
pub(super) const REFUTED: Cost = f32::INFINITY;
/// No estimate is greater, so none is ever taken for a refutation.
pub(super) const GREATEST: Cost = (1_u64 << 62) as f32;
/// A limit that no estimate reaches.
pub(super) const UNLIMITED: Cost = f32::MAX;

/// What a node counts for, in the scheduler's units.
pub(super) const WORK_A_NODE: u64 = 4000;

/// A move is **likely** if its guess is within this share of the best.
const LIKELY_SHARE: f32 = 0.3;

/// The table has a byte for an estimate: the exponent, and the two highest bits of the fraction.
const DROPPED_BITS: u32 = 21;

/// The cost of a move for which the network has this guess.
#[inline(always)]
pub(super) fn of_guess(guess: f32) -> Cost {
    // `max` comes first, since it also replaces what is not a number.
    guess.max(0.0).exp().min(GREATEST)
}

/// The greatest guess of a likely move, given the `least` of all.
#[inline(always)]
pub(super) fn likely_guess(least: f32) -> f32 {
    least + LIKELY_SHARE * (1.0 + least.max(0.0))
}

#[inline(always)]
pub(super) fn is_settled(cost: Cost) -> bool {
    cost == PROVED || cost == REFUTED
}

#[derive(Clone, Copy)]
pub(super) struct Stored(pub Cost);

impl Entry for Stored {
    #[inline(always)]
    fn to_record(self) -> Record {
        if is_settled(self.0) {
            return Record::Final {
                flag: self.0 == PROVED,
                cell: None,
                payload: CellSet::EMPTY,
            };
        }
        let above_one = self.0.clamp(1.0, GREATEST).to_bits() - 1.0_f32.to_bits();
        let half = 1 << (DROPPED_BITS - 1);
        Record::Estimate(((above_one + half) >> DROPPED_BITS) as u8)
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Self> {
        match record {
            Record::Final { flag, .. } => Some(Stored(if flag { PROVED } else { REFUTED })),
            Record::Estimate(byte) => Some(Stored(f32::from_bits(
                1.0_f32.to_bits() + (u32::from(byte) << DROPPED_BITS),
            ))),
            Record::Provisional(_) => None,
        }
    }
}

//! Stands in for `tally` on a processor that never has one.

use super::crowding::Crowding;

pub(crate) enum Tally {}

pub(super) enum Pairs {}

impl Tally {
    pub fn new(_: impl Iterator<Item = [usize; 3]>) -> Option<Tally> {
        None
    }

    pub(super) fn by_rivals(&self, _: u64, _: u64) -> [u64; 3] {
        match *self {}
    }

    pub(super) fn least_harmful(&self, _: u64, _: u64, _: u64) -> (u64, usize) {
        match *self {}
    }

    pub(super) fn pairs(&self, _: &[u8], _: u64) -> Pairs {
        match *self {}
    }

    pub(super) fn crowding(&self, _: u64, _: u64, _: &Pairs) -> Crowding {
        match *self {}
    }
}

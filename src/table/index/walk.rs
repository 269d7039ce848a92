//! Finds the prefixes of a slice's live keys, by a search that fixes the high bits from the top.

use crate::game::bits::{below, has, members, size};
use crate::table::kernel::Limits;

/// A set, split at the last bit that the search fixes before the set becomes a limit.
#[derive(Clone, Copy)]
struct Split {
    upper: u64,
    lower: u64,
}

pub(super) struct Walk {
    low_bits: usize,
    size: usize,
    /// In the order of the lowest bit of `upper`, and where each bit's begin. Those with no `upper` come last.
    splits: Vec<Split>,
    starts: [u32; 66],
    forbidden: Vec<u16>,
    /// The groups that are in force from the start.
    always_forbidden: Vec<u16>,
}

impl Walk {
    /// For the keys of `size` bits that contain none of `sets`.
    pub fn new(sets: &[u64], size: usize, low_bits: usize) -> Walk {
        let split = |&set: &u64| {
            let lower = set & below(low_bits) | set & set.wrapping_neg();
            Split {
                upper: set ^ lower,
                lower,
            }
        };
        let mut splits: Vec<Split> = sets
            .iter()
            .filter(|set| set.count_ones() as usize <= size)
            .map(split)
            .collect();
        splits.sort_unstable_by_key(|split| split.upper.trailing_zeros());
        let mut starts = [0; 66];
        let mut at = 0;
        for (bit, start) in (0..).zip(&mut starts) {
            at += splits[at..]
                .iter()
                .take_while(|split| split.upper.trailing_zeros() < bit)
                .count();
            *start = at as u32;
        }
        Walk {
            low_bits,
            size,
            splits,
            starts,
            forbidden: Vec::new(),
            always_forbidden: Vec::new(),
        }
    }

    /// Visits, in ascending order, the ways to go on from `prefix` with the bits from `low_bits` up
    /// to `undecided`. Some may turn out to have no live key.
    pub fn run(mut self, prefix: u64, undecided: usize, visit: &mut impl FnMut(u64, Limits)) {
        let barred = members(prefix)
            .chain([64])
            .fold(0, |barred, bit| self.take(prefix, bit, barred));
        self.always_forbidden = std::mem::take(&mut self.forbidden);
        if barred & prefix == 0 && size(prefix) <= self.size {
            self.descend(prefix, barred, undecided, visit);
        }
    }

    fn descend(
        &mut self,
        prefix: u64,
        barred: u64,
        undecided: usize,
        visit: &mut impl FnMut(u64, Limits),
    ) {
        let missing = self.size - size(prefix);
        if missing <= size(below(self.low_bits) & !barred) {
            let barred = (barred & below(self.low_bits)) as u16;
            visit(
                prefix,
                Limits {
                    barred,
                    forbidden: &self.forbidden,
                    always_forbidden: &self.always_forbidden,
                },
            );
        }
        let depth = self.forbidden.len();
        for bit in
            members(below(undecided) & !below(self.low_bits) & !barred).filter(|_| missing > 0)
        {
            let barred = self.take(prefix | 1 << bit, bit, barred);
            if size(below(bit) & !barred) + 1 >= missing {
                self.descend(prefix | 1 << bit, barred, bit, visit);
            }
            self.forbidden.truncate(depth);
        }
    }

    /// Adds the limits that come with `bit`, and returns the bits that are then barred.
    fn take(&mut self, prefix: u64, bit: usize, mut barred: u64) -> u64 {
        debug_assert!(bit == 64 || has(prefix, bit));
        for &Split { upper, lower } in
            &self.splits[self.starts[bit] as usize..self.starts[bit + 1] as usize]
        {
            let is_in_force = upper & !prefix == 0;
            if lower.is_power_of_two() {
                barred |= if is_in_force { lower } else { 0 };
            } else if is_in_force {
                self.forbidden.push(lower as u16);
            }
        }
        barred
    }
}

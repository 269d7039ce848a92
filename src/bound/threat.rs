//! The potential of a family of sets, in exact arithmetic.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::base::numbers::fraction;

/// Each set size, with the number of sets of that size.
pub(super) type Sizes = Vec<(usize, BigUint)>;

/// The sets that one player could complete, and the cells a turn on each side.
pub(super) struct Threat {
    pub sizes: Sizes,
    pub maker_cells: usize,
    pub blocker_cells: usize,
}

pub(super) fn sizes_of<'a>(sets: impl IntoIterator<Item = &'a Vec<usize>>) -> Sizes {
    let mut counts = BTreeMap::new();
    sets.into_iter()
        .for_each(|set| *counts.entry(set.len()).or_insert(0_usize) += 1);
    counts
        .into_iter()
        .map(|(size, count)| (size, count.into()))
        .collect()
}

/// Of the sets through the cell that has the most weight.
pub(super) fn heaviest_of(sets: &[Vec<usize>]) -> Sizes {
    let mut through: BTreeMap<usize, Vec<&Vec<usize>>> = BTreeMap::new();
    sets.iter().for_each(|set| {
        set.iter()
            .for_each(|&cell| through.entry(cell).or_default().push(set))
    });
    let top = sets.iter().map(Vec::len).max().unwrap_or(0);
    let weight = |sizes: &Sizes| {
        sizes
            .iter()
            .map(|(size, count)| count << (top - size))
            .sum::<BigUint>()
    };
    through
        .into_values()
        .map(sizes_of)
        .max_by_key(weight)
        .unwrap_or_default()
}

impl Threat {
    /// Whether, in alternate play, the potential is still below 1 after Maker's best first move, which doubles
    /// the weights of the sets through one cell.
    pub fn survives(&self, heaviest: impl FnOnce() -> Option<Sizes>) -> bool {
        let is_doubled_below = |more: Sizes| {
            Threat {
                sizes: [self.sizes.clone(), more].concat(),
                ..*self
            }
            .is_below(1)
        };
        (self.maker_cells, self.blocker_cells) == (1, 1)
            && self.is_below(1)
            && heaviest().is_some_and(is_doubled_below)
    }

    fn base_to(&self, exponent: usize) -> BigUint {
        BigUint::from(self.blocker_cells + 1).pow(exponent as u32)
    }

    /// The potential as a numerator and a denominator, where every exponent is whole.
    fn rational(&self) -> Option<(BigUint, BigUint)> {
        let top = self
            .sizes
            .iter()
            .map(|(size, _)| size / self.maker_cells)
            .max()
            .unwrap_or(0);
        let term = |(size, count): &(usize, BigUint)| {
            (size % self.maker_cells == 0)
                .then(|| count * self.base_to(top - size / self.maker_cells))
        };
        Some((
            self.sizes.iter().map(term).sum::<Option<BigUint>>()?,
            self.base_to(top),
        ))
    }

    pub fn potential(&self) -> String {
        if let Some((numerator, denominator)) = self.rational() {
            return fraction(numerator, denominator);
        }
        let term = |(size, count): &(usize, BigUint)| {
            format!(
                "{count}*{}^(-{})",
                self.blocker_cells + 1,
                fraction((*size).into(), self.maker_cells.into())
            )
        };
        self.sizes.iter().map(term).collect::<Vec<_>>().join(" + ")
    }

    /// Whether the potential is proved to be less than `1 / divisor`.
    pub fn is_below(&self, divisor: usize) -> bool {
        if let Some((numerator, denominator)) = self.rational() {
            return numerator * divisor < denominator;
        }
        // Each weight is rounded up, to 64 bits, so rounding can never prove a false claim.
        let p = self.maker_cells;
        let top = self
            .sizes
            .iter()
            .map(|(size, _)| usize::div_ceil(*size, p))
            .max()
            .unwrap_or(0);
        let scaled = |(size, count): &(usize, BigUint)| {
            let root = (self.base_to(usize::div_ceil(*size, p) * p - size) << (64 * p))
                .nth_root(p as u32)
                + 1_u8;
            count * root * self.base_to(top - usize::div_ceil(*size, p))
        };
        self.sizes.iter().map(scaled).sum::<BigUint>() * divisor < self.base_to(top) << 64
    }
}

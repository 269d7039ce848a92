//! A permutation group as a stabiliser chain.

use crate::game::bits::{below, has, mask_of, members, size};
use crate::game::symmetry::perm::{Perm, orbit_of};

/// Bounds the searches through a chain. A game with more symmetries uses a subgroup.
pub(super) const MAX_ORDER: u64 = 1 << 32;

/// Each level is the subgroup that fixes every cell above the level's base, so bases descend.
/// Every element is one product of a coset representative from each level.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    generators: Vec<Perm>,
    pub levels: Vec<Level>,
}

#[derive(Debug, Clone)]
pub(crate) struct Level {
    pub base: usize,
    /// The cells that the deeper levels leave where they are.
    pub settled: u64,
    /// One for each cell in the base's orbit, the identity first.
    pub cosets: Vec<Coset>,
}

#[derive(Debug, Clone)]
pub(crate) struct Coset {
    pub cell: usize,
    pub from_base: Perm,
    pub to_base: Perm,
}

impl Group {
    /// The generators must be strong: for every cell, those that fix all the cells above it
    /// generate the whole subgroup that does. Every search here finds them in that form.
    pub fn new(generators: Vec<Perm>) -> Group {
        let tops: Vec<Option<usize>> = generators.iter().map(Perm::highest_moved).collect();
        let mut bases = mask_of(tops.iter().flatten().copied());
        let mut levels = Vec::new();
        while let Some(base) = bases.checked_ilog2().map(|base| base as usize) {
            bases ^= 1 << base;
            let fixing_above = generators
                .iter()
                .zip(&tops)
                .filter(|(_, top)| **top <= Some(base));
            let cosets = cosets(base, fixing_above.map(|(generator, _)| generator));
            levels.push(Level {
                base,
                settled: !below(64 - bases.leading_zeros() as usize),
                cosets,
            });
        }
        Group { generators, levels }
    }

    pub fn generators(&self) -> &[Perm] {
        &self.generators
    }

    pub fn order(&self) -> u64 {
        self.levels.iter().fold(1, |order, level| {
            order.saturating_mul(level.cosets.len() as u64)
        })
    }

    pub fn is_practical(&self) -> bool {
        self.order() <= MAX_ORDER
    }

    /// Every element. Only for small groups.
    pub fn elements(&self) -> Vec<Perm> {
        self.levels
            .iter()
            .fold(vec![Perm::IDENTITY], |elements, level| {
                elements
                    .iter()
                    .flat_map(|element| {
                        level
                            .cosets
                            .iter()
                            .map(|coset| element.then(&coset.to_base))
                    })
                    .collect()
            })
    }

    /// A few elements that between them move every cell everywhere it can go.
    pub fn coset_representatives(&self) -> impl Iterator<Item = Perm> {
        self.levels
            .iter()
            .flat_map(|level| &level.cosets)
            .flat_map(|coset| [coset.to_base, coset.from_base])
    }

    /// Every image of `set`, in ascending order. The cost follows the orbit, not the group.
    pub fn orbit(&self, set: u64) -> Vec<u64> {
        self.levels.iter().fold(vec![set], |sets, level| {
            let mut images = Vec::with_capacity(sets.len() * level.cosets.len());
            for coset in &level.cosets {
                images.extend(sets.iter().map(|&set| coset.to_base.apply(set)));
            }
            images.sort_unstable();
            images.dedup();
            images
        })
    }

    /// The least image of `set`, as a number, and how many elements give it.
    pub fn least_image(&self, set: u64) -> (u64, u64) {
        let mut candidates = Vec::with_capacity(64);
        let mut images = Vec::with_capacity(64);
        candidates.push((set, 1));
        for level in &self.levels {
            // Whether an image holds the base is known before it is computed.
            let clears_base = candidates
                .iter()
                .any(|&(set, _)| level.cosets.iter().any(|coset| !has(set, coset.cell)));
            images.clear();
            for &(set, ways) in &candidates {
                let cosets = level
                    .cosets
                    .iter()
                    .filter(|coset| has(set, coset.cell) != clears_base);
                images.extend(cosets.map(|coset| (coset.to_base.apply(set), ways)));
            }
            let least = images.iter().map(|(image, _)| image & level.settled).min();
            images.retain(|(image, _)| Some(image & level.settled) == least);
            images.sort_unstable();
            let merged = |same: &[(u64, u64)]| (same[0].0, same.iter().map(|(_, ways)| ways).sum());
            candidates.clear();
            candidates.extend(images.chunk_by(|a, b| a.0 == b.0).map(merged));
        }
        candidates[0]
    }

    /// A short list such that a collection of sets is closed under the group once it has been joined
    /// with its image under each in turn. Each nearly doubles the cosets that are reached.
    pub fn doublings(&self) -> Vec<Perm> {
        let mut doublings = Vec::new();
        for level in self.levels.iter().rev() {
            let mut reached = 1_u64 << level.base;
            while size(reached) < level.cosets.len() {
                let perms = level.cosets.iter().map(|coset| coset.from_base);
                let Some(best) = perms.max_by_key(|perm| size(reached | perm.apply(reached)))
                else {
                    break;
                };
                reached |= best.apply(reached);
                doublings.push(best);
            }
        }
        doublings
    }

    /// For each cell in the orbit of `cell`, an element that takes it to `cell`.
    pub fn ways_to(&self, cell: usize) -> Vec<Perm> {
        let cosets = cosets(cell, self.generators.iter());
        cosets.into_iter().map(|coset| coset.to_base).collect()
    }

    /// One cell of each orbit within `cells`.
    pub fn orbit_leaders(&self, cells: u64) -> impl Iterator<Item = usize> {
        members(cells).filter(|&cell| cell_orbit(cell, &self.generators) & below(cell) == 0)
    }
}

/// One for each cell that `generators` can move `base` to, the identity first.
fn cosets<'a>(base: usize, generators: impl Iterator<Item = &'a Perm> + Clone) -> Vec<Coset> {
    let mut cosets = vec![Coset {
        cell: base,
        from_base: Perm::IDENTITY,
        to_base: Perm::IDENTITY,
    }];
    let mut seen = 1_u64 << base;
    let mut next = 0;
    while next < cosets.len() {
        for generator in generators.clone() {
            let cell = generator.image(cosets[next].cell);
            if !has(seen, cell) {
                seen |= 1 << cell;
                let from_base = cosets[next].from_base.then(generator);
                cosets.push(Coset {
                    cell,
                    from_base,
                    to_base: from_base.inverse(),
                });
            }
        }
        next += 1;
    }
    cosets
}

/// The cells that `generators` can move `cell` to, as a word.
pub(crate) fn cell_orbit(cell: usize, generators: &[Perm]) -> u64 {
    orbit_of(cell, generators).narrow()
}

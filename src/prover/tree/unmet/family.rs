//! The sets that are to be met, with a bit for each, and the keys of the ones that are left.
//!
//! The unmet sets fall into **parts** that share no cell. A key is the sum of a hash of each part, which does not say
//! where the part lies. So on a path, all that counts is the lengths of the gaps.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::game::symmetry::WidePerm;
use crate::game::{CellSet, Cells};
use crate::prover::sets::state::State;
use crate::prover::shared::keys::{Canonicaliser, Key, KeyFields, KeyKind, mixed};

/// The hashes of so many parts are kept, and then all are forgotten.
const MOST_KEPT: usize = 50_000;

/// Its sets are numbered, and `M` words have a bit for each.
pub(super) struct Family<'a, const M: usize> {
    sets: &'a [CellSet],
    /// The sets through each cell.
    pub met_by: Vec<Cells<M>>,
    /// The sets that share a cell with each set.
    touching: Vec<Cells<M>>,
    /// For each symmetry, the place of each set's image among the sets. There are none if the group is large.
    places: Vec<Vec<u16>>,
    canonicaliser: &'a Canonicaliser,
    /// Whether it matters how many cells make the same move.
    counts_twins: bool,
    hashes: RefCell<FxHashMap<Cells<M>, Key>>,
}

impl<'a, const M: usize> Family<'a, M> {
    /// The `sets` are in ascending order.
    pub fn new(
        sets: &'a [CellSet],
        cells: usize,
        canonicaliser: &'a Canonicaliser,
        counts_twins: bool,
    ) -> Self {
        let mut met_by = vec![Cells::EMPTY; cells];
        for (number, set) in sets.iter().enumerate() {
            set.members()
                .for_each(|cell| met_by[cell] |= Cells::one(number));
        }
        let touching = sets
            .iter()
            .map(|set| set.members().map(|cell| met_by[cell]).collect())
            .collect();
        let places_under = |symmetry: &WidePerm| -> Vec<u16> {
            sets.iter()
                .map(|&set| sets.partition_point(|&other| other < symmetry.moved(set)) as u16)
                .collect()
        };
        let symmetries = if canonicaliser.is_large() {
            Vec::new()
        } else {
            canonicaliser.steps()
        };
        let places = symmetries.iter().map(places_under).collect();
        Family {
            sets,
            met_by,
            touching,
            places,
            canonicaliser,
            counts_twins,
            hashes: RefCell::default(),
        }
    }

    #[inline(always)]
    pub fn cells_of(&self, set: usize) -> CellSet {
        self.sets[set]
    }

    pub fn unmet_at<const N: usize>(&self, state: &State<N>) -> Cells<M> {
        let taken = state.owned[0] | state.owned[1];
        Cells::below(self.sets.len()) - taken.members().map(|cell| self.met_by[cell]).collect()
    }

    /// How many of the `unmet` sets it finds that share no cell. Each of those takes a move of its own.
    #[inline(always)]
    pub fn packing(&self, mut unmet: Cells<M>) -> usize {
        let mut count = 0;
        while !unmet.is_empty() {
            unmet = unmet - self.touching[unmet.lowest()];
            count += 1;
        }
        count
    }

    #[inline(always)]
    pub fn key(&self, mut unmet: Cells<M>) -> Key {
        let mut hashes = self.hashes.borrow_mut();
        if hashes.len() > MOST_KEPT / M {
            hashes.clear();
        }
        let mut sum: Key = 0;
        while !unmet.is_empty() {
            let part = self.part_of(unmet.lowest(), unmet);
            unmet = unmet - part;
            sum = sum.wrapping_add(*hashes.entry(part).or_insert_with(|| self.hash(part)));
        }
        sum
    }

    #[inline(always)]
    fn part_of(&self, set: usize, unmet: Cells<M>) -> Cells<M> {
        let mut part = Cells::one(set);
        let mut fresh = part;
        while !fresh.is_empty() {
            fresh = (fresh
                .members()
                .map(|set| self.touching[set])
                .collect::<Cells<M>>()
                & unmet)
                - part;
            part |= fresh;
        }
        part
    }

    /// It turns the part so that its sets lie closest together, numbers them in order, and hashes its moves.
    #[inline(never)]
    fn hash(&self, part: Cells<M>) -> Key {
        let cells: CellSet = part.members().map(|set| self.sets[set]).collect();
        let turned = self.places.iter().map(|places| {
            (
                part.members().map(|set| usize::from(places[set])).collect(),
                places,
            )
        });
        let outline = |image: &Cells<M>| {
            image.members().fold(0_u64, |outline, place| {
                (outline.rotate_left(23) ^ (place - image.lowest()) as u64)
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            })
        };
        let Some((image, places)) = turned.min_by_key(|(image, _): &(Cells<M>, _)| outline(image))
        else {
            // A set that is met has a cell in no unmet one, so the part's sets are just those within its cells.
            return mixed(
                self.canonicaliser
                    .outlined_key(&KeyFields::new(KeyKind::Length, [cells], Cells::EMPTY, []))
                    .0,
            );
        };
        let rank = |set: usize| (image & Cells::below(places[set].into())).len();
        let ranked = |cell: usize| {
            (self.met_by[cell] & part)
                .members()
                .map(rank)
                .collect::<Cells<M>>()
        };
        let mut moves: Vec<Cells<M>> = cells.members().map(ranked).collect();
        if !self.counts_twins {
            moves.sort_unstable();
            moves.dedup();
        }
        let of_move = |sets: &Cells<M>| {
            sets.0
                .iter()
                .fold(Key::MAX, |hash, &word| mixed(hash ^ Key::from(word)))
        };
        mixed(moves.iter().map(of_move).fold(0, Key::wrapping_add))
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::game::{Game, Rules};

    /// Each part is a triangle of sets, some of which also have cells of their own.
    #[test]
    fn parts_with_different_moves_have_different_keys() {
        let mut keys = FxHashSet::default();
        for own_cells in [
            [0, 0, 0],
            [1, 0, 0],
            [2, 0, 0],
            [1, 1, 0],
            [0, 1, 2],
            [1, 1, 1],
        ] {
            let set = |at: usize| {
                let own = (0..own_cells[at]).map(|cell| format!("own{at}{cell}"));
                own.chain([at, (at + 1) % 3].map(|corner| format!("corner{corner}")))
                    .collect()
            };
            let sets: Vec<Vec<String>> = (0..3).map(set).collect();
            let game = Game::from_sets("triangle", Rules::Avoid, &sets, [1, 1]).unwrap();
            let canonicaliser = Canonicaliser::new(&game, false);
            let model = game.model();
            let family = Family::<1>::new(&model.sets[0], model.cells, &canonicaliser, true);
            for first in 0..3 {
                let size = model.sets[0][first].len();
                let alone = family.key(Cells::one(first));
                keys.insert((vec![size], alone));
            }
            keys.insert((own_cells.to_vec(), family.key(Cells::below(3))));
        }
        let different: FxHashSet<Key> = keys.iter().map(|&(_, key)| key).collect();
        assert_eq!(different.len(), keys.len());
    }
}

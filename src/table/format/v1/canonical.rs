//! Canonical forms and stabilisers of one set of cells. A table's shapes are found by this form, so
//! no number or choice in this file may change.
//!
//! Both walk down the stabiliser chain, guided by a colouring of the cells that no symmetry
//! changes. The colours tell most cells apart, so the walk seldom branches.
//!
//! Take four cells round a square, its eight symmetries, and the set {0, 1}. The chain has two
//! levels: four cosets choose the cell that goes to place 3, and then two choose the one for place 2.
//! Cells 0 and 1 have one colour, and 2 and 3 another. Suppose that the second is the lesser.
//!
//! ```text
//! place 3   cells 2 and 3 have the least colour    images {0,1} and, say, {1,2}: both leave 3 empty
//! place 2   of its two neighbours, the other one   {0,1} from both, so one candidate is left
//!           with the least colour
//! ```
//!
//! Any other side of the square has the same colours in other places, and ends at {0, 1} too.

use crate::game::bits::{has, members};
use crate::game::symmetry::{Group, Level, Perm, cell_orbit};

/// Is hashed into the relations, so it stays at 64 whatever the limits on games become.
const CELLS: usize = 64;

type Colours = [u32; CELLS];

/// A game's group, ready to canonicalise.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    group: Group,
    /// `relations[a][b]` is the same for all pairs that a symmetry maps to each other. On the edges
    /// of a complete graph there are three values: the same edge, adjacent edges and disjoint edges.
    relations: Vec<Colours>,
}

struct Candidate {
    image: u64,
    /// Which cell of the original set's board has moved to each place.
    source: Perm,
}

impl Symmetry {
    pub fn new(group: Group, cells: usize) -> Symmetry {
        let mut relations = vec![[0; CELLS]; cells];
        for start in (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b))) {
            let relation = mix((start.0 * CELLS + start.1) as u64) as u32 | 1;
            let mut pending = vec![start];
            while let Some((a, b)) = pending.pop() {
                if relations[a][b] == 0 {
                    relations[a][b] = relation;
                    pending.extend(
                        group
                            .generators()
                            .iter()
                            .map(|generator| (generator.image(a), generator.image(b))),
                    );
                }
            }
        }
        Symmetry { group, relations }
    }

    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The one image of `set` that stands for all its images, and a symmetry that gives it.
    pub fn canonical(&self, set: u64) -> (u64, Perm) {
        if self.group.levels.is_empty() {
            return (set, Perm::IDENTITY);
        }
        let colours = self.colours(set);
        let mut candidates = vec![Candidate {
            image: set,
            source: Perm::IDENTITY,
        }];
        let mut choices = Vec::new();
        for level in &self.group.levels {
            let colour = |candidate: &Candidate, cell: usize| colours[candidate.source.image(cell)];
            let colours_on_offer = candidates.iter().flat_map(|candidate| {
                level
                    .cosets
                    .iter()
                    .map(move |coset| colour(candidate, coset.cell))
            });
            let least_colour = colours_on_offer.min();
            choices.clear();
            for (number, candidate) in candidates.iter().enumerate() {
                let cosets = level
                    .cosets
                    .iter()
                    .filter(|coset| Some(colour(candidate, coset.cell)) == least_colour);
                choices.extend(
                    cosets.map(|coset| (coset.to_base.apply(candidate.image), number, coset)),
                );
            }
            // Candidates with the same image have the same future, so one of them is enough.
            choices.sort_unstable_by_key(|&(image, ..)| image);
            choices.dedup_by_key(|&mut (image, ..)| image);
            let least = choices[0].0 & level.settled;
            let best = choices
                .iter()
                .take_while(|(image, ..)| image & level.settled == least);
            candidates = best
                .map(|&(image, number, coset)| Candidate {
                    image,
                    source: coset.from_base.then(&candidates[number].source),
                })
                .collect();
        }
        (candidates[0].image, candidates[0].source.inverse())
    }

    /// The symmetries that map `set` to itself.
    pub fn stabiliser(&self, set: u64) -> Group {
        let search = Search {
            set,
            colours: self.colours(set),
        };
        let mut generators = Vec::new();
        for (depth, level) in self.group.levels.iter().enumerate().rev() {
            let start = Candidate {
                image: set,
                source: Perm::IDENTITY,
            };
            for number in (1..level.cosets.len()).filter(|&number| {
                search.colours[level.cosets[number].cell] == search.colours[level.base]
            }) {
                if !has(
                    cell_orbit(level.base, &generators),
                    level.cosets[number].cell,
                ) {
                    generators.extend(search.through(&start, &self.group.levels[depth..], number));
                }
            }
        }
        Group::new(generators)
    }

    /// Two rounds of refinement: each cell sums its relations to the set's cells, and then again,
    /// weighted by their first sums.
    fn colours(&self, set: u64) -> Colours {
        let width = self.relations.len().next_multiple_of(8).min(CELLS);
        let mut sums = [0_u32; CELLS];
        for cell in members(set) {
            for (sum, relation) in sums[..width].iter_mut().zip(&self.relations[cell]) {
                *sum = sum.wrapping_add(*relation);
            }
        }
        let mut colours = sums;
        for cell in members(set) {
            let weight = mix(u64::from(sums[cell])) as u32;
            for (colour, relation) in colours[..width].iter_mut().zip(&self.relations[cell]) {
                *colour = colour.wrapping_add(relation.wrapping_mul(weight));
            }
        }
        colours
    }
}

/// A depth-first search for one symmetry of a set.
struct Search {
    set: u64,
    colours: Colours,
}

impl Search {
    /// Goes on from `partial` with the given coset of the first of `levels`.
    fn through(&self, partial: &Candidate, levels: &[Level], coset: usize) -> Option<Perm> {
        let (level, deeper) = levels.split_first()?;
        let coset = &level.cosets[coset];
        if self.colours[partial.source.image(coset.cell)] != self.colours[level.base] {
            return None;
        }
        let image = coset.to_base.apply(partial.image);
        if (image ^ self.set) & level.settled != 0 {
            return None;
        }
        let next = Candidate {
            image,
            source: coset.from_base.then(&partial.source),
        };
        if image == self.set {
            return Some(next.source);
        }
        (0..deeper.first()?.cosets.len()).find_map(|coset| self.through(&next, deeper, coset))
    }
}

/// Scrambles a number.
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31)
        .wrapping_add(0x9e37_79b9)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (value ^ value >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 7
}

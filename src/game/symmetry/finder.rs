//! Finds a game's symmetries from its sets alone, by colour refinement and backtracking.

use std::borrow::Cow;

use crate::game::symmetry::Group;
use crate::game::symmetry::group::MAX_ORDER;
use crate::game::symmetry::perm::{Permutation, WidePerm, orbit_of};
use crate::game::{CellSet, Game, MAX_CELLS, Player};

/// The work allowed, in cells of sets visited. It is a count, so every machine stops at the same place.
const MAX_STEPS: usize = 150_000_000;

type Colours = [u64; MAX_CELLS];

/// The permutations that preserve each player's sets, and whether that is all of them. Where the
/// full group is too large or too hard to find, this is the subgroup that fixes the highest cells.
pub(crate) fn automorphisms(game: &Game) -> (Group, bool) {
    let (generators, is_whole) = generators_within(game, MAX_ORDER, MAX_STEPS);
    (
        Group::new(generators.iter().map(WidePerm::resized).collect()),
        is_whole,
    )
}

/// As [`automorphisms`], for any board: generators of a group of at most `most` elements, found in
/// about `most_steps`.
pub(crate) fn generators_within(
    game: &Game,
    most: u64,
    most_steps: usize,
) -> (Vec<WidePerm>, bool) {
    let mut finder = Finder {
        game,
        families: families(game),
        cells: game.model().cells,
        pinned: Vec::new(),
        steps: 0,
        most_steps,
    };
    finder.pin_from_the_top();
    let mut generators = Vec::new();
    let mut order = 1;
    for depth in (0..finder.pinned.len() - 1).rev() {
        let known = generators.len();
        match finder
            .complete_level(depth, &mut generators)
            .map(|orbit| order * orbit)
        {
            Some(larger) if larger <= most => order = larger,
            _ => {
                generators.truncate(known);
                return (generators, false);
            }
        }
    }
    (generators, true)
}

struct Finder<'a> {
    game: &'a Game,
    families: Cow<'a, [Vec<CellSet>; 2]>,
    cells: usize,
    /// The colours after each of the base cells is pinned in turn. The last are all distinct.
    pinned: Vec<Colours>,
    steps: usize,
    most_steps: usize,
}

impl Finder<'_> {
    fn pin_from_the_top(&mut self) {
        let is_barred = |cell: usize| cell < self.cells && !self.game.model().first_moves.has(cell);
        let mut colours = self.refined(std::array::from_fn(|cell| u64::from(is_barred(cell))));
        loop {
            self.pinned.push(colours);
            match self.base(&colours) {
                Some(base) => colours = self.pin(colours, base, self.pinned.len() - 1),
                None => return,
            }
        }
    }

    /// The highest cell that shares its colour with another.
    fn base(&self, colours: &Colours) -> Option<usize> {
        (0..self.cells)
            .rev()
            .find(|&cell| colours[..cell].contains(&colours[cell]))
    }

    /// Adds generators until they move the base at `depth` to every cell that any symmetry does.
    /// Returns the size of that orbit, or `None` when the steps run out.
    fn complete_level(&mut self, depth: usize, generators: &mut Vec<WidePerm>) -> Option<u64> {
        let colours = self.pinned[depth];
        let base = self.base(&colours)?;
        for cell in (0..base)
            .rev()
            .filter(|&cell| colours[cell] == colours[base])
        {
            if !orbit_of(base, generators).has(cell) {
                let moved = self.pin(colours, cell, depth);
                generators.extend(self.matching(&moved, depth + 1));
            }
        }
        (self.steps <= self.most_steps).then(|| orbit_of(base, generators).len() as u64)
    }

    /// A symmetry that carries the colours pinned at `depth` onto `colours`.
    fn matching(&mut self, colours: &Colours, depth: usize) -> Option<WidePerm> {
        let wanted = self.pinned[depth];
        if self.steps > self.most_steps || self.sorted(&wanted) != self.sorted(colours) {
            return None;
        }
        let alike = |cell: usize| {
            (0..self.cells)
                .rev()
                .filter(move |&other| colours[other] == wanted[cell])
        };
        let Some(base) = self.base(&wanted) else {
            let images: Vec<u8> = (0..self.cells)
                .flat_map(alike)
                .map(|image| image as u8)
                .collect();
            return WidePerm::from_images(&images).filter(|perm| preserves(self.game, perm));
        };
        alike(base)
            .collect::<Vec<_>>()
            .into_iter()
            .find_map(|cell| {
                let moved = self.pin(*colours, cell, depth);
                self.matching(&moved, depth + 1)
            })
    }

    fn pin(&mut self, mut colours: Colours, cell: usize, depth: usize) -> Colours {
        colours[cell] = mix(colours[cell] ^ mix(depth as u64 + 1));
        self.refined(colours)
    }

    /// Recolours each cell by the colours in its sets, until no colour splits.
    fn refined(&mut self, mut colours: Colours) -> Colours {
        loop {
            let mut next = colours.map(mix);
            for player in Player::BOTH {
                for set in &self.families[player as usize] {
                    let colour = mix(set.members().fold(player as u64, |sum, cell| {
                        sum.wrapping_add(colours[cell] | 2)
                    }));
                    set.members()
                        .for_each(|cell| next[cell] = next[cell].wrapping_add(colour));
                    self.steps += set.len();
                }
            }
            self.steps += 10 * self.cells;
            if self.distinct(&next) <= self.distinct(&colours) {
                return colours;
            }
            colours = next.map(mix);
        }
    }

    fn sorted(&self, colours: &Colours) -> Colours {
        let mut sorted = [0; MAX_CELLS];
        sorted[..self.cells].copy_from_slice(&colours[..self.cells]);
        sorted[..self.cells].sort_unstable();
        sorted
    }

    fn distinct(&self, colours: &Colours) -> usize {
        self.sorted(colours)[..self.cells].chunk_by(u64::eq).count()
    }
}

/// Whether `perm` maps each player's sets to that player's sets, and first moves to first moves.
pub(crate) fn preserves<const CELLS: usize>(game: &Game, perm: &Permutation<CELLS>) -> bool {
    let image = |set| perm.moved(set);
    let first_moves = game.model().first_moves;
    // A set that is there several times must go to one that is there as often.
    let is_there = |sets: &[CellSet], set: CellSet, times: usize| {
        sets.get(sets.partition_point(|&other| other < set) + times - 1) == Some(&set)
    };
    let keeps = |sets: &[CellSet]| {
        sets.chunk_by(CellSet::eq)
            .all(|run| is_there(sets, image(run[0]), run.len()))
    };
    let [first, second] = &*families(game);
    image(first_moves) == first_moves && keeps(first) && (first == second || keeps(second))
}

/// The two families of sets that a symmetry must keep.
fn families(game: &Game) -> Cow<'_, [Vec<CellSet>; 2]> {
    game.connections()
        .map_or(Cow::Borrowed(&game.model().sets), |(_, graphs)| {
            Cow::Owned(graphs.makers.skeleton())
        })
}

fn mix(value: u64) -> u64 {
    let value = value
        .wrapping_add(0x9e37_79b9_7f4a_7c15)
        .wrapping_mul(0xd6e8_feb8_6659_fd93);
    (value ^ value >> 32)
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        .rotate_left(29)
}

//! What the sets say about each cell: its share of the potential, its promise, and what dominates it.

use crate::game::{Cells, PerCell};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::potential::{ONE, weight_of};

pub(crate) struct Weights<const N: usize> {
    /// The share of the attacker's potential, and the merit.
    sums: PerCell<[u64; 2], N>,
    /// The cells that lie in every set through this one.
    pub company: PerCell<Cells<N>, N>,
}

impl<const N: usize> Weights<N> {
    #[inline(always)]
    pub fn new(attack: &[Cells<N>], defence: &[Cells<N>], free: Cells<N>) -> Weights<N> {
        let mut weights = Self {
            sums: PerCell::<_, N>::filled([0; 2]),
            company: PerCell::<_, N>::filled(free),
        };
        for (sets, is_attack) in [(attack, true), (defence, false)] {
            for &set in sets {
                let rest = set & free;
                let missing = (set & free).len();
                let share = if is_attack { weight_of(missing) } else { 0 };
                let merit = (1_u64 << 40 >> (2 * missing).min(36)) << u32::from(is_attack);
                for cell in rest.members() {
                    let sums = &mut weights.sums[cell];
                    *sums = [sums[0] + share, sums[1] + merit];
                    weights.company[cell] &= rest;
                }
            }
        }
        weights
    }

    #[inline(always)]
    pub fn share(&self, cell: usize) -> u64 {
        self.sums[cell][0]
    }

    /// A logarithm of the cell's weight.
    #[inline(always)]
    pub fn merit(&self, cell: usize) -> u32 {
        (self.sums[cell][1] as f32).to_bits() >> 7
    }
}

/// The cells after which the attacker, who has `attacks` turns, still has a potential of 1.
#[inline(always)]
pub(crate) fn worth_taking<const N: usize>(
    sets: &[Cells<N>],
    free: Cells<N>,
    attacks: usize,
    weights: &Weights<N>,
) -> Cells<N> {
    // A set that needs every turn is lost unless this move is in it, and then it counts double.
    let (mut lasting, mut urgent) = (0, PerCell::<_, N>::filled(0_u32));
    for &set in sets {
        let missing = (set & free).len();
        if missing < attacks {
            lasting += weight_of(missing);
        } else {
            (set & free).members().for_each(|cell| urgent[cell] += 1);
        }
    }
    if lasting >= ONE {
        return free;
    }
    let after =
        |cell: usize| lasting + weights.share(cell) + u64::from(urgent[cell]) * weight_of(attacks);
    free.members().fold(Cells::EMPTY, |cells, cell| {
        cells | Cells::one(cell).only_if(after(cell) >= ONE)
    })
}

/// Drops each set with two of `cells` to itself: the defender answers either with the other.
#[inline(always)]
pub(crate) fn without_paired<const N: usize>(
    mut sets: List,
    cells: Cells<N>,
    arena: &mut SetArena<N>,
) -> List {
    loop {
        let (once, twice) = arena
            .get(sets)
            .iter()
            .fold((Cells::EMPTY, Cells::EMPTY), |(once, twice), &set| {
                (once | set, twice | once & set)
            });
        let private = once & !twice & cells;
        if !private.has_several() {
            return sets;
        }
        let unpaired = arena.sift(sets, |set| !(set & private).has_several());
        if unpaired.len() == sets.len() {
            return sets;
        }
        sets = unpaired;
    }
}

/// Drops the sets that hold all that is left of a short set through the `newest` cell.
#[inline(always)]
pub(crate) fn without_supersets<const N: usize>(
    mut sets: List,
    newest: Cells<N>,
    free: Cells<N>,
    arena: &mut SetArena<N>,
) -> List {
    let most = 3;
    let shortened = arena.sift(sets, |set| set.meets(newest) & ((set & free).len() <= most));
    const MOST: usize = 16;
    let mut rests = [!Cells::EMPTY; MOST];
    rests
        .iter_mut()
        .zip(arena.get(shortened))
        .for_each(|(rest, &set)| *rest = set & free);
    if shortened.len() > 0 {
        sets = arena.sift(sets, |set| {
            set.meets(newest)
                | !rests
                    .iter()
                    .fold(false, |any, &rest| any | rest.is_within(set))
        });
    }
    sets
}

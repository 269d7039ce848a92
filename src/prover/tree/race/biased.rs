//! Two defences for a player who has several answers to each move: Beck's potential, and pavings.
//!
//! With `q` answers, a rest of `n` cells weighs `(1 + q)^-n`. A move adds `q` times its cell's share of the weight, and
//! each answer takes the largest share away. So if no move can bring the sum to 1, none ever will.

use crate::bound::quick_paving;
use crate::game::{CellSet, Cells, PerCell, fewest_answers};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::state::State;
use crate::prover::technique::{Technique, Techniques};

/// Far more than rounding can take off a sum.
const MARGIN: f64 = 1e-9;
/// What a search for a paving costs, for each rest.
const PAVING_WORK: u64 = 5000;
/// After a search for a paving has failed, the next few nodes get none: twice as many each time, up to this number.
const LONGEST_PAUSE: u32 = 1 << 16;

pub(super) struct BiasedDefence {
    techniques: Techniques,
    pause: u32,
    nodes_to_skip: u32,
}

impl BiasedDefence {
    pub fn new(techniques: Techniques) -> Self {
        BiasedDefence {
            techniques,
            pause: 0,
            nodes_to_skip: 0,
        }
    }

    /// Whether the mover, who has these live `sets`, is stopped.
    #[inline(never)]
    pub fn holds<const N: usize>(
        &mut self,
        state: &State<N>,
        sets: List,
        arena: &mut SetArena<N>,
    ) -> bool {
        let answers = fewest_answers(state.turns_of(state.mover()).members());
        if answers < 2 {
            return false;
        } else if self.techniques.has(Technique::Potential)
            && is_guarded(arena.get(sets), state.free, answers)
        {
            return true;
        } else if !self.techniques.has(Technique::Pairing) || self.nodes_to_skip > 0 {
            self.nodes_to_skip = self.nodes_to_skip.saturating_sub(1);
            return false;
        }
        let rests: Vec<CellSet> = arena
            .get(sets)
            .iter()
            .map(|&set| (set & state.free).resized())
            .collect();
        arena.work += PAVING_WORK * rests.len() as u64;
        let is_paved = quick_paving(&rests, answers).is_some();
        self.pause = if is_paved {
            self.pause / 2
        } else {
            (2 * self.pause + 1).min(LONGEST_PAUSE)
        };
        self.nodes_to_skip = self.pause;
        is_paved
    }
}

fn is_guarded<const N: usize>(sets: &[Cells<N>], free: Cells<N>, answers: usize) -> bool {
    let mut potential = 0.0;
    let mut shares = PerCell::<f64, N>::filled(0.0);
    for rest in sets.iter().map(|&set| set & free) {
        let weight = (1.0 + answers as f64).powi(-(rest.len() as i32));
        potential += weight;
        if potential >= 1.0 {
            return false;
        }
        rest.members().for_each(|cell| shares[cell] += weight);
    }
    free.members()
        .all(|cell| potential + answers as f64 * shares[cell] < 1.0 - MARGIN)
}

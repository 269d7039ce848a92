//! What the network is told of each cell that is safe for a player.
//!
//! A cell's **burden** is how many other safe cells it could cost that player: two for each cell that it makes unsafe,
//! and one for each rest of three through it. The features count a cell's rivals, and how many of those have little
//! burden themselves, for either player. Making such a cell unsafe is what really costs a move.

use super::board::{Bits, Triples};
use crate::game::PerCell;
use crate::prover::slots::Standoff;

/// How many numbers describe a cell, for one player.
pub const FEATURES: usize = 12;

/// The greatest burden of a light cell, and of a moderate one.
const LIGHT: usize = 2;
const MODERATE: usize = 5;

/// The rests of one player.
pub(super) struct Survey {
    /// For each safe cell, the other cells of its rests of two.
    barred: PerCell<Bits, 1>,
    /// And those of its rests of three.
    loosely_tied: PerCell<Bits, 1>,
    /// The safe cells with no burden.
    pub costless: Bits,
    light: Bits,
    moderate: Bits,
    safe: Bits,
}

impl Survey {
    pub fn new() -> Survey {
        let none = PerCell::filled(Bits::EMPTY);
        let empty = Bits::EMPTY;
        Survey {
            barred: none,
            loosely_tied: none,
            costless: empty,
            light: empty,
            moderate: empty,
            safe: empty,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, triples: &Triples, at: &Standoff<1>, player: usize) {
        let safe = at.safe[player];
        let [mut costless, mut light, mut moderate] = [Bits::EMPTY; 3];
        for cell in safe.members() {
            self.barred[cell] = triples.mates(cell, at.owned[player]) & safe;
            self.loosely_tied[cell] = triples.mates(cell, safe) & safe;
            let burden = self.burden(cell);
            costless |= Bits::one(cell).only_if(burden == 0);
            light |= Bits::one(cell).only_if(burden <= LIGHT);
            moderate |= Bits::one(cell).only_if(burden <= MODERATE);
        }
        self.safe = safe;
        self.costless = costless;
        self.light = light;
        self.moderate = moderate;
    }

    #[inline(always)]
    fn burden(&self, cell: usize) -> usize {
        2 * self.barred[cell].len() + self.loosely_tied[cell].len() / 2
    }

    /// Each is about 1 at most.
    #[inline(always)]
    pub fn features(&self, other: &Survey, cell: usize) -> [f32; FEATURES] {
        let barred = self.barred[cell];
        let tied = self.loosely_tied[cell];
        let counts = [
            barred,
            barred & other.safe,
            barred & self.light,
            barred & self.moderate,
            barred & other.light,
            barred & other.moderate,
            tied,
            tied & other.safe,
            tied & self.light,
            tied & self.moderate,
        ];
        let mut features = [1.0; FEATURES];
        for (at, cells) in counts.into_iter().enumerate() {
            let scale = if at < 6 { 0.5 } else { 0.25 };
            features[at] = cells.len() as u8 as f32 * scale;
        }
        // About the chance that the cell is in a largest safe set. The last feature stays 1.
        features[counts.len()] = 3.0 / (2.0 + self.burden(cell) as u8 as f32);
        features
    }
}

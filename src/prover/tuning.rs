//! The numbers that were fitted to measurements. They steer the search, and change no answer.

/// `benches/fit.rs` fits them again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tuning {
    /// In hundredths, what one cell fewer multiplies a rest's weight by, in Maker's order of moves.
    pub maker_base: i32,
    /// The same for Breaker, in a game with few sets for each cell.
    pub pairing_base: i32,
    /// The same in a game with many.
    pub cutting_base: i32,
    /// For each hundred live cells, the steps with no gain after which a search for pairs gives up.
    pub patience: i32,
    /// How many recent wins of each player are kept as lemmas.
    pub lemmas: i32,
    /// In a race, how hard a new node seems.
    pub first_numbers: FirstNumbers,
    /// How many children that have never been searched a node keeps open, by proof numbers.
    pub fresh_width: i32,
    /// In hundredths, how many times the next best cost a child may reach before it is left: at the attacker's turn,
    /// and at the defender's.
    pub margins: [i32; 2],
    /// How many threats one search for a run may try.
    pub threat_steps: i32,
    /// How many in a run need not build on the one before.
    pub loose_threats: i32,
    /// In hundredths, the potential below which the defender of a race first tries to hold by blocking alone.
    pub blocking_potential: i32,
    /// In avoidance, what each count of the side that has just moved is worth to that side.
    pub just_moved: SafeCounts,
    /// What each count of the side to move is worth to the side that has just moved.
    pub to_move: SafeCounts,
}

/// How the first numbers of a race follow from the two potentials. Each is in hundredths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FirstNumbers {
    /// The proof number is divided by the attacker's potential to this power,
    pub attack_for_proof: i32,
    /// and multiplied by the defender's to this one.
    pub defence_against_proof: i32,
    /// It is doubled so often for each cell at which the defender could threaten,
    pub counter: i32,
    /// and so often if the defender is to move.
    pub waiting: i32,
    /// The disproof number is multiplied by the attacker's potential to this power,
    pub attack_against_disproof: i32,
    /// and divided by the defender's to this one.
    pub defence_for_disproof: i32,
    /// It is doubled so often if the attacker has just spent a threat,
    pub attackers_threat: i32,
    /// and so often if the defender has.
    pub defenders_threat: i32,
}

/// What tells how well one side stands in an avoidance game, or else a weight for each of those counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SafeCounts {
    /// Its safe cells that are not safe for the opponent.
    pub private: i32,
    /// Those of them in none of its rests.
    pub private_costless: i32,
    /// The cells that are safe for both, and in none of its rests.
    pub shared_costless: i32,
    /// Its rests of two cells, of which neither is safe for the opponent.
    pub private_pairs: i32,
    /// Those of which one is.
    pub mixed_pairs: i32,
    /// Those of which both are.
    pub shared_pairs: i32,
    /// Its other rests.
    pub longer_rests: i32,
    /// The private cells among some that it could take all together.
    pub private_together: i32,
    /// The shared cells among those.
    pub shared_together: i32,
    /// Its rests that share no cell, each of which costs it a move.
    pub disjoint_rests: i32,
    /// The shared cells in two or more of its rests of two cells.
    pub shared_in_two_pairs: i32,
    /// The shared cells in none of those.
    pub shared_in_no_pair: i32,
    /// The most safe moves that the opponent could make.
    pub opponents_most: i32,
    /// The private cells in two or more of its rests of two cells.
    pub private_in_two_pairs: i32,
    /// The cells that are safe for both.
    pub shared: i32,
    /// For the side to move, the parity of the cells that bind nobody. For the other, the moves that it is sure of.
    pub tempo: i32,
}

impl SafeCounts {
    /// Every field, for fitting.
    #[inline(always)]
    pub fn each_mut(&mut self) -> [&mut i32; 16] {
        [
            &mut self.private,
            &mut self.private_costless,
            &mut self.shared_costless,
            &mut self.private_pairs,
            &mut self.mixed_pairs,
            &mut self.shared_pairs,
            &mut self.longer_rests,
            &mut self.private_together,
            &mut self.shared_together,
            &mut self.disjoint_rests,
            &mut self.shared_in_two_pairs,
            &mut self.shared_in_no_pair,
            &mut self.opponents_most,
            &mut self.private_in_two_pairs,
            &mut self.shared,
            &mut self.tempo,
        ]
    }

    /// The sum of each count times its weight.
    #[inline(always)]
    pub(crate) fn weighted(mut self, weights: &SafeCounts) -> i32 {
        let mut weights = *weights;
        self.each_mut()
            .into_iter()
            .zip(weights.each_mut())
            .map(|(count, weight)| *count * *weight)
            .sum()
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            maker_base: 300,
            pairing_base: 160,
            cutting_base: 200,
            patience: 200,
            lemmas: 256,
            first_numbers: FirstNumbers {
                attack_for_proof: 800,
                defence_against_proof: 400,
                counter: 30,
                waiting: 200,
                attack_against_disproof: 400,
                defence_for_disproof: 150,
                attackers_threat: 200,
                defenders_threat: -250,
            },
            fresh_width: 12,
            margins: [140, 130],
            threat_steps: 200,
            loose_threats: 9,
            blocking_potential: 165,
            just_moved: SafeCounts {
                private: 42,
                private_costless: 32,
                shared_costless: 7,
                private_pairs: -7,
                mixed_pairs: -21,
                shared_pairs: -26,
                longer_rests: 5,
                private_together: 62,
                shared_together: 19,
                disjoint_rests: -15,
                shared_in_two_pairs: -4,
                shared_in_no_pair: 0,
                opponents_most: -5,
                private_in_two_pairs: -11,
                shared: -1,
                tempo: -28,
            },
            to_move: SafeCounts {
                private: -189,
                private_costless: -4,
                shared_costless: -10,
                private_pairs: 36,
                mixed_pairs: 31,
                shared_pairs: 59,
                longer_rests: 8,
                private_together: -2,
                shared_together: 10,
                disjoint_rests: 23,
                shared_in_two_pairs: 13,
                shared_in_no_pair: -11,
                opponents_most: 7,
                private_in_two_pairs: 2,
                shared: -183,
                tempo: 44,
            },
        }
    }
}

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
    /// In hundredths, what having the move multiplies the attacker's potential by, in a first proof number.
    pub tempo: i32,
    /// Its scale, and the powers of the attacker's potential and of the defender's in it: on a lean board, and on a rich one.
    pub first_number: [[i32; 3]; 2],
    /// In avoidance, what each count of safe cells is worth to the side that has just moved: its own counts,
    /// and then those of the side to move.
    pub avoidance: [[i32; 16]; 2],
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            maker_base: 300,
            pairing_base: 160,
            cutting_base: 200,
            patience: 200,
            lemmas: 256,
            tempo: 130,
            first_number: [[1000, 4, 6], [10_000, 8, 4]],
            avoidance: [
                [42, 32, 7, -7, -21, -26, 5, 62, 19, -15, -4, 0, -5, -11, -1, -28],
                [-189, -4, -10, 36, 31, 59, 8, -2, 10, 23, 13, -11, 7, 2, -183, 44],
            ],
        }
    }
}

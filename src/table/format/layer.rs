//! The counts of one ply.

/// The live positions with one number of cells taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The number of cells taken.
    pub ply: usize,
    /// The positions up to symmetry.
    pub classes: u64,
    /// The positions, labelled.
    pub positions: u128,
    /// The classes that the first player wins.
    pub first_wins: u64,
    /// The classes that the second player wins.
    pub second_wins: u64,
    /// The classes that are drawn.
    pub draws: u64,
    /// The labelled positions that the first player wins, and the second. Format version 1 lacks them.
    pub won_positions: Option<[u128; 2]>,
}

impl Layer {
    pub(crate) fn empty(ply: usize) -> Layer {
        Layer::of(ply, [0; 3], [0; 3])
    }

    /// Both counts are by winner: first, second, draw.
    pub(crate) fn of(ply: usize, classes: [u64; 3], positions: [u128; 3]) -> Layer {
        let [first_wins, second_wins, draws] = classes;
        let won_positions = Some([positions[0], positions[1]]);
        Layer {
            ply,
            classes: classes.iter().sum(),
            positions: positions.iter().sum(),
            first_wins,
            second_wins,
            draws,
            won_positions,
        }
    }

    pub(crate) fn add(&mut self, other: &Layer) {
        self.classes += other.classes;
        self.positions += other.positions;
        self.first_wins += other.first_wins;
        self.second_wins += other.second_wins;
        self.draws += other.draws;
        self.won_positions = self
            .won_positions
            .zip(other.won_positions)
            .map(|(own, other)| [own[0] + other[0], own[1] + other[1]]);
    }
}

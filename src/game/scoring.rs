//! The ending of a game that is won on points.

use crate::game::CellSet;

/// How a player's sets give their score. No set ends such a game: the board is filled, the higher
/// score wins, and equal ones draw. Taking a cell never lowers a score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Scoring {
    /// The number of sets that are complete.
    Sets,
    /// The sets are the edges of every clique of a graph, from single edges up. The score is the
    /// number of vertices of the largest that is complete: 1, plus how many sizes of set are complete.
    Clique,
    /// The sets are the edges at each vertex of a graph. The score is the most cells held in any one.
    Degree,
}

impl Scoring {
    /// In the order of their numbers in a fingerprint and a file.
    pub const ALL: [Scoring; 3] = [Scoring::Sets, Scoring::Clique, Scoring::Degree];
}

/// One player's sets, arranged for finding a score.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Scorer {
    scoring: Scoring,
    /// The sets of each size, the smallest first.
    by_size: Vec<Vec<CellSet>>,
    /// Whether each set is known to hold one of the next smaller size, as cliques do. A proof may state any sets.
    are_nested: bool,
}

/// With more sets, finding out whether they are nested could take longer than it saves.
const MOST_NESTED: usize = 5000;

impl Scorer {
    pub fn new(scoring: Scoring, sets: &[CellSet]) -> Scorer {
        let mut sets = sets.to_vec();
        sets.sort_by_key(|set| set.len());
        let by_size: Vec<Vec<CellSet>> = sets
            .chunk_by(|a, b| a.len() == b.len())
            .map(<[_]>::to_vec)
            .collect();
        let holds_one =
            |set: &CellSet, smaller: &[CellSet]| smaller.iter().any(|other| other.is_within(*set));
        let are_nested = scoring == Scoring::Clique
            && sets.len() <= MOST_NESTED
            && by_size
                .windows(2)
                .all(|sizes| sizes[1].iter().all(|set| holds_one(set, &sizes[0])));
        Scorer {
            scoring,
            by_size,
            are_nested,
        }
    }

    pub fn score(&self, cells: CellSet) -> usize {
        let sets = self.by_size.iter().flatten();
        let is_complete = |set: &&CellSet| set.is_within(cells);
        match self.scoring {
            Scoring::Sets => sets.filter(is_complete).count(),
            Scoring::Clique => {
                let has_one = |sets: &&Vec<CellSet>| sets.iter().any(|set| is_complete(&set));
                match self.are_nested {
                    true => 1 + self.by_size.iter().take_while(has_one).count(),
                    false => 1 + self.by_size.iter().filter(has_one).count(),
                }
            }
            Scoring::Degree => sets.map(|&set| (set & cells).len()).max().unwrap_or(0),
        }
    }
}

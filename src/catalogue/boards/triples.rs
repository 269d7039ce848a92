//! The Ramsey game on triples.

use std::fmt;

use num_bigint::BigUint;
use num_integer::binomial;

use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::catalogue::boards::after;
use crate::game::Board;

const MAX_POINTS: usize = 10_000;

/// The cells are the triples of some points, and a set is all the triples of a `clique` of them.
#[derive(Clone, Copy)]
pub(crate) struct Triples {
    points: usize,
    pub clique: usize,
}

impl Triples {
    /// `None` if the text names another kind of board.
    pub fn parse(board: &str, target: Option<&str>) -> Option<Result<Triples, String>> {
        let size = |text| number(text).filter(|size| (3..=MAX_POINTS).contains(size));
        let sizes =
            size(after(board, "triples")?).zip(target.and_then(|target| size(after(target, "K")?)));
        let misspelled = || {
            format!(
                "write the board of triples as triples7:K4, with each number from 3 to {MAX_POINTS}"
            )
        };
        Some(
            sizes
                .map(|(points, clique)| Triples { points, clique })
                .ok_or_else(misspelled),
        )
    }

    pub fn cell_count(self) -> usize {
        binomial(self.points, 3)
    }

    pub fn set_size(self) -> usize {
        binomial(self.clique, 3)
    }

    pub fn set_count(self) -> BigUint {
        binomial(BigUint::from(self.points), BigUint::from(self.clique))
    }

    pub fn family(self) -> Family {
        let points: Vec<usize> = (1..=self.points).collect();
        let triples = subsets(&points, 3);
        let cells = |clique: &Vec<usize>| {
            subsets(clique, 3)
                .iter()
                .filter_map(|triple| triples.binary_search(triple).ok())
                .collect()
        };
        let names = triples
            .iter()
            .map(|triple| format!("{}-{}-{}", triple[0], triple[1], triple[2]))
            .collect();
        Family::new(
            Board::Named { names },
            subsets(&points, self.clique).iter().map(cells).collect(),
        )
    }
}

/// In lexicographic order.
fn subsets(items: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let starting_at = |at: usize| {
        subsets(&items[at + 1..], size - 1)
            .into_iter()
            .map(move |rest| [&items[at..=at], &rest].concat())
    };
    (0..(items.len() + 1).saturating_sub(size))
        .flat_map(starting_at)
        .collect()
}

impl fmt::Display for Triples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "triples{}:K{}", self.points, self.clique)
    }
}

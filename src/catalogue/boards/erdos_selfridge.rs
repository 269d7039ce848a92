//! The families with which Erdős and Selfridge show that their criterion is sharp.

use crate::base::error::{Error, Result};
use crate::base::numbers::{fraction, grouped};
use crate::catalogue::Family;
use crate::game::{Board, MAX_SETS};

/// Keeps the sum of the weights within 128 bits.
const MAX_SIZE: usize = 64;

impl Family {
    /// The family of Erdős and Selfridge with these set sizes, on which the first player wins.
    ///
    /// A set of size n weighs 2^-n, and the weights must sum to at least 1/2.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] if the weights sum to less, or the sizes are too many or too large.
    pub fn with_sizes(sizes: &[usize]) -> Result<Family> {
        let refuse = |reason: String| Error::setting(format!("bad set sizes: {reason}"));
        if sizes.len() > MAX_SETS || sizes.iter().any(|size| !(1..=MAX_SIZE).contains(size)) {
            return Err(refuse(format!(
                "give at most {} sizes, each from 1 to {MAX_SIZE}",
                grouped(MAX_SETS as u64)
            )));
        }
        let mut sizes = sizes.to_vec();
        sizes.sort_unstable();
        let top = sizes.last().copied().unwrap_or(1);
        let half = 1_u128 << (top - 1);
        // Every set holds the top cell, and then one cell of each pair below it, chosen by the binary
        // digits of the weight so far. Those digits form a complete prefix code, so whichever cell of
        // a pair the blocker takes, the other one leaves a set open.
        let mut weight = 0;
        let mut sets: Vec<Vec<String>> = Vec::new();
        for (number, &size) in sizes.iter().enumerate() {
            let paired = |level: usize| {
                format!(
                    "{}{level}",
                    if weight >> (level - 1) & 1 == 0 {
                        'a'
                    } else {
                        'b'
                    }
                )
            };
            sets.push(if weight < half {
                (top + 1 - size..=top).rev().map(paired).collect()
            } else {
                // The win is already certain. A cell of its own keeps the set from containing another.
                (1..=size)
                    .map(|cell| format!("c{}_{cell}", number + 1))
                    .collect()
            });
            weight += 1 << (top - size);
        }
        if weight < half {
            let sum = fraction(weight.into(), (half * 2).into());
            return Err(refuse(format!(
                "the weights 2^-size sum to {sum}, which is less than 1/2, so the second player can block every such family"
            )));
        }
        Family::of_names(sets.iter().map(|set| set.iter().map(String::as_str)))
            .map(Family::minimal)
            .map_err(refuse)
    }

    /// G_n of Erdős and Selfridge: `an` with one of `ai` and `bi` for every smaller i.
    pub(crate) fn erdos_selfridge(n: usize) -> Family {
        let names = (0..2 * n - 1)
            .map(|cell| format!("{}{}", ['a', 'b'][cell % 2], cell / 2 + 1))
            .collect();
        let set = |choices: usize| {
            (0..n)
                .map(|pair| 2 * pair + (choices >> pair & 1))
                .collect()
        };
        Family::new(Board::Named { names }, (0..1 << (n - 1)).map(set).collect())
    }
}

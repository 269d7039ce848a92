//! The least image of a position under a certificate's symmetries, found with no help from the solver.

use crate::game::Position;
use crate::game::symmetry::WidePerm;

/// For each cell, permutations that fix the cells before it and bring some cell to its place. Every
/// symmetry is a product of one from each list, in order.
pub(super) struct Chain(Vec<Vec<(usize, WidePerm)>>);

impl Chain {
    /// Sifts the generators, and then the products of what is kept, until nothing is new.
    pub fn new(cells: usize, generators: &[WidePerm]) -> Chain {
        let mut levels: Vec<Vec<(usize, WidePerm)>> = (0..cells)
            .map(|cell| vec![(cell, WidePerm::IDENTITY)])
            .collect();
        let mut pending = generators.to_vec();
        let mut kept = Vec::new();
        while let Some(mut perm) = pending.pop() {
            for (cell, level) in levels.iter_mut().enumerate() {
                let source = perm
                    .0
                    .iter()
                    .position(|&image| usize::from(image) == cell)
                    .unwrap_or(cell);
                match level.iter().find(|(known, _)| *known == source) {
                    _ if source == cell => {}
                    Some((_, known)) => perm = known.inverse().then(&perm),
                    None => {
                        level.push((source, perm));
                        kept.push(perm);
                        pending.extend(
                            kept.iter()
                                .flat_map(|other| [perm.then(other), other.then(&perm)]),
                        );
                        break;
                    }
                }
            }
        }
        Chain(levels)
    }

    pub fn least(&self, position: Position) -> Position {
        let colour = |position: &Position, cell: usize| {
            (!position.first.has(cell), !position.second.has(cell))
        };
        let mut candidates = vec![position];
        for level in &self.0 {
            let choices = || {
                candidates
                    .iter()
                    .flat_map(|position| level.iter().map(move |coset| (position, coset)))
            };
            let least = choices()
                .map(|(position, (source, _))| colour(position, *source))
                .min();
            let best = choices()
                .filter(|(position, (source, _))| Some(colour(position, *source)) == least);
            let image = |(position, (_, perm)): (&Position, &(usize, WidePerm))| {
                if level.len() == 1 {
                    *position
                } else {
                    position.moved(perm)
                }
            };
            candidates = best.map(image).collect();
            candidates.sort_unstable();
            candidates.dedup();
        }
        candidates[0]
    }
}

//! The prover under many settings.

use simtb::prover::Technique;
use simtb::{Game, Prover};

/// With every technique, with none, with each one off and each alone, and with a table of a few entries.
/// Only the first takes a glimpse, which would leave the others nothing to do.
pub fn provers(game: &Game) -> Vec<Prover> {
    let keeping = |is_kept: &dyn Fn(Technique) -> bool| {
        Technique::ALL
            .iter()
            .copied()
            .filter(|&technique| !is_kept(technique) || technique == Technique::Glimpse)
            .fold(Prover::new(game).memory(1 << 22), Prover::without)
    };
    // Alone, a part of the search of residuals has that search, and no other to settle a small game first.
    let alone = |one: Technique| keeping(&|other| other == one || Some(other) == one.needs());
    let varied = Technique::ALL
        .iter()
        .flat_map(|&one| [keeping(&|other| other != one), alone(one)]);
    let cramped = keeping(&|_| true).memory(600);
    [
        Prover::new(game).memory(1 << 22),
        keeping(&|_| true),
        keeping(&|_| false),
        cramped,
    ]
    .into_iter()
    .chain(varied)
    .collect()
}

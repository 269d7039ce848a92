//! The prover under many settings.

use simtb::prover::Technique;
use simtb::{Game, Oracle, Position, Prover, Question, Table};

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

/// The winner, and a move that keeps it.
#[track_caller]
pub fn assert_agrees(prover: &Prover, table: &Table, position: Position) {
    let winner = table.answer(position).unwrap().winner;
    let found = prover.prove(Question::at(position)).unwrap();
    let after = found
        .cell
        .map_or(position, |cell| table.game().play(position, cell).unwrap());
    assert_eq!(
        (found.winner(), table.answer(after).unwrap().winner),
        (Some(winner), winner),
        "{position:?} {:?}",
        table.game()
    );
}

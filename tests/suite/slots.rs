//! The pairing rule of avoidance games, and the tuned search for sets of three.

use fastrand::Rng;
use simtb::prover::Technique;
use simtb::{Game, Metric, Oracle, Position, Prover, Question, Rules, Table};

use crate::common::program::{Folder, Run};
use crate::common::proof::{Proof, assert_sound};
use crate::common::provers::provers;
use crate::common::{game, random, table_of};

/// The winner, and a move that keeps it.
#[track_caller]
fn assert_agrees(prover: &Prover, table: &Table, position: Position) {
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

#[test]
fn every_class_of_k7() {
    let table = table_of(&game("sim7"), Metric::Outcome);
    let prover = || Prover::new(table.game()).threads(1).memory(1 << 24);
    for prover in [prover(), prover().without(Technique::Triples)] {
        table
            .classes()
            .for_each(|class| assert_agrees(&prover, &table, class.unwrap().position));
    }
}

#[test]
fn random_positions_with_each_technique_off_and_alone() {
    let mut random = Rng::with_seed(36);
    for (name, least_plies) in [
        ("sim8", 9),
        ("avoid:K7:C4", 5),
        ("avoid:4x4:3", 2),
        ("avoid:4x5:4", 8),
        ("avoid:18:AP3", 2),
        ("avoid:PG3", 0),
    ] {
        let table = table_of(&game(name), Metric::Outcome);
        for prover in provers(table.game()) {
            for plies in least_plies..least_plies + 4 {
                assert_agrees(
                    &prover,
                    &table,
                    random::position(table.game(), plies, &mut random),
                );
            }
        }
    }
}

/// Sets of three, or of mixed sizes, that both players avoid.
fn random_game(random: &mut Rng, most_cells: usize) -> Game {
    let cells = random.usize(7..=most_cells);
    let sizes = if random.bool() { 3..=3 } else { 2..=4 };
    let count = random.usize(cells..3 * cells);
    let set = |_| {
        let size = random.usize(sizes.clone());
        random
            .choose_multiple(0..cells, size)
            .iter()
            .map(|cell| format!("c{cell}"))
            .collect()
    };
    let sets: Vec<Vec<String>> = (0..count).map(set).collect();
    Game::from_sets("random", Rules::Avoid, &sets, [1, 1]).unwrap()
}

#[test]
fn random_families_agree_with_their_tables() {
    let mut random = Rng::with_seed(37);
    for _ in 0..150 {
        let table = table_of(&random_game(&mut random, 14), Metric::Outcome);
        for memory in [1 << 22, 2000] {
            let prover = Prover::new(table.game()).memory(memory);
            (0..8).for_each(|plies| {
                assert_agrees(
                    &prover,
                    &table,
                    random::position(table.game(), plies, &mut random),
                )
            });
        }
    }
}

#[test]
fn the_reason_shows_only_what_is_true() {
    let mut random = Rng::with_seed(38);
    let mut proofs = Vec::new();
    for _ in 0..150 {
        let game = random_game(&mut random, 11);
        proofs.push(Proof::of(
            &game,
            Question::at(random::position(&game, random.usize(2..5), &mut random)),
        ));
    }
    proofs.retain(|proof| proof.body.contains("slots:"));
    assert!(proofs.len() > 80, "{}", proofs.len());
    assert_sound(&proofs, 4, &mut random);
}

/// The network's sums are taken in one order, so even the count of nodes is the same.
#[test]
fn every_kernel_searches_alike() {
    let folder = Folder::new();
    let reply = |kernel: &str| {
        Run::of(
            folder
                .command("prove sim8 --threads 1 --json")
                .env("SIMTB_KERNEL", kernel),
            "",
        )
    };
    let portable = reply("portable").lines(0);
    // A kernel that this processor lacks is refused.
    for run in ["avx2", "avx512"]
        .map(reply)
        .iter()
        .filter(|run| run.status != 2)
    {
        assert_eq!(run.lines(0), portable);
    }
}

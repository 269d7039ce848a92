//! The pairing rule of avoidance games, and the tuned search for sets of three.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use rayon::prelude::*;
use simtb::prover::Technique;
use simtb::{Game, Metric, Position, Prover, Question, Rules, Winner};

use crate::common::program::{Folder, Run};
use crate::common::proof::{Proof, assert_sound};
use crate::common::provers::{assert_agrees, provers};
use crate::common::{game, random, table_of};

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

/// These searches are long enough to be planned.
#[test]
fn the_openings_of_k8_with_and_without_a_plan() {
    let table = table_of(&game("sim8"), Metric::Outcome);
    let mut random = Rng::with_seed(39);
    let mut changed_searches = 0;
    for plies in [0, 1, 2, 3, 4, 4, 5, 5] {
        let position = random::position(table.game(), plies, &mut random);
        let prover = |threads| Prover::new(table.game()).threads(threads);
        let [planned, unplanned] = [prover(1), prover(1).without(Technique::Plan)];
        for prover in [&planned, &unplanned, &prover(2), &prover(2).memory(1 << 16)] {
            assert_agrees(prover, &table, position);
        }
        changed_searches += usize::from(planned.work() != unplanned.work());
    }
    assert!(changed_searches >= 2, "{changed_searches}");
}

/// A thread that waits for its plan must not take on another search, which may need the table to grow.
#[test]
fn planned_searches_run_side_by_side() {
    let table = table_of(&game("sim8"), Metric::Outcome);
    let mut random = Rng::with_seed(40);
    let positions =
        Vec::from_iter((0..64).map(|at| random::position(table.game(), at % 4, &mut random)));
    let prover = Prover::new(table.game()).threads(2);
    positions
        .par_iter()
        .for_each(|&position| assert_agrees(&prover, &table, position));
}

#[test]
fn the_estimate_of_what_is_left_is_about_right() {
    let estimates = Arc::new(Mutex::new(Vec::new()));
    let noted = estimates.clone();
    let prover = Prover::new(&game("sim9"))
        .threads(1)
        .on_progress(move |finding| {
            let total = finding.nodes_left.map(|left| finding.nodes + left);
            noted.lock().unwrap().extend(total);
        });
    let found = prover.prove(Question::at(Position::START)).unwrap();
    assert_eq!(
        (found.winner(), found.nodes_left),
        (Some(Winner::Second), None)
    );
    let estimates = estimates.lock().unwrap();
    assert!(!estimates.is_empty());
    for total in estimates.iter() {
        assert!(
            (found.nodes / 3..found.nodes * 3).contains(total),
            "{total} {}",
            found.nodes
        );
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

//! Lu's criterion: the potential as a defence where completing a set loses.

use std::collections::BTreeSet;

use fastrand::Rng;
use simtb::{Cell, Game, Player, Position, Prover, Question, Rules, Table, Winner};

use crate::common::proof::{Proof, assert_sound};
use crate::common::provers::assert_agrees;
use crate::common::{game, random};

/// Its potential is near 1, where the criterion starts to fail.
fn random_game(random: &mut Rng) -> Game {
    let rules = random.choice([Rules::Avoid, Rules::AvoiderEnforcer, Rules::EnforcerAvoider]);
    let bias = random.choice([[1, 1], [1, 1], [1, 1], [1, 2], [2, 1]]);
    Game::from_sets(
        "random",
        rules.unwrap(),
        &random_sets(random),
        bias.unwrap(),
    )
    .unwrap()
}

fn random_sets(random: &mut Rng) -> Vec<Vec<String>> {
    let cells = random.usize(8..=13);
    let count = random.usize(6..=24);
    let set = |_| {
        let size = random.usize(3..=5);
        let members = random.choose_multiple(0..cells, size);
        members.iter().map(|cell| format!("c{cell}")).collect()
    };
    (0..count).map(set).collect()
}

#[test]
fn the_winner_and_the_move_agree_with_tables() {
    let mut random = Rng::with_seed(1991);
    for _ in 0..150 {
        let table = Table::solve(&random_game(&mut random)).unwrap();
        let game = table.game();
        let prover = Prover::new(game).threads(1).memory(1 << 22);
        for plies in 0..8 {
            let position = random::position(game, plies, &mut random);
            assert_agrees(&prover, &table, position);
        }
    }
}

#[test]
fn the_reason_holds_only_where_it_is_true() {
    let mut random = Rng::with_seed(1992);
    let mut proofs = Vec::new();
    for _ in 0..200 {
        let game = random_game(&mut random);
        let position = random::position(&game, random.usize(..5), &mut random);
        proofs.push(Proof::of(&game, Question::at(position)));
    }
    proofs.retain(|proof| proof.body.contains(" lu"));
    assert!(proofs.len() > 40, "{}", proofs.len());
    assert_sound(&proofs, 4, &mut random);
}

/// Whether Avoider, who has `owned` and follows the rule as `explain` words it, lasts against every Enforcer.
fn lasts(sets: &[u64], owned: u64, free: u64) -> bool {
    let cells = |mask: u64| {
        (0..64)
            .map(|at| 1_u64 << at)
            .filter(move |cell| mask & cell != 0)
    };
    cells(free).all(|taken| {
        let free = free & !taken;
        let open = sets.iter().filter(|&set| set & !(owned | free) == 0);
        let all: BTreeSet<u64> = open.map(|set| set & free).collect();
        let is_minimal = |&rest: &u64| all.iter().all(|&other| other == rest || other & !rest != 0);
        let rests: Vec<u64> = all.iter().copied().filter(is_minimal).collect();
        let weight = |cell: &u64| -> u64 {
            let through = rests.iter().filter(|&rest| rest & cell != 0);
            through.map(|rest| 1 << (20 - rest.count_ones())).sum()
        };
        let safe = cells(free).filter(|cell| !rests.contains(cell));
        match safe.min_by_key(weight) {
            Some(cell) => lasts(sets, owned | cell, free & !cell),
            None => free == 0,
        }
    })
}

#[test]
fn the_rule_that_is_explained_works() {
    let mut random = Rng::with_seed(1993);
    let mut followed = 0;
    for _ in 0..150 {
        let sets = random_sets(&mut random);
        let game = Game::from_sets("random", Rules::EnforcerAvoider, &sets, [1, 1]).unwrap();
        let proof = Proof::of(&game, Question::at(Position::START));
        if proof.body.trim() == "claim second lu" {
            let board = (1 << game.cells().count()) - 1;
            let mask = |set: Vec<Cell>| set.iter().map(|cell| 1 << cell.index()).sum();
            let masks: Vec<u64> = game.sets(Player::Second).map(mask).collect();
            assert!(lasts(&masks, 0, board), "{game:?}");
            followed += 1;
        }
    }
    assert!(followed > 10, "{followed}");
}

/// Twelve lines of five cells weigh 12/32.
#[test]
fn a_sparse_board_needs_no_search() {
    let prover = Prover::new(&game("avoid:5x5:5"));
    let found = prover.prove(Question::at(Position::START)).unwrap();
    assert_eq!((found.winner(), found.nodes), (Some(Winner::Draw), 0));
}

//! Lu's criterion: the potential as a defence where completing a set loses.

use fastrand::Rng;
use simtb::{Game, Oracle, Position, Prover, Question, Rules, Table, Winner};

use crate::common::proof::{Proof, assert_sound};
use crate::common::{game, random};

/// Its potential is near 1, where the criterion starts to fail.
fn random_game(random: &mut Rng) -> Game {
    let cells = random.usize(8..=13);
    let rules = random.choice([Rules::Avoid, Rules::AvoiderEnforcer, Rules::EnforcerAvoider]);
    let bias = random.choice([[1, 1], [1, 1], [1, 1], [1, 2], [2, 1]]);
    let count = random.usize(6..=24);
    let set = |_| {
        let size = random.usize(3..=5);
        let members = random.choose_multiple(0..cells, size);
        members.iter().map(|cell| format!("c{cell}")).collect()
    };
    let sets: Vec<Vec<String>> = (0..count).map(set).collect();
    Game::from_sets("random", rules.unwrap(), &sets, bias.unwrap()).unwrap()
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
            let winner = table.answer(position).unwrap().winner;
            let found = prover.prove(Question::at(position)).unwrap();
            assert_eq!(found.winner(), Some(winner), "{position:?} {game:?}");
            if let Some(cell) = found.cell {
                let after = game.play(position, cell).unwrap();
                assert_eq!(table.answer(after).unwrap().winner, winner);
            }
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

/// Twelve lines of five cells weigh 12/32.
#[test]
fn a_sparse_board_needs_no_search() {
    let prover = Prover::new(&game("avoid:5x5:5"));
    let found = prover.prove(Question::at(Position::START)).unwrap();
    assert_eq!((found.winner(), found.nodes), (Some(Winner::Draw), 0));
}

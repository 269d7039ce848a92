//! Breaker's defences under a bias: pavings, and Beck's potential.

use fastrand::Rng;
use serde_json::json;
use simtb::{Cancel, Game, Oracle, Player, Position, Prover, Question, Rules, Table, Winner};

use crate::common::program::Folder;
use crate::common::proof::{Proof, assert_sound, by_all};
use crate::common::{assert_has, game, random};

fn random_game(random: &mut Rng) -> Game {
    let cells = random.usize(7..=12);
    let size = random.usize(2..=3);
    let count = random.usize(4..=[cells, 4 * cells][size - 2]);
    let set = |_| {
        random
            .choose_multiple(0..cells, size)
            .iter()
            .map(|cell| format!("c{cell}"))
            .collect()
    };
    let sets: Vec<Vec<String>> = (0..count).map(set).collect();
    Game::from_sets(
        "random",
        Rules::MakerBreaker,
        &sets,
        [1, random.usize(2..=3)],
    )
    .unwrap()
}

#[test]
fn the_search_and_the_reasons_agree_with_tables() {
    let mut random = Rng::with_seed(35);
    let mut proofs = Vec::new();
    for _ in 0..300 {
        let table = Table::solve(&random_game(&mut random)).unwrap();
        let position = random::position(table.game(), random.usize(..6), &mut random);
        let proof = Proof::of(table.game(), Question::at(position));
        assert_eq!(
            proof.head["winner"],
            table.answer(position).unwrap().winner.as_str()
        );
        proofs.push(proof);
    }
    let with = |reason: &str| {
        proofs
            .iter()
            .filter(|proof| proof.body.contains(reason))
            .count()
    };
    assert!(
        with("paving:") > 10 && with("beck") > 20,
        "{} {}",
        with("paving:"),
        with("beck")
    );
    proofs.retain(|proof| proof.body.contains("paving:") || proof.body.contains("beck"));
    assert_sound(&proofs, 4, &mut random);
}

#[test]
fn neither_reason_holds_with_fewer_answers() {
    let proofs = [
        "maker-breaker:4x4:V3:bias=1-2",
        "maker-breaker:3x4:3:bias=1-3",
    ]
    .map(|name| {
        let proof = Proof::named(name);
        let turns: Vec<&str> = ["first", "second"]
            .into_iter()
            .cycle()
            .take(proof.head["turns"].as_array().unwrap().len())
            .collect();
        proof
            .with("game", json!("mine"))
            .with("turns", json!(turns))
    });
    assert_eq!(by_all(&proofs), [false, false]);
}

/// By trying every set of pairs.
fn has_paving(sets: &[u64], partners: usize, chosen: &mut Vec<u64>) -> bool {
    let Some(set) = sets
        .iter()
        .find(|&set| chosen.iter().all(|pair| pair & !set != 0))
    else {
        return true;
    };
    let has_room = |cell: &u64| {
        set & cell != 0 && chosen.iter().filter(|&pair| pair & cell != 0).count() < partners
    };
    let cells: Vec<u64> = (0..64).map(|cell| 1 << cell).filter(has_room).collect();
    (0..cells.len())
        .flat_map(|high| (0..high).map(move |low| (low, high)))
        .any(|(low, high)| {
            chosen.push(cells[low] | cells[high]);
            let is_found = has_paving(sets, partners, chosen);
            chosen.pop();
            is_found
        })
}

#[test]
fn a_paving_is_found_just_if_there_is_one() {
    let mut random = Rng::with_seed(36);
    let mut found = [0; 2];
    for _ in 0..150 {
        let game = random_game(&mut random);
        let sets = crate::common::set_masks(&game);
        let partners = (1..)
            .take_while(|&ply| game.mover(ply) == Some(Player::Second))
            .count();
        let pairs = game.pairing(Position::START, &Cancel::new()).unwrap();
        assert_eq!(
            pairs.is_some(),
            has_paving(&sets, partners, &mut Vec::new()),
            "{game:?}"
        );
        found[usize::from(pairs.is_some())] += 1;
        let Some(pairs) = pairs else { continue };
        assert!(
            game.cells()
                .all(|cell| pairs.iter().filter(|pair| pair.contains(&cell)).count() <= partners)
        );
        assert!(sets.iter().all(|set| {
            pairs
                .iter()
                .any(|pair| pair.iter().all(|cell| set >> cell.index() & 1 == 1))
        }));
    }
    assert!(found[0] > 20 && found[1] > 20, "{found:?}");
}

#[test]
fn large_boards_need_no_search() {
    for name in [
        "maker-breaker:10x10:V3:bias=1-2",
        "maker-breaker:10x10:I3:bias=1-2",
    ] {
        let found = Prover::new(&game(name))
            .prove(Question::at(Position::START))
            .unwrap();
        assert_eq!(found.winner(), Some(Winner::Second));
        assert!(found.nodes < 1000, "{}", found.nodes);
    }
    let folder = Folder::new();
    assert_has(
        folder.run("pair maker-breaker:6x6:V3:bias=1-2").stdout,
        "all of its partners",
    );
    assert_has(
        folder.run("explain maker-breaker:6x6:V3:bias=1-2").stdout,
        "all of its partners",
    );
    assert_eq!(
        folder.json("explain maker-breaker:4x4:3:bias=1-5")["tree"]["end"],
        "beck"
    );
}

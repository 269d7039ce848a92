//! Games on a graph, against plain minimax, the listed game and known theorems.

use fastrand::Rng;
use serde_json::json;
use simtb::prover::Technique;
use simtb::{Game, Oracle, Player, Position, Prover, Question, Winner};

use crate::common::minimax::{Minimax, joins, masks, minimal};
use crate::common::program::{Folder, Run};
use crate::common::proof::{Proof, assert_sound, by_all};
use crate::common::provers::provers;
use crate::common::{assert_has, game, random};

/// The game between `s` and `t` on a random graph, with its vertices or its edges as the cells.
fn random_game(random: &mut Rng) -> Option<(Game, Minimax)> {
    let is_of_edges = random.u8(..3) == 0;
    let inner = if is_of_edges {
        random.usize(2..=4)
    } else {
        random.usize(4..=10)
    };
    let names: Vec<String> = (0..inner)
        .map(|vertex| format!("v{vertex}"))
        .chain(["s".into(), "t".into()])
        .collect();
    let mut edges: Vec<[usize; 2]> = (0..inner)
        .flat_map(|low| (low + 1..inner + 2).map(move |high| [low, high]))
        .collect();
    random.shuffle(&mut edges);
    edges.truncate(if is_of_edges {
        random.usize(5..=11)
    } else {
        random.usize(2 * inner - 2..=3 * inner)
    });
    let folder = Folder::new();
    folder.write(
        "graph.edges",
        edges
            .iter()
            .map(|&[u, v]| format!("{} {}\n", names[u], names[v]))
            .collect::<String>(),
    );
    let rules = *random.choice(&["maker-breaker", "breaker-maker"]).unwrap();
    let target = if is_of_edges {
        "edge-path"
    } else {
        "vertex-path"
    };
    let game: Game = format!(
        "{rules}:@{}:{target}=s-t",
        folder.path("graph.edges").display()
    )
    .parse()
    .ok()?;
    let cells: Vec<String> = game
        .cells()
        .map(|cell| game.notation().cell_name(cell))
        .collect();
    let vertex = |name: &str| 1_u64 << names.iter().position(|known| known == name).unwrap();
    let ends = [vertex("s"), vertex("t")];
    let has_path = |&held: &u64| {
        let held = (0..cells.len())
            .filter(|cell| held >> cell & 1 == 1)
            .map(|cell| cells[cell].split('-').map(vertex).sum::<u64>());
        match is_of_edges {
            true => joins(&held.collect::<Vec<_>>(), ends, (1 << names.len()) - 1),
            false => joins(
                &edges
                    .iter()
                    .map(|[u, v]| 1 << u | 1 << v)
                    .collect::<Vec<_>>(),
                ends,
                held.chain(ends).sum(),
            ),
        }
    };
    let mut minimax = Minimax::new(
        rules,
        cells.len(),
        minimal((0..1 << cells.len()).filter(has_path)),
        [1, 1],
    );
    minimax.breaker_with_goal = Some(usize::from(rules == "maker-breaker"));
    Some((game, minimax))
}

#[test]
fn random_graphs_under_every_technique() {
    let mut random = Rng::with_seed(35);
    let mut wins = [0; 2];
    for _ in 0..250 {
        let Some((game, mut minimax)) = random_game(&mut random) else {
            continue;
        };
        for (at, prover) in provers(&game).into_iter().enumerate() {
            let position = random::position(&game, random.usize(..4), &mut random);
            let value = minimax.value(masks(position));
            let found = prover.prove(Question::at(position)).unwrap();
            assert_eq!(found.winner(), Some(value.winner), "{position:?} {game:?}");
            let after = found
                .cell
                .map_or(position, |cell| game.play(position, cell).unwrap());
            assert_eq!(minimax.value(masks(after)).winner, value.winner);
            if at == 0 {
                assert_eq!(
                    prover
                        .prove(Question::at(position).exact(true))
                        .unwrap()
                        .answer(),
                    Some(value)
                );
                wins[usize::from(
                    (value.winner == Winner::First) == game.name().starts_with("maker"),
                )] += 1;
            }
        }
    }
    assert!(wins[0] > 40 && wins[1] > 40, "{wins:?}");
}

#[test]
fn boards_agree_with_their_listed_games() {
    let mut random = Rng::with_seed(36);
    for name in [
        "hex5",
        "hex6",
        "achieve:hex4x4",
        "maker-breaker:hex4x6",
        "breaker-maker:hex6x5",
        "bridgit3",
        "breaker-maker:bridgit4",
        "maker-breaker:P4xP4:edge-path=1-16",
        "maker-breaker:Q4:vertex-path=1-16",
    ] {
        let game = game(name);
        let listed = Prover::new(&game).without(Technique::Connections);
        let provers = provers(&game);
        let on_graph: Vec<&Prover> = provers.iter().step_by(2).collect();
        for plies in (2..12).cycle().take(30) {
            let position = random::position(&game, plies, &mut random);
            let winner = listed.answer(position).unwrap().winner;
            let prover = if plies < 10 {
                &provers[0]
            } else {
                random.choice(&on_graph).unwrap()
            };
            let found = prover.prove(Question::at(position)).unwrap();
            assert_eq!(
                found.winner(),
                Some(winner),
                "{name} {}",
                game.notation().format(position)
            );
            let after = found
                .cell
                .map_or(position, |cell| game.play(position, cell).unwrap());
            assert_eq!(listed.answer(after).unwrap().winner, winner);
        }
    }
}

/// Whoever starts wins a square board, and the player with the shorter way wins any other.
#[test]
fn known_results_with_any_threads_and_memory() {
    for (name, winner) in [
        ("hex7", Winner::First),
        ("breaker-maker:hex7x7", Winner::First),
        ("maker-breaker:hex7x6", Winner::Second),
        ("breaker-maker:hex6x7", Winner::Second),
        ("bridgit4", Winner::First),
    ] {
        for (threads, memory) in [(1, 1 << 28), (3, 1 << 28), (2, 400_000)] {
            let prover = Prover::new(&game(name)).threads(threads).memory(memory);
            assert_eq!(
                prover.answer(Position::START).unwrap().winner,
                winner,
                "{name}"
            );
        }
    }
}

#[test]
fn proofs_state_the_graph_and_show_only_what_is_true() {
    let mut random = Rng::with_seed(37);
    let mut proofs = Vec::new();
    for _ in 0..100 {
        let Some((game, _)) = random_game(&mut random) else {
            continue;
        };
        proofs.push(Proof::of(
            &game,
            Question::at(random::position(&game, random.usize(1..4), &mut random)),
        ));
    }
    assert!(
        proofs
            .iter()
            .all(|proof| proof.head["connection"].is_object() && proof.is_true())
    );
    assert_sound(&proofs, 5, &mut random);
}

/// These boards are too large for minimax, so the checkers are the judges.
#[test]
fn proofs_of_hex_for_either_side() {
    let mut random = Rng::with_seed(38);
    let hex = game("hex5");
    let mut proofs: Vec<Proof> = (0..60)
        .map(|round| {
            Proof::of(
                &hex,
                Question::at(random::position(&hex, round % 8, &mut random)),
            )
        })
        .collect();
    proofs.extend(["hex6", "bridgit3"].map(Proof::named));
    proofs.push(Proof::of(
        &hex,
        Question::handicap(&[], &[], Player::Second),
    ));
    for rule in ["done", "block", "series", "cases", "pair", "like"] {
        assert!(
            proofs.iter().any(|proof| proof.body.contains(rule)),
            "{rule}"
        );
    }
    assert!(by_all(&proofs).into_iter().all(|is_accepted| is_accepted));
    let other_graph = proofs[0].with("game", json!("maker-breaker:P5xP5:vertex-path=1-25"));
    assert!(
        !other_graph
            .check_with(crate::common::proof::by_rust)
            .faults
            .is_empty()
    );
}

/// It takes a board of this size for a lemma to serve where cells of its zone are filled in.
#[test]
fn lemmas_carry_over_between_positions_of_hex_6x6() {
    let mut random = Rng::with_seed(39);
    let hex = game("hex6");
    for round in 0..40 {
        let position = random::position(&hex, 3 + round % 3, &mut random);
        let proof = Proof::of(&hex, Question::at(position));
        assert!(
            proof
                .check_with(crate::common::proof::by_rust)
                .faults
                .is_empty()
        );
    }
}

#[test]
fn a_late_position_of_a_large_board() {
    let folder = Folder::new();
    // Each stone of the first player's makes a bridge with the next.
    let late = "-g hex13 'j2 i4 h6 g8 f10 e12 / a1 a2 a3 m13 m12 m11'";
    let probe = folder.json(&format!("probe {late}"));
    assert_eq!(
        json!([probe["winner"], probe["plies"], probe["source"]]),
        json!(["first", null, "prover"])
    );
    assert_has(folder.run(&format!("draw {late}")).stdout, "<svg");
    assert_has(folder.refusal("prove hex8 --exact"), "too many to list");
    assert_has(
        folder.refusal("check safe -g hex8 --certificate c.json"),
        "too many to list",
    );
    let played = Run::of(&mut folder.command("play -g hex11 --time 50ms"), "f6\n");
    assert_has(played.stdout, "plays");
}

#[test]
fn the_ends_of_a_path_follow_the_numbering() {
    let folder = Folder::new();
    let winner =
        |arguments: &str| folder.json(&format!("prove maker-breaker:{arguments}"))["role"].clone();
    assert_eq!(
        [
            winner("P4:vertex-path=1-3"),
            winner("P4:vertex-path=0-3 --zero-based")
        ],
        ["maker", "breaker"]
    );
    assert_has(
        folder.refusal("prove maker-breaker:P4:vertex-path=2-2"),
        "must differ",
    );
    assert_has(
        folder.refusal("prove maker-breaker:P4:vertex-path=2-3"),
        "adjacent",
    );
    assert_has(
        folder.refusal("prove maker-breaker:P4:edge-path=1-5"),
        "vertices",
    );
}

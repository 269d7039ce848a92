//! Boards whose cells are vertices, against plain minimax on sets that are listed from the definitions.

use fastrand::Rng;
use serde_json::json;
use simtb::game::{OutcomeClass, Role};
use simtb::prover::Technique;
use simtb::{Game, Player, Prover, Question, Table, Winner};

use crate::common::minimax::{Minimax, RULES, masks};
use crate::common::program::Folder;
use crate::common::proof::{Proof, by_python, checked_by_both};
use crate::common::{assert_has, game, random, set_masks};

const TARGETS: [&str; 3] = ["dominating-set", "total-dominating-set", "resolving-set"];

/// A graph with no isolated vertex, as its distances, and as an edge list in the folder's `g.edgelist`.
fn random_graph(folder: &Folder, random: &mut Rng) -> Vec<Vec<usize>> {
    let order = random.usize(2..9);
    let mut distances: Vec<Vec<usize>> = (0..order)
        .map(|u| (0..order).map(|v| if u == v { 0 } else { order }).collect())
        .collect();
    let tree: Vec<_> = (1..order).map(|v| (random.usize(..v), v)).collect();
    let more: Vec<_> = (0..random.usize(..order))
        .map(|_| (random.usize(..order), random.usize(..order)))
        .collect();
    let edges: Vec<_> = tree
        .into_iter()
        .chain(more)
        .filter(|(u, v)| u != v)
        .collect();
    folder.write(
        "g.edgelist",
        edges
            .iter()
            .map(|(u, v)| format!("v{u} v{v}\n"))
            .collect::<String>(),
    );
    edges
        .iter()
        .for_each(|&(u, v)| (distances[u][v], distances[v][u]) = (1, 1));
    for [via, u, v] in
        (0..order.pow(3)).map(|at| [at / order / order, at / order % order, at % order])
    {
        distances[u][v] = distances[u][v].min(distances[u][via] + distances[via][v]);
    }
    distances
}

/// Every set of vertices that has the property.
fn by_definition(target: &str, distances: &[Vec<usize>]) -> Vec<u64> {
    let vertices = || 0..distances.len();
    let has_it = |set: &u64| {
        let held = || vertices().filter(|vertex| set >> vertex & 1 == 1);
        vertices().all(|u| match target {
            "dominating-set" => held().any(|w| distances[u][w] <= 1),
            "total-dominating-set" => held().any(|w| distances[u][w] == 1),
            _ => (0..u).all(|v| held().any(|w| distances[u][w] != distances[v][w])),
        })
    };
    (0..1 << distances.len()).filter(has_it).collect()
}

fn random_game(round: usize, rules: &str, random: &mut Rng) -> (Game, Minimax) {
    let folder = Folder::new();
    let (distances, target) = (random_graph(&folder, random), TARGETS[round % 3]);
    let bias = if round.is_multiple_of(5) {
        [random.usize(1..3), random.usize(1..3)]
    } else {
        [1, 1]
    };
    let name = format!(
        "{rules}:@{}:{target}:bias={}-{}",
        folder.path("g.edgelist").display(),
        bias[0],
        bias[1]
    );
    let mut minimax = Minimax::new(
        rules,
        distances.len(),
        by_definition(target, &distances),
        bias,
    );
    minimax.breaker_with_goal = ["breaker-maker", "maker-breaker"]
        .iter()
        .position(|&name| name == rules);
    (game(&name), minimax)
}

#[test]
fn tables_agree_with_the_definitions_under_every_rule() {
    let mut random = Rng::with_seed(24);
    for round in 0..120 {
        let (game, mut minimax) = random_game(round, RULES[round / 3 % RULES.len()], &mut random);
        minimax.assert_agrees(&Table::solve(&game).unwrap());
    }
}

#[test]
fn the_prover_agrees_with_the_definitions_whichever_techniques_are_off() {
    let mut random = Rng::with_seed(25);
    for round in 0..400 {
        let (game, mut minimax) = random_game(round, RULES[2 + round % 2], &mut random);
        let off = random.choose_multiple(Technique::ALL.iter().copied(), round % 7);
        let prover = off
            .into_iter()
            .fold(Prover::new(&game).memory(1 << 22), Prover::without);
        for plies in 0..4 {
            let position = random::position(&game, plies, &mut random);
            let (value, question) = (minimax.value(masks(position)), Question::at(position));
            let (outcome, exact) = (
                prover.prove(question).unwrap(),
                prover.prove(question.exact(true)).unwrap(),
            );
            assert_eq!(outcome.answer().unwrap().winner, value.winner, "{round}");
            assert_eq!(exact.answer(), Some(value), "{round}");
            let mut after = |cell| minimax.value(masks(game.play(position, cell).unwrap()));
            assert!(
                outcome
                    .cell
                    .is_none_or(|cell| after(cell).winner == value.winner),
                "{round}"
            );
            assert!(
                exact
                    .cell
                    .is_none_or(|cell| after(cell).plies.unwrap() + 1 == value.plies.unwrap()),
                "{round}"
            );
        }
    }
}

#[test]
fn proofs_and_guides_have_the_right_winner() {
    let (mut random, mut texts) = (Rng::with_seed(26), Vec::new());
    for round in 0..60 {
        let (game, mut minimax) = random_game(round, RULES[2 + round % 2], &mut random);
        let position = random::position(&game, round % 4, &mut random);
        let winner = minimax.value(masks(position)).winner;
        let proof = Proof::of(&game, Question::at(position).exact(round % 7 < 2));
        assert_eq!(proof.head["winner"], winner.as_str());
        assert_eq!(
            Prover::new(&game).explain(position).unwrap().winner(),
            winner
        );
        texts.push(proof.text());
    }
    assert!(by_python(&texts).into_iter().all(|is_accepted| is_accepted));
}

#[test]
fn a_board_with_too_many_dominating_sets_to_list_is_proved_paired_and_drawn() {
    let (folder, name) = (Folder::new(), "maker-breaker:P10xP10:dominating-set");
    let row = folder.json(&format!("prove {name} --proof p"));
    assert_eq!(
        (&row["winner"], &row["role"]),
        (&json!("first"), &json!("maker"))
    );
    let check = checked_by_both(&folder.path("p"));
    assert_eq!(
        (check.faults, check.winner, check.is_name_checked),
        (vec![], Some(Winner::First), true)
    );
    assert_eq!(folder.run(&format!("pair {name}")).status, 0);
    assert_has(
        folder.run(&format!("explain {name}")).stdout,
        "How Maker wins",
    );
    // The picture has the grid's 180 edges.
    assert_eq!(
        folder
            .run(&format!("draw -g {name} '1 / 2'"))
            .stdout
            .matches("<polyline")
            .count(),
        180
    );
}

/// Forcan and Qi, arXiv 2004.13126: on P2xPn Dominator needs n - 1 moves for n from 5 to 12, and n moving second.
#[test]
fn ladders_have_their_published_domination_numbers() {
    for (n, row) in (5..).zip(
        Folder::new()
            .run("solve maker-breaker:P2xP5..8:dominating-set --both-starts --json")
            .lines(0),
    ) {
        let other = &row["other_start"];
        assert_eq!([&row["winner_moves"], &other["winner_moves"]], [n - 1, n]);
        assert_eq!([&row["role"], &other["role"], &row["class"]], ["maker"; 3]);
        assert_eq!(
            other["game"],
            format!("breaker-maker:P2xP{n}:dominating-set")
        );
    }
}

#[test]
fn products_petersen_graphs_stars_and_triples_have_their_sets() {
    let sets = |name: &str| {
        Folder::new()
            .run(&format!("family maker-breaker:{name}"))
            .stdout
    };
    let sorted = |name: &str| {
        let mut masks = set_masks(&game(&format!("achieve:{name}")));
        masks.sort_unstable();
        masks
    };
    assert_eq!(
        sorted("P2xP3"),
        [
            0b11, 0b110, 0b1001, 0b1_0010, 0b1_1000, 0b10_0100, 0b11_0000
        ]
    );
    assert_eq!(
        (sorted("GP5,2"), sorted("K2xK2xK2")),
        (sorted("petersen"), sorted("Q3"))
    );
    assert_eq!(
        [
            sorted("C4xC5").len(),
            sorted("GP7,2").len(),
            sorted("triples7:K4").len()
        ],
        [40, 21, 35]
    );
    assert_has(sets("C4:isolated-vertex"), "1-2 1-4\n");
    assert_has(sets("triples5:K4"), "1-2-3 1-2-4 1-3-4 2-3-4\n");
    let triples = game("achieve:triples7:K4");
    assert_eq!(
        triples.position("123 (4, 2, 1)").unwrap(),
        triples.position("1-2-3 / 1-2-4").unwrap()
    );
}

#[test]
fn roles_keep_their_bias_when_the_other_starts() {
    let (folder, game) = (Folder::new(), game("avoider-enforcer:K5:K3:bias=1-2"));
    assert_eq!(
        game.other_start().unwrap().name(),
        "enforcer-avoider:K5:K3:bias=2-1"
    );
    assert_eq!(
        Player::BOTH.map(|player| game.role(player)),
        [Some(Role::Avoider), Some(Role::Enforcer)]
    );
    assert_eq!(
        game.outcome_class(Winner::Second, Winner::Second),
        Some(OutcomeClass::Follower)
    );
    let row = folder.json("prove maker-breaker:3x3 --both-starts --exact");
    assert_eq!(
        (&row["class"], &row["winner_moves"]),
        (&json!("starter"), &json!(4))
    );
    assert_eq!(
        (
            &row["other_start"]["role"],
            &row["other_start"]["winner_moves"]
        ),
        (&json!("breaker"), &json!(null))
    );
    assert_has(
        folder.run("probe -g maker-breaker:3x3").stdout,
        "Maker wins in 4 moves (7 plies)",
    );
    assert_eq!(folder.json("solve sim")["role"], json!(null));
    assert_has(folder.refusal("solve sim --both-starts"), "no roles");
}

#[test]
fn solve_builds_only_a_quick_table_unless_it_is_told_to() {
    let folder = Folder::new();
    let route = |arguments: &str| {
        let row = folder.json(&format!("solve {arguments}"));
        format!(
            "{} {} {}",
            row["source"].as_str().unwrap(),
            row["winner"].as_str().unwrap(),
            row["plies"]
        )
    };
    assert_eq!(
        [route("sim"), route("sim --method prover")],
        ["table second 15", "prover second 15"]
    );
    assert_eq!(
        [route("hex5"), route("achieve:K9:K3")],
        ["prover first 13", "prover first 7"]
    );
    // The winner takes a few hundred nodes, and the distance far longer than this.
    assert_eq!(
        route("maker-breaker:P8xP8:dominating-set --time 2s"),
        "prover first null"
    );
    assert_has(
        folder.refusal("solve sim9 --method table --time 0.2s"),
        "did not finish within 0.20 s",
    );
    assert_has(folder.refusal("solve achieve:K12:K3 --method table"), "64");
}

#[test]
fn a_table_says_when_its_moves_are_those_of_two_winners() {
    let command = "solve maker-breaker:P2..3:dominating-set --both-starts --format markdown";
    let table = Folder::new().run(command).stdout;
    let rows: Vec<&str> = table.lines().skip(2).collect();
    assert!(!rows[0].contains("wins"), "{table}");
    assert_has(rows[1], "if Breaker starts, Breaker wins in 2 moves");
}

#[test]
fn a_filter_that_nothing_passes_says_so() {
    let run = Folder::new().run("solve maker-breaker:P2..3:dominating-set --only draw");
    assert_has(run.stderr, "no game has the result `draw`");
}

#[test]
fn a_range_of_graphs_can_start_at_one_vertex() {
    let folder = Folder::new();
    let classes = |board: &str| {
        let command = format!("solve maker-breaker:{board}:dominating-set --both-starts --json");
        folder
            .run(&command)
            .lines(0)
            .iter()
            .map(|row| row["class"].clone())
            .collect::<Vec<_>>()
    };
    // Whoever starts takes the only vertex, or the middle of a path of three.
    assert_eq!(classes("P1..3"), ["starter", "maker", "starter"]);
    assert_eq!(classes("K1xP1..3"), classes("P1..3"));
    assert_eq!(
        folder.json("prove maker-breaker:P2:dominating-set --to-move second")["role"],
        "maker"
    );
    for name in ["achieve:K1:K3", "achieve:K4:K1", "achieve:K4:P1"] {
        assert!(name.parse::<Game>().is_err(), "{name}");
    }
}

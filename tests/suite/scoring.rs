//! Scoring games, against plain minimax with scores that are computed from their definitions.

use simtb::bound::Bound;
use simtb::strategy::{self, Outcome, Trial};
use simtb::{Build, Cancel, Game, Metric, Oracle, Player, Position, Rules, Table, Winner};

use crate::common::minimax::{Minimax, masks, triangles};
use crate::common::{METRICS, assert_has, game, table_of};

const BIASES: [[usize; 2]; 4] = [[1, 1], [1, 2], [2, 1], [2, 2]];

/// For each vertex of Kn, its neighbours by these edges.
fn neighbours(n: usize, edges: u64) -> Vec<u64> {
    let mut neighbours = vec![0; n];
    for (edge, (u, v)) in (0..n)
        .flat_map(|u| (u + 1..n).map(move |v| (u, v)))
        .enumerate()
    {
        neighbours[u] |= (edges >> edge & 1) << v;
        neighbours[v] |= (edges >> edge & 1) << u;
    }
    neighbours
}

fn score(n: usize, target: &str, player: usize, edges: u64) -> usize {
    let around = neighbours(n, edges);
    let degrees = around.iter().map(|around| around.count_ones() as usize);
    let is_clique = |set: &u64| (0..n).all(|v| set >> v & 1 == 0 || set & !around[v] == 1 << v);
    match (target, player) {
        ("clique", _) => (0..1 << n)
            .filter(is_clique)
            .map(u64::count_ones)
            .max()
            .unwrap() as usize,
        ("degree", _) => degrees.max().unwrap(),
        ("K3", _) | ("K3-vs-K1,3", 0) => triangles(n)
            .into_iter()
            .filter(|set| set & edges == *set)
            .count(),
        _ => degrees
            .map(|d| d * d.saturating_sub(1) * d.saturating_sub(2) / 6)
            .sum(),
    }
}

fn on_complete_graph(n: usize, target: &'static str, bias: [usize; 2]) -> (Game, Minimax) {
    let minimax = Minimax::scored(n * (n - 1) / 2, bias, move |player, edges| {
        score(n, target, player, edges)
    });
    (
        game(&format!("score:K{n}:{target}:bias={}-{}", bias[0], bias[1])),
        minimax,
    )
}

fn random_position(game: &Game, ply: usize, random: &mut fastrand::Rng) -> Position {
    (0..ply).fold(Position::START, |position, _| {
        let cell = random
            .choice(game.moves(position).collect::<Vec<_>>())
            .unwrap();
        game.play(position, cell).unwrap()
    })
}

#[test]
fn every_position_of_k5_agrees_with_minimax() {
    for target in ["clique", "degree", "K3", "K3-vs-K1,3"] {
        for bias in BIASES {
            let (game, mut minimax) = on_complete_graph(5, target, bias);
            for table in METRICS.map(|metric| table_of(&game, metric)) {
                minimax.assert_agrees(&table);
                assert_eq!(
                    table.verify(&Cancel::new()).unwrap().faults,
                    Vec::<String>::new()
                );
            }
        }
    }
}

#[test]
fn random_positions_of_larger_boards_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(778);
    for (n, target, bias) in [
        (6, "K3", [1, 1]),
        (6, "clique", [2, 1]),
        (6, "degree", [1, 2]),
        (7, "clique", [1, 1]),
        (7, "clique", [1, 2]),
        (7, "degree", [1, 1]),
    ] {
        let (game, mut minimax) = on_complete_graph(n, target, bias);
        let (table, mut winners) = (
            table_of(&game, Metric::Outcome),
            std::collections::HashSet::new(),
        );
        for free in (0..=9).cycle().take(60) {
            let position = random_position(&game, game.turns() - free, &mut random);
            let (owned, winner) = (masks(position), table.answer(position).unwrap().winner);
            assert_eq!(
                winner,
                minimax.value(owned).winner,
                "{}: {}",
                game.name(),
                game.notation().format(position)
            );
            assert_eq!(
                game.scores(position),
                Some([0, 1].map(|player| score(n, target, player, owned[player])))
            );
            winners.insert(winner);
        }
        assert!(winners.len() > 1, "{}", game.name());
    }
}

#[test]
fn supersets_count_and_a_repeated_set_counts_once() {
    let sets = ["a b", "b a", "a b c", "c d", "d e f", "b f", "g", "a g e"]
        .map(|set| set.split(' ').collect::<Vec<_>>());
    let count = |_, cells: u64| {
        [3, 7, 12, 56, 34, 64, 81]
            .into_iter()
            .filter(|set| set & cells == *set)
            .count()
    };
    let folder = crate::common::program::Folder::new();
    folder.write(
        "sets.txt",
        sets.iter()
            .map(|set| format!("{{{}}}\n", set.join(" ")))
            .collect::<String>(),
    );
    for bias in BIASES {
        let read = game(&format!(
            "score:@{}:bias={}-{}",
            folder.path("sets.txt").display(),
            bias[0],
            bias[1]
        ));
        assert!(read.is_same_as(&Game::from_sets("sets", Rules::Score, &sets, bias).unwrap()));
        Minimax::scored(7, bias, count).assert_agrees(&Table::solve(&read).unwrap());
    }
}

/// arXiv 2505.03497. Their second player wins a draw.
#[test]
fn the_results_of_cambie_and_provoost_are_reproduced() {
    for n in 2..=7 {
        let winner = |target: &str| {
            let info = Build::new(&game(&format!("score:K{n}:{target}")))
                .metric(Metric::Outcome)
                .summary()
                .unwrap();
            info.value.unwrap().winner
        };
        assert_eq!(winner("clique") == Winner::First, n == 2);
        assert_eq!(
            winner("degree"),
            if n <= 3 { Winner::First } else { Winner::Draw }
        );
    }
}

#[test]
fn the_ending_tells_games_apart_and_survives_in_a_file() {
    // On a triangle, the paths of two edges are the stars.
    let games = ["achieve:K3:P3", "score:K3:P3", "score:K3:degree"].map(game);
    let tables = games.each_ref().map(|game| Table::solve(game).unwrap());
    for (one, other) in [(0, 1), (0, 2), (1, 2)] {
        assert!(
            games[one]
                .sets(Player::First)
                .eq(games[other].sets(Player::First))
        );
        assert!(!games[one].is_same_as(&games[other]));
        assert_ne!(tables[one].info().digest, tables[other].info().digest);
    }
    assert_eq!(tables.each_ref().map(Table::game), games.each_ref());
}

#[test]
fn what_needs_a_set_to_end_the_game_says_so() {
    let table = table_of(&game("score:K5:K3"), Metric::Outcome);
    let (game, position) = (
        table.game(),
        table.game().position("12 13 23 14 / 15 25 35").unwrap(),
    );
    assert_eq!(
        (
            game.moves(position).count(),
            game.completed_cells(position).count()
        ),
        (3, 0)
    );
    assert_has(Bound::of("score:K5:K3").unwrap_err(), "higher score");
    for rules in ["max completes", "mrh"] {
        assert_has(strategy::parse(rules, game).err().unwrap(), "won on points");
    }
    let check = |rules| {
        Trial::new(
            &table,
            &*strategy::parse(rules, game).unwrap(),
            Player::Second,
        )
        .check(Position::START)
    };
    assert_eq!(
        ["perfect", "safe"].map(|rules| check(rules).unwrap().guarantees),
        [Outcome::Draw, Outcome::Loss]
    );
    let refusal = Build::new(&crate::common::game("score:K12:clique"))
        .summary()
        .unwrap_err();
    assert_eq!(
        refusal.remedies(),
        [simtb::error::Remedy::Prove("score:K12:clique".into())]
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_program_shows_scores() {
    use serde_json::json;

    let folder = crate::common::program::Folder::new();
    assert_eq!(
        folder.json("probe -g score:K5:clique '12 13 23 / 14 45'")["scores"],
        json!([3, 2])
    );
    assert_eq!(
        folder.json("review -g score:K5:degree 12 34 13")["scores"],
        json!([2, 1])
    );
    assert!(folder.json("probe 12").get("scores").is_none());
    assert_eq!(
        folder
            .run("export -g score:K4:degree")
            .stdout
            .lines()
            .count(),
        1 + 21
    );
}

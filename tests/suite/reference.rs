//! Agreement with other programs' results. They are not part of the project, so these tests run only
//! on request: `SIMTB_REFERENCE=FOLDER cargo test reference:: -- --ignored`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use simtb::solve::folder;
use simtb::table::Layer;
use simtb::{
    Build, Cancel, Metric, Oracle, Player, Position, Prover, Question, Solver, Table, Winner,
};

use crate::common::minimax::{Minimax, masks};
use crate::common::program::program;
use crate::common::{game, solved};

fn path(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("SIMTB_REFERENCE")
            .expect("SIMTB_REFERENCE names the folder of reference files"),
    )
    .join(name)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    std::fs::read_to_string(path(name))
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "needs the reference files"]
fn every_class_of_gamesman_classic() {
    let (table, rows) = (
        Table::open("tables/sim.simtb").unwrap(),
        rows("sim-gamesman.csv"),
    );
    let orbits: Vec<u64> = table.classes().map(|class| class.unwrap().orbit).collect();
    let mut live = HashSet::new();
    for row in &rows {
        let position = table.game().position(&row[0]).unwrap();
        let value = table.value(position).unwrap();
        assert_eq!(
            [value.winner.to_string(), value.plies.unwrap().to_string()],
            row[2..],
            "{}",
            row[0]
        );
        if let Some(index) = table.index_of(position).unwrap() {
            assert!(
                live.insert(index) && orbits[index as usize].to_string() == row[1],
                "{}",
                row[0]
            );
        }
    }
    assert_eq!((rows.len(), live.len()), (3729, 2250));
}

fn assert_layers(name: &str) {
    let table = solved(name);
    let mut distances = vec![[0_u64; 65]; 65];
    table
        .classes()
        .map(Result::unwrap)
        .for_each(|class| distances[class.position.ply()][class.value.plies.unwrap()] += 1);
    let found: Vec<String> = (table.info().layers.iter())
        .map(|layer| {
            let counts = distances[layer.ply]
                .iter()
                .enumerate()
                .filter(|(_, count)| **count > 0)
                .map(|(plies, count)| format!("{plies}:{count}"));
            format!(
                "{name},{},{},{},{},{},{}",
                layer.ply,
                layer.classes,
                layer.positions,
                layer.first_wins,
                layer.second_wins,
                counts.collect::<Vec<_>>().join(" ")
            )
        })
        .collect();
    assert_eq!(
        found,
        rows("sim-layers.csv")
            .iter()
            .filter(|row| row[0] == name)
            .map(|row| row.join(","))
            .collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs the reference files"]
fn layers_of_k6_to_k8() {
    ["sim", "sim7", "sim8"].into_iter().for_each(assert_layers);
}

#[test]
#[ignore = "needs the reference files, minutes and 3 GiB"]
fn slow_layers_of_k9() {
    assert_layers("sim9");
}

#[test]
#[ignore = "needs the reference files"]
fn outcomes_of_k9_and_of_the_endgame_of_k10() {
    let layers = |name, from_ply| {
        Build::new(&game(name))
            .metric(Metric::Outcome)
            .from_ply(from_ply)
            .summary()
            .unwrap()
            .layers
    };
    let found = layers("sim9", 0).into_iter().map(|layer| {
        [
            layer.ply as u128,
            layer.classes.into(),
            layer.positions,
            layer.first_wins.into(),
            layer.second_wins.into(),
        ]
        .map(|count| count.to_string())
        .to_vec()
    });
    assert!(
        found.eq(rows("sim-layers.csv")
            .into_iter()
            .filter(|row| row[0] == "sim9")
            .map(|row| row[1..6].to_vec()))
    );
    assert_layers_of_k10(&layers("sim10", 33));
}

fn assert_layers_of_k10(layers: &[Layer]) {
    let row = |layer: &Layer| {
        [
            layer.ply as u128,
            layer.positions,
            layer.won_positions.unwrap()[0],
        ]
        .map(|count| count.to_string())
        .to_vec()
    };
    assert_eq!(
        layers.iter().map(row).collect::<Vec<_>>(),
        rows("sim10-layers.csv")[layers[0].ply..]
    );
}

#[test]
#[ignore = "needs the reference files, and the outcome table of K10 in the tables folder"]
fn slow_layers_of_k10() {
    let table = Table::open(folder::path(
        &folder::from_env(),
        &game("sim10"),
        Metric::Outcome,
        0,
    ))
    .unwrap();
    assert_layers_of_k10(&table.info().layers);
}

#[test]
#[ignore = "needs a minute"]
fn slow_endgame_of_k10_agrees_with_minimax() {
    let table = Build::new(&game("sim10")).from_ply(31).table().unwrap();
    let (mut minimax, mut random) = (Minimax::sim(10), fastrand::Rng::with_seed(31));
    for _ in 0..2000 {
        let position = table
            .position_at(random.u64(..table.info().classes))
            .unwrap();
        assert_eq!(
            table.value(position).unwrap(),
            minimax.value(masks(position))
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn other_games() {
    let rows = rows("games.csv");
    assert_eq!(rows.len(), 37);
    for row in rows {
        let table = solved(&row[0]);
        let (game, info) = (table.game(), table.info());
        let mut won: BTreeMap<&str, u64> = BTreeMap::new();
        table
            .classes()
            .map(Result::unwrap)
            .for_each(|class| *won.entry(class.value.winner.as_str()).or_default() += class.orbit);
        let [first, second, draws] = [Winner::First, Winner::Second, Winner::Draw]
            .map(|winner| won.get(winner.as_str()).copied().unwrap_or(0));
        let (sets, value) = (
            Player::BOTH
                .map(|player| game.sets(player).count())
                .into_iter()
                .max()
                .unwrap(),
            info.value.unwrap(),
        );
        let found = format!(
            "{},{},{sets},{},{first},{second},{draws},{},{}",
            game.name(),
            game.cells().count(),
            info.positions,
            value.winner,
            value.plies.unwrap()
        );
        assert_eq!(found, row.join(","));
        assert_eq!(
            Build::new(game)
                .metric(Metric::Outcome)
                .summary()
                .unwrap()
                .layers,
            info.layers,
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn pg_files() {
    let rows = rows("pg/expected.csv");
    assert_eq!(rows.len(), 46);
    for row in rows {
        let table = solved(&format!("@{}", path("pg").join(&row[0]).display()));
        let black_wins = table.info().value.unwrap().winner == table.game().black().unwrap().into();
        assert_eq!(
            (
                black_wins.to_string(),
                table.verify(&Cancel::new()).unwrap().faults
            ),
            (row[1].clone(), vec![]),
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn hex_puzzles() {
    let rows = rows("hex/expected.csv");
    assert_eq!(rows.len(), 27);
    for row in rows {
        let game = game(&format!("@{}", path("hex").join(&row[0]).display()));
        let winner = Prover::new(&game).answer(Position::START).unwrap().winner;
        assert_eq!(
            (winner == game.black().unwrap().into()).to_string(),
            row[1],
            "{}",
            row[0]
        );
    }
}

/// The games that are allowed so many seconds.
fn assert_past_tables(seconds: std::ops::RangeInclusive<u32>) {
    let rows: Vec<_> = rows("past-tables.csv")
        .into_iter()
        .filter(|row| seconds.contains(&row[3].parse().unwrap()))
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let question = Question::at(Position::START).exact(!row[2].is_empty());
        let answer = Prover::new(&game(&row[0]))
            .prove(question)
            .unwrap()
            .answer()
            .unwrap();
        let plies = answer
            .plies
            .map(|plies| plies.to_string())
            .unwrap_or_default();
        assert_eq!([answer.winner.to_string(), plies], row[1..3], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the reference files"]
fn games_past_tables() {
    assert_past_tables(0..=2);
}

#[test]
#[ignore = "needs the reference files, and minutes"]
fn slow_games_past_tables() {
    assert_past_tables(3..=u32::MAX);
}

#[test]
#[ignore = "needs the reference files"]
fn hard_boards_and_hex_puzzles() {
    for row in rows("hard-boards.csv") {
        assert_eq!(
            Prover::new(&game(&row[0]))
                .answer(Position::START)
                .unwrap()
                .winner
                .as_str(),
            row[1],
            "{}",
            row[0]
        );
    }
    for row in rows("hex-puzzles.csv") {
        let (hex, (first, second)) = (game(&row[1]), row[2].split_once('/').unwrap());
        let [first, second] =
            [first, second].map(|cells| hex.notation().parse_cells(cells).unwrap());
        let question = Question::handicap(
            &first,
            &second,
            Player::BOTH[usize::from(row[3] == "second")],
        );
        assert_eq!(
            Prover::new(&hex)
                .prove(question)
                .unwrap()
                .answer()
                .unwrap()
                .winner
                .as_str(),
            row[4],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn lengths() {
    let rows = rows("lengths.csv");
    assert!(rows.len() > 20);
    for row in rows {
        // A name with a comma is in quotes.
        let name_parts = if row[0].starts_with('"') { 2 } else { 1 };
        let name = row[..name_parts].join(",").replace('"', "");
        let answer = Prover::new(&game(&name)).answer(Position::START).unwrap();
        assert_eq!(answer.plies, row[name_parts].parse().ok(), "{name}");
    }
}

#[test]
#[ignore = "needs the reference files"]
fn slow_positions_of_hex_8x8() {
    for row in rows("hex8-positions.csv") {
        let hex = game(&row[0]);
        let answer = Prover::new(&hex)
            .answer(hex.position(&row[1]).unwrap())
            .unwrap();
        assert_eq!(answer.winner.as_str(), row[3], "{}", row[1]);
    }
}

#[test]
#[ignore = "needs the reference files"]
fn domination_and_triples() {
    let is_wanted = |row: &Vec<String>| row[0].ends_with("-set") || row[0].contains(":triples");
    let rows: Vec<_> = [rows("more-games.csv"), rows("published-games.csv")].concat();
    assert_eq!(rows.iter().filter(|row| is_wanted(row)).count(), 16);
    for row in rows.into_iter().filter(is_wanted) {
        let answer = Solver::new(&game(&row[0]))
            .time(std::time::Duration::from_secs(3600))
            .solve()
            .unwrap()
            .answer()
            .unwrap();
        assert_eq!(answer.winner.as_str(), row[1], "{}", row[0]);
        assert!(
            row[2].is_empty() || answer.plies == row[2].parse().ok(),
            "{}: {answer:?}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn exact_scores() {
    let rows: Vec<_> = rows("more-games.csv")
        .into_iter()
        .filter(|row| row[0].ends_with("need=max"))
        .collect();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let found = Prover::new(&game(&row[0]))
            .prove(Question::at(Position::START))
            .unwrap();
        assert_eq!(found.score, row[4].parse().ok(), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the reference files"]
fn other_ways_to_play() {
    let mut count = 0;
    for file in ["more-games.csv", "published-games.csv"] {
        let text = std::fs::read_to_string(path(file)).unwrap();
        let is_wanted = |line: &&str| {
            ["one-colour", "monotone", "waiter"]
                .iter()
                .any(|word| line.contains(word))
                && !line.contains("K13")
        };
        for line in text.lines().filter(is_wanted) {
            let (name, rest) = line
                .strip_prefix('"')
                .map_or(line.split_once(','), |line| line.split_once("\","))
                .unwrap();
            let (row, game): (Vec<&str>, _) = (rest.split(',').collect(), game(name));
            let (role, nimber) = if file.starts_with("more") {
                (row[2], row[4])
            } else {
                ("", row[3])
            };
            let found = Prover::new(&game)
                .prove(Question::at(Position::START).exact(!nimber.is_empty()))
                .unwrap();
            let winner = found.answer().unwrap().winner;
            let said = if role.is_empty() {
                (winner.as_str(), row[0])
            } else {
                (game.role(winner.player().unwrap()).unwrap().as_str(), role)
            };
            assert_eq!(
                (said.0, found.nimber),
                (said.1, nimber.parse().ok()),
                "{name}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 44);
}

/// The counts are those of MBD-Checker.
#[test]
#[ignore = "needs nauty-geng"]
fn domination_on_every_connected_graph_of_eight_vertices() {
    let mut geng = Command::new("nauty-geng")
        .args(["-cq", "8"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let arguments = ["prove", "maker-breaker:@-:dominating-set", "--both-starts"];
    let output = Command::new(program())
        .args(arguments)
        .stdin(geng.stdout.take().unwrap())
        .output()
        .unwrap();
    assert!(geng.wait().unwrap().success());
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "11,117 graphs: 26 breaker, 10,423 maker, 668 starter\n"
    );
}

//! The prover, against tables and plain minimax.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use simtb::prover::{Conclusion, Technique};
use simtb::{
    Build, Cancel, Cell, Error, Game, Oracle, Player, Position, Prover, Question, Table, Winner,
};

use crate::common::minimax::{Minimax, RULES, triangles};
use crate::common::program::Folder;
use crate::common::provers::provers;
use crate::common::{assert_has, game, random, solved};

/// The outcome, the distance, the limits on either side of it, and a move for each.
#[track_caller]
fn assert_agrees(prover: &Prover, table: &Table, position: Position) {
    let (game, probe) = (table.game(), table.probe(position).unwrap());
    let (value, question) = (probe.value, Question::at(position));
    let after = |cell: Option<Cell>| {
        probe
            .moves
            .iter()
            .find(|choice| Some(choice.cell) == cell)
            .map_or(value, |choice| choice.value)
    };
    let place = || format!("at {} of {game:?}", game.notation().format(position));
    let outcome = prover.prove(question).unwrap();
    assert_eq!(
        (outcome.answer().unwrap().winner, after(outcome.cell).winner),
        (value.winner, value.winner),
        "{}",
        place()
    );
    assert_eq!(outcome.cell.is_some(), probe.to_move.is_some());
    let exact = prover.prove(question.exact(true)).unwrap();
    assert_eq!(
        (exact.answer(), after(exact.cell)),
        (Some(value), value),
        "{}",
        place()
    );
    let plies = value.plies.unwrap();
    for limit in plies.saturating_sub(1)..=plies + 1 {
        let found = prover.prove(question.within(limit)).unwrap();
        if value.winner != Winner::Draw && plies <= limit {
            assert_eq!(
                found.answer().map(|answer| answer.winner),
                Some(value.winner),
                "{}",
                place()
            );
            assert!(
                after(found.cell).winner == value.winner
                    && after(found.cell).plies.unwrap() <= limit,
                "{}",
                place()
            );
        } else {
            assert_eq!(found.conclusion, Conclusion::NotWithin, "{}", place());
        }
    }
}

/// Otherwise the comparisons below would pass with a technique that never ran.
#[test]
fn each_technique_alone_changes_some_search() {
    let mut random = Rng::with_seed(13);
    let named = [
        "hex4",
        "achieve:K6:C4",
        "sim",
        "score:K5:K3",
        "maker-breaker:P9:dominating-set",
        "achieve:P13:dominating-set:one-colour",
    ]
    .map(game);
    let games: Vec<Game> = named
        .into_iter()
        .chain((0..200).map(|_| random::game(&mut random, 11)))
        .collect();
    let nodes = |game: &Game, kept: &[Option<Technique>]| {
        let off = Technique::ALL
            .iter()
            .copied()
            .filter(|&technique| !kept.contains(&Some(technique)));
        let prover = off.fold(
            Prover::new(game).threads(1).memory(1 << 24),
            Prover::without,
        );
        // A distance on a graph is searched on its paths, so it shows no more, and with so few techniques it takes long.
        let has_distance = game.name() != "hex4";
        [false, has_distance].map(|is_exact| {
            prover
                .prove(Question::at(Position::START).exact(is_exact))
                .unwrap()
                .nodes
        })
    };
    for &one in Technique::ALL {
        let changes =
            |game: &Game| nodes(game, &[Some(one), one.needs()]) != nodes(game, &[one.needs()]);
        assert!(games.iter().rev().any(changes), "{one:?}");
    }
}

#[test]
fn every_class_of_sim() {
    let table = solved("sim");
    for prover in [
        Prover::new(table.game()),
        Prover::new(table.game()).memory(10_000),
    ] {
        table
            .classes()
            .for_each(|class| assert_agrees(&prover, &table, class.unwrap().position));
    }
}

#[test]
fn random_games_under_every_rule_and_technique() {
    let mut random = Rng::with_seed(14);
    for _ in 0..400 {
        let table = Table::solve(&random::game(&mut random, 11)).unwrap();
        for prover in provers(table.game()) {
            for plies in [0, random.usize(..4), random.usize(..=table.game().turns())] {
                assert_agrees(
                    &prover,
                    &table,
                    random::position(table.game(), plies, &mut random),
                );
            }
        }
    }
}

#[test]
fn boards_with_threats_and_large_groups() {
    let mut random = Rng::with_seed(15);
    let boards = [
        "K6:C4",
        "K7:K3",
        "K3,4:P4",
        "K6:K1,3",
        "4x4:3",
        "3x5:L4",
        "15:AP4",
        "hex4x4",
        "torus4x4:4",
        "K5:K3:bias=1-2",
    ];
    let names = boards
        .iter()
        .flat_map(|board| RULES.map(|rules| format!("{rules}:{board}")));
    let others = [
        "achieve:K6:K3-vs-C4",
        "avoid:K6:K3-vs-C4",
        "achieve:4x5:4",
        "score:K6:clique",
        "score:K6:degree:bias=2-1",
        "maker-breaker:hex3x5",
        "breaker-maker:hex5x3",
        "breaker-maker:P3xP4:dominating-set",
    ];
    for table in names
        .chain(others.map(String::from))
        .map(|name| solved(&name))
    {
        let provers = provers(table.game());
        for plies in 0..8 {
            let position = random::position(table.game(), plies, &mut random);
            assert_agrees(&provers[0], &table, position);
            assert_agrees(
                random.choice(&provers).unwrap(),
                &table,
                random::position(table.game(), plies + 6, &mut random),
            );
        }
    }
}

#[test]
fn threads_change_no_answer_even_in_a_table_that_overflows() {
    for (name, winner, plies) in [
        ("sim8", Winner::Second, None),
        ("achieve:5x5:4", Winner::Draw, Some(25)),
        ("maker-breaker:33:AP5", Winner::First, Some(15)),
    ] {
        for (threads, memory) in [(1, 1 << 28), (2, 1 << 28), (5, 400_000)] {
            let prover = Prover::new(&game(name)).threads(threads).memory(memory);
            let answer = prover
                .prove(Question::at(Position::START).exact(plies.is_some()))
                .unwrap()
                .answer()
                .unwrap();
            assert_eq!((answer.winner, answer.plies), (winner, plies), "{name}");
            assert!(prover.memory_used() <= memory);
        }
    }
}

#[test]
fn a_board_of_up_to_256_cells_agrees_with_the_same_game_on_few() {
    let mut random = Rng::with_seed(16);
    for idle in [60, 100, 124, 246].repeat(15) {
        let (rules, mut sets) = (
            *random
                .choice(&[simtb::Rules::Achieve, simtb::Rules::MakerBreaker])
                .unwrap(),
            Vec::new(),
        );
        sets.extend((0..12).map(|_| {
            random
                .choose_multiple(0..10, 3)
                .iter()
                .map(|cell| format!("c{cell}"))
                .collect::<Vec<_>>()
        }));
        let value = Table::solve(&Game::from_sets("few", rules, &sets, [1, 1]).unwrap())
            .unwrap()
            .value(Position::START)
            .unwrap();
        // One set that is too long to complete puts the others in the high bits.
        sets.insert(0, (0..idle).map(|cell| format!("idle{cell}")).collect());
        let wide = Prover::new(&Game::from_sets("many", rules, &sets, [1, 1]).unwrap());
        let found = wide
            .prove(Question::at(Position::START).exact(true))
            .unwrap()
            .answer()
            .unwrap();
        assert!(
            found.winner == value.winner
                && (value.winner != Winner::First || found.plies == value.plies)
        );
    }
}

#[test]
fn handicaps_agree_with_minimax() {
    let mut random = Rng::with_seed(17);
    for (rules, bias) in RULES
        .into_iter()
        .flat_map(|rules| [[1, 1], [2, 1], [1, 3]].map(|bias| (rules, bias)))
    {
        let game = game(&format!("{rules}:K5:K3:bias={}-{}", bias[0], bias[1]));
        let prover = Prover::new(&game);
        for starter in [0, 1].repeat(10) {
            let mut cells: Vec<Cell> = game.cells().collect();
            random.shuffle(&mut cells);
            let lists = [&cells[..random.usize(..3)], &cells[3..random.usize(3..6)]];
            let mut minimax = Minimax::new(rules, 10, triangles(5), bias);
            minimax.head_start =
                starter * bias[0] + 2 * (bias[0] + bias[1]) - lists[0].len() - lists[1].len();
            let value =
                minimax.value(lists.map(|list| list.iter().map(|cell| 1 << cell.index()).sum()));
            let question =
                Question::handicap(lists[0], lists[1], Player::BOTH[starter]).exact(true);
            assert_eq!(
                prover.prove(question).unwrap().answer(),
                Some(value),
                "{rules} {bias:?} {lists:?}"
            );
        }
    }
}

#[test]
fn an_endgame_table_ends_the_search_and_changes_no_answer() {
    let (table, mut random) = (solved("avoid:K7:C4"), Rng::with_seed(18));
    let endgame = Arc::new(Build::new(table.game()).from_ply(6).table().unwrap());
    let helped = Prover::new(table.game())
        .endgame(endgame.clone(), 6)
        .unwrap();
    let nodes = |prover: &Prover| prover.prove(Question::at(Position::START)).unwrap().nodes;
    assert!(2 * nodes(&helped) < nodes(&Prover::new(table.game())));
    (0..12).for_each(|plies| {
        assert_agrees(
            &helped,
            &table,
            random::position(table.game(), plies, &mut random),
        )
    });
    assert_has(
        Prover::new(&game("sim")).endgame(endgame, 6).unwrap_err(),
        "not one of sim",
    );
}

#[test]
fn a_search_that_is_stopped_is_no_draw() {
    let prover = Prover::new(&game("achieve:K11:K4")).time(Duration::from_millis(30));
    let found = prover.prove(Question::at(Position::START)).unwrap();
    assert_eq!((found.conclusion, found.cell), (Conclusion::Stopped, None));
    assert!(matches!(
        prover.answer(Position::START),
        Err(Error::Unfinished { .. })
    ));
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(
        prover.cancelled_by(&cancel).answer(Position::START),
        Err(Error::Cancelled { .. })
    ));
}

#[test]
fn the_command() {
    let folder = Folder::new();
    let fields = |arguments: &str, status, names: &str| {
        let reply = folder
            .run(&format!("prove {arguments} --json"))
            .lines(status)
            .remove(0);
        json!(
            names
                .split(' ')
                .map(|name| reply.get(name).unwrap())
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(
        fields("achieve:K12:K3 --exact", 0, "status winner plies position"),
        json!(["proved", "first", 7, "/"])
    );
    assert_eq!(
        fields("achieve:K12:K3 --within 6", 1, "status winner move"),
        json!(["not-within", null, null])
    );
    assert_eq!(
        fields(
            "maker-breaker:K16:K5 --time 50ms",
            1,
            "status winner excluded"
        ),
        json!(["stopped", null, ["draw"]])
    );
    assert_eq!(
        fields(
            "tictactoe --from '/ 1 2' --to-move second --exact",
            0,
            "winner plies move"
        ),
        json!(["second", 1, "3"])
    );
    assert_has(
        folder.refusal("prove tictactoe --from '1 2 3 /' --to-move second"),
        "already completed",
    );
    folder.write("corner.pg", include_str!("../fixtures/corner.pg"));
    assert_eq!(fields("@corner.pg", 0, "black_wins"), json!([true]));
    assert_has(
        folder.refusal("prove @corner.pg --to-move first"),
        "no handicap",
    );
    assert_eq!(
        folder
            .run("prove achieve:13..20:AP4 --until first --json")
            .lines(0)
            .len(),
        3
    );
}

#[test]
fn other_commands_search_where_there_is_no_table() {
    let folder = Folder::new();
    let (game, position) = ("-g achieve:K12:K3", "'1-2 1-3 / 4-5 2-3'");
    for command in [
        format!("probe {position}"),
        format!("compare safe {position}"),
        "review 1-2 3-4".into(),
    ] {
        let run = folder.run(&format!("{command} {game} --json"));
        let reply = run.lines(0).remove(0);
        assert_eq!(
            json!([reply["source"], reply["winner"], reply["plies"]]),
            json!(["prover", "first", null])
        );
        assert_has(run.stderr, "searching");
    }
    let solved = folder.json("solve achieve:K12:K3");
    assert_eq!(
        json!([
            solved["source"],
            solved["plies"],
            solved["classes"],
            solved["sets"]
        ]),
        json!(["prover", 7, null, 220])
    );
    assert_has(
        folder
            .run(&format!("draw {position} --values {game}"))
            .stdout,
        ">W</text>",
    );
    let late =
        "'12 13 14 15 67 68 26 37 48 59 29 2-10 3-10 / 16 17 18 23 24 25 69 79 89 9-10 36 47 58'";
    assert_eq!(
        folder.json(&format!("check perfect -g sim10 --from {late}"))["source"],
        "prover"
    );
    assert_has(
        folder.refusal("probe -g sim11 --time 50ms"),
        "allow longer with --time",
    );
    assert_has(
        folder.refusal("build achieve:K12:K3"),
        "`simtb prove achieve:K12:K3`",
    );
}

#[test]
fn a_deep_search_needs_little_of_its_callers_stack() {
    for name in [
        "maker-breaker:15x15:5",
        "achieve:16x16:5:bias=1-2",
        "avoid:16x16:9",
        "avoid:1x256:9:one-colour",
    ] {
        let (cancel, prover) = (
            Cancel::new(),
            Prover::new(&game(name)).threads(1).memory(1 << 30),
        );
        let prover = prover.cancelled_by(&cancel).on_progress(move |finding| {
            if finding.nodes > 1000 {
                cancel.cancel()
            }
        });
        let search = move || prover.prove(Question::at(Position::START)).unwrap();
        let found = std::thread::Builder::new()
            .stack_size(600 << 10)
            .spawn(search)
            .unwrap()
            .join()
            .unwrap();
        assert!(found.nodes > 1000 || found.answer().is_some(), "{name}");
    }
}

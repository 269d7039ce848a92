//! Each number means what its label says, and a proof shows just what its verdict says.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};
use simtb::{
    Answer, Cancel, Error, Game, Oracle, Player, Position, ProofCheck, Prover, Question, Table,
    Winner,
};

use crate::common::minimax::masks;
use crate::common::program::{Folder, HEEDING_INTERRUPTS, Run};
use crate::common::proof::{Proof, by_python, checked_by_both};
use crate::common::{assert_has, game, random};

/// Plain minimax where the game ends once either player has their goal. `has_goal` gets Maker's cells or Breaker's.
struct Duel<'a> {
    cells: usize,
    maker: usize,
    has_goal: &'a dyn Fn(bool, u64) -> bool,
    known: HashMap<[u64; 2], (usize, usize)>,
}

impl Duel<'_> {
    /// The winner and the plies.
    fn value(&mut self, owned: [u64; 2]) -> (usize, usize) {
        if let Some(player) =
            (0..2).find(|&player| (self.has_goal)(player == self.maker, owned[player]))
        {
            return (player, 0);
        } else if let Some(&value) = self.known.get(&owned) {
            return value;
        }
        let taken = owned[0] | owned[1];
        let mover = taken.count_ones() as usize % 2;
        let after = (0..self.cells)
            .filter(|cell| taken >> cell & 1 == 0)
            .map(|cell| {
                let mut child = owned;
                child[mover] |= 1 << cell;
                self.value(child)
            });
        let merit = |&(winner, plies): &(usize, usize)| {
            (100 - plies as i32) * if winner == mover { 1 } else { -1 }
        };
        let (winner, plies) = after.max_by_key(merit).expect("a full board has a winner");
        self.known.insert(owned, (winner, plies + 1));
        (winner, plies + 1)
    }
}

/// Compares the table, the prover and a proof of the distance with the duel, under both starts.
fn assert_ends_at_either_goal(board: &str, has_goal: &dyn Fn(bool, u64) -> bool) {
    let mut random = Rng::with_seed(32);
    for (maker, rules) in ["maker-breaker", "breaker-maker"].into_iter().enumerate() {
        let game = game(&format!("{rules}:{board}"));
        let mut duel = Duel {
            cells: game.cells().count(),
            maker,
            has_goal,
            known: HashMap::new(),
        };
        let table = Table::solve(&game).unwrap();
        let prover = Prover::new(&game);
        for plies in (0..game.turns()).chain(0..game.turns()) {
            let position = random::position(&game, plies, &mut random);
            let (winner, plies) = duel.value(masks(position));
            let expected = Answer {
                winner: Player::BOTH[winner].into(),
                plies: Some(plies),
            };
            let question = Question::at(position).exact(true);
            assert_eq!(table.answer(position).unwrap(), expected, "{}", game.name());
            assert_eq!(
                prover.prove(question).unwrap().answer(),
                Some(expected),
                "{}",
                game.name()
            );
            assert_eq!(prover.answer(position).unwrap().winner, expected.winner);
            if position.ply() < 3 {
                let proof = Proof::of(&game, question);
                assert!(
                    proof.head["plies"]
                        .as_u64()
                        .is_none_or(|limit| limit == plies as u64)
                );
                let check = proof.check_with(checked_by_both);
                assert_eq!(
                    (check.winner, check.is_name_checked),
                    (Some(expected.winner), true),
                    "{:?}",
                    check.faults
                );
            }
        }
    }
}

#[test]
fn hex_ends_when_either_side_has_a_chain() {
    for (rows, columns) in [(3_i32, 3), (3, 4), (4, 3), (2, 5)] {
        let has_chain = |is_maker: bool, owned: u64| {
            let is_owned = |&(row, column): &(i32, i32)| {
                (0..rows).contains(&row)
                    && (0..columns).contains(&column)
                    && owned >> (row * columns + column) & 1 == 1
            };
            let border = (0..rows.max(columns)).map(|at| if is_maker { (0, at) } else { (at, 0) });
            let mut reached: Vec<(i32, i32)> = border.filter(is_owned).collect();
            let mut at = 0;
            while let Some(&(row, column)) = reached.get(at) {
                let steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];
                let around = steps
                    .map(|(down, right)| (row + down, column + right))
                    .into_iter()
                    .filter(is_owned);
                let fresh: Vec<_> = around.filter(|cell| !reached.contains(cell)).collect();
                reached.extend(fresh);
                at += 1;
            }
            reached.iter().any(|&(row, column)| {
                if is_maker {
                    row == rows - 1
                } else {
                    column == columns - 1
                }
            })
        };
        assert_ends_at_either_goal(&format!("hex{rows}x{columns}"), &has_chain);
    }
}

#[test]
fn domination_ends_when_a_vertex_is_cut_off() {
    for (vertices, is_total) in [(7, false), (8, false), (7, true), (10, true)] {
        // The neighbourhoods of a path.
        let around = |vertex: usize| {
            (if is_total { 0b101_u64 } else { 0b111 }) << vertex >> 1 & ((1 << vertices) - 1)
        };
        let has_goal = |is_maker: bool, owned: u64| match is_maker {
            true => (0..vertices).all(|vertex| around(vertex) & owned != 0),
            false => (0..vertices).any(|vertex| around(vertex) & !owned == 0),
        };
        let total = if is_total { "total-" } else { "" };
        assert_ends_at_either_goal(&format!("P{vertices}:{total}dominating-set"), &has_goal);
    }
}

#[test]
fn breakers_win_is_counted_and_ends_the_game() {
    let folder = Folder::new();
    for method in ["table", "prover"] {
        let reply = folder.json(&format!(
            "solve breaker-maker:P7:dominating-set --method {method}"
        ));
        assert_eq!(
            json!([reply["role"], reply["plies"], reply["winner_moves"]]),
            json!(["breaker", 5, 3])
        );
    }
    assert_eq!(
        folder.json("prove breaker-maker:P7:dominating-set --within 5")["winner"],
        "first"
    );
    assert_eq!(
        folder
            .run("prove breaker-maker:P7:dominating-set --within 4 --json")
            .lines(1)[0]["status"],
        "not-within"
    );
    let probe = folder.json("probe -g hex4 'a1 a2 b1 b2 c1 c2 d1'");
    let best: Vec<&Value> = probe["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|choice| choice["best"] == true)
        .collect();
    assert_eq!(
        json!([probe["plies"], best.len(), best[0]["move"]]),
        json!([1, 1, "d2"])
    );
    let played = Run::of(
        &mut folder.command("play -g hex3 --opponent human"),
        "a1\na2\nb1\nb2\nc1\nc2\n",
    )
    .stdout;
    assert_has(
        &played,
        "Breaker won: c2 completed Breaker's chain a2 b2 c2.",
    );
    assert!(played.trim_end().ends_with("undo or quit>"), "{played}");
    // Without a goal, Breaker's win has no count.
    assert_eq!(
        folder.json("solve maker-breaker:K4:K3")["winner_moves"],
        Value::Null
    );
}

#[test]
fn a_table_in_which_breaker_has_no_goal_is_not_taken_for_the_game() {
    let folder = Folder::new();
    folder.write("chains.txt", folder.run("family hex3").stdout);
    std::fs::create_dir(folder.path("tables")).unwrap();
    folder.json("build maker-breaker:@chains.txt -o tables/maker-breaker_hex3x3.simtb");
    let lost = "a1 a2 b1 b2 c1";
    assert_eq!(
        folder.json(&format!(
            "probe -t tables/maker-breaker_hex3x3.simtb '{lost}'"
        ))["plies"],
        4
    );
    assert_eq!(folder.json(&format!("probe -g hex3 '{lost}'"))["plies"], 1);
    assert_has(
        folder.refusal("prove hex3 --table tables/maker-breaker_hex3x3.simtb"),
        "is not one of hex3",
    );
}

#[test]
fn the_moves_of_waiter_client_are_its_rounds() {
    for (bias, plies) in [(1, 4), (2, 6)] {
        let reply = Folder::new().json(&format!("solve waiter-client:K7:P3:bias=1-{bias}"));
        assert_eq!(
            json!([reply["plies"], reply["winner_moves"]]),
            json!([plies, 2])
        );
    }
}

/// Maker's points with best play, where `points` gets Maker's cells on the full board.
fn best_score(cells: usize, owned: [u64; 2], maker: usize, points: &dyn Fn(u64) -> i32) -> i32 {
    let taken = owned[0] | owned[1];
    let mover = taken.count_ones() as usize % 2;
    let after = (0..cells)
        .filter(|cell| taken >> cell & 1 == 0)
        .map(|cell| {
            let mut child = owned;
            child[mover] |= 1 << cell;
            best_score(cells, child, maker, points)
        });
    if mover == maker {
        after.max()
    } else {
        after.min()
    }
    .unwrap_or_else(|| points(owned[maker]))
}

fn graph6(vertices: usize, edges: &[(usize, usize)]) -> String {
    let bits: Vec<bool> = (0..vertices)
        .flat_map(|v| (0..v).map(move |u| edges.contains(&(u, v))))
        .collect();
    let digit = |bits: &[bool]| {
        bits.iter()
            .zip((0..6).rev())
            .map(|(&bit, place)| u8::from(bit) << place)
            .sum::<u8>()
    };
    [vertices as u8]
        .into_iter()
        .chain(bits.chunks(6).map(digit))
        .map(|digit| char::from(63 + digit))
        .collect()
}

#[test]
fn isolated_vertices_are_counted_and_the_move_and_the_proof_keep_the_score() {
    let mut random = Rng::with_seed(33);
    let mut texts = Vec::new();
    for round in 0..120 {
        let vertices = random.usize(2..9);
        let pairs: Vec<(usize, usize)> = (0..vertices)
            .flat_map(|u| (u + 1..vertices).map(move |v| (u, v)))
            .collect();
        let count = random.usize(1..8);
        let mut edges = random.choose_multiple(pairs, count);
        edges.sort_unstable();
        let isolated = |owned: u64| {
            let is_lost = |vertex, at: usize| {
                (edges[at].0 == vertex || edges[at].1 == vertex) && owned >> at & 1 == 0
            };
            (0..vertices)
                .filter(|&vertex| !(0..edges.len()).any(|at| is_lost(vertex, at)))
                .count() as i32
        };
        let maker = round % 2;
        let name = format!(
            "{}:g6={}:isolated-vertex",
            ["maker-breaker", "breaker-maker"][maker],
            graph6(vertices, &edges)
        );
        let score = best_score(edges.len(), [0, 0], maker, &isolated);
        let asked = game(&format!("{name}:need=max"));
        let finding = Prover::new(&asked)
            .prove(Question::at(Position::START))
            .unwrap();
        assert_eq!(finding.score, Some(score), "{name}");
        assert_eq!(
            best_score(
                edges.len(),
                [1 << finding.cell.unwrap().index(), 0],
                maker,
                &isolated
            ),
            score,
            "{name}"
        );
        assert_eq!(
            finding.winner() == Some(Player::BOTH[maker].into()),
            score > 0,
            "{name}"
        );
        for need in [score, score + 1] {
            let value = Table::solve(&game(&format!("{name}:need={need}")))
                .unwrap()
                .info()
                .value
                .unwrap();
            assert_eq!(
                value.winner == Player::BOTH[maker].into(),
                need == score,
                "{name}"
            );
        }
        let proof = Proof::of(&asked, Question::at(Position::START));
        let check = proof.check_with(crate::common::proof::by_rust);
        assert_eq!(
            (check.faults, check.score, check.is_name_checked),
            (vec![], Some(score), true),
            "{name}"
        );
        let value = proof.head["value"].as_i64().unwrap();
        texts.push(proof.text());
        for wrong in [value - 1, value + 1].map(|value| proof.with("value", json!(value))) {
            assert!(
                !wrong
                    .check_with(crate::common::proof::by_rust)
                    .faults
                    .is_empty(),
                "{}",
                wrong.text()
            );
            texts.push(wrong.text());
        }
    }
    assert_eq!(by_python(&texts), [true, false, false].repeat(120));
    assert_eq!(
        Folder::new().json("solve breaker-maker:4K2:isolated-vertex:need=max")["score"],
        4
    );
}

#[test]
fn a_verdict_has_a_score_or_a_nimber_just_if_the_file_proves_it() {
    let folder = Folder::new();
    for (asked, field, shows) in [
        (
            "breaker-maker:C10:isolated-vertex:need=max",
            "score",
            "the second player scores exactly 2 in",
        ),
        (
            "score:K5:K3:need=max",
            "score",
            "the first player leads by exactly",
        ),
        (
            "score:K4:clique:need=max",
            "score",
            "the first player leads by exactly",
        ),
        (
            "avoid:P9:one-colour --exact",
            "nimber",
            "the nimber is 3, so the first player wins",
        ),
        (
            "avoid:P8:one-colour --exact",
            "nimber",
            "the nimber is 0, so the second player wins",
        ),
    ] {
        let found = folder.json(&format!("prove {asked} --proof out"));
        let verdict = folder.json("verify --proof out");
        assert!(
            found[field].is_number() && found[field] == verdict[field],
            "{asked}"
        );
        assert_eq!(found["winner"], verdict["winner"], "{asked}");
        assert_has(checked_by_both(&folder.path("out")).shows, shows);
    }
    let nimber = Proof::of(
        &game("avoid:P9:one-colour"),
        Question::at(Position::START).exact(true),
    );
    assert_has(nimber.with("nimber", json!(2)).fault(), "add up as claimed");
    assert_has(nimber.with("proof", json!(2)).fault(), "need version 3");

    let of_winner = Proof::named("breaker-maker:C10:isolated-vertex");
    folder.write(
        "out",
        of_winner
            .with("game", json!("breaker-maker:C10:isolated-vertex:need=max"))
            .text(),
    );
    let verdict = folder.json("verify --proof out");
    assert_eq!(
        verdict["shows"],
        "the second player wins in breaker-maker:C10:isolated-vertex"
    );
    assert!(verdict.get("score").is_none());
    folder.json("prove avoid:P9:one-colour --proof out");
    assert!(folder.json("verify --proof out").get("nimber").is_none());
}

#[test]
fn a_search_that_stops_keeps_the_winner_that_it_has() {
    let game = game("sim8");
    let cancel = Cancel::new();
    let stop = cancel.clone();
    let prover = Prover::new(&game)
        .threads(1)
        .cancelled_by(&cancel)
        .on_progress(move |finding| {
            if finding.winner().is_some() {
                stop.cancel();
            }
        });
    let question = Question::at(Position::START).exact(true);
    let finding = prover.prove(question).unwrap();
    let reply = json!(simtb::json::finding(game.notation(), question, &finding));
    assert_eq!(
        json!([reply["status"], reply["winner"], reply["plies"]]),
        json!(["stopped", "second", null])
    );
}

#[test]
fn an_answer_outlives_a_proof_that_cannot_be_written() {
    let folder = Folder::new();
    let run =
        folder.run("prove maker-breaker:21K2:dominating-set:bias=21-1 --exact --proof out --json");
    assert_eq!(run.lines(2)[0]["plies"], 21);
    assert_has(run.stderr, "the answer stands, but no proof was written");
    assert_eq!(folder.names("."), [""; 0]);
}

fn stated(fields: Value, body: &str) -> Proof {
    let mut head = json!({
        "proof": 2, "game": "mine", "cells": ["p", "q", "r"], "completing": "wins", "symmetries": [], "start": [[], []],
    });
    head.as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    Proof {
        head,
        body: body.into(),
    }
}

#[test]
fn the_checkers_agree_on_sets_that_are_no_cliques() {
    let game = json!({
        "sets": [[["r"], ["p", "q"]], []], "scoring": "clique", "turns": ["second", "first", "first"], "out_of_turns": "draw",
    });
    let win = stated(game, "claim first ( 2 0 1 0 1 2 1 0 2 )").with("winner", json!("first"));
    assert_eq!(win.check_with(checked_by_both).winner, Some(Winner::First));
    let draw = win
        .with("winner", json!("draw"))
        .saying("claim first score\nclaim second 2 ( 0 ( 1 ) 1 ( 0 ) )");
    assert_has(draw.fault(), "not as claimed");
}

#[test]
fn a_header_that_says_two_things_is_refused() {
    let folder = Folder::new();
    folder.write(
        "twice",
        Proof::named("sim5")
            .text()
            .replacen('{', "{\"winner\":\"first\",", 1),
    );
    assert_has(
        &checked_by_both(&folder.path("twice")).faults[0],
        "duplicate field",
    );

    let fields = json!({
        "winner": "second", "sets": [[], []], "completing": "loses", "way": "one-colour", "to_move": "second",
        "turns": ["second", "first", "second"], "out_of_turns": "second",
    });
    let handicap = stated(fields, "claim second 0");
    assert_eq!(
        handicap.check_with(checked_by_both).winner,
        Some(Winner::Second)
    );
    assert_has(
        handicap.with("out_of_turns", json!("first")).fault(),
        "the player who fills the board",
    );
    let written = Proof::of(
        &game("avoid:K1,3:K3:one-colour"),
        Question::handicap(&[], &[], Player::Second),
    );
    assert_eq!(written.head["out_of_turns"], "second");
}

#[test]
fn a_small_file_cannot_fill_the_memory_or_the_stack() {
    let folder = Folder::new();
    let proof = Proof::named("hex2");
    assert_has(
        proof.with("turns", json!(["first"].repeat(300))).fault(),
        "longer than its limit of 256",
    );
    assert_has(
        proof
            .saying(proof.body.clone() + proof.body.lines().last().unwrap())
            .fault(),
        "has a line already",
    );
    folder.write(
        "deep",
        format!("{{\"proof\":3,\"sets\":{}", "[".repeat(200_000)),
    );
    assert!(!checked_by_both(&folder.path("deep")).faults.is_empty());

    let long = proof.saying(proof.body.clone() + &"maker first 5 0 done\n".repeat(200_000));
    let wide = proof.with("game", json!("x".repeat(2 << 20)));
    for text in [long.text(), wide.text()] {
        folder.write("large", zstd::encode_all(text.as_bytes(), 1).unwrap());
        assert_has(
            folder.refusal("verify --proof large --memory 8M"),
            "more memory than is allowed",
        );
        assert_eq!(folder.json("verify --proof large --time 1m")["ok"], true);
    }
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(
        ProofCheck::of_file(folder.path("large"), None, &cancel),
        Err(Error::Cancelled { .. })
    ));
}

#[test]
fn a_proof_may_be_compressed_in_several_frames() {
    let folder = Folder::new();
    let text = Proof::named("sim").text();
    let skippable = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 1, 2, 3, 4];
    let frame = |piece: &[u8]| [&skippable[..], &zstd::encode_all(piece, 1).unwrap()].concat();
    folder.write(
        "frames",
        text.as_bytes()
            .chunks(1000)
            .flat_map(frame)
            .collect::<Vec<u8>>(),
    );
    assert_eq!(folder.json("verify --proof frames")["winner"], "second");
}

/// The names of the edges of a file's graph, or the message that refuses it.
fn edges(file: &str, text: &str) -> Result<String, String> {
    let folder = Folder::new();
    folder.write(file, text);
    let game = format!("achieve:@{}:P3", folder.path(file).display()).parse::<Game>();
    game.map(|game| game.notation().format_cells(game.cells()))
        .map_err(|error| error.to_string())
}

#[test]
fn a_header_says_which_columns_are_the_ends() {
    for (file, text) in [
        ("g.csv", "Source,Target,Weight\n1,2,3\n2,3,1\n3,4,2\n"),
        (
            "g.csv",
            "Id;Label;Target;Source\n7;the first;2;1\n8;;3;2\n9;x;4;3\n",
        ),
        ("g.csv", ",0,1\n0,1,2\n1,2,3\n2,3,4\n"),
        (
            "g.csv",
            "\"\",\"V1\",\"V2\"\n\"1\",3,4\n\"2\",1,2\n\"3\",2,3\n",
        ),
        (
            "g.csv",
            "# \"\",\"from\",\"to\"\n\"1\",3,4\n\"2\",1,2\n\"3\",2,3\n",
        ),
        ("g.txt", "\"V1\" \"V2\"\n\"1\" 3 4\n\"2\" 1 2\n\"3\" 2 3\n"),
        ("g.txt", "u v\n1 2\n2 3\n3 4\n"),
        ("g.txt", "3 4 7\n1 2 9\n2 3 9\n"),
        ("g.txt", "c a path\np edge 4 3\ne 1 2\ne 2 3\ne 3 4\n"),
        (
            "g.mat",
            "[[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]]",
        ),
        (
            "g.mat",
            "0.0e+00 1.0e+00 0 0\n1.0 0 1. 0\n0 1 0 1\n0 0 1 0\n",
        ),
    ] {
        assert_eq!(edges(file, text).as_deref(), Ok("1-2 2-3 3-4"), "{text}");
    }
    assert_eq!(edges("g.txt", "u v\nv w\n").as_deref(), Ok("u-v v-w"));
}

#[test]
fn a_graph_that_can_be_read_in_two_ways_is_refused_with_both() {
    for (text, reading) in [
        (
            "0 5 6\n1 6 7\n2 7 9\n",
            "an edge and a weight, or a row number and an edge",
        ),
        (
            "3 1 2\n1 2 3\n2 3 1\n",
            "an edge and a weight, or a vertex and its neighbours",
        ),
        ("u,v\np,q\nq,r\n", "a header or an edge"),
        (
            "1 one\n2 two\n3 three\n#\n1 2\n2 3\n",
            "Trivial Graph Format",
        ),
        ("# p edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        (
            "0.0 1.0 1.0\n1.0 0.0 0.0\n1.0 0.0 0.0\n",
            "adjacency matrix",
        ),
        (
            "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
            "Matrix Market",
        ),
        ("Bw\nBg\n", ".g6"),
    ] {
        assert_has(edges("g.txt", text).unwrap_err(), reading);
    }
    let folder = Folder::new();
    folder.write("g.s6", ":Bd\n;c\n");
    assert_has(
        &folder.run("solve maker-breaker:@g.s6 --json").lines(1)[1]["error"],
        "incremental sparse6",
    );
    folder.write("sets.txt", "1 4 2 5\n1 2\n2 3 4\n");
    assert_has(folder.refusal("solve maker-breaker:@sets.txt"), "PaToH");
}

#[test]
fn records_of_hex_as_programs_write_them() {
    let folder = Folder::new();
    let positions = |text: &str| {
        folder.write("games.sgf", text);
        let command = "probe -g achieve:hex3x3 --json --batch";
        let replies = [
            folder.run(&format!("{command} games.sgf")),
            Run::of(&mut folder.command(&format!("{command} -")), text),
        ];
        let [of_file, of_pipe] = replies.map(|run| {
            let said = |reply: &Value| {
                format!("{} {}", reply["position"], reply["to_move"]).replace('"', "")
            };
            run.lines(0).iter().map(said).collect::<Vec<_>>()
        });
        assert_eq!(of_file, of_pipe);
        of_file
    };
    assert_eq!(
        positions("(;SZ[3];B[a2])\n(;SZ[3]C[:)]\n;B[b1]\n;W[c3])(;B[c1])"),
        ["a2 / second", "b1 / c3 first", "c1 / second"]
    );
    assert_eq!(
        positions("(;AP[HexGui:0.9.GIT];B[a2];W[swap-pieces];W[c3])"),
        ["a2 / c3 first"]
    );
    assert_eq!(
        positions("(;AP[HexGui:0.10];B[a2];W[swap-pieces];B[c3])"),
        ["c3 / b1 second"]
    );
    assert_eq!(positions("(;B[a2];W[pass];B[b2])"), ["a2 b2 / second"]);
    assert_eq!(positions("(;AB[b1:c1]AW[a2:a3])"), ["b1 c1 / a2 a3 first"]);
    assert_eq!(
        folder.json("probe -g achieve:hex3x3 '1.a2 2.swap 3.c3'")["position"],
        "c3 / b1"
    );
    assert_has(
        folder.refusal("probe -g hex3 '(;B[a2];W[swap-pieces];W[c3])'"),
        "may mean `swap-sides`",
    );
    assert_has(
        folder.refusal("probe -g hex3 '(;B[a2])(;B[a1])'"),
        "several games",
    );
    folder.write("empty.sgf", "");
    assert_has(
        &folder
            .run("probe -g hex3 --batch empty.sgf --json")
            .lines(1)[0]["error"],
        "no SGF record",
    );
}

#[test]
fn an_export_of_one_colour_reads_back() {
    let folder = Folder::new();
    let exported = folder.run("export -g avoid:K4:K3:one-colour").stdout;
    folder.write("all.csv", &exported);
    let replies = folder
        .run("probe -g avoid:K4:K3:one-colour --batch all.csv --json")
        .lines(0);
    assert_eq!(replies.len(), exported.lines().count() - 1);
}

#[test]
fn the_criterion_does_not_advise_itself() {
    assert!(
        !Folder::new()
            .refusal("bound maker-breaker:P300:dominating-set")
            .contains("simtb bound")
    );
}

#[test]
fn tasks_that_each_sweep_a_stream_work_alone() {
    let folder = Folder::new();
    let mut command = folder.command("prove maker-breaker:@-:dominating-set --json");
    command.envs([("SLURM_PROCID", "1"), ("SLURM_STEP_NUM_TASKS", "4")]);
    assert_eq!(Run::of(&mut command, "Bw\nBg\n").lines(0).len(), 2);
}

#[cfg(unix)]
#[test]
fn one_interrupt_ends_the_wait_for_a_pipe() {
    use std::io::{BufRead, BufReader, Write};
    let folder = Folder::new();
    let mut child = folder
        .command_under(HEEDING_INTERRUPTS, "prove maker-breaker:@- --json")
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    writeln!(pipe, "Bw").unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap());
    replies.read_line(&mut String::new()).unwrap();
    std::process::Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

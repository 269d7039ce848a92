//! Proofs and certificates: true ones are accepted, and damaged ones refused with the place.

use fastrand::Rng;
use serde_json::json;
use simtb::prover::Technique;
use simtb::{Game, Player, Position, Prover, Question, Rules, Table, Winner};

use crate::common::program::Folder;
use crate::common::proof::{Proof, by_all, by_python, by_rust, checked_by_both};
use crate::common::{assert_has, game, random, solved};

#[test]
fn proofs_of_named_games_are_accepted() {
    let folder = Folder::new();
    folder.write("corner.pg", include_str!("../fixtures/corner.pg"));
    folder.json("build sim7 --outcomes -o seven.simtb");
    for (arguments, winner, shows) in [
        ("sim", "second", "the second player wins in sim"),
        ("sim7 --table seven.simtb", "second", "wins in sim7"),
        (
            "sim --exact --from '01 02 / 23' --zero-based",
            "second",
            "wins in sim from `0-1 0-2 / 2-3`, counting from 0",
        ),
        ("sim7 --exact", "second", "within 19 plies"),
        ("achieve:4x5:4", "draw", "each player can force a draw"),
        ("hex5 --exact", "first", "within 13 plies"),
        ("hex6 --threads 1 --from 'b2 / d3'", "first", "wins in hex6"),
        (
            "hex6 --threads 1 --from 'd3 f3 / c4 d4'",
            "first",
            "in hex6",
        ),
        (
            "hex5 --from 'b2 / d3' --without residuals",
            "first",
            "in hex5",
        ),
        ("achieve:hex4x4", "first", "wins in achieve:hex4x4"),
        ("achieve:6x6:5", "draw", "draw"),
        ("maker-breaker:K8:K4", "second", "wins"),
        ("maker-breaker:9x9:9", "second", "wins"),
        (
            "breaker-maker:K4:K3:bias=4-3 --to-move second",
            "second",
            "with the second player to move",
        ),
        ("achieve:K12:K3 --within 9", "first", "wins within"),
        ("score:K5:degree", "draw", "draw"),
        ("score:K5:clique:bias=1-2", "second", "wins"),
        (
            "maker-breaker:3x3:bias=1-2 --from '1 2 5 /' --to-move second",
            "first",
            "with the second player to move",
        ),
        ("avoider-enforcer:K5:C4", "first", "wins"),
        ("tictactoe --from '1 4 2 5 3'", "first", "wins"),
        ("@corner.pg", "second", "wins"),
    ] {
        let proved = folder.json(&format!("prove {arguments} --proof out"))["winner"].clone();
        let check = checked_by_both(&folder.path("out"));
        assert_eq!(
            (check.faults, json!(check.winner.map(Winner::as_str))),
            (vec![], proved.clone()),
            "{arguments}"
        );
        assert_eq!(proved, winner, "{arguments}");
        assert_has(check.shows, shows);
        assert_eq!(check.is_name_checked, !arguments.starts_with('@'));
    }
    let reply = folder.json("verify --proof out -g @corner.pg");
    assert_eq!(
        json!([reply["ok"], reply["game"], reply["name_checked"]]),
        json!([true, "@corner.pg", true])
    );
    assert_has(
        &folder.run("verify --proof out -g sim --json").lines(1)[0]["faults"],
        "`cells` is not that of sim",
    );
    assert_has(folder.refusal("prove sim5..6 --proof out"), "one game");
    assert_has(
        folder.refusal("prove sim --proof seven.simtb"),
        "is a table",
    );
    assert_has(folder.refusal("verify --proof absent"), "absent");
    assert_has(
        folder.run("prove sim11 --time 50ms --proof late").stderr,
        "no proof was written",
    );
    assert_eq!(folder.names("."), ["corner.pg", "out", "seven.simtb"]);
}

#[test]
fn proofs_of_random_positions_show_what_the_table_holds() {
    let (mut random, mut texts) = (Rng::with_seed(16), Vec::new());
    for round in 0..400 {
        let table = Table::solve(&random::game(&mut random, 12)).unwrap();
        let position = random::position(table.game(), random.usize(..4), &mut random);
        let (value, proof) = (
            table.value(position).unwrap(),
            Proof::of(table.game(), Question::at(position).exact(round % 3 == 0)),
        );
        let check = proof.check_with(by_rust);
        texts.push(proof.text());
        assert_eq!(
            (check.faults, check.winner),
            (vec![], Some(value.winner)),
            "{:?}",
            table.game()
        );
        assert!(
            proof.head["plies"]
                .as_u64()
                .is_none_or(|plies| plies >= value.plies.unwrap() as u64)
        );
    }
    assert!(by_python(&texts).into_iter().all(|is_accepted| is_accepted));
}

/// These games are too large for a table, so the checkers are the judges.
#[test]
fn lemmas_hold_whichever_techniques_are_off() {
    let (mut random, mut texts) = (Rng::with_seed(19), Vec::new());
    for round in 0..300 {
        let (cells, size) = (random.usize(12..24), random.usize(3..6));
        let set = |_| {
            random
                .choose_multiple(0..cells, size)
                .iter()
                .map(|cell| format!("c{cell}"))
                .collect()
        };
        let sets: Vec<Vec<String>> = (0..[0, 0, 0, 7, 20, 45][size] + round % 7)
            .map(set)
            .collect();
        let rules = [Rules::MakerBreaker, Rules::BreakerMaker][round % 2];
        let game = match round % 10 {
            0 => game("hex5"),
            _ => Game::from_sets("random", rules, &sets, [1, 1]).unwrap(),
        };
        let question = Question::at(random::position(&game, random.usize(..5), &mut random));
        let prover = Prover::new(&game).threads(1 + round % 2).memory(1 << 28);
        let prover = if round % 20 == 0 {
            prover.without(Technique::Connections)
        } else {
            prover
        };
        let optional = Technique::ALL
            .iter()
            .copied()
            .filter(|&technique| technique != Technique::Residuals);
        let off = random.choose_multiple(optional, round % 4);
        let proof = Proof::by(
            &off.into_iter()
                .fold(prover.without(Technique::Glimpse), Prover::without),
            question,
        );
        let plain = Prover::new(&game)
            .without(Technique::Residuals)
            .prove(question)
            .unwrap();
        assert_eq!(
            proof.head["winner"],
            plain.answer().unwrap().winner.as_str()
        );
        texts.extend((proof.body.len() < 5000).then(|| proof.text()));
    }
    for rule in ["done", "cases", "pair", "block", "like"] {
        assert!(
            texts
                .iter()
                .filter(|text| text.contains(&format!(" {rule}")))
                .count()
                > 10,
            "{rule}"
        );
    }
    assert!(by_python(&texts).into_iter().all(|is_accepted| is_accepted));
}

/// Another value for a field of the header, which may or may not make sense.
fn changed(proof: &Proof, field: &str, random: &mut Rng) -> Proof {
    let (head, mut value) = (&proof.head, proof.head[field].clone());
    let cells = head["cells"].as_array().unwrap();
    let some_cells = |random: &mut Rng| {
        let count = random.usize(..4);
        json!(random.choose_multiple(cells, count))
    };
    let word = |random: &mut Rng, words: &[&str]| json!(words.get(random.usize(..=words.len())));
    let list = value.as_array_mut();
    match (field, list) {
        ("proof", _) => value = json!(random.u8(..4)),
        ("winner" | "to_move" | "out_of_turns", _) => {
            value = word(random, &["first", "second", "draw"])
        }
        ("completing", _) => value = word(random, &["wins", "loses"]),
        ("scoring", _) => value = word(random, &["sets", "clique", "degree"]),
        ("game", _) => value = word(random, &["sim4", "sim5", "mine"]),
        ("lead" | "value", _) => value = json!(random.bool().then(|| random.i32(-2..3))),
        ("plies", _) => value = json!(random.bool().then(|| random.usize(..10))),
        ("first_moves", _) => value = some_cells(random),
        ("start", Some(lists)) => lists[random.usize(..2)] = some_cells(random),
        ("sets", Some(families)) => {
            let sets = families[random.usize(..2)].as_array_mut().unwrap();
            if random.bool() {
                sets.push(some_cells(random))
            } else {
                drop(sets.pop())
            }
        }
        (_, Some(items)) if !items.is_empty() => {
            let [one, other] = [(); 2].map(|()| random.usize(..items.len()));
            match random.u8(..4) {
                0 => items.truncate(one),
                1 => items.insert(one, items[other].clone()),
                2 => items[one] = items[other].clone(),
                _ => items.swap(one, other),
            }
        }
        _ => {}
    }
    proof.with(field, value)
}

#[test]
fn whatever_is_accepted_after_a_change_of_header_is_true() {
    const FIELDS: [&str; 16] = [
        "proof",
        "winner",
        "to_move",
        "plies",
        "game",
        "cells",
        "sets",
        "completing",
        "turns",
        "out_of_turns",
        "first_moves",
        "scoring",
        "lead",
        "value",
        "symmetries",
        "start",
    ];
    let (mut random, mut variants) = (Rng::with_seed(20), Vec::new());
    for round in 0..60 {
        let game = random::game(&mut random, 7);
        let position = random::position(&game, random.usize(..3), &mut random);
        let mut proof = Proof::of(&game, Question::at(position));
        // A proof that is one claim with no reference is also one of version 1.
        if let Some(words) = proof
            .body
            .splitn(3, ' ')
            .nth(2)
            .filter(|_| round % 2 == 0 && proof.body.lines().count() == 1)
        {
            let turns: Vec<&str> = (0..game.turns())
                .filter_map(|ply| game.mover(ply))
                .map(Player::as_str)
                .collect();
            proof = proof
                .saying(words)
                .with("proof", json!(1))
                .with("turns", json!(turns));
        }
        for (at, field) in FIELDS.iter().enumerate() {
            let alone = changed(&proof, field, &mut random);
            let has_cells = alone.head["cells"]
                .as_array()
                .is_some_and(|cells| !cells.is_empty());
            variants.extend(
                FIELDS[..at]
                    .iter()
                    .filter(|_| has_cells)
                    .map(|other| changed(&alone, other, &mut random)),
            );
            variants.push(alone);
        }
    }
    let mut accepted = [0; 4];
    for (proof, is_accepted) in variants.iter().zip(by_all(&variants)) {
        if is_accepted {
            assert!(proof.is_true(), "{}", proof.text());
            accepted[proof.head["proof"].as_u64().unwrap() as usize] += 1;
        }
    }
    assert!(
        accepted[1] > 50 && accepted[2] > 20 && accepted[3] > 300,
        "{accepted:?}"
    );
}

#[test]
fn a_handicap_cannot_lengthen_the_turns_or_guess_the_bias() {
    let version_1 = |turns: &[&str], to_move: &str, body: &str| {
        let head = json!({
            "proof": 1, "winner": to_move, "to_move": to_move, "game": "mine", "cells": ["p", "q", "r", "s"],
            "sets": vec![[["p", "q"], ["p", "r"]]; 2], "completing": "wins", "turns": turns, "out_of_turns": "draw",
            "symmetries": [], "start": [[], []],
        });
        Proof {
            head,
            body: body.into(),
        }
    };
    assert!(
        version_1(&["first", "second"].repeat(2), "first", "0 ( )")
            .check_with(checked_by_both)
            .faults
            .is_empty()
    );
    assert_has(
        version_1(&["first", "second"], "first", "0 ( )").fault(),
        "takes no handicap",
    );
    assert_has(
        version_1(&["first", "first", "second", "second"], "second", "0 1").fault(),
        "does not fix its length",
    );
}

#[test]
fn files_of_version_1_still_check() {
    for (name, shows) in [
        ("-sim.proof", "the second player wins in sim"),
        ("-draw.proof", "each player can force a draw in achieve:4x4"),
        (
            "-handicap.proof",
            "in maker-breaker:3x4:3:bias=1-2 from `6 /`, with the second player to move",
        ),
        (
            "-hex.proof",
            "the first player wins within 5 plies in the game that the file states",
        ),
        (".certificate", "a draw in achieve:K4:P4"),
    ] {
        assert_has(
            checked_by_both(format!("tests/fixtures/version-1{name}").as_ref()).shows,
            shows,
        );
    }
    assert_has(
        checked_by_both("tests/fixtures/version-2.proof".as_ref()).shows,
        "draw in achieve:4x5:4",
    );
    for (name, shows) in [
        ("connection", "the first player wins in hex5"),
        ("length", "exactly 5 more moves"),
        ("paving", "the second player wins"),
        ("slots", "the second player wins in sim7"),
    ] {
        let path = format!("tests/fixtures/version-3-{name}.proof");
        assert_has(checked_by_both(path.as_ref()).shows, shows);
    }
}

#[test]
fn every_report_keeps_a_handicap() {
    let folder = Folder::new();
    for reply in [
        folder.json("prove achieve:K5:K3 --to-move second --proof p"),
        folder.json("verify --proof p"),
    ] {
        assert_eq!(
            json!([reply["to_move"], reply["handicap"]]),
            json!(["second", true])
        );
    }
    let plain = folder.json("prove achieve:K5:K3 --from 12");
    assert_eq!(
        json!([plain["to_move"], plain["handicap"]]),
        json!(["second", false])
    );
    for format in ["csv", "latex", "markdown"] {
        let table = |options: &str| {
            folder
                .run(&format!("prove achieve:K5:K3 --format {format} {options}"))
                .stdout
        };
        assert_has(
            table("--to-move second"),
            "handicap: the second player moves",
        );
        assert_eq!(table("").contains("remark"), format == "csv");
    }
}

#[test]
fn a_threat_that_the_first_move_cannot_block() {
    let text = "#positions\np q r\n#times\nt1 t2 t3\n#blackturns\nt1 t3\n#blackwins\np q r\n#whitewins\nr\n#firstmoves\np\n";
    let game = Game::from_pg(text, "blocked.pg").unwrap();
    assert_eq!(
        Proof::of(&game, Question::at(Position::START))
            .check_with(checked_by_both)
            .winner,
        Some(Winner::Second)
    );
    assert_eq!(
        Prover::new(&game)
            .explain(Position::START)
            .unwrap()
            .winner(),
        Winner::Second
    );
}

/// A true proof, put to another position, to other sets or to a shorter limit, may still hold. It must then be true.
#[test]
fn no_proof_of_a_false_claim_is_accepted() {
    let mut random = Rng::with_seed(17);
    let mut false_claims = Vec::new();
    for _ in 0..1500 {
        let game = random::game(&mut random, 9);
        let (table, plies) = (Table::solve(&game).unwrap(), random.usize(..5));
        let proof = Proof::of(
            &game,
            Question::at(random::position(&game, plies, &mut random)),
        );
        for _ in 0..12 {
            let position = random::position(&game, plies, &mut random);
            let lists = Player::BOTH.map(|player| {
                position
                    .cells(player)
                    .map(|cell| game.notation().cell_name(cell))
                    .collect::<Vec<_>>()
            });
            let (value, mut moved) = (
                table.value(position).unwrap(),
                proof.with("start", json!(lists)),
            );
            if random.bool() && value.plies > Some(0) {
                moved = moved.with("plies", json!(value.plies.unwrap() - 1));
            }
            let is_false = moved.head["winner"] != value.winner.as_str()
                || moved.head["plies"]
                    .as_u64()
                    .is_some_and(|plies| plies < value.plies.unwrap() as u64);
            if is_false
                && moved.head["turns"].as_array().unwrap().len() == game.turns() - position.ply()
            {
                false_claims.push(moved);
            }
        }
    }
    assert!(false_claims.len() > 4000, "{}", false_claims.len());
    assert_all_refused(&false_claims);
}

/// Each reason, and each way to leave replies out, is tried wherever the opponent is to move and the claim is false.
#[test]
fn no_short_cut_holds_in_a_position_that_is_lost() {
    let mut random = Rng::with_seed(18);
    let mut tried = Vec::new();
    for _ in 0..600 {
        let game = random::game(&mut random, 10);
        let (table, position) = (
            Table::solve(&game).unwrap(),
            random::position(&game, random.usize(..8), &mut random),
        );
        let Some(opponent) = game.status(position).to_move() else {
            continue;
        };
        let side = opponent.opponent();
        if table.value(position).unwrap().winner == side.into() {
            continue;
        }
        let false_claim = Proof::of(&game, Question::at(position))
            .with("winner", json!(side.as_str()))
            .with("plies", json!(null));
        let free: Vec<String> = game
            .moves(position)
            .map(|cell| cell.index().to_string())
            .collect();
        let mut bodies = ["count", "score", "( )", "block:", "="]
            .map(String::from)
            .to_vec();
        bodies.extend((1..=free.len() / 2).map(|pairs| {
            format!(
                "block:{}",
                random
                    .choose_multiple(free.iter().cloned(), 2 * pairs)
                    .join(",")
            )
        }));
        let mut bodies: Vec<String> = bodies
            .iter()
            .map(|words| format!("claim {side} {words}"))
            .collect();
        // The true proof of a reply that loses does not make up for one that does not.
        for cell in game.moves(position) {
            let case = Proof::of(&game, Question::at(game.play(position, cell).unwrap()));
            if case.head["winner"] == side.as_str() {
                let claim = format!("claim {side}");
                bodies.push(
                    case.body
                        .replace(&claim, &format!("{claim} ( {}", cell.index()))
                        .trim_end()
                        .to_owned()
                        + " )",
                );
            }
        }
        tried.extend(bodies.into_iter().map(|body| false_claim.saying(body)));
    }
    assert!(tried.len() > 1500, "{}", tried.len());
    assert_all_refused(&tried);
}

#[track_caller]
fn assert_all_refused(proofs: &[Proof]) {
    for (proof, is_accepted) in proofs.iter().zip(by_all(proofs)) {
        assert!(!is_accepted, "{}", proof.text());
    }
}

#[test]
fn each_kind_of_damage_is_refused_with_its_place() {
    let sim = Proof::read(include_bytes!("../fixtures/version-1-sim.proof"));
    let lines: Vec<&str> = sim.body.lines().collect();
    let leaf = lines
        .iter()
        .position(|line| line.ends_with(" count") && !line.contains(')'))
        .unwrap();
    let edited = |at: usize, line: &str| {
        sim.saying(
            [&lines[..at], &[line], &lines[at + 1..]]
                .concat()
                .join("\n"),
        )
    };
    let reply = lines[leaf].split(' ').next().unwrap();
    assert_has(
        edited(leaf, &format!("{reply} {reply} count")).fault(),
        &format!("line {}, at `1-2", leaf + 2),
    );
    assert_has(edited(leaf, "").fault(), "there is no case for");
    assert_has(
        sim.saying("count").fault(),
        "line 2, at `/`: the reason `count` does not hold",
    );
    assert_has(sim.saying("block:").fault(), "does not hold");
    assert_has(
        sim.saying("=").fault(),
        "at `/`: no position that is already proved",
    );
    assert_has(sim.saying("=99").fault(), "no such symmetry");
    assert_has(sim.saying("( 999999 ").fault(), "found `999999`");
    assert_has(
        sim.saying(lines[..lines.len() / 2].join("\n")).fault(),
        "the end of the file",
    );
    assert_has(
        sim.saying(sim.body.clone() + "count").fault(),
        "more after the end",
    );
    assert_has(sim.with("winner", json!("first")).fault(), "at `/`");
    assert_has(sim.with("winner", json!("draw")).fault(), "at `/`");
    assert_has(sim.with("plies", json!(14)).fault(), "line ");
    assert_has(
        sim.with("start", json!([["1-2"], ["1-2"]])).fault(),
        "header: both players",
    );
    assert_has(sim.with("start", json!([[], ["1-2"]])).fault(), "header: ");

    let mut symmetries = sim.head["symmetries"].clone();
    symmetries[2].as_array_mut().unwrap().swap(0, 1);
    assert_has(
        sim.with("symmetries", symmetries).fault(),
        "header: symmetry 2",
    );
    let identities =
        vec![sim.head["cells"].clone(); sim.head["symmetries"].as_array().unwrap().len()];
    assert_has(
        sim.with("symmetries", json!(identities)).fault(),
        "no position that is already proved",
    );

    let listed = Prover::new(&game("hex4"))
        .threads(1)
        .without(Technique::Connections);
    let hex = Proof::by(&listed, Question::at(Position::START));
    let lines: Vec<&str> = hex.body.lines().collect();
    let cases = lines
        .iter()
        .position(|line| line.contains(" cases "))
        .unwrap();
    let edited = |line: &str| {
        hex.saying(
            [&lines[..cases], &[line], &lines[cases + 1..]]
                .concat()
                .join("\n"),
        )
        .fault()
    };
    let line = format!("line {}: ", cases + 2);
    assert_has(
        edited(lines[cases].rsplit_once(' ').unwrap().0),
        &(line.clone() + "the lemma does not follow"),
    );
    assert_has(
        edited(&format!("{} {}", lines[cases], cases + 2)),
        &(line.clone() + "the lemma names"),
    );
    assert_has(edited("maker first"), &(line + "`maker first` is no line"));
    assert_has(
        hex.saying(lines[..lines.len() - 1].join("\n")).fault(),
        "no claim for the first player",
    );
    assert_has(hex.saying("claim first 5 @2").fault(), "no lemma above");

    let sim = Proof::named("sim");
    assert_has(
        sim.saying(sim.body.replacen(" 7fff ", " ffff ", 1)).fault(),
        "line 2: ",
    );

    let ttt = Proof::of(
        &game("tictactoe"),
        Question::at(game("tictactoe").position("1 2 5 9").unwrap()),
    );
    assert_has(
        ttt.saying("claim first 2 ( )").fault(),
        "at `1 3 5 / 2 9`: there is no case for 7",
    );
    assert_has(
        ttt.saying("claim first 2 ( 6 7 )").fault(),
        "at `1 3 5 8 / 2 7 9`: the game is over, and not as claimed",
    );
}

/// Each line of threats could spare one cell, but the opponent is not to be given two.
#[test]
fn a_forced_reply_needs_its_own_case() {
    let names = |text: &str| {
        text.split(' ')
            .map(|set| set.chars().map(String::from).collect())
            .collect::<Vec<Vec<String>>>()
    };
    let head = json!({
        "proof": 1, "winner": "second", "game": "mine", "cells": names("abuvtyABUVTYxrc")[0],
        "sets": [names("xty xTY"), names("at abu abv AT ABU ABV")], "completing": "wins",
        "turns": (["first", "second"].repeat(7)), "out_of_turns": "draw", "symmetries": [], "start": [[], []],
    });
    let proof = Proof {
        head,
        body: "( 13 0 ( 14 1 ( ) ) 13 6 ( 14 7 ( ) ) )".into(),
    };
    assert_has(
        proof.fault(),
        "at `r / a`: expected the number of a move that needs a case, and found `14`",
    );
}

#[test]
fn a_header_that_is_no_game_is_refused() {
    let draw = Proof::named("score:K3:clique").with("game", json!("mine"));
    for (field, value) in [
        ("plies", json!(-1)),
        ("plies", json!(3)),
        ("out_of_turns", json!("first")),
        ("turns", json!(["first", "second"].repeat(2))),
        ("turns", json!(["first", "second"])),
        ("sets", json!([[[]], [[]]])),
        ("cells", json!(["1-2", "1-2", "2-3"])),
        ("to_move", json!("draw")),
    ] {
        assert_has(
            draw.with(field, value)
                .fault()
                .replace("not a proof", "header"),
            "header",
        );
    }
    let mut sim = Proof::named("sim5");
    sim.head = serde_json::from_str(
        &sim.head
            .to_string()
            .replace("1-2", "@")
            .replace("4-5", "1-2")
            .replace('@', "4-5"),
    )
    .unwrap();
    assert_has(sim.fault(), "`cells` is not that of sim5");
}

#[test]
fn other_rules_under_the_same_name_are_refused() {
    for (name, field) in [
        ("avoid:K6:C4", "sets"),
        ("achieve:K6:K3", "completing"),
        ("sim:bias=2-1", "turns"),
        ("sim5", "cells"),
    ] {
        assert_has(
            Proof::named(name).with("game", json!("sim")).fault(),
            &format!("`{field}` is not that of sim"),
        );
    }
    let unknown = Proof::named("sim5")
        .with("game", json!("mine"))
        .check_with(checked_by_both);
    assert!(unknown.faults.is_empty() && !unknown.is_name_checked);
    let disguised = Proof::named("achieve:K5:K3")
        .with("game", json!("sim\u{200b}6"))
        .check_with(checked_by_both);
    assert!(
        disguised
            .shows
            .ends_with("in the game that the file states")
    );
}

#[test]
fn a_damaged_file_is_a_fault_and_a_newer_one_an_error() {
    let folder = Folder::new();
    folder.json("prove sim --proof whole");
    let bytes = folder.read("whole");
    for at in (0..bytes.len()).step_by(37).chain([bytes.len() - 1]) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 16;
        for damaged in [&flipped[..], &bytes[..at]] {
            folder.write("damaged", damaged);
            // A few bits of a compressed file mean nothing.
            let is_same = zstd::decode_all(damaged).ok() == zstd::decode_all(&bytes[..]).ok();
            assert_eq!(
                by_rust(&folder.path("damaged")).faults.is_empty(),
                is_same,
                "{at}"
            );
        }
    }
    folder.write(
        "newer",
        Proof::named("sim5")
            .with("proof", json!(4))
            .head
            .to_string(),
    );
    assert_has(folder.refusal("verify --proof newer"), "upgrade simtb");
}

#[test]
fn certificates() {
    let folder = Folder::new();
    let certificate = |arguments: &str| {
        folder.run(&format!("check {arguments} --certificate out"));
        let check = checked_by_both(&folder.path("out"));
        assert_eq!(
            (check.faults, check.is_name_checked),
            (vec![], true),
            "{arguments}"
        );
        (
            check.winner,
            Proof {
                head: serde_json::from_slice(&folder.read("out")).unwrap(),
                body: String::new(),
            },
        )
    };
    assert_eq!(certificate("perfect -g tictactoe --zero-based").0, None);
    assert_eq!(
        certificate("perfect -g score:K4:clique:bias=1-2").0,
        Some(Winner::Second)
    );
    assert_eq!(
        certificate("perfect -g achieve:es5 --side first").0,
        Some(Winner::First)
    );
    assert_has(
        certificate("mrh-r0")
            .1
            .with("guarantees", json!("win"))
            .fault(),
        "`: the game is over, and not as claimed",
    );

    let (winner, mrh) = certificate("mrh");
    assert_eq!(
        winner,
        solved("sim").info().value.map(|answer| answer.winner)
    );
    let mut decisions = mrh.head["decisions"].as_array().unwrap().clone();
    assert_has(
        mrh.with("decisions", json!(decisions[..290])).fault(),
        "there is no decision",
    );
    decisions[5]["replies"] = decisions[5]["position"][0].clone();
    assert_has(
        mrh.with("decisions", json!(decisions)).fault(),
        "decision 6: the replies at",
    );
    assert_has(
        mrh.with("symmetries", json!([])).fault(),
        "there is no decision",
    );
    assert_has(
        mrh.with("guarantees", json!("draw")).fault(),
        "guarantee a win, not a draw",
    );
    assert_has(
        mrh.with("to_move", json!("second")).fault(),
        "takes no `to_move`",
    );
    assert_has(mrh.with("game", json!("sim7")).fault(), "not that of sim7");
}

//! Games whose value is their length, against plain minimax and published formulas.

use fastrand::Rng;
use serde_json::json;
use simtb::{Game, Oracle, Player, Position, Prover, Question};

use crate::common::minimax::{Lengths, masks};
use crate::common::program::{Folder, Run};
use crate::common::proof::{Proof, assert_sound, by_all};
use crate::common::provers::provers;
use crate::common::{assert_has, game, random};

/// A random family, under either rule and with either kind of goal. Some have the symmetries of a cycle.
fn random_game(random: &mut Rng) -> (Game, Lengths, Player) {
    let cells = random.usize(4..=11);
    let turns = if random.u8(..3) == 0 { cells } else { 1 };
    let mut sets = Vec::new();
    for _ in 0..random.usize(1..=2 * cells / turns) {
        let size = random.usize(2..=4);
        let set = random.choose_multiple(0..cells, size);
        sets.extend((0..turns).map(|turn| {
            set.iter()
                .map(|cell| format!("c{}", (cell + turn) % cells))
                .collect::<Vec<_>>()
        }));
    }
    let folder = Folder::new();
    folder.write(
        "sets.txt",
        sets.iter()
            .map(|set| set.join(" ") + "\n")
            .collect::<String>(),
    );
    let min = *random.choice(&Player::BOTH).unwrap();
    let rules = ["min-max", "max-min"][min as usize];
    let is_to_meet = random.bool();
    let suffix = if is_to_meet { ":transversal" } else { "" };
    let game = game(&format!(
        "{rules}:@{}{suffix}",
        folder.path("sets.txt").display()
    ));
    let mask = |set: &Vec<String>| {
        game.notation()
            .parse_cells(&set.join(" "))
            .unwrap()
            .iter()
            .map(|cell| 1 << cell.index())
            .sum()
    };
    let minimax = Lengths::new(
        game.cells().count(),
        sets.iter().map(mask).collect(),
        is_to_meet,
    );
    (game, minimax, min)
}

#[track_caller]
fn assert_agrees(prover: &Prover, minimax: &mut Lengths, min: Player, position: Position) {
    let taken = masks(position)[0];
    let is_mins_turn = position.ply() % 2 == min as usize;
    let length = minimax.length(taken, is_mins_turn);
    let found = prover.prove(Question::at(position)).unwrap();
    assert_eq!(
        found.answer().unwrap().plies,
        Some(length),
        "{position:?} {:?}",
        prover.game()
    );
    let after = found
        .cell
        .map(|cell| 1 + minimax.length(taken | 1 << cell.index(), !is_mins_turn));
    assert_eq!(after.unwrap_or(0), length);
    let probe = prover.probe(position).unwrap();
    assert_eq!(probe.moves.len(), minimax.moves(taken).len());
    for choice in probe.moves {
        let after = 1 + minimax.length(taken | 1 << choice.cell.index(), !is_mins_turn);
        assert_eq!(
            (choice.value.plies, choice.best),
            (Some(after), after == length)
        );
    }
}

#[test]
fn random_families_under_both_goals_and_every_technique() {
    let mut random = Rng::with_seed(37);
    for _ in 0..150 {
        let (game, mut minimax, min) = random_game(&mut random);
        for prover in provers(&game) {
            let position = random::position(&game, random.usize(..3), &mut random);
            assert_agrees(&prover, &mut minimax, min, position);
        }
    }
}

#[test]
fn graphs_with_large_groups() {
    let mut random = Rng::with_seed(38);
    for board in ["K6:K3", "K6:C4", "K3,4:P4", "K6:K4", "petersen", "4x4:3"] {
        let sets = crate::common::set_masks(&game(&format!("avoid:{board}")));
        for (rules, min) in [("min-max", Player::First), ("max-min", Player::Second)] {
            let game = game(&format!("{rules}:{board}"));
            let mut minimax = Lengths::new(game.cells().count(), sets.clone(), false);
            let prover = Prover::new(&game);
            (0..4).for_each(|plies| {
                assert_agrees(
                    &prover,
                    &mut minimax,
                    min,
                    random::position(&game, plies, &mut random),
                )
            });
        }
    }
}

fn length(name: &str) -> usize {
    Prover::new(&game(name))
        .answer(Position::START)
        .unwrap()
        .plies
        .unwrap()
}

/// Košmrlj gives the game domination numbers of paths and cycles, and Dorbec and Henning the total ones.
#[test]
fn published_formulas_for_paths_and_cycles() {
    for n in 3..=40_usize {
        let domination = n.div_ceil(2) - usize::from(n % 4 == 3);
        assert_eq!(
            length(&format!("min-max:P{n}:dominating-set")),
            domination,
            "{n}"
        );
        assert_eq!(
            length(&format!("min-max:C{n}:dominating-set")),
            domination,
            "{n}"
        );
        assert_eq!(
            length(&format!("max-min:P{n}:dominating-set")),
            n.div_ceil(2),
            "{n}"
        );
    }
    // Each clique takes one move. This board has more cells than a word has bits.
    assert_eq!(length("min-max:10K7:dominating-set"), 10);
    for n in 3..=28 {
        let total = (2 * n + 1) / 3 - usize::from(n % 6 == 4);
        assert_eq!(
            length(&format!("min-max:C{n}:total-dominating-set")),
            total,
            "{n}"
        );
    }
}

#[test]
fn a_proof_shows_the_length_and_no_other() {
    let mut random = Rng::with_seed(39);
    let mut proofs = vec![
        Proof::named("min-max:P14:dominating-set"),
        Proof::named("max-min:K6:K3"),
    ];
    for _ in 0..120 {
        let (game, ..) = random_game(&mut random);
        proofs.push(Proof::of(
            &game,
            Question::at(random::position(&game, random.usize(..3), &mut random)),
        ));
    }
    assert!(proofs.iter().all(Proof::is_true));
    let off_by = |proof: &Proof, by: i64| {
        proof.with("length", json!(proof.head["length"].as_i64().unwrap() + by))
    };
    let wrong: Vec<Proof> = proofs
        .iter()
        .flat_map(|proof| [off_by(proof, -1), off_by(proof, 1)])
        .collect();
    assert!(by_all(&wrong).into_iter().all(|is_accepted| !is_accepted));
    assert_sound(&proofs, 4, &mut random);
}

#[test]
fn a_list_of_cells_is_a_position_just_if_some_order_plays_it() {
    let game = game("min-max:P2xP4:dominating-set");
    let mut reached = vec![Position::START];
    let mut next = 0;
    while let Some(&position) = reached.get(next) {
        next += 1;
        for cell in game.moves(position) {
            let after = game.play(position, cell).unwrap();
            if !reached.contains(&after) {
                reached.push(after);
            }
        }
    }
    let accepted = (0..1 << 8).filter_map(|taken| game.position_of_masks(taken, 0).ok());
    let accepted: Vec<Position> = accepted.collect();
    assert!(reached.len() < 1 << 8);
    assert_eq!(accepted.len(), reached.len());
    assert!(reached.iter().all(|position| accepted.contains(position)));
}

#[test]
fn a_review_names_the_roles_and_what_is_left() {
    let review = Folder::new().run("review -g min-max:P7:dominating-set 1 2 3");
    assert_has(&review.stdout, "2    Max ");
    assert_has(&review.stdout, "2 mistakes; Max to move; length 2");
}

#[test]
fn every_command_speaks_of_the_length() {
    let folder = Folder::new();
    let name = "min-max:petersen:dominating-set";
    let solved = folder.json(&format!("solve {name} --both-starts"));
    assert_eq!(
        json!([
            solved["length"],
            solved["winner"],
            solved["other_start"]["length"],
            solved["class"]
        ]),
        json!([5, null, 4, null])
    );
    assert_has(
        folder.run(&format!("solve {name} --both-starts")).stdout,
        "length 5; if Max starts, length 4",
    );
    assert_eq!(folder.json(&format!("prove {name} --proof p"))["length"], 5);
    let verdict = folder.json("verify --proof p");
    assert_eq!(
        json!([
            verdict["length"],
            verdict["winner"],
            verdict["name_checked"]
        ]),
        json!([5, null, true])
    );
    let path = "-g min-max:P5:dominating-set";
    let probe = folder.json(&format!("probe {path} 2"));
    assert_eq!(
        probe["moves"][0],
        json!({"move": "3", "winner": null, "plies": null, "length": 2, "best": true})
    );
    assert_has(
        folder.run(&format!("review {path} 2 4")).stdout,
        "MISTAKE; better: 3",
    );
    assert_has(
        folder.run(&format!("draw {path} --values")).stdout,
        "The moves that are left",
    );
    let played = Run::of(
        &mut folder.command(&format!("play {path} --opponent human --hints")),
        "2\n4\n",
    );
    assert_has(played.stdout, "2 moves");
    assert_has(
        folder
            .run("solve min-max:P2..4:dominating-set --format markdown")
            .stdout,
        "| game | length |",
    );
    assert_eq!(
        folder
            .run("prove min-max:P2..20:dominating-set --until 4 --json")
            .lines(0)
            .len(),
        7
    );
    let stream = Run::of(
        &mut folder.command("solve min-max:@-:dominating-set --only 2 --format graph6"),
        "Bw\nCh\nC~\n",
    );
    assert_eq!(stream.stdout, "Ch\n");
    assert_has(stream.stderr, "2 of length 1");
    for (command, reason) in [
        ("build min-max:P5:dominating-set", "no table"),
        ("check safe -g min-max:P5:dominating-set", "no winner"),
        (
            "explain min-max:P5:dominating-set",
            "a colour for each player",
        ),
        ("pair min-max:P5:dominating-set", "pairing"),
        ("prove min-max:P5:dominating-set --within 2", "no limit"),
        ("solve min-max:K5:K3:bias=1-2", "no bias"),
        ("solve min-max:g6=B_:total-dominating-set", "never end"),
    ] {
        assert_has(folder.refusal(command), reason);
    }
}

#[test]
fn sets_to_be_met_under_the_other_rules() {
    let folder = Folder::new();
    folder.write("path.txt", "a b\na b c\nb c d\nc d e\nd e f\ne f g\nf g\n");
    for rules in [
        "maker-breaker",
        "breaker-maker",
        "achieve",
        "avoid",
        "avoider-enforcer",
        "min-max",
    ] {
        let [met, dominated] = ["@path.txt:transversal", "P7:dominating-set"].map(|board| {
            let reply = folder.json(&format!("solve {rules}:{board}"));
            json!([reply["winner"], reply["plies"], reply["length"]])
        });
        assert_eq!(met, dominated, "{rules}");
    }
    // By Lehman's theorem, Maker wins moving second just if there are two disjoint spanning trees.
    for (graph, role) in [
        ("K9", "maker"),
        ("K4,4", "maker"),
        ("Q3", "breaker"),
        ("K4", "maker"),
    ] {
        assert_eq!(
            folder.json(&format!("prove breaker-maker:{graph}:spanning-tree"))["role"],
            role,
            "{graph}"
        );
    }
}

#[test]
fn two_families_from_two_files() {
    let folder = Folder::new();
    folder.write("red.txt", "a b c\n");
    folder.write("blue.txt", "d e\nd f\ng e\ng f\nh i\nh j\n");
    assert_eq!(
        folder.json("solve achieve:@red.txt-vs-@blue.txt")["winner"],
        "second"
    );
    assert_eq!(
        folder.json("solve achieve:@blue.txt-vs-@red.txt")["winner"],
        "first"
    );
}

#[test]
fn the_last_move_that_dominates_agrees_with_the_search_of_nimbers() {
    for board in ["P13", "C12", "P2xP6", "petersen", "P3xP4"] {
        let game = game(&format!("achieve:{board}:dominating-set:one-colour"));
        let plain = Prover::new(&game).without(simtb::prover::Technique::Transversals);
        let mut random = Rng::with_seed(40);
        for plies in [0, 1, 1, 2, 2, 3, 3] {
            let position = random::position(&game, plies, &mut random);
            assert_eq!(
                Prover::new(&game).probe(position).unwrap(),
                plain.probe(position).unwrap()
            );
        }
    }
}

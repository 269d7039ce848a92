//! `need=K` and `need=max`, against plain minimax on the score itself.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::json;
use simtb::prover::Technique;
use simtb::{Game, Oracle, Player, Position, Prover, Question, Table, Winner};

use crate::common::minimax::masks;
use crate::common::program::Folder;
use crate::common::proof::{Proof, by_python, by_rust};
use crate::common::{METRICS, assert_has, game, random, table_of};

struct Scored {
    folder: Folder,
    rules: &'static str,
    cells: usize,
    sets: Vec<u64>,
    bias: [usize; 2],
    known: HashMap<[u64; 2], i32>,
}

impl Scored {
    fn random(round: usize, random: &mut Rng) -> Scored {
        let (folder, cells) = (Folder::new(), random.usize(3..9));
        let mut sets: Vec<u64> = (0..random.usize(2..14))
            .map(|_| random.u64(..1 << cells) & random.u64(..))
            .collect();
        // The whole board comes first, and so numbers the cells.
        sets.push((1 << cells) - 1);
        sets.sort_unstable_by(|a, b| b.cmp(a));
        sets.dedup();
        sets.retain(|&set| set != 0);
        let names = |set: &u64| {
            (0..cells)
                .filter(|cell| set >> cell & 1 == 1)
                .map(|cell| format!("c{cell}"))
                .collect()
        };
        folder.write(
            "sets.json",
            json!(sets.iter().map(names).collect::<Vec<Vec<_>>>()).to_string(),
        );
        let bias = if round.is_multiple_of(4) {
            [random.usize(1..3), random.usize(1..3)]
        } else {
            [1, 1]
        };
        let rules = ["maker-breaker", "breaker-maker", "score"][round % 3];
        Scored {
            folder,
            rules,
            cells,
            sets,
            bias,
            known: HashMap::new(),
        }
    }

    fn game(&self, need: impl std::fmt::Display) -> Game {
        let ([p, q], path) = (self.bias, self.folder.path("sets.json"));
        game(&format!(
            "{}:@{}:bias={p}-{q}:need={need}",
            self.rules,
            path.display()
        ))
    }

    fn scorer(&self) -> usize {
        usize::from(self.rules == "breaker-maker")
    }

    /// Maker's sets, or the first player's less the second's, under best play.
    fn score(&mut self, owned: [u64; 2]) -> i32 {
        if let Some(&known) = self.known.get(&owned) {
            return known;
        }
        let count = |player: usize| {
            self.sets
                .iter()
                .filter(|&&set| owned[player] & set == set)
                .count() as i32
        };
        let at_the_end = count(self.scorer()) - if self.rules == "score" { count(1) } else { 0 };
        let (taken, scorer) = (owned[0] | owned[1], self.scorer());
        let mover = usize::from(
            taken.count_ones() as usize % (self.bias[0] + self.bias[1]) >= self.bias[0],
        );
        let after = (0..self.cells)
            .filter(|cell| taken >> cell & 1 == 0)
            .map(|cell| {
                let mut child = owned;
                child[mover] |= 1 << cell;
                self.score(child)
            });
        let score = if mover == scorer {
            after.max()
        } else {
            after.min()
        }
        .unwrap_or(at_the_end);
        self.known.insert(owned, score);
        score
    }

    fn winner(&mut self, position: Position, need: i32) -> Winner {
        Player::BOTH[self.scorer() ^ usize::from(self.score(masks(position)) < need)].into()
    }

    /// One that is just within reach, or just out of it.
    fn close_need(&mut self, random: &mut Rng) -> i32 {
        self.score([0, 0]) + random.i32(0..2)
    }
}

#[test]
fn the_prover_finds_the_score_and_each_winner() {
    let mut random = Rng::with_seed(27);
    for round in 0..400 {
        let mut scored = Scored::random(round, &mut random);
        let need = scored.close_need(&mut random);
        let off = random.choose_multiple(Technique::ALL.iter().copied(), round % 9);
        let prover = |game: &Game| {
            off.iter()
                .copied()
                .fold(Prover::new(game).memory(1 << 22), Prover::without)
        };
        let (needing, most) = (prover(&scored.game(need)), prover(&scored.game("max")));
        for plies in 0..4 {
            let position = random::position(needing.game(), plies, &mut random);
            let (found, winner) = (
                needing.prove(Question::at(position)).unwrap(),
                scored.winner(position, need),
            );
            assert_eq!(found.answer().unwrap().winner, winner, "{round}");
            let after = found
                .cell
                .map(|cell| needing.game().play(position, cell).unwrap());
            assert!(
                after.is_none_or(|after| scored.winner(after, need) == winner),
                "{round}"
            );
            assert_eq!(
                most.prove(Question::at(position)).unwrap().score,
                Some(scored.score(masks(position))),
                "{round}"
            );
        }
    }
}

#[test]
fn tables_agree_and_keep_their_need() {
    let mut random = Rng::with_seed(28);
    for round in 0..90 {
        let mut scored = Scored::random(round, &mut random);
        let need = scored.close_need(&mut random);
        let table: Table = table_of(&scored.game(need), METRICS[round % 2]);
        assert!(
            table.game().is_same_as(&scored.game(need))
                && !table.game().is_same_as(&scored.game(need + 1))
        );
        for class in table.classes().map(Result::unwrap) {
            assert_eq!(
                class.value.winner,
                scored.winner(class.position, need),
                "{round}"
            );
        }
    }
}

#[test]
fn both_checkers_take_a_proof_and_no_false_lead() {
    let (mut random, mut variants) = (Rng::with_seed(29), Vec::new());
    for round in 0..45 {
        let mut scored = Scored::random(round, &mut random);
        let need = scored.close_need(&mut random);
        let proof = Proof::of(&scored.game(need), Question::at(Position::START));
        assert_eq!(
            proof.head["winner"],
            scored.winner(Position::START, need).as_str()
        );
        let lead = proof.head["lead"].as_i64().unwrap();
        variants.extend([0, -1, 1].map(|more| proof.with("lead", json!(lead + more))));
    }
    let accepted = by_python(&variants.iter().map(Proof::text).collect::<Vec<_>>());
    assert!(
        accepted.iter().step_by(3).all(|&is_accepted| is_accepted) && accepted.contains(&false)
    );
    for (proof, is_accepted) in variants.iter().zip(accepted) {
        assert_eq!(
            proof.check_with(by_rust).faults.is_empty(),
            is_accepted,
            "{}",
            proof.text()
        );
        assert!(!is_accepted || proof.is_true(), "{}", proof.text());
    }
}

/// Räty's formula for Toucher-Isolator on a cycle is (n + 1) / 5, rounded down.
#[test]
fn commands_give_the_score_and_refuse_what_makes_no_sense() {
    let folder = Folder::new();
    for command in ["solve", "prove"] {
        let rows = folder
            .run(&format!(
                "{command} breaker-maker:C3..14:isolated-vertex:need=max --json"
            ))
            .lines(0);
        assert!(
            rows.len() == 12 && (3..).zip(&rows).all(|(n, row)| row["score"] == (n + 1) / 5),
            "{rows:?}"
        );
    }
    assert_eq!(folder.json("solve score:K5:degree:need=max")["score"], 0);
    assert_eq!(
        folder.json("solve score:K4:clique:bias=1-2:need=max")["score"],
        -1
    );
    let row = folder.json("solve maker-breaker:P7:NEED=2 --both-starts");
    assert_eq!(
        (&row["role"], &row["other_start"]["game"]),
        (&json!("breaker"), &json!("breaker-maker:P7:need=2"))
    );
    assert_has(
        game("maker-breaker:P7:need=2").goal(Player::Second),
        "has fewer than 2",
    );
    for (arguments, message) in [
        ("solve avoid:K5:K3:need=2", "one set ends the game"),
        ("solve maker-breaker:3x3:need=-1", "fewer than no sets"),
        ("solve score:3x3:need=1:need=2", "only once"),
        (
            "solve score:3x3:need=max --method table",
            "takes the prover",
        ),
        (
            "solve maker-breaker:3x3:need=max --both-starts",
            "one start at a time",
        ),
        ("bound maker-breaker:3x3:need=2", "scor"),
    ] {
        assert_has(folder.refusal(arguments), message);
    }
}

//! Proofs as text that a test can change, the two checkers, and plain minimax on the game that a header states.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use simtb::{Cancel, Game, Oracle, Position, ProofCheck, Prover, Question};

use super::game;
use super::minimax::{Lengths, joins, minimal};
use super::program::Folder;

pub fn by_rust(path: &Path) -> ProofCheck {
    ProofCheck::of_file(path, None, &Cancel::new()).unwrap()
}

pub fn text_of(bytes: &[u8]) -> String {
    String::from_utf8(zstd::decode_all(bytes).unwrap_or(bytes.to_vec())).unwrap()
}

/// Whether `examples/check_proof.py` accepts each file. It gets them uncompressed, and so needs no package.
pub fn by_python(texts: &[String]) -> Vec<bool> {
    const EACH: &str = "import os, sys
code = compile(open('examples/check_proof.py', encoding='utf-8').read(), 'check_proof.py', 'exec')
folder, count = sys.argv[1:]
for number in range(int(count)):
    sys.argv[1] = os.path.join(folder, str(number))
    try: exec(code, {'__name__': '__main__'})
    except SystemExit as refusal: print(repr(refusal.code)[1:])";
    let folder = numbered_files(texts);
    let mut python = Command::new("python3");
    python
        .args(["-c", EACH])
        .arg(folder.0.path())
        .arg(texts.len().to_string());
    let output = python.output().expect("the tests need python3");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let said = String::from_utf8(output.stdout).unwrap();
    let verdicts = said
        .lines()
        .filter(|line| line.starts_with("verified: ") || line.starts_with("rejected: "));
    let accepted: Vec<bool> = verdicts.map(|line| line.starts_with("verified")).collect();
    assert_eq!(accepted.len(), texts.len(), "{said}");
    accepted
}

/// A folder with a file for each text, whose name is its place in the list.
fn numbered_files(texts: &[String]) -> Folder {
    let folder = Folder::new();
    texts
        .iter()
        .enumerate()
        .for_each(|(at, text)| folder.write(&at.to_string(), text));
    folder
}

/// Gives the proofs to Lean's checker, if `SIMTB_LEAN_CHECKER` names it. It must not reject one that Rust accepts.
/// It may accept more, since it asks less of a zone, but only what minimax confirms.
fn compare_with_lean(proofs: &[Proof], folder: &Folder, accepted: &[bool]) {
    let Some(checker) = std::env::var_os("SIMTB_LEAN_CHECKER") else {
        return;
    };
    if proofs.is_empty() {
        return;
    }
    let files = (0..proofs.len()).map(|at| at.to_string());
    let output = Command::new(checker)
        .current_dir(folder.0.path())
        .args(files)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert_eq!(said.lines().count(), proofs.len(), "{said}");
    for ((proof, verdict), &is_accepted) in proofs.iter().zip(said.lines()).zip(accepted) {
        if is_accepted {
            assert!(
                !verdict.starts_with("rejected"),
                "Lean says {verdict}\n{}",
                proof.text()
            );
        } else if verdict.starts_with("proved") {
            // Lean prints what it has proved, and that leaves out a `value` which has no meaning.
            let stated = if verdict.contains("HasValue") {
                proof.clone()
            } else {
                proof.with("value", Value::Null)
            };
            assert!(stated.is_true(), "Lean says {verdict}\n{}", proof.text());
        }
    }
}

/// Whether each proof is accepted, on which the checkers must agree.
#[track_caller]
pub fn by_all(proofs: &[Proof]) -> Vec<bool> {
    let texts: Vec<String> = proofs.iter().map(Proof::text).collect();
    let folder = numbered_files(&texts);
    let accepted: Vec<bool> = (0..texts.len())
        .map(|at| by_rust(&folder.path(&at.to_string())).faults.is_empty())
        .collect();
    for (at, is_accepted) in by_python(&texts).into_iter().enumerate() {
        assert_eq!(
            accepted[at],
            is_accepted,
            "{:?}\n{}",
            by_rust(&folder.path(&at.to_string())).faults,
            texts[at]
        );
    }
    compare_with_lean(proofs, &folder, &accepted);
    accepted
}

/// The checkers accept each proof. Whatever they accept after a change to its words or its start is true, and they
/// refuse some that are false.
#[track_caller]
pub fn assert_sound(proofs: &[Proof], changes: usize, random: &mut fastrand::Rng) {
    assert!(by_all(proofs).into_iter().all(|is_accepted| is_accepted));
    let mut changed = Vec::new();
    for proof in proofs
        .iter()
        .flat_map(|proof| std::iter::repeat_n(proof, changes))
    {
        let moved = proof.moved(random);
        changed.extend([proof.garbled(random), moved.garbled(random), moved]);
    }
    let mut false_ones = 0;
    for (proof, is_accepted) in changed.iter().zip(by_all(&changed)) {
        if is_accepted {
            assert!(proof.is_true(), "{}", proof.text());
        } else if false_ones < 20 {
            false_ones += usize::from(!proof.is_true());
        }
    }
    assert_eq!(false_ones, 20);
}

pub fn checked_by_both(path: &Path) -> ProofCheck {
    let (check, text) = (by_rust(path), text_of(&std::fs::read(path).unwrap()));
    assert_eq!(
        by_python(std::slice::from_ref(&text)),
        [check.faults.is_empty()],
        "{check:?}\n{text}"
    );
    check
}

#[derive(Clone)]
pub struct Proof {
    pub head: Value,
    pub body: String,
}

impl Proof {
    pub fn read(bytes: &[u8]) -> Proof {
        let text = text_of(bytes);
        let (head, body) = text.split_once('\n').unwrap();
        Proof {
            head: serde_json::from_str(head).unwrap(),
            body: body.into(),
        }
    }

    pub fn by(prover: &Prover, question: Question) -> Proof {
        let folder = Folder::new();
        prover
            .write_proof(question, folder.path("proof"), prover.game().notation())
            .unwrap();
        Proof::read(&folder.read("proof"))
    }

    pub fn of(game: &Game, question: Question) -> Proof {
        Proof::by(&Prover::new(game).threads(1).memory(1 << 26), question)
    }

    pub fn named(name: &str) -> Proof {
        Proof::of(&game(name), Question::at(Position::START))
    }

    pub fn with(&self, field: &str, value: Value) -> Proof {
        let mut proof = self.clone();
        proof.head[field] = value;
        proof
    }

    pub fn saying(&self, body: impl Into<String>) -> Proof {
        Proof {
            body: body.into(),
            ..self.clone()
        }
    }

    /// With one word of its lines changed, dropped or repeated, or one line dropped.
    pub fn garbled(&self, random: &mut fastrand::Rng) -> Proof {
        let mut lines: Vec<Vec<String>> = self
            .body
            .lines()
            .map(|line| line.split(' ').map(String::from).collect())
            .collect();
        let line = random.usize(..lines.len());
        let word = random.usize(..lines[line].len());
        let digits: Vec<usize> = lines[line][word]
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at)
            .collect();
        match (random.u8(..8), random.choice(digits)) {
            (0, _) => drop(lines.remove(line)),
            (1, _) | (_, None) => drop(lines[line].remove(word)),
            (2, _) => lines[line][word] = random.choice(lines.concat()).unwrap(),
            (_, Some(at)) => lines[line][word].replace_range(at..=at, &random.u8(..10).to_string()),
        }
        self.saying(
            lines
                .iter()
                .map(|words| words.join(" ") + "\n")
                .collect::<String>(),
        )
    }

    /// The same words, for a start in which one cell has changed hands or has been exchanged for another.
    pub fn moved(&self, random: &mut fastrand::Rng) -> Proof {
        let cells = self.head["cells"].as_array().unwrap();
        let [one, other] = [(); 2].map(|()| random.choice(cells).unwrap());
        let exchanged = |cell: &Value| {
            if cell == one {
                other.clone()
            } else if cell == other {
                one.clone()
            } else {
                cell.clone()
            }
        };
        let lists = [0, 1].map(|player| {
            self.head["start"][player]
                .as_array()
                .unwrap()
                .iter()
                .map(exchanged)
                .collect::<Value>()
        });
        self.with("start", lists.into_iter().collect())
    }

    pub fn text(&self) -> String {
        format!("{}\n{}", self.head, self.body)
    }

    pub fn check_with(&self, checker: impl Fn(&Path) -> ProofCheck) -> ProofCheck {
        let folder = Folder::new();
        folder.write("proof", self.text());
        checker(&folder.path("proof"))
    }

    #[track_caller]
    pub fn fault(&self) -> String {
        self.check_with(checked_by_both)
            .faults
            .pop()
            .expect("the proof was accepted")
    }

    /// Whether the header's claim is true, as `docs/reference/proofs.md` reads it.
    pub fn is_true(&self) -> bool {
        let (head, list) = (&self.head, |value: &Value| {
            value.as_array().unwrap().clone()
        });
        let cells = list(&head["cells"]);
        let place = |name: &Value| cells.iter().position(|cell| cell == name).unwrap();
        let mask = |names: &Value| {
            list(names)
                .iter()
                .fold(0_u64, |mask, name| mask | 1 << place(name))
        };
        let result = |name: &Value| {
            ["first", "second", "draw"]
                .iter()
                .position(|known| name == known)
                .unwrap()
        };
        let start = [0, 1].map(|player| mask(&head["start"][player]));
        let (mut turns, ply): (Vec<usize>, _) = (
            list(&head["turns"]).iter().map(result).collect(),
            (start[0] | start[1]).count_ones() as usize,
        );
        if head["proof"] == 1 && head["to_move"].is_null() {
            turns.drain(..ply);
        } else if head["proof"] == 1 {
            // A handicap has a meaning only where the turns fill the board in one rhythm.
            let runs: Vec<usize> = turns
                .chunk_by(usize::eq)
                .map(<[_]>::len)
                .chain([1])
                .collect();
            let rhythm = |first: usize| {
                [vec![first; runs[first]], vec![1 - first; runs[1 - first]]]
                    .concat()
                    .into_iter()
                    .cycle()
            };
            if !rhythm(0).take(cells.len()).eq(turns) {
                return false;
            }
            turns = rhythm(result(&head["to_move"]))
                .take(cells.len() - ply)
                .collect();
        }
        let mut sets: [Vec<u64>; 2] =
            [0, 1].map(|player| list(&head["sets"][player]).iter().map(mask).collect());
        if let Some(length) = head["length"].as_u64() {
            let mut game = Lengths::new(cells.len(), sets[0].clone(), head["completing"] == "wins");
            return game.length(start[0], turns.first() == Some(&result(&head["min"]))) as u64
                == length;
        } else if let Some(graph) = head.get("connection").filter(|graph| !graph.is_null()) {
            let edges: Vec<u64> = list(&graph["edges"]).iter().map(mask).collect();
            let joins =
                |&held: &u64| joins(&edges, [mask(&graph["from"]), mask(&graph["to"])], held);
            sets[result(&graph["maker"])] = minimal((0..1 << cells.len()).filter(joins));
        }
        let stated = Stated {
            board: (1 << cells.len()) - 1,
            sets,
            first_moves: if head["first_moves"].is_null() {
                u64::MAX
            } else {
                mask(&head["first_moves"])
            },
            completing_wins: head["completing"] == "wins",
            scoring: head["scoring"].as_str().map(String::from),
            lead: head["lead"].as_i64(),
            out_of_turns: result(&head["out_of_turns"]),
        };
        if let Some(value) = head["value"].as_i64() {
            let winner = |lead| {
                Stated {
                    lead: Some(lead),
                    ..stated.clone()
                }
                .value(start, &turns, &mut HashMap::new())
                .0
            };
            if [winner(value), winner(value + 1)] != [0, 1] {
                return false;
            }
        }
        let (winner, plies) = stated.value(start, &turns, &mut HashMap::new());
        winner == result(&head["winner"])
            && head["plies"]
                .as_u64()
                .is_none_or(|limit| plies as u64 <= limit)
    }
}

/// The players are 0 and 1, and a draw is 2.
#[derive(Clone)]
struct Stated {
    board: u64,
    sets: [Vec<u64>; 2],
    first_moves: u64,
    completing_wins: bool,
    scoring: Option<String>,
    lead: Option<i64>,
    out_of_turns: usize,
}

impl Stated {
    fn score(&self, player: usize, owned: u64) -> usize {
        let sets = self.sets[player].iter();
        let sizes = sets
            .clone()
            .filter(|&set| set & owned == *set)
            .map(|set| set.count_ones());
        match self.scoring.as_deref() {
            Some("degree") => sets
                .map(|set| (set & owned).count_ones() as usize)
                .max()
                .unwrap_or(0),
            Some("clique") => sizes.collect::<std::collections::HashSet<_>>().len(),
            _ => sizes.count(),
        }
    }

    fn value(
        &self,
        owned: [u64; 2],
        turns: &[usize],
        known: &mut HashMap<[u64; 2], (usize, usize)>,
    ) -> (usize, usize) {
        let scores = [0, 1].map(|player| self.score(player, owned[player]));
        if let Some(player) = (0..2).find(|&player| self.scoring.is_none() && scores[player] > 0) {
            return (
                if self.completing_wins {
                    player
                } else {
                    1 - player
                },
                0,
            );
        }
        let Some((&mover, later)) = turns.split_first() else {
            if let Some(lead) = self.lead {
                return (usize::from((scores[0] as i64 - scores[1] as i64) < lead), 0);
            }
            return (
                if scores[0] == scores[1] {
                    self.out_of_turns
                } else {
                    usize::from(scores[1] > scores[0])
                },
                0,
            );
        };
        if let Some(&value) = known.get(&owned) {
            return value;
        }
        let legal = self.board
            & if owned == [0, 0] {
                self.first_moves
            } else {
                !(owned[0] | owned[1])
            };
        let after = (0..64).filter(|cell| legal >> cell & 1 == 1).map(|cell| {
            let mut child = owned;
            child[mover] |= 1 << cell;
            self.value(child, later, known)
        });
        let merit = |&(winner, plies): &(usize, usize)| match winner {
            2 => 0,
            _ => (100 - plies as i32) * if winner == mover { 1 } else { -1 },
        };
        let (winner, plies) = after.max_by_key(merit).unwrap();
        known.insert(owned, (winner, plies + 1));
        (winner, plies + 1)
    }
}

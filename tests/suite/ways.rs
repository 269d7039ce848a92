//! One colour, monotone turns and offers, against plain minimax on whole turns, as the rules define them.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::json;
use simtb::bound::Bound;
use simtb::prover::Technique;
use simtb::strategy::{self, Outcome, Trial};
use simtb::{Cancel, Game, Oracle, Player, Position, Prover, Question, Rules, Way, Winner};

use crate::common::minimax::masks;
use crate::common::program::{Folder, Run};
use crate::common::proof::{Proof, by_python, by_rust, checked_by_both, text_of};
use crate::common::{METRICS, assert_has, game, set_masks, table_of};

const VARIANTS: [(Rules, Option<Way>); 7] = [
    (Rules::Avoid, Some(Way::OneColour)),
    (Rules::Achieve, Some(Way::OneColour)),
    (Rules::Avoid, Some(Way::Monotone)),
    (Rules::AvoiderEnforcer, Some(Way::Monotone)),
    (Rules::EnforcerAvoider, Some(Way::Monotone)),
    (Rules::WaiterClient, None),
    (Rules::ClientWaiter, None),
];

/// A winner, of which 2 is a draw, and the plies.
type Value = (usize, u32);

struct Plain {
    game: Game,
    rules: Rules,
    way: Option<Way>,
    bias: [u32; 2],
    sets: Vec<u64>,
    board: u64,
    known: HashMap<([u64; 2], usize), Value>,
    nimbers: HashMap<u64, u32>,
}

fn subsets(cells: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(cells), move |&set| {
        (set > 0).then(|| (set - 1) & cells)
    })
}

fn singles(cells: u64) -> impl Iterator<Item = u64> {
    (0..64)
        .map(|cell| 1 << cell)
        .filter(move |cell| cells & cell != 0)
}

fn best(mover: usize, values: impl Iterator<Item = Value>) -> Option<Value> {
    values.max_by_key(|&(winner, plies)| {
        if winner == 2 {
            0
        } else {
            (100 - plies as i32) * if winner == mover { 1 } else { -1 }
        }
    })
}

impl Plain {
    fn random(round: usize, most_cells: usize, random: &mut Rng) -> Plain {
        let (rules, way) = VARIANTS[round % VARIANTS.len()];
        let (cells, least) = (
            random.usize(3..=most_cells + if way == Some(Way::OneColour) { 4 } else { 0 }),
            random.usize(1..=5).min(3),
        );
        let mut lists: Vec<Vec<usize>> = (0..random.usize(1..2 * cells))
            .map(|_| {
                let size = random.usize(least..=least + 1);
                random.choose_multiple(0..cells, size)
            })
            .collect();
        if random.u8(..3) == 0 {
            lists = (0..cells)
                .flat_map(|turn| {
                    lists
                        .iter()
                        .take(2)
                        .map(move |set| set.iter().map(|cell| (cell + turn) % cells).collect())
                })
                .collect();
        }
        // The whole board comes first, and so numbers the cells.
        lists.insert(0, (0..cells).collect());
        let bias = match way {
            _ if random.bool() => [1, 1],
            Some(Way::OneColour) => [1, 1],
            Some(_) => [random.u32(1..4), random.u32(1..4)],
            None => [1, random.u32(1..4)],
        };
        let names: Vec<Vec<String>> = lists
            .iter()
            .map(|set| set.iter().map(|cell| format!("c{cell}")).collect())
            .collect();
        let game =
            Game::from_sets("random", rules, &names, bias.map(|cells| cells as usize)).unwrap();
        let game = way.map_or(game.clone(), |way| game.with_way(way).unwrap());
        let sets = lists
            .iter()
            .map(|set| set.iter().map(|cell| 1 << cell).sum())
            .collect();
        Plain {
            game,
            rules,
            way,
            bias,
            sets,
            board: (1 << cells) - 1,
            known: HashMap::new(),
            nimbers: HashMap::new(),
        }
    }

    fn is_complete(&self, cells: u64) -> bool {
        self.sets.iter().any(|&set| set & !cells == 0)
    }

    fn nimber(&mut self, taken: u64) -> u32 {
        if let Some(&known) = self.nimbers.get(&taken) {
            return known;
        }
        let safe: Vec<u64> = singles(self.board - taken)
            .filter(|cell| !self.is_complete(taken | cell))
            .collect();
        let reached: Vec<u32> = safe
            .into_iter()
            .map(|cell| self.nimber(taken | cell))
            .collect();
        let nimber = (0..).find(|nimber| !reached.contains(nimber)).unwrap();
        self.nimbers.insert(taken, nimber);
        nimber
    }

    /// At the start of a turn or a round.
    fn value(&mut self, owned: [u64; 2], mover: usize) -> Value {
        if let Some(&known) = self.known.get(&(owned, mover)) {
            return known;
        }
        let value = match self.way {
            Some(Way::OneColour) => {
                let after = singles(self.board - owned[0]).map(|cell| {
                    match self.is_complete(owned[0] | cell) {
                        true => (mover ^ usize::from(self.rules == Rules::Avoid), 0),
                        false => self.value([owned[0] | cell, 0], 1 - mover),
                    }
                });
                best(mover, after).map_or((1 - mover, 0), |(winner, plies)| (winner, plies + 1))
            }
            Some(_) => self.monotone(owned, mover, self.bias[mover]),
            None => self.offer(owned, 0),
        };
        self.known.insert((owned, mover), value);
        value
    }

    fn monotone(&mut self, owned: [u64; 2], mover: usize, due: u32) -> Value {
        let (free, holder) = (
            self.board - owned[0] - owned[1],
            [Rules::AvoiderEnforcer, Rules::EnforcerAvoider]
                .iter()
                .position(|&rules| rules == self.rules),
        );
        if free == 0 {
            return (holder.unwrap_or(2), 0);
        }
        let after = subsets(free)
            .filter(|&cells| cells.count_ones() >= due || cells == free)
            .map(|cells| {
                let mut child = owned;
                child[mover] |= cells;
                if holder != Some(1 - mover) && self.is_complete(child[mover]) {
                    (1 - mover, 0)
                } else {
                    self.value(child, 1 - mover)
                }
            });
        best(mover, after).unwrap()
    }

    /// Waiter's offer must hold `begun`.
    fn offer(&mut self, owned: [u64; 2], begun: u64) -> Value {
        let (free, waiter) = (
            self.board - owned[0] - owned[1],
            usize::from(self.rules == Rules::ClientWaiter),
        );
        let sizes = if waiter == 0 { self.bias[1] + 1 } else { 1 }..=self.bias[1] + 1;
        let offers = subsets(free)
            .filter(|offer| sizes.contains(&offer.count_ones()) && offer & begun == begun);
        best(waiter, offers.map(|offer| self.pick(owned, offer))).unwrap_or((1, free.count_ones()))
    }

    fn pick(&mut self, owned: [u64; 2], offer: u64) -> Value {
        let client = usize::from(self.rules == Rules::WaiterClient);
        let after = singles(offer).map(|cell| {
            let mut child = owned;
            (child[client], child[1 - client]) =
                (child[client] | cell, child[1 - client] | (offer - cell));
            let (winner, plies) = if self.is_complete(child[client]) {
                (0, 0)
            } else {
                self.value(child, 0)
            };
            (winner, plies + offer.count_ones())
        });
        best(client, after).unwrap()
    }

    /// Of the position after `moves`, unless the game is over.
    fn value_after(&mut self, moves: &[simtb::Cell]) -> Option<Value> {
        let (mut position, mut in_turn) = (Position::START, 0);
        for &cell in moves {
            position = self.game.play(position, cell).unwrap();
            in_turn = if Some(cell) == self.game.end_of_turn() {
                0
            } else {
                in_turn + 1
            };
        }
        let (mover, owned) = (
            self.game.status(position).to_move()? as usize,
            masks(position),
        );
        let offered = position.offered().map(|cell| 1 << cell.index()).sum();
        Some(match self.way {
            Some(Way::OneColour) => self.value(owned, moves.len() % 2),
            Some(_) => self.monotone(owned, mover, self.bias[mover].saturating_sub(in_turn)),
            None if mover == usize::from(self.rules == Rules::WaiterClient) => {
                self.pick(owned, offered)
            }
            None => self.offer(owned, offered),
        })
    }

    fn random_line(&self, length: usize, random: &mut Rng) -> (Vec<simtb::Cell>, Position) {
        let (mut moves, mut position) = (Vec::new(), Position::START);
        while moves.len() < length
            && let Some(cell) = random.choice(self.game.moves(position).collect::<Vec<_>>())
        {
            let cell = self
                .game
                .end_of_turn()
                .filter(|&end| random.bool() && self.game.play(position, end).is_ok())
                .unwrap_or(cell);
            moves.push(cell);
            position = self.game.play(position, cell).unwrap();
        }
        (moves, position)
    }
}

const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

#[test]
fn the_prover_finds_each_winner_distance_nimber_and_move() {
    let (mut random, mut seen) = (Rng::with_seed(30), std::collections::HashSet::new());
    for round in 0..2100 {
        let mut plain = Plain::random(round, 8, &mut random);
        let off = random.choose_multiple(Technique::ALL.iter().copied(), round % 11);
        let prover = off
            .into_iter()
            .fold(Prover::new(&plain.game).memory(1 << 22), Prover::without);
        for length in 0..6 {
            let (mut moves, position) = plain.random_line(length, &mut random);
            let text = plain.game.notation().format(position);
            assert_eq!(
                plain.game.position(&text).unwrap(),
                position,
                "{round}: {text}"
            );
            let Some((winner, plies)) = plain.value_after(&moves) else {
                continue;
            };
            let found = prover
                .prove(Question::at(position).exact(length % 3 != 1))
                .unwrap();
            let answer = found.answer().unwrap();
            seen.insert((round % 7, winner));
            assert_eq!(answer.winner, WINNERS[winner], "{round}: {text}");
            assert_eq!(
                answer.plies,
                (plain.way.is_none() && length % 3 != 1).then_some(plies as usize),
                "{round}: {text}"
            );
            assert_eq!(
                found.nimber,
                (round % 7 == 0 && length % 3 != 1).then(|| plain.nimber(masks(position)[0])),
                "{round}: {text}"
            );
            moves.push(found.cell.unwrap());
            let after = plain.game.play(position, found.cell.unwrap()).unwrap();
            let kept = plain.value_after(&moves).map_or_else(
                || prover.answer(after).unwrap().winner,
                |(winner, _)| WINNERS[winner],
            );
            assert_eq!(kept, answer.winner, "{round}: {text}");
        }
    }
    assert_eq!(seen.len(), 15);
}

#[test]
fn the_criteria_for_offers_are_never_wrong() {
    let (mut random, mut settled) = (Rng::with_seed(31), [0; 2]);
    for round in 0..600 {
        let mut plain = Plain::random(5 + round % 2, 9, &mut random);
        if Bound::of_game(&plain.game)
            .unwrap()
            .blocker_holds_moving_first
            == Some(true)
        {
            assert_eq!(plain.value([0, 0], 0).0, 1, "{round}");
            settled[round % 2] += 1;
        }
    }
    assert!(settled[0] > 50 && settled[1] > 20, "{settled:?}");
}

#[test]
fn tables_of_one_colour_hold_each_value() {
    let mut random = Rng::with_seed(32);
    for round in 0..120 {
        let mut plain = Plain::random(round % 2, 6, &mut random);
        let table = table_of(&plain.game, METRICS[round / 2 % 2]);
        assert!(
            table.game().is_same_as(&plain.game)
                && table.verify(&Cancel::new()).unwrap().faults.is_empty()
        );
        plain.value([0, 0], 0);
        assert_eq!(table.info().positions, plain.known.len() as u128);
        for (&([taken, _], _), &(winner, plies)) in &plain.known {
            let probe = table
                .probe(plain.game.position_of_masks(taken.into(), 0).unwrap())
                .unwrap();
            assert!(
                probe.value.winner == WINNERS[winner]
                    && probe
                        .value
                        .plies
                        .is_none_or(|found| found == plies as usize),
                "{round}"
            );
            assert!(
                probe.moves.first().is_none_or(|choice| choice.best),
                "{round}"
            );
        }
    }
}

/// The proof of one family is tried on others, with other claims, and with words left out.
#[test]
fn both_checkers_take_each_proof_and_no_false_one() {
    let (mut random, mut variants) = (Rng::with_seed(33), Vec::new());
    for round in 0..140 {
        let mut plain = Plain::random(round, 6, &mut random);
        let (moves, position) = plain.random_line(round / 7 % 4, &mut random);
        let proof = Proof::of(&plain.game, Question::at(position).exact(round % 2 == 0));
        variants.push((proof.clone(), Some(true)));
        let Some((winner, plies)) = plain.value_after(&moves) else {
            continue;
        };
        assert_eq!(proof.head["winner"], WINNERS[winner].as_str());
        let other = ["first", "second"][usize::from(winner == 0)];
        variants.push((
            proof
                .with("winner", json!(other))
                .saying(proof.body.replace(WINNERS[winner].as_str(), other)),
            Some(false),
        ));
        variants.push((
            proof.with("plies", json!(plies.saturating_sub(1))),
            Some(false),
        ));
        let mut words: Vec<&str> = proof.body.split(' ').collect();
        words.remove(random.usize(..words.len()));
        variants.push((proof.saying(words.join(" ")), None));
        variants.push((
            proof.with(
                "way",
                json!(["one-colour", "monotone", "waiter-client", "client-waiter"][round % 4]),
            ),
            None,
        ));
        for _ in 0..3 {
            // One set changes, and the claim may then be false.
            let (mut sets, size) = (plain.sets.clone(), random.usize(1..4));
            let (at, cells) = (random.usize(..sets.len()), plain.board.count_ones());
            sets[at] = random
                .choose_multiple(singles(plain.board), size)
                .into_iter()
                .sum();
            sets.sort_unstable();
            sets.dedup();
            let names = |set: &u64| {
                (0..cells)
                    .filter(|cell| set >> cell & 1 == 1)
                    .map(|cell| format!("c{cell}"))
                    .collect::<Vec<_>>()
            };
            let listed = [0, 1].map(|player| {
                sets.iter()
                    .filter(|_| proof.head["sets"][player] != json!([]))
                    .map(names)
                    .collect::<Vec<_>>()
            });
            let mut changed = Plain {
                sets,
                game: plain.game.clone(),
                known: HashMap::new(),
                nimbers: HashMap::new(),
                ..plain
            };
            let is_false = moves.is_empty() && changed.value_after(&[]).unwrap().0 != winner;
            variants.push((proof.with("sets", json!(listed)), is_false.then_some(false)));
        }
    }
    let accepted = by_python(
        &variants
            .iter()
            .map(|(proof, _)| proof.text())
            .collect::<Vec<_>>(),
    );
    for ((proof, expected), is_accepted) in variants.iter().zip(accepted) {
        let faults = proof.check_with(by_rust).faults;
        assert!(
            faults.is_empty() == is_accepted
                && expected.is_none_or(|expected| expected == is_accepted),
            "{faults:?}, {expected:?}\n{}",
            proof.text()
        );
    }
}

#[test]
fn a_proof_cannot_start_with_a_pass_or_on_a_full_board() {
    let lost = Proof::named("avoid:K2:K2:monotone");
    let passing = lost
        .with("winner", json!("first"))
        .with("taken", json!(1))
        .saying("claim first 1 ( )");
    assert_has(passing.fault(), "cannot arise");
    let full = game("avoid:C4:K3:one-colour");
    let proof = Proof::of(&full, Question::at(full.position("12 23 34 14").unwrap()));
    assert!(
        proof
            .with("offered", json!([]))
            .check_with(checked_by_both)
            .faults
            .is_empty()
    );
    assert_has(
        proof.with("to_move", json!("second")).fault(),
        "the board is full",
    );
}

/// Treblecross is the octal game 0.007, in which a move takes three counters from a heap and may split it.
#[test]
fn treblecross_follows_its_recurrence() {
    let mut nimbers = vec![0_usize; 3];
    for heap in 3..75 {
        let reached: Vec<usize> = (0..=heap - 3)
            .map(|left| nimbers[left] ^ nimbers[heap - 3 - left])
            .collect();
        nimbers.push((0..).find(|nimber| !reached.contains(nimber)).unwrap());
    }
    for cells in 3..73 {
        let winner = Prover::new(&game(&format!("achieve:1x{cells}:3:one-colour")))
            .answer(Position::START)
            .unwrap()
            .winner;
        assert_eq!(winner == Winner::Second, nimbers[cells + 2] == 0, "{cells}");
    }
}

#[test]
fn symmetric_boards_have_proofs_and_perfect_play() {
    for (name, winner) in [
        ("avoid:K7:K3:one-colour", "second"),
        ("avoid:P3xP5:one-colour", "first"),
        ("sim+", "second"),
        ("waiter-client:K5:K3", "first"),
        ("client-waiter:K5:K3", "first"),
        ("waiter-client:K5:C4", "second"),
    ] {
        let proof = Proof::named(name);
        assert!(
            proof.head["winner"] == winner
                && by_python(&[proof.text()]) == [true]
                && proof.check_with(by_rust).is_name_checked,
            "{name}"
        );
    }
    for (name, side) in [
        ("avoid:K5:K3:one-colour", Player::Second),
        ("sim5+", Player::Second),
        ("waiter-client:K5:K3", Player::First),
    ] {
        let (prover, perfect) = (
            Prover::new(&game(name)),
            strategy::parse("perfect", &game(name)).unwrap(),
        );
        assert_eq!(
            Trial::new(&prover, &*perfect, side)
                .check(Position::START)
                .unwrap()
                .guarantees,
            Outcome::Win
        );
        let safe = strategy::parse("safe", &game(name)).unwrap();
        let report = Trial::new(&prover, &*safe, side)
            .check(Position::START)
            .unwrap();
        let end = report
            .counterexample
            .iter()
            .flat_map(|example| &example.moves)
            .fold(Position::START, |at, &cell| {
                prover.game().play(at, cell).unwrap()
            });
        assert_eq!(
            report.guarantees == Outcome::Win,
            prover.game().status(end).to_move().is_some(),
            "{name}"
        );
    }
    assert_eq!(set_masks(&game("sim+")), set_masks(&game("sim")));
}

#[test]
fn a_person_can_offer_cells_and_end_a_turn() {
    let folder = Folder::new();
    let played = Run::of(
        &mut folder.command("play -g sim+ --opponent human"),
        "end\n12 13 end\n45\nend\n23\n",
    )
    .stdout;
    for said in [
        "`end` comes too soon",
        "Take at least 1 edge a turn",
        "The second player won: 2-3 completed the first player's triangle",
    ] {
        assert_has(&played, said);
    }
    let played = Run::of(
        &mut folder.command("play -g waiter-client:K5:K3 --opponent human"),
        "12 13\n45\n12\n",
    )
    .stdout;
    assert_has(played, "`4-5` is not on offer: Client keeps one of 1-2 1-3");
    let probe = folder.json("probe -g sim+ '12 13 / 45' --to-move second");
    assert_eq!(
        (&probe["position"], &probe["to_move"]),
        (&json!("1-2 1-3 / 4-5 / second"), &json!("second"))
    );
    assert_eq!(
        folder.json("prove sim+ --from '12 13 / 45' --to-move second")["winner"],
        probe["winner"]
    );
    assert_eq!(
        folder.json("review -g client-waiter:K5:K3 12 end 12")["position"],
        "1-2 /"
    );
    assert_eq!(
        folder.json("probe -g avoid:K5:K3:one-colour 12 34")["position"],
        "1-2 3-4"
    );
    assert_has(
        folder.run("draw -g waiter-client:3x3 1 5").stdout,
        "on offer",
    );
    folder.run("draw -g sim+ '12 / 34 / first +1' --values -o values.svg");
    assert_has(
        text_of(&folder.read("values.svg")),
        "To end the turn now: W, best.",
    );
    assert_eq!(
        simtb::catalogue::expand_range("score:K4:K3:need=-2..-1").unwrap(),
        ["score:K4:K3:need=-2", "score:K4:K3:need=-1"]
    );
    let row = folder.json("solve waiter-client:K5:K3");
    assert_eq!(
        (
            &row["role"],
            row["winner_moves"].as_u64().map(|moves| 2 * moves)
        ),
        (&json!("waiter"), row["plies"].as_u64())
    );
    assert_eq!(folder.json("solve avoid:P3xP5:One-Color")["nimber"], 3);
    assert_eq!(
        folder.json("solve avoider-enforcer:K4:K3:monotone:bias=1-2 --both-starts")["other_start"]
            ["game"],
        "enforcer-avoider:K4:K3:bias=2-1:monotone"
    );
    assert_eq!(
        folder.json("bound waiter-client:K6:K3:bias=1-2")["conclusion"],
        "Client wins"
    );
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    let folder = Folder::new();
    for (arguments, message) in [
        ("solve avoid:K5:K3:one-colour:bias=1-2", "no bias"),
        (
            "solve maker-breaker:K5:K3:one-colour",
            "for avoid and achieve",
        ),
        ("solve avoid:K5:K3-vs-C4:one-colour", "the same sets"),
        ("solve achieve:3x3:monotone", "another cell can do harm"),
        ("solve sim+:one-colour", "one way"),
        ("solve waiter-client:3x3:bias=2-1", "bias=1-q"),
        ("solve waiter-client:3x3:monotone", "monotone is for"),
        ("solve waiter-client:3x3:need=2", "one set ends the game"),
        (
            "solve waiter-client:3x3 --both-starts",
            "Waiter opens every round",
        ),
        ("build sim+", "the prover answers"),
        ("prove sim+ --from '12 / 34'", "--to-move"),
        ("probe -g sim+ 12 34", "`end` after each turn"),
        (
            "probe -g waiter-client:3x3 '1 2 / 3'",
            "each round gives Client one",
        ),
        (
            "probe -g sim+ '12 / 34 / first' --to-move second",
            "has the first player to move, and --to-move says second",
        ),
        (
            "probe -g sim+ 12 end --to-move first",
            "has the second player to move",
        ),
        (
            "prove sim+ --from '12 / 34 / first' --to-move second",
            "no second slash",
        ),
        (
            "probe -g client-waiter:K4:K3 12 13 end",
            "`end` is not on offer",
        ),
        (
            "review -g avoid:K4:K3:one-colour 12 13 23 14",
            "after the game ended",
        ),
        (
            "prove avoid:C4:K3:one-colour --from '12 23 34 14' --to-move second",
            "the board is full",
        ),
        ("prove sim+ --within 5", "counts no plies"),
        ("explain sim+", "is a monotone game"),
        ("pair client-waiter:3x3", "is a client-waiter game"),
        ("check mrh -g sim+", "is a monotone game"),
        (
            "bound achieve:3x3:one-colour",
            "says nothing about one-colour games",
        ),
    ] {
        assert_has(folder.refusal(arguments), message);
    }
}

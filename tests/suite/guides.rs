//! Explanations and pairings, each played out against every reply.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use serde_json::{Value, json};
use simtb::game::Status;
use simtb::strategy::Outcome;
use simtb::{Cancel, Cell, Game, Player, Position, Prover, Rules, Table};

use crate::common::program::Folder;
use crate::common::{assert_has, game, random, set_masks};

/// Follows a guide's JSON as a reader would, and takes nothing else from it.
struct Reader<'a> {
    table: &'a Table,
    side: Player,
    aim: Outcome,
    decisions: HashMap<u64, &'a Value>,
    seen: HashSet<(*const Value, Position, Vec<Cell>)>,
}

impl<'a> Reader<'a> {
    fn list(&mut self, node: &'a Value) {
        self.decisions
            .extend(node["decision"].as_u64().map(|number| (number, node)));
        let cases = node["cases"].as_array().into_iter().flatten();
        node.get("then")
            .into_iter()
            .chain(cases)
            .for_each(|next| self.list(next));
    }

    /// `meaning` gives the cell on the board for each cell that the node names.
    fn follow(&mut self, node: &'a Value, position: Position, meaning: &[Cell]) {
        let game = self.table.game();
        let index = |name: &str| game.notation().parse_cells(name).unwrap()[0].index();
        let cells = |names: &Value| {
            names
                .as_array()
                .unwrap()
                .iter()
                .map(|name| meaning[index(name.as_str().unwrap())])
                .collect::<Vec<_>>()
        };
        assert!(
            Outcome::of(self.table.value(position).unwrap().winner, self.side) >= self.aim,
            "{game:?}"
        );
        let Status::ToMove(mover) = game.status(position) else {
            return;
        };
        if !self.seen.insert((node, position, meaning.to_vec())) {
            return;
        }
        if let Some(number) = node["like"].as_u64() {
            let image = |cell: Cell| {
                node["symmetry"][game.notation().cell_name(cell)]
                    .as_str()
                    .map_or(cell.index(), index)
            };
            self.follow(
                self.decisions[&number],
                position,
                &game
                    .cells()
                    .map(|cell| meaning[image(cell)])
                    .collect::<Vec<_>>(),
            );
        } else if let Some(name) = node["take"].as_str() {
            assert_eq!(mover, self.side);
            self.follow(
                &node["then"],
                game.play(position, meaning[index(name)]).unwrap(),
                meaning,
            );
        } else if let Some(cases) = node["cases"].as_array() {
            let threats = cells(&node["threats"]);
            for reply in game.moves(position) {
                let after = game.play(position, reply).unwrap();
                let case = cases
                    .iter()
                    .find(|case| cells(&case["replies"]).contains(&reply))
                    .or(cases.last());
                let status = match threats
                    .iter()
                    .find(|&&threat| after.owner(threat).is_none())
                {
                    Some(&threat) if game.status(after).to_move().is_some() => {
                        game.status(game.play(after, threat).unwrap())
                    }
                    _ if game.status(after).to_move().is_some() => {
                        self.follow(&case.unwrap()["then"], after, meaning);
                        continue;
                    }
                    _ => game.status(after),
                };
                assert!(
                    matches!(status, Status::Finished(winner) if Outcome::of(winner, self.side) >= self.aim)
                );
            }
        } else {
            assert!(
                ["block", "paving", "beck", "count", "lu", "score"]
                    .contains(&node["end"].as_str().unwrap()),
                "{node}"
            );
        }
    }
}

/// Gives the number of decisions.
fn play_out(game: &Game, position: Position) -> usize {
    let (table, guide) = (
        Table::solve(game).unwrap(),
        Prover::new(game).explain(position).unwrap(),
    );
    let (reply, side) = (
        json!(simtb::json::guide(&guide, game.notation())),
        guide.side(),
    );
    assert_eq!(guide.winner(), table.value(position).unwrap().winner);
    let aim = Outcome::of(guide.winner(), side);
    assert!(aim == Outcome::Win || (aim, side) == (Outcome::Draw, Player::Second));
    let mut reader = Reader {
        table: &table,
        side,
        aim,
        decisions: HashMap::new(),
        seen: HashSet::new(),
    };
    reader.list(&reply["tree"]);
    reader.follow(&reply["tree"], position, &game.cells().collect::<Vec<_>>());
    assert_eq!(reader.decisions.len(), guide.decisions());
    assert_eq!(
        guide
            .text(game.notation())
            .lines()
            .filter(|line| line.trim().starts_with(char::is_numeric))
            .count(),
        guide.decisions() + 1
    );
    guide.decisions()
}

#[test]
fn small_strategies_win_against_every_reply() {
    assert!(play_out(&game("achieve:K5:K3"), Position::START) <= 12);
    assert!(play_out(&game("maker-breaker:13:AP4"), Position::START) <= 30);
    for name in [
        "tictactoe",
        "sim5",
        "hex3",
        "achieve:3x4:3",
        "achieve:K6:C4",
        "score:K4:degree",
    ] {
        play_out(&game(name), Position::START);
    }
    let mut random = Rng::with_seed(19);
    for _ in 0..300 {
        let game = random::game(&mut random, 9);
        play_out(
            &game,
            random::position(&game, random.usize(..4), &mut random),
        );
    }
}

#[test]
fn explain_defines_the_weight_that_it_speaks_of() {
    let text = |name: &str| Folder::new().run(&format!("explain {name}")).stdout;
    assert_has(text("avoid:3x3"), "with which you would complete a set");
    assert_has(text("maker-breaker:K7:K3:bias=1-3"), "weighs (1 + q)^-n");
    assert_has(
        text("maker-breaker:P2xP4:dominating-set"),
        "that you must meet",
    );
    assert!(!text("achieve:K5:K3").contains("weigh"));
}

#[test]
fn explain_says_what_it_leaves_out() {
    let folder = Folder::new();
    let whole = folder.json("explain maker-breaker:13:AP4");
    let (text, short) = (
        folder
            .run("explain maker-breaker:13:AP4 --decisions 5")
            .stdout,
        folder.json("explain maker-breaker:13:AP4 --decisions 5"),
    );
    assert_has(&text, "later ones are left out");
    assert_eq!(
        json!([whole["whole"], short["whole"], short["decisions"]]),
        json!([true, false, whole["decisions"]])
    );
    folder.write("sets.txt", "{<b> x}\n{<b> y}\n");
    folder.run("explain achieve:@sets.txt -o tree.svg");
    let svg = String::from_utf8(folder.read("tree.svg")).unwrap();
    assert!(svg.contains("Take &lt;b&gt;; two threats") && !svg.contains("<b>"));
    assert_has(
        folder.run("explain achieve:K5:K3 --format tikz").stdout,
        "\\begin{tikzpicture}",
    );
    assert_has(folder.refusal("explain sim11 --time 50ms"), "--time");
}

fn has_pairing(sets: &[u64], free: u64) -> bool {
    let Some(&set) = sets.first() else {
        return true;
    };
    let cells: Vec<u64> = (0..64)
        .map(|cell| 1 << cell)
        .filter(|cell| cell & set & free != 0)
        .collect();
    let mut pairs = cells.iter().flat_map(|one| {
        cells
            .iter()
            .filter(move |&other| other < one)
            .map(move |other| one | other)
    });
    pairs.any(|pair| {
        has_pairing(
            &sets
                .iter()
                .copied()
                .filter(|set| set & pair != pair)
                .collect::<Vec<_>>(),
            free & !pair,
        )
    })
}

/// Whether there is one, once it has been checked.
fn is_paired(game: &Game, position: Position) -> bool {
    let Some(pairs) = game.pairing(position, &Cancel::new()).unwrap() else {
        return false;
    };
    let cells: HashSet<Cell> = pairs
        .iter()
        .flatten()
        .copied()
        .filter(|&cell| position.owner(cell).is_none())
        .collect();
    assert_eq!(cells.len(), 2 * pairs.len());
    let is_blocked = |set: Vec<Cell>| {
        set.iter()
            .any(|&cell| position.owner(cell) == Some(Player::Second))
            || pairs
                .iter()
                .any(|pair| pair.iter().all(|cell| set.contains(cell)))
    };
    assert!(game.sets(Player::First).all(is_blocked));
    true
}

#[test]
fn pairings_are_found_exactly_where_a_plain_search_finds_one() {
    let (mut random, mut counts) = (Rng::with_seed(20), [0; 2]);
    for _ in 0..600 {
        let sizes: Vec<usize> = (0..random.usize(2..12))
            .map(|_| random.usize(3..6))
            .collect();
        let sets: Vec<Vec<String>> = sizes
            .iter()
            .map(|&size| random.choose_multiple((0..10).map(|cell| cell.to_string()), size))
            .collect();
        let game = Game::from_sets("random", Rules::MakerBreaker, &sets, [1, 1]).unwrap();
        let position = random::position(&game, random.usize(..3), &mut random);
        let [first, second] = crate::common::minimax::masks(position);
        let open: Vec<u64> = set_masks(&game)
            .into_iter()
            .filter(|set| set & second == 0)
            .collect();
        assert_eq!(
            is_paired(&game, position),
            has_pairing(&open, !first),
            "{sets:?}"
        );
        counts[usize::from(has_pairing(&open, !first))] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    for (name, exists) in [
        ("achieve:5x5", true),
        ("achieve:8x8:O4", true),
        ("achieve:4x4", false),
        ("achieve:11x11:9", true),
        ("qubic", false),
    ] {
        assert_eq!(is_paired(&game(name), Position::START), exists, "{name}");
    }
}

#[test]
fn the_pair_command() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("pair achieve:5x5")["pairs"]
            .as_array()
            .unwrap()
            .len(),
        12
    );
    let none = folder.run("pair achieve:4x4 --json").lines(1).remove(0);
    assert_eq!(json!([none["exists"], none["pairs"]]), json!([false, []]));
    assert_eq!(
        folder.json("pair breaker-maker:3x3:bias=2-1 --from '1 5 /'")["exists"],
        true
    );
    for (name, cause) in [
        ("sim", "loses"),
        ("score:K4:K3", "points"),
        ("breaker-maker:4x4:bias=1-2", "several cells"),
    ] {
        assert_has(folder.refusal(&format!("pair {name}")), cause);
    }
    assert_eq!(
        folder
            .run("draw -g achieve:5x5 --pairing")
            .stdout
            .matches(">L</text>")
            .count(),
        2
    );
    assert_has(
        folder.refusal("draw -g achieve:4x4 --pairing"),
        "no pairing",
    );
    // Listing the sets takes part of the time.
    assert_has(
        folder.refusal("explain maker-breaker:K14:K5 --time 1s"),
        "within 1.00 s",
    );
}

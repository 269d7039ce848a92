//! The results of Erdős and Selfridge.

use std::collections::BTreeSet;

use proptest::prelude::*;
use simtb::bound::Bound;
use simtb::catalogue::Family;
use simtb::strategy::{self, Outcome, Trial};
use simtb::{Answer, Game, Player, Position, Rules, Table, Winner};

use crate::common::program::Folder;
use crate::common::{assert_has, seeded, solved};

fn table(rules: Rules, sets: &[Vec<String>], bias: [usize; 2]) -> Table {
    Table::solve(&Game::from_sets("family", rules, sets, bias).unwrap()).unwrap()
}

fn winner(rules: Rules, sets: &[Vec<String>]) -> Winner {
    table(rules, sets, [1, 1])
        .value(Position::START)
        .unwrap()
        .winner
}

fn named<Set: IntoIterator<Item = usize>>(sets: impl IntoIterator<Item = Set>) -> Vec<Vec<String>> {
    sets.into_iter()
        .map(|set| set.into_iter().map(|cell| cell.to_string()).collect())
        .collect()
}

#[test]
fn the_first_player_wins_on_the_papers_family() {
    for n in 1..=6 {
        assert_eq!(
            solved(&format!("achieve:es{n}")).info().value,
            Some(Answer {
                winner: Winner::First,
                plies: Some(2 * n - 1)
            })
        );
        let bound = Bound::of(&format!("achieve:es{n}")).unwrap();
        assert_eq!(
            (bound.sets, bound.potential.as_str()),
            ((1 << (n - 1)).to_string(), "1/2")
        );
        assert_eq!(
            (
                bound.blocker_holds_moving_first,
                bound.blocker_holds_moving_second
            ),
            (Some(true), Some(false))
        );
    }
}

#[test]
fn bounds_are_exact() {
    for (name, sets, potential, first, second) in [
        ("achieve:4x4", "10", "5/8", Some(true), Some(true)),
        ("achieve:8x8x8", "244", "61/64", Some(true), Some(true)),
        ("achieve:K4:K3", "4", "1/2", Some(true), Some(true)),
        // 13/16 + 4/16 is not below 1.
        ("achieve:PG3", "13", "13/16", Some(true), Some(false)),
        ("achieve:5x5", "12", "3/8", Some(true), Some(true)),
        ("tictactoe", "8", "1", Some(false), Some(false)),
        ("achieve:15x15:5", "572", "143/8", Some(false), Some(false)),
        ("achieve:K3:K4", "0", "0", Some(true), Some(true)),
        ("sim", "20", "5/2", None, None),
        (
            "maker-breaker:K5:K3:bias=1-2",
            "10",
            "10/27",
            Some(true),
            Some(false),
        ),
        (
            "breaker-maker:K5:K3:bias=2-1",
            "10",
            "10/27",
            Some(true),
            Some(false),
        ),
        // 12 * 3^-2.5 is 0.77, and 12 * 5^-2.5 is 0.215.
        (
            "maker-breaker:5x5:bias=2-2",
            "12",
            "12*3^(-5/2)",
            Some(true),
            Some(false),
        ),
        (
            "maker-breaker:5x5:bias=2-4",
            "12",
            "12*5^(-5/2)",
            Some(true),
            Some(false),
        ),
        (
            "maker-breaker:5x5:bias=2-5",
            "12",
            "12*6^(-5/2)",
            Some(true),
            Some(true),
        ),
        (
            "achieve:40^8",
            "1564525998208",
            "12222859361/8589934592",
            Some(false),
            Some(false),
        ),
    ] {
        let bound = Bound::of(name).unwrap();
        assert_eq!(
            (bound.sets.as_str(), bound.potential.as_str()),
            (sets, potential),
            "{name}"
        );
        assert_eq!(
            (
                bound.blocker_holds_moving_first,
                bound.blocker_holds_moving_second
            ),
            (first, second),
            "{name}"
        );
    }
    let ramsey = Bound::of("achieve:K1000:K18").unwrap();
    assert_eq!(
        (ramsey.sets.as_str(), ramsey.blocker_holds_moving_second),
        ("133912430159729244110912628766939143000", Some(true))
    );
    assert_eq!(
        Bound::of("achieve:K1000:K15")
            .unwrap()
            .blocker_holds_moving_second,
        Some(false)
    );
}

#[test]
fn the_formulas_count_what_is_listed() {
    let listed = |name: &str| name.parse::<Family>().unwrap().sets().len().to_string();
    for (k, n) in (2..=6_u32).flat_map(|k| (1..=4).map(move |n| (k, n))) {
        assert_eq!(
            listed(&format!("achieve:{k}^{n}")),
            (((k + 2).pow(n) - k.pow(n)) / 2).to_string()
        );
    }
    for board in [
        "K7:K4", "K7:C5", "K7:P4", "K7:K2,2", "K7:K1,3", "K5:P2", "K5:K1,1", "K5:C3", "2x5x7:3",
        "3x3:1", "3x3:4", "es7",
    ] {
        assert_eq!(
            Bound::of(&format!("achieve:{board}")).unwrap().sets,
            listed(&format!("achieve:{board}")),
            "{board}"
        );
    }
}

#[test]
fn a_name_and_its_listed_game_have_one_bound() {
    let boards = [
        "4x4",
        "5x5",
        "3x3",
        "2x2",
        "4x5:4",
        "K4:K3",
        "K6:K4",
        "K7:K4",
        "PG3",
        "AG4",
        "es4",
        "14:AP5",
        "K5:K3-vs-K4",
        "4x4:bias=2-3",
    ];
    for rules in [
        "achieve",
        "maker-breaker",
        "breaker-maker",
        "avoid",
        "enforcer-avoider",
    ] {
        for name in boards.map(|board| format!("{rules}:{board}")) {
            assert_eq!(
                name.parse().and_then(|game| Bound::of_game(&game)).ok(),
                Bound::of(&name).ok()
            );
        }
    }
    let pg = "@tests/fixtures/corner.pg";
    assert_eq!(
        Bound::of_game(&pg.parse().unwrap()).unwrap(),
        Bound::of(pg).unwrap()
    );
}

#[test]
fn sizes_that_weigh_half_give_a_first_player_win() {
    for sizes in [
        &[1][..],
        &[2, 3, 3],
        &[3, 2, 4, 4],
        &[3, 3, 3, 4, 5, 5],
        &[2, 2, 2, 3],
        &[1, 1, 4],
    ] {
        let sets = Family::with_sizes(sizes).unwrap().sets();
        let sorted = |mut sizes: Vec<usize>| (sizes.sort_unstable(), sizes).1;
        assert_eq!(
            sorted(sets.iter().map(Vec::len).collect()),
            sorted(sizes.to_vec())
        );
        assert_eq!(winner(Rules::Achieve, &sets), Winner::First, "{sizes:?}");
    }
    assert_has(Family::with_sizes(&[2, 3]).unwrap_err(), "sum to 3/8");
    assert!(Family::with_sizes(&[0]).is_err() && Family::with_sizes(&[]).is_err());
}

/// A family up to isomorphism: for each cell the sets through it, least over all orders of the sets.
fn canonical(sets: &[Vec<usize>], order: &mut Vec<usize>) -> Vec<u32> {
    if order.len() == sets.len() {
        let mut cells = vec![0; 15];
        order
            .iter()
            .enumerate()
            .for_each(|(place, &set)| sets[set].iter().for_each(|&cell| cells[cell] |= 1 << place));
        cells.sort_unstable();
        return cells;
    }
    let unused: Vec<usize> = (0..sets.len()).filter(|set| !order.contains(set)).collect();
    unused
        .into_iter()
        .map(|set| (order.push(set), canonical(sets, order), order.pop()).1)
        .min()
        .unwrap()
}

#[test]
fn a_linear_family_of_triples_needs_six_for_a_first_player_win() {
    let six = Family::from_text(include_str!("../fixtures/sets.txt"), "sets.txt")
        .unwrap()
        .sets();
    assert_eq!(
        table(Rules::Achieve, &six, [1, 1]).info().value,
        Some(Answer {
            winner: Winner::First,
            plies: Some(7)
        })
    );

    let mut families: Vec<Vec<Vec<usize>>> = vec![Vec::new()];
    for (size, count) in (1..).zip([1, 2, 5, 16, 56]) {
        let triples = || {
            (0..3 * size).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| vec![a, b, c])))
        };
        let mut seen = BTreeSet::new();
        let grown = families.iter().flat_map(|family| {
            let is_linear = |triple: &Vec<usize>| {
                family
                    .iter()
                    .all(|set| set.iter().filter(|cell| triple.contains(cell)).count() <= 1)
            };
            triples()
                .filter(is_linear)
                .map(|triple| [family.clone(), vec![triple]].concat())
        });
        families = grown
            .filter(|family| seen.insert(canonical(family, &mut Vec::new())))
            .collect();
        assert_eq!(families.len(), count);
        assert!(
            families
                .iter()
                .all(|family| winner(Rules::Achieve, &named(family.clone())) == Winner::Draw)
        );
    }
    assert_eq!(
        families
            .into_iter()
            .filter(|family| winner(Rules::MakerBreaker, &named(family.clone())) == Winner::First)
            .count(),
        1
    );
}

fn families() -> impl Strategy<Value = Vec<BTreeSet<usize>>> {
    prop::collection::vec(prop::collection::btree_set(0..10_usize, 2..6), 1..14)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn below_the_bound_the_potential_strategy_blocks_under_every_tie_break(sets in families(), moves_first: bool) {
        let (rules, side, limit) = if moves_first { (Rules::BreakerMaker, Player::First, 64) } else { (Rules::MakerBreaker, Player::Second, 32) };
        let mut weight = 0;
        let below: Vec<_> = sets.into_iter().take_while(|set| (weight += 64 >> set.len(), weight).1 < limit).collect();
        let table = table(rules, &named(below), [1, 1]);
        let strategy = strategy::parse("erdos-selfridge", table.game()).unwrap();
        prop_assert_eq!(Trial::new(&table, &*strategy, side).check(Position::START).unwrap().guarantees, Outcome::Win);
    }

    #[test]
    fn what_the_bound_proves_is_true(sets in families(), bias in [1..=3_usize, 1..=3_usize], rules in 0..3_usize) {
        let folder = Folder::new();
        folder.write("sets", named(sets).iter().map(|set| format!("{{{}}}\n", set.join(" "))).collect::<String>());
        let name = format!("{}:@{}:bias={}-{}", ["achieve", "maker-breaker", "breaker-maker"][rules], folder.path("sets").display(), bias[0], bias[1]);
        let (bound, winner) = (Bound::of(&name).unwrap(), solved(&name).info().value.unwrap().winner);
        prop_assert!(!(rules != 2 && bound.blocker_holds_moving_second.unwrap() && winner == Winner::First));
        prop_assert!(!(rules != 1 && bound.blocker_holds_moving_first.unwrap() && winner == Winner::Second));
    }
}

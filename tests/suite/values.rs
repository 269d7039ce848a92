//! The solver and the index, against plain minimax and known figures.

use std::sync::LazyLock;

use proptest::prelude::*;
use simtb::{Answer, Build, Cancel, Error, Game, Oracle, Player, Position, Rules, Table, Winner};

use crate::common::minimax::{Minimax, RULES, masks, triangles};
use crate::common::{METRICS, game, seeded, set_masks, solved, table_of};

#[test]
fn every_live_position_of_sim_agrees_with_minimax() {
    let mut minimax = Minimax::sim(6);
    minimax.assert_agrees(&Table::open("tables/sim.simtb").unwrap());
    assert_eq!(minimax.known.len(), 1_350_022);
}

#[test]
fn other_games_are_written_and_read_back() {
    let lines = vec![0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let folder = tempfile::tempdir().unwrap();
    for (name, mut minimax) in [
        ("tictactoe", Minimax::new("achieve", 9, lines, [1, 1])),
        (
            "maker-breaker:K5:K3:bias=1-2",
            Minimax::new("maker-breaker", 10, triangles(5), [1, 2]),
        ),
        ("sim3", Minimax::sim(3)),
        ("sim4", Minimax::sim(4)),
        ("sim5", Minimax::sim(5)),
    ] {
        let path = folder.path().join(game(name).file_name());
        let info = Build::new(&game(name)).write(&path).unwrap();
        let table = Table::open(path).unwrap();
        assert_eq!((table.info(), table.game()), (&info, &game(name)));
        minimax.assert_agrees(&table);
    }
}

#[test]
fn known_figures() {
    for (name, symmetries, classes, winner, plies) in [
        ("sim5", 120, 136, Winner::Draw, 10),
        ("sim", 720, 2_250, Winner::Second, 15),
        ("sim7", 5_040, 77_608, Winner::Second, 19),
        ("sim8", 40_320, 5_596_437, Winner::Second, 25),
        ("tictactoe", 8, 630, Winner::Draw, 9),
        ("achieve:4x4", 32, 286_801, Winner::Draw, 16),
    ] {
        let info = Build::new(&game(name)).summary().unwrap();
        assert_eq!(
            (info.symmetries, info.classes, info.value),
            (
                symmetries,
                classes,
                Some(Answer {
                    winner,
                    plies: Some(plies)
                })
            ),
            "{name}"
        );
    }
}

#[test]
fn the_index_is_a_bijection_onto_the_classes() {
    let table = solved("sim");
    let mut minimax = Minimax::sim(6);
    minimax.value([0, 0]);
    let mut members = vec![0; 2250];
    for [first, second] in minimax.known.keys() {
        let board: String = (0..15)
            .map(|cell| ['-', 'x', 'o'][((first >> cell & 1) + 2 * (second >> cell & 1)) as usize])
            .collect();
        members[table
            .index_of(table.game().position(&board).unwrap())
            .unwrap()
            .unwrap() as usize] += 1;
    }
    let classes: Vec<_> = table.classes().map(Result::unwrap).collect();
    assert_eq!(
        classes
            .iter()
            .map(|class| class.orbit)
            .collect::<Vec<u64>>(),
        members
    );
    for (index, class) in (0..).zip(classes) {
        assert_eq!(
            (class.index, table.position_at(index).unwrap()),
            (index, class.position)
        );
        assert_eq!(table.index_of(class.position).unwrap(), Some(index));
    }
    assert!(table.position_at(2250).is_err());
    assert_eq!(
        table
            .index_of(table.game().position("12 13 23 / 45 46").unwrap())
            .unwrap(),
        None
    );
}

#[test]
fn moves_are_ranked_and_the_best_line_runs_to_the_end() {
    let (table, mut minimax) = (solved("sim"), Minimax::sim(6));
    let mut position = table.game().position("46 56 / 12").unwrap();
    let (value, line) = (
        table.value(position).unwrap(),
        table.line(position).unwrap(),
    );
    assert_eq!(Some(line.len()), value.plies);
    for cell in line {
        let probe = table.probe(position).unwrap();
        assert_eq!(probe.moves.len(), 15 - position.ply());
        for choice in &probe.moves {
            let after = minimax.value(masks(table.game().play(position, choice.cell).unwrap()));
            assert_eq!(
                choice.value,
                Answer {
                    plies: after.plies.map(|plies| plies + 1),
                    ..after
                }
            );
            assert_eq!(choice.best, choice.value == probe.value);
        }
        assert!(probe.moves[0].best && probe.moves.is_sorted_by_key(|choice| !choice.best));
        position = table.game().play(position, cell).unwrap();
    }
    assert_eq!(
        table.value(position).unwrap(),
        Answer {
            plies: Some(0),
            ..value
        }
    );
}

#[test]
fn keys_wider_than_32_bits_and_huge_stabilisers_agree_with_minimax() {
    // Any two edges that meet complete a path, so only matchings are live.
    let table = solved("avoid:K10:P3");
    let mut minimax = Minimax::new("avoid", 45, set_masks(table.game()), [1, 1]);
    assert_eq!(
        (
            table.info().symmetries,
            table.verify(&Cancel::new()).unwrap().faults
        ),
        (3_628_800, vec![])
    );
    for class in table
        .classes()
        .map(Result::unwrap)
        .filter(|class| class.position.ply() >= 4)
    {
        assert_eq!(class.value, minimax.value(masks(class.position)));
    }
}

#[test]
fn cells_in_no_set_give_a_large_group_and_the_same_values() {
    let cells = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    let game = Game::from_sets(
        "spare",
        Rules::Avoid,
        &[&cells[..], &["a", "b"], &["b", "c"]],
        [1, 1],
    )
    .unwrap();
    for table in METRICS.map(|metric| table_of(&game, metric)) {
        assert_eq!(table.info().symmetries, 2 * 362_880);
        Minimax::new("avoid", 12, vec![0b11, 0b110], [1, 1]).assert_agrees(&table);
    }
}

#[test]
fn a_subgroup_is_used_where_the_group_is_too_large() {
    // Any three of the thirteen edges are a set, so all 13! permutations are symmetries.
    for rules in ["avoid", "maker-breaker"] {
        let game = game(&format!("{rules}:K1,13:K1,3:bias=1-2"));
        let mut minimax = Minimax::new(rules, 13, set_masks(&game), [1, 2]);
        for table in METRICS.map(|metric| table_of(&game, metric)) {
            assert!(
                !table.info().is_full_group && table.info().value.unwrap().winner == Winner::First
            );
            assert_eq!(
                table.verify(&Cancel::new()).unwrap().faults,
                Vec::<String>::new()
            );
            minimax.assert_agrees(&table);
        }
    }
}

/// A `.pg` game of few turns, in which both players have the same sets and Black moves first.
fn short_game(
    cells: usize,
    sets: &[u64],
    bias: [usize; 2],
    turns: usize,
    first_moves: u64,
) -> (Game, Minimax) {
    let names = |set: u64| {
        (0..cells)
            .filter(|cell| set >> cell & 1 == 1)
            .map(|cell| format!("c{cell} "))
            .collect::<String>()
            + "\n"
    };
    let times = |is_wanted: &dyn Fn(&usize) -> bool| {
        (0..turns)
            .filter(is_wanted)
            .map(|ply| format!("t{ply} "))
            .collect::<String>()
    };
    let wins: String = sets.iter().copied().map(names).collect();
    let text = format!(
        "#positions\n{}#times\n{}\n#blackturns\n{}\n#blackwins\n{wins}#whitewins\n{wins}#firstmoves\n{}",
        names(u64::MAX),
        times(&|_| true),
        times(&|ply| ply % (bias[0] + bias[1]) < bias[0]),
        names(first_moves)
    );
    let mut minimax = Minimax::new("achieve", cells, sets.to_vec(), bias);
    (minimax.turns, minimax.first_moves) = (turns, first_moves);
    (Game::from_pg(&text, "short").unwrap(), minimax)
}

/// Nearly every key is live, so lookups are dense. Past 48 cells, outcomes have no bitmaps.
#[test]
fn dense_lookups_of_keys_wider_than_32_bits_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(64);
    for (cells, bias, turns) in [(34, [1, 1], 4), (37, [1, 2], 4), (50, [1, 1], 3)] {
        let sets: Vec<u64> = (0..cells)
            .map(|_| 1 << random.usize(..cells))
            .zip(0..)
            .map(|(cell, other): (u64, usize)| cell | 1 << other)
            .filter(|set| set.count_ones() == 2)
            .collect();
        let (game, mut minimax) = short_game(cells, &sets, bias, turns, u64::MAX);
        for table in METRICS.map(|metric| table_of(&game, metric)) {
            minimax.assert_agrees(&table);
            assert!(
                table
                    .info()
                    .layers
                    .iter()
                    .any(|layer| layer.first_wins > 0 && layer.draws > 0)
            );
        }
    }
}

#[test]
fn a_restricted_first_move_is_kept_in_the_file_and_agrees_with_minimax() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..60 {
        let sets: Vec<u64> = (0..random.usize(1..6))
            .map(|_| random.u64(..128) & random.u64(..128) | 1 << random.u32(..7))
            .collect();
        let (game, mut minimax) = short_game(
            7,
            &sets,
            [random.usize(1..3), random.usize(1..3)],
            random.usize(1..=7),
            random.u64(1..127),
        );
        for table in METRICS.map(|metric| table_of(&game, metric)) {
            assert_eq!(
                (table.game(), table.verify(&Cancel::new()).unwrap().faults),
                (&game, vec![])
            );
            minimax.assert_agrees(&table);
        }
    }
}

#[test]
fn the_endgame_of_k10_has_the_known_counts_and_agrees_with_minimax() {
    let table = Build::new(&game("sim10")).from_ply(35).table().unwrap();
    assert_eq!(
        table
            .info()
            .layers
            .iter()
            .map(|layer| layer.classes)
            .collect::<Vec<_>>(),
        [69_265, 6_073, 387, 25, 2, 1]
    );
    assert_eq!(table.info().value, None);
    let (mut minimax, mut random) = (Minimax::sim(10), fastrand::Rng::with_seed(10));
    for _ in 0..300 {
        let position = table
            .position_at(random.u64(..table.info().classes))
            .unwrap();
        assert_eq!(
            table.value(position).unwrap(),
            minimax.value(masks(position))
        );
    }
    assert!(matches!(
        table.value(Position::START),
        Err(Error::NotCovered {
            from_ply: 35,
            ply: 0,
            ..
        })
    ));
}

#[test]
fn an_endgame_table_is_the_tail_of_the_whole_one() {
    let game = game("avoider-enforcer:K5:K3:bias=2-3");
    let classes = |table: Table, from_ply| -> Vec<_> {
        table
            .classes()
            .map(Result::unwrap)
            .filter(|class| class.position.ply() >= from_ply)
            .map(|class| (class.position, class.value))
            .collect()
    };
    for from_ply in 0..=10 {
        let endgame = Build::new(&game).from_ply(from_ply).table().unwrap();
        assert_eq!(
            endgame.verify(&Cancel::new()).unwrap().faults,
            Vec::<String>::new()
        );
        assert_eq!(
            classes(endgame, 0),
            classes(Table::solve(&game).unwrap(), from_ply)
        );
    }
}

#[test]
fn a_position_of_another_game_is_refused() {
    assert!(
        solved("sim5")
            .value(game("sim").position("56").unwrap())
            .is_err()
    );
    assert!(
        solved("sim5")
            .value(game("sim5:bias=2-1").position("12 13").unwrap())
            .is_err()
    );
}

static SIM_TABLES: LazyLock<[Table; 3]> = LazyLock::new(|| ["sim6", "sim7", "sim8"].map(solved));

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn relabelling_changes_neither_value_nor_class(vertices in 6..=8_usize, plies in 0..24_usize, seed: u64) {
        let (table, mut random) = (&SIM_TABLES[vertices - 6], fastrand::Rng::with_seed(seed));
        let game = table.game();
        let mut position = Position::START;
        for ply in 0..plies {
            let losers: Vec<_> = game.completing_cells(position, Player::BOTH[ply % 2]).collect();
            let Some(cell) = random.choice(game.moves(position).filter(|cell| !losers.contains(cell)).collect::<Vec<_>>()) else { break };
            position = game.play(position, cell).unwrap();
        }
        let mut labels: Vec<char> = ('1'..).take(vertices).collect();
        random.shuffle(&mut labels);
        let text: String = game.notation().format(position).chars().map(|c| c.to_digit(10).map_or(c, |vertex| labels[vertex as usize - 1])).collect();
        let relabelled = game.position(&text).unwrap();
        prop_assert_eq!(table.value(relabelled).unwrap(), table.value(position).unwrap());
        prop_assert_eq!(table.index_of(relabelled).unwrap(), table.index_of(position).unwrap());
    }

    #[test]
    fn random_families_agree_with_minimax_everywhere(
        rules in 0..6_usize,
        bias in [1..=3_usize, 1..=3_usize],
        sets in prop::collection::vec(prop::collection::btree_set(0..9_usize, 1..5), 1..9),
        cells in 4..=9_usize,
    ) {
        let sets: Vec<u64> = sets.iter().map(|set| set.iter().fold(0, |mask, cell| mask | 1 << (cell % cells))).collect();
        // The whole board comes first, to number the cells. It is a superset, so it changes nothing.
        let names = |set: &u64| (0..cells).filter(|cell| set >> cell & 1 == 1).map(|cell| format!("c{cell}")).collect::<Vec<_>>();
        let named: Vec<Vec<String>> = [&u64::MAX].into_iter().chain(&sets).map(names).collect();
        let kinds = [Rules::Avoid, Rules::Achieve, Rules::MakerBreaker, Rules::BreakerMaker, Rules::AvoiderEnforcer, Rules::EnforcerAvoider];
        let mut minimax = Minimax::new(RULES[rules], cells, sets, bias);
        for metric in METRICS {
            let table = table_of(&Game::from_sets("random", kinds[rules], &named, bias).unwrap(), metric);
            minimax.assert_agrees(&table);
            prop_assert_eq!(table.verify(&Cancel::new()).unwrap().faults, Vec::<String>::new());
        }
    }
}

//! The named boards and targets, against published counts and values and against their definitions.

use std::collections::BTreeSet;

use simtb::bound::Bound;
use simtb::catalogue::{Family, expand_range};
use simtb::{Game, Metric, Player, Table, Winner};

use crate::common::program::Folder;
use crate::common::{assert_has, game, set_masks, solved, table_of};

fn sets(board: &str) -> Vec<Vec<String>> {
    format!("achieve:{board}").parse::<Family>().unwrap().sets()
}

fn winner(name: &str) -> Winner {
    table_of(&game(name), Metric::Outcome)
        .info()
        .value
        .unwrap()
        .winner
}

#[test]
fn boards_have_as_many_sets_as_are_known_and_as_the_formulas_give() {
    for (board, count) in [
        ("K7:hamilton-cycle", 360),
        ("K7:hamilton-path", 2520),
        ("K8:perfect-matching", 105),
        ("K7:perfect-matching", 0),
        ("K7:spanning-tree", 16_807),
        ("K7:cycle", 1172),
        ("K2:hamilton-cycle", 0),
        ("K2:spanning-tree", 1),
        ("petersen:hamilton-cycle", 0),
        ("petersen:hamilton-path", 120),
        ("petersen:perfect-matching", 6),
        ("petersen:spanning-tree", 2000),
        ("petersen:cycle", 57),
        ("Q3:hamilton-cycle", 6),
        ("Q4:perfect-matching", 272),
        ("K2,2,2:spanning-tree", 384),
        ("2K3:spanning-tree", 0),
        ("2K3:cycle", 2),
        ("K4-e:K3", 2),
        ("K6:K4-e", 90),
        ("K7:2K2", 105),
        ("K12:6K2", 10_395),
        ("K7:2P3", 630),
        ("K6:2K3", 10),
        ("K7:K2,2,2", 105),
        ("K6:K1,2,2", 90),
        ("K8:Q3", 840),
        ("K5:K3-or-C4", 25),
        ("K5:K3-or-K4", 10),
        ("9:AP3", 16),
        ("26:AP5", 72),
        ("4:AP5", 0),
        ("5:AP2", 10),
        ("7x7:I4", 56),
        ("4x5:snaky", 12),
        ("3x3:shape=.x./..x", 8),
        ("torus5x5:4", 100),
        ("torus3x3", 12),
        ("torus3^3", 117),
        ("torus4x4:L4", 128),
        ("torus3x4:I4", 3),
        ("torus2x2:2", 6),
        ("hex5x5", 365),
        ("hex7x7", 68_914),
        ("PG4", 21),
        ("AG4", 20),
    ] {
        assert_eq!(sets(board).len(), count, "{board}");
        assert_eq!(
            Bound::of(&format!("achieve:{board}")).unwrap().sets,
            count.to_string(),
            "{board}"
        );
    }
    assert_eq!(Bound::of("achieve:K10:petersen").unwrap().sets, "30240");
    assert_eq!(
        Bound::of("achieve:K30:spanning-tree").unwrap().sets,
        format!("22876792454961{}", "0".repeat(28))
    );
}

/// There are 6 fixed trominoes, 19 tetrominoes and 63 pentominoes, and each has 36 places on this torus.
#[test]
fn the_named_polyominoes_are_all_that_there_are() {
    for (names, fixed) in [
        ("I3 V3", 6),
        ("I4 L4 O4 T4 Z4", 19),
        ("F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5", 63),
    ] {
        let all = set_masks(&game(&format!(
            "achieve:torus6x6:{}",
            names.replace(' ', "-or-")
        )));
        assert_eq!(all.len(), 36 * fixed);
        let touch = |a: usize, b: usize| {
            [[0, 1], [1, 0]].contains(&[(b / 6 + 6 - a / 6) % 6, (b + 6 - a % 6) % 6])
        };
        assert!(all.iter().all(
            |&set| reached(set, set & set.wrapping_neg(), |a, b| touch(a, b)
                || touch(b, a))
                == set
        ));
    }
    assert!(game("achieve:4x5:T4").is_same_as(&game("achieve:4x5:shape=..../.x/.XX./.x")));
}

/// The cells of `set` that can be reached from those of `start`.
fn reached(set: u64, start: u64, touch: impl Fn(usize, usize) -> bool) -> u64 {
    let cells = |set: u64| (0..64).filter(move |cell| set >> cell & 1 == 1);
    cells(set).fold(start & set, |found, _| {
        cells(set)
            .filter(|&cell| cells(found).any(|other| touch(cell, other)))
            .fold(found, |found, cell| found | 1 << cell)
    })
}

#[test]
fn the_sets_of_hex_are_the_minimal_connections() {
    for (rows, columns) in [(1, 3), (3, 1), (3, 4), (4, 3)] {
        let touch = |a: usize, b: usize| {
            let step = [
                (a / columns) as i32 - (b / columns) as i32,
                (a % columns) as i32 - (b % columns) as i32,
            ];
            [[0, 1], [0, -1], [1, 0], [-1, 0], [-1, 1], [1, -1]].contains(&step)
        };
        let joins =
            |set: u64| reached(set, (1 << columns) - 1, touch) >> ((rows - 1) * columns) != 0;
        let is_minimal = |&set: &u64| {
            joins(set) && (0..12).all(|cell| set >> cell & 1 == 0 || !joins(set ^ 1 << cell))
        };
        let chains: Vec<u64> = (0..1 << (rows * columns)).filter(is_minimal).collect();
        assert_eq!(
            set_masks(&game(&format!("achieve:hex{rows}x{columns}"))),
            chains
        );
    }
    let hex = game("maker-breaker:hex2x3");
    assert_eq!(
        hex.notation().format(hex.position("C1 (2,1) b2").unwrap()),
        "c1 b2 / a2"
    );
    assert_has(hex.position("x./o./..").unwrap_err(), "rows have 3 cells");
}

#[test]
fn two_points_of_a_plane_lie_on_one_line() {
    for order in [2, 3, 4, 5, 7, 8, 9, 16] {
        for (kind, points) in [("AG", order * order), ("PG", order * order + order + 1)] {
            let lines = sets(&format!("{kind}{order}"));
            let pairs = lines.iter().flat_map(|line| {
                (0..line.len()).flat_map(move |b| (0..b).map(move |a| [&line[a], &line[b]]))
            });
            let counts = [pairs.clone().count(), pairs.collect::<BTreeSet<_>>().len()];
            assert_eq!(counts, [points * (points - 1) / 2; 2], "{kind}{order}");
        }
    }
    assert_eq!(
        sets("fano")
            .iter()
            .map(|line| line.concat())
            .collect::<Vec<_>>()
            .join(" "),
        "123 145 167 246 257 347 356"
    );
}

#[test]
fn known_thresholds_are_reproduced() {
    use Winner::{Draw, First, Second};
    for (names, winners) in [
        (
            "maker-breaker:K4..6:hamilton-path",
            &[Second, First, First][..],
        ),
        ("maker-breaker:K6..7:hamilton-cycle", &[Second, Second]),
        ("maker-breaker:12..13:AP4", &[Second, First]),
        ("achieve:14..15:AP4", &[Draw, First]),
        ("achieve:PG2..4", &[First, Draw, Draw]),
        ("hex1..4", &[First; 4]),
        ("maker-breaker:hex4x3", &[Second]),
        ("achieve:3^2:I3", &[Draw]),
        ("achieve:3^2:L4", &[Draw]),
        ("achieve:4^2:T4", &[Draw]),
    ] {
        assert_eq!(
            expand_range(names)
                .unwrap()
                .iter()
                .map(|name| winner(name))
                .collect::<Vec<_>>(),
            winners,
            "{names}"
        );
    }
    for (board, moves) in [("4x4:I3", 3), ("3x3:V3", 3), ("4x4:L4", 4), ("3x3:Z4", 5)] {
        assert_eq!(
            solved(&format!("achieve:{board}"))
                .info()
                .value
                .map(|value| (value.winner, value.plies)),
            Some((First, Some(2 * moves - 1))),
            "{board}"
        );
    }
}

#[test]
fn each_player_can_have_a_target() {
    let versus = game("achieve:K5:K3-vs-C4-or-C5");
    assert!(
        versus
            .sets(Player::First)
            .eq(game("achieve:K5:K3").sets(Player::First))
    );
    assert!(
        versus
            .sets(Player::Second)
            .eq(game("achieve:K5:C5-or-C4").sets(Player::First))
    );
    assert_eq!(
        Bound::of("achieve:K5:K5-vs-K2").unwrap().conclusion,
        "the first player cannot win; inconclusive for the second"
    );
    assert_eq!(winner("achieve:K5:K5-vs-K2"), Winner::Second);
}

#[test]
fn names_are_tidied_and_read_back() {
    for (given, name, file) in [
        ("QUBIC", "qubic", "achieve_4x4x4"),
        ("hex3", "hex3", "maker-breaker_hex3x3_goals"),
        ("achieve:Fano", "achieve:fano", "achieve_PG2"),
        ("avoid:TORUS3^2:3", "avoid:torus3^2", "avoid_torus3x3"),
        (
            "avoid:4X4:l4-VS-3",
            "avoid:4x4:L4-vs-3",
            "avoid_4x4_L4-vs-3",
        ),
        ("avoid:9:ap3", "avoid:9:AP3", "avoid_9_AP3"),
        (
            "avoid:2k4-E:1k3-OR-Cycle",
            "avoid:2K4-e:K3-or-cycle",
            "avoid_2K4-e_K3-or-cycle",
        ),
        (
            "Score:k2,2,2:Clique",
            "score:K2,2,2:clique",
            "score_K2,2,2_clique",
        ),
    ] {
        assert_eq!(
            (game(given).name(), game(given).file_name()),
            (name, format!("{file}.simtb"))
        );
        assert_eq!(game(name), game(given));
    }
    assert_eq!(
        ["achieve:8x16:snaky", "achieve:128K2:2K2"].map(|name| game(name).cells().count()),
        [128; 2]
    );
    assert_eq!(
        expand_range("avoid:3..4x3:shape=x../xx..").unwrap(),
        ["avoid:3x3:shape=x../xx..", "avoid:4x3:shape=x../xx.."]
    );
}

#[test]
fn bad_boards_are_explained() {
    for (name, message) in [
        ("achieve:PG6", "prime power"),
        ("achieve:AG1", "prime power"),
        ("achieve:fano:3", "takes no target"),
        ("achieve:hex3x27", "sides from 1 to 26"),
        ("avoid:hex8x8", "too many to list"),
        ("achieve:K9:spanning-tree", "too large to list"),
        ("achieve:4x4:Q4", "snaky"),
        ("achieve:4x4:shape=../..", "x for a square"),
        ("achieve:3x3x3:L4", "two sides"),
        ("achieve:3x3:AP3", "as in 26:AP5"),
        ("achieve:K5:hamilton", "hamilton-cycle, hamilton-path"),
        ("achieve:K5:0K2", "not a graph"),
        ("achieve:Q99:K2", "at most 1,000,000,000 vertices"),
        ("maker-breaker:K5:K3-vs-C4", "only one player has a target"),
        ("achieve:K5:K3-vs-C4-vs-C5", "at most one -vs-"),
        ("achieve:K5:clique", "write score:K5:clique"),
        ("score:K5:clique-vs-degree", "stand alone"),
    ] {
        assert_has(name.parse::<Game>().unwrap_err(), message);
    }
}

const POINTS: &str = "# @at 1 0 0\n# @at 2 1 0\n# @at 3 0.5 -1.5\n";

fn from_file(folder: &Folder, file: &str, target: &str, text: &str) -> simtb::Result<Game> {
    folder.write(file, text);
    let rules = if file.ends_with(".pg") {
        ""
    } else {
        "achieve:"
    };
    format!("{rules}@{}{target}", folder.path(file).display()).parse()
}

/// Games are equal only if they are drawn alike.
#[test]
fn a_table_keeps_what_a_picture_needs_and_no_value_depends_on_it() {
    for board in [
        "hex2x3",
        "torus3x3",
        "7:AP3",
        "fano",
        "AG3",
        "K2,3:C4",
        "petersen:C5",
        "Q3:C4",
    ] {
        let named = game(&format!("achieve:{board}"));
        let table = solved(named.name());
        // A table lists the chains that Hex has as a graph.
        let is_whole = table.game() == &named || board.starts_with("hex");
        let picture = |game: &simtb::Game| {
            serde_json::to_value(simtb::picture::layout(game.notation())).unwrap()
        };
        assert!(is_whole && table.game().is_same_as(&named), "{board}");
        assert_eq!(picture(table.game()), picture(&named));
    }
    let (folder, pg) = (
        Folder::new(),
        "#positions 1 2 3\n#times t\n#blackturns t\n#blackwins 1 2\n#blackinitials 2\n",
    );
    let hif = |attributes: [&str; 2]| {
        let nodes = format!(
            r#"[{{"node": 1, "attrs": {}}}, {{"node": 2, "attrs": {}}}]"#,
            attributes[0], attributes[1]
        );
        format!(r#"{{"nodes": {nodes}, "incidences": [{{"edge": 0, "node": 1}}]}}"#)
    };
    let commented = |text: &str| {
        [
            text.to_owned(),
            format!("{text}{}", POINTS.replace('#', "%")),
        ]
    };
    for (file, target, texts) in [
        ("a.txt", "", commented("1 2\n2 3\n")),
        ("a.hgr", "", commented("1 3\n1 2\n")),
        ("a.g6", "", commented("Bw\n")),
        ("a.g6", ":P3", commented("Bw\n")),
        ("a.edgelist", ":cycle", commented("1 2\n2 3\n1 3\n")),
        ("a.pg", "", commented(pg)),
        (
            "a.json",
            "",
            [
                hif([r#"{"x": 1, "y": 2}"#, "{}"]),
                hif([r#"{"x": 1, "y": 2}"#, r#"{"pos": [0.5, 2]}"#]),
            ],
        ),
    ] {
        let [plain, placed] = texts.map(|text| from_file(&folder, file, target, &text).unwrap());
        assert!(
            plain != placed && plain.is_same_as(&placed) && plain.file_name() == placed.file_name(),
            "{file}"
        );
        assert_eq!(Table::solve(&placed).unwrap().game(), &placed);
    }
}

#[test]
fn coordinates_are_printed_again_and_bad_ones_give_the_line() {
    let text = format!("1 2\n2 3\n{POINTS}");
    assert_eq!(Family::from_text(&text, "f").unwrap().to_string(), text);
    for (from, to, message) in [
        ("0.5 -1.5", "0,5 -1,5", "line 5: write `@at NAME X Y`"),
        ("0.5", "NaN", "line 5: write `@at NAME X Y`"),
        (
            "@at 3",
            "@at 4",
            "line 5: `4` has coordinates, and is not on the board",
        ),
        ("@at 3", "@at 2", "line 5: `2` has coordinates twice"),
        ("@at 3", "at 3", "`3` has no coordinates"),
        ("2 1 0", "2 -0 0.0", "the same coordinates"),
    ] {
        assert_has(
            Family::from_text(&text.replace(from, to), "f").unwrap_err(),
            message,
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn family_takes_ranges_and_shows_both_targets() {
    let folder = Folder::new();
    let planes = folder.run("family achieve:AG5..7 --json").lines(1);
    assert_eq!(
        [0, 2].map(|at| planes[at]["sets"].as_array().unwrap().len()),
        [30, 56]
    );
    assert_has(&planes[1]["error"], "prime power");
    assert_eq!(
        folder.run("family achieve:3..4:AP3").stdout,
        "# achieve:3:AP3\n1 2 3\n\n# achieve:4:AP3\n1 2 3\n2 3 4\n\n"
    );
    assert_eq!(
        folder.json("family achieve:3:2-vs-3")["second_sets"],
        serde_json::json!([["1", "2", "3"]])
    );
}

/// Hex has no draws. The player with the shorter way wins it, and in reverse Hex on a square the first player
/// wins just when the side is even (Lagarias and Sleator).
#[test]
fn achieve_and_avoid_are_hex_and_reverse_hex() {
    for (name, winner) in [
        ("achieve:hex4x3", "second"),
        ("achieve:hex3x4", "first"),
        ("achieve:hex3x3", "first"),
        ("avoid:hex2x2", "first"),
        ("avoid:hex3x3", "second"),
        ("avoid:hex4x4", "first"),
    ] {
        let table = crate::common::solved(name);
        assert_eq!(
            table.value(simtb::Position::START).unwrap().winner.as_str(),
            winner,
            "{name}"
        );
    }
    let hex = game("achieve:hex3x3");
    assert_has(
        hex.goal(simtb::Player::Second),
        "from the left column to the right",
    );
    assert_ne!(hex.file_name(), "achieve_hex3x3.simtb");
}

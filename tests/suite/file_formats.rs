//! Hypergraphs, graphs and whole games in other programs' formats.

use simtb::bound::Bound;
use simtb::catalogue::Family;
use simtb::{Build, Game, Winner};

use crate::common::assert_has;
use crate::common::program::Folder;

/// Reads `text` from a file, which `name` names with any target after it.
fn family(name: &str, text: &str) -> simtb::Result<Family> {
    let folder = Folder::new();
    folder.write(name.split(':').next().unwrap(), text);
    let rules = if name.ends_with(".pg") {
        ""
    } else {
        "achieve:"
    };
    format!("{rules}@{}", folder.path(name).display()).parse()
}

/// The cells, and then the sets.
#[track_caller]
fn read(name: &str, text: &str) -> String {
    let family = family(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let sets: Vec<String> = family.sets().iter().map(|set| set.join(" ")).collect();
    format!("{}: {}", family.cells().join(" "), sets.join(", "))
}

#[test]
fn hypergraphs_keep_unused_vertices_and_drop_weights() {
    for (name, text) in [
        ("h.hgr", "% hMETIS\n2 5\n1 2 3\n3 4\n"),
        ("h.HGR", "\u{feff}2 5 1\r\n7 1 2 3\r\n\r\n1 3 4\r\n"),
        ("h.hgr", "2 5 11\n7 1 2 3\n2 3 4\n1\n1\n9\n1\n1"),
        ("h.hgr", "c PACE\np hs 5 2\n1 2 3\nc between\n3 4"),
        ("h.hgr", "p htd 5 2\n1 1 2 3\n2 3 4"),
        ("h.json", r#"[[1, 2, 3], ["3", 4.0], [3, 4, 5]]"#),
        (
            "h.json",
            r#"{"nodes": [{"node": 1}, {"node": 2}, {"node": 3}, {"node": 4}, {"node": 5}], "incidences": [
                {"edge": "a", "node": 1}, {"edge": "b", "node": 4, "weight": 2}, {"edge": "a", "node": 2},
                {"edge": "a", "node": 3}, {"edge": "b", "node": 3}]}"#,
        ),
    ] {
        assert_eq!(read(name, text), "1 2 3 4 5: 1 2 3, 3 4");
    }
}

#[test]
fn a_graph_gives_its_vertices_or_with_a_target_its_edges() {
    let cycle = [
        ("g.g6", "Dhc\n"),
        ("g.g6", ">>graph6<<Dhc\r\n"),
        ("g.s6", ">>sparse6<<:DaY_~\n"),
        (
            "g.edgelist",
            "# C5\n5 1 {}\n1 2 {'colour': '#f00'}\n2,3,0.5\n3\t4\t7\n4 5\n2 1",
        ),
    ];
    for (name, text) in cycle {
        assert_eq!(read(name, text), "1 2 3 4 5: 1 2, 1 5, 2 3, 3 4, 4 5");
        assert_eq!(
            family(&format!("{name}:P3"), text).unwrap(),
            "achieve:C5:P3".parse().unwrap()
        );
    }
    assert_eq!(
        read("g.edgelist:K3", "2 0\n0 1\n1 2\n2 10"),
        "0-1 0-2 1-2 2-10: 0-1 0-2 1-2"
    );
    assert_eq!(
        read("g.edgelist:P3", "ann bob\nbob cyd"),
        "ann-bob bob-cyd: ann-bob bob-cyd"
    );
    assert_eq!(
        family("g.g6", "A_").unwrap().zero_based(true).cells(),
        ["0", "1"]
    );
}

#[test]
fn a_bad_file_gives_the_line_and_the_cause() {
    for (name, text, message) in [
        ("h.hgr", "1 2 3\n3 4 5", "line 1: the header must be"),
        ("h.hgr", "3 4\n1 2", "promises 3 sets, but 1 line follows"),
        ("h.hgr", "1 4\n0 1", "line 2: `0` is not a vertex"),
        ("h.hgr", "1 2 10\n1 2\n1\n1 2", "line 4: after the sets"),
        ("h.hgr", "1 99999999999\n1", "at most 4,096 cells"),
        (
            "h.json",
            "[[1, 2],\n [2, null]]",
            "line 2: `null` is not a name",
        ),
        ("h.json", "[1, 2]", "a list of lists"),
        ("h.json", r#"{"sets": [[1]]}"#, "`incidences`"),
        (
            "h.json",
            r#"{"network-type": "directed", "incidences": []}"#,
            "directed",
        ),
        (
            "h.json",
            "{\"incidences\": [\n{\"edge\": 1}]}",
            "line 2: `{\"edge\":1}` has no `node`",
        ),
        (
            "g.g6",
            "Dhc\nBw",
            "line 2: the file holds more than one graph",
        ),
        ("g.g6", "Dh", "has 2 characters after the count, not 1"),
        ("g.s6", ":AJ", "a loop or a repeated edge"),
        ("g.edgelist", "1 2\n3", "line 2: `3` is not an edge"),
        (
            "g.edgelist",
            "1 2\n3 3",
            "line 2: the edge joins `3` to itself",
        ),
        (
            "g.edgelist",
            "my,graph\n1,2\n2,3",
            "line 1: `my graph` looks like a title or header",
        ),
        (
            "g.edgelist",
            "4 3\n1 2\n2 3\n2 4",
            "line 1: `4 3` looks like a count",
        ),
        ("g.edgelist:P3", "{x y}", "write one edge a line"),
    ] {
        assert_has(family(name, text).expect_err(text), message);
    }
}

const PATH: &str = "#positions é 1 c\n#times t u v\n#blackturns t v\n#blackwins\né 1\n1 c\n";

fn value(text: &str) -> (Winner, usize) {
    let value = Build::new(&Game::from_pg(text, "game").unwrap())
        .summary()
        .unwrap()
        .value
        .unwrap();
    (value.winner, value.plies.unwrap())
}

#[test]
fn first_moves_bind_the_first_move() {
    assert_eq!(value(&format!("{PATH}#firstmoves\n")), (Winner::First, 3));
    assert_eq!(value(&format!("{PATH}#firstmoves 1 c")), (Winner::First, 3));
    assert_eq!(value(&format!("{PATH}#firstmoves c")), (Winner::Draw, 3));
    for (more, message) in [
        ("#firstmoves z", "`z` is not in #positions"),
        ("#whiteinitials c\n#firstmoves c", "already owned"),
    ] {
        assert_has(
            Game::from_pg(&format!("{PATH}{more}"), "game").unwrap_err(),
            message,
        );
    }
}

#[test]
fn a_pg_file_has_no_twin_cells() {
    let respelled = PATH
        .replace("é 1\n", "e\u{301} 1.0\n")
        .replace("#times", "\u{feff}#times");
    assert_eq!(
        Game::from_pg(&respelled, "game").unwrap(),
        Game::from_pg(PATH, "game").unwrap()
    );
    assert_has(
        Game::from_pg(&format!("{PATH}#positions e\u{301}"), "game").unwrap_err(),
        "is twice in #positions",
    );
}

/// Hex on a rhombus, from the top row to the bottom one. Black moves first, and has this many turns.
fn hex(side: u8, turns: usize) -> String {
    let name = |column: u8, row: u8| format!("{}{} ", char::from(b'a' + column), row + 1);
    let row = |row| {
        (0..side)
            .map(|column| name(column, row))
            .collect::<String>()
    };
    let times = |step| {
        (0..2 * turns - 1)
            .step_by(step)
            .map(|time| format!("t{time} "))
            .collect::<String>()
    };
    let mut text = format!(
        "#positions {}\n#neighbours\n",
        (0..side).map(row).collect::<String>()
    );
    for (column, row) in (0..side).flat_map(|column| (0..side).map(move |row| (column, row))) {
        let around = [
            (column, row),
            (column + 1, row),
            (column, row + 1),
            (column.wrapping_sub(1), row + 1),
        ];
        text.extend(
            around
                .into_iter()
                .filter(|&(x, y)| x < side && y < side)
                .map(|(x, y)| name(x, y)),
        );
        text.push('\n');
    }
    text + &format!(
        "#startboarder {}\n#endboarder {}\n#times {}\n#blackturns {}\n",
        row(0),
        row(side - 1),
        times(1),
        times(2)
    )
}

#[test]
fn hex_has_the_minimal_chains_between_its_borders() {
    assert_eq!(read("h.pg", &hex(2, 2)), "a1 b1 a2 b2: a1 a2, b1 a2, b1 b2");
    assert_eq!(
        [3, 4, 5, 6].map(|side| family("h.pg", &hex(side, 2)).unwrap().sets().len()),
        [11, 54, 365, 3848]
    );
    assert_eq!(
        [2, 3].map(|turns| value(&hex(3, turns))),
        [(Winner::Draw, 3), (Winner::First, 5)]
    );
    assert_has(
        Game::from_pg(&(hex(2, 2) + "#blackinitials b1 a2"), "h").unwrap_err(),
        "complete before play starts",
    );
}

#[test]
fn owned_cells_shorten_and_block_chains_as_they_do_listed_sets() {
    let chains = family("h.pg", &hex(5, 3)).unwrap().to_string();
    let listed = hex(5, 3).split("#neighbours").next().unwrap().to_owned()
        + "#times t\n#blackturns t\n#blackwins\n"
        + &chains;
    for owned in [
        "#blackinitials c3",
        "#blackinitials a1 a2 c3 d3 e5\n#whiteinitials b3 d4",
    ] {
        assert_eq!(
            read("h.pg", &(hex(5, 3) + owned)),
            read("h.pg", &format!("{listed}{owned}"))
        );
    }
}

#[test]
fn a_pg_file_too_large_to_play_still_has_sets_and_a_bound() {
    let folder = Folder::new();
    let spare: String = (0..130).map(|cell| format!("spare{cell} ")).collect();
    folder.write(
        "h.pg",
        hex(12, 12).replace("#positions ", &format!("#positions {spare}")),
    );
    let name = format!("@{}", folder.path("h.pg").display());
    assert_has(name.parse::<Game>().unwrap_err(), "274 cells");
    // Too many chains in all, so only those of 12 cells count: each row's cell is below the last, or below and to the left.
    let straight = (0..11).fold([1_u32; 12], |ways, _| {
        std::array::from_fn(|at| ways[at] + ways.get(at + 1).unwrap_or(&0))
    });
    assert_eq!(
        Bound::of(&name).unwrap().sets,
        straight.iter().sum::<u32>().to_string()
    );
    let cells: String = (0..200).map(|cell| format!("c{cell} ")).collect();
    let white_first = format!(
        "#positions {cells}\n#times t u\n#blackturns u\n#blackwins c1 c2\n#whitewins c3 c4"
    );
    assert_eq!(family("w.pg", &white_first).unwrap().sets(), [["c1", "c2"]]);
}

#[test]
fn a_graph_is_the_same_in_each_format() {
    let folder = Folder::new();
    let sets = |file: &str, text: &str| {
        folder.write(file, text);
        crate::common::set_masks(
            &format!("achieve:@{}:P3", folder.path(file).display())
                .parse()
                .unwrap(),
        )
    };
    let paw = sets("g.edgelist", "1 2\n1 3\n2 3\n3 4\n");
    assert_eq!(paw.len(), 5);
    for (file, text) in [
        (
            "g.col",
            "c a paw\r\np edge 4 4\r\ne 1 2\r\ne 1 3\r\ne 2 3\r\ne 3 4\r\n",
        ),
        ("g.GR", "p ds 4 4\n1 2\n1 3\n2 3\n4 3"),
        ("g.mat", "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n"),
        ("packed.mat", "0110\n1010\n\n1101\n0010"),
        ("g.csv", "1,2\n1,3\n2,3\n3,4\n"),
        (
            "tuples.edgelist",
            "(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n(0, 1) (1, 0) {}\n(1, 0) (1, 1) {}\n",
        ),
    ] {
        assert_eq!(sets(file, text), paw, "{file}");
    }
    for (file, text, message) in [
        (
            "counted.txt",
            "5 3\n1 2\n2 3\n3 4\n",
            "a count of the vertices",
        ),
        ("pairs.txt", "(1,2) (2,3)\n(3,4) (4,1)\n", "line 1"),
        ("short.col", "p edge 4 5\ne 1 2\n", "promises 5 edges"),
        ("directed.mat", "0 1\n0 0\n", "symmetric"),
        ("g.graphml", "<graphml/>", "nx.read_graphml"),
        ("g.d6", "&DI?AO?", "digraph6"),
        ("list.txt", "1: 2 3\n2: 1\n3: 1\n", "adjacency list"),
    ] {
        folder.write(file, text);
        assert_has(
            folder.refusal(&format!("solve achieve:@{file}:P3")),
            message,
        );
    }
}

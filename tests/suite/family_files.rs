//! Set-family files as people write them: read rightly, or refused with the line and the fix.

use simtb::Game;
use simtb::catalogue::Family;

use crate::common::assert_has;
use crate::common::program::Folder;

#[track_caller]
fn read(text: &str) -> String {
    let sets = Family::from_text(text, "f")
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .sets();
    sets.iter()
        .map(|set| set.join(" "))
        .collect::<Vec<_>>()
        .join(", ")
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, message) in cases {
        assert_has(Family::from_text(text, "f").expect_err(text), message);
    }
}

#[test]
fn rules_comments_and_wide_commas_are_no_cells() {
    for text in [
        "p q\n---\nq r\n=====",
        "% pairs\np q\n%\n// more\nq r",
        "p，q\nq、r",
        "“p” “q”\n‘q’ r",
    ] {
        assert_eq!(read(text), "p q, q r");
    }
    assert_eq!(read("1-2 1-3 2-3\n1-2 1-4 2-4"), "1-2 1-3 2-3, 1-2 1-4 2-4");
    assert_eq!(read("p q\n{r}"), "p q, r");
    assert_eq!(read("[p, q]\n[r]"), "p q, r");
}

#[test]
fn a_line_that_may_be_no_set_is_refused() {
    assert_refused(&[
        (
            "1 2\nVerticals\n2 3",
            "line 2: `Verticals` alone would be a set of one cell: start the line with #",
        ),
        ("1 2\n2 3\nend", "or write `{end}` if that is meant"),
        ("1 2\n[Rows]\n2 3", "line 2: `Rows` alone"),
        (
            "246\n468",
            "line 1: `246` alone would be a set of one cell: put spaces",
        ),
        ("2-4-6\n4-6-8", "write `2 4 6` if it is several cells"),
        ("2|4|6", "write `2 4 6`"),
        ("2 | 4 | 6", "`|` looks like punctuation"),
        ("1 2\n2 3 % a note", "line 2: `%` looks like punctuation"),
        (
            "1 2\n2 3\nend of file",
            "line 3: `end of file` looks like a heading or a remark",
        ),
        (
            "1 2\nRow 1\n2 3\nRow 2",
            "line 2: `Row 1` looks like a heading",
        ),
        (
            "ann bob\nmore pairs\nbob cyd",
            "line 2: `more pairs` looks like a heading",
        ),
        ("1 2 3\n3 4 5 corner", "line 2: `3 4 5 corner` looks like"),
        ("L1,1,2\nL2,2,3", "`L1` looks like a label"),
        ("1,2,3\n1,4,NA", "line 2: `NA` looks like a missing value"),
        ("{1, 2, ..., 9}", "dots do not stand for cells"),
    ]);
}

#[test]
fn spellings_of_one_cell_are_one_cell() {
    for text in [
        "5 6\n6.0 7",
        "5 6.\n6 7",
        "5 6.000e+00\n6 7",
        "5 6\n\u{feff}6 7",
        "5 6\u{200b}\n6.00 7\u{200e}",
    ] {
        assert_eq!(read(text), "5 6, 6 7");
    }
    assert_eq!(read("o\u{308} p\nö q"), "ö p, ö q");
    assert_eq!(read("1.1 1.2\n1.10 1.2"), "1.1 1.2, 1.2 1.10");
    assert_eq!(read("{1 2}\n{01 2}"), "1 2, 2 01");
    assert_refused(&[
        ("7 8\n07 9", "line 2: `07` looks like the cell `7`"),
        ("1-2 1-3\n1–2 2-3", "`1–2` looks like the cell `1-2`"),
        ("7 8 7.0 9", "`7` is twice in one set"),
    ]);
}

#[test]
fn nested_lists_read_as_they_are_printed() {
    for text in [
        "[[1, 2, 3], [3, 4]]",
        "# from Python\n[(1, 2, 3),\n (3, 4)]\n",
        "{frozenset({1, 2, 3}), frozenset({3, 4})}",
        "sets = [['1', '2', '3'], [\"3\", \"4\"]]",
        "[[np.int64(1), np.int64(2), np.int64(3)], [3, 4]]",
        "{{1, 2, 3}, {3, 4}}",
        "[(1, 2, 3), (3, 4, None)]",
        "blocks := [ [ 1 .. 3 ], [ 3, 4 ] ];;",
    ] {
        assert_eq!(read(text), "1 2 3, 3 4");
    }
    assert_eq!(read("array([[1 2]\n [2 3]])"), "1 2, 2 3");
    assert_eq!(read("[[1,3..7], [2]]"), "1 3 5 7, 2");
    assert_eq!(
        read("[[(0, 1), (0, 2)], [(0, 1), (1, 2)]]"),
        "0-1 0-2, 0-1 1-2"
    );
    assert_refused(&[
        (
            "[[1, 2],\n [2, 3]",
            "line 2: the file ends where a list still needs its `]`",
        ),
        ("[[1, 2],\n 3]", "line 2: a cell is outside every set"),
        ("[[1, 2), [3]]", "`)` does not match"),
        (
            "[[1, 2], ..., [8, 9]]",
            "dots stand for cells only in a range",
        ),
        ("[[1 .. 99999999999]]", "at most 4096 cells"),
        ("[(0, 1, 0.5), (1, 2, 2.5)]", "remove the weights"),
        ("[(0, 1, {}), (1, 2, {})]", "remove the edges' attributes"),
        (
            "[[(0, 1), (0, 2)], [(1, 0), (1, 2)]]",
            "may be one edge or two points",
        ),
        (&"[".repeat(100_000), "nested too deeply"),
    ]);
}

#[test]
fn another_format_is_named_and_sets_of_integers_still_read() {
    assert_refused(&[
        (
            "% hMETIS\n2 5\n1 2 3\n3 4 5",
            "line 2: this looks like the header of an hMETIS or PACE hypergraph",
        ),
        ("2 4 1\n9 1 2\n9 3 4", ".hgr"),
        ("c two pairs\np hs 4 2\n1 2\n3 4", ".hgr"),
        ("4 3\n0 1\n1 2\n2 3", "`4 3` looks like a count"),
        ("a b {}\nb c {}", ".edgelist"),
        ("a b {'weight': 2}", ".edgelist"),
        ("1,2,0.5\n2,3,1.5", ".edgelist"),
        ("0 1 2\n1 2 0.5", ".edgelist"),
        ("Dhc", ".g6"),
        (">>sparse6<<:DaY_~", ".s6"),
        ("{\n\"incidences\": []}", ".json"),
        (include_str!("../fixtures/corner.pg"), ".pg"),
    ]);
    assert_eq!(read("1 2\n2 3"), "1 2, 2 3");
    assert_eq!(read("1 3\n1 2"), "1 3, 1 2");
    assert_eq!(read("2 4\n1 2\n4 5"), "2 4, 2 1, 4 5");
    assert_eq!(read("{2 5}\n1 2 3\n3 4 5"), "2 5, 2 1 3, 5 3 4");
}

#[test]
fn what_is_printed_reads_back() {
    assert_eq!(Family::with_sizes(&[1]).unwrap().to_string(), "{a1}\n");
    for text in [
        "{2 3}\n{2 1}\n{3 1}",
        "{+ -}\n{- *}",
        "{% a}\n{a b}",
        "{1 2}\n{2 3}\n{3 hub}",
        "{0 00}\n{0 01}",
    ] {
        let family = Family::from_text(text, "f").unwrap();
        assert_eq!(
            Family::from_text(&family.to_string(), "printed").unwrap(),
            family
        );
    }
}

#[test]
fn a_million_sets_are_listed_and_more_are_refused() {
    let pairs = (1..=1415).flat_map(|high| (0..high).map(move |low| format!("c{low} c{high}\n")));
    let text: String = pairs.take(1_000_001).collect();
    assert_has(
        Family::from_text(&text, "f").unwrap_err(),
        "line 1000001: a family has at most 4,096 cells and 1,000,000 sets",
    );
}

#[test]
fn a_spreadsheet_or_a_huge_file_is_named_as_such() {
    let folder = Folder::new();
    folder.write("sets.xlsx", b"PK\x03\x04\x14\x00\xff\xfe");
    assert_has(
        folder.refusal("solve achieve:@sets.xlsx"),
        "export the sheet as CSV",
    );
    std::fs::File::create(folder.path("huge.txt"))
        .unwrap()
        .set_len((128 << 20) + 1)
        .unwrap();
    let name = format!("achieve:@{}", folder.path("huge.txt").display());
    assert_has(name.parse::<Game>().unwrap_err(), "the limit of 128 MiB");
}

#[test]
fn weights_settings_counts_and_reversed_edges_are_refused_unless_braced() {
    for (text, message) in [
        (
            "a b 0.5\nb c d 2\na e f 1.25",
            "line 1: this looks like a set with a weight",
        ),
        (
            "2.0 p q r\n3.0 r s t",
            "line 1: this looks like a set with a weight",
        ),
        (
            "1-2 2-3\n3-2 3-4",
            "line 2: `3-2` looks like the cell `2-3`",
        ),
        (
            "1 2 3\nn=4 k=3\n2 3 4",
            "line 2: `n=4` looks like a setting",
        ),
        ("2 5\n0 1 2\n2 3 4", "line 1: `2 5` looks like a count"),
    ] {
        crate::common::assert_has(
            simtb::catalogue::Family::from_text(text, "f").unwrap_err(),
            message,
        );
        let braced: String = text.lines().map(|line| format!("{{{line}}}\n")).collect();
        assert_eq!(
            simtb::catalogue::Family::from_text(&braced, "f")
                .unwrap()
                .sets()
                .len(),
            text.lines().count()
        );
    }
    assert_eq!(
        simtb::catalogue::Family::from_text("1.1 1.2\n1.2 2.1", "f")
            .unwrap()
            .cells()
            .len(),
        3
    );
}

#[test]
fn another_kind_of_text_is_never_taken_for_one_set() {
    assert_refused(&[
        ("(;FF[4]GM[11]SZ[3];B[a1];W[c2])", "an SGF record"),
        ("{1<->2, 2<->3}", "as Mathematica writes them"),
        ("{UndirectedEdge[1, 2]}", "as Mathematica writes them"),
        ("{124, 235, 346}", "one set, or several such as `124`"),
        ("pqr, rst, tuv", "one set, or several such as `pqr`"),
        ("1 0 1\n0 1 1", "a matrix"),
    ]);
    assert_eq!(read("{{124, 235}}"), "124 235");
    assert_eq!(
        read(&Family::from_text("{{124, 235}}", "f").unwrap().to_string()),
        "124 235"
    );
    assert_has(
        Family::from_text("1 2\r\n\r\n \n\r2 3\nend", "f").unwrap_err(),
        "line 6:",
    );
}

#[test]
fn edge_lists_and_hypergraphs_keep_their_names_apart() {
    let folder = Folder::new();
    folder.write("g.edgelist", "hub bay%1 % a remark\nhub bay%2\n");
    assert_eq!(folder.json("solve maker-breaker:@g.edgelist")["plies"], 3);
    folder.write("g.edgelist", "1 2 1 3\n2 3\n");
    assert_has(
        folder.refusal("solve avoid:@g.edgelist"),
        "line 1: `1 2 1 3` looks like several edges",
    );
    let hif = |pairs: [(&str, &str); 2]| serde_json::json!({"incidences": pairs.map(|(edge, node)| serde_json::json!({"edge": edge, "node": node}))});
    folder.write("h.json", hif([("2", "a"), ("2.0", "b")]).to_string());
    assert_eq!(folder.json("solve maker-breaker:@h.json")["sets"], 2);
    folder.write("h.json", hif([("e", "2"), ("f", "2.0")]).to_string());
    assert_has(
        folder.refusal("solve maker-breaker:@h.json"),
        "would be one cell",
    );
}

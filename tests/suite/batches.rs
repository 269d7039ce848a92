//! Batches in which a row could be lost or misread.

use crate::common::assert_has;
use crate::common::program::Folder;

/// Each answer's line, and its position or error.
fn answers(game: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let folder = Folder::new();
    folder.write("names.txt", "Ann Cyd Eve\nCyd Dan Fay\n");
    folder.write("in.csv", input);
    let answer = |line: &str| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        format!(
            "{} {}",
            line["input_line"],
            line.get("position")
                .unwrap_or(&line["error"])
                .as_str()
                .unwrap()
        )
    };
    folder
        .run(&format!("probe -g {game} --batch in.csv --json"))
        .stdout
        .lines()
        .map(answer)
        .collect()
}

#[test]
fn only_a_header_is_a_header() {
    assert_eq!(
        answers("sim", "kind,position\nposition,12\nmove,13"),
        ["2 1-2 /", "3 1-3 /"]
    );
    assert_eq!(
        answers("sim", "id,position\n14,12\n\u{feff}Position,Id\n13,15"),
        ["2 1-2 /", "4 1-3 /"]
    );
    assert_eq!(
        answers("sim", "12 # an opening, position\n13"),
        ["1 1-2 /", "2 1-3 /"]
    );
}

#[test]
fn a_stray_quote_costs_its_own_row_and_no_other() {
    for input in [
        "position,note\n12,\"odd\n13,plain\n14,\"quoted\"\n",
        "position,note\n12,\"odd\n13,plain\n14,5\"\n",
        "note,position\nodd,\"12\nplain,13\nplain,\"14\"\n",
        "note,position\r\n\"odd,12\r\n\"a, b\",13\r\nplain,14",
        "position\n\"12\n13\n14\n",
    ] {
        let found = answers("sim", input);
        assert_has(&found[0], "2 a quote on this line is never closed");
        assert_eq!(found[1..], ["3 1-3 /", "4 1-4 /"], "{input}");
    }
    assert_eq!(
        answers(
            "achieve:@names.txt",
            "position,note\nAnn,\"odd\nCyd,\"quoted\""
        )[1],
        "3 Cyd /"
    );
    assert_has(
        &answers("sim", "position,note\n12,\"odd\nshort\n13,plain")[0],
        "lines 2 to 3 were not read",
    );
}

#[test]
fn a_quoted_field_can_span_lines() {
    let input = "note,position,more\n\"one\n\n# two, three, four\nfive\",12,\"six\nseven\"\nx,\"(1,3),(2,4)\",y";
    assert_eq!(answers("sim", input), ["2 1-2 /", "7 1-3 / 2-4"]);
}

#[test]
fn rows_are_whole_across_reads() {
    let found = answers(
        "sim",
        format!("note,position\r\n{}", "\"é\r\nü\",12\r\n".repeat(12_000)),
    );
    assert_eq!(
        found,
        (1..=12_000)
            .map(|row| format!("{} 1-2 /", 2 * row))
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_spreadsheet_gets_one_error() {
    let found = answers("sim", b"PK\x03\x04\x14\x00\n12\n\xff");
    assert_eq!(
        found,
        ["1 this is a spreadsheet or an archive, not text; export the sheet as CSV"]
    );
}

#[test]
fn a_spreadsheets_error_is_an_error_and_no_comment() {
    let folder = Folder::new();
    for text in ["position,note\n#NAME?,centre\n5,x\n", "#NAME?\n5\n"] {
        folder.write("in.csv", text);
        let rows = folder
            .run("probe -g tictactoe --batch in.csv --json --threads 1")
            .lines(1);
        assert!(
            rows[0]["error"]
                .as_str()
                .unwrap()
                .contains("format the column as text")
        );
        assert_eq!(rows[1]["winner"], "draw");
    }
}

//! Streams of graphs.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::common::program::{Folder, Run};

const DOMINATION: &str = "maker-breaker:@-:dominating-set";
/// P2, P3, the star K1,3, and three lone vertices.
const GRAPHS: &str = "A_\nBg\nCs\nB?\n";

fn piped(arguments: &str, input: &str) -> Run {
    Run::of(&mut Folder::new().command(arguments), input)
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_graph_gets_a_row_and_the_run_a_tally() {
    for command in ["solve", "prove"] {
        let run = piped(
            &format!("{command} {DOMINATION} --both-starts --json"),
            GRAPHS,
        );
        let rows = run.lines(0);
        assert_eq!(column(&rows, "graph"), json!(["A_", "Bg", "Cs", "B?"]));
        assert_eq!(
            column(&rows, "class"),
            json!(["maker", "starter", "starter", "breaker"])
        );
        assert_eq!(run.stderr, "4 graphs: 1 breaker, 1 maker, 2 starter\n");
    }
    let rows = piped("bound maker-breaker:@- --json", "A_\nBg\n").lines(0);
    assert_eq!(column(&rows, "input_line"), json!([1, 2]));
}

#[test]
fn a_bad_line_gets_an_error_and_the_run_goes_on() {
    let rows = piped(
        &format!("prove {DOMINATION} --json"),
        ">>graph6<<A_\r\n\r\nnot a graph\r\n:An\r\n",
    )
    .lines(1);
    assert_eq!(column(&rows, "input_line"), json!([1, 3, 4]));
    assert_eq!(
        (column(&rows, "graph"), rows[1]["error"].is_string()),
        (json!(["A_", null, "A_"]), true)
    );
}

#[test]
fn a_filter_prints_graphs_that_another_run_can_read() {
    let only = |options: &str| {
        piped(
            &format!("prove {DOMINATION} {options} --format graph6"),
            GRAPHS,
        )
        .stdout
    };
    assert_eq!(only("--both-starts --only starter"), "Bg\nCs\n");
    assert_eq!([only("--only breaker"), only("--only second")], ["B?\n"; 2]);
    let folder = Folder::new();
    folder.write("one.g6", "Bg\n");
    assert_eq!(
        folder
            .run("prove maker-breaker:@one.g6 --format graph6")
            .stdout,
        "Bg\n"
    );
    assert_has(Folder::new().refusal("prove sim --format graph6"), "stream");
    assert_has(
        Folder::new().refusal(&format!("prove {DOMINATION} --only starter")),
        "--both-starts",
    );
}

/// Every labelled graph on five vertices, on several threads.
#[test]
fn rows_keep_the_order_of_a_file_and_agree_with_tables() {
    let folder = Folder::new();
    let code = |edges: u32| {
        [
            'D',
            char::from(63 + (edges >> 4) as u8),
            char::from(63 + (edges % 16 * 4) as u8),
        ]
    };
    let graphs: Vec<String> = (0..1 << 10)
        .map(|edges| code(edges).iter().collect())
        .collect();
    folder.write("all.g6", graphs.join("\n"));
    let rows = |command: &str| {
        folder
            .run(&format!(
                "{command} breaker-maker:@all.g6:dominating-set --threads 3 --json"
            ))
            .lines(0)
    };
    let (searched, exact, built) = (rows("prove"), rows("solve"), rows("solve --method table"));
    assert_eq!(column(&searched, "graph"), json!(graphs));
    assert_eq!(column(&searched, "winner"), column(&built, "winner"));
    assert_eq!(column(&exact, "plies"), column(&built, "plies"));
}

#[test]
fn a_row_comes_before_the_input_ends() {
    let mut child = Folder::new()
        .command(&format!("prove {DOMINATION} --json"))
        .current_dir(".")
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for graph in GRAPHS.lines() {
        writeln!(input, "{graph}").unwrap();
        assert_has(
            output.next().unwrap().unwrap(),
            &format!("\"graph\":\"{graph}\""),
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

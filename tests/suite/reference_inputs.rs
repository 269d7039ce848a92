//! Files as people write them, with known values. They are not part of the project, so these tests run only
//! on request: `SIMTB_REFERENCE=FOLDER cargo test reference_inputs:: -- --ignored`.

use std::path::PathBuf;

use simtb::bound::Bound;
use simtb::catalogue::Family;

use crate::common::assert_has;
use crate::common::program::{Folder, Run, program};

/// The folder, and the rows of its `expected.csv`.
fn expected(name: &str) -> (PathBuf, Vec<Vec<String>>) {
    let root = std::env::var_os("SIMTB_REFERENCE")
        .expect("SIMTB_REFERENCE names the folder of reference files");
    let folder = PathBuf::from(root).join(name);
    let text = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    let rows: Vec<_> = text
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(String::from).collect())
        .collect();
    assert!(!rows.is_empty());
    (folder, rows)
}

#[test]
#[ignore = "needs the reference files"]
fn every_input_gives_its_value_or_a_refusal_with_the_line() {
    let (inputs, rows) = expected("inputs");
    for row in rows {
        let [file, command, winner, plies, may_refuse] = &row[..] else {
            panic!("{row:?}")
        };
        let run = Run::of(
            Folder::new()
                .command(&format!("{command} --json"))
                .current_dir(&inputs),
            "",
        );
        match (run.status, may_refuse.as_str()) {
            (2, "true") => assert_has(run.stderr, &format!("{file}, line ")),
            (1, "true") => assert!(run.lines(1)[0]["error"].is_string(), "{file}"),
            _ => {
                let answer = run.lines(0).remove(0);
                assert_eq!(
                    (answer["winner"].as_str(), &answer["plies"].to_string()),
                    (Some(&**winner), plies),
                    "{file}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the reference files"]
fn every_hex_puzzle_has_sets_and_a_bound() {
    let (puzzles, rows) = expected("hex");
    for row in rows {
        let name = format!("@{}", puzzles.join(&row[0]).display());
        let sets = name.parse::<Family>().unwrap().sets().len();
        assert!(
            sets > 0 && Bound::of(&name).unwrap().sets == sets.to_string(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the reference files"]
fn every_awkward_input_gives_its_value_or_may_be_refused() {
    ["more-inputs", "exported"]
        .into_iter()
        .for_each(gives_values_or_refuses);
}

fn gives_values_or_refuses(folder: &str) {
    let (inputs, _) = expected(folder);
    for line in std::fs::read_to_string(inputs.join("expected.csv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let (_, rest) = line.split_once(',').unwrap();
        let (command, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted
                .split_once("\"\"\",")
                .map(|(command, rest)| (format!("{command}\"\""), rest))
                .unwrap(),
            None => rest
                .split_once(',')
                .map(|(command, rest)| (command.to_owned(), rest))
                .unwrap(),
        };
        let mut shell = std::process::Command::new("sh");
        let script = format!("\"$0\" {} --json", command.replace("\"\"", "\""));
        let output = shell
            .arg("-c")
            .arg(script)
            .arg(program())
            .current_dir(&inputs)
            .output()
            .unwrap();
        if output.status.success() {
            let rows = serde_json::Deserializer::from_slice(&output.stdout)
                .into_iter::<serde_json::Value>()
                .flatten();
            let values: Vec<_> = rows
                .map(|row| format!("{} {}", row["winner"].as_str().unwrap(), row["plies"]))
                .collect();
            assert_eq!(
                values.join("; "),
                rest.split(',').next().unwrap(),
                "{command}"
            );
        } else {
            assert!(
                rest.split(',').nth(1) == Some("true") && output.status.code() <= Some(2),
                "{command}: {output:?}"
            );
        }
    }
}

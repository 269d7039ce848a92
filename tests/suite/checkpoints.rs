//! Searches that are stopped, and go on.

use std::path::{Path, PathBuf};

use simtb::prover::Conclusion;
use simtb::{Cancel, Finding, Position, Prover, Question};

use crate::common::program::Folder;
use crate::common::{assert_has, game};

/// It stops after `most_nodes`.
fn search(name: &str, folder: &Path, threads: usize, most_nodes: u64) -> Finding {
    let (cancel, prover) = (
        Cancel::new(),
        Prover::new(&game(name))
            .threads(threads)
            .memory(1 << 28)
            .work_dir(folder),
    );
    let prover = prover.cancelled_by(&cancel).on_progress(move |finding| {
        if finding.nodes > most_nodes {
            cancel.cancel()
        }
    });
    prover.prove(Question::at(Position::START)).unwrap()
}

fn checkpoint(folder: &Folder, name: &str) -> PathBuf {
    folder.path(name).join(
        folder
            .names(name)
            .into_iter()
            .find(|name| name.ends_with(".search"))
            .unwrap(),
    )
}

#[test]
fn a_search_that_is_stopped_three_times_does_little_twice() {
    for name in [
        "sim8",
        "maker-breaker:7x7:5",
        "maker-breaker:K9:K4",
        "avoid:K11:K3:one-colour",
        "sim7+",
    ] {
        let folder = Folder::new();
        let whole = search(name, &folder.path("whole"), 1, u64::MAX);
        let parts = [8, 8, 8, 0].map(|share| {
            search(
                name,
                &folder.path("parts"),
                1,
                whole.nodes.checked_div(share).unwrap_or(u64::MAX),
            )
        });
        assert_eq!(
            (parts[0].conclusion, parts[3].conclusion),
            (Conclusion::Stopped, whole.conclusion),
            "{name}"
        );
        assert!(
            parts.iter().map(|part| part.nodes).sum::<u64>() < whole.nodes * 2,
            "{name}: {whole:?} {parts:?}"
        );
        if name == "sim8" {
            assert!(
                parts[2]
                    .refuted
                    .is_some_and(|refuted| (1..=refuted.out_of).contains(&refuted.moves)),
                "{parts:?}"
            );
        }
        assert!(
            search(name, &folder.path("parts"), 2, u64::MAX).nodes < whole.nodes / 10,
            "{name}"
        );
    }
}

#[test]
fn a_damaged_checkpoint_or_another_games_is_not_believed() {
    let folder = Folder::new();
    let fresh = search("sim7", &folder.path("own"), 1, u64::MAX);
    search("avoid:K7:C4", &folder.path("other"), 1, u64::MAX);
    let path = checkpoint(&folder, "own");
    let (good, others) = (
        std::fs::read(&path).unwrap(),
        std::fs::read(checkpoint(&folder, "other")).unwrap(),
    );
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for bytes in [&flipped[..], &good[..good.len() - 16], &good[..5], &others] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(search("sim7", &folder.path("own"), 1, u64::MAX), fresh);
    }
}

#[test]
fn the_command_resumes_after_it_is_killed_and_keeps_its_folder_to_itself() {
    let folder = Folder::new();
    let mut running = folder
        .command("prove sim12 --work-dir work --threads 1 --memory 100M")
        .spawn()
        .unwrap();
    while !folder
        .names("work")
        .iter()
        .any(|name| name.ends_with(".search"))
    {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let refusal = folder.refusal("prove sim12 --work-dir work");
    running.kill().unwrap();
    running.wait().unwrap();
    assert_has(refusal, "in use by a running build or search");
    assert_has(
        folder.run("prove sim12 --work-dir work --time 0.2s").stderr,
        "goes on from the checkpoint in work",
    );
    assert_has(
        folder.run("prove sim12 --time 3s --threads 1").stderr,
        "with --work-dir DIR",
    );
    for _ in 0..2 {
        assert_eq!(
            folder.json("prove sim7 --work-dir work --proof proof")["winner"],
            "second"
        );
        assert_eq!(folder.json("verify --proof proof")["ok"], true);
    }
    folder.write("file", "");
    assert_has(folder.refusal("prove sim7 --work-dir file"), "file");
}

#[test]
fn a_wrong_opening_is_named_as_trusted_and_spreads_to_no_other_search() {
    let folder = Folder::new();
    let winner = |options: &str| {
        folder.json(&format!("prove sim7 --work-dir w {options}"))["winner"].clone()
    };
    folder.write("o.txt", "# avoid:K7:K3\n1-2 /: first\n");
    let trusting = folder.json("prove sim7 --work-dir w --openings o.txt");
    assert_eq!(
        (&trusting["winner"], &trusting["trusted_openings"]),
        (&"first".into(), &1.into())
    );
    assert_eq!(winner(""), "second");

    folder.write("p.txt", "# sim7\n1-2 / 3-4: second\n");
    assert_eq!(winner("--openings p.txt"), "second");

    folder.write("o.txt", "# sim6\n/: first\n");
    assert_has(
        folder.refusal("prove sim6 --openings o.txt"),
        "taken on trust is wrong",
    );
}

#[test]
fn a_deep_position_is_an_opening_if_it_took_long() {
    let folder = Folder::new();
    folder.json("prove sim9 --threads 1 --openings o.txt");
    let text = String::from_utf8(folder.read("o.txt")).unwrap();
    let deep: Vec<&str> = text
        .lines()
        .filter(|line| line.matches('-').count() > 7)
        .collect();
    assert!((1..100).contains(&deep.len()), "{}", deep.len());
    let (position, winner) = deep[0].split_once(": ").unwrap();
    let alone = folder.json(&format!("prove sim9 --from '{position}' --without triples"));
    assert_eq!(alone["winner"], winner);
}

#[test]
fn a_trusting_checkpoint_serves_while_its_openings_stand() {
    let folder = Folder::new();
    let line = "# sim8\n1-2 1-3 1-4 1-5 / 2-3 4-5 6-7 7-8: second\n";
    let nodes = |openings: &str| {
        folder.write("o.txt", openings);
        folder.json("prove sim8 --threads 1 --work-dir w --openings o.txt")["nodes"]
            .as_u64()
            .unwrap()
    };
    let whole = nodes(line);
    assert!(
        100 * nodes(&format!(
            "{line}1-2 1-3 1-4 1-5 / 2-3 4-5 6-7 1-8: second\n"
        )) < whole
    );
    assert!(2 * nodes("# sim8\n") > whole);
}

#[test]
fn a_search_goes_on_from_its_openings() {
    let folder = Folder::new();
    let nodes = |name: &str| {
        folder.json(&format!("prove {name} --threads 1 --openings o.txt"))["nodes"]
            .as_u64()
            .unwrap()
    };
    let whole = nodes("sim8");
    let text = String::from_utf8(folder.read("o.txt")).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0] == "# sim8" && lines.len() > 100);
    let table = crate::common::table_of(&crate::common::game("sim8"), simtb::Metric::Outcome);
    for (position, winner) in lines[1..].iter().map(|line| line.split_once(": ").unwrap()) {
        assert_eq!(
            table
                .value(table.game().position(position).unwrap())
                .unwrap()
                .winner
                .as_str(),
            winner
        );
    }
    folder.write("o.txt", lines[..lines.len() * 3 / 4].join("\r\n"));
    assert!(3 * nodes("sim8") < 2 * whole);
    assert!(nodes("sim8") < 10);
    folder.write("o.txt", lines.join("\r"));
    assert!(nodes("sim8") < 10);
    assert_has(
        folder.refusal("prove sim7 --openings o.txt"),
        "openings of sim8",
    );
    assert_has(
        folder.refusal("prove hex4 --openings p.txt"),
        "sets of three",
    );
    for (text, fault) in [
        ("1-2 /: first", "starts with its game"),
        ("# sim8\n1-2 /: first\n3-4 /: second", "other winner"),
        ("# sim8\n1-2 /: sec", "expected a position"),
    ] {
        folder.write("o.txt", text);
        assert_has(folder.refusal("prove sim8 --openings o.txt"), fault);
        assert_eq!(folder.read("o.txt"), text.as_bytes());
    }
}
